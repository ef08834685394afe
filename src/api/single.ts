// Calls that check one board.
import { GridcheckError } from "../core/errors.js";
import { type Fault, type Finding, rowAndColumn, toFinding } from "../core/fault.js";
import type { Rules } from "../core/rules.js";
import type { BoardKindName, Cells } from "../core/shape.js";
import { faultCode, VALID } from "../core/verdicts.js";
import type { Engine } from "../engine/engine.js";
import { withEngine } from "../engine/index.js";
import { puzzleOf } from "../puzzles/index.js";
import { conflictsIn, unknownRule } from "../puzzles/sudoku/faults.js";
import { explain } from "../run/explain.js";
import { checkColumns } from "../run/judge.js";
import type { TourOptions } from "./arrays.js";
import { sudokuFastPath, tourFastPath } from "./fast-path.js";
import { columnOf, type Problem, problemOf, type SudokuBoard, type SudokuOptions, type Tour } from "./problem.js";

/** Every check but the search. The board and its verdict are left in the workspace. */
export function checkOne(engine: Engine, { reading, rules }: Problem<Rules>): { cells: Cells; verdicts: Uint8Array } {
  const board = columnOf(engine, reading, rules);
  const batch = { count: 1, shape: reading.shape, board, references: [], solutions: [], unchecked: [] };
  return { cells: board.cells, verdicts: checkColumns(engine, rules, batch).verdicts };
}

function verdictOn(engine: Engine, problem: Problem<Rules>): number {
  const { rules } = problem;
  const { cells, verdicts } = checkOne(engine, problem);
  puzzleOf(rules.kind)?.search?.(engine, rules, cells, verdicts, false);
  return verdicts[0]!;
}

/** An array's method passes an index where the options go, as in `boards.filter(isValidSudoku)`. */
export type OrIndex<Options> = Options | number;

const NO_OPTIONS = Object.freeze({});

function arePlain(given: OrIndex<object>): boolean {
  return given === NO_OPTIONS || typeof given === "number";
}

export function optionsIn<Options extends object>(given: OrIndex<Options>): Partial<Options> {
  return typeof given === "number" ? {} : given;
}

function isValid(kind: BoardKindName, board: unknown, given: OrIndex<SudokuOptions & TourOptions>): boolean {
  const options = optionsIn(given);
  return withEngine(options, (engine) => verdictOn(engine, problemOf(kind, board, options)) === VALID);
}

function explainOne(
  kind: BoardKindName,
  board: unknown,
  given: OrIndex<SudokuOptions & TourOptions>,
): Finding | undefined {
  const options = optionsIn(given);
  const problem = problemOf(kind, board, options);
  const { value, rules } = problem;
  const { notation } = problem.reading;
  return withEngine(options, (engine) => {
    const verdict = verdictOn(engine, problem);
    if (verdict === VALID) return undefined;
    return toFinding(explain(engine, rules, [{ value, notation }], faultCode(verdict)).fault, rules.shape);
  });
}

/** Whether no digit occurs twice in a group. A board that can never be completed is still valid, unless `unique` is set. */
export function isValidSudoku(board: SudokuBoard, options: OrIndex<SudokuOptions> = NO_OPTIONS): boolean {
  return (arePlain(options) ? sudokuFastPath(board) : undefined) ?? isValid("sudoku", board, options);
}

export function isValidKnightTour(tour: Tour, options: OrIndex<TourOptions> = NO_OPTIONS): boolean {
  return (arePlain(options) ? tourFastPath(tour) : undefined) ?? isValid("tour", tour, options);
}

/** What is wrong with the board, or undefined. */
export function explainSudoku(board: SudokuBoard, options: OrIndex<SudokuOptions> = {}): Finding | undefined {
  return explainOne("sudoku", board, options);
}

/** What is wrong with the tour, or undefined. */
export function explainKnightTour(tour: Tour, options: OrIndex<TourOptions> = {}): Finding | undefined {
  return explainOne("tour", tour, options);
}

/** For a call whose result has no room for a malformed board's code. */
export function requireUnderstood(fault: Fault | undefined): void {
  if (fault) throw new GridcheckError("bad-array", `${fault.code}: ${fault.message}`);
}

/** Every cell in any clash, in reading order: a digit twice in a group, or a rule that is broken. Throws if the board is malformed. */
export function findConflicts(board: SudokuBoard, options: OrIndex<SudokuOptions> = {}): Finding["cells"] {
  const { reading, rules } = problemOf("sudoku", board, optionsIn(options));
  requireUnderstood(reading.fault ?? unknownRule(rules.unknown));
  return conflictsIn(reading.cells, rules).map((cell) => rowAndColumn(cell, rules.shape));
}
