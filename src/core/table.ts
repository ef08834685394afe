// Tables: timetables, seat maps and spreadsheets, in which nothing may be booked twice.
import type { Shape } from "./shape.js";

export const lineNames = ["row", "column"] as const;
export type LineName = (typeof lineNames)[number];

/** Names, or numbers from 1. */
type ColumnChoices = string | number | readonly (string | number)[];

export interface TableOptions {
  /** No two rows may agree in all of a key's columns. A key is a list of names, or one text with commas between them. */
  key?: string | readonly (string | readonly string[])[];
  /** No value may occur twice in a row, or in a column. The header and the first column are left out. */
  each?: LineName | readonly LineName[];
  /** In these columns, an empty cell repeats the one above. */
  fillDown?: ColumnChoices;
  /** These columns of a key may be empty in half of the rows or more. */
  allowEmpty?: ColumnChoices;
  /** The header's row in CSV or a workbook, from 1, or 0 for none. By default it is looked for. */
  header?: number;
}

/** A row reaches the engine as its hashes: one for each key, and under `each` column, one for each cell. */
export interface TableRules {
  readonly kind: "table";
  readonly shape: Shape;
  readonly cellCount: number;
  readonly highest: number;
  readonly description: string;
}

/** What a table's plan knows of its columns. */
export interface Columns {
  names: string[];
  /** Where each lies in a record. */
  paths: (string | number)[][];
  /** Each key's columns. */
  keys: number[][];
  each: LineName[];
  /** The columns that `each` looks at, and those that label the rows. */
  grid: number[];
  labels: number[];
  fillDown: number[];
  allowEmpty: number[];
  /** Keeps this table's columns apart from those of others in the run. */
  title: string;
}

export function readColumns({ keys, grid }: Columns): number[] {
  return [...new Set([...keys.flat(), ...grid])];
}

/** The columns that share a hash, in the order of a row's hashes. */
export function hashedColumns({ keys, each, grid }: Columns): number[][] {
  return each.includes("column") ? [...keys, ...grid.map((column) => [column])] : keys;
}
