// One form for a valid tour, whether it came as a grid or a path: its grid in 32-bit cells.
import { assertInScratch, cellAt, SCRATCH } from "../memory";
import { columns, isPath, rows, squares } from "./rules";

export function tourAsGrid<Cell>(tour: usize): usize {
  assertInScratch(SCRATCH + 2 * squares * 4);
  for (let index: u32 = 0; index < squares; index++) {
    const value = cellAt<Cell>(tour, index);
    assert(value < squares, "the tour is not valid");
    if (isPath) store<u32>(value * 4, index, SCRATCH);
    else store<u32>(index * 4, value, SCRATCH);
  }
  return SCRATCH;
}

/** Replaces `least` by the grid as read from `corner` in the given strides, if that comes first. */
function keepIfLess(least: usize, corner: usize, down: i32, across: i32, reversed: bool): void {
  let isLess = false;
  for (let row: u32 = 0; row < min(rows, columns); row++) {
    for (let column: u32 = 0; column < max(rows, columns); column++, least += 4) {
      const forward = load<u32>(corner + (row * down + column * across) * 4);
      const step = reversed ? squares - 1 - forward : forward;
      if (!isLess && step > load<u32>(least)) return;
      isLess = isLess || step < load<u32>(least);
      store<u32>(least, step);
    }
  }
}

/** The least of a grid's rotations, reflections and reversals that are no taller than they are wide. */
export function canonicalTour(grid: usize): usize {
  const least = grid + squares * 4;
  store<u32>(least, u32.MAX_VALUE);
  for (let image = 0; image < 8; image++) {
    const corner = grid + ((image & 1 ? squares - columns : 0) + (image & 2 ? columns - 1 : 0)) * 4;
    const down = image & 1 ? -(<i32>columns) : <i32>columns;
    const across = image & 2 ? -1 : 1;
    if (rows <= columns) keepIfLess(least, corner, down, across, image >= 4);
    if (rows >= columns) keepIfLess(least, corner, across, down, image >= 4);
  }
  return least;
}
