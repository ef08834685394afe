// Naked sets, hidden sets and fish.
import { countBits, range } from "../../../core/lists.js";
import { type Cell, pick } from "./geometry.js";
import type { Look, Why } from "./offers.js";
import { cellNames, digitNames } from "./wording.js";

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
    for (const { name, cells } of grid.geometry.houses) {
      const masks = cells.map((cell) => grid.digitsOf(cell));
      for (const { picked, covered } of findSubsets(masks, size))
        offers.add(pick(cells, ~picked), covered, price, () => ({
          cells: pick(cells, picked),
          text: `${cellNames(pick(cells, picked), "and")} can only hold ${digitNames(covered, "and")}, and use those up in ${name}`,
        }));
    }
  };
}

/** A direct step removes only a digit that is then left one place in the house. */
export function hiddenSets(size: number, { isDirect = false } = {}): Look {
  return (grid, offers, price) => {
    for (const house of grid.geometry.houses) {
      const masks = range(9).map((digit) => grid.spotsOf(house, digit));
      for (const { picked, covered } of findSubsets(masks, size)) {
        const cells = pick(house.cells, covered);
        const why: Why = () => ({
          cells,
          text: `${digitNames(picked, "and")} can only be in ${cellNames(cells, "and")} in ${house.name}, and fill those cells`,
        });
        masks.forEach((spots, digit) => {
          const goes = isDirect ? countBits(spots & ~covered) === 1 : ((picked >> digit) & 1) === 0;
          if (goes && spots & covered) offers.add(cells, 1 << digit, price, why);
        });
      }
    }
  };
}

export function fish(size: number): Look {
  return (grid, offers, price) => {
    for (const [kind, across] of [
      ["column", "row"],
      ["row", "column"],
    ]) {
      const lines = grid.geometry.houses.filter((house) => house.kind === kind);
      const cellsAt = (picked: number, covered: number): Cell[] =>
        pick(lines, picked).flatMap(({ cells }) => pick(cells, covered));
      for (const digit of range(9)) {
        const masks = lines.map((line) => grid.spotsOf(line, digit));
        for (const { picked, covered } of findSubsets(masks, size))
          offers.add(cellsAt(~picked, covered), 1 << digit, price, () => ({
            cells: grid.placesAmong(cellsAt(picked, covered), digit),
            text: `${digit + 1} has all its places in ${kind}s ${digitNames(picked, "and")} within ${across}s ${digitNames(covered, "and")}, and is used up in those ${across}s`,
          }));
      }
    }
  };
}
