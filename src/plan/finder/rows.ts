// Tells the rows of a grid from its rules, titles and remarks.
import { countOf } from "../../boards/lists.js";
import { isBlank, isCellLike, letterIndex } from "./finder.js";
import type { Request } from "../request.js";
import { isComment, type Line, skipByteOrderMark } from "../../formats/text/lines.js";

export interface RowStyle {
  request: Request;
  columns: number;
  /** The marks that rows use for a blank. Nine dashes are a row only where a dash is one of them. */
  blankMarks: string;
  /** Whether an empty field is a blank. */
  hasEmptyCells: boolean;
  /** The shape of titles that are all numbers, such as dates. Any other line of numbers is a damaged row. */
  numberTitle?: string;
  /** Whether each row starts with a data frame's index. */
  hasIndex?: boolean;
}

export function numberShape(content: string): string {
  return content.trim().replace(/\d+/g, "0");
}

export type GridLine =
  { type: "blank" | "rule" | "title" } | { type: "row" | "empty-fields" | "board"; cells: string | readonly string[] };

/** Bytes past ASCII are box-drawing characters. */
const FRAME = /[\s,;:|+!()[\]{}'"\x80-\xff]+/;
const CELL = /^(?:.|-?\d{1,7}|\d+\.0*(?:e\+00)?|\d\.\d+e\+0\d|null|None)$/;

function piecesOf(content: string): string[] {
  return content.split(FRAME).filter(Boolean);
}

/** The ways to read a line as cells: between separators, one a character, or between delimiters with empty ones blank. */
export function readings(content: string, { kind }: Request): (string | readonly string[])[] {
  const pieces = piecesOf(kind === "tour" || /e\+0/.test(content) ? content.replaceAll("e+", "e") : content);
  if (kind === "tour") return [pieces];
  const isSeparated = pieces.every((piece) => CELL.test(piece.replace("e0", "e+0")));
  const found: (string | readonly string[])[] = isSeparated ? [pieces, pieces.join("")] : [pieces.join("")];
  for (const delimiter of [",", ";", "\t", "|"]) {
    if (!content.includes(delimiter)) continue;
    const fields = content.split(delimiter).map((field) => field.replace(/[\s"'[\]]/g, ""));
    if (!fields.includes("") || !fields.every((field) => field === "" || CELL.test(field))) continue;
    if (fields.filter(Boolean).length !== pieces.length) continue;
    found.push(fields);
    if (fields.at(-1) === "") found.push(fields.slice(0, -1), ...(fields[0] === "" ? [fields.slice(1, -1)] : []));
  }
  return found;
}

/** Letters that no cell of a board this wide would be. */
export function foreignLetters(content: string, columns: number, { kind, alphabet = "" }: Request): number {
  const letters = content.replace(/null|None|(?<=\d)e[+-]\d/g, "").match(/[a-z]/gi) ?? [];
  const isSymbol = (letter: string): boolean =>
    isBlank(letter) ||
    alphabet.toUpperCase().includes(letter.toUpperCase()) ||
    (columns > 9 && letterIndex(letter) < columns);
  return kind === "tour" ? letters.length : countOf(letters, (letter) => !isSymbol(letter));
}

/** A line without its leading spaces, or the code around a printed array: `board = [[` or `array([[`, and `dtype=int8)`. */
export function contentOf(text: string, { start, end }: Line, hasIndex = false): string {
  const line = text.slice(skipByteOrderMark(text, start), end).replaceAll("\x1a", "");
  return line.replace(hasIndex ? /^\d+[,;\t]/ : /^(?:[a-z][\w. ]*[=(] *(?=\[)| +)|,? ?dtype=[\w.]+\)$/gi, "");
}

/** In a row of numbers that is a cell short, 12 must not pass for a 1 and a 2. */
function rowReadings(content: string, request: Request, columns: number): (string | readonly string[])[] {
  const all = readings(content, request);
  if (columns <= 9 || !all.some((cells) => typeof cells === "string" && cells.length === columns)) return all;
  const pieces = piecesOf(content);
  const areNumbers = pieces.some(({ length }) => length === 1) && pieces.some((piece) => /^\d\d$/.test(piece));
  return areNumbers ? all.map((cells) => (typeof cells === "string" ? pieces : cells)) : all;
}

export function classify(
  content: string,
  { request, columns, blankMarks, hasEmptyCells, numberTitle }: RowStyle,
): GridLine {
  const all = rowReadings(content, request, columns);
  const exact = all.find((cells) => cells.length === columns);
  if (/^[\s,;"]*$/.test(content)) {
    if (hasEmptyCells && exact) return { type: "empty-fields", cells: exact };
    return { type: content.trim() === "" ? "blank" : "rule" };
  }
  if (isComment(content.trim())) return { type: "title" };
  if (!/[a-z\d]/i.test(content)) {
    const marks = content.replace(new RegExp(FRAME, "g"), "");
    const isBlankRow =
      request.kind === "sudoku" &&
      !content.includes("+") &&
      Array.from(marks).every((mark) => `.${blankMarks}`.includes(mark));
    if (isBlankRow && exact && (marks !== "" || hasEmptyCells)) return { type: "row", cells: exact };
    return /^\.+$/.test(marks) && marks.length * 2 > columns ? { type: "row", cells: marks } : { type: "rule" };
  }
  const pieces = piecesOf(content);
  const run =
    request.kind === "sudoku"
      ? pieces.find((piece) => piece.length * 2 >= columns * columns && /^[\d._*-]+$/.test(piece) && /\d/.test(piece))
      : undefined;
  if (run && !exact) return { type: "board", cells: run };
  // A row's worth of pieces that are cells but for one mark, such as nan, is a row with an unknown blank.
  const strangers = new Set(pieces.filter((piece) => !isCellLike(piece, request)));
  if (pieces.length === columns && columns > 4 && strangers.size === 1) return { type: "row", cells: pieces };
  // A checksum is made of a large board's symbols, but is far too long for a row.
  const isChecksum = !exact && content.length > 1.5 * columns && /^(?=.*[a-z])\w+$/i.test(content);
  if (isChecksum || foreignLetters(content, columns, request) > 1) return { type: "title" };
  if (!exact && numberShape(content) === numberTitle) return { type: "title" };
  const cells = exact ?? (hasEmptyCells ? all[2] : undefined) ?? (all[0]!.length * 2 > columns ? all[0]! : all.at(-1)!);
  const isRow =
    !/[a-z]/i.test(content) || countOf(Array.from(cells), (cell) => isCellLike(cell, request)) * 2 > columns;
  return isRow ? { type: "row", cells } : { type: "title" };
}
