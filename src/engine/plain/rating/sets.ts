// Naked sets, hidden sets and fish.
import { range } from "../../../core/lists.js";
import { countBits, pick } from "./geometry.js";
import type { Look } from "./offers.js";

interface Subset {
  /** A bit for each mask in it. */
  picked: number;
  covered: number;
}

/** The subsets of `size` masks, none empty, that together with `seed` cover exactly `width` bits. */
export function findSubsets(masks: readonly number[], size: number, width = size, seed = 0): Subset[] {
  const found: Subset[] = [];
  function extend(from: number, missing: number, picked: number, covered: number): void {
    if (countBits(covered) > width) return;
    if (missing === 0 && countBits(covered) === width) found.push({ picked, covered });
    for (let index = from; missing > 0 && index < masks.length; index++) {
      if (masks[index] !== 0) extend(index + 1, missing - 1, picked | (1 << index), covered | masks[index]!);
    }
  }
  extend(0, size, 0, seed);
  return found;
}

export function nakedSets(size: number): Look {
  return (grid, offers, price) => {
    for (const { cells } of grid.geometry.houses) {
      const masks = cells.map((cell) => grid.digitsOf(cell));
      for (const { picked, covered } of findSubsets(masks, size)) offers.add(pick(cells, ~picked), covered, price);
    }
  };
}

/** A direct step removes only a digit that is then left one place in the house. */
export function hiddenSets(size: number, { isDirect = false } = {}): Look {
  return (grid, offers, price) => {
    for (const house of grid.geometry.houses) {
      const masks = range(9).map((digit) => grid.spotsOf(house, digit));
      for (const { picked, covered } of findSubsets(masks, size)) {
        masks.forEach((spots, digit) => {
          const goes = isDirect ? countBits(spots & ~covered) === 1 : ((picked >> digit) & 1) === 0;
          if (goes && spots & covered) offers.add(pick(house.cells, covered), 1 << digit, price);
        });
      }
    }
  };
}

export function fish(size: number): Look {
  return (grid, offers, price) => {
    for (const kind of ["column", "row"]) {
      const lines = grid.geometry.houses.filter((house) => house.kind === kind);
      for (const digit of range(9)) {
        const masks = lines.map((line) => grid.spotsOf(line, digit));
        for (const { picked, covered } of findSubsets(masks, size)) {
          for (const { cells } of pick(lines, ~picked)) offers.add(pick(cells, covered), 1 << digit, price);
        }
      }
    }
  };
}
