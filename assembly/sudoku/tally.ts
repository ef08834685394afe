// The state of one count of solutions, shared by both searches.

export const MAX_SIDE: u32 = 36;
export const MAX_CELLS: u32 = MAX_SIDE * MAX_SIDE;

/** Room for the one solution that a caller holds on to. */
export const SOLUTION: usize = memory.data(MAX_CELLS, 16);

let wanted: i64 = 0;
let found: i64 = 0;
let guessesLeft: i64 = 0;
let toKeep: i64 = 0;
let keptAt: usize = 0;
let keptStride: usize = 0;

export function beginCount(limit: i64, maxGuesses: i64): void {
  wanted = limit;
  found = 0;
  guessesLeft = maxGuesses;
  toKeep = 0;
}

/** Has the count that was begun write its first solutions, `stride` bytes apart. */
export function keepSolutions(count: u32, to: usize, stride: u32): void {
  toKeep = count;
  keptAt = to;
  keptStride = stride;
}

/** Counts a solution, and returns where to write it, or 0 when it is not wanted. */
export function addSolution(): usize {
  found++;
  return found <= toKeep ? keptAt + <usize>(found - 1) * keptStride : 0;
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
