// The pages of a leaf as they are stored, one at a time, so that memory follows the page and not the row group.
import type { CompressionCodec, Encoding, PageHeader, RowGroup } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { viewOf } from "../../engine/items.js";
import { readSlice, type Seekable } from "../../io/stream.js";
import type { Leaf } from "./columns.js";
import type { Compressed } from "./compressors.js";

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

function pageOf(header: PageHeader, body: Uint8Array, codec: CompressionCodec, leaf: Leaf, isLast: boolean): Page {
  const { data_page_header: first, data_page_header_v2: second, dictionary_page_header: dictionary } = header;
  const own = { DATA_PAGE: first, DATA_PAGE_V2: second, DICTIONARY_PAGE: dictionary, INDEX_PAGE: undefined }[
    header.type
  ];
  if (!own || !(own.num_values >= 0)) throw new Error("a page is of no known type");
  const { num_values: entries, encoding } = own;
  const length = header.uncompressed_page_size;
  const checksum = header.crc === undefined ? undefined : { stated: header.crc >>> 0, of: body };
  const page = { isDictionary: own === dictionary, entries, encoding, isLast, body, codec, length, checksum };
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
      : stored.type === leaf.element.type && stored.path_in_schema.join() === leaf.schemaPath.at(-1)!.path.join()
        ? undefined
        : "its chunk is not the one that the schema gives",
  };
}

/** Read beyond what is needed, so that the next header comes with this page, and a small chunk in one read. */
const AHEAD_BYTES = 64 * 1024;

/** The page at the start of `held` and its size as stored, or only how many bytes it may take. `left` are those of the chunk. */
function pageAt(held: Uint8Array, left: number, chunk: Chunk, leaf: Leaf): { page?: Page; size: number } {
  const reader = { view: viewOf(held), offset: 0 };
  let header: PageHeader;
  try {
    header = parquetHeader(reader);
  } catch (error) {
    if (held.length === left) throw error;
    // Nothing says how long a header is, and its statistics may be of any length.
    return { size: 16 * held.length };
  }
  const size = reader.offset + header.compressed_page_size;
  if (!(size >= reader.offset && size <= left)) throw new Error("a page is cut short");
  if (size > held.length) return { size };
  // Some writers count one byte too many.
  const page = pageOf(header, held.subarray(reader.offset, size), chunk.codec, leaf, left - size <= 1);
  if (!page.isDictionary && page.entries > chunk.entries) throw new Error("a page has more values than its chunk");
  return { page, size };
}

/**
 * Pages go through each later step in bundles, of `bundleBytes` or more once decompressed. With a thousand small row groups,
 * an await for each page at each step would cost as much as checking its boards.
 */
export async function* pagesOf(
  file: Seekable,
  chunks: readonly Chunk[],
  leaf: Leaf,
  bundleBytes = 0,
): AsyncGenerator<Page[]> {
  const bundle: Page[] = [];
  let bytes = 0;
  try {
    for (const chunk of chunks) {
      const end = chunk.start + chunk.length;
      if (chunk.objection) throw new Error(chunk.objection);
      if (!(chunk.start >= 0 && chunk.length > 0 && end <= file.size)) throw new Error("it lies outside the file");
      let held = await readSlice(file, chunk.start, Math.min(end, chunk.start + AHEAD_BYTES));
      for (let at = chunk.start, isOver = false; !isOver;) {
        const { page, size } = pageAt(held, end - at, chunk, leaf);
        held = page ? held.subarray(size) : await readSlice(file, at, Math.min(end, at + size + AHEAD_BYTES));
        if (!page) continue;
        at += size;
        isOver = page.isLast;
        bundle.push(page);
        if ((bytes += page.length) < bundleBytes) continue;
        bytes = 0;
        yield bundle.splice(0);
      }
    }
  } catch (error) {
    // The pages before a fault count too.
    yield bundle;
    throw error;
  }
  yield bundle;
}
