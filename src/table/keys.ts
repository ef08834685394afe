// A row's keys, from the hashes of its values.
import { type Hash, hashOfText } from "../core/hash.js";
import { scramble } from "../core/random.js";
import type { Cells } from "../core/shape.js";
import { type Columns, hashedColumns, readColumns } from "../core/table.js";
import { KEY_WORDS } from "../engine/workspace.js";
import { isSpreadsheetError } from "../io/spreadsheet-errors.js";
import type { Setup } from "../read/setup.js";
import { compared, folded } from "./values.js";

/** Undefined for an empty value. */
export function hashOfValue(value: unknown): Hash | undefined {
  const text = compared(value);
  return text === "" ? undefined : hashOfText(text);
}

/** `values` has a hash for each column that is read. A key with an empty part is all zeros. */
export type KeyWriter = (values: readonly (Hash | undefined)[], to: Cells, at: number) => void;

export function keyWriter(columns: Columns): KeyWriter {
  const read = readColumns(columns);
  const keys = hashedColumns(columns).map((key, at) => ({
    parts: key.map((column) => read.indexOf(column)),
    start: hashOfText(at < columns.keys.length ? `${at}` : `${at} ${columns.title}`),
  }));
  return (values, to, at) => {
    for (const { parts, start } of keys) {
      let a = start[0];
      let b = start[1];
      let c = start[2];
      for (const part of parts) {
        const hash = values[part];
        if (!hash) {
          a = b = c = 0;
          break;
        }
        a = scramble(a + hash[0]);
        b = scramble(b + hash[1]);
        c = scramble(c + hash[2]);
      }
      to[at++] = a;
      to[at++] = b;
      to[at++] = c;
    }
  };
}

/** It leaves the reader whatever could be more than a row of values: a header, an empty row, an error or a repeat within the row. */
export function pickedRowsDecoder(
  columns: Columns,
  header: readonly string[] = [],
): NonNullable<Setup["decodePicked"]> {
  const [read, writeKeys] = [readColumns(columns), keyWriter(columns)];
  const headings = new Set([...columns.names, ...header].map(folded).filter(Boolean));
  const inRow = columns.each.includes("row") ? columns.grid.map((column) => read.indexOf(column)) : [];
  const words = KEY_WORDS * Math.max(1, hashedColumns(columns).length);
  const needsCare = (value: unknown): boolean =>
    value === undefined || (typeof value === "string" && (isSpreadsheetError(value) || headings.has(folded(value))));
  const mayRepeat = (row: readonly (Hash | undefined)[]): boolean => {
    const filled = inRow.flatMap((at) => row[at]?.[0] ?? []);
    return new Set(filled).size < filled.length;
  };

  return (values, count, cells) => {
    // Most columns have few different values, and to spell one for comparison costs more than to look it up.
    const known = new Map<unknown, Hash | null>();
    const row = read.map((): Hash | undefined => undefined);
    cells.fill(0, 0, count * words);
    for (let record = 0; record < count; record++) {
      let isFilled = false;
      for (let at = 0; at < read.length; at++) {
        const value = values.at(record, at);
        let hash = known.get(value);
        if (hash === undefined) {
          if (needsCare(value)) return record;
          known.set(value, (hash = hashOfValue(value) ?? null));
        }
        row[at] = hash ?? undefined;
        isFilled ||= hash !== null;
      }
      if (!isFilled || (inRow.length > 0 && mayRepeat(row))) return record;
      writeKeys(row, cells, record * words);
    }
    return count;
  };
}
