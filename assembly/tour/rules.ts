// The tour rules in force, and the plain check that gives a failing tour its code.
import { assertInScratch, cellAt, SCRATCH } from "../memory";
import { BAD_CELL, ILLEGAL_MOVE, NOT_CLOSED, REPEATED_VALUE, VALID, WRONG_START } from "../verdicts";

export let rows: u32 = 0;
export let columns: u32 = 0;
export let squares: u32 = 0;
export let isPath: bool = false;
export let anyStart: bool = false;
export let closed: bool = false;

export function setRules(rowCount: u32, columnCount: u32, path: bool, startAnywhere: bool, mustClose: bool): void {
  rows = rowCount;
  columns = columnCount;
  squares = rows * columns;
  isPath = path;
  anyStart = startAnywhere;
  closed = mustClose;
}

export function isKnightMove(from: u32, to: u32): bool {
  return abs(<i32>(from / columns - to / columns) * <i32>((from % columns) - (to % columns))) == 2;
}

/** Where each value stands in the tour. For a grid, that is its path. */
const INVERSE: usize = SCRATCH;

function squareAtStep<Cell>(tour: usize, step: u32): u32 {
  return isPath ? cellAt<Cell>(tour, step) : cellAt<i32>(INVERSE, step);
}

export function judgeTour<Cell>(tour: usize): u8 {
  assertInScratch(INVERSE + squares * 4);
  memory.fill(INVERSE, 0xff, squares * 4);
  let repeats = false;
  for (let index: u32 = 0; index < squares; index++) {
    const value = cellAt<Cell>(tour, index);
    if (value >= squares) return BAD_CELL;
    if (load<i32>(INVERSE + value * 4) >= 0) repeats = true;
    store<u32>(INVERSE + value * 4, index);
  }
  if (repeats) return REPEATED_VALUE;
  if (!anyStart && cellAt<Cell>(tour, 0) != 0) return WRONG_START;
  for (let step: u32 = 1; step < squares; step++) {
    if (!isKnightMove(squareAtStep<Cell>(tour, step - 1), squareAtStep<Cell>(tour, step))) return ILLEGAL_MOVE;
  }
  if (closed && !isKnightMove(squareAtStep<Cell>(tour, squares - 1), squareAtStep<Cell>(tour, 0))) return NOT_CLOSED;
  return VALID;
}
