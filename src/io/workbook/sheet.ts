// One sheet's filled cells, with those that are merged.
import { GridcheckError } from "../../core/errors.js";
import { UNCALCULATED } from "../spreadsheet-errors.js";
import type { Element, Parts } from "./parts.js";

/** Whether a merged cell gives its value to the others in its range, each way. "refuse" is for rules that need both. */
export type SheetOptions = Record<"down" | "across", boolean | "refuse">;

/** What the workbook as a whole says of its cells. */
export interface Book {
  strings: readonly string[];
  /** One for each style. */
  numberWriters: readonly ((value: number) => string)[];
  /** Whether it asks to be calculated when it is opened, as one that a script wrote does. */
  isUncalculated: boolean;
}

/** The filled cells by their columns, so that memory follows those. The list has holes for empty rows. */
export type SheetRows = Map<number, string>[];

const [MAX_ROWS, MAX_COLUMNS] = [1 << 20, 1 << 14];

function placeOf(address: string): [row: number, column: number] {
  const [, letters = "", digits] = /^\$?([a-z]+)\$?(\d+)$/i.exec(address) ?? [];
  return [
    Number(digits) - 1,
    Array.from(letters).reduce((number, letter) => number * 26 + parseInt(letter, 36) - 9, 0) - 1,
  ];
}

function textOf({ attributes: { t: type, s: style } }: Element, value: string, isFormula: boolean, book: Book): string {
  // In place of a result, some scripts store nothing and others a zero.
  if (isFormula && ((value === "" && type !== "str") || (value === "0" && book.isUncalculated))) return UNCALCULATED;
  if (value === "" || (type !== undefined && !["s", "b", "n"].includes(type))) return value;
  if (type === "b") return value === "0" || value === "false" ? "FALSE" : "TRUE";
  if (type !== "s")
    return Number.isFinite(Number(value)) ? (book.numberWriters[Number(style ?? 0)] ?? String)(Number(value)) : value;
  const shared = book.strings[Number(value)];
  if (shared === undefined) throw new Error("a cell's text is missing");
  return shared;
}

/** Those that all the merged ranges of a sheet may fill. */
const MAX_MERGED_CELLS = 10_000_000;

function spreadMerged(rows: SheetRows, ranges: readonly string[], options: SheetOptions): void {
  const width = widthOf(rows);
  let filled = 0;
  for (const range of ranges) {
    const [[top, left], [bottom, right]] = [placeOf(range.split(":")[0]!), placeOf(range.split(":").at(-1)!)];
    const value = rows[top]?.get(left);
    if (value === undefined) continue;
    // What spans a whole row is a title or a break, and the first column holds labels.
    const isBooking = [...rows[top]!.keys()].some((column) => column < left);
    const [down, across] = [bottom > top && options.down, right > left && isBooking && options.across];
    if ((down === "refuse" && left > 0) || across === "refuse")
      throw new GridcheckError(
        "ambiguous",
        `the merged cell ${range} is one booking under one rule and several under another: check by one at a time`,
      );
    const [lastRow, lastColumn] = [
      down ? Math.min(bottom, rows.length - 1) : top,
      across ? Math.min(right, width - 1) : left,
    ];
    if ((filled += (lastRow + 1 - top) * (lastColumn + 1 - left)) > MAX_MERGED_CELLS)
      throw new GridcheckError("past-limit", "a sheet's merged ranges cover more than 10 million cells");
    for (let row = top; row <= lastRow; row++)
      for (let column = left; column <= lastColumn; column++) (rows[row] ??= new Map()).set(column, value);
  }
}

export function widthOf(rows: SheetRows): number {
  return rows.reduce((widest, row) => Math.max(widest, 1 + Math.max(...row.keys())), 0);
}

export async function readSheet(parts: Parts, path: string, book: Book, options: SheetOptions): Promise<SheetRows> {
  const rows: SheetRows = [];
  const merged: string[] = [];
  // A row or a cell with no address follows the one before.
  let [row, column] = [0, 0];
  let [value, isFormula] = ["", false];
  await parts.parse(path, (element, ancestors) => {
    const { name, attributes, text } = element;
    if (name === "v" || name === "is") value = text;
    else if (name === "f") isFormula = true;
    else if (name === "mergeCell") merged.push(attributes.ref ?? "");
    else if (name === "row") [row, column] = [Number(attributes.r ?? row + 1), 0];
    else if (name === "c") {
      [row, column] = attributes.r
        ? placeOf(attributes.r)
        : [Number(ancestors.at(-1)!.attributes.r ?? row + 1) - 1, column];
      if (!(row >= 0 && row < MAX_ROWS && column >= 0 && column < MAX_COLUMNS))
        throw new Error("a cell lies outside its sheet");
      const shown = textOf(element, value, isFormula, book);
      if (shown !== "") (rows[row] ??= new Map()).set(column, shown);
      [value, isFormula, column] = ["", false, column + 1];
    }
  });
  spreadMerged(rows, merged, options);
  return rows;
}
