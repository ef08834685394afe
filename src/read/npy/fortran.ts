import { readSlice, type Seekable } from "../../io/stream.js";
import type { NpyHeader } from "./header.js";

const TRANSPOSED_BYTES = 4 << 20;

/** A Fortran array keeps each cell of all its boards together. This gathers them back into boards, a block at a time. */
export async function* inRowOrder(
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
