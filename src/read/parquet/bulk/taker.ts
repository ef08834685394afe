// A taker reads or clears a leaf's rows in bulk, with no JavaScript value for a cell or a row. It never judges: it stops
// at the first row that it is not sure of, which is then read with care.
import type { Cells } from "../../../core/shape.js";
import type { Engine } from "../../../engine/engine.js";
import type { BatchBuilder } from "../../batch.js";
import type { Setup } from "../../setup.js";
import type { Slice } from "../slices.js";

/** Takes up to `count` rows from `row` on, and returns how many. If it reads a field, it writes them to `boards`. */
export type Taker = (slice: Slice, row: number, count: number, boards: Cells) => number;

/** The row that a taker is compiled from. It was read with care, and is the last in the builder. */
export interface Model {
  slice: Slice;
  row: number;
  builder: BatchBuilder;
  setup: Setup;
  engine: Engine;
}
