// Ruled rows in which a blank is a space, so that only its position tells which cell a digit is.
import { countOf, range } from "../core/lists.js";
import { MIN_SIDE } from "../core/shape.js";
import { readable } from "../io/bytes.js";
import { withPlainSpaces } from "../io/lines.js";
import { areCounting } from "./labels.js";

const BARS = /[|!\u2502\u2503\u2506\u250a\u254e\u2551]/;
/** Corners and level strokes. */
const RULE = new RegExp(`(?!${BARS.source})[\\u2500-\\u257f]`);
const DELIMITERS = [BARS, /\t/, /,/, /;/, /&/];
/** Rows enough to show what stands in a margin. A board has at least so many. */
const MARGIN_ROWS = 4;

function decoded(line: string): string {
  return readable(withPlainSpaces(line)).replace(/\*\*(\w{1,3})\*\*|\\\\.*$/g, "$1");
}

/** Whether the line has bars, or an empty field between other delimiters. */
export function isFramed(line: string): boolean {
  if (!/[|!\xe2]|[\t,;&] *[\t,;&]|^ *&|& *\\/.test(line)) return false;
  const text = decoded(line);
  return !RULE.test(text) && (BARS.test(text) || /\S[^]*\t *\t|[,;] *[,;]|&/.test(text));
}

function widthOf(rows: readonly string[][], column: number): number {
  return Math.max(...rows.map((row) => row[column]?.length ?? 0));
}

/** The cells of one box's share of a row, each by where its middle falls. */
function spread(part: string, count: number, side: number): string[] | undefined {
  const cells = Array<string>(count).fill("");
  for (const { 0: cell, index } of part.matchAll(side > 9 && /\d /.test(part) ? /\S+/g : /\S/g)) {
    const at = Math.floor(((index + cell.length / 2) * count) / part.length);
    if (cells[at] !== "") return undefined;
    cells[at] = cell;
  }
  return cells;
}

/** Boxes are square unless the digits need more. The rows may run on into the next board, so their number says little. */
function cellsABox(parts: readonly string[], boxes: number, rows: number): number {
  const numbers = parts
    .join(" ")
    .match(parts.some((part) => /\d\d \S|\S \d\d/.test(part) && part.length > 2 * boxes) ? /\d+/g : /\d/g);
  const highest = (numbers ?? []).reduce((most, number) => Math.max(most, Number(number)), 0);
  const areTall = boxes > 2 && rows === boxes * (boxes - 1) && highest <= rows;
  return areTall ? boxes - 1 : Math.max(boxes, Math.ceil(highest / boxes));
}

function inBoxes(rows: readonly string[][]): string[][] | undefined {
  const count = Math.max(...rows.map(({ length }) => length));
  const widest = Math.max(...range(count).map((column) => widthOf(rows, column)));
  const isBox = (column: number): boolean => {
    const parts = rows.map((row) => row[column]?.trim() ?? "");
    const mayBeMargin =
      (column === 0 || column === count - 1 || widthOf(rows, column) * 2 <= widest) &&
      parts.every((part) => !/\S.+\S/.test(part));
    return (
      widthOf(rows, column) > 1 &&
      !(mayBeMargin && (areCounting(parts.slice(0, MARGIN_ROWS)) || new Set(parts).size === 1))
    );
  };
  // With no bar on the right, there is none on the left, and what looks like an indent is an empty box.
  const isOpen =
    isBox(count - 1) && Math.abs(widthOf(rows, 0) - widest) <= 1 && rows.every(([first = ""]) => first.trim() === "");
  const boxes = range(count).filter((column) => isBox(column) || (column === 0 && isOpen));
  const inner = boxes.filter((column) => column > 0 && column < count - 1);
  // Where a bar is out of line, a cell was lost or added.
  const isAligned = inner.every((column) => rows.every((row) => row[column]?.length === widthOf(rows, column)));
  if (boxes.length < 2 || !isAligned) return undefined;
  const isPadded = rows.every(([first = ""]) => first.endsWith(" "));
  const width = inner.length > 0 ? widthOf(rows, inner[0]!) : widthOf(rows, 0) + Number(isPadded);
  const across = cellsABox(
    rows.flatMap((row) => boxes.map((column) => row[column] ?? "")),
    boxes.length,
    rows.length,
  );
  if (across * boxes.length > 2 * rows.length) return undefined;
  const cells = rows.map((row) =>
    boxes.map((column) => {
      const part = row[column] ?? "";
      const aligned = column === 0 ? part.trimStart().padStart(width) : part.trimEnd().padEnd(width);
      return aligned.length === width ? spread(aligned, across, across * boxes.length) : undefined;
    }),
  );
  return cells.flat().includes(undefined) ? undefined : cells.map((row) => row.flat() as string[]);
}

/** Each cell has its own pair of bars, or its own field. */
function inCells(rows: readonly string[][], areBars: boolean): string[][] | undefined {
  const isClosed = areBars && rows.every((row) => row.at(-1)!.trim() === "");
  // A double bar parts no cells.
  const isCell = (_: string, column: number): boolean => !areBars || widthOf(rows, column) > 0;
  const cells = rows.map((row) =>
    row
      .slice(0, isClosed ? -1 : undefined)
      .filter(isCell)
      .map((part) => part.trim()),
  );
  return cells[0]!.length >= MIN_SIDE && cells.some((row) => row.slice(1, isClosed ? undefined : -1).includes(""))
    ? cells
    : undefined;
}

/** The rows' cells, with "" for a blank. Undefined unless some blanks are spaces. */
export function byPosition(lines: readonly string[], hasBoxes: boolean): string[][] | undefined {
  const texts = lines.map(decoded);
  const delimiter = DELIMITERS.find((each) => each.test(texts[0]!))!;
  const rows = texts.map((text) => text.split(delimiter));
  const oneCell = hasBoxes ? /^\s*(?:\S{0,2}|r\d\d)\s*$/i : /^\s*\S*\s*$/;
  const areCells = rows.flat().every((part) => oneCell.test(part));
  const cells = areCells ? inCells(rows, delimiter === BARS) : undefined;
  if (cells) return cells;
  const boxed = hasBoxes ? inBoxes(rows) : undefined;
  const hasMarks = boxed?.flat().some((cell) => /^(?:0|\W|_)$/.test(cell));
  return boxed && !hasMarks && countOf(boxed, (row) => row.includes("")) > 1 ? boxed : undefined;
}
