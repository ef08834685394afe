// Just enough of JSON's syntax to find where a value ends. JSON.parse does the judging.
import { readable } from "../../input/bytes.js";
import type { Content } from "../setup.js";

export const MOST_NESTING = 32;
export const TOO_DEEP = `the JSON is nested deeper than the limit of ${MOST_NESTING}`;

function isSpace(character: string | undefined): boolean {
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
  keys: number;
  /** The longest start of the text that ends between items, and the brackets that would close it. */
  cut: number;
  closers: string;
}

export function reachOf(text: string, start: number): Reach {
  const open: string[] = [];
  let [deepest, keys, cut, end] = [0, 0, start, -1];
  for (let at = start; at < text.length && end < 0 && deepest <= MOST_NESTING; at++) {
    const character = text[at];
    if (character === '"') {
      at = stringEnd(text, at) - 1;
      if (at < 0) break;
      if (open.length === 0) end = at + 1;
    } else if (character === "[" || character === "{") {
      deepest = Math.max(deepest, open.push(character === "[" ? "]" : "}"));
      cut = at + 1;
    } else if (open.length === 0) {
      if (character === "]" || character === "}" || character === "," || isSpace(character)) end = at;
    } else if (character === ":") {
      keys++;
    } else if (character === ",") {
      cut = at;
    } else if (character === "]" || character === "}") {
      open.pop();
      cut = at + 1;
      if (open.length === 0) end = cut;
    }
  }
  return { end, deepest, keys, cut, closers: open.toReversed().join("") };
}

/** Python writes these where JSON has no number. */
const PYTHON_NUMBERS: Readonly<Record<string, string>> = { NaN: "null", Infinity: "1e999" };
const STRING_OR_PYTHON_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|\b(?:NaN|Infinity)\b/g;

function standard(text: string): string {
  if (!text.includes("NaN") && !text.includes("Infinity")) return text;
  return text.replace(STRING_OR_PYTHON_NUMBER, (token) => (token[0] === '"' ? token : PYTHON_NUMBERS[token]!));
}

/** Undefined when the text is not JSON. */
export function parse(text: string): unknown {
  try {
    return JSON.parse(readable(standard(text)));
  } catch {
    return undefined;
  }
}

function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const items = Object.values(value);
  return items.reduce<number>((keys, item) => keys + keysIn(item), Array.isArray(value) ? 0 : items.length);
}

/** Of two values under one key, parsing drops the first. The guard is then shown the whole text. */
export function contentOf(value: unknown, text: string, { keys }: Reach): Content {
  return keys > 1 && keysIn(value) < keys ? { value, unread: text } : { value };
}
