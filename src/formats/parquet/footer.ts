// A Parquet file's footer: checked against the file, and made fit for the library to read by.
import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetSchema, type SchemaTree } from "hyparquet";
import { asGridcheckError } from "../../boards/errors.js";
import { sum } from "../../boards/lists.js";
import { formatCount } from "../../boards/words.js";
import { type Part, unaccounted } from "../../input/accounting.js";
import { byteString } from "../../input/bytes.js";
import type { Seekable } from "../../input/stream.js";

export const DAMAGED = "the Parquet file is truncated or corrupt";

const MAGIC = "PAR1";
/** Padding, or how a column's metadata or a Bloom filter starts. Writers leave these between the parts that they list. */
const HARMLESS = /^(?:\0+$|&|\x15[^]{1,4}[\x19\x1c])/; // oxlint-disable-line no-control-regex

function partsOf({ row_groups: groups, metadata_length: length }: FileMetaData, size: number): Part[] {
  const chunks = groups.flatMap(({ columns }) => columns);
  const extents = chunks.flatMap(({ meta_data: data, ...chunk }) => [
    [data?.dictionary_page_offset || data?.data_page_offset, data?.total_compressed_size],
    [data?.bloom_filter_offset, data?.bloom_filter_length],
    [chunk.column_index_offset, chunk.column_index_length],
    [chunk.offset_index_offset, chunk.offset_index_length],
  ]);
  return [
    { start: 0, end: MAGIC.length },
    ...extents.map(([start = 0, bytes = 0]) => ({ start: Number(start), end: Number(start) + Number(bytes) })),
    { start: size - length - 2 * MAGIC.length, end: size },
  ];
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

function leavesOf({ children }: SchemaTree): number {
  return children.length === 0 ? 1 : sum(children.map(leavesOf));
}

/** The library finds a column by its name, so a name that occurs again gets a number, as pandas gives it. */
function renameTwins(metadata: FileMetaData): string[] {
  const names: string[] = [];
  let leaf = 0;
  for (const column of parquetSchema(metadata).children) {
    const { name } = column.element;
    for (let twin = 1; names.includes(column.element.name); twin++) column.element.name = `${name}.${twin}`;
    names.push(column.element.name);
    for (const { columns } of metadata.row_groups)
      for (const chunk of columns.slice(leaf, leaf + leavesOf(column)))
        chunk.meta_data!.path_in_schema[0] = column.element.name;
    leaf += leavesOf(column);
  }
  return names;
}

/** The library refuses these, or may fail on one of their values. No board needs them, so they are read as stored. */
const LEFT_RAW = new Set<unknown>(["INTERVAL", "BSON", "GEOMETRY", "GEOGRAPHY"]);

export async function readFooter(
  file: AsyncBuffer,
  source: Seekable,
): Promise<{ metadata: FileMetaData; names: string[] }> {
  try {
    const metadata = await parquetMetadataAsync(file, { geoparquet: false });
    await requireWhole(metadata, source);
    for (const element of metadata.schema) {
      if (LEFT_RAW.has(element.converted_type ?? element.logical_type?.type))
        element.converted_type = element.logical_type = undefined;
    }
    return { metadata, names: renameTwins(metadata) };
  } catch (error) {
    throw asGridcheckError(error, "damaged", DAMAGED);
  }
}
