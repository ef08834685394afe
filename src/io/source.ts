// What the readers need from the place they run in.
import { type ByteStream, ChunkStream, concat, FileStream, inMemory, type Seekable } from "./stream.js";
import { gunzip } from "./web-gunzip.js";

export interface Input {
  name: string;
  stream: ByteStream;
  /** The same bytes, where they can be read at any position. */
  file?: Seekable;
  /** A sheet of a workbook has these in place of bytes. Each row is as wide as the sheet. */
  sheet?: { height: number; rowAt: (row: number) => string[] };
}

/** The files of a folder, or of an archive. */
export interface Folder {
  entries: readonly Entry[];
  /** What is wrong with it, though each file may be whole. */
  damage?: Error;
}

/** It can be opened at any time, and more than once. */
export interface Entry extends Source<Input> {
  /** From the top of its folder or archive. */
  path: string;
}

/** An input that is opened when its turn comes. */
export interface Source<Content = Input | Folder> {
  name: string;
  /** Its length in bytes, if known. */
  size?: number;
  open(signal?: AbortSignal): Content & {
    /** How far into it the latest read was. */
    progress(): number;
    close(): void;
  };
}

export type Chunks = AsyncIterable<Uint8Array<ArrayBuffer>>;

export interface Platform {
  /** Must fail on a truncated stream or a wrong checksum. */
  gunzip(chunks: Chunks): AsyncIterable<Uint8Array>;
  /** Keeps a stream where it can be read at any position. */
  spool(chunks: Chunks): Promise<Seekable & { close(): void }>;
}

/** Not every browser can iterate a stream by itself. */
export function chunksOf<Chunk>(stream: ReadableStream<Chunk>): AsyncIterable<Chunk> {
  const reader = stream.getReader();
  const iterator: AsyncIterator<Chunk> = {
    next: () => reader.read() as Promise<IteratorResult<Chunk>>,
    return: () => reader.cancel().then(() => ({ done: true, value: undefined })),
  };
  return { [Symbol.asyncIterator]: () => iterator };
}

export function streamSource(name: string, chunks: () => AsyncIterable<Uint8Array>): Source<Input> {
  return {
    name,
    open(signal) {
      const stream = new ChunkStream(chunks(), signal);
      return { name, stream, progress: () => stream.position, close: () => stream.close() };
    },
  };
}

export function fileSource(name: string, size: number, open: () => Seekable & { close?(): void }): Source<Input> {
  return {
    name,
    size,
    open() {
      const opened = open();
      let reached = 0;
      const readAt: Seekable["readAt"] = (position, into) => {
        reached = Math.min(size, position + into.length);
        return opened.readAt(position, into);
      };
      // A folder opens thousands of these, and spreading is slower.
      const file = Object.assign({}, opened, { readAt });
      return { name, file, stream: new FileStream(file), progress: () => reached, close: () => opened.close?.() };
    },
  };
}

/** With web standards alone. */
export const portablePlatform: Platform = {
  gunzip,
  async spool(chunks) {
    const parts: Uint8Array[] = [];
    for await (const chunk of chunks) parts.push(chunk);
    return { ...inMemory(concat(parts)), close: () => {} };
  },
};
