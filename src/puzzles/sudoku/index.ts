import { unequalTotals } from "../../core/cages.js";
import { groupBy } from "../../core/lists.js";
import { type Cells, shapeName, square } from "../../core/shape.js";
import {
  boxesOf,
  impliedSudokuShape,
  isCage,
  isClassicNine,
  ownRuleNames,
  rates,
  type SudokuRules,
  sudokuRules,
  validateSudokuOptions,
  withOwnGroups,
} from "../../core/sudoku.js";
import { refuse } from "../../core/validate.js";
import { verdictOf } from "../../core/verdicts.js";
import { boardKeys } from "../keys.js";
import { type Drawn, frame, type Picture } from "../picture.js";
import type { Puzzle } from "../puzzle.js";
import { tokenizeWith } from "../tokens.js";
import { codec, decode, tokenizer } from "./codec.js";
import { sudokuFault } from "./faults.js";
import { recognizer } from "./recognizer.js";
import { searchFault } from "./search-faults.js";
import { countSolutions, search } from "./search.js";
import { BLANK_MARKS, digitName, MIN_BLANK_SHARE } from "./symbols.js";

/** Proving a puzzle minimal, rating it, or searching under cages takes about as long as this many searches. */
const SEARCHES_FOR_MORE = 16;
const WRONG_SUM = verdictOf("wrong-sum");

/** Two when the board has two solutions. */
function pictures(drawn: Drawn<SudokuRules>): Picture[] {
  const { fault, board, rules, notation } = drawn;
  const base = frame(drawn);
  const regions = rules.groups.filter(({ rule }) => rule === "box" || rule === "region");
  // Where cages overlap, the guilty one is drawn whole.
  const cages = rules.groups.filter(isCage).sort((a, b) => Number(b === fault.group) - Number(a === fault.group));
  const pictureOf = (digits: Cells, caption?: string): Picture => ({
    ...base,
    caption,
    box: rules.box,
    regionOf: (cell) => regions.findLast(({ cells }) => cells.includes(cell)),
    isJigsaw: !rules.box && regions.length > 0,
    cageOf: cages.length > 0 ? (cell) => cages.find(({ cells }) => cells.includes(cell)) : undefined,
    label: (cell) => (digits[cell]! < 0 ? "?" : digits[cell] === 0 ? "" : digitName(digits[cell]!, notation.alphabet)),
  });
  return (
    fault.solutions?.map((solution, at) => pictureOf(solution, at === 0 ? "one solution" : "another")) ?? [
      pictureOf(board),
    ]
  );
}

/** Characters that are no cells, and too common in the board to be slips. */
function strangersIn(board: unknown): string[] {
  const tokens = Array.from(tokenizeWith(tokenizer, board)?.tokens ?? [], String);
  const strangers = groupBy(tokens, (token) => token).entries();
  return [...strangers]
    .filter(
      ([token, all]) =>
        /^[^\d\s]$/.test(token) && !BLANK_MARKS.includes(token) && all.length >= tokens.length * MIN_BLANK_SHARE,
    )
    .map(([token]) => token);
}

export const sudoku: Puzzle<SudokuRules> = {
  name: "sudoku",
  noun: "Sudoku",
  plural: "Sudoku boards",
  codec,
  recognizer,
  hasBlanks: true,
  ownRules: ownRuleNames,
  usualShape: square(9),
  usualFormat: "line",
  leniency: { complete: false, pattern: undefined, unique: false, minimal: false, rate: false, difficulty: undefined },

  impliedShape: impliedSudokuShape,
  validate(options, symmetry) {
    validateSudokuOptions(options);
    return (
      symmetry || rates(options) || (options.box ?? options.regions ?? options.groups ?? options.cages) !== undefined
    );
  },
  rules: sudokuRules,
  withOwnGroups,
  requireSymmetry({ classic, box, shape, description }) {
    if (classic && [4, 6, 9].includes(shape.rows) && box!.rows > 1 && box!.columns > 1) return;
    const given = classic ? `${shapeName(shape)} with ${shapeName(box!)} boxes` : description;
    refuse(`symmetry is for classic 4x4, 6x6 and 9x9 Sudoku, not ${given}`);
  },

  decode,
  describe: ({ alphabet, blank, offset, padZeros }) =>
    [
      alphabet && `symbols ${alphabet}`,
      blank && `"${blank}" for a blank`,
      offset && `offset ${offset}`,
      padZeros && "zeros restored",
    ].filter(Boolean) as string[],
  standard: (boards) => boards,

  check(engine, rules, boards, verdicts, puzzles) {
    engine.check(rules, boards, verdicts);
    if (unequalTotals(rules.sums, rules.highest)) verdicts.set(verdicts.map((verdict) => verdict || WRONG_SUM));
    if (puzzles || rules.complete) engine.checkSolutions(rules, puzzles ?? boards, boards, verdicts);
  },
  search,
  countSolutions,
  keys: boardKeys,
  effort: (rules) =>
    (isClassicNine(rules) ? 1 : rules.cellCount) *
    (rules.minimal || rules.isRated || rules.isKiller ? SEARCHES_FOR_MORE : 1),

  fault: sudokuFault,
  searchFault,
  otherReadings: (_, shape, example) => [
    ...strangersIn(example).map((blank) => ({ options: { blank }, cures: "bad-cell" as const })),
    // A board with no 0 left in it is a full one that was cut short.
    ...(String(example).includes("0") ? [{ options: { padZeros: true } }] : []),
    { options: { offset: 1 }, cures: "bad-cell" },
    ...boxesOf(shape.rows)
      .filter(({ rows, columns }) => rows > 1 && columns > 1)
      .map(({ rows, columns }) => ({ options: { box: [rows, columns] as const } })),
  ],
  pictures,
};
