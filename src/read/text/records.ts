// The text formats, and the records of a batch of text.
import type { Field } from "../../core/fields.js";
import { range } from "../../core/lists.js";
import { FIELD_SPAN_WORDS, SPAN_WORDS } from "../../engine/workspace.js";
import { byteString, stringBytes } from "../../io/bytes.js";
import { type Records, Rereadable } from "../batch.js";
import { type BoardsFormat, BoardsReader } from "../boards/reader.js";
import { JsonDocumentReader } from "../json/document.js";
import { type JsonFormat, JsonLinesReader } from "../json/lines.js";
import { type MovesFormat, MovesReader } from "../lines/moves.js";
import { type LinesFormat, LinesReader } from "../lines/reader.js";
import { RowsReader } from "../lines/rows.js";
import { type BoardSetup, type Content, pickedAt, type Setup } from "../setup.js";
import { FieldValues } from "./fields.js";
import type { TextReader } from "./reader.js";

export type TextFormat = (LinesFormat | BoardsFormat | MovesFormat | JsonFormat) & {
  /** The most lines above the data that are passed over, not counting blank ones, comments and the header. */
  titles: number;
};

export function readerFor(format: TextFormat, setup: Setup): TextReader {
  if (format.layout === "json")
    return format.document ? new JsonDocumentReader(format.document, setup) : new JsonLinesReader(setup);
  if (format.layout === "moves") return new MovesReader(format);
  if (format.layout === "lines" && format.isTable) return new RowsReader(format, setup);
  const forBoards = setup as BoardSetup;
  return format.layout === "lines" ? new LinesReader(format, forBoards) : new BoardsReader(format, forBoards.finder);
}

/** Whether reading can start at any line, and so on several threads. */
export function startsAtAnyLine(format: TextFormat): boolean {
  return format.layout === "lines" || (format.layout === "json" && !format.document);
}

/** Where the records of a batch lie. `offset` is the place in the input of the text that the spans index. */
interface Extent {
  offset: number;
  spans: Uint32Array;
  /** Of each record's picked fields. */
  fieldSpans: Uint32Array;
  /** What the spans' lines count from. */
  firstLine: number;
  /** One for each record, except that the last stands for all that remain. */
  labels: readonly string[];
}

export function copyOf(extent: Extent): Extent {
  return { ...extent, spans: extent.spans.slice(), fieldSpans: extent.fieldSpans.slice() };
}

export class TextRecords extends Rereadable {
  readonly extent: Extent;
  readonly #reader: TextReader;
  readonly #text: () => Uint8Array;
  readonly #dropped: number;

  /** `dropped` is how many bytes `text` lacks at its start. */
  constructor(setup: Setup, reader: TextReader, extent: Extent, text: () => Uint8Array, dropped = 0) {
    super(setup);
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

  protected content(index: number, isExact?: boolean): Content {
    return this.#reader.reread(byteString(this.#source(index)), isExact);
  }

  override pick(fields: readonly Field[], indices: readonly number[]): unknown[][] {
    const places = fields.map(({ path, cells }) => (cells ? undefined : pickedAt(this.setup, path)));
    if (places.includes(undefined) || indices.length === 0) return super.pick(fields, indices);
    const [first, { length }] = [indices[0]!, this.setup.picked];
    const words = FIELD_SPAN_WORDS * length;
    const spans = this.extent.fieldSpans.subarray(first * words, (indices.at(-1)! + 1) * words);
    const values = new FieldValues(this.#text(), this.#dropped, spans, length, this.#reader);
    const columns = places.map((place) => indices.map((index) => values.at(index - first, place!)));
    if (!columns.some((column) => column.includes(undefined))) return columns;
    const rows = range(indices.length).filter((row) => columns.some((column) => column[row] === undefined));
    super
      .pick(
        fields,
        rows.map((row) => indices[row]!),
      )
      .forEach((reread, field) => rows.forEach((row, at) => (columns[field]![row] = reread[at])));
    return columns;
  }

  bytes(index: number): Uint8Array {
    const source = this.#source(index);
    if (!this.#reader.rewrite) return source;
    const { labels } = this.extent;
    return stringBytes(this.#reader.rewrite(byteString(source), labels[index] ?? labels.at(-1)));
  }

  adjacent(index: number, end: number): { bytes: Uint8Array; count: number } {
    if (this.#reader.rewrite) return { bytes: this.bytes(index), count: 1 };
    const { spans } = this.extent;
    let last = index;
    while (last + 1 < end && spans[last * SPAN_WORDS + 1] === spans[(last + 1) * SPAN_WORDS]) last++;
    return { bytes: this.#source(index, last), count: last + 1 - index };
  }

  override line(index: number): number {
    return this.extent.firstLine + this.extent.spans[index * SPAN_WORDS + 2]!;
  }

  keep(): Records {
    const { spans } = this.extent;
    const start = spans[0]!;
    const text = this.#text().slice(start - this.#dropped, spans.at(-2)! - this.#dropped);
    return new TextRecords(this.setup, this.#reader, copyOf(this.extent), () => text, start);
  }
}
