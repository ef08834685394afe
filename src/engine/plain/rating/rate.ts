// Rates a classic puzzle: always take the cheapest step, and report the dearest one taken. See docs/difficulty.md.
import type { Cells } from "../../../core/shape.js";
import { HARDEST, type Technique } from "../../../core/techniques.js";
import { branchingChains, chains } from "./chains.js";
import { dynamicChains } from "./dynamic.js";
import { Grid } from "./grid.js";
import { strongLinks } from "./links.js";
import { type Look, type Offer, Offers, priceOf, renamed, TENTH } from "./offers.js";
import { fish, hiddenSets, nakedSets } from "./sets.js";
import { lastCells, lockedDigits, singles } from "./singles.js";
import { bivalueGrave, uniqueLoops } from "./uniqueness.js";
import { alignedPairs, wings } from "./wings.js";

/** `tenths` is the rating of the technique's cheapest step. */
type Rung = readonly [tenths: number, technique: Technique, look: Look];

/** These two share a rung, so that the shorter chain wins. */
const oneDigitOrBivalueChains: Look = (grid, offers, price) => {
  chains("one-digit")(grid, offers, price);
  chains("bivalue")(grid, offers, renamed(price, "xy-cycle"));
};

function buildLadder(): Rung[] {
  return [
    [10, "last-cell", lastCells],
    [12, "hidden-single", singles("box")],
    [15, "hidden-single", singles("line")],
    [17, "direct-pointing", lockedDigits("box", { isDirect: true })],
    [20, "direct-hidden-pair", hiddenSets(2, { isDirect: true })],
    [23, "naked-single", singles("cell")],
    [25, "direct-hidden-triple", hiddenSets(3, { isDirect: true })],
    [26, "pointing", lockedDigits("box")],
    [28, "claiming", lockedDigits("line")],
    [30, "naked-pair", nakedSets(2)],
    [32, "x-wing", fish(2)],
    [34, "hidden-pair", hiddenSets(2)],
    [36, "naked-triple", nakedSets(3)],
    [38, "swordfish", fish(3)],
    [40, "hidden-triple", hiddenSets(3)],
    [40, "skyscraper", strongLinks(2)],
    [42, "xy-wing", wings(3)],
    [45, "unique-rectangle", uniqueLoops],
    [50, "naked-quad", nakedSets(4)],
    [52, "jellyfish", fish(4)],
    [54, "hidden-quad", hiddenSets(4)],
    [54, "three-strong-links", strongLinks(3)],
    [55, "wxyz-wing", wings(4)],
    [56, "bivalue-grave", bivalueGrave],
    [62, "vwxyz-wing", wings(5)],
    [62, "aligned-pair", alignedPairs],
    [65, "x-chain", oneDigitOrBivalueChains],
    [70, "forcing-chain", chains("all")],
    [75, "nishio", dynamicChains("one-digit")],
    [80, "cell-chain", branchingChains],
    [85, "dynamic-chain", dynamicChains("all")],
  ];
}

let ladder: Rung[] | undefined;

/** The affordable offers of the lowest rung that has any, cheapest first. Singles are placed in the grid. */
export function findOffers(grid: Grid, paid: number, ceiling = HARDEST): Offer[] {
  const offers = new Offers(grid);
  for (const [tenths, technique, look] of (ladder ??= buildLadder())) {
    if (tenths > ceiling || !offers.isEmpty) break;
    const price = priceOf(tenths, technique);
    // Last cells count only while there has been no other step. After that they are hidden singles like any other.
    if (look !== lastCells || paid <= price) look(grid, offers, price);
  }
  return offers.affordable(paid);
}

function dearestPrice(grid: Grid, ceiling: number): number {
  let paid = priceOf(0, "none");
  while (!grid.isFull && Math.floor(paid / TENTH) <= ceiling) {
    const offers = findOffers(grid, paid, ceiling);
    if (offers.length === 0) return priceOf(HARDEST, "trial-and-error");
    for (const { candidates, isPlacement } of offers)
      if (!isPlacement) for (const each of candidates) grid.eliminate(each);
    paid = Math.max(paid, offers[0]!.price);
  }
  return paid;
}

/** For a board with one solution. A rating past `ceiling` says only that it is past it. */
export function rateBoard(board: Cells, ceiling: number): { tenths: number; technique: number } {
  const price = dearestPrice(new Grid(board), ceiling);
  return { tenths: Math.floor(price / TENTH), technique: price % TENTH };
}
