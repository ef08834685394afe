// A Parquet file as it is stored, for copying rows. The reader's view will not do: it renames columns and drops types.
import type { ColumnMetaData, FileMetaData, SchemaElement } from "hyparquet";
import { parquetMetadata } from "hyparquet/src/metadata.js";
import { asGridcheckError } from "../../core/errors.js";
import { sum } from "../../core/lists.js";
import { quote } from "../../core/words.js";
import { viewOf } from "../../engine/items.js";
import { readSlice, type Seekable } from "../../io/stream.js";
import type { ImpliedColumn } from "../implied-columns.js";
import { type Categories, filterChunk } from "./chunk-filter.js";
import { columnsIn, type Leaf } from "./columns.js";
import {
  arrowFieldsIn,
  type IsChecked,
  isOrdered,
  leafTypesOf,
  meaningOf,
  type Note,
  notesForSplit,
  notesIn,
} from "./notes.js";
import { type Pages, pagesWith } from "./page-writer.js";
import { chunkOf, type Page, pagesOf } from "./pages.js";

export interface CopiedChunk extends Pages, Pick<ColumnMetaData, "type" | "path_in_schema"> {
  /** Snappy unless it is given. */
  codec?: ColumnMetaData["codec"];
}

/** The footer's length and the magic word. */
const TAIL_BYTES = 8;

function elementOf({ name, isIndex }: ImpliedColumn): SchemaElement {
  const type = isIndex ? ({ type: "INT64" } as const) : ({ type: "BYTE_ARRAY", converted_type: "UTF8" } as const);
  return { name, repetition_type: "OPTIONAL", ...type };
}

export class StoredTable {
  /** This and the notes are those of a split, which stores the implied columns too. */
  readonly schema: SchemaElement[];
  readonly notes: Note[];
  /** The rows of each row group. */
  readonly groups: number[];
  /** Each column's name, and a text that is equal for columns of the same name and type. */
  readonly columns: { name: string; signature: string }[];
  readonly #file: Seekable;
  readonly #metadata: FileMetaData;
  readonly #implied: readonly ImpliedColumn[];
  readonly #leaves: { leaf: Leaf; isScale: boolean | undefined }[];

  private constructor(file: Seekable, footer: Uint8Array, implied: readonly ImpliedColumn[], isChecked: IsChecked) {
    [this.#file, this.#implied] = [file, implied];
    this.#metadata = parquetMetadata(footer, { geoparquet: false });
    const [root, ...elements] = this.#metadata.schema;
    const [notes, added, columns] = [notesIn(footer), implied.map(elementOf), columnsIn(this.#metadata)];
    this.schema = [{ ...root!, num_children: columns.length + added.length }, ...elements, ...added];
    this.notes = notesForSplit(notes, implied, isChecked);
    this.groups = this.#metadata.row_groups.map((group) => Number(group.num_rows));
    const fields = arrowFieldsIn(notes);
    this.columns = [
      ...columns.map(({ tree }, at) => ({
        name: tree.element.name,
        signature: JSON.stringify(tree) + meaningOf(fields[at]),
      })),
      ...added.map((element) => ({ name: element.name, signature: JSON.stringify(element) })),
    ];
    const types = leafTypesOf(fields);
    this.#leaves = columns
      .flatMap(({ leaves }) => leaves)
      .map((leaf) => ({ leaf, isScale: isOrdered(types[leaf.index]) }));
  }

  static async open(file: Seekable, implied: readonly ImpliedColumn[], isChecked: IsChecked): Promise<StoredTable> {
    const end = file.size - TAIL_BYTES;
    const length = viewOf(await readSlice(file, end, file.size)).getUint32(0, true);
    return new StoredTable(file, await readSlice(file, end - length, file.size), implied, isChecked);
  }

  /** The chunks of a row group, with the rows that have their flag in `keeps`. `keepsScale` is asked of each ordered categorical. */
  async filter(group: number, keeps: Uint8Array, keepsScale: (column: string) => boolean): Promise<CopiedChunk[]> {
    const chunks: CopiedChunk[] = [];
    for (const { leaf, isScale } of this.#leaves) {
      const { element, path } = leaf.schemaPath.at(-1)!;
      const pages = (): AsyncIterable<Page[]> =>
        pagesOf(this.#file, [chunkOf(this.#metadata.row_groups[group]!, leaf)], leaf);
      const kept: Categories = isScale === undefined ? undefined : isScale && keepsScale(leaf.name) ? "all" : "used";
      try {
        chunks.push({ type: element.type!, path_in_schema: path, ...(await filterChunk(pages, leaf, keeps, kept)) });
      } catch (error) {
        throw asGridcheckError(error, "unsupported", `column ${quote(path[0])}`);
      }
    }
    const before = sum(this.groups.slice(0, group));
    const rows = this.#implied.length > 0 ? [...keeps.keys()].filter((row) => keeps[row]) : [];
    for (const column of this.#implied) {
      const type = elementOf(column).type!;
      chunks.push({
        type,
        path_in_schema: [column.name],
        ...pagesWith(
          type,
          rows.map((row) => column.valueAt(before + row)),
        ),
      });
    }
    return chunks;
  }
}
