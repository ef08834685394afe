// Writes records as they were read, under their input's header.
import type { Output } from "../node/outputs.js";
import type { BoardFile, Encoding } from "../read/board-file.js";

function inEncoding(utf8: Uint8Array, encoding: Encoding | undefined): Uint8Array {
  if (!encoding) return utf8;
  const wide = Buffer.from(Buffer.from(utf8).toString(), "utf16le");
  return encoding === "utf-16be" ? wide.swap16() : wide;
}

const LINE_FEED = Uint8Array.of(10);
const BYTE_ORDER_MARK = Buffer.from("\ufeff");

export class SplitFile {
  readonly #output: Output;
  #file: BoardFile | undefined;
  /** The first input's encoding is the output's. */
  #encoding: Encoding | undefined;
  #header: Uint8Array = new Uint8Array();
  /** Whether the last thing written lacks a line end. */
  #isMidLine = false;
  /** Neighbouring records are written as one piece. */
  #run: Uint8Array | undefined;

  constructor(output: Output) {
    this.#output = output;
  }

  /** A header is written again only when it differs from the one before. */
  begin(file: BoardFile): void {
    if (file === this.#file) return;
    const markLength = BYTE_ORDER_MARK.equals(file.header.subarray(0, 3)) ? 3 : 0;
    if (!this.#file) {
      this.#encoding = file.encoding;
      this.#output.add(inEncoding(file.header.subarray(0, markLength), this.#encoding));
    }
    this.#file = file;
    const header = file.header.subarray(markLength);
    if (header.length > 0 && Buffer.compare(header, this.#header) !== 0) this.add(header);
    this.#header = header;
  }

  add(record: Uint8Array): void {
    const run = this.#run;
    if (run?.buffer === record.buffer && run.byteOffset + run.length === record.byteOffset) {
      this.#run = new Uint8Array(run.buffer, run.byteOffset, run.length + record.length);
    } else {
      this.endBatch();
      if (this.#isMidLine) this.#output.add(inEncoding(LINE_FEED, this.#encoding));
      this.#run = record;
    }
    this.#isMidLine = record.at(-1) !== 10 && record.at(-1) !== 13;
  }

  endBatch(): void {
    if (this.#run) this.#output.add(inEncoding(this.#run, this.#encoding));
    this.#run = undefined;
  }
}
