// What a solution owes beyond the rules: no blank, and every clue of its puzzle.
import { assertInWorkspace, cellAt } from "../memory";
import { CLUE_CHANGED, INCOMPLETE, VALID } from "../verdicts";

function judgeByVectors(puzzle: usize, solution: usize, cellCount: usize): u8 {
  // The last vector overlaps the one before it, so no load leaves the board.
  const last = cellCount - 16;
  let lowest = v128.load(solution + last);
  let changed = changedClues(v128.load(puzzle + last), lowest);
  for (let at: usize = 0; at < last; at += 16) {
    const digits = v128.load(solution + at);
    lowest = i8x16.min_u(lowest, digits);
    changed = v128.or(changed, changedClues(v128.load(puzzle + at), digits));
  }
  if (!i8x16.all_true(lowest)) return INCOMPLETE;
  return v128.any_true(changed) ? CLUE_CHANGED : VALID;
}

function changedClues(clues: v128, digits: v128): v128 {
  return v128.andnot(clues, i8x16.eq(clues, digits));
}

function judgeByCells<Cell>(puzzle: usize, solution: usize, cellCount: u32): u8 {
  let verdict = VALID;
  for (let cell: u32 = 0; cell < cellCount; cell++) {
    const clue = cellAt<Cell>(puzzle, cell);
    const digit = cellAt<Cell>(solution, cell);
    if (digit == 0) return INCOMPLETE;
    if (clue != 0 && clue != digit) verdict = CLUE_CHANGED;
  }
  return verdict;
}

/** Judges the boards that are valid so far. A board passed as its own puzzle is checked for blanks alone. */
export function checkSolutions(puzzles: usize, solutions: usize, width: u32, count: u32, cellCount: u32, verdicts: usize): void {
  const stride = cellCount * width;
  assertInWorkspace(puzzles, count * stride);
  assertInWorkspace(solutions, count * stride);
  for (let at = verdicts; at < verdicts + count; at++, puzzles += stride, solutions += stride) {
    if (load<u8>(at) != VALID) continue;
    if (width == 4) store<u8>(at, judgeByCells<i32>(puzzles, solutions, cellCount));
    else if (cellCount < 16) store<u8>(at, judgeByCells<u8>(puzzles, solutions, cellCount));
    else store<u8>(at, judgeByVectors(puzzles, solutions, cellCount));
  }
}
