// NumPy arrays of boards.
import type { Codec } from "../../core/codec.js";
import { GridcheckError } from "../../core/errors.js";
import { inRows, range } from "../../core/lists.js";
import { firstSample, Samples } from "../../core/samples.js";
import { areaOf, boardAt, cellWidth, shapeName } from "../../core/shape.js";
import { formatCount } from "../../core/words.js";
import type { Engine } from "../../engine/engine.js";
import { cellOfClasses, type Classes, type ItemType, readItem, viewOf } from "../../engine/items.js";
import { cellsIn, BATCH_BYTES, batchLayout, MAX_RECORD_BYTES } from "../../engine/workspace.js";
import type { ByteStream } from "../../io/stream.js";
import { jsonLineOf, type Records, Rereadable } from "../batch.js";
import { type Column, damageOf } from "../column.js";
import type { Place, Reading } from "../reading.js";
import type { Content, Setup } from "../setup.js";

/** How one array lays out its records. */
export interface NpyFormat {
  layout: "npy";
  item: ItemType;
  /** Cells in a board, and in each of its rows if it has rows. */
  items: number;
  columns: number | undefined;
  /** Boards in a record, if it has an axis for them. */
  samples?: number;
  /** Present if a cell has an axis of scores. */
  classes?: Classes;
}

export function recordBytes({ item, items, samples = 1, classes }: NpyFormat): number {
  return item.bytes * items * samples * (classes?.count ?? 1);
}

/** A record's axes. */
export function dimensionsOf({ items, columns, samples, classes }: NpyFormat): number[] {
  return [samples ?? [], columns ? [items / columns, columns] : items, classes?.count ?? []].flat(2);
}

function boardIn(view: DataView, index: number, { item, items, columns, classes }: NpyFormat): unknown {
  const cellAt = (at: number): unknown => (classes ? cellOfClasses(view, at, item, classes) : readItem(view, at, item));
  const cells = range(items).map((at) => cellAt(index * items + at));
  return columns ? inRows(cells, columns) : cells;
}

function recordIn(bytes: Uint8Array, index: number, format: NpyFormat): unknown {
  const [view, { samples }] = [viewOf(bytes), format];
  return samples
    ? new Samples(range(samples).map((at) => boardIn(view, index * samples + at, format)))
    : boardIn(view, index, format);
}

export function requireRecordBytes(bytes: number): void {
  if (bytes > MAX_RECORD_BYTES) throw new GridcheckError("past-limit", "a record is longer than the limit of 16 MiB");
}

const SAMPLE_BYTES = 16 * 1024;

/** The first of `count` records, or their first samples. They stay in the stream. */
export async function sampleNpy(stream: ByteStream, format: NpyFormat, count: number): Promise<unknown[]> {
  const stride = recordBytes(format);
  requireRecordBytes(stride);
  const { bytes } = await stream.peek(Math.min(count, Math.ceil(SAMPLE_BYTES / stride)) * stride);
  return range(Math.floor(bytes.length / stride)).map((index) => firstSample(recordIn(bytes, index, format)));
}

export class NpyRecords extends Rereadable {
  /** Where the batch lies in the input. */
  readonly extent: { offset: number; length: number };
  readonly #format: NpyFormat;
  readonly #items: () => Uint8Array;

  constructor(setup: Setup, format: NpyFormat, extent: NpyRecords["extent"], items: () => Uint8Array) {
    super(setup);
    this.#format = format;
    this.extent = extent;
    this.#items = items;
  }

  protected content(index: number): Content {
    return { value: recordIn(this.#items(), index, this.#format) };
  }

  bytes(index: number): Uint8Array {
    return jsonLineOf(this.arrays(index)[0]);
  }

  arrays(index: number): unknown[] {
    const [view, { item }] = [viewOf(this.#items()), this.#format];
    const count = recordBytes(this.#format) / item.bytes;
    const items = range(count).map((at) => readItem(view, index * count + at, item));
    return dimensionsOf(this.#format).reduceRight<unknown[]>((inner, length) => inRows(inner, length), items);
  }

  keep(): Records {
    const items = this.#items().slice();
    return new NpyRecords(this.setup, this.#format, this.extent, () => items);
  }
}

/** Whether the items need no conversion. A negative byte must come out too high to be a cell. */
function areCells({ item, classes }: NpyFormat, codec: Codec): boolean {
  const isSigned = item.family === "int";
  if (classes || (isSigned && codec.bulk?.blanks?.includes(-1))) return false;
  return item.bytes === 1 && codec.highest(codec.shape) < (isSigned ? 128 : 255) && codec.bulk?.offset === 0;
}

/** Reads the records from `place` up to the position `until`. Bytes that are already cells are checked where they land. */
export function* readNpy(
  format: NpyFormat,
  setup: Setup,
  engine: Engine,
  place: Place,
  maxRecords: number,
  until: number,
): Reading {
  const { codec } = setup.fields.board;
  const offset = codec.bulk?.offset;
  const stride = recordBytes(format);
  const { samples = 1, classes } = format;
  const cellCount = areaOf(codec.shape);
  const highest = codec.highest(codec.shape);
  const recordCells = samples * cellCount;
  const capacity = Math.min(
    maxRecords,
    Math.ceil(BATCH_BYTES / stride),
    batchLayout(recordCells * cellWidth(highest), 1).capacity,
  );
  if (recordCells * cellWidth(highest) > engine.workspace.cells.length)
    throw new GridcheckError("past-limit", `there are too many samples for ${shapeName(codec.shape)} boards`);
  const isReady = areCells(format, codec);
  const buffer = (isReady ? engine.workspace.cells : engine.workspace.text).subarray(0, capacity * stride);
  for (let held = 0; place.offset < until;) {
    const length = yield buffer.subarray(held, until - place.offset);
    if (length === 0) {
      const missing = formatCount(until - place.offset - held);
      throw new GridcheckError("damaged", `the array is truncated: ${missing} bytes are missing from its end`);
    }
    held += length;
    const count = Math.floor(held / stride);
    if (count === 0) continue;
    const items = buffer.subarray(0, count * stride);
    const damage: Column["damage"] = [];
    const cells = cellsIn(engine.workspace.cells, highest, count * recordCells);
    if (offset === undefined)
      for (const index of range(count * samples)) {
        const fault = codec.decode(
          boardIn(viewOf(items), index, format),
          codec.shape,
          boardAt(cells, index, cellCount),
        );
        damage.push(...damageOf(index, fault));
      }
    else if (classes) engine.unpackClasses(items, format.item, { ...classes, lowest: classes.lowest - offset }, cells);
    else if (!isReady) engine.unpack(items, format.item, offset, cells, codec.bulk?.blanks);
    const starts = format.samples ? Int32Array.from(range(count + 1), (index) => index * samples) : undefined;
    const records = new NpyRecords(setup, format, { offset: place.offset, length: items.length }, () => items);
    place.offset += items.length;
    yield {
      count,
      shape: codec.shape,
      board: { cells, damage, starts },
      references: [],
      solutions: [],
      unchecked: [],
      records,
    };
    buffer.copyWithin(0, items.length, held);
    held -= items.length;
  }
}
