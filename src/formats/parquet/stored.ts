// A Parquet file as it is stored, for copying rows. The reader's view will not do: it renames columns and drops types.
import type { ColumnMetaData, FileMetaData, SchemaElement } from "hyparquet";
import { parquetMetadata } from "hyparquet/src/metadata.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { asGridcheckError } from "../../boards/errors.js";
import { viewOf } from "../../engine/items.js";
import { byteString, stringBytes } from "../../input/bytes.js";
import { readSlice, type Seekable } from "../../input/stream.js";
import { type ArrowField, arrowFields } from "./arrow-schema.js";
import { filterChunk, type Pages } from "./chunk-filter.js";
import { columnsIn, type Leaf, pathsIn } from "./columns.js";
import { chunkOf, pagesOf } from "./pages.js";

/** One entry of a footer's key-value metadata, which need not be UTF-8. */
export interface Note {
  key: Uint8Array;
  value: Uint8Array | undefined;
}

export interface CopiedChunk extends Pages, Pick<ColumnMetaData, "type" | "path_in_schema"> {}

const ARROW_SCHEMA = "ARROW:schema";
/** The footer's length and the magic word. */
const TAIL_BYTES = 8;

function notesIn(footer: Uint8Array): Note[] {
  const { field_5: entries = [] } = deserializeTCompactProtocol({ view: viewOf(footer), offset: 0 });
  return (entries as { field_1: Uint8Array; field_2?: Uint8Array }[]).map(({ field_1: key, field_2: value }) => ({
    key: key.slice(),
    value: value?.slice(),
  }));
}

const RANGE_INDEX = /(?<="index_columns": ?\[)\{"kind": ?"range",(?:"(?:[^"\\]|\\.)*"|[^"}])*\}/g;

/**
 * pandas stores a RangeIndex as its bounds, which would give other rows the wrong labels. Arrow's schema has a copy,
 * and stays whole because spaces take the place of the text.
 */
export function withoutRangeIndex({ key, value }: Note): Note {
  const blank = (text: string): string => text.replace(RANGE_INDEX, ({ length }) => " ".repeat(length));
  const name = byteString(key);
  if (!value || (name !== "pandas" && name !== ARROW_SCHEMA)) return { key, value };
  const text = byteString(value);
  return { key, value: stringBytes(name === "pandas" ? blank(text) : btoa(blank(atob(text)))) };
}

export class StoredTable {
  readonly schema: SchemaElement[];
  readonly notes: Note[];
  /** The rows of each row group. */
  readonly groups: number[];
  /** Each column's name, and a text that is equal for columns of the same name and type. */
  readonly columns: { name: string; signature: string }[];
  readonly #file: Seekable;
  readonly #metadata: FileMetaData;
  readonly #leaves: { leaf: Leaf; isCategorical: boolean }[];

  private constructor(file: Seekable, footer: Uint8Array) {
    this.#file = file;
    this.#metadata = parquetMetadata(footer, { geoparquet: false });
    this.schema = this.#metadata.schema;
    this.notes = notesIn(footer);
    this.groups = this.#metadata.row_groups.map((group) => Number(group.num_rows));
    const message = this.notes.find(({ key }) => byteString(key) === ARROW_SCHEMA)?.value;
    const fields: ArrowField[] = message ? arrowFields(stringBytes(atob(byteString(message)))) : [];
    const columns = columnsIn(this.#metadata);
    this.columns = columns.map(({ tree }, at) => ({
      name: tree.element.name,
      signature: JSON.stringify([tree, fields[at]]),
    }));
    const arrowLeaves = fields.flatMap(pathsIn);
    this.#leaves = columns
      .flatMap(({ leaves }) => leaves)
      .map((leaf) => ({
        leaf,
        isCategorical: arrowLeaves[leaf.index]?.at(-1)!.isCategorical ?? false,
      }));
  }

  static async open(file: Seekable): Promise<StoredTable> {
    const end = file.size - TAIL_BYTES;
    const length = viewOf(await readSlice(file, end, file.size)).getUint32(0, true);
    return new StoredTable(file, await readSlice(file, end - length, file.size));
  }

  /** The chunks of a row group, with the rows that have their flag in `keeps`. */
  async filter(group: number, keeps: Uint8Array): Promise<CopiedChunk[]> {
    const chunks: CopiedChunk[] = [];
    for (const { leaf, isCategorical } of this.#leaves) {
      const { element, path } = leaf.schemaPath.at(-1)!;
      try {
        const pages = pagesOf(this.#file, [chunkOf(this.#metadata.row_groups[group]!, leaf)], leaf);
        chunks.push({
          type: element.type!,
          path_in_schema: path,
          ...(await filterChunk(pages, leaf, keeps, isCategorical)),
        });
      } catch (error) {
        throw asGridcheckError(error, "unsupported", `column "${path[0]}"`);
      }
    }
    return chunks;
  }
}
