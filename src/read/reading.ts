// A reader asks for its bytes instead of fetching them, so one reader serves streams and files alike.
import type { ByteStream } from "../io/stream.js";
import type { Batch } from "./batch.js";

/** How far a reader has got. */
export interface Place {
  /** Bytes consumed. */
  offset: number;
  /** The number of the next line. */
  line: number;
  skippedLines: number;
}

/** Yields batches, or a buffer to fill. For that it gets back the number of bytes read, and zero at the end. */
export type Reading = Generator<Batch | Uint8Array, void, number>;

export async function* batchesFrom(stream: Pick<ByteStream, "read">, reading: Reading): AsyncGenerator<Batch> {
  for (let step = reading.next(); !step.done;) {
    if (step.value instanceof Uint8Array) {
      step = reading.next(await stream.read(step.value));
    } else {
      yield step.value;
      step = reading.next();
    }
  }
}

/** With no promise anywhere, which matters at thousands of batches a second. */
export function forEachBatch(
  read: (into: Uint8Array) => number,
  reading: Reading,
  visit: (batch: Batch) => void,
): void {
  for (let step = reading.next(); !step.done;) {
    if (step.value instanceof Uint8Array) {
      step = reading.next(read(step.value));
    } else {
      visit(step.value);
      step = reading.next();
    }
  }
}

export function firstPlace(): Place {
  return { offset: 0, line: 1, skippedLines: 0 };
}
