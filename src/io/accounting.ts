// The bytes of a file that its index does not mention. Files that were joined, or whose index lost an entry, have some.
import { readSlice, type Seekable } from "./stream.js";

export interface Part {
  start: number;
  end: number;
}

/** Enough of a gap to tell padding and metadata from data. */
const HEAD_BYTES = 1 << 20;

export async function* unaccounted(
  file: Seekable,
  parts: readonly Part[],
): AsyncGenerator<{ length: number; head: Uint8Array }> {
  let reached = 0;
  for (const { start, end } of [...parts.toSorted((a, b) => a.start - b.start), { start: file.size, end: 0 }]) {
    if (start > reached)
      yield { length: start - reached, head: await readSlice(file, reached, Math.min(start, reached + HEAD_BYTES)) };
    reached = Math.max(reached, end);
  }
}
