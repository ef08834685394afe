// From the pages of a leaf to its rows.
import type { FileMetaData } from "hyparquet";
import type { Seekable } from "../../input/stream.js";
import type { Column, Leaf } from "./columns.js";
import { decompress } from "./compressors.js";
import { Entries, type Excerpt } from "./entries.js";
import { damagedColumn } from "./footer.js";
import { pageKernels } from "./levels.js";
import { type Chunk, chunkOf, type Page, pagesOf } from "./pages.js";
import { Items, readStore, type Store } from "./stores.js";

/** Whole rows of one leaf, within one page. */
export class Rows {
  readonly entries: Entries;
  readonly count: number;
  /** The first entry of each row, and then the end. Absent where each entry is a row. */
  readonly #starts: ArrayLike<number> | undefined;
  readonly #first: number;

  constructor(entries: Entries, count: number, starts?: ArrayLike<number>, first = 0) {
    [this.entries, this.count, this.#starts, this.#first] = [entries, count, starts, first];
  }

  entryAt(row: number): number {
    return this.#starts ? this.#starts[this.#first + row]! : this.#first + row;
  }

  valueAt(row: number): number {
    return this.entries.valuesBefore(this.entryAt(row));
  }

  after(rows: number): Rows {
    return new Rows(this.entries, this.count - rows, this.#starts, this.#first + rows);
  }
}

/** A row of lists may go on in the next page, so each page's last one waits for that. */
class RowCutter {
  #unfinished: Excerpt[] = [];

  *cut(entries: Entries, isLast: boolean): Generator<Rows> {
    const { count, repetitions } = entries.levels;
    if (entries.leaf.depth === 0) return yield new Rows(entries, count);
    const starts = pageKernels().findZeros(repetitions);
    const first = starts[0]!;
    if (first > 0 && this.#unfinished.length === 0) throw new Error("a chunk starts within a row");
    if (first > 0) this.#unfinished.push(entries.excerpt(0, first));
    if (this.#unfinished.length > 0 && (isLast || first < count)) {
      const joined = Entries.joined(entries.leaf, this.#unfinished.splice(0));
      yield new Rows(joined, 1, [0, joined.levels.count]);
    }
    if (first === count) return;
    if (!isLast) this.#unfinished.push(entries.excerpt(starts.at(-2)!, count));
    yield new Rows(entries, starts.length - (isLast ? 1 : 2), starts);
  }
}

/** May decompress pages before their turn, on other threads. */
export type Ahead = (pages: AsyncIterable<Page>) => AsyncIterable<Page>;

export interface Table {
  file: Seekable;
  rows: number;
  /** The rows of each row group that has some. */
  groups: readonly number[];
  /** For each leaf, its chunk in each of those. */
  chunks: readonly (readonly Chunk[])[];
}

export function tableOf(file: Seekable, metadata: FileMetaData, columns: readonly Column[]): Table {
  const groups = metadata.row_groups.filter((group) => group.num_rows > 0);
  return {
    file,
    rows: Number(metadata.num_rows),
    groups: groups.map((group) => Number(group.num_rows)),
    chunks: columns.flatMap(({ leaves }) => leaves).map((leaf) => groups.map((group) => chunkOf(group, leaf))),
  };
}

const NO_DICTIONARY = new Items(0, () => []);

export async function* rowsOf(table: Table, leaf: Leaf, ahead: Ahead = (pages) => pages): AsyncGenerator<Rows> {
  const cutter = new RowCutter();
  let [group, rows] = [0, 0];
  let dictionary: Store = NO_DICTIONARY;
  try {
    for await (const page of ahead(pagesOf(table.file, table.chunks[leaf.index]!, leaf))) {
      const body = await decompress(page);
      if (page.isDictionary) dictionary = readStore(leaf, body, "PLAIN", page.entries);
      const parts = page.isDictionary ? [] : [...cutter.cut(Entries.read(leaf, page, body, dictionary), page.isLast)];
      for (const { count } of parts) rows += count;
      // Before the rows count, since with one too many or too few they would pair with those of other columns wrongly.
      const stated = table.groups[group]!;
      if (rows > stated || (page.isLast && rows < stated)) throw new Error("it has the wrong number of rows");
      if (page.isLast) [group, rows, dictionary] = [group + 1, 0, NO_DICTIONARY];
      yield* parts.filter(({ count }) => count > 0);
    }
  } catch (error) {
    throw damagedColumn(leaf, error);
  }
}
