// Whether a classic 9x9 puzzle keeps its one solution without a clue. A second solution would have another digit
// there, so trying each of those spares finding the first again, and most clues have no rival at all.
import { searchClassic } from "../sudoku/count";
import { beginCount, isOver } from "../sudoku/tally";

const EVERY_DIGIT: u32 = 0b11_1111_1110;

/** A bit for each value in three cells. */
function valuesIn(first: usize, stride: u32): u32 {
  const one: u32 = 1;
  return (one << load<u8>(first)) | (one << load<u8>(first + stride)) | (one << load<u8>(first + 2 * stride));
}

function valuesSeenFrom(puzzle: usize, cell: u32): u32 {
  const column = cell % 9;
  const box = cell - (cell % 27) + column - (column % 3);
  let seen: u32 = 0;
  for (let third: u32 = 0; third < 3; third++) {
    seen |= valuesIn(puzzle + cell - column + 3 * third, 1);
    seen |= valuesIn(puzzle + column + 27 * third, 9);
    seen |= valuesIn(puzzle + box + 9 * third, 1);
  }
  return seen;
}

/** The cell is blank, and held `clue`. False too if the search gave up. */
export function isForced(puzzle: usize, cell: u32, clue: u32, maxGuesses: i64): bool {
  let rivals = EVERY_DIGIT & ~(valuesSeenFrom(puzzle, cell) | (1 << clue));
  for (beginCount(1, maxGuesses); rivals != 0 && !isOver(); rivals &= rivals - 1) {
    store<u8>(puzzle + cell, ctz(rivals));
    searchClassic(puzzle);
  }
  store<u8>(puzzle + cell, 0);
  return !isOver();
}
