// The rules that hold along a line.
import type { Constraint, Layout, Point } from "../../../core/constraint.js";
import { range } from "../../../core/lists.js";
import type { Sum } from "../../../core/primitives.js";
import { refuse } from "../../../core/validate.js";
import { isList } from "../../../core/values.js";
import { quote } from "../../../core/words.js";
import { HUES, type Mark } from "../../picture.js";
import { automaton, equalSums, relation, sumOf, weighted } from "./conditions.js";
import { middleOf, nameAt, pairsOf, pointOf } from "./geometry.js";
import {
  asItem,
  asSet,
  cellsIn,
  clueIn,
  clueOf,
  eachItem,
  type Item,
  listIn,
  nameOfPoint,
  namesOf,
  notUnderstood,
} from "./notation.js";
import type { Rule } from "./rule.js";
import { reads, span } from "./wording.js";

interface Line extends Pick<Rule, "noun" | "words" | "lower" | "implied" | "isDirected"> {
  demand: string | ((constraint: Constraint) => string);
  tone: keyof typeof HUES;
  /** The circles at its ends. */
  ends?: "bulb" | "rings";
  /** Its `value` where it has none written. */
  usualValue?: (side: number) => number;
}

function endMarks(points: readonly Point[], { ends, tone }: Line): Mark[] {
  if (ends === "bulb") return [{ shape: "circle", at: points[0]!, size: 0.76, tone }];
  return ends ? [points[0]!, points.at(-1)!].map((at) => ({ shape: "circle", at, size: 0.8, tone: "ring" })) : [];
}

function linesOf(item: Item): readonly unknown[] {
  const lines = listIn(item, "lines");
  return lines.length === 0 && isList(item.cells) && item.cells.length > 1
    ? notUnderstood(`${quote(item)} has cells, but no line`)
    : lines;
}

/** The others came with later tools, which add a plain line for those that do not know them. */
const DRAWN_BY_F_PUZZLES = ["thermometer", "palindrome", "betweenline"];

function line(own: Line): Rule {
  const { noun, demand, tone, ends, usualValue } = own;
  const demandOf = (constraint: Constraint): string => (typeof demand === "string" ? demand : demand(constraint));
  return {
    ...own,
    read: eachItem((item, side) =>
      linesOf(item)
        .map((names) => ({ cells: cellsIn(names, side), value: usualValue && (clueIn(item) || usualValue(side)) }))
        .filter(({ cells }) => cells.length > 1),
    ),
    write(constraint, { side }) {
      const [{ rule, value }, lines] = [constraint, [namesOf(constraint.cells, side)]];
      const written = { [rule]: [{ lines, ...clueOf(value, usualValue?.(side)) }] };
      return DRAWN_BY_F_PUZZLES.includes(rule)
        ? written
        : { ...written, line: [{ lines, outlineC: HUES[tone], width: 0.25, fromConstraint: rule }] };
    },
    statement: (constraint) =>
      `Each ${tone} ${noun} must ${demandOf(constraint)}${ends === "bulb" ? " from its bulb" : ""}.`,
    explain: (constraint, board, side) =>
      `${noun} ${span(constraint.cells, side)} must ${demandOf(constraint)}, ${reads(constraint.cells, board)}`,
    draw({ cells }, side) {
      const points = cells.map((cell) => pointOf(cell, side));
      return [{ shape: "line", points, tone, isThin: ends === "rings" }, ...endMarks(points, own)];
    },
  };
}

/** Each cell with the one as far from the other end, and last any middle cell alone. */
function folded(cells: readonly number[]): number[][] {
  return range(Math.ceil(cells.length / 2)).map((at) => [...new Set([cells[at]!, cells.at(-1 - at)!])]);
}

/** Any three cells in a row have one digit of each class. */
function inThrees(name: string, classOf: (digit: number, side: number) => number): Line["lower"] {
  return ({ cells }, { side }) => [
    automaton(cells, side, {
      name,
      starts: [[]],
      step: (last, digit) => !last.includes(classOf(digit, side)) && [...last.slice(-1), classOf(digit, side)],
    }),
  ];
}

/** A loop may be written from the middle of a stretch. */
function segmentsOf({ cells: written }: Constraint, { regions }: Layout): number[][] {
  const isLoop = written[0] === written.at(-1);
  const cells = isLoop ? written.slice(1) : written;
  const owners = cells.map((cell) => regions.find((region) => region.includes(cell)));
  const starts = range(cells.length).filter((at) => at === 0 || owners[at] !== owners[at - 1]);
  const segments = starts.map((start, at) => cells.slice(start, starts[at + 1]));
  if (isLoop && segments.length > 1 && owners[0] === owners.at(-1)) segments[0]!.push(...segments.pop()!);
  return segments;
}

const MAX_PAIRED_PARTS = 16;

/** With every two compared, any two filled cells can show a fault. A line of very many parts compares only neighbours. */
function allEqual(parts: readonly number[][]): Sum[] {
  const pairs =
    parts.length > MAX_PAIRED_PARTS ? parts.slice(1).map((part, at) => [parts[at]!, part] as const) : pairsOf(parts);
  return pairs.map(([some, others]) => equalSums(some, others));
}

/** So many decimal digits fit a word, whatever the digits are. */
const LONGEST_BULB = 6;

/** Its first `value` cells are the bulb, which is read as one number. */
const arrow: Rule = {
  noun: "arrow",
  words: "arrow",
  isDirected: true,
  read: eachItem((item, side) => {
    const bulb = asSet(cellsIn(item.cells, side));
    if (bulb.length === 0 || bulb.length > LONGEST_BULB) refuse(`a bulb must have 1 to ${LONGEST_BULB} cells`);
    return linesOf(item).flatMap((names) => {
      const [start, ...shaft] = cellsIn(names, side);
      return shaft.length > 0 ? { cells: [...bulb, ...shaft], value: bulb.length, origin: pointOf(start!, side) } : [];
    });
  }),
  write: asItem((names, { value, origin }) => ({
    cells: names.slice(0, value),
    lines: [[nameOfPoint(origin!), ...names.slice(value)]],
  })),
  statement: () => "The digits along an arrow add up to the number in its circle, and may repeat.",
  lower: ({ cells, value }) => [
    sumOf(
      cells.flatMap((cell, at) => weighted([cell], at < value! ? -(10 ** (value! - 1 - at)) : 1)),
      0,
    ),
  ],
  explain({ cells, value }, board, side) {
    const bulb = cells.slice(0, value).map((cell) => board[cell]!);
    const total = bulb.includes(0) ? "its bulb" : `the ${bulb.reduce((all, digit) => 10 * all + digit)} in its bulb`;
    return `arrow from ${nameAt(cells[0]!, side)} must add up to ${total}, ${reads(cells.slice(value), board)}`;
  },
  draw({ cells, value, origin }, side) {
    const [bulb, shaft] = [cells.slice(0, value), cells.slice(value).map((cell) => pointOf(cell, side))];
    const [first, last] = [pointOf(bulb[0]!, side), pointOf(bulb.at(-1)!, side)];
    const stretch: Point = [Math.abs(last[0] - first[0]), Math.abs(last[1] - first[1])];
    // The head lies past the last cell's middle, where a digit would hide it.
    const [before, end] = [origin!, ...shaft].slice(-2) as [Point, Point];
    const tip: Point = [end[0] + 0.36 * Math.sign(end[0] - before[0]), end[1] + 0.36 * Math.sign(end[1] - before[1])];
    return [
      { shape: "line", points: [origin!, ...shaft, tip], tone: "slate", isThin: true, hasHead: true },
      { shape: "circle", at: middleOf(bulb, side), size: 0.8, stretch, tone: "ring" },
    ];
  },
};

export const lineRules: Record<string, Rule> = {
  thermometer: line({
    noun: "thermometer",
    words: "thermo(?:meter)?",
    demand: "rise",
    tone: "grey",
    ends: "bulb",
    isDirected: true,
    lower: ({ cells }, { side }) => [relation("rise", side, (digit, next) => digit < next)(cells)],
    implied: ({ cells }) => ({ groups: [{ cells: asSet(cells) }] }),
  }),
  slowthermometer: line({
    noun: "slow thermometer",
    words: "(?:slow.?)?thermo(?:meter)?",
    demand: "never fall",
    tone: "teal",
    ends: "bulb",
    isDirected: true,
    lower: ({ cells }, { side }) => [relation("never fall", side, (digit, next) => digit <= next)(cells)],
  }),
  arrow,
  doublearrow: line({
    noun: "double arrow",
    words: "(?:double.?)?arrow",
    demand: "add up to as much between its ends as at them",
    tone: "blue",
    ends: "rings",
    lower: ({ cells }) => [equalSums([cells[0]!, cells.at(-1)!], cells.slice(1, -1))],
  }),
  palindrome: line({
    noun: "palindrome",
    words: "palindrome",
    demand: "read the same both ways",
    tone: "grey",
    lower: ({ cells }, { side }) => folded(cells).map(relation("equal", side, (a, b) => a === b)),
  }),
  renban: line({
    noun: "renban line",
    words: "renban",
    demand: "hold consecutive digits in any order",
    tone: "purple",
    lower({ cells }, { side }) {
      const { length } = asSet(cells);
      return pairsOf(asSet(cells)).map(
        relation(`renban ${length}`, side, (a, b) => a !== b && Math.abs(a - b) < length),
      );
    },
    implied({ cells: path }, { side }) {
      const cells = asSet(path);
      const starts = range(side - cells.length + 1).map((at) => [at + 1]);
      const step = (run: readonly number[], digit: number): readonly number[] | false =>
        digit >= run[0]! && digit < run[0]! + cells.length && run;
      return { groups: [{ cells }], conditions: [automaton(cells, side, { name: "renban", starts, step })] };
    },
  }),
  nabner: line({
    noun: "nabner line",
    words: "nabner",
    demand: "hold no equal or consecutive digits",
    tone: "gold",
    lower: ({ cells }, { side }) => pairsOf(asSet(cells)).map(relation("nabner", side, (a, b) => Math.abs(a - b) > 1)),
    implied: ({ cells }) => ({ groups: [{ cells: asSet(cells) }] }),
  }),
  whispers: line({
    noun: "whisper line",
    words: "(?:german.?|dutch.?)?whisper",
    demand: ({ value }) => `change by ${value} or more at each step`,
    tone: "green",
    usualValue: (side) => Math.ceil(side / 2),
    lower: ({ cells, value }, { side }) => [
      relation(`whisper ${value}`, side, (a, b) => Math.abs(a - b) >= value!)(cells),
    ],
  }),
  regionsumline: line({
    noun: "region sum line",
    words: "region.?sum|equal.?sum.?line",
    demand: "have the same sum in each box that it passes",
    tone: "blue",
    lower: (constraint, layout) => allEqual(segmentsOf(constraint, layout)),
  }),
  betweenline: line({
    noun: "between line",
    words: "between.?line",
    demand: "stay between the digits at its ends",
    tone: "slate",
    ends: "rings",
    lower: ({ cells }, { side }) => [
      automaton([cells[0]!, cells.at(-1)!, ...cells.slice(1, -1)], side, {
        name: "between",
        starts: [[]],
        step: (ends, digit, at) => (at < 2 ? [...ends, digit] : (digit - ends[0]!) * (digit - ends[1]!) < 0 && ends),
      }),
    ],
  }),
  entropicline: line({
    noun: "entropic line",
    words: "entropic|entropy.?line",
    demand: "have a low, a middle and a high digit in any three in a row",
    tone: "orange",
    lower: inThrees("entropic", (digit, side) => Math.floor((3 * (digit - 1)) / side)),
  }),
  modularline: line({
    noun: "modular line",
    words: "modular",
    demand: "have each remainder by 3 in any three in a row",
    tone: "teal",
    lower: inThrees("modular", (digit) => digit % 3),
  }),
  zipperline: line({
    noun: "zipper line",
    words: "zipper",
    demand: "have one sum for its middle and for each two cells as far from it",
    tone: "pink",
    lower: ({ cells }) => allEqual(folded(cells)),
  }),
};
