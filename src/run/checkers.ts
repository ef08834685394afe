// Boards and tables, as a run takes either.
import type { KindName } from "../core/shape.js";
import type { Plan } from "../detect/plan.js";
import { boardSetupOf } from "../detect/setup.js";
import type { Checker } from "../puzzles/checker.js";
import { puzzles } from "../puzzles/index.js";
import type { Setup } from "../read/setup.js";
import { table } from "../table/index.js";
import { tableSetup } from "../table/setup.js";

export const checkers: Readonly<Record<KindName, Checker>> = { ...puzzles, table };

export function setupOf(plan: Plan): Setup {
  return plan.kind === "table" ? tableSetup(plan) : boardSetupOf(plan);
}

let latest: { plan: string; setup: Setup } | undefined;

/** The same object for as long as the plans are equal, so that a thread's ranges of a file share their template. */
export function sharedSetupOf(plan: Plan): Setup {
  const text = JSON.stringify(plan);
  if (latest?.plan !== text) latest = { plan: text, setup: setupOf(plan) };
  return latest.setup;
}
