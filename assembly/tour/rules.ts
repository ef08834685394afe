// The tour rules in force, and the plain check that gives a failing tour its code.
import { assertInScratch, cellAt, SCRATCH } from "../memory";
import { BAD_CELL, ILLEGAL_MOVE, NOT_CLOSED, REPEATED_VALUE, VALID, WRONG_START } from "../verdicts";

export let rows: u32 = 0;
export let columns: u32 = 0;
export let squares: u32 = 0;
export let isPath: bool = false;
export let anyStart: bool = false;
export let closed: bool = false;
/** Cells then count from 1, and 0 stands for a square not visited or a step not made. */
export let partial: bool = false;

export function setRules(
  rowCount: u32,
  columnCount: u32,
  path: bool,
  startAnywhere: bool,
  mustClose: bool,
  mayStop: bool,
): void {
  rows = rowCount;
  columns = columnCount;
  squares = rows * columns;
  isPath = path;
  anyStart = startAnywhere;
  closed = mustClose;
  partial = mayStop;
}

export function isKnightMove(from: u32, to: u32): bool {
  return abs(<i32>(from / columns - to / columns) * <i32>((from % columns) - (to % columns))) == 2;
}

/** No step, or no square. It is what a blank comes to, and what an entry of INVERSE starts as. */
export const NONE: u32 = u32.MAX_VALUE;

/** Counted from 0. */
export function entryAt<Cell>(tour: usize, index: u32): u32 {
  return cellAt<Cell>(tour, index) - <u32>partial;
}

/** Where each value stands in the tour. For a grid, that is its path. */
const INVERSE: usize = SCRATCH;

function squareAtStep<Cell>(tour: usize, step: u32): u32 {
  return isPath ? entryAt<Cell>(tour, step) : cellAt<i32>(INVERSE, step);
}

export function judgeTour<Cell>(tour: usize): u8 {
  assertInScratch(INVERSE + squares * 4);
  memory.fill(INVERSE, 0xff, squares * 4);
  let repeats = false;
  let steps: u32 = 0;
  for (let index: u32 = 0; index < squares; index++) {
    const value = entryAt<Cell>(tour, index);
    if (partial && value == NONE) continue;
    if (value >= squares) return BAD_CELL;
    if (load<i32>(INVERSE + value * 4) >= 0) repeats = true;
    store<u32>(INVERSE + value * 4, index);
    steps++;
  }
  if (repeats) return REPEATED_VALUE;
  const first = squareAtStep<Cell>(tour, 0);
  if (anyStart ? first == NONE : first != 0) return WRONG_START;
  let last = first;
  // The steps present are the first ones unless one of so many is missing.
  for (let step: u32 = 1; step < steps; step++) {
    const next = squareAtStep<Cell>(tour, step);
    if (next == NONE || !isKnightMove(last, next)) return ILLEGAL_MOVE;
    last = next;
  }
  return closed && steps == squares && !isKnightMove(last, first) ? NOT_CLOSED : VALID;
}
