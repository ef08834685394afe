// A record with rules of its own goes through the kernels as a batch of one.
import type { Rules } from "../core/rules.js";
import { boardAt, type Cells } from "../core/shape.js";
import { rulesWith } from "../puzzles/index.js";
import type { Batch } from "../read/batch.js";

/** Records under the same rules, and how to take their part of a batch's boards, or of a value for each. */
export interface RuleSet {
  rules: Rules;
  boards: (all: Cells) => Cells;
  part: <Values extends Uint8Array | Float64Array>(all: Values) => Values;
}

export function ruleSetsOf(rules: Rules, ownGroups: Batch["ownGroups"]): RuleSet[] {
  if (!ownGroups) return [{ rules, boards: (all) => all, part: (all) => all }];
  return ownGroups.map((own, index) => ({
    rules: rulesWith(rules, own),
    boards: (all) => boardAt(all, index, rules.cellCount),
    part: (all) => all.subarray(index, index + 1) as typeof all,
  }));
}
