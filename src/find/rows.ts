// Tells the rows of a grid from its rules, titles and remarks.
import { countOf } from "../core/lists.js";
import { mayHoldBoard } from "../engine/pattern.js";
import { isComment } from "../io/lines.js";
import type { Finder } from "./finder.js";
import { hasWord } from "./stretches.js";
import type { GridLine, RowStyle } from "./types.js";

type Reading = string | readonly string[];

/** Bytes past ASCII are box-drawing characters. */
const FRAME = /[\s,;:|+!()[\]{}'"\x80-\xff]+/;
/** Fewer letters on end may be two cells that were misread. */
export const MIN_WORD = 3;
/** A line with letters that is so many rows long is a checksum or a remark. */
const MAX_ROWS_IN_LINE = 1.5;

/** A 10x10, the first with a digit past 9, less one cell. */
const MIN_NUMBERED_ROW = 9;
/** A title may well have four pieces with one word among them. */
const MIN_STRANGE_ROW = 5;

function piecesOf(content: string): string[] {
  return content
    .replace(/(?<=\de)\+/g, "")
    .split(FRAME)
    .filter(Boolean);
}

/** The ways to read a line as cells. */
export function readingsOf(
  content: string,
  { recognizer }: Pick<Finder, "recognizer">,
  pieces = piecesOf(content),
): Reading[] {
  // In a row of numbers that is a cell short, 12 must not pass for a 1 and a 2.
  const areNumbers =
    pieces.length >= MIN_NUMBERED_ROW &&
    pieces.some(({ length }) => length === 1) &&
    pieces.some((piece) => /^\d\d$/.test(piece));
  return recognizer.rowReadings(content, pieces).filter((cells) => !areNumbers || typeof cells !== "string");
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
  const marks = piecesOf(content).join("");
  const areBlanks =
    kind.hasBlanks && !content.includes("+") && Array.from(marks).every((mark) => `.${blankMarks}`.includes(mark));
  if (areBlanks && exact && (marks !== "" || hasEmptyCells)) return { type: "row", cells: exact };
  return /^\.+$/.test(marks) && marks.length * 2 > columns ? { type: "row", cells: marks } : { type: "rule" };
}

export function classifyLine(content: string, style: RowStyle, finder: Finder): GridLine {
  const { columns, hasEmptyCells } = style;
  const isProse = hasWord(content, MIN_WORD);
  // Most of a log ends here, at little cost.
  if (isProse && !/[\d.]/.test(content) && !finder.recognizer.lettersAreCells(finder.clues)) return { type: "title" };
  const pieces = piecesOf(content);
  const all = readingsOf(content, finder, pieces);
  const exact = all.find((cells) => cells.length === columns);
  if (!/[a-z\d]/i.test(content)) return classifyMarks(content, exact, style, finder);
  const cells =
    exact ??
    (hasEmptyCells ? all[2] : undefined) ??
    all.find(({ length }) => length * 2 > columns) ??
    all.at(-1) ??
    pieces;
  const strangers = Array.from(cells).filter((cell) => !finder.isCell(cell));
  if (exact && strangers.length === 0) return { type: "row", cells };
  if (!exact && isComment(content.trim())) return { type: "title" };

  const run =
    exact || !mayHoldBoard(content, finder.bounds) ? undefined : pieces.find((piece) => finder.isBoard(piece));
  if (run) return { type: "board", cells: run };
  // A row's worth of pieces that are cells but for one mark, such as nan, is a row with an unknown blank.
  const oddPieces = new Set(pieces.filter((piece) => !finder.isCell(piece)));
  if (pieces.length === columns && columns >= MIN_STRANGE_ROW && oddPieces.size === 1)
    return { type: "doubtful", cells: pieces };
  const letters = countOf(strangers, (cell) => /[a-z]/i.test(cell));
  const isShortOrLong = cells.length * 2 <= columns || cells.length > MAX_ROWS_IN_LINE * columns;
  const isTitle = exact
    ? isProse && letters >= MIN_WORD - 1
    : /[a-z]/i.test(content) && (letters > 1 || (isProse && letters > 0) || isShortOrLong);
  return isTitle ? { type: "title" } : { type: "doubtful", cells };
}
