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

function formatted(column: ResultColumn, label: string, syntax: RowSyntax): TextColumn {
  const { type, values } = column;
  if (type === "integer") return { values, label, texts: [syntax.format(null), ""], hasDigits: true };
  const isChosen = type === "code" || type === "flag";
  const choices = type === "code" ? verdictCodes : type === "flag" ? FLAGS : plainValues(column);
  const texts = choices.map((choice) => syntax.format(choice));
  return { values: isChosen ? values : range(texts.length), label, texts, hasDigits: false };
}

function textAt({ values, label, texts, hasDigits }: TextColumn, row: number): string {
  const value = values[row]!;
  return label + (hasDigits && value >= 0 ? texts[1]! + value : texts[Math.max(0, value)]);
}

/** The kernel is many times as fast as strings. Its bytes are good until the engine's next use. */
export function rowsOf({ input, count, columns }: ResultTable, syntax: RowSyntax, engine: Engine): Uint8Array | string {
  const parts = [
    ...columns.map((column, at) =>
      formatted(column, (at === 0 ? syntax.start(input) : "") + syntax.label(column.name), syntax),
    ),
    { values: new Uint8Array(count), label: "", texts: [syntax.end], hasDigits: false },
  ];
  const rowAt = (row: number): string => parts.reduce((text, part) => text + textAt(part, row), "");
  return engine.formatRows?.(parts, count) ?? range(count).map(rowAt).join("");
}
