// Boards spread one cell a field, where no header says which columns are cells.
import { GridcheckError } from "../../core/errors.js";
import { countOf, range } from "../../core/lists.js";
import { areaOf, SMALLEST_AREA, squareOf } from "../../core/shape.js";
import type { Finder } from "../../find/finder.js";
import type { FieldChoice } from "../../options/types.js";
import { numberOf } from "../../puzzles/tokens.js";

type Fields = readonly string[];

interface Columns {
  first: number;
  count: number;
}

/** Ids and ratings that can sit beside the cells. */
const MAX_STRAY_COLUMNS = 3;
/** A puzzle, its solution and an attempt. */
const MAX_BOARDS = 3;

/** 0, 1, 2, ... or 1, 2, 3, ...: a data frame's column names, or its index. */
export function isCounting(values: readonly (string | undefined)[]): boolean {
  return values.length > 1 && values.every((value, at) => numberOf(value) === numberOf(values[0]) + at);
}

function longestRun(rows: readonly Fields[], finder: Finder): Columns {
  const hasEmptyCells = rows.some((row) => row.slice(1, -2).includes(""));
  let [best, first] = [{ first: 0, count: 0 }, 0];
  for (const column of range(rows[0]!.length)) {
    if (!rows.some((row) => finder.isCell(row[column]) && (hasEmptyCells || row[column] !== ""))) first = column + 1;
    else if (column + 1 - first > best.count) best = { first, count: column + 1 - first };
  }
  return best;
}

/** Whether a column cannot hold cells: it is empty, an index, or mostly something else. */
function isStray(values: readonly (string | undefined)[], highest: number, finder: Finder): boolean {
  return (
    values.every((value) => value === "") ||
    isCounting(values) ||
    countOf(values, (value) => !finder.isCell(value) || numberOf(value) > highest) * 2 > values.length
  );
}

/** Where `length` columns of cells start in a run that may be a little longer. Undefined when no board would fit. */
function startOf(
  rows: readonly Fields[],
  run: Columns,
  length: number,
  cellCount: number,
  finder: Finder,
  field?: FieldChoice,
): { start: number; objection?: GridcheckError } | undefined {
  const { recognizer, clues } = finder;
  const spare = run.count - length;
  const highest = recognizer.highest(cellCount, clues);
  const starts = range(spare + 1)
    .map((before) => run.first + before)
    .filter((first) =>
      rows.some((row) => finder.classify(row.slice(first, first + cellCount))?.cellCount === cellCount),
    );
  const leavesOnlyStrays = (first: number): boolean =>
    range(spare)
      .map((at) => run.first + at + (run.first + at < first ? 0 : length))
      .every((column) =>
        isStray(
          rows.map((row) => row[column]),
          highest,
          finder,
        ),
      );
  const start = starts.find((first) => String(first + 1) === String(field)) ?? starts.find(leavesOnlyStrays);
  // A run with no repeat is a tour of its own, on a board that is not square.
  const isOblong =
    recognizer.height && !clues.shape && new Set(rows[0]!.slice(run.first, run.first + run.count)).size === run.count;
  if (start !== undefined) return { start };
  if (starts.length === 0 || isOblong) return undefined;
  const objection = new GridcheckError(
    "ambiguous",
    `${run.count} columns could be cells, but a board has ${cellCount}: give the first with --field N`,
  );
  return { start: starts[0]!, objection };
}

/** The columns of each board, leaving out as few as possible. The rows are of one length. */
export function findSpreads(
  rows: readonly Fields[],
  finder: Finder,
  field?: FieldChoice,
): { spreads?: number[][]; objection?: GridcheckError } {
  const { shape } = finder.clues;
  const run = longestRun(rows, finder);
  for (const strays of range(MAX_STRAY_COLUMNS + 1)) {
    for (let boards = 1; boards <= (finder.kind.hasBlanks ? MAX_BOARDS : 1); boards++) {
      const count = (run.count - strays) / boards;
      if (shape ? count !== areaOf(shape) : count < SMALLEST_AREA || !squareOf(count)) continue;
      const { start, objection } = startOf(rows, run, boards * count, count, finder, field) ?? {};
      if (start !== undefined)
        return {
          spreads: range(boards).map((board) => range(count).map((cell) => start + board * count + cell)),
          objection,
        };
    }
  }
  return {};
}
