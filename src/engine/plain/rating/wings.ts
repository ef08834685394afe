// Wings and aligned pairs: bivalue cells at work on other cells.
import { countBits, range } from "../../../core/lists.js";
import { joined } from "../../../core/words.js";
import { bitsOf, type Cell, cellOf, pick, union } from "./geometry.js";
import type { Grid } from "./grid.js";
import { type Look, type Offers, priceOf, type Reason, TENTH, type Why } from "./offers.js";
import { findSubsets } from "./sets.js";
import { cellNames, digitNames, nameOfCell } from "./wording.js";

function wingReason(grid: Grid, body: readonly Cell[], tip: Cell, loose: number | undefined): Reason {
  const [cells, digits] = [[...body, tip], union(body.map((cell) => grid.digitsOf(cell)))];
  if (loose === undefined)
    return {
      cells,
      text: `${cellNames(cells, "and")} can only hold ${digitNames(digits, "and")}, and none of those twice. They must hold each once`,
    };
  const tied = grid.digitsOf(tip) ^ (1 << loose);
  return {
    cells,
    text: `${nameOfCell(tip)} is ${loose + 1} or ${digitNames(tied, "or")}. If it is ${digitNames(tied, "or")}, then ${cellNames(body, "and")} must hold ${digitNames(digits ^ tied, "and")}. Either way one of ${cellNames(grid.placesAmong(cells, loose), "and")} is ${loose + 1}`,
  };
}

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
  const why: Why = () => wingReason(grid, body, tip, loose[0]);
  for (const digit of held) {
    offers.add(grid.placesSeeing(grid.placesAmong([...body, tip], digit), digit), 1 << digit, price, why);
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

function alignedReason(grid: Grid, candidate: number, forced: readonly Cell[], emptied: Cell): Reason {
  const [cell, digit] = [cellOf(candidate), candidate % 9];
  const otherOf = (peer: Cell): number => grid.digitsOf(peer) ^ (1 << digit);
  const used = forced.filter((peer) => grid.geometry.sees[emptied]![peer] && grid.digitsOf(emptied) & otherOf(peer));
  const follows = used.map((peer) => `${nameOfCell(peer)} is ${digitNames(otherOf(peer), "or")}`);
  return {
    cells: [cell, ...used, emptied],
    text: `if ${nameOfCell(cell)} is ${digit + 1}, then ${joined(follows, "and")}, which leaves no digit for ${nameOfCell(emptied)}`,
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
    const emptied = forced.length > 0 ? blanks.find(isEmptied) : undefined;
    if (emptied !== undefined) offers.add([cell], bit, price, () => alignedReason(grid, candidate, forced, emptied));
  }
};
