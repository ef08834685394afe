import { SPAN_WORDS } from "../../engine/workspace.js";
import type { Records } from "../batch.js";
import { GridsReader } from "../grids/reader.js";
import { JsonDocumentReader } from "../json/document.js";
import { JsonLinesReader } from "../json/lines.js";
import type { TextFormat, TextReader } from "./reader.js";
import { LinesReader } from "../lines/reader.js";
import { byteString, stringBytes } from "./lines.js";

export function readerFor(format: TextFormat): TextReader {
  if (format.type === "lines") return new LinesReader(format);
  if (format.type === "grids") return new GridsReader(format);
  return format.document ? new JsonDocumentReader(format, format.document) : new JsonLinesReader(format);
}

/** Where the records of a batch lie. `offset` is the place in the input of the text that the spans index. */
interface Extent {
  offset: number;
  spans: Uint32Array;
  /** What the spans' lines count from. */
  firstLine: number;
}

export class TextRecords implements Records {
  readonly extent: Extent;
  readonly #reader: TextReader;
  readonly #text: () => Uint8Array;
  readonly #dropped: number;

  /** `dropped` is how many bytes `text` lacks at its start. */
  constructor(reader: TextReader, extent: Extent, text: () => Uint8Array, dropped = 0) {
    this.#reader = reader;
    this.extent = extent;
    this.#text = text;
    this.#dropped = dropped;
  }

  #source(index: number, last = index): Uint8Array {
    const { spans } = this.extent;
    return this.#text().subarray(
      spans[index * SPAN_WORDS]! - this.#dropped,
      spans[last * SPAN_WORDS + 1]! - this.#dropped,
    );
  }

  fields(index: number): unknown[] {
    return this.#reader.reread(byteString(this.#source(index)));
  }

  bytes(index: number): Uint8Array {
    const source = this.#source(index);
    return this.#reader.rewrite ? stringBytes(this.#reader.rewrite(byteString(source))) : source;
  }

  stretch(index: number, end: number): { bytes: Uint8Array; count: number } {
    if (this.#reader.rewrite) return { bytes: this.bytes(index), count: 1 };
    const { spans } = this.extent;
    let last = index;
    while (last + 1 < end && spans[last * SPAN_WORDS + 1] === spans[(last + 1) * SPAN_WORDS]) last++;
    return { bytes: this.#source(index, last), count: last + 1 - index };
  }

  line(index: number): number {
    return this.extent.firstLine + this.extent.spans[index * SPAN_WORDS + 2]!;
  }

  keep(): Records {
    const { offset, spans, firstLine } = this.extent;
    const start = spans[0]!;
    const text = this.#text().slice(start - this.#dropped, spans.at(-2)! - this.#dropped);
    return new TextRecords(this.#reader, { offset, spans: spans.slice(), firstLine }, () => text, start);
  }
}
