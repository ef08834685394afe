// Takes clues out of a full grid.
import type { RatingRange } from "../core/difficulty.js";
import { GridcheckError } from "../core/errors.js";
import type { Random } from "../core/random.js";
import type { SudokuRules } from "../core/sudoku.js";
import { HARDEST } from "../core/techniques.js";
import type { Engine } from "../engine/engine.js";
import type { Thinner } from "../engine/maker.js";
import { rateOne } from "../puzzles/sudoku/search.js";

/** On a large board a proof may take hours. Past this many guesses the clue stays, which is always safe. */
const LARGE_BOARD_GUESSES = 50;

type Orbit = readonly number[];

function unproven(): never {
  throw new GridcheckError("gave-up", "gave up proving a puzzle minimal: the search passed its limit of guesses");
}

export class Carver {
  readonly #rules: SudokuRules;
  readonly #orbits: readonly Orbit[];
  readonly #clues: number | undefined;
  readonly #engine: Engine;
  readonly #thinner: Thinner;

  /** Clues go an orbit at a time, until there are `clues` or no more can go. */
  constructor(rules: SudokuRules, orbits: readonly Orbit[], clues: number | undefined, random: Random, engine: Engine) {
    [this.#rules, this.#orbits, this.#clues, this.#engine] = [rules, orbits, clues, engine];
    const { cellCount, highest: side, minimal, maxGuesses: most } = rules;
    const maxGuesses = side <= 9 || minimal ? most : Math.min(most, LARGE_BOARD_GUESSES);
    const spare = cellCount - (minimal ? 0 : (clues ?? 0));
    this.#thinner = engine.maker.thinner({ rules, orbits, spare, maxGuesses }, random);
  }

  #hasSpareClue(puzzle: Uint8Array): boolean {
    const limits = { limit: 2, maxGuesses: this.#rules.maxGuesses };
    return puzzle.some((clue, cell) => {
      if (clue === 0) return false;
      const { count, gaveUp } = this.#engine.findSolutions(this.#rules, puzzle.with(cell, 0), limits);
      return gaveUp ? unproven() : count === 1;
    });
  }

  /** A puzzle that is too hard gets its latest clues back, where their number is free. */
  #meetsDifficulty(puzzle: Uint8Array, solution: Uint8Array, removed: number[], { least, most }: RatingRange): boolean {
    // With no upper bound, it is enough to know that the lower one is reached.
    if (most >= HARDEST) return least === 0 || rateOne(this.#engine, puzzle, least - 1).tenths >= least;
    for (;;) {
      const { tenths } = rateOne(this.#engine, puzzle, most);
      if (tenths <= most) return tenths >= least;
      if (this.#clues !== undefined || this.#rules.minimal) return false;
      for (const cell of this.#orbits[removed.pop()!]!) puzzle[cell] = solution[cell]!;
    }
  }

  /** `puzzle` starts as a copy of its solution. False if what comes of it misses what was asked. */
  carve(puzzle: Uint8Array, solution: Uint8Array): boolean {
    const { minimal, pattern, difficulty } = this.#rules;
    const gone = this.#thinner.thinOut(puzzle);
    if (gone < 0) unproven();
    const left = puzzle.length - gone;
    if (left !== (this.#clues ?? left)) return false;
    // Where a whole orbit must stay, one of its clues may still be to spare.
    if (minimal && pattern && this.#hasSpareClue(puzzle)) return false;
    return !difficulty || this.#meetsDifficulty(puzzle, solution, this.#thinner.removed(), difficulty);
  }
}
