// Results as Parquet, a row group at a time. Import this lazily: its library takes time to load.
import { GridcheckError } from "../../../core/errors.js";
import { quote } from "../../../core/words.js";
import type { Destination } from "../destination.js";
import { ParquetOutput } from "../parquet-output.js";
import { INPUT_COLUMN, plainValues, type ResultTable, type TableWriter, withColumns } from "./columns.js";
import { type ColumnType, DOUBLE, INTEGER, typeOf } from "./parquet-types.js";

const GROUP_ROWS = 65_536;

interface Column {
  name: string;
  type?: ColumnType;
  /** Of the row group that is being gathered. */
  parts: unknown[][];
}

function drained(column: Column): { name: string; data: unknown[] } {
  const { name } = column;
  const values = ([] as unknown[]).concat(...column.parts.splice(0));
  const type = (column.type ??= typeOf(values));
  const data = values.map((value) => {
    const stored = value === null ? null : type.stored(value);
    if (stored !== undefined) return stored;
    throw new GridcheckError(
      "unsupported",
      `the kept field "${name}" holds ${quote(value)}, unlike its first values, and a Parquet column has one type: write the results as CSV or JSON Lines`,
    );
  });
  return { name, data };
}

export class ParquetResults implements TableWriter {
  readonly #destination: Destination;
  #columns: Column[] | undefined;
  #output: ParquetOutput | undefined;
  #rows = 0;

  constructor(destination: Destination) {
    this.#destination = destination;
  }

  #writeGroup(columns: readonly Column[]): void {
    const data = columns.map(drained);
    this.#output ??= new ParquetOutput(this.#destination, [
      { name: "results", num_children: columns.length },
      ...columns.map(({ name, type }) => ({ name, repetition_type: "OPTIONAL" as const, ...type!.element })),
    ]);
    this.#output.add(data);
    this.#rows = 0;
  }

  write(table: ResultTable): void {
    const [inputs, ...others] = (this.#columns ??= [
      { name: INPUT_COLUMN, parts: [] },
      ...table.columns.map(({ name, type }) => ({
        name,
        type: type === "integer" ? INTEGER : type === "decimal" ? DOUBLE : undefined,
        parts: [],
      })),
    ]);
    inputs!.parts.push(Array<string>(table.count).fill(table.input));
    withColumns(
      table,
      others.map(({ name }) => name),
    ).columns.forEach((column, at) => others[at]!.parts.push(plainValues(column)));
    if ((this.#rows += table.count) >= GROUP_ROWS) this.#writeGroup(this.#columns);
  }

  finish(): void {
    if (this.#rows > 0) this.#writeGroup(this.#columns!);
    this.#output!.finish();
  }
}
