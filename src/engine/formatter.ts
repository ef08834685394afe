// How an engine writes boards as text.
import type { Cells, Shape } from "../core/shape.js";

/** It is all ASCII: at most 16 characters a mark, and 8 for a cell with the gap after it. */
export interface BoardStyle {
  shape: Shape;
  /** For each value that a cell may hold. */
  texts: readonly string[];
  betweenCells: string;
  betweenRows: string;
  /** What goes before a record, then what goes after each of its one or two boards. */
  aroundBoards: readonly string[];
}

/** Writes whole records, whose boards lie back to back and need not be in the workspace. `into` must copy what it is given. */
export type RecordWriter = (boards: Cells, into: { add(bytes: Uint8Array): void }) => void;
