// The plan for a table of rows: its header, which may have titles above it.
import { GridcheckError } from "../core/errors.js";
import { commonest, countOf, range } from "../core/lists.js";
import { refuse } from "../core/validate.js";
import type { PlanOfText } from "../detect/plan.js";
import type { AnyRequest } from "../detect/request.js";
import { isFilled } from "../read/lines/rows.js";
import type { Separator } from "../read/lines/split.js";
import type { Place } from "../read/reading.js";
import { columnNumbered, foldedName, keysOf } from "./names.js";
import { planTable } from "./plan.js";
import { compared } from "./values.js";

export const MAX_SAMPLED_ROWS = 1000;

type Texts = readonly string[];

function filledIn(cells: Texts): number {
  return countOf(cells, isFilled);
}

/** How many of the keys' names each row has. A number could as well be a value in some row. */
export function keyNamesIn(rows: readonly Texts[], request: AnyRequest): number[] {
  const wanted = [...new Set(keysOf(request).flat().map(foldedName))].filter((name) => !/^\d+$/.test(name));
  return rows.map((cells) => countOf(wanted, (name) => cells.some((cell) => foldedName(cell) === name)));
}

/** Whether the row would be part of a clash if it were no header. */
function clashes(at: number, rows: readonly Texts[], request: AnyRequest): boolean {
  const valuesOf = (cells: Texts, columns: readonly number[]): string | undefined => {
    const values = columns.map((column) => compared(cells[column]));
    return values.includes("") ? undefined : values.join("\n");
  };
  const row = rows[at]!;
  const each = [request.each ?? []].flat();
  const grid = range(row.length)
    .slice(1)
    .filter((column) => isFilled(row[column]!));
  const numbered = keysOf(request).map((key) => key.map(columnNumbered));
  const recurs = (columns: readonly number[]): boolean =>
    valuesOf(row, columns) !== undefined &&
    rows.slice(at + 1).some((other) => valuesOf(other, columns) === valuesOf(row, columns));
  return (
    [...numbered, ...(each.includes("column") ? grid.map((column) => [column]) : [])].some(recurs) ||
    (each.includes("row") && new Set(grid.map((column) => valuesOf(row, [column]))).size < grid.length)
  );
}

/** With no names to go by. A title has one cell, or else fewer than the rows below it: two, or more above an empty row. In doubt the higher row is taken, which leaves less unchecked. */
function likelyHeader(rows: readonly Texts[], request: AnyRequest): number {
  const width = commonest(rows.filter(filledIn).map((cells) => cells.length)) ?? 1;
  const isTitle = (row: Texts, at: number): boolean => {
    if (width <= 2) return !row.slice(width - 1).some(isFilled);
    const isSetOff = filledIn(rows[at + 1] ?? row) === 0;
    if (filledIn(row) !== 2 && !(isSetOff && filledIn(row) > 2)) return filledIn(row) < 2;
    if (filledIn(row) === 2 && row.length < width - 1) return true;
    // A grid's header leaves its corner empty.
    const below = rows
      .slice(at + 1)
      .map(filledIn)
      .filter(Boolean);
    return isFilled(row[0]!) && Math.max(below[0] ?? 0, commonest(below) ?? 0) > filledIn(row);
  };
  const likely = rows.findIndex((row, at) => !isTitle(row, at));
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
function labelsIn(header: readonly string[], rows: readonly Texts[]): number {
  const first = Math.min(...rows.map((cells) => cells.findIndex(isFilled)).filter((column) => column >= 0));
  return header[first] === "" ? first : 0;
}

/** `place` counts rows as lines, and has no offset yet. */
export function planRows(
  rows: readonly Texts[],
  separator: Separator,
  title: string,
  request: AnyRequest,
): { plan: PlanOfText; place: Place; header: string[] | undefined } {
  const counts = keyNamesIn(rows, request);
  const named = counts.some(Boolean) ? counts.indexOf(Math.max(...counts)) : undefined;
  const at = request.header === undefined ? (named ?? likelyHeader(rows, request)) : request.header - 1;
  const header =
    at < 0 ? undefined : (rows[at] ?? refuse(`there is no row ${at + 1} to be the header`)).map((cell) => cell.trim());
  const names = header ?? [];
  // Columns need no heading unless they are asked for by it.
  const reach = named === undefined ? rows.map((cells) => cells.findLastIndex(isFilled) + 1) : [];
  const width = Math.max(names.length, ...reach);
  const fields = range(width).map((column) => ({ name: names[column] || `column ${column + 1}`, path: [column] }));
  const titles = countOf(rows.slice(0, Math.max(0, at)), (row) => filledIn(row) > 0);
  const format = { layout: "lines", separator, width, header, isTable: true, titles } as const;
  const found = { fields, labels: [labelsIn(names, rows.slice(at + 1))], rows: rows.filter(filledIn).length };
  const place = { offset: 0, line: at + 2, skippedLines: titles + Number(at >= 0) };
  return { plan: planTable(format, found, title, request), place, header };
}
