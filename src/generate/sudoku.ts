// Puzzles to order: full grids with clues taken out.
import { GridcheckError } from "../core/errors.js";
import { isClassicNine, type SudokuRuleOptions, type SudokuRules } from "../core/sudoku.js";
import { hasRatingWithin } from "../core/techniques.js";
import { refuse } from "../core/validate.js";
import { formatCount } from "../core/words.js";
import type { Engine } from "../engine/engine.js";
import type { EngineOptions } from "../engine/index.js";
import { rulesFor } from "../puzzles/index.js";
import { Carver } from "./carver.js";
import { cluesToLeave, plantDuplicate } from "./clues.js";
import { fullGrids, needsNoSearch } from "./full-grid.js";
import { type GenerateOptions, type Generator, randomsFor } from "./options.js";

export interface GenerateSudokuOptions extends GenerateOptions, Omit<SudokuRuleOptions, "rate">, EngineOptions {
  /** By default 40% of the cells, or with `unique` as few as one pass over the cells can leave. */
  clues?: number;
  /** Follow each puzzle with its solution. */
  withSolution?: boolean;
}

/** Cells tried for removal, over all the grids tried for one puzzle. */
const MAX_REMOVALS = { classicNine: 1_000_000, other: 20_000 };

const [CELLS_PER_CHUNK, MAX_PER_CHUNK] = [2 ** 18, 4096];

/** How many attempts take some milliseconds. */
function chunkSizeFor(rules: SudokuRules): number {
  const { cellCount, highest: side, unique, mayHaveConditions } = rules;
  if (!unique && needsNoSearch(rules)) return Math.min(MAX_PER_CHUNK, Math.ceil(CELLS_PER_CHUNK / cellCount));
  if (rules.isRated) return 64;
  return isClassicNine(rules) || side <= 6 ? 256 : side <= 9 && !mayHaveConditions ? 16 : 1;
}

export function sudokuGenerator(options: GenerateSudokuOptions, engine: Engine): Generator {
  const { boards: random, faults, isCorrupt } = randomsFor(options);
  const rules = rulesFor("sudoku", options);
  const { cellCount, highest: side, minimal, difficulty } = rules;
  const { orbits, clues } = cluesToLeave(options, rules);
  if (options.corrupt && side < 2) refuse("a 1x1 board has no room for a fault");
  if (rules.complete && minimal) refuse("a complete board is never minimal");
  if (difficulty && !hasRatingWithin(difficulty.least, difficulty.most))
    refuse(`no technique is rated ${difficulty.name}`);
  const nextGrid = fullGrids(rules, random, engine);
  const carver = new Carver(rules, orbits, clues, random, engine);
  const removals = isClassicNine(rules) && engine.name === "wasm" ? MAX_REMOVALS.classicNine : MAX_REMOVALS.other;
  const solution = new Uint8Array(cellCount);
  return {
    rules,
    chunkSize: chunkSizeFor(rules),
    attempt(record: Uint8Array) {
      const puzzle = options.withSolution ? record.subarray(0, cellCount) : record;
      nextGrid(puzzle);
      solution.set(puzzle);
      if (!carver.carve(puzzle, solution)) return false;
      if (isCorrupt()) plantDuplicate(puzzle, solution, side, faults);
      if (options.withSolution) record.set(solution, cellCount);
      return true;
    },
    givingUp(misses) {
      if (misses < removals / cellCount / (side > 9 ? side : 1)) return undefined;
      const wanted = `${rules.description}${clues === undefined ? "" : `, with ${clues} clues`}`;
      const advice = clues === undefined ? "something likelier" : minimal ? "a likelier number" : "more clues";
      return new GridcheckError(
        "gave-up",
        `gave up after ${formatCount(misses)} grids on a ${wanted}: ask for ${advice}`,
      );
    },
  };
}
