// Puzzles: full grids with clues taken out.
import { GridcheckError } from "../boards/errors.js";
import type { Random } from "../boards/random.js";
import { shapeName } from "../boards/shape.js";
import { isClassicNine, type SudokuRuleOptions, type SudokuRules } from "../boards/sudoku.js";
import { refuse, wholeNumber } from "../boards/validate.js";
import { formatCount } from "../boards/words.js";
import type { Engine } from "../engine/engine.js";
import type { EngineOptions } from "../engine/index.js";
import { rulesFor } from "../kinds/index.js";
import { fullGrids } from "./full-grid.js";
import { type GenerateOptions, type Generator, randomsFor } from "./options.js";

export interface GenerateSudokuOptions extends GenerateOptions, SudokuRuleOptions, EngineOptions {
  /** By default 40% of the cells, or with `unique` as few as one pass over the cells can leave. */
  clues?: number;
  /** Follow each puzzle with its solution. */
  withSolution?: boolean;
}

/** The least clues of any classic puzzle with one solution, by side. Each was settled by exhaustive search. */
const FEWEST_CLUES: Record<number, number> = { 4: 4, 6: 8, 9: 17 };

/** Cells tried for removal, over all the grids tried for one puzzle. */
const MOST_REMOVALS = { classicNine: 1_000_000, other: 20_000 };

/** On a large board a proof may take hours. Past this many guesses the clue stays, which is always safe. */
const LARGE_BOARD_GUESSES = 50;

function validateClues({ clues }: GenerateSudokuOptions, rules: SudokuRules): void {
  if (clues === undefined) return;
  const { cellCount, highest: side, shape, box, classic } = rules;
  wholeNumber("clues", clues, 0, cellCount);
  if (rules.complete && clues !== cellCount) refuse(`a complete board has ${cellCount} clues, not ${clues}`);
  // Two digits that no clue mentions could change places.
  const fewest = (classic && box!.rows > 1 && box!.columns > 1 ? FEWEST_CLUES[side] : undefined) ?? side - 1;
  if (rules.unique && clues < fewest)
    refuse(`no ${shapeName(shape)} puzzle with ${clues} clues has one solution: it takes at least ${fewest}`);
}

/** Removes clues in random order, as long as one solution remains. Returns how many are left. */
function thinOut(puzzle: Uint8Array, target: number, rules: SudokuRules, random: Random, engine: Engine): number {
  const limits = {
    limit: 2,
    maxGuesses:
      rules.highest <= 9 || rules.minimal ? rules.maxGuesses : Math.min(rules.maxGuesses, LARGE_BOARD_GUESSES),
  };
  let clues = puzzle.length;
  for (const cell of random.order(puzzle.length)) {
    if (clues === target) break;
    const digit = puzzle[cell]!;
    puzzle[cell] = 0;
    const { count, gaveUp } = rules.unique ? engine.findSolutions(rules, puzzle, limits) : { count: 1, gaveUp: false };
    if (gaveUp && rules.minimal)
      throw new GridcheckError("gave-up", "gave up proving a puzzle minimal: the search passed its limit of guesses");
    if (count === 1 && !gaveUp) clues--;
    else puzzle[cell] = digit;
  }
  return clues;
}

/** Copies a clue to another cell of its row, and to a filled one if it can, so that the number of clues stays. */
function plantDuplicate(puzzle: Uint8Array, solution: Uint8Array, side: number, random: Random): void {
  const row = random.below(side) * side;
  const [from, to] = random.order(side).toSorted((a, b) => Math.sign(puzzle[row + b]!) - Math.sign(puzzle[row + a]!));
  puzzle[row + from!] = puzzle[row + to!] = solution[row + from!]!;
}

export function sudokuGenerator(options: GenerateSudokuOptions, engine: Engine): Generator {
  const { boards: random, faults, isCorrupt } = randomsFor(options);
  const rules = rulesFor("sudoku", options);
  const { cellCount, highest: side, unique, minimal } = rules;
  validateClues(options, rules);
  if (options.corrupt && side < 2) refuse("a 1x1 board has no room for a fault");
  if (rules.complete && minimal) refuse("a complete board is never minimal");
  const clues = options.clues ?? (rules.complete ? cellCount : unique ? undefined : Math.round(cellCount * 0.4));
  const nextGrid = fullGrids(rules, random, engine);
  const attempts = Math.ceil(
    (isClassicNine(rules) && engine.name === "wasm" ? MOST_REMOVALS.classicNine : MOST_REMOVALS.other) /
      cellCount /
      (side > 9 ? side : 1),
  );

  function next(): Uint8Array[] {
    for (let attempt = 0; attempt < attempts; attempt++) {
      const solution = nextGrid();
      const puzzle = solution.slice();
      const left = thinOut(puzzle, minimal ? 0 : (clues ?? 0), rules, random, engine);
      if (clues !== undefined && left !== clues) continue;
      if (isCorrupt()) plantDuplicate(puzzle, solution, side, faults);
      return options.withSolution ? [puzzle, solution] : [puzzle];
    }
    const wanted = `a ${minimal ? "minimal" : "unique"} puzzle with ${clues} clues`;
    throw new GridcheckError(
      "gave-up",
      `gave up on ${wanted} after ${formatCount(attempts)} grids: ask for ${minimal ? "a likelier number" : "more clues"}`,
    );
  }
  return { shape: rules.shape, next };
}
