// Writes records as they were read, under their input's header.
import { VALID } from "../boards/verdicts.js";
import type { JudgedBatch } from "../run/judged-batches.js";
import type { Output } from "../node/outputs.js";
import type { BoardFile, Encoding } from "../run/board-file.js";

function inEncoding(utf8: Uint8Array, encoding: Encoding | undefined): Uint8Array {
  if (!encoding) return utf8;
  const wide = Buffer.from(Buffer.from(utf8).toString(), "utf16le");
  return encoding === "utf-16be" ? wide.swap16() : wide;
}

const LINE_FEED = Uint8Array.of(10);
const BYTE_ORDER_MARK = Buffer.from("\ufeff");

export class SplitFile {
  readonly #output: Output;
  readonly #takesValid: boolean;
  #file: BoardFile | undefined;
  /** The first input's encoding is the output's. */
  #encoding: Encoding | undefined;
  #header: Uint8Array = new Uint8Array();
  /** Whether the last thing written lacks a line end. */
  #isMidLine = false;

  constructor(output: Output, takesValid: boolean) {
    this.#output = output;
    this.#takesValid = takesValid;
  }

  /** A header is written again only when it differs from the one before. */
  #begin(file: BoardFile): void {
    if (file === this.#file) return;
    const markLength = BYTE_ORDER_MARK.equals(file.header.subarray(0, 3)) ? 3 : 0;
    if (!this.#file) {
      this.#encoding = file.encoding;
      this.#output.add(inEncoding(file.header.subarray(0, markLength), this.#encoding));
    }
    this.#file = file;
    const header = file.header.subarray(markLength);
    if (header.length > 0 && Buffer.compare(header, this.#header) !== 0) this.#write(header);
    this.#header = header;
  }

  #write(bytes: Uint8Array): void {
    if (this.#isMidLine) this.#output.add(inEncoding(LINE_FEED, this.#encoding));
    this.#output.add(inEncoding(bytes, this.#encoding));
    this.#isMidLine = bytes.at(-1) !== 10 && bytes.at(-1) !== 13;
  }

  /** Adds the batch's records that belong in this half. */
  add({ count, verdicts, records }: JudgedBatch, file: BoardFile): void {
    this.#begin(file);
    for (let index = 0; index < count; index++) {
      let end = index;
      while (end < count && (verdicts[end] === VALID) === this.#takesValid) end++;
      while (index < end) {
        const stretch = records!.stretch?.(index, end) ?? { bytes: records!.bytes(index), count: 1 };
        this.#write(stretch.bytes);
        index += stretch.count;
      }
    }
  }
}
