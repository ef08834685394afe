// A flat table as Parquet, gathered a row group at a time. Import this lazily: its library takes time to load.
import { GridcheckError } from "../../core/errors.js";
import { quote } from "../../core/words.js";
import { dictionaryPage, indexedPage, type Page } from "../../read/parquet/page-writer.js";
import type { Destination } from "./destination.js";
import { type GroupColumn, ParquetOutput } from "./parquet-output.js";
import { type ColumnType, typeOf } from "./parquet-types.js";

const GROUP_ROWS = 65_536;

/** Rows that each hold one of a few texts. */
interface Chosen {
  choices: readonly string[];
  indices: Uint8Array;
}

/** Some rows of a column. If any of its parts is a list of values, all are. */
export type ColumnPart = unknown[] | Page | Chosen;

interface Column {
  name: string;
  /** If it is not given, the first row group's values settle it. */
  type?: ColumnType;
  /** Of the row group that is being gathered. */
  parts: (unknown[] | Page)[];
  dictionary: Map<string, number>;
}

function indexed({ choices, indices }: Chosen, dictionary: Column["dictionary"]): Page {
  const places = new Int32Array(choices.length).fill(-1);
  const placed = new Int32Array(indices.length);
  for (let row = 0; row < indices.length; row++) {
    const index = indices[row]!;
    if (places[index]! < 0) {
      places[index] = dictionary.get(choices[index]!) ?? dictionary.size;
      dictionary.set(choices[index]!, places[index]);
    }
    placed[row] = places[index]!;
  }
  return indexedPage(placed, dictionary.size);
}

function drained(column: Column): GroupColumn {
  const { name } = column;
  const [parts, texts] = [column.parts.splice(0), [...column.dictionary.keys()]];
  column.dictionary.clear();
  if (!parts.every((part) => Array.isArray(part)))
    return {
      type: column.type!.element.type!,
      path_in_schema: [name],
      codec: "UNCOMPRESSED",
      dictionary: texts.length > 0 ? dictionaryPage(texts) : undefined,
      data: parts as Page[],
    };
  const values = ([] as unknown[]).concat(...parts);
  const type = (column.type ??= typeOf(values));
  const data = values.map((value) => {
    const stored = value === null ? null : type.stored(value);
    if (stored !== undefined) return stored;
    throw new GridcheckError(
      "unsupported",
      `the kept field "${name}" holds ${quote(value)}, unlike its first values, and a Parquet column has one type: write CSV instead`,
    );
  });
  return { name, data };
}

export class ParquetTable {
  readonly #destination: Destination;
  readonly #columns: Column[];
  #output: ParquetOutput | undefined;
  #rows = 0;

  constructor(destination: Destination, columns: readonly Pick<Column, "name" | "type">[]) {
    this.#destination = destination;
    this.#columns = columns.map((column) => ({ ...column, parts: [], dictionary: new Map() }));
  }

  #writeGroup(): void {
    const data = this.#columns.map(drained);
    this.#output ??= new ParquetOutput(this.#destination, [
      { name: "schema", num_children: data.length },
      ...this.#columns.map(({ name, type }) => ({ name, repetition_type: "OPTIONAL" as const, ...type!.element })),
    ]);
    if (this.#rows > 0) this.#output.add(this.#rows, data);
    this.#rows = 0;
  }

  add(rows: number, parts: readonly ColumnPart[]): void {
    this.#columns.forEach((column, at) => {
      const part = parts[at]!;
      column.parts.push("choices" in part ? indexed(part, column.dictionary) : part);
    });
    if ((this.#rows += rows) >= GROUP_ROWS) this.#writeGroup();
  }

  finish(): void {
    this.#writeGroup();
    this.#output!.finish();
  }
}
