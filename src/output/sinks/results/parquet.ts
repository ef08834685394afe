// Results as Parquet. Import this lazily: its library takes time to load.
import { verdictCodes } from "../../../core/verdicts.js";
import { countsPage } from "../../../read/parquet/page-writer.js";
import type { Destination } from "../destination.js";
import { type ColumnPart, ParquetTable } from "../parquet-table.js";
import { type ColumnType, DOUBLE, INTEGER, TEXT } from "../parquet-types.js";
import { INPUT_COLUMN, plainValues, type ResultColumn, type TableWriter, withColumns } from "./columns.js";

type Type = ResultColumn["type"];

const TYPES: Partial<Record<Type, ColumnType>> = { integer: INTEGER, decimal: DOUBLE, code: TEXT };

/** `first` is the type that the column had in the first table. A later input may lack it. */
function partOf(column: ResultColumn, first: Type): ColumnPart {
  if (first !== "integer" && first !== "code") return plainValues(column);
  if (column.type === "code") return { choices: verdictCodes, indices: column.values };
  return countsPage(column.type === "integer" ? column.values : new Int32Array(column.values.length).fill(-1));
}

export function parquetResults(destination: Destination): TableWriter {
  let file: { table: ParquetTable; names: string[]; types: Type[] } | undefined;
  return {
    write(results) {
      const { input, count, columns } = results;
      const { table, names, types } = (file ??= {
        table: new ParquetTable(destination, [
          { name: INPUT_COLUMN, type: TEXT },
          ...columns.map(({ name, type }) => ({ name, type: TYPES[type] })),
        ]),
        names: columns.map(({ name }) => name),
        types: columns.map(({ type }) => type),
      });
      table.add(count, [
        { choices: [input], indices: new Uint8Array(count) },
        ...withColumns(results, names).columns.map((column, at) => partOf(column, types[at]!)),
      ]);
    },
    finish: () => file!.table.finish(),
  };
}
