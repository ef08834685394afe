// Results as CSV. Import this lazily: its library takes time to load.
import { textOf } from "../../../core/values.js";
import type { Engine } from "../../../engine/engine.js";
import { csvField } from "../../../io/csv-field.js";
import type { Destination } from "../destination.js";
import { INPUT_COLUMN, type TableWriter, withColumns } from "./columns.js";
import { type RowSyntax, rowsOf } from "./rows.js";

function format(value: unknown): string {
  return csvField(textOf(value));
}

const syntax: RowSyntax = { start: format, label: () => ",", format, end: "\n" };

export function csvWriter(destination: Destination, engine: Engine): TableWriter {
  let names: string[] | undefined;
  return {
    write(table) {
      if (!names) {
        names = table.columns.map(({ name }) => name);
        destination.add(`${[INPUT_COLUMN, ...names].map(format).join()}\n`);
      }
      destination.add(rowsOf(withColumns(table, names), syntax, engine));
    },
  };
}
