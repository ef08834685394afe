// The state of one count of solutions, shared by both searches.

export const MAX_SIDE: u32 = 36;
export const MAX_CELLS: u32 = MAX_SIDE * MAX_SIDE;

/** The first two solutions found, MAX_CELLS bytes apart. */
export const SOLUTIONS: usize = memory.data(2 * MAX_CELLS, 16);

let wanted: i64 = 0;
let found: i64 = 0;
let guessesLeft: i64 = 0;
let toKeep: i64 = 0;

export function beginCount(limit: i64, maxGuesses: i64, keepSolutions: bool): void {
  wanted = limit;
  found = 0;
  guessesLeft = maxGuesses;
  toKeep = keepSolutions ? 2 : 0;
}

/** Counts a solution, and returns where to write it, or 0 when it is not wanted. */
export function addSolution(): usize {
  found++;
  return found <= toKeep ? SOLUTIONS + <usize>(found - 1) * MAX_CELLS : 0;
}

/** False when the search may guess no more. */
export function spendGuess(): bool {
  return --guessesLeft >= 0;
}

export function gaveUp(): bool {
  return guessesLeft < 0;
}

export function isOver(): bool {
  return found >= wanted || gaveUp();
}

export function solutionCount(): i64 {
  return found;
}
