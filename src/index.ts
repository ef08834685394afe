// The public API, for Node and for browsers. docs/library.md describes each export.
export type { Cage } from "./core/sudoku.js";
export { type ErrorCode, GridcheckError } from "./core/errors.js";
export type { Finding } from "./core/fault.js";
export { type VerdictCode, verdictCodes } from "./core/verdicts.js";
export {
  type BatchResult,
  checkGroups,
  checkSudokus,
  checkTours,
  type GroupOptions,
  type SudokuOptions,
  type TourOptions,
} from "./api/arrays.js";
export { type AttemptOptions, type AttemptResult, checkSudokuAttempt } from "./api/attempt.js";
export { explainKnightTour, explainSudoku, findConflicts, isValidKnightTour, isValidSudoku } from "./api/single.js";
export {
  countSolutions,
  listSolutions,
  nextStep,
  type NextStepResult,
  type RateResult,
  rateSudoku,
  type SolveResult,
  solveSteps,
  solveSudoku,
  type StepsResult,
} from "./api/solving.js";
export type { Step } from "./engine/plain/rating/steps.js";
export type { ResultBatch } from "./api/results.js";
export { checkStream, type SniffOptions, sniffStream, type StreamOptions } from "./api/stream.js";
export type { Plan } from "./detect/plan.js";
export type { Progress, RecordFinding, Summary } from "./run/summary.js";
export { useWasmModule } from "./engine/wasm/module.js";
export { generateSudokus, generateTours } from "./generate/packed.js";
export type { GenerateSudokuOptions } from "./generate/sudoku.js";
export type { GenerateTourOptions } from "./generate/tour.js";
