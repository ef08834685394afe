// The rules whose clues stand beside the board.
import type { Constraint, Point } from "../../../core/constraint.js";
import type { Automaton } from "../../../core/primitives.js";
import { refuse } from "../../../core/validate.js";
import { quote } from "../../../core/words.js";
import { automaton, type Machine, sumOf, weighted } from "./conditions.js";
import { pointOf, rayFrom } from "./geometry.js";
import {
  asItem,
  cellsIn,
  clueIn,
  clueOf,
  eachItem,
  entryFor,
  nameOfPoint,
  notUnderstood,
  pointIn,
} from "./notation.js";
import type { Rule } from "./rule.js";
import { reads, span } from "./wording.js";

/** On a larger board there are too many sets of digits for an automaton to tell apart. */
const LONGEST_SIDE_WITH_SETS = 9;

/** With `areDistinct` it may assume, as a search does, that the row or column repeats no digit. */
type Counting = (value: number, side: number, areDistinct: boolean) => Omit<Machine, "name">;

/** The set of digits counted so far, with one more. NaN for a repeat, and always 0 where repeats are let pass. */
function withDigit(set: number, digit: number, areDistinct: boolean): number {
  return !areDistinct ? 0 : set & (1 << digit) ? NaN : set | (1 << digit);
}

function inward([row, column]: Point, side: number): Point {
  const stepAlong = (place: number): number => (place < 0 ? 1 : place >= side ? -1 : 0);
  return [stepAlong(row), stepAlong(column)];
}

function fromOutside(
  { noun, words, statement }: Pick<Rule, "noun" | "words" | "statement">,
  least: number,
  demand: (value: number, side: number) => string,
  counting: Counting,
): Rule {
  const under = ({ cells, value }: Constraint, side: number, areDistinct: boolean): Automaton =>
    automaton(cells, side, { name: `${noun} ${value} ${areDistinct}`, ...counting(value!, side, areDistinct) });
  return {
    noun,
    words,
    statement,
    isDirected: true,
    read: eachItem((item, side) => {
      const [origin, value = -1] = [pointIn(item.cell), clueIn(item)];
      const [down, across] = inward(origin, side);
      const cells = Math.abs(down + across) === 1 ? rayFrom(origin, [down, across], side) : [];
      if (cells.length < side) refuse(`${quote(item.cell)} is not beside a row or a column of a ${side}x${side} board`);
      return value < least ? [] : { cells, value, origin };
    }),
    write: asItem((_, { origin, value }) => ({ cell: nameOfPoint(origin!), ...clueOf(value) })),
    lower: (constraint, { side }) => [under(constraint, side, false)],
    implied: (constraint, { side }) =>
      side > LONGEST_SIDE_WITH_SETS ? {} : { conditions: [under(constraint, side, true)] },
    explain: ({ cells, value }, board, side) =>
      `${noun} ${span(cells, side)} must ${demand(value!, side)}, ${reads(cells, board)}`,
    draw: ({ origin, value }) => [{ shape: "text", at: origin!, text: String(value) }],
  };
}

const [BEFORE, AFTER] = [0, -1];

/** A state is the crust that has been met, or BEFORE or AFTER, then the sum since, then its digits. */
const sandwich: Counting = (value, side, areDistinct) => ({
  starts: [[BEFORE, 0, 0]],
  step(state, digit) {
    const [crust, total, set] = state as [number, number, number];
    if (digit === 1 || digit === side)
      return crust === BEFORE ? [digit, 0, 0] : crust !== AFTER && crust !== digit && total === value && [AFTER, 0, 0];
    if (crust <= BEFORE) return state;
    return (
      total + digit <= value &&
      withDigit(set, digit, areDistinct) >= 0 && [crust, total + digit, withDigit(set, digit, areDistinct)]
    );
  },
  accepts: ([crust]) => crust === AFTER,
});

/** A state is how many cells are yet to be added, then the sum so far, then its digits. */
const xSum: Counting = (value, _, areDistinct) => ({
  starts: [[0, 0, 0]],
  step(state, digit, at) {
    const [left, total, set] = state as [number, number, number];
    if (at > 0 && left === 0) return total === value && [0, total, 0];
    const next = [(at === 0 ? digit : left) - 1, total + digit, withDigit(set, digit, areDistinct)];
    return total + digit <= value && next[2]! >= 0 && next;
  },
  accepts: ([, total]) => total === value,
});

/** A state is the highest digit so far, then how many have been seen. Where digits cannot repeat, the highest is the side. */
const skyline: Counting = (value, side, areDistinct) => ({
  starts: [[0, 0]],
  step: ([highest, seen], digit, at) =>
    digit > highest!
      ? (!areDistinct || digit > at) && [digit, seen! + 1]
      : (!areDistinct || (digit < highest! && highest! > at)) && [highest!, seen!],
  accepts: ([highest, seen]) => seen === value && (!areDistinct || highest === side),
});

const DIRECTIONS: Record<string, Point> = { UL: [-1, -1], UR: [-1, 1], DL: [1, -1], DR: [1, 1] };

const littleKiller: Rule = {
  noun: "little killer",
  words: "little.?killer|killer|diagonals?|arrow",
  read: eachItem((item, side) => {
    const [origin, value, direction] = [pointIn(item.cell), clueIn(item), entryFor(DIRECTIONS, item.direction)];
    const listed = cellsIn(item.cells ?? [], side);
    const cells = listed.length === 0 && direction ? rayFrom(origin, direction, side) : listed;
    if (value && cells.length === 0) notUnderstood(`${quote(item)} has no cells`);
    return value ? { cells, value, origin } : [];
  }),
  write: asItem((names, { cells, origin, value }, side) => {
    const [row, column] = pointOf(cells[0]!, side);
    const direction = (row < origin![0] ? "U" : "D") + (column < origin![1] ? "L" : "R");
    return { cell: nameOfPoint(origin!), cells: names, direction, ...clueOf(value) };
  }),
  statement: () => "A number with an arrow is the sum of that diagonal, whose digits may repeat.",
  lower: ({ cells, value }) => [sumOf(weighted(cells, 1), value!)],
  explain: ({ cells, value }, board, side) =>
    `little killer ${span(cells, side)} must add up to ${value}, ${reads(cells, board)}`,
  draw({ cells, value, origin }, side) {
    const [[row, column], [firstRow, firstColumn]] = [origin!, pointOf(cells[0]!, side)];
    const towards = (share: number): Point => [row + (firstRow - row) * share, column + (firstColumn - column) * share];
    return [
      { shape: "text", at: origin!, text: String(value) },
      { shape: "line", points: [towards(0.26), towards(0.44)], tone: "black", isThin: true, hasHead: true },
    ];
  },
};

export const outsideRules: Record<string, Rule> = {
  littlekillersum: littleKiller,
  sandwichsum: fromOutside(
    {
      noun: "sandwich",
      words: "sandwich",
      statement: (_, side) =>
        `A number outside is the sum of the digits between the 1 and the ${side} of its row or column.`,
    },
    0,
    (value, side) => `add up to ${value} between the 1 and the ${side}`,
    sandwich,
  ),
  xsum: fromOutside(
    {
      noun: "X-sum",
      words: "x-?sum",
      statement: () => "A number outside is the sum of as many digits from that side as the first of them says.",
    },
    1,
    (value) => `add up to ${value} over as many cells as its first digit says`,
    xSum,
  ),
  skyscraper: fromOutside(
    {
      noun: "skyscraper clue",
      words: "skyscraper",
      statement: () => "A number outside counts the digits that, seen from that side, are above all before them.",
    },
    1,
    (value) => `have ${value} of its digits above all before them`,
    skyline,
  ),
};
