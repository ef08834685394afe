// What a table is read under. Every row is a record, and since no board is sought, nothing needs guarding.
import type { Codec } from "../core/codec.js";
import { distinctPaths } from "../core/fields.js";
import { readColumns } from "../core/table.js";
import { byRole, headerOf, type Plan } from "../detect/plan.js";
import type { Guard, Setup } from "../read/setup.js";
import { table, tableRules } from "./index.js";
import { pickedRowsDecoder } from "./keys.js";
import { cellAt } from "./values.js";

const guard: Guard = {
  bounds: { minCells: Infinity, minBytes: Infinity, minRun: Infinity, minDigits: Infinity, boardBytes: Infinity },
  watches: () => true,
  waives: () => false,
  objectionToList: () => undefined,
  allowsTemplates: true,
  pins: () => false,
  inRecord: () => undefined,
  inText: () => undefined,
};

/** Making a template takes time with the square of this. */
const MAX_SCANNED_COLUMNS = 256;

export function tableSetup({ fields, format, notation, size, picked = [] }: Plan): Setup {
  const columns = notation.columns!;
  const read = readColumns(columns).map((column) => columns.paths[column]!);
  const isScanned = read.length <= MAX_SCANNED_COLUMNS;
  const codec: Codec = {
    shape: size,
    shapeOf: () => size,
    highest: () => tableRules(size).highest,
    decode: (row, _, hashes) => table.decode(row, notation, size, hashes),
    bulk: undefined,
  };
  return {
    fields: { board: { ...byRole(fields).board, codec }, references: [], solutions: [] },
    otherFields: [],
    picked: isScanned ? distinctPaths([...read, ...picked]) : [],
    decodePicked: isScanned ? pickedRowsDecoder(columns, headerOf(format)) : undefined,
    isExact: true,
    guard,
    showsRecord: (value) => fields.some(({ role, path }) => role === "key" && cellAt(value, path) !== undefined),
  };
}
