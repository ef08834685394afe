// Rules in the form that the kernels read them: see assembly/sudoku/groups.ts and sums.ts.
import type { BoardRules } from "../../core/rules.js";
import type { Kernels } from "./exports.js";

/** Larger than any sum can be made, and small enough for a word. */
const UNREACHABLE = 1e9;

/** A record may bring rules of its own, so this is on the hot path. For a short list, a loop is quicker than `set`. */
export function loadRules(kernels: Kernels, table: Int32Array, rules: BoardRules): void {
  if (rules.kind === "tour") {
    const { shape, form, anyStart, closed, partial } = rules;
    return kernels.setTourRules(shape.rows, shape.columns, form === "path", anyStart, closed, partial);
  }
  let at = 0;
  for (const { cells } of rules.groups) {
    table[at++] = cells.length;
    for (let index = 0; index < cells.length; index++) table[at++] = cells[index]!;
  }
  table[at++] = 0;
  const firstSum = at;
  for (const { cells, sum, areDistinct } of rules.sums) {
    table[at++] = cells.length;
    table[at++] = Math.abs(sum) < UNREACHABLE ? sum : UNREACHABLE;
    table[at++] = Number(areDistinct);
    for (let index = 0; index < cells.length; index++) table[at++] = cells[index]!;
  }
  kernels.setSums(table.byteOffset + 4 * firstSum, table.byteOffset + 4 * at);
}
