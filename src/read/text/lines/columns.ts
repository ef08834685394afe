// Finds the columns that hold boards, given the sample split by one separator.
import { GridcheckError } from "../../../boards/errors.js";
import { commonest, countOf, range } from "../../../boards/lists.js";
import { areaOf } from "../../../boards/shape.js";
import { consensus, type Glance, glance, isCellLike, LEAST_SUDOKU_SIDE } from "../../cells/glance.js";
import { numberOf } from "../../cells/spelling.js";
import { LEAST_BOARD_SHARE, numberedColumns } from "../../fields.js";
import type { Request } from "../../options.js";
import type { Columns } from "./reader.js";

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

export function valueIn(row: Row, { first, count }: Columns): string | Row | undefined {
  return count === 1 ? row[first] : row.slice(first, first + count);
}

/** Boards that each fill one field. */
export function findBoardFields(rows: readonly Row[], request: Request): Finds | undefined {
  const glances = rows.map((row) => row.map((value) => (value.length < 4 ? undefined : glance(value, request))));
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
    boards: boards.map((first) => ({ first, count: 1 })),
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

/** Cuts a run of cell columns into boards, leaving out the columns at its ends that cannot be cells. */
function boardsInRun(rows: readonly Row[], run: Columns, request: Request): Columns[] {
  const { kind, shape, field } = request;
  for (const stray of range(MOST_STRAY_COLUMNS + 1)) {
    for (const boards of kind === "sudoku" ? [1, 2, 3] : [1]) {
      const count = (run.count - stray) / boards;
      const isSize = shape
        ? count === areaOf(shape)
        : count >= LEAST_SUDOKU_SIDE ** 2 && Number.isInteger(Math.sqrt(count));
      if (!isSize) continue;
      const highest = kind === "sudoku" ? Math.sqrt(count) + (request.offset ?? 0) : count;
      const isStray = (column: number): boolean => {
        const values = rows.map((row) => row[column]);
        return (
          values.every((value) => value === "") ||
          isCounting(values) ||
          countOf(values, (value) => numberOf(value) > highest) * 2 > rows.length
        );
      };
      const placings = range(stray + 1).map((before) =>
        range(boards).map((board) => ({ first: run.first + before + board * count, count })),
      );
      const fitting = placings.filter((placed) => rows.some((row) => glance(valueIn(row, placed[0]!), request)));
      const leftOut = ([board]: Columns[]): number[] =>
        range(run.count)
          .map((at) => run.first + at)
          .filter((column) => column < board!.first || column >= board!.first + boards * count);
      const chosen =
        fitting.find(([board]) => String(board!.first + 1) === String(field)) ??
        fitting.find((placed) => leftOut(placed).every(isStray));
      if (chosen) return chosen;
      if (
        fitting.length === 0 ||
        (kind === "tour" &&
          !shape &&
          run.count === glance(valueIn(rows[0]!, run), request)?.cellCount &&
          new Set(valueIn(rows[0]!, run)).size === run.count)
      )
        continue;
      throw new GridcheckError(
        "ambiguous",
        `${run.count} columns could be cells, but a board has ${count}: give the first with --field N`,
      );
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
