// The rules between two neighbours: those that are marked, and those that hold wherever there is no mark.
import type { Constraint, Layout } from "../../../core/constraint.js";
import { refuse } from "../../../core/validate.js";
import { isList } from "../../../core/values.js";
import { quote } from "../../../core/words.js";
import type { Tone } from "../../picture.js";
import { relation } from "./conditions.js";
import { edgesOf, middleOf, nameAt } from "./geometry.js";
import {
  asItem,
  asSet,
  cellsIn,
  clueIn,
  clueOf,
  eachItem,
  entryFor,
  type Item,
  notUnderstood,
  SWITCH,
} from "./notation.js";
import type { Rule, Unnamed } from "./rule.js";
import { reads } from "./wording.js";

interface Marker {
  noun: string;
  words: string;
  isEveryday?: boolean;
  valueIn: (item: Item) => number | undefined;
  /** What is written for its value. */
  clue: (value: number) => Item;
  holds: (a: number, b: number, value: number) => boolean;
  demand: (value: number) => string;
  look: (value: number) => { tone: Tone; text?: string };
}

function between({ cells }: Constraint, side: number): string {
  return cells.map((cell) => nameAt(cell, side)).join(" and ");
}

function marker({ noun, words, isEveryday, valueIn, clue, holds, demand, look }: Marker): Rule {
  return {
    noun,
    words,
    isEveryday,
    read: eachItem((item, side) => {
      const [cells, value] = [asSet(cellsIn(item.cells, side)), valueIn(item)];
      if (cells.length !== 2) refuse(`${quote(item.cells)} is not two cells`);
      return value === undefined ? [] : { cells, value };
    }),
    write: asItem((cells, { value }) => ({ cells, ...clue(value!) })),
    statement({ value }) {
      const { tone, text } = look(value!);
      return `Each ${tone === "none" ? text : text ? `${noun} with a ${text}` : noun} must ${demand(value!)}.`;
    },
    lower: ({ cells, value }, { side }) => [relation(`${noun} ${value}`, side, (a, b) => holds(a, b, value!))(cells)],
    explain: (constraint, board, side) =>
      `${noun} between ${between(constraint, side)} must ${demand(constraint.value!)}, ${reads(constraint.cells, board)}`,
    draw({ cells, value }, side) {
      const { tone, text } = look(value!);
      return [{ shape: "circle", at: middleOf(cells, side), size: text ? 0.36 : 0.24, tone, text }];
    },
  };
}

export const differsBy = (a: number, b: number, value: number): boolean => Math.abs(a - b) === value;
export const isRatio = (a: number, b: number, value: number): boolean => a === b * value || b === a * value;
const NUMERALS: Record<string, number> = { V: 5, v: 5, X: 10, x: 10 };

/** What neighbours may not do, and the marks that exempt them. A constraint's `value` is the place of one of these. */
const BANS = [
  { what: "be consecutive", test: (a: number, b: number) => differsBy(a, b, 1), marks: ["difference", "ratio"] },
  { what: "be in the ratio 1:2", test: (a: number, b: number) => isRatio(a, b, 2), marks: ["difference", "ratio"] },
  { what: "add up to 5 or 10", test: (a: number, b: number) => a + b === 5 || a + b === 10, marks: ["xv"] },
];
const BANNED_BY: Record<string, number> = { ratio: 1, xv: 2 };

/** That every white and every black dot is given. */
export const ALL_DOTS_GIVEN: readonly Constraint[] = [
  { rule: "nonconsecutive", cells: [] },
  { rule: "negative", cells: [], value: BANNED_BY.ratio },
];

function unmarked({ side, stated }: Layout, { value = 0 }: Constraint): Unnamed[] {
  const marked = new Set(stated.flatMap(({ rule, cells }) => (BANS[value]!.marks.includes(rule) ? cells.join() : [])));
  return edgesOf(side)
    .filter((cells) => !marked.has(cells.join()))
    .map((cells) => ({ cells, value }));
}

const ban: Omit<Rule, "noun"> = {
  parts: unmarked,
  statement: ({ value = 0 }) => `Neighbours with no mark between them must not ${BANS[value]!.what}.`,
  lower: ({ cells, value }, { side }) => [relation(`ban ${value}`, side, (a, b) => !BANS[value!]!.test(a, b))(cells)],
  explain: (constraint, board, side) =>
    `the unmarked pair ${between(constraint, side)} must not ${BANS[constraint.value!]!.what}, ${reads(constraint.cells, board)}`,
};

export const edgeRules: Record<string, Rule> = {
  difference: marker({
    noun: "white dot",
    isEveryday: true,
    words: "kropki|(?:white|difference).?dot",
    valueIn: (item) => clueIn(item) || 1,
    clue: (value) => clueOf(value, 1),
    holds: differsBy,
    demand: (value) => `join digits that differ by ${value}`,
    look: (value) => ({ tone: "white", text: value === 1 ? undefined : String(value) }),
  }),
  ratio: marker({
    noun: "black dot",
    isEveryday: true,
    words: "kropki|(?:black|ratio).?dot",
    valueIn: (item) => clueIn(item) || 2,
    clue: (value) => clueOf(value, 2),
    holds: isRatio,
    demand: (value) => `join digits in the ratio 1:${value}`,
    look: (value) => ({ tone: "black", text: value === 2 ? undefined : String(value) }),
  }),
  xv: marker({
    noun: "XV mark",
    words: "xv",
    valueIn: ({ value }) =>
      value ? (entryFor(NUMERALS, value) ?? notUnderstood(`${quote(value)} is neither X nor V`)) : undefined,
    clue: (value) => ({ value: value === 5 ? "V" : "X" }),
    holds: (a, b, value) => a + b === value,
    demand: (value) => `join digits that add up to ${value}`,
    look: (value) => ({ tone: "none", text: value === 5 ? "V" : "X" }),
  }),
  nonconsecutive: {
    ...ban,
    noun: "no consecutive neighbours",
    words: "non.?consecutive(?! digit| number)|kropki|white.?dot",
    title: "no consecutive neighbours",
    ...SWITCH,
  },
  negative: {
    ...ban,
    noun: "all marks given",
    title: "all marks given",
    isEveryday: true,
    words: "kropki|black.?dot|xv",
    write: ({ value }) => ({ negative: Object.keys(BANNED_BY).filter((kind) => BANNED_BY[kind] === value) }),
    read: (kinds) =>
      (isList(kinds) ? kinds : [kinds]).map((kind) => ({
        cells: [],
        value: entryFor(BANNED_BY, kind) ?? notUnderstood(`${quote(kind)} is neither "ratio" nor "xv"`),
      })),
  },
};
