// Takes clues out of a full grid.
import type { Random } from "../../../boards/random.js";
import type { Thinning } from "../../maker.js";
import { findSolutions } from "../search.js";

export function thinOut(
  { rules, orbits, spare, maxGuesses }: Thinning,
  random: Random,
  puzzle: Uint8Array,
): number[] | undefined {
  const solution = puzzle.slice();
  const removed: number[] = [];
  for (const number of random.order(orbits.length)) {
    if (spare === 0) break;
    const orbit = orbits[number]!;
    if (orbit.length > spare) continue;
    for (const cell of orbit) puzzle[cell] = 0;
    const proof = rules.unique ? findSolutions(rules, puzzle, { limit: 2, maxGuesses }) : undefined;
    if (proof?.gaveUp && rules.minimal) return undefined;
    if (proof && (proof.gaveUp || proof.count > 1)) {
      for (const cell of orbit) puzzle[cell] = solution[cell]!;
    } else {
      spare -= orbit.length;
      removed.push(number);
    }
  }
  return removed;
}
