// What a table is read under. Every row is a record, and since no board is sought, nothing needs guarding.
import { byRole, type Plan } from "../detect/plan.js";
import { codecOf, kinds } from "../puzzles/index.js";
import type { Guard, Lookout, Setup } from "../read/setup.js";
import { cellAt } from "./values.js";

const guard: Guard = {
  bounds: {
    minCells: Infinity,
    minBytes: Infinity,
    minRun: Infinity,
    minDigits: Infinity,
    boardBytes: Infinity,
  },
  watches: () => true,
  waives: () => false,
  objectionToList: () => undefined,
  boundsFor: () => undefined,
  inRecord: () => undefined,
  inText: () => undefined,
};

const lookout: Omit<Lookout, "likeness"> = {
  isRecord: () => true,
  isCell: () => true,
  gridLine: () => ({ type: "title" }),
  passage: () => undefined,
};

export function tableSetup({ fields, notation, size }: Plan): Setup {
  const board = { ...byRole(fields).board, codec: codecOf(kinds.table, notation, size) };
  // A document may have other lists beside its rows.
  const isRow = (value: unknown): boolean =>
    fields.some(({ role, path }) => role === "key" && cellAt(value, path) !== undefined);
  const likeness: Lookout["likeness"] = (value) => (isRow(value) ? "whole" : undefined);
  return {
    fields: { board, references: [], solutions: [] },
    otherFields: [],
    isExact: true,
    guard,
    lookout: { ...lookout, likeness },
  };
}
