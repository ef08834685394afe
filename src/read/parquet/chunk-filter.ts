// Some rows of a column chunk, a page at a time. Levels and stored values are copied and never interpreted, so this
// is exact for every type and every nesting.
import type { DecodedArray } from "hyparquet";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writePlain } from "hyparquet-writer/src/plain.js";
import { range } from "../../core/lists.js";
import type { Leaf } from "./columns.js";
import { decompressorFor } from "./compressors.js";
import { isIndexed, type Levels, readIndices, readLevels } from "./levels.js";
import { type Page, pageOf, type Pages, writeIndices, writeLevels } from "./page-writer.js";
import type { Page as StoredPage } from "./pages.js";
import { readStored } from "./stores.js";

/** The libraries pack no wider indices. */
const MAX_DICTIONARY_ENTRIES = 2 ** 24;

function writeValues(content: ByteWriter, values: DecodedArray, chosen: Int32Array, { element }: Leaf): void {
  if (Array.isArray(values)) {
    const kept = Array.from(chosen, (at): unknown => values[at]);
    return writePlain(content, kept, element.type!, element.type_length);
  }
  // As words, since a NaN that passes through a number may lose its payload.
  const words = new Uint32Array(values.buffer, values.byteOffset, values.byteLength / 4);
  const width = values.BYTES_PER_ELEMENT / 4;
  for (const at of chosen) for (let word = 0; word < width; word++) content.appendUint32(words[at * width + word]!);
}

/** The entries of a chunk's dictionary that are kept, numbered anew. */
class Dictionary {
  readonly values: DecodedArray;
  /** Old indices, by the new. */
  readonly kept: number[];
  readonly #newIndices: Int32Array;

  constructor(values: DecodedArray, kept: readonly number[]) {
    if (values.length > MAX_DICTIONARY_ENTRIES) throw new Error("its dictionary has too many entries");
    this.values = values;
    this.kept = [];
    this.#newIndices = new Int32Array(values.length).fill(-1);
    for (const index of kept) this.keep(index);
  }

  keep(index: number): number {
    const known = this.#newIndices[index]!;
    return known >= 0 ? known : (this.#newIndices[index] = this.kept.push(index) - 1);
  }
}

class ChunkFilter {
  /** Begun so far. A row of lists may go on in the next page. */
  rows = 0;
  readonly #leaf: Leaf;
  readonly #keeps: Uint8Array;
  readonly #pages: Page[] = [];
  #dictionary = new Dictionary([], []);

  constructor(leaf: Leaf, keeps: Uint8Array) {
    const { element } = leaf;
    // The writer knows no INT96, which is stored as any twelve bytes are.
    this.#leaf =
      element.type === "INT96"
        ? { ...leaf, element: { ...element, type: "FIXED_LEN_BYTE_ARRAY", type_length: 12 } }
        : leaf;
    this.#keeps = keeps;
  }

  get entriesKept(): readonly number[] {
    return this.#dictionary.kept;
  }

  takeDictionary({ entries }: StoredPage, body: Uint8Array, kept: readonly number[]): void {
    this.#dictionary = new Dictionary(readStored(this.#leaf, body, "PLAIN", entries), kept);
  }

  /** Where the kept rows are among a page's entries, and among its values, which leave out the nulls. */
  #choose({ count, repetitions, definitions }: Levels): [Int32Array, Int32Array] {
    const [entries, values] = [new Int32Array(count), new Int32Array(count)];
    let [entryCount, valueCount] = [0, 0];
    for (let entry = 0, value = 0; entry < count; entry++) {
      if (!repetitions[entry]) this.rows++;
      const hasValue = !definitions || definitions[entry] === this.#leaf.present;
      if (this.#keeps[this.rows - 1]) {
        entries[entryCount++] = entry;
        if (hasValue) values[valueCount++] = value;
      }
      if (hasValue) value++;
    }
    return [entries.subarray(0, entryCount), values.subarray(0, valueCount)];
  }

  takeData(page: StoredPage, body: Uint8Array): void {
    const [leaf, dictionary] = [this.#leaf, this.#dictionary];
    const [levels, bytes] = readLevels(leaf, page, body);
    const [entries, values] = this.#choose(levels);
    if (entries.length === 0) return;
    const content = new ByteWriter();
    writeLevels(content, levels.repetitions, entries, leaf.depth);
    writeLevels(content, levels.definitions, entries, leaf.present);
    const indices = isIndexed(page) && readIndices(bytes, levels.valueCount, dictionary.values.length);
    const kept = indices && values.map((at) => dictionary.keep(indices[at]!));
    // Even a page of nulls alone, since readers want every page of a categorical to be indexed.
    const staysIndexed = kept !== false;
    if (staysIndexed) writeIndices(content, kept, dictionary.kept.length);
    else if (values.length > 0)
      writeValues(content, readStored(leaf, bytes, page.encoding, levels.valueCount), values, leaf);
    this.#pages.push(pageOf(content, entries.length, staysIndexed ? "RLE_DICTIONARY" : "PLAIN", false));
  }

  finish(): Pages {
    const { values, kept } = this.#dictionary;
    if (this.#pages.every(({ encoding }) => encoding === "PLAIN")) return { dictionary: undefined, data: this.#pages };
    const content = new ByteWriter();
    writeValues(content, values, Int32Array.from(kept), this.#leaf);
    return { dictionary: pageOf(content, kept.length, "PLAIN", true), data: this.#pages };
  }
}

async function filtered(
  bundles: AsyncIterable<StoredPage[]>,
  filter: ChunkFilter,
  kept: (count: number) => number[],
): Promise<ChunkFilter> {
  for await (const pages of bundles) {
    const decompress = await decompressorFor(pages);
    for (const page of pages) {
      if (page.isDictionary) filter.takeDictionary(page, decompress(page), kept(page.entries));
      else filter.takeData(page, decompress(page));
    }
  }
  return filter;
}

/** A categorical's dictionary is its categories. Which of them stay, in their order. */
export type Categories = "all" | "used" | undefined;

/** `keeps` has a flag for each row. */
export async function filterChunk(
  pages: () => AsyncIterable<StoredPage[]>,
  leaf: Leaf,
  keeps: Uint8Array,
  categories: Categories,
): Promise<Pages> {
  let filter = await filtered(pages(), new ChunkFilter(leaf, keeps), categories === "all" ? range : () => []);
  // Only a first pass shows which are used, and it numbers them as it meets them.
  const used = categories === "used" && filter.entriesKept.toSorted((a, b) => a - b);
  if (used) filter = await filtered(pages(), new ChunkFilter(leaf, keeps), () => used);
  if (filter.rows !== keeps.length) throw new Error("it has the wrong number of rows");
  return filter.finish();
}
