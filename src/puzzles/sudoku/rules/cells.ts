// The rules that mark single cells, or a few.
import type { Constraint, Layout, Point } from "../../../core/constraint.js";
import { range } from "../../../core/lists.js";
import { refuse } from "../../../core/validate.js";
import { quote } from "../../../core/words.js";
import type { Mark, Tone } from "../../picture.js";
import { allowing, automaton, relation } from "./conditions.js";
import { middleOf, nameAt, NEIGHBOURS, neighboursOf, pointOf } from "./geometry.js";
import { asItem, asSet, cellIn, cellsIn, eachItem, listIn, wholeOf } from "./notation.js";
import type { Rule } from "./rule.js";
import { holds, reads } from "./wording.js";

const oneCell = eachItem(({ cell }, side) => ({ cells: [cellIn(cell, side)] }));

const writeCell = asItem(([cell]) => ({ cell }));

export function digitsIn(written: readonly unknown[], side: number): number[] {
  const stray = written.find((digit) => !(wholeOf(digit) >= 1 && wholeOf(digit) <= side));
  if (stray !== undefined) refuse(`${quote(stray)} is no digit from 1 to ${side}`);
  return written.map(wholeOf).sort((a, b) => a - b);
}

function parity(name: string, remainder: number, shape: "circle" | "square"): Rule {
  return {
    noun: `${name} cell`,
    words: `${name}.?cell|odd.{1,5}even|even.{1,5}odd`,
    isEveryday: true,
    read: oneCell,
    write: writeCell,
    statement: () => `A grey ${shape} holds an ${name} digit.`,
    lower: ({ cells }, { side }) => [allowing(cells, side, (digit) => digit % 2 === remainder)],
    explain: ({ cells }, board, side) => `${nameAt(cells[0]!, side)} must be ${name}, ${reads(cells, board)}`,
    draw: ({ cells }, side) => [{ shape, at: pointOf(cells[0]!, side), size: 0.72, tone: "grey" }],
  };
}

/** One of the constraint's `digits`. They come from the cells of a grid. */
function marked(noun: string): Rule {
  return {
    noun,
    statement: () => "A cell with small digits holds one of them.",
    lower: ({ cells, digits }, { side }) => [allowing(cells, side, (digit) => digits!.includes(digit))],
    explain: ({ cells, digits }, board, side) =>
      `${nameAt(cells[0]!, side)} is given as ${digits!.join(" or ")}, ${reads(cells, board)}`,
    draw({ cells, digits }, side) {
      const [row, column] = pointOf(cells[0]!, side);
      return [{ shape: "text", at: [row + 0.36, column], text: digits!.join(side > 9 ? " " : ""), isSmall: true }];
    },
  };
}

/** A neighbour with the same mark is exempt. */
function extreme(name: string, sign: 1 | -1): Rule {
  return {
    noun: name,
    words: `${name}.?cell|fortress|arrow`,
    isEveryday: true,
    read: oneCell,
    write: writeCell,
    statement: () =>
      `A grey cell whose arrows point ${sign > 0 ? "outwards is above" : "inwards is below"} each neighbour that is not marked alike.`,
    lower({ cells: [cell] }, { side, stated }) {
      const exceeds = relation(name, side, (own, other) => (own - other) * sign > 0);
      return neighboursOf(cell!, side)
        .filter((other) => !stated.some(({ rule, cells }) => rule === name && cells[0] === other))
        .map((other) => exceeds([cell!, other]));
    },
    explain: ({ cells }, board, side, failed) =>
      `${name} ${nameAt(cells[0]!, side)} must be ${sign > 0 ? "above" : "below"} its neighbours, ${holds(failed.cells, board, side)}`,
    draw({ cells }, side) {
      const [row, column] = pointOf(cells[0]!, side);
      const pointer = ([down, across]: Point): Mark => {
        const ends = [0.36 - 0.05 * sign, 0.36 + 0.05 * sign];
        const points = ends.map((reach): Point => [row + down * reach, column + across * reach]);
        return { shape: "line", points, tone: "black", isThin: true, hasHead: true };
      };
      return [{ shape: "shade", cells }, ...NEIGHBOURS.map(pointer)];
    },
  };
}

/** For columns: a 3 in r5c1 says that r5c3 holds 1. */
function indexer(
  name: "row" | "column" | "box",
  tone: Tone,
  houseOf: (cell: number, layout: Layout) => readonly number[],
): Rule {
  return {
    noun: `${name} indexer`,
    words: "index(?:er|ing)",
    read: eachItem(({ cells }, side) => cellsIn(cells, side).map((cell) => ({ cells: [cell] }))),
    write: asItem((cells) => ({ cells })),
    statement: () =>
      `A ${tone} square's digit tells where in its ${{ row: "column", column: "row", box: "box" }[name]} the number of its own ${name === "box" ? "place" : name} is.`,
    lower({ cells: [cell] }, layout) {
      const house = houseOf(cell!, layout);
      const own = house.indexOf(cell!) + 1;
      const pointsAt = (place: number): ReturnType<typeof relation> =>
        relation(`index ${place} ${own}`, layout.side, (digit, other) => (digit === place) === (other === own));
      return house.flatMap((other, at) => (other === cell ? [] : [pointsAt(at + 1)([cell!, other])]));
    },
    explain: ({ cells }, board, side, failed) =>
      `${name} indexer ${nameAt(cells[0]!, side)} must tell where its own ${name === "box" ? "place's" : `${name}'s`} number is, ${holds(failed.cells, board, side)}`,
    draw: ({ cells }, side) => [{ shape: "square", at: pointOf(cells[0]!, side), size: 0.86, tone }],
  };
}

/** The second half of the cells copies the first. */
function copies({ cells }: Constraint): number[][] {
  return range(cells.length / 2).map((at) => [cells[at]!, cells[at + cells.length / 2]!]);
}

const clone: Rule = {
  noun: "clone",
  words: "clone",
  isEveryday: true,
  read: eachItem(({ cells, cloneCells }, side) => {
    const [originals, clones] = [cellsIn(cells, side), cellsIn(cloneCells, side)];
    if (originals.length !== clones.length) refuse(`one has ${originals.length} cells, and its copy ${clones.length}`);
    return { cells: [...originals, ...clones] };
  }),
  write: asItem((names) => ({ cells: names.slice(0, names.length / 2), cloneCells: names.slice(names.length / 2) })),
  statement: () => "Shaded areas of one shape hold the same digits in the same places.",
  lower: (constraint, { side }) => copies(constraint).map(relation("equal", side, (a, b) => a === b)),
  explain: (_, board, side, failed) => `clones must be equal, ${holds(failed.cells, board, side)}`,
  draw: ({ cells }) => [{ shape: "shade", cells }],
};

const quadruple: Rule = {
  noun: "quadruple",
  words: "quadruple|quads|quad.?clue",
  read: eachItem((item, side) => {
    const [cells, digits] = [asSet(cellsIn(item.cells, side)), digitsIn(listIn(item, "values"), side)];
    return Math.max(cells.length, digits.length) > 4
      ? refuse("one has more than four cells or values")
      : { cells, digits };
  }),
  write: asItem((cells, { digits }) => ({ cells, values: digits })),
  statement: () => "The digits in a small circle all occur in the cells around it.",
  lower: ({ cells, digits }, { side }) => [
    automaton(cells, side, {
      name: `quadruple ${digits!.join()}`,
      starts: [digits!],
      step(missing, digit, at) {
        const left = missing.includes(digit) ? missing.toSpliced(missing.indexOf(digit), 1) : missing;
        return left.length < cells.length - at && left;
      },
    }),
  ],
  explain: ({ cells, digits }, board, side) =>
    `quadruple at ${nameAt(cells[0]!, side)} must hold ${digits!.join(", ")}, ${reads(cells, board)}`,
  draw: ({ cells, digits }, side) => [
    { shape: "circle", at: middleOf(cells, side), size: 0.6, tone: "white", text: digits!.join(side > 9 ? " " : "") },
  ],
};

export const cellRules: Record<string, Rule> = {
  given: marked("given"),
  givenPencilMarks: marked("given pencil mark"),
  odd: parity("odd", 1, "circle"),
  even: parity("even", 0, "square"),
  minimum: extreme("minimum", -1),
  maximum: extreme("maximum", 1),
  clone,
  quadruple,
  rowindexer: indexer("row", "blue", (cell, { side }) => range(side).map((row) => row * side + (cell % side))),
  columnindexer: indexer("column", "red", (cell, { side }) => range(side).map((at) => cell - (cell % side) + at)),
  boxindexer: indexer("box", "green", (cell, { regions }) => regions.find((cells) => cells.includes(cell)) ?? []),
};
