// The sums that follow from the cages, since every house adds up to the same total. A search needs far fewer guesses with them.
import type { Sum } from "./cages.js";
import { range, sum as total } from "./lists.js";
import type { SudokuRules } from "./sudoku.js";

/** A longer sum over several houses rules out too little to pay for its upkeep. */
const MAX_LOOSE_CELLS = 10;

/** Each house, and each run of rows or of columns. */
function zonesOf({ groups, highest: side }: SudokuRules): (readonly number[])[] {
  const runs = (lines: readonly (readonly number[])[]): number[][] =>
    range(side).flatMap((first) =>
      range(Math.min(side - first, side - 1) - 1).map((more) => lines.slice(first, first + more + 2).flat()),
    );
  const houses = groups.filter(({ cells }) => cells.length === side).map(({ cells }) => cells);
  return [...houses, ...runs(houses.slice(0, side)), ...runs(houses.slice(side, 2 * side))];
}

/** For each cell, its cage. A cage that overlaps an earlier one is left out. */
function tilingOf({ sums, cellCount }: SudokuRules): (Sum | undefined)[] {
  const cageAt = Array<Sum | undefined>(cellCount).fill(undefined);
  for (const cage of sums)
    if (cage.cells.every((cell) => !cageAt[cell])) for (const cell of cage.cells) cageAt[cell] = cage;
  return cageAt;
}

/** What the cages within a zone leave of it, and what the cages that cover it have outside it. */
function leftovers(
  zone: readonly number[],
  cageAt: readonly (Sum | undefined)[],
  side: number,
): Omit<Sum, "areDistinct">[] {
  const zoneSum = (zone.length * (side + 1)) / 2;
  const isInside = new Uint8Array(cageAt.length);
  for (const cell of zone) isInside[cell] = 1;
  const touching = [...new Set(zone.map((cell) => cageAt[cell]))].filter((cage) => cage !== undefined);
  const within = new Set(touching.filter(({ cells }) => cells.every((cell) => isInside[cell])));
  const sumOf = (cages: Iterable<Sum>): number => total(Array.from(cages, ({ sum }) => sum));
  const innies = { cells: zone.filter((cell) => !within.has(cageAt[cell]!)), sum: zoneSum - sumOf(within) };
  const outies = {
    cells: touching.flatMap(({ cells }) => cells.filter((cell) => !isInside[cell])),
    sum: sumOf(touching) - zoneSum,
  };
  return [...(within.size > 0 ? [innies] : []), ...(zone.every((cell) => cageAt[cell]) ? [outies] : [])];
}

function impliedSums(rules: SudokuRules): Sum[] {
  const cageAt = tilingOf(rules);
  const found = new Map<string, Sum>();
  for (const zone of zonesOf(rules)) {
    for (const { cells, sum } of leftovers(zone, cageAt, rules.highest)) {
      // No cells and a sum other than 0 is a contradiction, and spares a long search.
      if (cells.length === 0 ? sum === 0 : cells.length > Math.max(MAX_LOOSE_CELLS, rules.highest)) continue;
      const areDistinct = rules.groups.some((group) => cells.every((cell) => group.cells.includes(cell)));
      if (areDistinct || cells.length <= MAX_LOOSE_CELLS)
        found.set(`${sum} ${cells.toSorted((a, b) => a - b).join()}`, { cells, sum, areDistinct });
    }
  }
  return [...found.values()];
}

const known = new WeakMap<SudokuRules, SudokuRules>();

export function withImpliedSums(rules: SudokuRules): SudokuRules {
  if (rules.sums.length === 0) return rules;
  if (!known.has(rules)) known.set(rules, { ...rules, sums: [...rules.sums, ...impliedSums(rules)] });
  return known.get(rules)!;
}
