// The plan for a table of rows: its separator, and its header, which may have titles above it.
import { GridcheckError } from "../core/errors.js";
import { bestBy, commonest, countOf, range } from "../core/lists.js";
import { refuse } from "../core/validate.js";
import { whyNoBoards } from "../detect/no-boards.js";
import type { Request } from "../detect/request.js";
import type { TextPlan } from "../detect/sample.js";
import { skipByteOrderMark } from "../io/lines.js";
import { isFilled, rowAt } from "../read/lines/rows.js";
import type { Separator } from "../read/lines/split.js";
import { keysOf, planTable } from "./plan.js";
import { compared, folded } from "./values.js";

const SEPARATORS = ["commas", "semicolons", "tabs", "bars"] as const;
const MAX_ROWS = 1000;

interface TableRow {
  cells: string[];
  start: number;
  next: number;
}

interface Splitting {
  separator: Separator;
  rows: TableRow[];
  /** The row with the most of the keys' names, if any has one. */
  named: number | undefined;
  score: number;
}

function filledIn({ cells }: TableRow): number {
  return countOf(cells, isFilled);
}

function splitting(text: string, ended: boolean, separator: Separator, wanted: readonly string[]): Splitting {
  const rows: TableRow[] = [];
  for (
    let start = skipByteOrderMark(text, 0), row;
    rows.length < MAX_ROWS && (row = rowAt(text, start, separator, ended));
    start = row.next
  )
    rows.push({ ...row, start });
  const widths = rows.filter(filledIn).map(({ cells }) => cells.length);
  const width = commonest(widths.toReversed()) ?? 1;
  const evenness = width > 1 ? countOf(widths, (each) => each === width) / (widths.length + 1) : 0;
  const names = rows.map(({ cells }) => countOf(wanted, (name) => cells.some((cell) => folded(cell) === name)));
  const most = Math.max(0, ...names);
  return { separator, rows, named: most > 0 ? names.indexOf(most) : undefined, score: most + evenness };
}

/** Whether the row would be part of a clash if it were no header. */
function clashes(at: number, rows: readonly TableRow[], request: Request): boolean {
  const valuesOf = ({ cells }: TableRow, columns: readonly number[]): string | undefined => {
    const values = columns.map((column) => compared(cells[column]));
    return values.includes("") ? undefined : values.join("\n");
  };
  const row = rows[at]!;
  const each = [request.each ?? []].flat();
  const grid = range(row.cells.length)
    .slice(1)
    .filter((column) => isFilled(row.cells[column]!));
  const numbered = keysOf(request).map((key) => key.map((name) => Number(name) - 1));
  const recurs = (columns: readonly number[]): boolean =>
    valuesOf(row, columns) !== undefined &&
    rows.slice(at + 1).some((other) => valuesOf(other, columns) === valuesOf(row, columns));
  return (
    [...numbered, ...(each.includes("column") ? grid.map((column) => [column]) : [])].some(recurs) ||
    (each.includes("row") && new Set(grid.map((column) => valuesOf(row, [column]))).size < grid.length)
  );
}

/** With no names to go by. A title has one cell, or two in a line narrower than most. In doubt the higher row is taken, which leaves less unchecked. */
function likelyHeader(rows: readonly TableRow[], request: Request): number {
  const width = commonest(rows.filter(filledIn).map(({ cells }) => cells.length)) ?? 1;
  const isTitle = (row: TableRow): boolean =>
    width <= 2 ? !row.cells.slice(width - 1).some(isFilled) : filledIn(row) < (row.cells.length < width - 1 ? 3 : 2);
  const likely = rows.findIndex((row) => !isTitle(row));
  const above = rows.slice(0, Math.max(0, likely)).findLastIndex(filledIn);
  if (likely < 0) return rows.findIndex(filledIn);
  const isInDoubt = [likely, ...(filledIn(rows[above] ?? rows[likely]!) > 1 ? [above] : [])].some(
    (at) => at >= 0 && clashes(at, rows, request),
  );
  if (isInDoubt && above < 0 && request.key !== undefined && !request.each)
    throw new GridcheckError(
      "ambiguous",
      `row ${likely + 1} could be the header or a row: give --header ${likely + 1}, or --header 0 for none`,
    );
  return isInDoubt && above >= 0 ? above : likely;
}

/** The first column, unless it is a margin beside one that has no heading. */
function labelsIn(header: readonly string[], rows: readonly TableRow[]): number {
  const first = Math.min(...rows.map(({ cells }) => cells.findIndex(isFilled)).filter((column) => column >= 0));
  return header[first] === "" ? first : 0;
}

export function planRows(text: string, ended: boolean, title: string, request: Request): TextPlan {
  // A number could as well be a value in some row.
  const wanted = [...new Set(keysOf(request).flat().map(folded))].filter((name) => !/^\d+$/.test(name));
  const { separator, rows, named } = bestBy(
    SEPARATORS.map((each) => splitting(text, ended, each, wanted)),
    ({ score }) => score,
  )!;
  if (!rows.some(filledIn)) throw whyNoBoards(text, ended, request);
  const at = request.header === undefined ? (named ?? likelyHeader(rows, request)) : request.header - 1;
  const header = at < 0 ? undefined : (rows[at] ?? refuse(`there is no row ${at + 1} to be the header`));
  const names = header?.cells.map((cell) => cell.trim()) ?? [];
  // Columns need no heading unless they are asked for by it.
  const reach = named === undefined ? rows.map(({ cells }) => cells.findLastIndex(isFilled) + 1) : [];
  const width = Math.max(names.length, ...reach);
  const fields = range(width).map((column) => ({ name: names[column] || `column ${column + 1}`, path: [column] }));
  const titles = countOf(rows.slice(0, Math.max(0, at)), (row) => filledIn(row) > 0);
  const format = { layout: "lines", separator, width, header: header && names, isTable: true, titles } as const;
  const place = { offset: header?.next ?? rows[0]!.start, line: at + 2, skippedLines: titles + Number(at >= 0) };
  const top = { place, header: header && { text: text.slice(header.start, header.next), names } };
  const found = { fields, labels: [labelsIn(names, rows.slice(at + 1))], rows: rows.filter(filledIn).length };
  return { plan: planTable(format, found, title, request), top, text };
}
