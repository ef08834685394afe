// Just enough of JSON's syntax to find where a value ends. JSON.parse does the judging.

export const MOST_NESTING = 32;

export function isSpace(character: string | undefined): boolean {
  return character === " " || character === "\n" || character === "\r" || character === "\t";
}

export function skipSpace(text: string, at: number): number {
  while (isSpace(text[at])) at++;
  return at;
}

/** After the string that opens at `open`, or -1. */
export function stringEnd(text: string, open: number): number {
  for (let at = open + 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === '"') return at + 1;
  }
  return -1;
}

export interface Reach {
  /** After the value, or -1 when the text ends inside it. */
  end: number;
  deepest: number;
  /** The longest start of the text that ends between items, and the brackets that would close it. */
  cut: number;
  closers: string;
}

export function reachOf(text: string, start: number): Reach {
  const reach = { end: -1, deepest: 0, cut: start, closers: "" };
  let closers = "";
  for (let at = start; at < text.length; at++) {
    const character = text[at]!;
    if (character === '"') {
      at = stringEnd(text, at) - 1;
      if (at < 0) break;
      if (closers === "") return { ...reach, end: at + 1 };
    } else if (character === "[" || character === "{") {
      closers = (character === "[" ? "]" : "}") + closers;
      reach.deepest = Math.max(reach.deepest, closers.length);
      if (reach.deepest > MOST_NESTING) break;
    } else if (character === "]" || character === "}" || character === ",") {
      if (closers === "") return { ...reach, end: at };
      if (character !== ",") closers = closers.slice(1);
      if (closers === "") return { ...reach, end: at + 1 };
      reach.cut = character === "," ? at : at + 1;
      reach.closers = closers;
    } else if (closers === "" && isSpace(character)) {
      return { ...reach, end: at };
    }
  }
  return reach;
}

/** Undefined when the text is not JSON. */
export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
