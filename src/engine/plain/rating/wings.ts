// Wings and aligned pairs: bivalue cells at work on other cells.
import { range } from "../../../core/lists.js";
import { bitsOf, type Cell, cellOf, countBits, pick, union } from "./geometry.js";
import type { Grid } from "./grid.js";
import { type Look, type Offers, priceOf, TENTH } from "./offers.js";
import { findSubsets } from "./sets.js";

/**
 * The body has one digit more than cells. A digit of the tip is tied if the tip sees all its places in the body. The
 * tip then has its other digit, or else the body has all of its own others. If both are tied, the body always has the
 * rest.
 */
function offerWing(grid: Grid, offers: Offers, body: readonly Cell[], tip: Cell, price: number): void {
  const tipDigits = bitsOf(grid.digitsOf(tip));
  const loose = tipDigits.filter((digit) =>
    grid.placesAmong(body, digit).some((cell) => !grid.geometry.sees[tip]![cell]),
  );
  if (loose.length === 2) return;
  const held = loose.length === 1 ? loose : bitsOf(union(body.map((cell) => grid.digitsOf(cell))));
  for (const digit of held) {
    offers.add(grid.placesSeeing(grid.placesAmong([...body, tip], digit), digit), 1 << digit, price);
  }
}

/** By the most digits in a cell of the body. With three it is the XYZ-wing, and larger wings are dearest there too. */
function wingPrice(price: number, size: number, most: number): number {
  if (size === 3) return most === 2 ? price : priceOf(44, "xyz-wing");
  return price + (size - 3 - Math.abs(most - 3)) * TENTH;
}

/** `size` cells with `size` digits: a body in one house, and a bivalue tip outside it. */
export function wings(size: number): Look {
  return (grid, offers, price) => {
    const bivalue = grid.bivalueCells();
    for (const { cells } of grid.geometry.houses) {
      const masks = cells.map((cell) => grid.digitsOf(cell));
      for (const { picked, covered } of findSubsets(masks, size - 1, size)) {
        const asked = wingPrice(price, size, Math.max(...pick(masks, picked).map(countBits)));
        const tips = bivalue.filter((cell) => (grid.digitsOf(cell) & ~covered) === 0 && !cells.includes(cell));
        for (const tip of tips) offerWing(grid, offers, pick(cells, picked), tip, asked);
      }
    }
  };
}

/** A candidate goes if with each digit of some other cell it would clash, or empty a bivalue cell that both see. */
export const alignedPairs: Look = (grid, offers, price) => {
  const { sees } = grid.geometry;
  const bivalue = grid.bivalueCells();
  const blanks = range(81).filter((cell) => grid.digitsOf(cell) !== 0);
  for (const candidate of grid.candidates()) {
    const [cell, digit] = [cellOf(candidate), candidate % 9];
    const bit = 1 << digit;
    const forced = bivalue.filter((peer) => sees[cell]![peer] && grid.allows(peer, digit));
    const isEmptied = (other: Cell): boolean => {
      let left = grid.digitsOf(other) & ~(sees[cell]![other] ? bit : 0);
      for (const peer of forced) if (sees[other]![peer]) left &= ~(grid.digitsOf(peer) ^ bit);
      return left === 0;
    };
    if (forced.length > 0 && blanks.some(isEmptied)) offers.add([cell], bit, price);
  }
};
