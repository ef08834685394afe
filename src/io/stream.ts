// Bytes in order, from chunks or from a file, with room to look ahead.
import { asGridcheckError, GridcheckError } from "../core/errors.js";
import { attached } from "../core/validate.js";

/** Bytes at any position. */
export interface Seekable {
  readonly size: number;
  /** Fills `into` unless the end comes first, and returns the bytes read. */
  readAt(position: number, into: Uint8Array): number | Promise<number>;
}

/** A file that is read without waiting, and that other threads can read too. */
export interface SharedFile extends Seekable {
  readonly descriptor: number;
  readAt(position: number, into: Uint8Array): number;
}

export function isShared(file: Seekable | undefined): file is SharedFile {
  return file !== undefined && "descriptor" in file;
}

export async function readSlice(file: Seekable, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(end - start);
  return bytes.subarray(0, await file.readAt(start, bytes));
}

export function inMemory(bytes: Uint8Array): Seekable {
  const readAt = (position: number, into: Uint8Array): number => {
    const part = bytes.subarray(position, position + into.length);
    into.set(part);
    return part.length;
  };
  return { size: bytes.length, readAt };
}

export function concat(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Rejects as soon as the signal aborts, however long the work may still take. */
export function abortable<Result>(
  work: Result | PromiseLike<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

const CHUNK_BYTES = 1 << 20;

export abstract class ByteStream {
  /** Bytes handed out so far. */
  position = 0;

  /** Up to `length` bytes from here on, without consuming them. Fewer come when the stream ends or pauses for `patience` ms. */
  abstract peek(length: number, patience?: number): Promise<{ bytes: Uint8Array; ended: boolean }>;
  /** Reads what has arrived, and returns how much. Zero is the end. */
  abstract read(into: Uint8Array): number | Promise<number>;
  /** Drops bytes that `peek` has shown. */
  abstract skip(length: number): void;

  /** The rest, in chunks that are each good until the next is asked for. */
  async *lentChunks(): AsyncGenerator<Uint8Array> {
    const buffer = new Uint8Array(CHUNK_BYTES);
    for (let length; (length = await this.read(buffer)) > 0;) yield buffer.subarray(0, length);
  }

  /** The rest, in chunks that are the caller's to keep. */
  async *chunks(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    for await (const chunk of this.lentChunks()) yield concat([chunk]);
  }
}

/** A file shorter than this is read just once, however often it is peeked at. */
const SMALL_FILE_BYTES = 64 * 1024;

/** Reads straight into the caller's buffer. */
export class FileStream extends ByteStream {
  readonly #file: Seekable;
  #whole: Uint8Array | undefined;

  constructor(file: Seekable, position = 0) {
    super();
    this.#file = file;
    this.position = position;
  }

  async peek(length: number): Promise<{ bytes: Uint8Array; ended: boolean }> {
    const { size } = this.#file;
    if (!this.#whole && size < SMALL_FILE_BYTES) {
      // One more byte shows whether it has grown.
      const all = await readSlice(this.#file, 0, size + 1);
      if (all.length <= size) this.#whole = all;
    }
    const end = this.position + length;
    const bytes = this.#whole?.subarray(this.position, end) ?? (await readSlice(this.#file, this.position, end));
    return { bytes, ended: bytes.length < length };
  }

  async read(into: Uint8Array): Promise<number> {
    const length = await (this.#whole ? inMemory(this.#whole) : this.#file).readAt(this.position, into);
    this.position += length;
    return length;
  }

  skip(length: number): void {
    this.position += length;
  }
}

export class ChunkStream extends ByteStream {
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #signal: AbortSignal | undefined;
  /** Arrived, and not yet handed out. */
  #held: Uint8Array[] = [];
  #heldBytes = 0;
  #ended = false;
  #pending: Promise<void> | undefined;

  constructor(chunks: AsyncIterable<Uint8Array>, signal?: AbortSignal) {
    super();
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.#signal = signal;
  }

  /** An abort must not wait for a producer that has stalled. */
  async #receive(): Promise<void> {
    try {
      this.#signal?.throwIfAborted();
      const { done, value } = await abortable<IteratorResult<unknown>>(this.#chunks.next(), this.#signal);
      if (done) this.#ended = true;
      else if (value instanceof Uint8Array) this.#heldBytes += this.#held[this.#held.push(attached(value)) - 1]!.length;
      else throw new GridcheckError("bad-option", "a stream's chunks must be Uint8Arrays");
      this.#pending = undefined;
    } catch (error) {
      throw asGridcheckError(error, "unreadable", "cannot read");
    }
  }

  /** One request at a time: a wait that ran out of patience leaves its request for the next. */
  #pull(): Promise<void> {
    // The producer may reuse its buffer for the next chunk.
    if (!this.#pending && this.#held.length > 0) this.#held.push(concat([this.#held.pop()!]));
    return (this.#pending ??= this.#receive());
  }

  async #pullWithin(patience: number): Promise<boolean> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise<false>((resolve) => (timer = setTimeout(resolve, patience, false)));
    return Promise.race([this.#pull().then(() => true), timeout]).finally(() => clearTimeout(timer));
  }

  async peek(length: number, patience?: number): Promise<{ bytes: Uint8Array; ended: boolean }> {
    const deadline = Date.now() + (patience ?? 0);
    while (this.#heldBytes < length && !this.#ended) {
      if (patience === undefined) await this.#pull();
      else if (!(await this.#pullWithin(Math.max(0, deadline - Date.now())))) break;
    }
    const bytes = concat(this.#held);
    this.#held = [bytes];
    return { bytes: bytes.subarray(0, length), ended: this.#ended && bytes.length < length };
  }

  async read(into: Uint8Array): Promise<number> {
    while (this.#heldBytes === 0 && !this.#ended) await this.#pull();
    return this.#consume(into.length, into);
  }

  skip(length: number): void {
    this.#consume(length);
  }

  /** As the producer gave them, with no copy. */
  override async *lentChunks(): AsyncGenerator<Uint8Array> {
    for (;;) {
      while (this.#heldBytes === 0 && !this.#ended) await this.#pull();
      const chunk = this.#held.find(({ length }) => length > 0)?.subarray(0, CHUNK_BYTES);
      if (!chunk) return;
      this.#consume(chunk.length);
      yield chunk;
    }
  }

  #consume(most: number, into?: Uint8Array): number {
    let length = 0;
    while (length < most && this.#held.length > 0) {
      const chunk = this.#held.shift()!;
      const part = chunk.subarray(0, most - length);
      into?.set(part, length);
      length += part.length;
      if (part.length < chunk.length) this.#held.unshift(chunk.subarray(part.length));
    }
    this.#heldBytes -= length;
    this.position += length;
    return length;
  }

  /** Lets the producer go. A pending request may never be answered, so this does not wait. */
  close(): void {
    this.#pending?.catch(() => {});
    this.#chunks.return?.().catch(() => {});
  }
}
