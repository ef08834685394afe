// Whether a board's cells are like most, so that the finder would cut its text as it cuts that of the others.
import { countBits } from "../core/lists.js";
import type { Cells } from "../core/shape.js";

/** A set of cells has a bit for each digit, and the lowest for a blank. */
const BLANK = 1;
/** With fewer, it could be a mask. */
const MIN_DIGITS = 3;

function mayCount(cells: Cells, start: number, side: number): boolean {
  const step = cells[start + 2]! - cells[start + 1]!;
  for (let at = start + 2; at < start + side - 1; at++) if (cells[at + 1]! - cells[at]! !== step) return false;
  return Math.abs(step) === 1;
}

export function areUsual(cells: Cells, start: number, side: number): boolean {
  let digits = 0;
  let rowsWithRepeats = 0;
  let mixedRows = 0;
  let risingRows = 0;
  for (let row = 0, at = start; row < side; row++) {
    let seen = 0;
    let repeats = 0;
    let falls = 0;
    for (const end = at + side; at < end; at++) {
      if (cells[at]! > side) return false;
      const bit = 1 << cells[at]!;
      repeats |= seen & bit;
      falls |= seen & -bit;
      seen |= bit;
    }
    digits |= seen;
    if (repeats > BLANK) rowsWithRepeats++;
    if (seen & BLANK && seen > BLANK) mixedRows++;
    // A model that checks its work lists the digits in order, row after row. At the top, they could be the columns' labels.
    if (falls === 0) risingRows++;
    if (row === 0 && mayCount(cells, start, side)) return false;
  }
  const hasFewBlanks = (digits & BLANK) !== 0 && mixedRows * 2 <= side;
  return countBits(digits & ~BLANK) >= MIN_DIGITS && Math.max(rowsWithRepeats, risingRows) * 2 < side && !hasFewBlanks;
}
