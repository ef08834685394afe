// Tables of results as lines of text.
import { range } from "../../../core/lists.js";
import { verdictCodes } from "../../../core/verdicts.js";
import type { Engine, TextColumn } from "../../../engine/engine.js";
import { FLAGS, plainValues, type ResultColumn, type ResultTable } from "./columns.js";

/** How a format writes a row. */
export interface RowSyntax {
  /** The row up to its first column, which is the same for a whole table. */
  start(input: string): string;
  /** What goes before a column's value. */
  label(name: string): string;
  /** A value, or null for none. */
  format(value: unknown): string;
  end: string;
}

/** Undefined for a column that only strings can write. */
function formatted({ type, values }: ResultColumn, label: string, syntax: RowSyntax): TextColumn | undefined {
  if (type === "integer") return { values, texts: [label + syntax.format(null), label], hasDigits: true };
  if (type !== "code" && type !== "flag") return undefined;
  const choices = type === "code" ? verdictCodes : FLAGS;
  return { values, texts: choices.map((choice) => label + syntax.format(choice)), hasDigits: false };
}

/** The kernel is many times as fast as strings. Its bytes are good until the engine's next use. */
export function rowsOf({ input, count, columns }: ResultTable, syntax: RowSyntax, engine: Engine): Uint8Array | string {
  const labels = columns.map(({ name }, at) => (at === 0 ? syntax.start(input) : "") + syntax.label(name));
  const parts = columns.map((column, at) => formatted(column, labels[at]!, syntax));
  const end = { values: new Uint8Array(count), texts: [syntax.end], hasDigits: false };
  const bytes = parts.every((part) => part !== undefined) && engine.formatRows?.([...parts, end], count);
  if (bytes) return bytes;

  const values = columns.map(plainValues);
  const rowAt = (index: number): string =>
    labels.reduce((row, label, at) => row + label + syntax.format(values[at]![index]), "") + syntax.end;
  return range(count).map(rowAt).join("");
}
