// The pages of a leaf as they are stored, one at a time, so that memory follows the page and not the row group.
import type { CompressionCodec, Encoding, PageHeader, RowGroup } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { viewOf } from "../../engine/items.js";
import { readSlice, type Seekable } from "../../input/stream.js";
import type { Compressed } from "./compressors.js";
import type { Leaf } from "./columns.js";

export interface Page extends Compressed {
  isDictionary: boolean;
  /** Values, nulls and empty lists. */
  entries: number;
  encoding: Encoding;
  /** Repetition and definition levels, where they are stored apart from the body. */
  levels?: [Uint8Array, Uint8Array];
  /** Whether it ends its chunk. */
  isLast: boolean;
}

/** Read beyond what is needed, so that the next header comes with this page, and a small chunk in one read. */
const AHEAD_BYTES = 64 * 1024;

class ChunkCursor {
  readonly #file: Seekable;
  readonly #end: number;
  #position: number;
  #held: Uint8Array = new Uint8Array();

  constructor(file: Seekable, start: number, length: number) {
    if (!(start >= 0 && length >= 0 && start + length <= file.size)) throw new Error("it lies outside the file");
    [this.#file, this.#position, this.#end] = [file, start, start + length];
  }

  /** Some writers count one byte too many. */
  get hasMore(): boolean {
    return this.#position < this.#end - 1;
  }

  async #hold(length: number): Promise<void> {
    this.#held = await readSlice(
      this.#file,
      this.#position,
      Math.min(this.#end, this.#position + length + AHEAD_BYTES),
    );
  }

  #take(length: number): Uint8Array {
    const bytes = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(length);
    this.#position += length;
    return bytes;
  }

  /** Nothing says how long a header is, and its statistics may be of any length. */
  async header(): Promise<PageHeader> {
    if (this.#held.length === 0) await this.#hold(0);
    for (;;) {
      try {
        const reader = { view: viewOf(this.#held), offset: 0 };
        const header = parquetHeader(reader);
        this.#take(reader.offset);
        return header;
      } catch (error) {
        if (this.#position + this.#held.length >= this.#end) throw error;
        await this.#hold(16 * this.#held.length);
      }
    }
  }

  async body(length: number): Promise<Uint8Array> {
    if (!(length >= 0 && this.#position + length <= this.#end)) throw new Error("a page is cut short");
    if (length > this.#held.length) await this.#hold(length);
    return this.#take(length);
  }
}

function pageOf(header: PageHeader, body: Uint8Array, codec: CompressionCodec, leaf: Leaf, isLast: boolean): Page {
  const { data_page_header: first, data_page_header_v2: second, dictionary_page_header: dictionary } = header;
  const own = { DATA_PAGE: first, DATA_PAGE_V2: second, DICTIONARY_PAGE: dictionary, INDEX_PAGE: undefined }[
    header.type
  ];
  if (!own || !(own.num_values >= 0)) throw new Error("a page is of no known type");
  const { num_values: entries, encoding } = own;
  const length = header.uncompressed_page_size;
  const page = { isDictionary: own === dictionary, entries, encoding, isLast, body, codec, length };
  if (own === first) {
    const isCurrent = (highest: number, stored: Encoding): boolean => highest === 0 || stored === "RLE";
    if (
      !isCurrent(leaf.depth, first.repetition_level_encoding) ||
      !isCurrent(leaf.present, first.definition_level_encoding)
    )
      throw new Error("its levels are in an obsolete encoding");
  }
  if (own !== second) return page;
  const middle = second.repetition_levels_byte_length;
  const end = middle + second.definition_levels_byte_length;
  return {
    ...page,
    levels: [body.subarray(0, middle), body.subarray(middle, end)],
    body: body.subarray(end),
    length: length - end,
    codec: second.is_compressed === false ? "UNCOMPRESSED" : codec,
  };
}

/** What reading needs of a chunk's metadata. The rest is many small objects, which would slow every garbage collection. */
export interface Chunk {
  start: number;
  length: number;
  codec: CompressionCodec;
  entries: number;
  /** Why it cannot be read. */
  objection: string | undefined;
}

export function chunkOf({ columns }: RowGroup, leaf: Leaf): Chunk {
  const { meta_data: stored, crypto_metadata: cipher, file_path: other } = columns[leaf.index] ?? {};
  const isAway = !stored || cipher || other;
  return {
    start: Number(stored?.dictionary_page_offset || stored?.data_page_offset),
    length: Number(stored?.total_compressed_size),
    codec: stored?.codec ?? "UNCOMPRESSED",
    entries: Number(stored?.num_values),
    objection: isAway
      ? "it is encrypted, or kept in another file"
      : stored.type === leaf.element.type
        ? undefined
        : "it is not of the type that the schema gives",
  };
}

export async function* pagesOf(file: Seekable, chunks: readonly Chunk[], leaf: Leaf): AsyncGenerator<Page> {
  for (const { start, length, codec, entries, objection } of chunks) {
    if (objection) throw new Error(objection);
    const cursor = new ChunkCursor(file, start, length);
    if (!cursor.hasMore) throw new Error("a chunk has no pages");
    while (cursor.hasMore) {
      const header = await cursor.header();
      const page = pageOf(header, await cursor.body(header.compressed_page_size), codec, leaf, !cursor.hasMore);
      if (!page.isDictionary && page.entries > entries) throw new Error("a page has more values than its chunk");
      yield page;
    }
  }
}
