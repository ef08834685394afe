import type { Sink } from "../../run/results.js";

/** Where a sink writes. Bytes are not copied, so they need stay as they are only until the batch is done with. */
export interface Destination {
  add(data: Uint8Array | string): void;
}

/** For a format whose header is known last. */
export interface HeaderLastDestination extends Destination {
  /** Comes before anything is added. */
  reserveHeader(length: number): void;
  /** Comes after everything is added. */
  writeHeader(header: Uint8Array): Promise<void>;
}

/** Writes a file, which may need a last step to be whole. */
export interface FileSink extends Sink {
  /** Called after a run in which every input could be read. */
  finish?(): void | Promise<void>;
}

export interface FlushedDestination extends HeaderLastDestination {
  flush(): Promise<void>;
}
