// One board, as people write it in code.
import { type Finding, toFinding } from "../boards/fault.js";
import { inRows } from "../boards/lists.js";
import { impliedShape, type Rules, rulesFor } from "../boards/rules.js";
import { type Cells, type KindName, type Shape, square, squareOf } from "../boards/shape.js";
import { requireSearchable, type SudokuRules } from "../boards/sudoku.js";
import { wholeNumber } from "../boards/validate.js";
import { type FaultCode, faultCode, VALID } from "../boards/verdicts.js";
import type { Engine, SearchResult } from "../engine/engine.js";
import { withEngine } from "../engine/index.js";
import { BatchBuilder } from "../formats/batch.js";
import { LEAST_SUDOKU_SIDE } from "../plan/finder/finder.js";
import { FROM_ONE, type Notation } from "../kinds/sudoku/symbols.js";
import { spell } from "../kinds/spelling.js";
import type { SudokuOptions, TourOptions } from "./arrays.js";
import { explain, readFields } from "../run/explain.js";
import { checkFields } from "../run/judge.js";
import { validateOptions } from "../options/validate.js";

/** Rows of digits with "." or 0 for a blank, or the same in one list or one string. */
export type SudokuBoard = string | ArrayLike<string | number | null> | readonly ArrayLike<string | number | null>[];
/** Rows of steps, or one flat list. */
export type Tour = ArrayLike<number> | readonly ArrayLike<number>[];

function ownShape(kind: KindName, board: unknown): Shape {
  const { tokens = [], rows } = spell(board, kind) ?? {};
  if (kind === "tour")
    return rows ? { rows: rows.length, columns: rows[0] || 1 } : (squareOf(tokens.length) ?? square(8));
  const shape = squareOf(tokens.length);
  return shape && shape.rows >= LEAST_SUDOKU_SIDE ? shape : square(9);
}

interface Problem<Of extends Rules> {
  board: unknown;
  rules: Of;
  notation: Notation;
}

function problemOf<Of extends KindName>(
  kind: Of,
  board: unknown,
  options: SudokuOptions & TourOptions,
): Problem<Rules & { kind: Of }> {
  validateOptions("one board", "board", options, kind);
  const shape = impliedShape(kind, options) ?? ownShape(kind, board);
  const rules = rulesFor(kind, options, shape);
  const hasLetters =
    kind === "sudoku" && shape.rows > 9 && shape.rows <= FROM_ONE.length && /[a-w]/i.test(String(board));
  const alphabet = hasLetters ? FROM_ONE.slice(0, shape.rows) : undefined;
  return {
    board,
    rules,
    notation: { kind, shape, ownShapes: false, packed: true, alphabet, offset: options.base ?? 0, form: options.form },
  };
}

/** Every check but the search. The board and its verdict are left in the workspace. */
function checkOne(engine: Engine, { board, rules, notation }: Problem<Rules>): { cells: Cells; verdicts: Uint8Array } {
  const builder = new BatchBuilder(engine.workspace, notation, rules.shape, 1, 1);
  builder.add([board]);
  const batch = builder.take(undefined);
  return { cells: batch.boards[0]!, verdicts: checkFields(engine, rules, batch).verdicts };
}

function verdictOn(engine: Engine, problem: Problem<Rules>): number {
  const { rules } = problem;
  const { cells, verdicts } = checkOne(engine, problem);
  if (rules.kind === "sudoku" && rules.unique) engine.checkUnique(rules, cells, verdicts, false);
  return verdicts[0]!;
}

function isValid(kind: KindName, board: unknown, options: SudokuOptions & TourOptions): boolean {
  return withEngine(options, (engine) => verdictOn(engine, problemOf(kind, board, options)) === VALID);
}

function explainOne(kind: KindName, board: unknown, options: SudokuOptions & TourOptions): Finding | undefined {
  const problem = problemOf(kind, board, options);
  const { rules, notation } = problem;
  return withEngine(options, (engine) => {
    const verdict = verdictOn(engine, problem);
    if (verdict === VALID) return undefined;
    const readings = readFields([board], [notation], rules);
    return toFinding(explain(engine, rules, readings, faultCode(verdict), notation.alphabet).fault, rules.shape);
  });
}

/** Whether no digit occurs twice in a group. A board that can never be completed is still valid, unless `unique` is set. */
export function isValidSudoku(board: SudokuBoard, options: SudokuOptions = {}): boolean {
  return isValid("sudoku", board, options);
}

export function isValidKnightTour(tour: Tour, options: TourOptions = {}): boolean {
  return isValid("tour", tour, options);
}

/** What is wrong with the board, or undefined. */
export function explainSudoku(board: SudokuBoard, options: SudokuOptions = {}): Finding | undefined {
  return explainOne("sudoku", board, options);
}

/** What is wrong with the tour, or undefined. */
export function explainKnightTour(tour: Tour, options: TourOptions = {}): Finding | undefined {
  return explainOne("tour", tour, options);
}

/** A code in place of a result when the board breaks the rules as it stands. */
function search(problem: Problem<SudokuRules>, options: SudokuOptions, limit: number): SearchResult | FaultCode {
  const { rules } = problem;
  requireSearchable(rules);
  return withEngine(options, (engine) => {
    const { cells, verdicts } = checkOne(engine, problem);
    return verdicts[0] === VALID
      ? engine.findSolutions(rules, cells, { limit, maxGuesses: rules.maxGuesses })
      : faultCode(verdicts[0]!);
  });
}

/** The number of solutions, up to `limit`, or undefined when the search gave up. A board that breaks the rules has none. */
export function countSolutions(
  board: SudokuBoard,
  options: SudokuOptions & { limit?: number } = {},
): number | undefined {
  const { limit = Infinity } = options;
  const most = limit === Infinity ? Number.MAX_SAFE_INTEGER : wholeNumber("limit", limit, 1);
  const result = search(problemOf("sudoku", board, options), options, most);
  if (typeof result === "string") return 0;
  return result.gaveUp ? undefined : result.count;
}

export type SolveResult = { solution: number[][]; code?: undefined } | { code: FaultCode; solution?: number[][] };

/** The solution when there is exactly one. Otherwise a code, with a solution if any was found. */
export function solveSudoku(board: SudokuBoard, options: SudokuOptions = {}): SolveResult {
  const problem = problemOf("sudoku", board, options);
  const result = search(problem, options, 2);
  if (typeof result === "string") return { code: result };
  const [first] = result.solutions;
  if (!first) return { code: result.gaveUp ? "undecided" : "no-solution" };
  const solution = inRows(first, problem.rules.highest);
  if (result.gaveUp) return { code: "undecided", solution };
  return result.count === 1 ? { solution } : { code: "multiple-solutions", solution };
}
