// One board as people write it in code, read into cells and given its rules.
import { Damage } from "../core/codec.js";
import { GIVENS } from "../core/f-puzzles.js";
import type { Fault } from "../core/fault.js";
import { valueAt } from "../core/fields.js";
import type { Rules } from "../core/rules.js";
import { areaOf, type BoardKindName, type Shape, squareOf, withinLimit } from "../core/shape.js";
import type { SudokuRuleOptions } from "../core/sudoku.js";
import { isRow } from "../core/values.js";
import { verdictOf } from "../core/verdicts.js";
import { notationsFor } from "../detect/notation.js";
import type { Engine } from "../engine/engine.js";
import { cellsIn } from "../engine/workspace.js";
import { Finder } from "../find/finder.js";
import type { NotationOptions } from "../options/types.js";
import { validateOptions } from "../options/validate.js";
import { puzzles, rulesFor, rulesWith } from "../puzzles/index.js";
import type { Notation } from "../puzzles/notation.js";
import type { Puzzle } from "../puzzles/puzzle.js";
import { Collector } from "../puzzles/sudoku/rule-fields/collector.js";
import { collectRules } from "../puzzles/sudoku/rule-fields/reader.js";
import type { Column } from "../read/column.js";
import type { SudokuOptions as RuleOptions, TourOptions } from "./arrays.js";

export type SudokuOptions = RuleOptions & NotationOptions;

/** Rows of digits with "." or 0 for a blank, or the same in one list or one string. Or an f-puzzles object or link. */
export type SudokuBoard =
  | { readonly grid: readonly (readonly object[])[]; readonly [key: string]: unknown }
  | string
  | ArrayLike<string | number | null>
  | readonly ArrayLike<string | number | null>[];
/** Rows of steps or one flat list, or a path that names its squares. */
export type Tour = string | ArrayLike<string> | ArrayLike<number> | readonly ArrayLike<number>[] | readonly Square[];
type Square = { row: number; col: number } | { r: number; c: number } | { x: number; y: number };

/** A board of no possible shape is measured against the usual one. */
function ownShape(kind: Puzzle, board: unknown): Shape {
  const { tokens = [], rows } = kind.codec.tokenize(board) ?? {};
  const shape = rows && !kind.hasBlanks ? { rows: rows.length, columns: rows[0] || 1 } : squareOf(tokens.length);
  return shape && kind.codec.allows(shape) ? shape : kind.usualShape;
}

export interface Reading {
  shape: Shape;
  notation: Notation;
  cells: Int32Array;
  /** Why the board is malformed, if it is. */
  fault: Fault | undefined;
}

export function readAs(kind: Puzzle, board: unknown, shape: Shape, notation: Notation): Reading {
  const cells = new Int32Array(areaOf(withinLimit(kind.name, shape)));
  return { shape, notation, cells, fault: kind.decode(board, notation, shape, cells) };
}

function readingOf(kind: Puzzle, board: unknown, options: SudokuOptions & TourOptions): Reading {
  const { alphabet, blank, offset, padZeros, form, base, partial } = options;
  const given = kind.impliedShape(options);
  const own = given ?? ownShape(kind, board);
  const plain = { alphabet, blank, offset, padZeros, form, base, partial, packed: ArrayBuffer.isView(board) };
  // Detection would find nothing else in a board that reads as it is, unless its rows could be (row, column) pairs.
  const asItIs = own.columns === 2 ? undefined : readAs(kind, board, own, plain);
  if (asItIs && !asItIs.fault) return asItIs;
  const seen = new Finder(kind, {}).classify(board);
  const shape = given ?? (seen?.squares && seen.shape) ?? own;
  // Where a file would be ambiguous, the likeliest reading is taken: 0 is a blank.
  const [found] = notationsFor(
    { boards: [board], shape, squares: seen?.squares },
    { ...options, kind, ignore: [] },
    () => {},
  );
  return readAs(kind, board, shape, { ...plain, ...found });
}

export interface Problem<Of extends Rules> {
  /** The board as it is written, without any rules around it. */
  value: unknown;
  reading: Reading;
  rules: Of;
}

export function problemOf<Of extends BoardKindName>(
  name: Of,
  board: unknown,
  options: SudokuOptions & TourOptions,
  overrides?: SudokuRuleOptions,
): Problem<Rules & { kind: Of }> {
  validateOptions("one board", "board", options, name);
  const givens = name === "sudoku" && !isRow(board) ? valueAt(board, [GIVENS]) : undefined;
  const reading = readingOf(puzzles[name], givens ?? board, options);
  const { shape, notation } = reading;
  const rules = rulesFor(name, { ...options, ...overrides, form: notation.form, base: notation.base }, shape);
  const own =
    givens === undefined
      ? undefined
      : collectRules(board, new Collector(shape.rows), { read: new Map([[GIVENS, true]]) }).finish();
  if (!own?.unreadable) return { value: givens ?? board, reading, rules: rulesWith(rules, own) };
  const value = new Damage("bad-record", `${own.unreadable.field}: ${own.unreadable.message}`);
  return { value, reading: readAs(puzzles[name], value, shape, notation), rules };
}

/** As the workspace's column number `at`. */
export function columnOf({ workspace }: Engine, { cells: read, fault }: Reading, rules: Rules, at = 0): Column {
  const cells = cellsIn(workspace.cells, rules.highest, read.length, at * Int32Array.BYTES_PER_ELEMENT * read.length);
  cells.set(read);
  return { cells, damage: fault ? [{ index: 0, verdict: verdictOf(fault.code) }] : [] };
}
