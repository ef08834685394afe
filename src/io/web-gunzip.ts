// gzip through a DecompressionStream, which takes one member alone. `cat`, bgzip and pigz -i write several.
import { concat } from "./stream.js";

type Bytes = Uint8Array<ArrayBuffer>;

/** A member starts with these, and the one before it ends with its length in four bytes. */
const MAGIC = [0x1f, 0x8b, 0x08];
const LENGTH_BYTES = 4;

/** The same bytes, cut wherever a member might end. Such a piece comes with the length that the member would have. */
async function* piecesOf(chunks: AsyncIterable<Bytes> | Iterable<Bytes>): AsyncGenerator<[Bytes, length?: number]> {
  let rest: Bytes = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = concat([rest, chunk]);
    let from = 0;
    for (let at = LENGTH_BYTES; (at = bytes.indexOf(MAGIC[0]!, at)) >= 0; at++) {
      if (bytes[at + 1] !== MAGIC[1] || bytes[at + 2] !== MAGIC[2]) continue;
      yield [bytes.subarray(from, at), new DataView(bytes.buffer, bytes.byteOffset).getUint32(at - LENGTH_BYTES, true)];
      from = at;
    }
    // The next chunk may complete a start.
    const settled = Math.max(from, bytes.length - (LENGTH_BYTES + MAGIC.length - 1));
    yield [bytes.subarray(from, settled)];
    rest = bytes.slice(settled);
  }
  yield [rest];
}

class Member {
  /** As gzip counts it, in 32 bits. */
  length = 0;
  readonly #stream = new DecompressionStream("gzip");
  readonly #writer = this.#stream.writable.getWriter();
  readonly #reader = this.#stream.readable.getReader();
  #reading: Promise<ReadableStreamReadResult<Bytes>> | undefined;

  /** What is ready comes out first, and the rest until `done`. */
  async *#output(done: Promise<void>): AsyncGenerator<Bytes> {
    for (let step; (step = await Promise.race([(this.#reading ??= this.#reader.read()), done]))?.value;) {
      this.#reading = undefined;
      this.length = (this.length + step.value.length) >>> 0;
      yield step.value;
    }
  }

  inflate(bytes: Bytes): AsyncGenerator<Bytes> {
    // The reader has the better reason for a failure.
    return this.#output(this.#writer.write(bytes).catch(() => this.#reader.closed));
  }

  /** Fails unless the member is whole, with the right checksum. */
  end(): AsyncGenerator<Bytes> {
    const closed = (): Promise<void> => this.#reader.closed;
    return this.#output(this.#writer.close().then(closed, closed));
  }
}

export async function* gunzip(chunks: AsyncIterable<Bytes> | Iterable<Bytes>): AsyncGenerator<Bytes> {
  let member = new Member();
  for await (const [bytes, length] of piecesOf(chunks)) {
    if (bytes.length > 0) yield* member.inflate(bytes);
    if (member.length !== length) continue;
    yield* member.end();
    member = new Member();
  }
  yield* member.end();
}
