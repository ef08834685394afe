// Takes clues out of a full grid, as in src/engine/plain/making/thin.ts.
import { assertInWorkspace } from "../memory";
import { prepareSearch } from "../sudoku/candidates";
import { searchClassic } from "../sudoku/count";
import { searchGroups } from "../sudoku/search";
import { beginCount, gaveUp, MOST_CELLS, solutionCount } from "../sudoku/tally";
import { handBackRandom, putInOrder, shuffle, takeUpRandom } from "./random";

/** An orbit is five words: its length, then up to four cells. */
const ORBIT_BYTES: u32 = 20;
export const ORBITS: usize = memory.data(ORBIT_BYTES * MOST_CELLS, 4);
/** The orbits' numbers. Those that went end up at the front, in order. */
export const REMOVED: usize = memory.data(4 * MOST_CELLS, 4);
const SOLUTION: usize = memory.data(MOST_CELLS);

function hasOneSolution(puzzle: usize, classic: bool, maxGuesses: i64): bool {
  beginCount(2, maxGuesses, false);
  if (classic) searchClassic(puzzle);
  else searchGroups(puzzle, 0);
  return solutionCount() == 1 && !gaveUp();
}

/** Returns how many orbits went, or -1 if a search gave up that `mustDecide`. */
export function thinOut(
  puzzle: usize,
  side: u32,
  orbitCount: u32,
  spare: u32,
  unique: bool,
  classic: bool,
  maxGuesses: f64,
  mustDecide: bool,
): i32 {
  assertInWorkspace(puzzle, side * side);
  takeUpRandom();
  putInOrder<u32>(REMOVED, orbitCount);
  shuffle<u32>(REMOVED, orbitCount);
  handBackRandom();
  memory.copy(SOLUTION, puzzle, side * side);
  if (unique && !classic) prepareSearch(side);
  let removed = 0;
  for (let index: u32 = 0; index < orbitCount && spare > 0; index++) {
    const number = load<u32>(REMOVED + 4 * index);
    const orbit = ORBITS + number * ORBIT_BYTES;
    const length = load<u32>(orbit);
    if (length > spare) continue;
    for (let at: u32 = 1; at <= length; at++) store<u8>(puzzle + load<u32>(orbit + 4 * at), 0);
    if (!unique || hasOneSolution(puzzle, classic, <i64>maxGuesses)) {
      spare -= length;
      store<u32>(REMOVED + 4 * removed++, number);
      continue;
    }
    if (mustDecide && gaveUp()) return -1;
    for (let at: u32 = 1; at <= length; at++) {
      const cell = load<u32>(orbit + 4 * at);
      store<u8>(puzzle + cell, load<u8>(SOLUTION + cell));
    }
  }
  return removed;
}
