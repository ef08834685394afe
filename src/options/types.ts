// The options as callers see them.
import type { RuleOptions } from "../core/rules.js";
import type { KindName } from "../core/shape.js";
import type { TableOptions } from "../core/table.js";
import type { EngineOptions } from "../engine/index.js";

export const layoutNames = ["lines", "grids", "text", "moves", "json", "npy", "parquet", "arrow"] as const;
export type LayoutName = (typeof layoutNames)[number];

/** What `convert` and `generate` write. */
export const formatNames = ["line", "grid", "jsonl", "npy", "csv", "parquet", "npz", "pack", "link", "html"] as const;
export type FormatName = (typeof formatNames)[number];

/** What `--make` makes. */
export const designNames = ["killer", "jigsaw", "thermo", "kropki", "arrow"] as const;
export type DesignName = (typeof designNames)[number];

export const MAX_THREADS = 256;

/** A field's name, or its number from 1. */
export type FieldChoice = string | number;

export interface NotationOptions {
  /** The Sudoku symbols, in order. */
  alphabet?: string;
  /** Subtracted from every numeric Sudoku cell. */
  offset?: number;
  /** A character that marks an empty Sudoku cell, besides the usual ones. */
  blank?: string;
  /** Restore leading zeros that a spreadsheet dropped. */
  padZeros?: boolean;
}

/** Each of these overrides what detection would find. */
export interface ReadOptions extends NotationOptions {
  layout?: LayoutName;
  /** The field that holds the board. */
  field?: FieldChoice;
  /** The fields that hold its solutions, or "none". */
  solution?: FieldChoice | readonly FieldChoice[];
  /** The field that holds the known solution. It is checked like the others, and they are scored against it. */
  reference?: FieldChoice;
  /** The field that holds each record's jigsaw map. */
  regionsField?: FieldChoice;
  /** The field that holds each record's killer cages. */
  cagesField?: FieldChoice;
  /** Solutions are lists of answers, or under `join` rows that repeat an id. A list in the first records needs no option. */
  samples?: boolean;
  /** Each two boards are one record: a puzzle, then its solution. */
  alternate?: boolean;
  /** Take each board out of the prose in its field. */
  extract?: boolean;
  /** Fields, or files of an archive, to pass over even if they hold boards. "comments" is the text between records. */
  ignore?: FieldChoice | readonly FieldChoice[];
}

export interface CheckOptions extends Omit<RuleOptions, "size">, ReadOptions, TableOptions, EngineOptions {
  kind: KindName;
  /** With "any", each record has the size that its cells fill. */
  size?: RuleOptions["size"] | "any";
  /** Fail a board that occurred earlier in the run. */
  distinct?: boolean;
  /** Compare boards up to symmetry. */
  symmetry?: boolean;
  /** Add the spread of clue counts to the summary. */
  stats?: boolean;
  /** Pair the records of solution and reference files with the puzzles by this field, not by position. */
  join?: FieldChoice;
  /** Fields of the input to copy into the results. */
  keep?: FieldChoice | readonly FieldChoice[];
  /** Add totals and scores for each value of this field. Without one of that name, "clues" and "level" are worked out. */
  by?: FieldChoice;
  /** Stop at the first finding. */
  failFast?: boolean;
}
