// Calls that search one Sudoku.
import { GridcheckError } from "../core/errors.js";
import { inRows } from "../core/lists.js";
import type { Cells } from "../core/shape.js";
import { requireSearchable, type SudokuRules } from "../core/sudoku.js";
import { type Technique, techniques } from "../core/techniques.js";
import { faultCode, type FaultCode, VALID } from "../core/verdicts.js";
import type { SearchResult } from "../engine/engine.js";
import { withEngine } from "../engine/index.js";
import { firstStep, solvingPath, type Step } from "../engine/plain/rating/steps.js";
import { puzzles } from "../puzzles/index.js";
import { unknownRule } from "../puzzles/sudoku/faults.js";
import { listUpTo } from "../puzzles/sudoku/listing.js";
import { gaveUpMessage } from "../puzzles/sudoku/search-faults.js";
import { type Problem, problemOf, type SudokuBoard, type SudokuOptions } from "./problem.js";
import { checkOne, optionsIn, type OrIndex, requireUnderstood } from "./single.js";

/** A code in place of a result when the board breaks the rules as it stands. */
function search(problem: Problem<SudokuRules>, options: SudokuOptions, limit: number): SearchResult | FaultCode {
  const { rules } = problem;
  requireSearchable(rules);
  return withEngine(options, (engine) => {
    const { cells, verdicts } = checkOne(engine, problem);
    if (verdicts[0] !== VALID) return faultCode(verdicts[0]!);
    const result = engine.findSolutions(rules, cells, { limit, maxGuesses: rules.maxGuesses });
    return result.count > 1 && rules.doubt ? "unknown-rule" : result;
  });
}

/** The number of solutions, up to `limit`, or undefined when the search gave up or a rule is unknown. A board that breaks the rules has none. */
export function countSolutions(
  board: SudokuBoard,
  given: OrIndex<SudokuOptions & { limit?: number }> = {},
): number | undefined {
  const options = optionsIn(given);
  const problem = problemOf("sudoku", board, options);
  const result = search(problem, options, Math.min(options.limit ?? Infinity, Number.MAX_SAFE_INTEGER));
  if (typeof result === "string") return result === "unknown-rule" ? undefined : 0;
  return result.gaveUp ? undefined : result.count;
}

/** Up to `limit` solutions. A board that breaks the rules has none. Throws where the list might be short of what there is. */
export function listSolutions(
  board: SudokuBoard,
  given: OrIndex<SudokuOptions & { limit?: number }> = {},
): number[][][] {
  const options = optionsIn(given);
  const problem = problemOf("sudoku", board, options);
  const { rules } = problem;
  requireUnderstood(problem.reading.fault ?? unknownRule(rules.unknown));
  return withEngine(options, (engine) => {
    const { cells, verdicts } = checkOne(engine, problem);
    if (verdicts[0] !== VALID) return [];
    const { count, gaveUp, solutions } = listUpTo(engine, rules, cells, options.limit ?? Infinity);
    if (gaveUp) throw new GridcheckError("gave-up", gaveUpMessage(rules, count));
    if (count > 1) requireUnderstood(unknownRule(rules.doubt));
    return solutions.map((solution) => inRows(solution, rules.highest));
  });
}

export type RateResult =
  | { rating: number; technique: Technique; code?: undefined }
  | { code: FaultCode; rating?: undefined; technique?: undefined };

/** A classic 9x9's rating on the Sudoku Explainer scale, and the hardest technique that it takes. Without exactly one solution, a code. */
export function rateSudoku(board: SudokuBoard, options: OrIndex<SudokuOptions> = {}): RateResult {
  return whenRated(board, options, (_, tenths, technique) => ({ rating: tenths / 10, technique }));
}

/** `work` gets the cells of a classic 9x9 that has one solution, and its rating. */
function whenRated<Result>(
  board: SudokuBoard,
  given: OrIndex<SudokuOptions>,
  work: (cells: Cells, tenths: number, technique: Technique) => Result,
): Result | { code: FaultCode } {
  const options = optionsIn(given);
  const problem = problemOf("sudoku", board, options, { ...puzzles.sudoku.leniency, rate: true });
  return withEngine(options, (engine) => {
    const { cells, verdicts } = checkOne(engine, problem);
    const ratings = puzzles.sudoku.search!(engine, problem.rules, cells, verdicts, false)!;
    if (verdicts[0] !== VALID) return { code: faultCode(verdicts[0]!) };
    return work(problem.reading.cells, ratings.tenths[0]!, techniques[ratings.techniques[0]!]!);
  });
}

export type StepsResult = { steps: Step[]; code?: undefined } | { code: FaultCode; steps?: undefined };

/** How a person could solve a classic 9x9, from the techniques that rate it. Without exactly one solution, a code. */
export function solveSteps(board: SudokuBoard, options: OrIndex<SudokuOptions> = {}): StepsResult {
  return whenRated(board, options, (cells, tenths) => ({ steps: solvingPath(cells, tenths) }));
}

export type NextStepResult = { step: Step | undefined; code?: undefined } | { code: FaultCode; step?: undefined };

/** The first of those steps. A full grid has none. */
export function nextStep(board: SudokuBoard, options: OrIndex<SudokuOptions> = {}): NextStepResult {
  return whenRated(board, options, (cells) => ({ step: firstStep(cells) }));
}

export type SolveResult = { solution: number[][]; code?: undefined } | { code: FaultCode; solution?: number[][] };

/** The solution when there is exactly one. Otherwise a code, with a solution if any was found. */
export function solveSudoku(board: SudokuBoard, given: OrIndex<SudokuOptions> = {}): SolveResult {
  const options = optionsIn(given);
  const problem = problemOf("sudoku", board, options);
  const result = search(problem, options, 2);
  if (typeof result === "string") return { code: result };
  const [first] = result.solutions;
  if (!first) return { code: result.gaveUp ? "undecided" : "no-solution" };
  const solution = inRows(first, problem.rules.highest);
  if (result.gaveUp) return { code: "undecided", solution };
  return result.count === 1 ? { solution } : { code: "multiple-solutions", solution };
}
