// What a kind of board must say for itself. What is guessed about its looks is in plan/eyes/.
import type { BulkCells } from "../core/codec.js";
import type { Fault } from "../core/fault.js";
import type { Group } from "../core/groups.js";
import type { RuleOptions, Rules } from "../core/rules.js";
import type { Cells, KindName, Shape } from "../core/shape.js";
import type { OwnRule } from "../core/sudoku.js";
import type { Columns } from "../core/table.js";
import type { Form } from "../core/tour.js";
import type { FaultCode } from "../core/verdicts.js";
import type { Engine, Ratings } from "../engine/engine.js";
import type { FormatName, NotationOptions } from "../options/types.js";
import type { Drawn, Picture } from "./picture.js";
import type { Tokenized } from "./tokens.js";

/** How an input writes its cells. */
export interface Notation extends NotationOptions {
  /** Whether a nested list may bring a size of its own. */
  ownSizes?: boolean;
  /** Whether every board does, however it is written. */
  anySize?: boolean;
  /** A packed array of numbers, where only 0 is a blank. Elsewhere -1 is one too. */
  packed?: boolean;
  form?: Form;
  base?: 0 | 1;
  partial?: boolean;
  /** How a path names a square, if not by its number. */
  squares?: "algebraic" | "coordinates";
  /** Whether grids and paths of either sort stand side by side, each with its own base. */
  ownForms?: boolean;
  /** A table's. */
  columns?: Columns;
}

/** Options under which a failing record might pass. */
export interface OtherReading {
  options: RuleOptions & NotationOptions;
  /** The one code that it can cure, where it might hide others by chance. */
  cures?: FaultCode;
}

/** A record, and the earlier one that it has a key in common with. */
export interface Repeat {
  value: unknown;
  notation: Notation;
  key: number;
  code: FaultCode;
  /** The earlier one's, then its own. A row is numbered as a spreadsheet would show it. */
  places: [earlier: { input: string; row: number }, later: { input: string; row: number }];
}

export interface Kind<Own extends Rules = Rules> {
  readonly name: KindName;
  /** As in "found no knight's tour", and "this holds knight's tours". */
  readonly noun: string;
  readonly plural: string;
  /** Whether a record is a board, to be found in an input by its looks. */
  readonly isBoard: boolean;
  /** Whether a cell may be blank, and so whether a board has clues and solutions. */
  readonly hasBlanks: boolean;
  /** Those that a record may bring with it. */
  readonly ownRules: readonly OwnRule[];
  readonly usualShape: Shape;
  readonly usualFormat: FormatName;
  /** Lifts every demand that a board can fail and still equal a valid one. */
  readonly leniency: RuleOptions;

  /** The largest value that a cell may hold. */
  highest(shape: Shape, notation?: Notation): number;
  /** The shape that the options demand, if they do. */
  impliedShape(options: RuleOptions): Shape | undefined;
  /** Refuses what suits no board. Returns whether the rules hold for one shape alone. */
  validate(options: RuleOptions, symmetry: boolean): boolean;
  /** `own` are the rules that each record will add. */
  rules(options: RuleOptions, shape: Shape, own?: readonly OwnRule[]): Own;
  withOwnGroups?(rules: Own, groups: readonly Group[]): Own;
  /** Refuses rules under which boards cannot be compared up to symmetry. */
  requireSymmetry?(rules: Own): void;

  /** Undefined when the value cannot be a board. Knowing `cellCount` settles what would otherwise be guessed. */
  tokenize(raw: unknown, cellCount?: number): Tokenized | undefined;
  /** Whether nested rows of this shape can be a board in their own right. */
  allows(shape: Shape): boolean;
  /** The board that these tokens would fill, where sizes are mixed. */
  filledBy(tokenized: Tokenized, notation: Notation): Shape | undefined;
  /** How a board of this shape is written, where sizes are mixed. */
  notationAt?(notation: Notation, shape: Shape): Notation;
  /** Fills `board`, with BAD_VALUE wherever a cell cannot be read. Returns the first thing wrong with a malformed one. */
  decode(raw: unknown, notation: Notation, shape: Shape, board: Cells): Fault | undefined;
  bulk(notation: Notation): BulkCells | undefined;
  describe(notation: Notation): string[];
  /** Boards with one code, as the output formats hold them. Undefined when they have no such form. */
  standard(boards: Cells, rules: Own, code: FaultCode | "valid"): Cells | undefined;

  /** Every step that needs no search. With `puzzles`, the boards are checked as their solutions. */
  check(engine: Engine, rules: Own, boards: Cells, verdicts: Uint8Array, puzzles?: Cells): void;
  /** The steps on a puzzle alone, most of which search, for the boards that are valid so far. With `solve`, their solutions replace them. */
  search?(engine: Engine, rules: Own, boards: Cells, verdicts: Uint8Array, solve: boolean): Ratings | undefined;
  /** Writes each valid board's number of solutions, up to `limit`. */
  countSolutions?(
    engine: Engine,
    rules: Own,
    boards: Cells,
    verdicts: Uint8Array,
    limit: number,
    counts: Float64Array,
  ): void;
  /** The same number of keys for each record. One that is all zeros is not compared. */
  keys(engine: Engine, rules: Own, boards: Cells, verdicts: Uint8Array, symmetry: boolean): Uint32Array;
  /** For a record that has this one of its keys in common with an earlier one. By default `repeated`. */
  repeatCode?(notation: Notation, key: number): FaultCode;
  repeatFault?(repeat: Repeat): Fault;
  /** How many times as long a board's search or symmetry takes as a classic 9x9's. */
  effort(rules: Own): number;
  /** Where a board is made in steps: how many of each come before its first fault. */
  countSteps?(rules: Own, boards: Cells, verdicts: Uint8Array): Int32Array;

  /** The first fault that needs no search, in a board whose cells are in range. */
  fault(board: Cells, rules: Own, notation: Notation, puzzle?: Cells): Fault | undefined;
  searchFault?(engine: Engine, rules: Own, board: Cells, code: FaultCode, notation: Notation): Fault | undefined;
  /** The simplest first. `example` is a board that failed. */
  otherReadings(notation: Notation, shape: Shape, example: unknown): OtherReading[];
  pictures(drawn: Drawn<Own>): Picture[];
}
