// Puzzles with rules of their own: a design draws the rules on a full grid, and then clues are taken out.
import { GridcheckError } from "../../core/errors.js";
import { shapeName } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import { refuse } from "../../core/validate.js";
import { formatCount, plural } from "../../core/words.js";
import type { Engine } from "../../engine/engine.js";
import type { DesignName } from "../../options/types.js";
import { puzzles, rulesFor, rulesWith } from "../../puzzles/index.js";
import { sudokuFault } from "../../puzzles/sudoku/faults.js";
import { Carver } from "../carver.js";
import { cluesToLeave, plantDuplicate } from "../clues.js";
import { fullGrids } from "../full-grid.js";
import { type Generator, randomsFor } from "../options.js";
import type { GenerateSudokuOptions } from "../sudoku.js";
import type { Design } from "./design.js";
import { jigsaw } from "./jigsaw.js";
import { killer } from "./killer.js";
import { kropki } from "./kropki.js";
import { arrow, thermo } from "./lines.js";

const designs: Record<DesignName, Design> = { killer, jigsaw, thermo, kropki, arrow };

const [SHORTEST_SIDE, LONGEST_SIDE] = [4, 9];
const CHUNK_SIZE = 8;
/** So many in a row make the job give up. */
const MAX_MISSES = 400;
/** Guesses allowed for each clue that is removed under `--clues`. Without it, a clue goes only if that takes no guess. */
const DEEP_GUESSES = 100;

function rulesToMake(name: DesignName, options: GenerateSudokuOptions): SudokuRules {
  const made = `--make ${name}`;
  if (options.difficulty) refuse(`ratings are for classic 9x9 Sudoku, so ${made} takes no --difficulty`);
  if (options.symmetry) refuse(`only classic Sudoku can be compared up to symmetry, so ${made} takes no --symmetry`);
  if (options.complete) refuse(`a full grid needs no further rules, so ${made} takes no --complete`);
  if (name === "jigsaw" && (options.box ?? options.regions) !== undefined)
    refuse(`${made} draws its own regions, so it takes no --box or --regions`);
  const shape = puzzles.sudoku.impliedShape(options) ?? puzzles.sudoku.usualShape;
  if (shape.rows < SHORTEST_SIDE || shape.rows > LONGEST_SIDE)
    refuse(`${made} is for 4x4 to 9x9 boards, not ${shapeName(shape)}`);
  return rulesFor("sudoku", { ...options, unique: true }, shape, [designs[name].role]);
}

/** Whether the puzzle would not have this one solution under these rules alone. */
function needsMoreThan(rules: SudokuRules, puzzle: Uint8Array, solution: Uint8Array, engine: Engine): boolean {
  if (sudokuFault(solution, rules, {})) return true;
  return engine.findSolutions(rules, puzzle, { limit: 2, maxGuesses: Infinity }).count > 1;
}

export function designGenerator(name: DesignName, options: GenerateSudokuOptions, engine: Engine): Generator {
  const { boards: random, faults, isCorrupt } = randomsFor(options);
  const [design, rules] = [designs[name], rulesToMake(name, options)];
  const { cellCount, highest: side, minimal } = rules;
  const { orbits, clues } = cluesToLeave(options, design.role === "regions" ? { ...rules, classic: false } : rules);
  const maxGuesses = minimal ? rules.maxGuesses : Math.min(rules.maxGuesses, clues === undefined ? 0 : DEEP_GUESSES);
  const fillGrid = fullGrids(rules, random, engine);
  return {
    rules,
    chunkSize: CHUNK_SIZE,
    attempt(record: Uint8Array) {
      const puzzle = record.subarray(0, cellCount);
      const nextGrid = (): Uint8Array => (fillGrid(puzzle), puzzle.slice());
      const draft = design.draw({ rules, random, engine, nextGrid });
      if (!draft) return false;
      const { solution, constraints } = draft;
      const own = rulesWith(rules, { constraints });
      if (own.unknown || sudokuFault(solution, own, {})) return false;
      puzzle.set(solution);
      if (design.needsNoClue && !clues) puzzle.fill(0);
      else if (!new Carver({ ...own, maxGuesses }, orbits, clues, random, engine).carve(puzzle, solution)) return false;
      if (!needsMoreThan(rules, puzzle, solution, engine)) return false;
      if (isCorrupt()) plantDuplicate(puzzle, solution, side, faults);
      if (options.withSolution) record.set(solution, cellCount);
      return { constraints };
    },
    givingUp(misses) {
      if (misses < MAX_MISSES) return undefined;
      const reason =
        clues === undefined
          ? "none suited the other rules"
          : `none with ${plural(clues, "clue")} had one solution and needed its rules for that. Leave out --clues, or ask for another number`;
      return new GridcheckError("gave-up", `gave up on --make ${name} after ${formatCount(misses)} tries: ${reason}`);
    },
  };
}
