// Lines, in text that has one character a byte.

export const BYTE_ORDER_MARK = "\xef\xbb\xbf";

/** A byte-order mark also turns up mid-file, when files are joined. */
export function skipByteOrderMark(text: string, at: number): number {
  return text.startsWith(BYTE_ORDER_MARK, at) ? at + BYTE_ORDER_MARK.length : at;
}

export interface Line {
  start: number;
  /** Before its line end. */
  end: number;
  /** After it. */
  next: number;
}

const LINE_END = /\r\n?|\n/g;

/** The line from `start`, or undefined when more text could still lengthen it or its line end. */
export function lineAt(text: string, start: number, ended: boolean): Line | undefined {
  LINE_END.lastIndex = start;
  const found = LINE_END.exec(text);
  if (!found) return ended && start < text.length ? { start, end: text.length, next: text.length } : undefined;
  const next = LINE_END.lastIndex;
  return found[0] === "\r" && next === text.length && !ended ? undefined : { start, end: found.index, next };
}

export function* linesOf(text: string, ended: boolean, start = 0): Generator<Line> {
  for (let line; (line = lineAt(text, start, ended)); start = line.next) yield line;
}

const EMPTY_LINES = /(?:\r\n|\n|\r(?=[^\n])){0,4096}/y;

/** After as many empty lines as are quick to pass in one step. */
export function skipEmptyLines(text: string, at: number): number {
  EMPTY_LINES.lastIndex = at;
  EMPTY_LINES.test(text);
  return EMPTY_LINES.lastIndex;
}

export function countLineEnds(text: string): number {
  return text.match(LINE_END)?.length ?? 0;
}

/** Space, tab, the end-of-file mark of DOS, and the bytes of a no-break space. */
function isPadding(character: string | undefined): boolean {
  return (
    character === " " || character === "\t" || character === "\x1a" || character === "\xa0" || character === "\xc2"
  );
}

/** Without padding or a byte-order mark. */
export function trimmed(
  text: string,
  { start, end }: Pick<Line, "start" | "end">,
): { start: number; end: number; value: string } {
  start = skipByteOrderMark(text, start);
  while (start < end && isPadding(text[start])) start++;
  while (end > start && isPadding(text[end - 1])) end--;
  return { start, end, value: text.slice(start, end) };
}

/** What a spreadsheet writes in place of a value. */
const SPREADSHEET_ERROR = /^#(?:N\/A|[A-Z/0]+[!?])(?:$|[,;\t])/;

export function isComment(content: string): boolean {
  return (
    (content.startsWith("#") && !SPREADSHEET_ERROR.test(content)) ||
    content.startsWith("//") ||
    content.startsWith("```")
  );
}
