// A table's record is a row. It has no cells for a kernel: its hashes go to the set of things seen, as a board's key does.
import { areaOf, square } from "../core/shape.js";
import type { TableRules } from "../core/table.js";
import type { Kind } from "../puzzles/puzzle.js";
import { decodeRow, repeatFault } from "./rows.js";

/** Hashes need cells of 32 bits. */
const HIGHEST = 2 ** 31 - 1;

export const table: Kind<TableRules> = {
  name: "table",
  noun: "table",
  plural: "tables, for anything booked twice",
  isBoard: false,
  hasBlanks: false,
  ownRules: [],
  usualShape: square(1),
  usualFormat: "line",
  leniency: {},

  highest: () => HIGHEST,
  impliedShape: () => undefined,
  validate: () => true,
  rules: (_, shape) => ({ kind: "table", shape, cellCount: areaOf(shape), highest: HIGHEST, description: "a table" }),

  // No value is a table by itself, and no format of boards can hold one.
  tokenize: () => undefined,
  allows: () => false,
  filledBy: () => undefined,
  bulk: () => undefined,
  standard: () => undefined,
  decode: (record, { columns }, _, hashes) => decodeRow(record, columns!, hashes),
  describe: ({ columns }) => [
    ...columns!.keys.map((key) => `key ${key.map((column) => columns!.names[column]).join(" + ")}`),
    ...columns!.each.map((line) => `no value twice in a ${line}`),
  ],

  // Whatever is wrong within a row was found when it was read.
  check: (_engine, _rules, _hashes, verdicts) => void verdicts.fill(0),
  keys: (_engine, _rules, hashes) => Uint32Array.from(hashes),
  repeatCode: ({ columns }, key) => (key < columns!.keys.length ? "repeated" : "repeated-value"),
  repeatFault,
  effort: () => 1,

  fault: () => undefined,
  otherReadings: () => [],
  pictures: () => [],
};
