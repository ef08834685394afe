// NumPy arrays of boards.
import { GridcheckError } from "../../boards/errors.js";
import { countOf, inRows, range } from "../../boards/lists.js";
import { areaOf, highestValue, type Shape, shapeName, squareOf } from "../../boards/shape.js";
import { formatCount } from "../../boards/words.js";
import type { Engine } from "../../engine/engine.js";
import { type ItemType, readItem, viewOf } from "../../engine/items.js";
import { BATCH_BYTES, MOST_RECORD_BYTES } from "../../engine/workspace.js";
import { asJsonLine, BatchBuilder, type Records } from "../batch.js";
import type { BoardFile, Place } from "../../run/board-file.js";
import { glance, LEAST_SUDOKU_SIDE } from "../../plan/finder/finder.js";
import { inferNotation } from "../../plan/notation.js";
import type { Notation } from "../../kinds/sudoku/symbols.js";
import { chooseFields, SOLE_FIELD } from "../../plan/roles.js";
import type { Input } from "../../input/source.js";
import type { Request } from "../../plan/request.js";
import { batchesFrom, type Reading } from "../reading.js";
import { type ByteStream, ChunkStream, isShared, readSlice, type Seekable } from "../../input/stream.js";
import { type NpyHeader, readNpyHeader } from "./header.js";

export interface NpyLayout {
  type: "npy";
  item: ItemType;
  /** Items in a record, and in each of its rows if it has rows. */
  items: number;
  columns: number | undefined;
  notation: Notation;
}

type RecordType = Omit<NpyLayout, "notation" | "type">;

export function recordBytes({ item, items }: RecordType): number {
  return item.bytes * items;
}

function boardIn(bytes: Uint8Array, index: number, { item, items, columns }: RecordType): unknown {
  const view = viewOf(bytes);
  const cells = range(items).map((at) => readItem(view, index * items + at, item));
  return columns ? inRows(cells, columns) : cells;
}

export class NpyRecords implements Records {
  /** Where the batch lies in the input. */
  readonly extent: { offset: number; length: number };
  readonly #layout: NpyLayout;
  readonly #items: () => Uint8Array;

  constructor(layout: NpyLayout, extent: NpyRecords["extent"], items: () => Uint8Array) {
    this.#layout = layout;
    this.extent = extent;
    this.#items = items;
  }

  fields(index: number): unknown[] {
    return [boardIn(this.#items(), index, this.#layout)];
  }

  bytes(index: number): Uint8Array {
    return asJsonLine([SOLE_FIELD], this.fields(index));
  }

  line(): undefined {}

  keep(): Records {
    const items = this.#items().slice();
    return new NpyRecords(this.#layout, this.extent, () => items);
  }
}

/** Whether the items need no conversion. A negative byte must come out too high to be a cell. */
function areCells({ item, notation: { kind, shape, offset, squares } }: NpyLayout): boolean {
  const isByte = item.bytes === 1 && highestValue(kind, shape) < (item.family === "int" ? 128 : 255);
  return isByte && offset === 0 && !squares;
}

/** Reads the records from `place` up to the position `until`. Bytes that are already cells are checked where they land. */
export function* readNpy(layout: NpyLayout, engine: Engine, place: Place, mostRecords: number, until: number): Reading {
  const { item, notation } = layout;
  const stride = recordBytes(layout);
  const builder = new BatchBuilder(
    engine.workspace,
    notation,
    notation.shape,
    1,
    Math.min(mostRecords, Math.ceil(BATCH_BYTES / stride)),
  );
  const needsUnpacking = !areCells(layout) && !notation.squares;
  const buffer = (areCells(layout) ? engine.workspace.cells : engine.workspace.text).subarray(
    0,
    builder.capacity * stride,
  );
  for (let held = 0; place.offset < until;) {
    const length = yield buffer.subarray(held, until - place.offset);
    if (length === 0) {
      throw new GridcheckError(
        "damaged",
        `the array is truncated: ${formatCount(until - place.offset - held)} bytes are missing from its end`,
      );
    }
    held += length;
    const count = Math.floor(held / stride);
    if (count === 0) continue;
    const items = buffer.subarray(0, count * stride);
    const records = new NpyRecords(layout, { offset: place.offset, length: items.length }, () => items);
    if (notation.squares) for (const index of range(count)) builder.add(records.fields(index));
    else builder.count = count;
    const batch = builder.take(records);
    if (needsUnpacking) engine.unpack(items, item, notation.offset, batch.boards[0]!);
    place.offset += items.length;
    yield batch;
    buffer.copyWithin(0, items.length, held);
    held -= items.length;
  }
}

const TRANSPOSED_BYTES = 4 << 20;

/** A Fortran array keeps each cell of all its boards together. This gathers them back into boards, a block at a time. */
async function* inRowOrder(
  file: Seekable,
  start: number,
  { type, dimensions: [count = 0, rows = 1, columns = 1] }: NpyHeader,
): AsyncGenerator<Uint8Array> {
  const stride = rows * columns * type.bytes;
  const most = Math.ceil(TRANSPOSED_BYTES / stride);
  for (let first = 0; first < count; first += most) {
    const boards = Math.min(most, count - first);
    const block = new Uint8Array(boards * stride);
    for (let cell = 0; cell < rows * columns; cell++) {
      const from = start + ((Math.floor(cell / columns) + (cell % columns) * rows) * count + first) * type.bytes;
      const items = await readSlice(file, from, from + boards * type.bytes);
      if (items.length < boards * type.bytes) return;
      for (let byte = 0; byte < type.bytes; byte++) {
        for (let board = 0; board < boards; board++)
          block[board * stride + cell * type.bytes + byte] = items[board * type.bytes + byte]!;
      }
    }
    yield block;
  }
}

const SAMPLE_BYTES = 16 * 1024;

async function sampleBoards(stream: ByteStream, type: RecordType, count: number): Promise<unknown[]> {
  const stride = recordBytes(type);
  if (stride > MOST_RECORD_BYTES) throw new GridcheckError("past-limit", "a record is longer than the limit of 16 MiB");
  const { bytes } = await stream.peek(Math.min(count, Math.ceil(SAMPLE_BYTES / stride)) * stride);
  return range(Math.floor(bytes.length / stride)).map((index) => boardIn(bytes, index, type));
}

/** Whether an array of two dimensions is one board, rather than a board a row. */
async function isOneBoard(
  stream: ByteStream,
  { type, dimensions: [rows = 0, columns = 0] }: NpyHeader,
  request: Request,
): Promise<boolean> {
  if (request.shape) return areaOf(request.shape) !== columns && rows * columns === areaOf(request.shape);
  if (request.kind === "sudoku" ? rows !== columns : rows * columns > 1e6) return false;
  const sample = await sampleBoards(stream, { item: type, items: columns, columns: undefined }, rows);
  if (request.kind === "tour") return sample.flat().some((value) => Number(value) === rows * columns - 1 && rows > 1);
  const glances = sample.map((row) => glance(row, request));
  return countOf(glances, (seen) => !seen) > countOf(glances, (seen) => seen !== undefined && !seen.isEmpty);
}

export async function openNpy(
  input: Input,
  request: Request,
  seekable: () => Promise<{ file: Seekable; start: number }>,
): Promise<BoardFile> {
  const header = await readNpyHeader(input.stream);
  const { type: item, dimensions } = header;
  const named = `(${dimensions.join(", ")})`;
  if (dimensions.length === 0 || dimensions.length > 3) {
    throw new GridcheckError(
      "unsupported",
      `the array's shape is ${named}, but must be (N, cells) or (N, rows, columns)`,
    );
  }
  if (dimensions.includes(0))
    throw new GridcheckError("no-boards", `no records: the array is empty, with shape ${named}`);
  const source = header.isFortran && dimensions.length > 1 ? await seekable() : undefined;
  const stream = source ? new ChunkStream(inRowOrder(source.file, source.start, header)) : input.stream;

  const isSingle = dimensions.length === 1 || (dimensions.length === 2 && (await isOneBoard(stream, header, request)));
  const [count = 0, rows = 0, columns] = isSingle ? [1, ...dimensions] : dimensions;
  const type = { item, items: rows * (columns ?? 1), columns };
  const shape: Shape | undefined = columns ? { rows, columns } : squareOf(rows);
  const notation = inferNotation({ boards: await sampleBoards(stream, type, count), shape, packed: true }, request);
  const isSudokuShape =
    notation.shape.rows === notation.shape.columns && (request.shape || notation.shape.rows >= LEAST_SUDOKU_SIDE);
  const fits = notation.squares
    ? rows === areaOf(notation.shape)
    : type.items === areaOf(notation.shape) && (columns ?? notation.shape.columns) === notation.shape.columns;
  if (!fits || (request.kind === "sudoku" && !isSudokuShape)) {
    throw new GridcheckError(
      "unsupported",
      `an array of shape ${named} does not hold ${request.shape ? shapeName(request.shape) : "square"} boards`,
    );
  }

  const layout: NpyLayout = { type: "npy", ...type, notation };
  const place = { offset: stream.position, line: 1, skippedLines: 0 };
  const end = stream.position + count * recordBytes(type);
  return {
    name: input.name,
    layout: "npy",
    description: [`a NumPy array of ${item.family}${item.bytes * 8}, shape ${named}`],
    notation,
    fields: chooseFields([{ name: SOLE_FIELD, number: 1, holdsBoards: true }], request).map(({ name }) => name),
    header: new Uint8Array(),
    place,
    async *batches(engine, mostRecords) {
      yield* batchesFrom(stream, readNpy(layout, engine, place, mostRecords, end));
      const hasMore = source ? source.file.size > source.start + end : (await stream.peek(1)).bytes.length > 0;
      if (hasMore)
        throw new GridcheckError("damaged", `more data follows the array of shape ${named}, and was not checked`);
    },
    divisible: !source && isShared(input.file) && input.file.size === end ? { file: input.file, layout } : undefined,
  };
}
