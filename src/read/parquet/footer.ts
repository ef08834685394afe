// A Parquet file's footer: checked against the file, and made fit for the library to read by.
import type { FileMetaData } from "hyparquet";
import { parquetMetadataAsync } from "hyparquet/src/metadata.js";
import { asGridcheckError, type GridcheckError } from "../../core/errors.js";
import { sum } from "../../core/lists.js";
import { formatCount, quote } from "../../core/words.js";
import { type Part, unaccounted } from "../../io/accounting.js";
import { byteString } from "../../io/bytes.js";
import { readSlice, type Seekable } from "../../io/stream.js";
import { type Column, columnsIn } from "./columns.js";

const DAMAGED = "the Parquet file is truncated or corrupt";

export function damagedColumn({ name }: { name: string }, error: unknown): GridcheckError {
  return asGridcheckError(error, "damaged", `${DAMAGED}: column ${quote(name)}`);
}

const MAGIC = "PAR1";
/** Padding, or how a column's metadata or a Bloom filter starts. Writers leave these between the parts that they list. */
const HARMLESS = /^(?:\0+$|&|\x15[^]{1,4}[\x19\x1c])/; // oxlint-disable-line no-control-regex

function partsOf({ row_groups: groups, metadata_length: length }: FileMetaData, size: number): Part[] {
  const parts = [
    { start: 0, end: MAGIC.length },
    { start: size - length - 2 * MAGIC.length, end: size },
  ];
  const add = (start: bigint | undefined, bytes: bigint | number | undefined): void => {
    if (bytes) parts.push({ start: Number(start ?? 0), end: Number(start ?? 0) + Number(bytes) });
  };
  for (const chunk of groups.flatMap(({ columns }) => columns)) {
    const data = chunk.meta_data;
    add(data?.dictionary_page_offset || data?.data_page_offset, data?.total_compressed_size);
    add(data?.bloom_filter_offset, data?.bloom_filter_length);
    add(chunk.column_index_offset, chunk.column_index_length);
    add(chunk.offset_index_offset, chunk.offset_index_length);
  }
  return parts;
}

async function requireWhole(metadata: FileMetaData, source: Seekable): Promise<void> {
  if (sum(metadata.row_groups.map((group) => Number(group.num_rows))) !== Number(metadata.num_rows))
    throw new Error("its row groups do not add up to its number of rows");
  for await (const { length, head } of unaccounted(source, partsOf(metadata, source.size))) {
    const text = byteString(head);
    if (text.includes(MAGIC) || !HARMLESS.test(text))
      throw new Error(`its footer does not account for ${formatCount(length)} bytes, as when two files are joined`);
  }
}

/** The library refuses these, or may fail on one of their values. No board needs them, so they are read as stored. */
const LEFT_RAW = new Set<unknown>(["INTERVAL", "BSON", "GEOMETRY", "GEOGRAPHY"]);

export async function readFooter(source: Seekable): Promise<{ metadata: FileMetaData; columns: Column[] }> {
  const slice = async (start: number, end = source.size): Promise<ArrayBuffer> =>
    (await readSlice(source, start, Math.min(end, source.size))).buffer;
  try {
    const metadata = await parquetMetadataAsync({ byteLength: source.size, slice }, { geoparquet: false });
    await requireWhole(metadata, source);
    for (const element of metadata.schema) {
      if (LEFT_RAW.has(element.converted_type ?? element.logical_type?.type))
        element.converted_type = element.logical_type = undefined;
    }
    return { metadata, columns: columnsIn(metadata) };
  } catch (error) {
    throw asGridcheckError(error, "damaged", DAMAGED);
  }
}
