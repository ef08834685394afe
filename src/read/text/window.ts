import { BATCH_BYTES, MAX_RECORD_BYTES } from "../../engine/workspace.js";
import { byteString } from "../../io/bytes.js";
import { type Segment, TextError, type TextReader } from "./reader.js";

const LONG_RECORD_BYTES = 64 * 1024;
const MAX_EARLY_TRIES = 32;
const LINE_FEED = 10;
const FIRST_DECODED_BYTES = 1024;
/** Past the place where a reader will stop, this is usually enough to finish its last record. */
const OVERREAD_BYTES = 4096;

export function recordTooLong(): TextError {
  return new TextError("past-limit", "a record is longer than the limit of 16 MiB");
}

/** The part of a stream that is in the workspace. Only what the scanner leaves over is ever made into a string. */
export class TextWindow {
  /** The first byte not yet consumed. */
  at = 0;
  end = 0;
  /** The place in the stream of the window's first byte. */
  offset: number;
  ended = false;
  /** Part of the window as a string, and where that starts. */
  text = "";
  textStart = 0;
  readonly bytes: Uint8Array;
  /** Of the record that is being waited for. */
  #earlyTries = 0;

  constructor(bytes: Uint8Array, offset: number) {
    this.bytes = bytes;
    this.offset = offset;
  }

  /** Drops what has been consumed and reads on, but not far past the stream's position `until`. */
  *refill(until: number): Generator<Uint8Array, void, number> {
    const held = this.end - this.at;
    if (held > MAX_RECORD_BYTES) throw recordTooLong();
    if (this.at > 0) this.#earlyTries = 0;
    this.bytes.copyWithin(0, this.at, this.end);
    this.offset += this.at;
    this.at = this.textStart = 0;
    this.end = held;
    this.text = "";
    const wanted = Math.min(BATCH_BYTES, Math.max(0, until - this.offset - held) + OVERREAD_BYTES);
    const limit = Math.min(this.bytes.length, held + Math.max(wanted, held));
    // A long record is tried again only when it has doubled, or small chunks would make reading it quadratic.
    do {
      const length = yield this.bytes.subarray(this.end, limit);
      this.end += length;
      this.ended = length === 0;
    } while (!this.ended && held > LONG_RECORD_BYTES && this.end < limit && !this.#triesEarly());
  }

  /** After a line end the writer may be waiting for its answer, and then no more will come. */
  #triesEarly(): boolean {
    return this.bytes[this.end - 1] === LINE_FEED && this.#earlyTries++ < MAX_EARLY_TRIES;
  }

  /** The reader's next segment, with indices into `text`. Undefined when the window holds too little. */
  nextSegment(reader: TextReader): Segment | undefined {
    if (this.at >= this.textStart + this.text.length) this.#decode(FIRST_DECODED_BYTES);
    for (;;) {
      const isAll = this.textStart + this.text.length === this.end;
      const segment = reader.next(this.text, this.at - this.textStart, isAll && this.ended);
      if (segment && this.textStart + segment.end - this.at > MAX_RECORD_BYTES) throw recordTooLong();
      if (segment || isAll) return segment;
      this.#decode(2 * this.text.length);
    }
  }

  #decode(length: number): void {
    this.textStart = this.at;
    this.text = byteString(this.bytes.subarray(this.at, Math.min(this.end, this.at + length)));
  }
}
