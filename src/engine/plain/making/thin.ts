// Takes clues out of a full grid.
import type { Random } from "../../../core/random.js";
import type { Thinner, Thinning } from "../../maker.js";
import { findSolutions } from "../search.js";

export function thinner({ rules, orbits, spare, maxGuesses }: Thinning, random: Random): Thinner {
  let removed: number[] = [];
  return {
    removed: () => removed,
    thinOut(puzzle) {
      const solution = puzzle.slice();
      let gone = 0;
      removed = [];
      for (const number of random.order(orbits.length)) {
        const orbit = orbits[number]!;
        if (gone + orbit.length > spare) continue;
        for (const cell of orbit) puzzle[cell] = 0;
        const proof = rules.unique ? findSolutions(rules, puzzle, { limit: 2, maxGuesses }) : undefined;
        if (proof?.gaveUp && rules.minimal) return -1;
        if (proof && (proof.gaveUp || proof.count > 1)) {
          for (const cell of orbit) puzzle[cell] = solution[cell]!;
        } else {
          gone += orbit.length;
          removed.push(number);
        }
      }
      return gone;
    },
  };
}
