import { type Cells, LEAST_SIDE, shapeName, square } from "../../boards/shape.js";
import {
  boxesOf,
  impliedSudokuShape,
  isClassicNine,
  type SudokuRules,
  sudokuRules,
  validateSudokuOptions,
} from "../../boards/sudoku.js";
import { refuse } from "../../boards/validate.js";
import type { Kind } from "../kind.js";
import { type Drawn, frame, type Picture } from "../picture.js";
import { spellWith } from "../spelling.js";
import { decode, speller } from "./cells.js";
import { sudokuFault } from "./faults.js";
import { searchFault } from "./search-faults.js";
import { digitName, symbolsOf } from "./symbols.js";

/** Proving a puzzle minimal takes about as long as this many searches. */
const SEARCHES_FOR_MINIMAL = 16;

/** Two when the board has two solutions. */
function pictures(drawn: Drawn<SudokuRules>): Picture[] {
  const { fault, board, rules, notation } = drawn;
  const base = frame(drawn);
  const regions = rules.groups.filter(({ rule }) => rule === "box" || rule === "region");
  const pictureOf = (digits: Cells, title?: string): Picture => ({
    ...base,
    caption: [title, base.caption].filter(Boolean).join(", ") || undefined,
    box: rules.box,
    regionOf: (cell) => regions.findIndex(({ cells }) => cells.includes(cell)),
    label: (cell) => (digits[cell]! < 0 ? "?" : digits[cell] === 0 ? "" : digitName(digits[cell]!, notation.alphabet)),
  });
  return (
    fault.solutions?.map((solution, at) => pictureOf(solution, at === 0 ? "one solution" : "another")) ?? [
      pictureOf(board),
    ]
  );
}

export const sudoku: Kind<SudokuRules> = {
  name: "sudoku",
  noun: "Sudoku",
  plural: "Sudoku boards",
  hasBlanks: true,
  usualShape: square(9),
  usualFormat: "line",
  leniency: { complete: false, unique: false, minimal: false },

  highest: ({ rows }) => rows,
  impliedShape: impliedSudokuShape,
  validate(options, symmetry) {
    validateSudokuOptions(options);
    return symmetry || (options.box ?? options.regions ?? options.groups) !== undefined;
  },
  rules: sudokuRules,
  requireSymmetry({ classic, box, shape, description }) {
    if (classic && [4, 6, 9].includes(shape.rows) && box!.rows > 1 && box!.columns > 1) return;
    const given = classic ? `${shapeName(shape)} with ${shapeName(box!)} boxes` : description;
    refuse(`symmetry is for classic 4x4, 6x6 and 9x9 Sudoku, not ${given}`);
  },

  spell: (raw, cellCount) => spellWith(speller, raw, cellCount),
  allows: ({ rows, columns }) => rows === columns && rows >= LEAST_SIDE,
  decode,
  bulk: (notation) => ({
    offset: notation.alphabet === undefined ? (notation.offset ?? 0) : undefined,
    symbols: symbolsOf(notation).values,
  }),
  describe: ({ alphabet, offset, padZeros }) =>
    [alphabet && `symbols ${alphabet}`, offset && `offset ${offset}`, padZeros && "zeros restored"].filter(
      Boolean,
    ) as string[],
  standard: (board) => board,

  check(engine, rules, boards, verdicts, puzzles) {
    engine.check(rules, boards, verdicts);
    if (puzzles || rules.complete) engine.checkSolutions(rules, puzzles ?? boards, boards, verdicts);
  },
  search(engine, rules, boards, verdicts, solve) {
    if (rules.unique) engine.checkUnique(rules, boards, verdicts, solve);
  },
  effort: (rules) => (isClassicNine(rules) ? 1 : rules.cellCount) * (rules.minimal ? SEARCHES_FOR_MINIMAL : 1),

  fault: sudokuFault,
  searchFault,
  otherReadings: (_, shape) => [
    { options: { padZeros: true } },
    { options: { offset: 1 }, cures: "bad-cell" },
    ...boxesOf(shape.rows)
      .filter(({ rows, columns }) => rows > 1 && columns > 1)
      .map(({ rows, columns }) => ({ options: { box: [rows, columns] as const } })),
  ],
  pictures,
};
