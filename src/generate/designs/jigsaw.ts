// Regions in place of boxes: neighbours trade cells until little is left of the boxes that they began as.
import { countOf, range } from "../../core/lists.js";
import { Random } from "../../core/random.js";
import { rulesWith } from "../../puzzles/index.js";
import { blocks, neighboursOf, pointOf, usualBox } from "../../puzzles/sudoku/rules/geometry.js";
import { numbered } from "../../puzzles/sudoku/rules/groups.js";
import { asSet } from "../../puzzles/sudoku/rules/notation.js";
import { ofRule } from "../../puzzles/sudoku/rules/registry.js";
import type { Design } from "./design.js";

/** Trades that are tried, for each cell of the board. */
const TRADES = 200;
/** Many maps have no grid at all, and it is quicker to draw another than to prove that. */
const MAX_GUESSES = 300;

function isConnected(cells: readonly number[], neighbours: readonly number[][], regionAt: readonly number[]): boolean {
  const reached = new Set(cells.slice(0, 1));
  for (const cell of reached)
    for (const other of neighbours[cell]!) if (regionAt[other] === regionAt[cell]) reached.add(other);
  return reached.size === cells.length;
}

function tradedRegions(boxes: readonly (readonly number[])[], side: number, random: Random): number[][] {
  const neighbours = range(side * side).map((cell) => neighboursOf(cell, side));
  const regions = boxes.map((cells) => [...cells]);
  const regionAt = range(side * side).map((cell) => regions.findIndex((cells) => cells.includes(cell)));
  const swap = (a: number, b: number): void => {
    const [ofA, ofB] = [regions[regionAt[a]!]!, regions[regionAt[b]!]!];
    [ofA[ofA.indexOf(a)], ofB[ofB.indexOf(b)], regionAt[a], regionAt[b]] = [b, a, regionAt[b]!, regionAt[a]!];
  };
  const touching = (cell: number, region: number): number =>
    countOf(neighbours[cell]!, (other) => regionAt[other] === region);
  for (let trade = 0; trade < TRADES * side * side; trade++) {
    const a = random.below(side * side);
    const [own, other] = [regionAt[a]!, regionAt[random.pick(neighbours[a]!)]!];
    if (own === other) continue;
    const b = random.pick(regions[other]!.filter((cell) => touching(cell, own) > 0));
    // Trades that lengthen the borders are made less often, or the regions would all be thin and winding.
    const loss = touching(a, own) + touching(b, other) - touching(a, other) - touching(b, own);
    if (random.fraction() > 0.6 ** loss) continue;
    swap(a, b);
    if (![own, other].every((region) => isConnected(regions[region]!, neighbours, regionAt))) swap(a, b);
  }
  return regions.map(asSet).sort((a, b) => a[0]! - b[0]!);
}

function isRectangle(cells: readonly number[], side: number): boolean {
  const spanOf = (axis: 0 | 1): number => new Set(cells.map((cell) => pointOf(cell, side)[axis])).size;
  return spanOf(0) * spanOf(1) === cells.length;
}

export const jigsaw: Design = {
  role: "regions",
  draw({ rules, random, engine }) {
    const { highest: side, cellCount } = rules;
    const regions = tradedRegions(blocks(side, usualBox(side)), side, random);
    // A 4x4 has too few maps to go without its squares and bars.
    if (countOf(regions, (cells) => isRectangle(cells, side)) > (side > 4 ? 0 : 2)) return undefined;
    const constraints = ofRule("region", numbered(regions));
    const limits = { limit: 1, maxGuesses: MAX_GUESSES, seed: 1 + random.below(2 ** 31) };
    const [solution] = engine.findSolutions(
      rulesWith(rules, { constraints }),
      new Uint8Array(cellCount),
      limits,
    ).solutions;
    return solution && { solution, constraints };
  },
};
