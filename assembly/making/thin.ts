// Takes clues out of a full grid, as in src/engine/plain/making/thin.ts.
import { assertInWorkspace } from "../memory";
import { prepareSearch } from "../search/propagate";
import { searchUnderRules } from "../search/search";
import { searchClassic } from "../sudoku/count";
import { tableOf } from "../sudoku/tables";
import { beginCount, gaveUp, MAX_CELLS, SOLUTION, solutionCount } from "../sudoku/tally";
import { isForced } from "./clues";
import { handBackRandom, putInOrder, shuffle, takeUpRandom } from "./random";

/** An orbit is five words: its length, then up to four cells. */
const ORBIT_BYTES: u32 = 20;
export const ORBITS: usize = memory.data(ORBIT_BYTES * MAX_CELLS, 4);
/** The orbits' numbers. Those that went end up at the front, in order and followed by -1. */
export const REMOVED: usize = memory.data(4 * (MAX_CELLS + 1), 4);

/** No classic proof comes near this. Under a tighter limit, the proof must be the one that a check would make. */
const AMPLE_GUESSES: i64 = 100_000;

function cellOf(orbit: usize, at: u32): u32 {
  return load<u32>(orbit + 4 * at, 4);
}

/** Once the orbit has gone. */
function hasOneSolution(puzzle: usize, orbit: usize, classic: bool, maxGuesses: i64): bool {
  const cell = cellOf(orbit, 0);
  if (classic && load<u32>(orbit) == 1 && maxGuesses >= AMPLE_GUESSES)
    return isForced(puzzle, cell, load<u8>(SOLUTION + cell), maxGuesses);
  beginCount(2, maxGuesses);
  if (classic) searchClassic(puzzle);
  else searchUnderRules(puzzle, 0);
  return solutionCount() == 1 && !gaveUp();
}

/** Returns how many clues went, or -1 if a search gave up that `mustDecide`. */
export function thinOut(
  puzzle: usize,
  side: u32,
  orbitCount: u32,
  spare: u32,
  unique: bool,
  maxGuesses: f64,
  mustDecide: bool,
): i32 {
  assertInWorkspace(puzzle, side * side);
  const classic = tableOf(0) == 0;
  takeUpRandom(orbitCount);
  putInOrder<u32>(REMOVED, orbitCount);
  shuffle<u32>(REMOVED, orbitCount);
  handBackRandom();
  if (unique) memory.copy(SOLUTION, puzzle, side * side);
  if (unique && !classic) prepareSearch(tableOf(0), side);
  let gone: u32 = 0;
  let removed = REMOVED;
  for (let next = REMOVED; next < REMOVED + 4 * orbitCount && gone < spare; next += 4) {
    const orbit = ORBITS + load<u32>(next) * ORBIT_BYTES;
    const length = load<u32>(orbit);
    if (gone + length > spare) continue;
    for (let at: u32 = 0; at < length; at++) store<u8>(puzzle + cellOf(orbit, at), 0);
    if (!unique || hasOneSolution(puzzle, orbit, classic, <i64>maxGuesses)) {
      gone += length;
      store<u32>(removed, load<u32>(next));
      removed += 4;
    } else if (mustDecide && gaveUp()) {
      return -1;
    } else {
      for (let at: u32 = 0; at < length; at++)
        store<u8>(puzzle + cellOf(orbit, at), load<u8>(SOLUTION + cellOf(orbit, at)));
    }
  }
  store<i32>(removed, -1);
  return gone;
}
