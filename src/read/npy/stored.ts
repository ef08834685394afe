// An array's records as the file has them, for whoever copies them once they are judged.
import { GridcheckError } from "../../core/errors.js";
import { concat, readSlice, type Seekable } from "../../io/stream.js";
import type { NpyArray } from "./header.js";

/** Gives the next so many bytes of the items, in row order. */
export type ItemCursor = (length: number) => Uint8Array | Promise<Uint8Array>;

export interface StoredArray {
  layout: "npy";
  /** The type and dimensions of one record. */
  record: NpyArray;
  recordBytes: number;
  rows: number;
  /** Must be asked for before the array is read. */
  cursor(): ItemCursor;
}

export function fileCursor(file: Seekable, position: number): ItemCursor {
  return async (length) => {
    const items = await readSlice(file, position, (position += length));
    if (items.length < length) throw new GridcheckError("damaged", "the array got shorter while it was read");
    return items;
  };
}

/** A stream goes by once, so each cursor keeps what has been read until it is asked for that. */
export class StreamCursors {
  readonly #queues: Uint8Array[][] = [];

  keep(items: Uint8Array): void {
    if (this.#queues.length === 0) return;
    const copy = items.slice();
    for (const queue of this.#queues) queue.push(copy);
  }

  open(): ItemCursor {
    const queue: Uint8Array[] = [];
    this.#queues.push(queue);
    return (length) => {
      const parts: Uint8Array[] = [];
      for (let left = length; left > 0; left -= parts.at(-1)!.length) {
        const next = queue.shift()!;
        parts.push(next.subarray(0, left));
        if (next.length > left) queue.unshift(next.subarray(left));
      }
      return concat(parts);
    };
  }
}
