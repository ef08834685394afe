// Which rows of a table or an array belong to one half of a split.
import { VALID } from "../../core/verdicts.js";
import type { Results } from "../../run/results.js";

export type Half = "valid" | "invalid";

/** A flag for each row of a batch. Alternating rows go in pairs, of which the last in the input may be one short. */
export function rowsIn(half: Half, { input, before, count, verdicts }: Results): Uint8Array {
  const rowsEach = input.plan.alternate ? 2 : 1;
  const flags = new Uint8Array(Math.min(count * rowsEach, input.stored!.rows - before * rowsEach));
  const takesValid = half === "valid";
  return flags.map((_, row) => Number((verdicts[Math.floor(row / rowsEach)] === VALID) === takesValid));
}
