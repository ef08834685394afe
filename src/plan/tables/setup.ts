// What a table is read under. Every row is a record, and since no board is sought, nothing needs guarding.
import type { Guard, Lookout, Setup } from "../../formats/setup.js";
import { codecOf, kinds } from "../../kinds/index.js";
import { cellAt } from "../../kinds/table/values.js";
import { byRole, type Plan } from "../plan.js";

const guard: Guard = {
  bounds: {
    leastCells: Infinity,
    leastBytes: Infinity,
    leastRun: Infinity,
    leastDigits: Infinity,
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
