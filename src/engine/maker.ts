// How an engine makes random boards. Every engine draws the same numbers for the same ends, so a seed means one thing.
import type { Random } from "../boards/random.js";
import type { Cells, Shape } from "../boards/shape.js";
import type { SudokuRules } from "../boards/sudoku.js";
import type { TourRules } from "../boards/tour.js";

/** Which clues may go. If the rules ask for one solution, only those go that leave one. */
export interface Thinning {
  rules: SudokuRules;
  /** Cells that go together or not at all. */
  orbits: readonly (readonly number[])[];
  /** The most clues that may go. */
  spare: number;
  /** For each proof. Past it the clues stay. */
  maxGuesses: number;
}

/** Each method returns a function that works on a view of the workspace, and is good until the method is called again. */
export interface Maker {
  /** Writes a full classic grid. */
  grids(box: Shape, random: Random): (grid: Uint8Array) => void;
  /**
   * Tries each orbit of a full grid once. Returns the numbers of those that went, in order and good until the next
   * call, or undefined if the puzzle must be minimal and a proof gave up.
   */
  thinner(thinning: Thinning, random: Random): (puzzle: Uint8Array) => ArrayLike<number> | undefined;
  /** Writes a tour as a grid, or gives up and returns false. */
  tours(rules: TourRules, random: Random): (grid: Cells) => boolean;
}
