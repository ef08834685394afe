// NumPy arrays of boards.
import type { Codec } from "../../core/codec.js";
import { GridcheckError } from "../../core/errors.js";
import { inRows, range } from "../../core/lists.js";
import { formatCount } from "../../core/words.js";
import type { Engine } from "../../engine/engine.js";
import { type ItemType, readItem, viewOf } from "../../engine/items.js";
import { BATCH_BYTES, MAX_RECORD_BYTES } from "../../engine/workspace.js";
import type { ByteStream } from "../../io/stream.js";
import { BatchBuilder, jsonLineOf, type Records, Rereadable } from "../batch.js";
import type { Place, Reading } from "../reading.js";
import type { Content, Setup } from "../setup.js";

/** How one array lays out its records. */
export interface NpyFormat {
  layout: "npy";
  item: ItemType;
  /** Items in a record, and in each of its rows if it has rows. */
  items: number;
  columns: number | undefined;
}

export function recordBytes({ item, items }: NpyFormat): number {
  return item.bytes * items;
}

function boardIn(bytes: Uint8Array, index: number, { item, items, columns }: NpyFormat): unknown {
  const view = viewOf(bytes);
  const cells = range(items).map((at) => readItem(view, index * items + at, item));
  return columns ? inRows(cells, columns) : cells;
}

const SAMPLE_BYTES = 16 * 1024;

/** The first of `count` records, which stay in the stream. */
export async function sampleNpy(stream: ByteStream, format: NpyFormat, count: number): Promise<unknown[]> {
  const stride = recordBytes(format);
  if (stride > MAX_RECORD_BYTES) throw new GridcheckError("past-limit", "a record is longer than the limit of 16 MiB");
  const { bytes } = await stream.peek(Math.min(count, Math.ceil(SAMPLE_BYTES / stride)) * stride);
  return range(Math.floor(bytes.length / stride)).map((index) => boardIn(bytes, index, format));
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
    return { value: boardIn(this.#items(), index, this.#format) };
  }

  bytes(index: number): Uint8Array {
    return jsonLineOf(this.content(index).value);
  }

  keep(): Records {
    const items = this.#items().slice();
    return new NpyRecords(this.setup, this.#format, this.extent, () => items);
  }
}

/** Whether the items need no conversion. A negative byte must come out too high to be a cell. */
function areCells({ item }: NpyFormat, codec: Codec): boolean {
  const isSigned = item.family === "int";
  if (isSigned && codec.bulk?.blanks?.includes(-1)) return false;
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
  const builder = new BatchBuilder(
    engine.workspace,
    setup,
    codec.shape,
    Math.min(maxRecords, Math.ceil(BATCH_BYTES / stride)),
  );
  const isReady = areCells(format, codec);
  const buffer = (isReady ? engine.workspace.cells : engine.workspace.text).subarray(0, builder.capacity * stride);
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
    if (offset === undefined) for (const index of range(count)) builder.add({ value: boardIn(items, index, format) });
    else builder.count = count;
    const batch = builder.take(
      new NpyRecords(setup, format, { offset: place.offset, length: items.length }, () => items),
    );
    if (offset !== undefined && !isReady)
      engine.unpack(items, format.item, offset, batch.board.cells, codec.bulk?.blanks);
    place.offset += items.length;
    yield batch;
    buffer.copyWithin(0, items.length, held);
    held -= items.length;
  }
}
