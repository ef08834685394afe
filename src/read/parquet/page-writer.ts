// Pages of Parquet, each with its header and checksum.
import { crc32 } from "@exodus/bytes/crc.js";
import type { ParquetType } from "hyparquet";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writePageHeader } from "hyparquet-writer/src/datapage.js";
import { writeRleBitPackedHybrid } from "hyparquet-writer/src/encoding.js";
import { writePlain } from "hyparquet-writer/src/plain.js";
import { snappyCompress } from "hyparquet-writer/src/snappy.js";
import { range } from "../../core/lists.js";
import { concat } from "../../io/stream.js";
import { bitsFor } from "./levels.js";

export type Encoding = "PLAIN" | "RLE_DICTIONARY";

export interface Page {
  header: Uint8Array;
  body: Uint8Array;
  uncompressedBytes: number;
  encoding: Encoding;
  /** Values, nulls and empty lists. */
  entries: number;
}

export interface Pages {
  dictionary: Page | undefined;
  data: Page[];
}

function pageWith(
  body: Uint8Array,
  uncompressedBytes: number,
  entries: number,
  encoding: Encoding,
  isDictionary: boolean,
): Page {
  const sizes = { uncompressed_page_size: uncompressedBytes, compressed_page_size: body.length, crc: crc32(body) | 0 };
  const own = { num_values: entries, encoding };
  const levels = { definition_level_encoding: "RLE", repetition_level_encoding: "RLE" } as const;
  const header = new ByteWriter(64);
  writePageHeader(
    header,
    isDictionary
      ? { type: "DICTIONARY_PAGE", ...sizes, dictionary_page_header: own }
      : { type: "DATA_PAGE", ...sizes, data_page_header: { ...own, ...levels } },
  );
  return { header: header.getBytes(), body, uncompressedBytes, encoding, entries };
}

/** Compressed with Snappy. */
export function pageOf(content: ByteWriter, entries: number, encoding: Encoding, isDictionary: boolean): Page {
  return pageWith(snappyCompress(content.getBytes()).slice(), content.offset, entries, encoding, isDictionary);
}

export function writeLevels(
  content: ByteWriter,
  levels: Uint8Array | undefined,
  chosen: Int32Array,
  highest: number,
): void {
  if (highest === 0) return;
  const lengthAt = content.index;
  content.appendUint32(0);
  const kept = chosen.map((at) => levels?.[at] ?? highest);
  const length = writeRleBitPackedHybrid(content, kept, bitsFor(highest));
  content.view.setUint32(lengthAt, length, true);
}

const VALUES_A_PAGE = 1 << 16;

/** For an optional column that lies in no list. */
export function pagesWith(type: ParquetType, values: readonly (bigint | string | null)[]): Pages {
  const data = range(Math.ceil(values.length / VALUES_A_PAGE)).map((page) => {
    const own = values.slice(page * VALUES_A_PAGE, (page + 1) * VALUES_A_PAGE);
    const content = new ByteWriter();
    writeLevels(
      content,
      Uint8Array.from(own, (value) => Number(value !== null)),
      Int32Array.from(own.keys()),
      1,
    );
    writePlain(
      content,
      own.filter((value) => value !== null),
      type,
      undefined,
    );
    return pageOf(content, own.length, "PLAIN", false);
  });
  return { dictionary: undefined, data };
}

// The rest are uncompressed, and for a flat column that could hold nulls.

/** `arePresent` has a flag for each entry, unless none is null. */
function flatPage(values: Uint8Array, count: number, encoding: Encoding, arePresent?: Uint8Array): Page {
  const levels = new ByteWriter(16);
  levels.appendUint32(0);
  if (arePresent) writeRleBitPackedHybrid(levels, arePresent, 1);
  else {
    // One run of ones.
    levels.appendVarInt(count << 1);
    levels.appendUint8(1);
  }
  levels.view.setUint32(0, levels.index - 4, true);
  const body = concat([levels.getBytes(), values]);
  return pageWith(body, body.length, count, encoding, false);
}

/** From values in the plain encoding. */
export function plainPage(values: Uint8Array, count: number): Page {
  return flatPage(values, count, "PLAIN");
}

/** Of INT64, from counts. A negative one is a null. */
export function countsPage(counts: Int32Array | Float64Array): Page {
  const words = new Uint32Array(2 * counts.length);
  let at = 0;
  for (let index = 0; index < counts.length; index++) {
    const count = counts[index]!;
    if (count < 0) continue;
    words[at++] = count;
    words[at++] = count / 2 ** 32;
  }
  const arePresent = at < words.length ? new Uint8Array(counts.map((count) => Number(count >= 0))) : undefined;
  return flatPage(new Uint8Array(words.buffer, 0, 4 * at), counts.length, "PLAIN", arePresent);
}

export function writeIndices(content: ByteWriter, indices: Int32Array, dictionarySize: number): void {
  const bits = bitsFor(Math.max(1, dictionarySize - 1));
  content.appendUint8(bits);
  writeRleBitPackedHybrid(content, indices, bits);
}

export function indexedPage(indices: Int32Array, dictionarySize: number): Page {
  const content = new ByteWriter();
  writeIndices(content, indices, dictionarySize);
  return flatPage(content.getBytes(), indices.length, "RLE_DICTIONARY");
}

export function dictionaryPage(texts: readonly string[]): Page {
  const content = new ByteWriter();
  writePlain(content, [...texts], "BYTE_ARRAY", undefined);
  return pageWith(content.getBytes(), content.offset, texts.length, "PLAIN", true);
}
