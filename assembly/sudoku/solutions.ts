// What a solution owes beyond the rules: no blank, and every clue of its puzzle.
import { assertInWorkspace, cellAt } from "../memory";
import { CLUE_CHANGED, INCOMPLETE, VALID } from "../verdicts";

/** Judges any stretch of 16 cells or more, be it one board or many. */
function judgeByVectors(puzzle: usize, solution: usize, length: usize): u8 {
  // The last vector overlaps the one before it, so no load leaves the stretch.
  const last = solution + length - 16;
  let lowest = v128.load(last);
  let changed = changedClues(v128.load(puzzle + length - 16), lowest);
  // Four vectors a turn, since the loop's own upkeep rivals the work on one.
  for (; solution + 48 < last; solution += 64, puzzle += 64) {
    const a = v128.load(solution);
    const b = v128.load(solution, 16);
    const c = v128.load(solution, 32);
    const d = v128.load(solution, 48);
    lowest = i8x16.min_u(i8x16.min_u(lowest, a), i8x16.min_u(b, i8x16.min_u(c, d)));
    changed = v128.or(changed, v128.or(changedClues(v128.load(puzzle), a), changedClues(v128.load(puzzle, 16), b)));
    changed = v128.or(changed, v128.or(changedClues(v128.load(puzzle, 32), c), changedClues(v128.load(puzzle, 48), d)));
  }
  for (; solution < last; solution += 16, puzzle += 16) {
    lowest = i8x16.min_u(lowest, v128.load(solution));
    changed = v128.or(changed, changedClues(v128.load(puzzle), v128.load(solution)));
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

function judgeBoard(puzzle: usize, solution: usize, width: u32, cellCount: u32): u8 {
  if (width == 4) return judgeByCells<i32>(puzzle, solution, cellCount);
  return cellCount < 16 ? judgeByCells<u8>(puzzle, solution, cellCount) : judgeByVectors(puzzle, solution, cellCount);
}

const BLOCK: u32 = 32;

/** Judges the boards that are valid so far. A board passed as its own puzzle is checked for blanks alone. */
export function checkSolutions(
  puzzles: usize,
  solutions: usize,
  width: u32,
  count: u32,
  cellCount: u32,
  verdicts: usize,
): void {
  const stride = cellCount * width;
  assertInWorkspace(puzzles, count * stride);
  assertInWorkspace(solutions, count * stride);
  for (let first: u32 = 0; first < count; first += BLOCK) {
    // Most blocks have nothing wrong, and one sweep shows it with no work for each board.
    const isWholeBlock = width == 1 && first + BLOCK <= count;
    if (isWholeBlock && judgeByVectors(puzzles + first * stride, solutions + first * stride, BLOCK * stride) == VALID)
      continue;
    for (let index = first; index < min(first + BLOCK, count); index++) {
      if (load<u8>(verdicts + index) != VALID) continue;
      store<u8>(verdicts + index, judgeBoard(puzzles + index * stride, solutions + index * stride, width, cellCount));
    }
  }
}
