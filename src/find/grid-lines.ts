// Tells the rows of a grid from its rules, titles and remarks, where their style is known.
import { countOf } from "../core/lists.js";
import { mayHoldBoard } from "../engine/pattern.js";
import { isComment, type Line, skipByteOrderMark } from "../io/lines.js";
import { wordsOf } from "../puzzles/tokens.js";
import { Finder } from "./finder.js";
import { hasWord } from "./words.js";

type Reading = string | readonly string[];

export interface RowStyle {
  columns: number;
  /** The marks that rows use for a blank. Nine dashes are a row only where a dash is one of them. */
  blankMarks: string;
  /** Whether an empty field is a blank. */
  hasEmptyCells: boolean;
}

/** A `doubtful` row could as well be a title. A `board` is a whole record on one line. */
export type GridLine =
  { type: "blank" | "rule" | "title" } | { type: "row" | "doubtful" | "empty-fields" | "board"; cells: Reading };

/** A line without its leading spaces, or the code around a printed array: `board = [[` or `array([[`, and `dtype=int8)`. */
export function rowText(text: string, { start, end }: Line, hasIndex: boolean): string {
  const line = text.slice(skipByteOrderMark(text, start), end).replaceAll("\x1a", "");
  return line.replace(hasIndex ? /^\d+[,;\t]/ : /^(?:[a-z][\w. ]*[=(] *(?=\[)| +)|,? ?dtype=[\w.]+\)$/gi, "");
}

/** The column numbers that a data frame writes above one grid. An empty first name says that rows have an index. */
export const FRAME_HEADER = /^([,;\t])?0(?=([,;\t])1\2[2]\2[3])(?:[,;\t]\d+)+$/;

/** Fewer letters on end may be two cells that were misread. */
export const MIN_WORD = 3;
/** A line with letters that is so many rows long is a checksum or a remark. */
const MAX_ROWS_IN_LINE = 1.5;

/** A 10x10, the first with a digit past 9, less one cell. */
const MIN_NUMBERED_ROW = 9;
/** A title may well have four words with one word among them. */
const MIN_STRANGE_ROW = 5;

/** Bytes past ASCII are box-drawing characters. */
function wordsIn(content: string): string[] {
  return wordsOf(content.replace(/(?<=\de)\+/g, "").replace(/[+!\x80-\xff]/g, " "));
}

/** The ways to read a line as cells. */
export function readingsOf(
  content: string,
  { recognizer }: Pick<Finder, "recognizer">,
  words = wordsIn(content),
): Reading[] {
  // In a row of numbers that is a cell short, 12 must not pass for a 1 and a 2.
  const areNumbers =
    words.length >= MIN_NUMBERED_ROW &&
    words.some(({ length }) => length === 1) &&
    words.some((word) => /^\d\d$/.test(word));
  return recognizer.rowReadings(content, words).filter((cells) => !areNumbers || typeof cells !== "string");
}

/** A line with no letter or digit is a rule, unless it is a row of blanks. */
function classifyMarks(
  content: string,
  exact: Reading | undefined,
  { columns, blankMarks, hasEmptyCells }: RowStyle,
  { kind }: Finder,
): GridLine {
  if (/^[\s,;"]*$/.test(content)) {
    if (hasEmptyCells && exact) return { type: "empty-fields", cells: exact };
    return { type: content.trim() === "" ? "blank" : "rule" };
  }
  if (isComment(content.trim())) return { type: "title" };
  const marks = wordsIn(content).join("");
  const areBlanks =
    kind.hasBlanks && !content.includes("+") && Array.from(marks).every((mark) => `.${blankMarks}`.includes(mark));
  if (areBlanks && exact && (marks !== "" || hasEmptyCells)) return { type: "row", cells: exact };
  return /^\.+$/.test(marks) && marks.length * 2 > columns ? { type: "row", cells: marks } : { type: "rule" };
}

export function classifyLine(written: string, style: RowStyle, finder: Finder): GridLine {
  const content = finder.plain(written);
  const { columns, hasEmptyCells } = style;
  const isProse = hasWord(content, MIN_WORD);
  // Most of a log ends here, at little cost.
  if (isProse && !/[\d.]/.test(content) && !finder.recognizer.lettersAreCells(finder.clues)) return { type: "title" };
  const words = wordsIn(content);
  const all = readingsOf(content, finder, words);
  const exact = all.find((cells) => cells.length === columns);
  if (!/[a-z\d]/i.test(content)) return classifyMarks(content, exact, style, finder);
  const cells =
    exact ??
    (hasEmptyCells ? all[2] : undefined) ??
    all.find(({ length }) => length * 2 > columns) ??
    all.at(-1) ??
    words;
  const strangers = Array.from(cells).filter((cell) => !finder.isCell(cell));
  if (exact && strangers.length === 0) return { type: "row", cells };
  if (!exact && isComment(content.trim())) return { type: "title" };

  const run = exact || !mayHoldBoard(content, finder.bounds) ? undefined : words.find((word) => finder.isBoard(word));
  if (run) return { type: "board", cells: run };
  // A row's worth of words that are cells but for one mark, such as nan, is a row with an unknown blank.
  const oddWords = new Set(words.filter((word) => !finder.isCell(word)));
  if (words.length === columns && columns >= MIN_STRANGE_ROW && oddWords.size === 1)
    return { type: "doubtful", cells: words };
  const letters = countOf(strangers, (cell) => /[a-z]/i.test(cell));
  const isShortOrLong = cells.length * 2 <= columns || cells.length > MAX_ROWS_IN_LINE * columns;
  const isTitle = exact
    ? isProse && letters >= MIN_WORD - 1
    : /[a-z]/i.test(content) && (letters > 1 || (isProse && letters > 0) || isShortOrLong);
  return isTitle ? { type: "title" } : { type: "doubtful", cells };
}
