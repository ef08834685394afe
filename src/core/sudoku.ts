// A Sudoku's options, and its rules for one size of board.
import type { Constraint, Layout, StatedRules } from "./constraint.js";
import type { Difficulty, RatingRange } from "./difficulty.js";
import { GridcheckError } from "./errors.js";
import type { CluePattern, PatternName } from "./patterns.js";
import type { Primitives } from "./primitives.js";
import { type Cells, type Shape, shapeName, type Size } from "./shape.js";

export const variants = ["latin", "diagonal", "windoku", "anti-knight", "anti-king"] as const;
export type Variant = (typeof variants)[number];

/** An index from 0, "r1c1", or a row and a column. Those count from 1 if no 0 occurs among the cages. */
export type CageCell = number | string | readonly [row: number, column: number] | { row: number; col: number };

export type Cage = ({ sum: number } | { value: number } | { result: number }) &
  ({ cells: readonly CageCell[] } | { indices: readonly CageCell[] });

export interface SudokuRuleOptions {
  size?: Size;
  /** Rows and columns of a box. By default the squarest with no more rows than columns. */
  box?: readonly [rows: number, columns: number];
  variants?: readonly Variant[];
  /** Jigsaw regions in place of boxes: one character a cell, and equal characters form a region. */
  regions?: string;
  /** Further duplicate-free groups, as zero-based cell indices. */
  groups?: readonly (readonly number[])[];
  /** Killer cages: no digit twice in one, and its digits add up to its sum. */
  cages?: readonly Cage[];
  /** An f-puzzles object or link, or any object with its keys. */
  rules?: object | string;
  /** Allow no blank. */
  complete?: boolean;
  /** Require the places of the clues to have this symmetry. */
  pattern?: PatternName;
  /** Require exactly one solution. */
  unique?: boolean;
  /** Require one solution, and that no clue can go. */
  minimal?: boolean;
  /** Require one solution, and rate each classic 9x9 puzzle. */
  rate?: boolean;
  /** Require one solution, and a rating of this level or within this range. */
  difficulty?: Difficulty;
  /** Where a search gives up. Default 1,000,000. */
  maxGuesses?: number;
}

export const ownRuleNames = ["regions", "cages", "rules"] as const;
/** What a field may hold of the rules that each record brings with it. */
export type OwnRule = (typeof ownRuleNames)[number];

export interface SudokuRules extends Pick<StatedRules, "unknown" | "doubt"> {
  readonly kind: "sudoku";
  readonly shape: Shape;
  readonly cellCount: number;
  /** Digits run from 1 to this. */
  readonly highest: number;
  /** Rows, then columns, then boxes or regions, then the rest: the order in which a finding names them. */
  readonly constraints: readonly Constraint[];
  readonly layout: Layout;
  /** Its groups are those of the constraints whose cells must differ. */
  readonly primitives: Primitives<Constraint>;
  /** With those that follow from them, which spare a search many guesses. They are worked out once, when first asked for. */
  readonly forSearch: () => Primitives;
  /** Whether there are more than groups, here or in each record. */
  readonly mayHaveConditions: boolean;
  /** Absent where regions, or nothing, take the boxes' place. */
  readonly box: Shape | undefined;
  /** Only rows, columns and boxes. */
  readonly classic: boolean;
  readonly complete: boolean;
  readonly pattern?: CluePattern;
  readonly unique: boolean;
  readonly minimal: boolean;
  readonly isRated?: boolean;
  readonly difficulty?: RatingRange;
  readonly maxGuesses: number;
  readonly description: string;
}

export const LONGEST_SEARCH_SIDE = 36;

export function requireSearchable({ shape }: Pick<SudokuRules, "shape">, what = "searching is"): void {
  if (shape.rows <= LONGEST_SEARCH_SIDE) return;
  const limit = `${LONGEST_SEARCH_SIDE}x${LONGEST_SEARCH_SIDE}`;
  throw new GridcheckError("past-limit", `${what} limited to ${limit} boards, and this one is ${shapeName(shape)}`);
}

/** Whether the options ask for one solution, or for what implies it. */
export function searches(options: Pick<SudokuRuleOptions, "unique" | "minimal" | "rate" | "difficulty">): boolean {
  return Boolean(options.unique || options.minimal || rates(options));
}

export function rates({ rate, difficulty }: Pick<SudokuRuleOptions, "rate" | "difficulty">): boolean {
  return Boolean(rate || difficulty);
}

/** Whether the answer has no blank, and keeps the puzzle's clues. */
export function completes(answer: Cells, puzzle: Cells): boolean {
  return answer.every((digit, at) => digit > 0 && (puzzle[at] === 0 || puzzle[at] === digit));
}

export function isClassicNine({ classic, box }: SudokuRules): boolean {
  return classic && box?.rows === 3 && box.columns === 3;
}
