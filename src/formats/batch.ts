// Records on their way to a kernel: packed boards, and a way back to what the input said.
import { areaOf, boardAt, type Cells, cellWidth, highestValue, type Shape } from "../boards/shape.js";
import { verdictOf } from "../boards/verdicts.js";
import { toJson } from "../boards/words.js";
import { batchLayout, cellsIn, type Workspace } from "../engine/workspace.js";
import { Damage, decodeBoard } from "../kinds/decode.js";
import type { Notation } from "../kinds/sudoku/symbols.js";

/** Nothing here is worked out until someone asks. */
export interface Records {
  /** The record's board fields, as its reader found them. */
  fields(index: number): unknown[];
  /** The record as a split file holds it. */
  bytes(index: number): Uint8Array;
  /** The same for as many records before `end` as lie side by side from this one on, where that is quicker. */
  stretch?(index: number, end: number): { bytes: Uint8Array; count: number };
  /** Undefined in a binary input. */
  line(index: number): number | undefined;
  /** A copy that outlives the batch. */
  keep(): Records;
}

/** A view of the engine's workspace, good until the next batch is asked for. */
export interface Batch {
  count: number;
  shape: Shape;
  /** For each field, its boards. */
  boards: Cells[];
  /** Verdicts that cells cannot express. The boards concerned are filled with a value out of range. */
  damage: { index: number; field: number; verdict: number }[];
  records: Records;
}

/** A record of a binary input, as a line of JSON. */
export function asJsonLine(names: readonly string[], fields: readonly unknown[]): Uint8Array {
  const record = fields.length === 1 ? fields[0] : Object.fromEntries(names.map((name, at) => [name, fields[at]]));
  return new TextEncoder().encode(`${toJson(record)}\n`);
}

/** Collects records of one shape. */
export class BatchBuilder {
  count = 0;
  readonly shape: Shape;
  readonly cellCount: number;
  readonly cellWidth: number;
  readonly capacity: number;
  readonly fieldStride: number;
  /** For each field, room for `capacity` boards. */
  readonly boards: Cells[] = [];
  readonly #notation: Notation;
  #damage: Batch["damage"] = [];

  constructor(workspace: Workspace, notation: Notation, shape: Shape, fieldCount: number, mostRecords: number) {
    const highest = highestValue(notation.kind, shape);
    this.#notation = notation;
    this.shape = shape;
    this.cellCount = areaOf(shape);
    this.cellWidth = cellWidth(highest);
    const { capacity, fieldStride } = batchLayout(this.cellCount * this.cellWidth, fieldCount);
    this.capacity = Math.min(mostRecords, capacity);
    this.fieldStride = fieldStride;
    for (let field = 0; field < fieldCount; field++) {
      this.boards.push(cellsIn(workspace.cells, highest, this.capacity * this.cellCount, field * this.fieldStride));
    }
  }

  get isFull(): boolean {
    return this.count === this.capacity;
  }

  /** Returns whether every field could be read. */
  add(fields: readonly unknown[]): boolean {
    const index = this.count++;
    let isWhole = true;
    this.boards.forEach((boards, field) => {
      const fault = decodeBoard(fields[field], this.#notation, this.shape, boardAt(boards, index, this.cellCount));
      if (fault instanceof Damage) this.#damage.push({ index, field, verdict: verdictOf(fault.code) });
      if (fault) isWhole = false;
    });
    return isWhole;
  }

  /** Hands over what has been collected, and starts again. */
  take<From extends Records | undefined>(records: From): Omit<Batch, "records"> & { records: From } {
    const { count, shape, cellCount } = this;
    const batch = {
      count,
      shape,
      boards: this.boards.map((boards) => boards.subarray(0, count * cellCount)),
      damage: this.#damage,
      records,
    };
    this.count = 0;
    this.#damage = [];
    return batch;
  }
}
