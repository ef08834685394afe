// Finds the columns that hold boards, given the sample split by one separator.
import { GridcheckError } from "../../boards/errors.js";
import { commonest, countOf, range } from "../../boards/lists.js";
import { areaOf } from "../../boards/shape.js";
import { consensus, type Glance, glance, isCellLike, LEAST_SUDOKU_SIDE } from "../finder/finder.js";
import { numberOf } from "../../kinds/spelling.js";
import { LEAST_BOARD_SHARE, numberedColumns } from "../roles.js";
import type { Request } from "../request.js";
import { type Columns, valueIn } from "../../formats/lines/reader.js";

export type Row = readonly string[];

export interface Finds {
  boards: (Columns & { stem?: string })[];
  size: Glance;
  /** For each row, how surely it holds a board: 1 for a whole one, less for a damaged or empty one. */
  weights: number[];
}

function weigh(seen: Glance | undefined, size: Glance): number {
  if (seen?.cellCount !== size.cellCount) return 0;
  return seen.isDamaged ? 0.4 : seen.isEmpty ? 0.6 : 1;
}

/** Ones and zeros that mark a puzzle's clues, beside the puzzle itself. */
function isMask(rows: readonly Row[], column: number): boolean {
  const values = rows.slice(1).map((row) => row[column] ?? "");
  return values.length > 0 && values.every((value) => /^0*1+0+1+0+1[01]*$/.test(value));
}

/** Boards that each fill one field. */
export function findBoardFields(
  rows: readonly Row[],
  glanceAt: (value: string) => Glance | undefined,
): Finds | undefined {
  const glances = rows.map((row) => row.map((value) => (value.length < 4 ? undefined : glanceAt(value))));
  const size = consensus(glances.flat());
  if (!size) return undefined;
  const votes = glances.map((row) => row.map((seen) => weigh(seen, size)));
  const columns = range(Math.max(...votes.map((row) => row.findLastIndex(Boolean))) + 1);
  const support = columns.map((column) => votes.reduce((total, row) => total + (row[column] ?? 0), 0));
  const main = support.indexOf(Math.max(...support));
  // Only beside the main column does a board show a further field. Elsewhere it shows a line whose fields have slipped.
  const records = votes.filter((row) => row[main]);
  const boards = columns.filter(
    (column) => countOf(records, (row) => Boolean(row[column])) >= records.length * LEAST_BOARD_SHARE,
  );
  return {
    boards: boards.filter((column) => column === main || !isMask(rows, column)).map((first) => ({ first, count: 1 })),
    size,
    weights: votes.map((row) => Math.max(0, ...row.filter(Boolean))),
  };
}

/** 0, 1, 2, ... or 1, 2, 3, ...: a data frame's column names, or its index. */
export function isCounting(values: readonly (string | undefined)[]): boolean {
  return values.length > 1 && values.every((value, at) => numberOf(value) === numberOf(values[0]) + at);
}

/** Ids and ratings that can sit beside the cells, with no header to tell them apart. */
const MOST_STRAY_COLUMNS = 3;

function longestCellRun(rows: readonly Row[], request: Request): Columns {
  const hasEmptyCells = rows.some((row) => row.slice(1, -2).includes(""));
  let [best, first] = [{ first: 0, count: 0 }, 0];
  for (const column of range(rows[0]!.length)) {
    const cells = countOf(rows, (row) => isCellLike(row[column], request) && (hasEmptyCells || row[column] !== ""));
    if (cells < rows.length * 0.5) first = column + 1;
    else if (column + 1 - first > best.count) best = { first, count: column + 1 - first };
  }
  return best;
}

/** Whether a column cannot hold cells: it is empty, an index, or mostly too high. */
function isStray(rows: readonly Row[], column: number, highest: number): boolean {
  const values = rows.map((row) => row[column]);
  return (
    values.every((value) => value === "") ||
    isCounting(values) ||
    countOf(values, (value) => numberOf(value) > highest) * 2 > rows.length
  );
}

/** Places boards of `count` cells side by side in a run that may be a little longer. Undefined when none would fit. */
function placeBoards(
  rows: readonly Row[],
  run: Columns,
  boards: number,
  count: number,
  request: Request,
): Columns[] | undefined {
  const spare = run.count - boards * count;
  const highest = request.kind === "sudoku" ? Math.sqrt(count) + (request.offset ?? 0) : count;
  const starts = range(spare + 1)
    .map((before) => run.first + before)
    .filter((first) => rows.some((row) => glance(valueIn(row, { first, count }), request)));
  const leavesOnlyStrays = (first: number): boolean =>
    range(spare).every((at) => isStray(rows, run.first + at + (run.first + at < first ? 0 : boards * count), highest));
  const start = starts.find((first) => String(first + 1) === String(request.field)) ?? starts.find(leavesOnlyStrays);
  if (start !== undefined) return range(boards).map((board) => ({ first: start + board * count, count }));
  // A run with no repeat is a tour of its own, on a board that is not square.
  const isWholeTour = request.kind === "tour" && !request.shape && new Set(valueIn(rows[0]!, run)).size === run.count;
  if (starts.length === 0 || isWholeTour) return undefined;
  throw new GridcheckError(
    "ambiguous",
    `${run.count} columns could be cells, but a board has ${count}: give the first with --field N`,
  );
}

/** Cuts a run of cell columns into boards, leaving out as few columns as possible. */
function boardsInRun(rows: readonly Row[], run: Columns, request: Request): Columns[] {
  const isBoardLength = (count: number): boolean =>
    request.shape
      ? count === areaOf(request.shape)
      : count >= LEAST_SUDOKU_SIDE ** 2 && Number.isInteger(Math.sqrt(count));
  for (const strays of range(MOST_STRAY_COLUMNS + 1)) {
    for (const boards of request.kind === "sudoku" ? [1, 2, 3] : [1]) {
      const count = (run.count - strays) / boards;
      const placed = isBoardLength(count) && placeBoards(rows, run, boards, count, request);
      if (placed) return placed;
    }
  }
  return [];
}

/** Boards spread one cell a field. */
export function findSpreadBoards(rows: readonly Row[], request: Request): Finds | undefined {
  const width = commonest(rows.map((row) => row.length)) ?? 0;
  if (width < 4) return undefined;
  const [top, ...rest] = rows.filter((row) => Math.abs(row.length - width) <= 1);
  const stems =
    top!.some((name) => name !== "" && !isCellLike(name, { kind: "sudoku" })) || isCounting(top!.slice(1))
      ? numberedColumns(top!)
      : [];
  const named =
    rest.length > 0 && !(request.kind === "tour" && stems.length === 0)
      ? stems.filter((columns) => rest.some((row) => glance(valueIn(row, columns), request)))
      : [];
  const full = rows.filter(
    (row) => row.length === width && (row !== top || rest.length === 0 || !isCounting(row.slice(1))),
  );
  const boards =
    named.length > 0 || full.length === 0 ? named : boardsInRun(full, longestCellRun(full, request), request);
  if (boards.length === 0) return undefined;
  const glances = rows.map((row) => glance(valueIn(row, boards[0]!), request));
  const size = consensus(glances);
  return (
    size && {
      boards: boards.filter(({ count }) => count === boards[0]!.count),
      size,
      weights: glances.map((seen) => weigh(seen, size)),
    }
  );
}
