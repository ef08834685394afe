// A binary file that stores its rows by named columns.
import type { Path } from "../core/fields.js";
import type { Engine } from "../engine/engine.js";
import type { Batch } from "./batch.js";
import type { Ahead } from "./parquet/rows.js";
import type { Place } from "./reading.js";
import type { Setup } from "./setup.js";

export interface ColumnFile {
  readonly names: readonly string[];
  readonly rows: number;
  /** Where each value of a row lies, by the schema. */
  readonly paths: readonly Path[];
  /** The stored columns with which pandas labels the rows. */
  readonly indexNames: readonly string[] | undefined;
  /** Columns that are not stored, such as a folder's partition. These come last among the names. */
  readonly implied: readonly { name: string }[];
  /** `names` gives each row's order. A column is read if the file has it and it is `wanted`. */
  firstRows(names: readonly string[], wanted: (column: number) => boolean, count: number): Promise<unknown[][]>;
  /** Some at a time, with exact values. */
  allRows(): AsyncIterable<unknown[][]>;
  /** `isNeeded` says which columns to read beside those that are checked or guarded. */
  batches(
    columns: { names: readonly string[]; isNeeded: (column: number) => boolean },
    setup: Setup,
    engine: Engine,
    place: Place,
    maxRecords: number,
    ahead?: Ahead,
  ): AsyncIterable<Batch>;
}
