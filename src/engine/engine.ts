// What an engine does. Arrays passed to it must be views of its workspace. A batch has as many boards as verdicts.
import type { BoardRules } from "../core/rules.js";
import type { Cells } from "../core/shape.js";
import type { SudokuRules } from "../core/sudoku.js";
import type { BoardStyle, RecordWriter } from "./formatter.js";
import type { Classes, ItemType } from "./items.js";
import type { Maker } from "./maker.js";
import type { Scanner } from "./pattern.js";
import { KEY_WORDS, type Workspace } from "./workspace.js";

export const engineNames = ["wasm", "ts"] as const;
export type EngineName = (typeof engineNames)[number];

export interface SearchLimits {
  /** Stop at this many solutions. */
  limit: number;
  maxGuesses: number;
  /** Other than 0, makes the guesses random. */
  seed?: number;
  /** How many solutions to return, if not two. Together they may have MAX_KEPT_CELLS. */
  kept?: number;
}

/** A search writes the solutions that it keeps into the workspace's spare region, after the board. */
export const MAX_KEPT_CELLS = 4_000_000;

export interface SearchResult {
  count: number;
  gaveUp: boolean;
  /** The first, as many as are kept. */
  solutions: Uint8Array[];
}

/** For each record: the answer's cells that equal the reference's, those of them on a blank, and the puzzle's blanks. */
export interface Matches {
  cellsRight: Int32Array;
  blanksRight: Int32Array;
  blanks: Int32Array;
}

/** For each record: its rating times ten, and the dearest technique's place in `techniques`. Both are UNRATED if it has none. */
export interface Ratings {
  tenths: Uint8Array;
  techniques: Uint8Array;
}

/** Each value picks a text, which follows the label. With `hasDigits`, a negative value picks the first, and any other follows the second. */
export interface TextColumn {
  values: ArrayLike<number>;
  label: string;
  texts: readonly string[];
  hasDigits: boolean;
}

export interface SeenSet {
  /**
   * Takes a batch of entries of ENTRY_WORDS words: a key, then the board's record and line. Returns for each the number
   * of the earlier entry with its key, or -1. With `add`, entries with a new key join the set.
   */
  lookUp(entries: Uint32Array, add: boolean): Int32Array;
  /** The record and line of an entry. */
  origin(entry: number): Uint32Array;
}

export const ENTRY_WORDS = KEY_WORDS + 2;

/** For a batch whose records bring rules of their own: each board's, which take the place of the batch's. */
export type RulesOfEach = readonly SudokuRules[];

export interface Engine {
  readonly name: EngineName;
  readonly workspace: Workspace;
  /** Reads regular records without the host's help. The plain engine has none, so the readers see every record. */
  readonly scanner?: Scanner;
  readonly maker: Maker;

  /** Converts integers to cells, less `offset`. `blanks` come out as 0, and a value that does not fit out of range. */
  unpack(items: Uint8Array, type: ItemType, offset: number, cells: Cells, blanks?: readonly number[]): void;
  /** Converts each cell's scores to the number of the largest. One with no mark is a blank. */
  unpackClasses(items: Uint8Array, type: ItemType, classes: Classes, cells: Cells): void;
  /** The range of each cell, then the primitives of a Sudoku or the moves of a tour. */
  check(rules: BoardRules, boards: Cells, verdicts: Uint8Array, each?: RulesOfEach): void;

  // These three look only at the boards that are valid so far.
  /** No blanks, and every clue kept. */
  checkSolutions(rules: BoardRules, puzzles: Cells, solutions: Cells, verdicts: Uint8Array): void;
  /** With `solve`, each board that passes is replaced by its solution. */
  checkUnique(rules: SudokuRules, boards: Cells, verdicts: Uint8Array, solve: boolean, each?: RulesOfEach): void;
  /** The engines' keys are equal, except for Sudoku up to symmetry. */
  writeKeys(rules: BoardRules, boards: Cells, verdicts: Uint8Array, symmetry: boolean, keys: Uint32Array): void;

  /** Where a reference lacks a digit there is nothing to compare with, and the counts are -1. The result outlives the batch. */
  countMatches(puzzles: Cells, references: Cells, answers: Cells, side: number): Matches;
  /** For a board that breaks no rule. It may lie outside the workspace. */
  findSolutions(rules: SudokuRules, board: Cells, limits: SearchLimits): SearchResult;
  /** For the valid ones of classic 9x9 boards with one solution. A rating may stop once it is past `ceiling` tenths. The result outlives the batch. */
  rate(boards: Cells, verdicts: Uint8Array, ceiling?: number): Ratings;
  /** Keeps the fault of lower rank in each pair. */
  mergeVerdicts(into: Uint8Array, from: Uint8Array): void;
  countVerdict(verdicts: Uint8Array, verdict: number): number;
  /** Row after row as UTF-8, using the whole workspace. Undefined if that is too small. The plain engine leaves it to strings. */
  formatRows?(columns: readonly TextColumn[], count: number): Uint8Array | undefined;
  /** The writer is good until this is called again. */
  formatter(style: BoardStyle): RecordWriter;
  createSeenSet(most?: number): SeenSet;
}

/** Records by verdict. */
export function countVerdicts(engine: Engine, verdicts: Uint8Array): number[] {
  const counts: number[] = [];
  for (let left = verdicts.length; left > 0; left -= counts.at(-1)!)
    counts.push(engine.countVerdict(verdicts, counts.length));
  return counts;
}
