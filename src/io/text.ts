// An input's text has one encoding, and reaches the readers as UTF-8.
import { GridcheckError } from "../core/errors.js";
import { byteString, decodeUtf8, isAscii, stringBytes } from "./bytes.js";
import { type ByteStream, concat } from "./stream.js";

export type WideEncoding = "utf-16le" | "utf-16be";

/** The first bytes past ASCII, with enough of what follows to tell whether they are UTF-8. */
const FIRST_WIDE = /[\x80-\xff]{4}|[\x80-\xff]{1,3}[^\x80-\xff]/;
const MAX_UNSETTLED = 3;
/** UTF-8's Latin letters, quotes and dashes. As Windows-1252 they would be a letter with symbols after it. */
const SURELY_UTF8 = /\xc3[\x80-\xbf]|[\xc4\xc5][\x80-\x91\x95-\x9f\xa1-\xba]|\xe2\x80/;
/** Text that only holds boards shows its encoding within so many bytes, or has no need of one. */
const HEAD_BYTES = 64 * 1024;

/** Undefined for bytes that are not of its encoding. */
function strictDecoder(encoding: WideEncoding | "utf-8"): (bytes?: Uint8Array) => string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      return undefined;
    }
  };
}

const toUtf8 = new TextEncoder();

export class Decoding {
  /** Absent for UTF-8, and until the text has shown another. */
  encoding: WideEncoding | "windows-1252" | undefined;
  /** Turns UTF-8 back into that encoding. */
  encode: ((utf8: Uint8Array) => Uint8Array) | undefined;
  /** For whoever reads the text as records. A file that is only passed over may hold any bytes. */
  flaw: GridcheckError | undefined;
  readonly #isExact: boolean;

  /** `isExact` says that the text is compared or copied, so that all of it must have the one encoding. */
  constructor(isExact: boolean) {
    this.#isExact = isExact;
  }

  async *fromUtf16(chunks: AsyncIterable<Uint8Array>, encoding: WideEncoding): AsyncGenerator<Uint8Array> {
    const { utf16fromString } = await import("@exodus/bytes/utf16.js");
    this.encoding = encoding;
    const order = encoding === "utf-16le" ? "uint8-le" : "uint8-be";
    this.encode = (utf8) => utf16fromString(decodeUtf8(utf8), order) as Uint8Array;
    const decode = strictDecoder(encoding);
    const transcoded = (bytes?: Uint8Array): Uint8Array => {
      const text = decode(bytes);
      if (text === undefined)
        throw new GridcheckError("damaged", "the UTF-16 text is corrupt: half a character is missing");
      return toUtf8.encode(text);
    };
    for await (const chunk of chunks) yield transcoded(chunk);
    yield transcoded();
  }

  #noteMixture(): void {
    if (this.#isExact)
      this.flaw ??= new GridcheckError(
        "damaged",
        "some of this reads as UTF-8 and some does not, so equal text could differ: save all of it as UTF-8",
      );
  }

  async #transcoderFor(first: string): Promise<(bytes: Uint8Array) => Uint8Array> {
    if (strictDecoder("utf-8")(stringBytes(first)) !== undefined) {
      const decode = strictDecoder("utf-8");
      return (bytes) => {
        if (this.#isExact && decode(bytes) === undefined) this.#noteMixture();
        return bytes;
      };
    }
    // The TextDecoder of Node 20 reads this encoding as Latin-1.
    const { windows1252fromString, windows1252toString } = await import("@exodus/bytes/single-byte.js");
    this.encoding = "windows-1252";
    this.encode = (utf8) => windows1252fromString(decodeUtf8(utf8));
    let last = "";
    return (bytes) => {
      const written = last + byteString(bytes);
      if (SURELY_UTF8.test(written)) this.#noteMixture();
      last = written.slice(-1);
      return toUtf8.encode(windows1252toString(bytes));
    };
  }

  /** Text with no byte-order mark of UTF-16 is UTF-8 if its first character past ASCII is, and else Windows-1252. */
  async *fromBytes(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let transcode: ((bytes: Uint8Array) => Uint8Array) | undefined;
    let [held, passed] = [new Uint8Array() as Uint8Array, 0];
    for await (const chunk of chunks) {
      let bytes = held.length > 0 ? concat([held, chunk]) : chunk;
      held = new Uint8Array();
      const head = bytes.subarray(0, this.#isExact ? undefined : Math.max(0, HEAD_BYTES - passed));
      if (!transcode && !isAscii(head)) {
        const text = byteString(head);
        const [first] = FIRST_WIDE.exec(text) ?? [];
        const unsettled =
          first || text.length < bytes.length ? 0 : /[\x80-\xff]*$/.exec(text.slice(-MAX_UNSETTLED))![0].length;
        transcode = first ? await this.#transcoderFor(first) : undefined;
        [bytes, held] = [
          bytes.subarray(0, bytes.length - unsettled),
          concat([bytes.subarray(bytes.length - unsettled)]),
        ];
      }
      passed += bytes.length;
      yield transcode ? transcode(bytes) : bytes;
    }
    if (held.length > 0) yield (await this.#transcoderFor(`${byteString(held)}\n`))(held);
  }

  /** Whether a file can be read as it is, and so at any place and on several threads. */
  async isUtf8(stream: ByteStream): Promise<boolean> {
    const chunks = this.#isExact ? stream.lentChunks() : [(await stream.peek(HEAD_BYTES + 1)).bytes];
    for await (const _ of this.fromBytes(chunks)) if (this.encoding ?? this.flaw) return false;
    return true;
  }
}
