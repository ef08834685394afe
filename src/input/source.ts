// What the readers need from the place they run in.
import { GridcheckError } from "../boards/errors.js";
import { type ByteStream, ChunkStream, concat, FileStream, type Seekable } from "./stream.js";

export interface Input {
  name: string;
  stream: ByteStream;
  /** The same bytes, where they can be read at any position. */
  file?: Seekable;
}

/** An input that is opened when its turn comes. */
export interface Source {
  name: string;
  /** Its length in bytes, if known. */
  size?: number;
  open(signal?: AbortSignal): Input & {
    /** How far into it the latest read was. */
    progress(): number;
    close(): void;
  };
}

export type Chunks = AsyncIterable<Uint8Array<ArrayBuffer>>;

export interface Platform {
  /** Must fail on a truncated stream or a wrong checksum. */
  gunzip(chunks: Chunks): AsyncIterable<Uint8Array>;
  /** The files of an archive, each with its checksum verified at its end. */
  unzip(archive: Seekable): AsyncIterable<{ name: string; chunks: AsyncIterable<Uint8Array> }>;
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

export function streamSource(name: string, chunks: () => AsyncIterable<Uint8Array>): Source {
  return {
    name,
    open(signal) {
      const stream = new ChunkStream(chunks(), signal);
      return { name, stream, progress: () => stream.position, close: () => stream.close() };
    },
  };
}

export function fileSource(name: string, size: number, open: () => Seekable & { close?(): void }): Source {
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
      const file = { ...opened, readAt };
      return { name, file, stream: new FileStream(file), progress: () => reached, close: () => opened.close?.() };
    },
  };
}

/** With web standards alone. */
export const portablePlatform: Platform = {
  gunzip(chunks) {
    const source = chunks[Symbol.asyncIterator]();
    const compressed = new ReadableStream<BufferSource>({
      async pull(controller) {
        const { done, value } = await source.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    });
    return chunksOf(compressed.pipeThrough(new DecompressionStream("gzip")));
  },
  unzip() {
    throw new GridcheckError("unsupported", "this is a zip archive: unpack it first, or use the command or checkFiles");
  },
  async spool(chunks) {
    const parts: Uint8Array[] = [];
    for await (const chunk of chunks) parts.push(chunk);
    const bytes = concat(parts);
    const readAt = (position: number, into: Uint8Array): number => {
      const part = bytes.subarray(position, position + into.length);
      into.set(part);
      return part.length;
    };
    return { size: bytes.length, readAt, close: () => {} };
  },
};
