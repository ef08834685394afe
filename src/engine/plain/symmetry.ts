// The representative of a board's class, by trying every arrangement and keeping the least.
import { inRows, range } from "../../core/lists.js";
import type { Cells, Shape } from "../../core/shape.js";

type Grid = number[][];

function transposed(grid: Grid): Grid {
  return grid[0]!.map((_, column) => grid.map((row) => row[column]!));
}

function compare(a: readonly number[], b: readonly number[]): number {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return a[at]! - b[at]!;
  return 0;
}

/** The lines that may come next: the rest of an unfinished band or stack, else any unused line. */
function nextLines(used: readonly number[], side: number, bundle: number): number[] {
  const unused = range(side).filter((line) => !used.includes(line));
  if (used.length % bundle === 0) return unused;
  return unused.filter((line) => Math.floor(line / bundle) === Math.floor(used.at(-1)! / bundle));
}

function lineOrders(side: number, bundle: number, used: number[] = []): number[][] {
  if (used.length === side) return [used];
  return nextLines(used, side, bundle).flatMap((line) => lineOrders(side, bundle, [...used, line]));
}

const knownOrders = new Map<string, number[][]>();

/** One way to lay the board out, as far as its first few rows. */
interface Arrangement {
  grid: Grid;
  columns: readonly number[];
  rows: readonly number[];
  /** Digits in the order they first appear, after the blank. */
  names: readonly number[];
}

/** Leaves out an empty row when an earlier one of its band would do the same. */
function rowsWorthTrying({ grid, rows }: Arrangement, boxRows: number): number[] {
  const isEmpty = (row: number): boolean => grid[row]!.every((digit) => digit === 0);
  return nextLines(rows, grid.length, boxRows).filter(
    (row) => row % boxRows === 0 || rows.includes(row - 1) || !isEmpty(row) || !isEmpty(row - 1),
  );
}

/** Builds the least board row by row, keeping only the arrangements that tie for it so far. */
export function leastSudoku(board: Cells, box: Shape): number[] {
  const side = box.rows * box.columns;
  const key = `${side} ${box.columns}`;
  if (!knownOrders.has(key)) knownOrders.set(key, lineOrders(side, box.columns));
  const upright = inRows(board, side);
  const grids = box.rows === box.columns ? [upright, transposed(upright)] : [upright];
  let tied: Arrangement[] = grids.flatMap((grid) =>
    knownOrders.get(key)!.map((columns) => ({ grid, columns, rows: [], names: [0] })),
  );

  return range(side).flatMap(() => {
    let least = [Infinity];
    let next: Arrangement[] = [];
    for (const arrangement of tied) {
      for (const row of rowsWorthTrying(arrangement, box.rows)) {
        const names = [...arrangement.names];
        const renamed = arrangement.columns.map((column) => {
          const digit = arrangement.grid[row]![column]!;
          return names.includes(digit) ? names.indexOf(digit) : names.push(digit) - 1;
        });
        const order = compare(renamed, least);
        if (order < 0) [least, next] = [renamed, []];
        if (order <= 0) next.push({ ...arrangement, rows: [...arrangement.rows, row], names });
      }
    }
    tied = next;
    return least;
  });
}

/** The least rotation, reflection or reversal of a tour's grid, after its number of rows. A square not visited holds the number of squares. */
export function leastTour(steps: Cells, { columns }: Shape): number[] {
  const upright = inRows(steps, columns);
  const last = steps.filter((step) => step < steps.length).length - 1;
  return [upright, transposed(upright)]
    .flatMap((grid) => [grid, grid.toReversed()])
    .flatMap((grid) => [grid, grid.map((row) => row.toReversed())])
    .flatMap((grid) => [grid, grid.map((row) => row.map((step) => (step === steps.length ? step : last - step)))])
    .map((grid) => [grid.length, ...grid.flat()])
    .reduce((least, image) => (compare(image, least) < 0 ? image : least));
}
