// Lines, in text that has one character a byte.
import { isSpreadsheetError } from "./spreadsheet-errors.js";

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
  // Unlike `exec`, this makes no array for each line.
  if (!LINE_END.test(text))
    return ended && start < text.length ? { start, end: text.length, next: text.length } : undefined;
  const next = LINE_END.lastIndex;
  const endsInReturn = text[next - 1] === "\r";
  if (endsInReturn && next === text.length && !ended) return undefined;
  return { start, end: next - (!endsInReturn && next - 2 >= start && text[next - 2] === "\r" ? 2 : 1), next };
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

/** Unicode's other spaces in UTF-8, and the no-break space of Latin-1 where it is no part of a character. */
export const WIDE_SPACE =
  /\xc2\xa0|\xe1\x9a\x80|\xe2\x80[\x80-\x8b\xaf]|\xe2\x81\x9f|\xe3\x80\x80|(?<![\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\xa0/g;
const SPACE_AHEAD = new RegExp(WIDE_SPACE.source, "y");
const SPACE_BEHIND = new RegExp(`(?<=(${WIDE_SPACE.source}))`, "y");

export function withPlainSpaces(text: string): string {
  return text.replace(WIDE_SPACE, " ");
}

/** The bytes of the padding that has its first or last at `at`: a space, a tab or the end-of-file mark of DOS. */
function paddingAt(text: string, at: number, wide: RegExp): number {
  const character = text[at]!;
  if (character < "\x80") return Number(character === " " || character === "\t" || character === "\x1a");
  wide.lastIndex = at + Number(wide === SPACE_BEHIND);
  return wide.exec(text)?.at(-1)!.length ?? 0;
}

/** Without padding or a byte-order mark. */
export function trimmed(
  text: string,
  { start, end }: Pick<Line, "start" | "end">,
): { start: number; end: number; value: string } {
  start = skipByteOrderMark(text, start);
  for (let bytes; start < end && (bytes = paddingAt(text, start, SPACE_AHEAD));) start += bytes;
  for (let bytes; end > start && (bytes = paddingAt(text, end - 1, SPACE_BEHIND));) end -= bytes;
  return { start, end, value: text.slice(start, end) };
}

export function isComment(content: string): boolean {
  return (
    (content.startsWith("#") && !isSpreadsheetError(content.split(/[,;\t]/, 1)[0]!)) ||
    content.startsWith("//") ||
    content.startsWith("```")
  );
}
