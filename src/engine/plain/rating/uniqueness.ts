// Unique rectangles and loops, and bivalue graves. Each is a pattern that could be filled in two ways, so in a puzzle
// with one solution some cell of its roof has an extra digit: one that is no part of the pattern.
import { countBits, countOf, range } from "../../../core/lists.js";
import { bitsOf, type Cell, type House, pick, union } from "./geometry.js";
import type { Grid } from "./grid.js";
import { type Look, type Offers, type Reason, renamed, TENTH, type Why } from "./offers.js";
import { findSubsets } from "./sets.js";
import { cellNames, digitNames, nameOfCell } from "./wording.js";

/** The cells that have extras, with those. */
type Roof = ReadonlyMap<Cell, number>;

interface Pattern {
  roof: Roof;
  /** Why it cannot be what the grid comes down to. */
  why: Why;
}

/** With a further sentence, which rests on further cells. */
function escapeReason({ roof, why }: Pattern, further = "", cells: readonly Cell[] = []): Reason {
  const own = why();
  const extras = [...roof].map(([cell, digits]) => `${nameOfCell(cell)} must be ${digitNames(digits, "or")}`);
  return {
    cells: [...own.cells, ...cells],
    text: `${own.text}. Since the solution is unique, ${extras.join(", or ")}${further}`,
  };
}

function offerWithinHouse(grid: Grid, offers: Offers, pattern: Pattern, house: House, price: number): void {
  const { roof } = pattern;
  const extras = union([...roof.values()]);
  // If one cell of a roof of two must have a digit of the pattern, the other has an extra.
  for (const digit of roof.size === 2 ? bitsOf(~extras) : []) {
    const places = grid.placesAmong(house.cells, digit);
    if (places.length !== 2 || !places.every((cell) => roof.has(cell))) continue;
    const why: Why = () =>
      escapeReason(pattern, `. The other of those two cells must be the ${digit + 1} of ${house.name}`);
    for (const [cell, own] of roof) offers.add([cell], ~(own | (1 << digit)), price, why);
  }
  // The roof counts as one cell of extras, and makes a naked set with others of the house.
  const others = grid.blanksOf(house).filter((cell) => !roof.has(cell));
  const masks = others.map((cell) => grid.digitsOf(cell));
  for (let size = 1; size < others.length; size++) {
    for (const { picked, covered } of findSubsets(masks, size, size + 1, extras)) {
      const set = pick(others, picked);
      offers.add(pick(others, ~picked), covered, price + size * TENTH, () =>
        escapeReason(
          pattern,
          `. With ${cellNames(set, "and")}, that uses up ${digitNames(covered, "and")} in ${house.name}`,
          set,
        ),
      );
    }
  }
}

function offerEscapes(grid: Grid, offers: Offers, pattern: Pattern, price: number): void {
  const cells = [...pattern.roof.keys()];
  const extras = union([...pattern.roof.values()]);
  const why: Why = () => escapeReason(pattern);
  if (cells.length === 1) return offers.add(cells, ~extras, price, why);
  if (countBits(extras) === 1) return offers.add(grid.placesSeeing(cells, bitsOf(extras)[0]!), extras, price, why);
  for (const house of grid.geometry.housesOf[cells[0]!]!) {
    if (cells.every((cell) => house.cells.includes(cell))) offerWithinHouse(grid, offers, pattern, house, price);
  }
}

function loopReason(cells: readonly Cell[], pair: number): Reason {
  return {
    cells,
    text: `if ${cellNames(cells, "and")} held only ${digitNames(pair, "and")}, those could change places for a second solution`,
  };
}

function loopPrice(price: number, length: number): number {
  return length === 4 ? price : renamed(price, "unique-loop") + (length < 10 ? length / 2 - 2 : 5) * TENTH;
}

export const uniqueLoops: Look = (grid, offers, price) => {
  const { houses, housesOf } = grid.geometry;
  const holds = (house: House, cells: readonly Cell[]): boolean => cells.some((cell) => house.cells.includes(cell));

  /** Each of `sides` takes one digit of the pair. Once every house has both or neither, the two could be swapped. */
  function grow(pair: number, sides: readonly [Cell[], Cell[]], roof: Roof): void {
    const house = houses.find((each) => holds(each, sides[0]) !== holds(each, sides[1]));
    if (!house)
      return offerEscapes(
        grid,
        offers,
        { roof, why: () => loopReason(sides.flat(), pair) },
        loopPrice(price, 2 * sides[0].length),
      );
    const [having, lacking] = holds(house, sides[0]) ? sides : [sides[1], sides[0]];
    for (const cell of house.cells) {
      if ((grid.digitsOf(cell) & pair) !== pair || having.includes(cell)) continue;
      if (housesOf[cell]!.some((each) => holds(each, lacking))) continue;
      const own = grid.digitsOf(cell) & ~pair;
      const wider = own === 0 ? roof : new Map(roof).set(cell, own);
      if (wider.size <= 2 || countBits(union([...wider.values()])) === 1)
        grow(pair, [having, [...lacking, cell]], wider);
    }
  }
  for (const cell of grid.bivalueCells()) grow(grid.digitsOf(cell), [[cell], []], new Map());
};

/** But for the extras, every need that is open has two options. An extra has over two places in each of its houses. */
export const bivalueGrave: Look = (grid, offers, price) => {
  const { houses, housesOf } = grid.geometry;
  const roof = new Map<Cell, number>();
  for (const cell of range(81)) {
    const digits = bitsOf(grid.digitsOf(cell));
    if (digits.length <= 2) continue;
    const own = digits.filter((digit) => housesOf[cell]!.every((house) => countBits(grid.spotsOf(house, digit)) > 2));
    if (digits.length - own.length !== 2) return;
    roof.set(cell, union(own.map((digit) => 1 << digit)));
  }
  const isPaired = ({ cells }: House, digit: number): boolean =>
    [0, 2].includes(countOf(grid.placesAmong(cells, digit), (cell) => ((roof.get(cell) ?? 0) & (1 << digit)) === 0));
  if (!houses.every((house) => range(9).every((digit) => isPaired(house, digit)))) return;
  const why: Why = () => ({
    cells: [...roof.keys()],
    text: "if every blank had two candidates, and every candidate two places in each house, any solution would have a twin",
  });
  offerEscapes(grid, offers, { roof, why }, roof.size === 1 ? price : price + TENTH);
};
