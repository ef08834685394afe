// A row's keys, from the hashes of its values. Those lie as the scanner writes them, with a last word of 0 for an empty value.
import { scramble } from "../core/random.js";
import type { Cells } from "../core/shape.js";
import { type Columns, hashedColumns, readColumns } from "../core/table.js";
import { HASH_WORDS } from "../engine/pattern.js";
import { KEY_WORDS } from "../engine/workspace.js";
import { hashOfText } from "../io/hash.js";
import { isSpreadsheetError } from "../io/spreadsheet-errors.js";
import type { Setup } from "../read/setup.js";
import { compared } from "./values.js";

const IS_FILLED = HASH_WORDS - 1;

export function writeValueHash(value: unknown, to: Int32Array, at: number): void {
  const text = compared(value);
  to.set(text === "" ? [0, 0, 0, 0] : [...hashOfText(text), 1], at);
}

/** From `first` on, `values` has a hash for each column that is read. A key with an empty part is all zeros. */
export type KeyWriter = (values: Int32Array, first: number, to: Cells, at: number) => void;

export function keyWriter(columns: Columns): KeyWriter {
  const places = new Map(readColumns(columns).map((column, at) => [column, HASH_WORDS * at]));
  const keys = hashedColumns(columns).map((key, at) => ({
    parts: key.map((column) => places.get(column)!),
    start: hashOfText(at < columns.keys.length ? `${at}` : `${at} ${columns.title}`),
  }));
  return (values, first, to, at) => {
    for (const { parts, start } of keys) {
      let a = start[0];
      let b = start[1];
      let c = start[2];
      let isWhole = 1;
      for (let part = 0; part < parts.length; part++) {
        const from = first + parts[part]!;
        a = scramble(a + values[from]!);
        b = scramble(b + values[from + 1]!);
        c = scramble(c + values[from + 2]!);
        isWhole &= values[from + IS_FILLED]!;
      }
      to[at++] = a & -isWhole;
      to[at++] = b & -isWhole;
      to[at++] = c & -isWhole;
    }
  };
}

/** It leaves the reader whatever could be more than a row of values: a header, an empty row, an error or a repeat within the row. */
export function pickedRowsDecoder(
  columns: Columns,
  header: readonly string[] = [],
): NonNullable<Setup["decodePicked"]> {
  const [read, writeKeys] = [readColumns(columns), keyWriter(columns)];
  const wordOf = (name: string): number => hashOfText(compared(name))[0];
  // Any header, even one whose columns have moved, has a name for its first value.
  const headings = new Set([...columns.names, ...header].map(wordOf));
  const inRow = columns.each.includes("row") ? columns.grid.map((column) => HASH_WORDS * read.indexOf(column)) : [];
  const words = KEY_WORDS * Math.max(1, hashedColumns(columns).length);
  const mayRepeat = (hashes: Int32Array, first: number): boolean => {
    const filled = inRow.flatMap((at) => (hashes[first + at + IS_FILLED] ? hashes[first + at]! : []));
    return new Set(filled).size < filled.length;
  };

  return (fields, count, cells) => {
    const hashes = fields.hashes();
    // Most columns have few different values, and to spell one for comparison costs more than to look it up.
    const spelt = new Map<unknown, number>();
    const respell = (record: number, field: number, at: number): boolean => {
      const value = fields.values().at(record, field);
      const earlier = spelt.get(value);
      if (earlier !== undefined)
        for (let word = 0; word < HASH_WORDS; word++) hashes[at + word] = hashes[earlier + word]!;
      else if (value === undefined || (typeof value === "string" && isSpreadsheetError(value))) return false;
      else {
        writeValueHash(value, hashes, at);
        spelt.set(value, at);
      }
      return true;
    };
    cells.fill(0, 0, count * words);
    for (let record = 0, first = 0; record < count; record++, first += hashes.length / count) {
      let firstFilled = -1;
      for (let field = read.length - 1; field >= 0; field--) {
        const at = first + HASH_WORDS * field;
        if (!hashes[at + IS_FILLED] && !respell(record, field, at)) return record;
        if (hashes[at + IS_FILLED]) firstFilled = at;
      }
      if (firstFilled < 0 || headings.has(hashes[firstFilled]!) || (inRow.length > 0 && mayRepeat(hashes, first)))
        return record;
      writeKeys(hashes, first, cells, record * words);
    }
    return count;
  };
}
