// One form for a valid tour, whether it came as a grid or a path: its grid in 32-bit cells.
import { assertInScratch, SCRATCH } from "../memory";
import { columns, entryAt, isPath, NONE, partial, rows, squares } from "./rules";

/** Of the latest tour. A square that it does not visit holds `squares`. */
let steps: u32 = 0;

export function tourAsGrid<Cell>(tour: usize): usize {
  assertInScratch(SCRATCH + 2 * squares * 4);
  if (partial) for (let square: u32 = 0; square < squares; square++) store<u32>(square * 4, squares, SCRATCH);
  steps = 0;
  for (let index: u32 = 0; index < squares; index++) {
    const value = entryAt<Cell>(tour, index);
    if (value == NONE) continue;
    steps++;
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
      const step = reversed && forward < steps ? steps - 1 - forward : forward;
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
