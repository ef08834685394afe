// A table's record is a row. It has no cells for a kernel: its hashes go to the set of things seen, as a board's key does.
import { areaOf, type Shape } from "../core/shape.js";
import type { TableRules } from "../core/table.js";
import type { Checker } from "../puzzles/checker.js";
import { headingOf } from "./names.js";
import { decodeRow, repeatFault } from "./rows.js";

/** Hashes need cells of 32 bits. */
const HIGHEST = 2 ** 31 - 1;

export function tableRules(shape: Shape): TableRules {
  return { kind: "table", shape, cellCount: areaOf(shape), highest: HIGHEST, description: "a table" };
}

export const table: Checker<TableRules> = {
  name: "table",
  plural: "tables, for anything booked twice",
  describe: ({ columns }) => [
    ...columns!.keys.map((key) => `key ${key.map((column) => headingOf(column, columns!.names)).join(" + ")}`),
    ...columns!.each.map((line) => `no value twice in a ${line}`),
  ],
  decode: (record, { columns }, _, hashes) => decodeRow(record, columns!, hashes),
  // Whatever is wrong within a row was found when it was read.
  check: (_engine, _rules, _hashes, verdicts) => void verdicts.fill(0),
  keys: (_engine, _rules, hashes) => Uint32Array.from(hashes),
  repeatCode: ({ columns }, key) => (key < columns!.keys.length ? "repeated" : "repeated-value"),
  repeatFault,
};
