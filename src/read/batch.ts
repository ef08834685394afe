// Records on their way to a kernel: packed boards, and a way back to what the input said.
import { type Board, Damage, LEFT_OUT } from "../core/codec.js";
import type { OwnRules, StatedRules } from "../core/constraint.js";
import { type ByRole, everyRole, type Field, mapRoles, valueOf } from "../core/fields.js";
import { range } from "../core/lists.js";
import { areaOf, boardAt, cellWidth, type Shape } from "../core/shape.js";
import { toJson } from "../core/values.js";
import { VALID } from "../core/verdicts.js";
import { BATCH_BYTES, batchLayout, cellsIn, type Workspace } from "../engine/workspace.js";
import { type Column, damageOf, SamplesBuilder } from "./column.js";
import { type BoardField, boardOf, type Content, type Guard, type Setup, type Unchecked } from "./setup.js";

/** Nothing here is worked out until someone asks. */
export interface Records {
  /** The record's boards, as its reader found them. `puzzle` is from another input, and the record may quote it. */
  values(index: number, puzzle?: Board): ByRole<unknown>;
  /** For each field, its exact values in these records, which are in order. */
  pick(fields: readonly Field[], indices: readonly number[]): unknown[][];
  unchecked(index: number, puzzle?: Board): Unchecked | undefined;
  ownRules?(index: number): StatedRules | undefined;
  /** The record as a split file holds it. */
  bytes(index: number): Uint8Array;
  /** For a record of arrays: its part of each, as it is stored. */
  arrays?(index: number): unknown[];
  /** `bytes` for as many records before `end` as lie side by side from this one on, where that is quicker. */
  adjacent?(index: number, end: number): { bytes: Uint8Array; count: number };
  /** Undefined in a binary input. */
  line(index: number): number | undefined;
  /** A copy that outlives the batch. */
  keep(): Records;
}

/** A binary record as a split in text holds it. */
export function jsonLineOf(record: unknown): Uint8Array {
  return new TextEncoder().encode(`${toJson(record)}\n`);
}

/** For a format that can read any record of a batch again. */
export abstract class Rereadable implements Records {
  protected readonly setup: Setup;

  constructor(setup: Setup) {
    this.setup = setup;
  }

  protected abstract content(index: number, isExact?: boolean): Content;
  abstract bytes(index: number): Uint8Array;
  abstract keep(): Records;

  values(index: number, puzzle?: Board): ByRole<unknown> {
    const { value } = this.content(index);
    return mapRoles(this.setup.fields, (field) => boardOf(value, field, puzzle));
  }

  pick(fields: readonly Field[], indices: readonly number[]): unknown[][] {
    const columns = fields.map((): unknown[] => []);
    for (const index of fields.length > 0 ? indices : []) {
      const { value } = this.content(index, true);
      fields.forEach((field, at) => columns[at]!.push(value instanceof Damage ? undefined : valueOf(value, field)));
    }
    return columns;
  }

  unchecked(index: number, puzzle?: Board): Unchecked | undefined {
    const content = this.content(index);
    return this.#ownRulesIn(content)?.unreadable ?? this.setup.guard.inRecord({ ...content, puzzle });
  }

  #ownRulesIn({ value }: Content): StatedRules | undefined {
    const { fields, ownRules } = this.setup;
    return ownRules?.(value, fields.board.codec.shapeOf(boardOf(value, fields.board)));
  }

  ownRules(index: number): StatedRules | undefined {
    return this.setup.ownRules && this.#ownRulesIn(this.content(index));
  }

  line(_index: number): number | undefined {
    return undefined;
  }
}

/** A view of the engine's workspace, good until the next batch is asked for. */
export interface Batch extends ByRole<Column> {
  count: number;
  shape: Shape;
  /** The records in which the guard found a board. */
  unchecked: number[];
  /** Absent where no record brings any. */
  ownRules?: OwnRules;
  records: Records;
  /** The scanner has proved every record valid, and kept nothing of them but their count. */
  isProven?: boolean;
}

/** Their rules are many small objects, which cost little only if they are dropped soon. */
const MAX_WITH_OWN_RULES = 64;

const UNDER_UNREADABLE_RULES = new Damage("bad-record", "no answer is right under rules that cannot be read");

interface GrowingColumn extends Column {
  field: BoardField;
  /** Takes the place of the cells and the damage. */
  samples: SamplesBuilder | undefined;
}

/** Collects records of one shape. */
export class BatchBuilder {
  count = 0;
  readonly shape: Shape;
  readonly cellCount: number;
  readonly cellWidth: number;
  readonly capacity: number;
  /** Bytes from one column's cells to the next column's. */
  readonly stride: number;
  /** The board's first. Each has room for `capacity` boards. */
  readonly columns: GrowingColumn[];
  readonly #byRole: ByRole<GrowingColumn>;
  readonly #guard: Guard;
  readonly #unchecked: number[] = [];
  readonly #readOwnRules: Setup["ownRules"];
  /** By the records' places. */
  #ownRules = new Map<number, StatedRules>();
  #sampledCells = 0;

  constructor(
    workspace: Pick<Workspace, "cells">,
    { fields, guard, ownRules }: Setup,
    shape: Shape,
    maxRecords: number,
  ) {
    const highest = fields.board.codec.highest(shape);
    this.#guard = guard;
    this.#readOwnRules = ownRules;
    this.shape = shape;
    this.cellCount = areaOf(shape);
    this.cellWidth = cellWidth(highest);
    const { capacity, fieldStride } = batchLayout(this.cellCount * this.cellWidth, everyRole(fields).length);
    this.capacity = Math.min(maxRecords, capacity);
    this.stride = fieldStride;
    this.#byRole = mapRoles(fields, (field, at) => ({
      field,
      cells: cellsIn(workspace.cells, highest, this.capacity * this.cellCount, at * fieldStride),
      damage: [],
      samples: field.hasSamples ? new SamplesBuilder(field.codec, shape) : undefined,
    }));
    this.columns = everyRole(this.#byRole);
  }

  get isFull(): boolean {
    return this.count === this.capacity || this.roomForRules === 0 || this.#sampledCells >= BATCH_BYTES;
  }

  /** Those that the last record brought. */
  get lastRules(): StatedRules | undefined {
    return this.#ownRules.get(this.count - 1);
  }

  /** How many more records may bring rules. */
  get roomForRules(): number {
    return MAX_WITH_OWN_RULES - this.#ownRules.size;
  }

  /** For a record that is added in bulk. */
  setRules(index: number, own: StatedRules): void {
    this.#ownRules.set(index, own);
  }

  /** Returns whether the whole record could be read, as one board a field. */
  add(content: Content): boolean {
    const index = this.count++;
    let isWhole = !this.#guard.inRecord(content);
    if (!isWhole) this.#unchecked.push(index);
    const own = this.#readOwnRules?.(content.value, this.shape);
    if (own) this.#ownRules.set(index, own);
    const flaw = own?.unreadable && UNDER_UNREADABLE_RULES;
    for (const { field, cells, damage, samples } of this.columns) {
      const value = boardOf(content.value, field);
      if (samples) {
        samples.add(value, flaw);
        this.#sampledCells = Math.max(this.#sampledCells, samples.cellCount);
        isWhole = false;
        continue;
      }
      if (flaw) damage.push(...damageOf(index, flaw));
      if (value === LEFT_OUT) {
        boardAt(cells, index, this.cellCount).fill(0);
        damage.push({ index, verdict: VALID });
        isWhole = false;
        continue;
      }
      const fault = field.codec.decode(value, this.shape, boardAt(cells, index, this.cellCount));
      if (fault) damage.push(...damageOf(index, fault));
      if (fault) isWhole = false;
    }
    return isWhole;
  }

  /** Hands over what has been collected, and starts again. */
  take(records: Records): Batch {
    const { count, shape, cellCount } = this;
    const { board, references, solutions } = mapRoles(
      this.#byRole,
      ({ cells, damage, samples }): Column =>
        samples?.take() ?? { cells: cells.subarray(0, count * cellCount), damage: damage.splice(0) },
    );
    const ownRules = this.#ownRules.size > 0 ? range(count).map((index) => this.#ownRules.get(index)) : undefined;
    if (ownRules) this.#ownRules = new Map();
    this.count = this.#sampledCells = 0;
    return {
      count,
      shape,
      board,
      references,
      solutions,
      unchecked: this.#unchecked.splice(0),
      ownRules,
      records,
    };
  }
}

export type RecordChanges = Partial<Records> & Pick<Records, "keep">;

/** The same records but for the `changes`. Each is the one at `placeOf` its index. */
export function recordsLike(
  records: Records,
  changes: RecordChanges,
  placeOf = (index: number): number => index,
): Records {
  return {
    values: (index, puzzle) => records.values(placeOf(index), puzzle),
    pick: (fields, indices) => records.pick(fields, indices.map(placeOf)),
    unchecked: (index, puzzle) => records.unchecked(placeOf(index), puzzle),
    ownRules: (index) => records.ownRules?.(placeOf(index)),
    bytes: (index) => records.bytes(placeOf(index)),
    arrays: (index) => records.arrays?.(placeOf(index)) ?? [],
    line: (index) => records.line(placeOf(index)),
    ...changes,
  };
}
