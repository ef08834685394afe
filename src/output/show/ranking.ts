// The plans that detection tried, for `sniff --explain`.
import { mapRoles } from "../../core/fields.js";
import { shapeName } from "../../core/shape.js";
import { byRole } from "../../detect/plan.js";
import type { RankedPlan } from "../../detect/ranking.js";
import { describeFormat, describePlan } from "./describe.js";
import { escapeControls } from "./escape.js";

function describe({ kind, format, plan, objection }: RankedPlan): string {
  const names = plan && mapRoles(byRole(plan.fields), ({ name }) => name);
  const reading =
    plan && names
      ? [`${shapeName(plan.size)} ${kind}`, ...describePlan(plan, names)]
      : [kind, ...describeFormat(format)];
  return escapeControls(reading.join(", ") + (objection ? `; refused: ${objection.message}` : ""));
}

export function showRanking(ranking: readonly RankedPlan[]): string {
  const rows = ranking.map((each) => [
    each.points.toFixed(each.points < 10 ? 1 : 0),
    ...[each.score?.boards, each.score?.failures].map((count) => String(count ?? "-")),
    describe(each),
  ]);
  const lines = [["score", "boards", "failing", "plan"], ...rows].map((row) =>
    row.map((text, at) => (at < row.length - 1 ? text.padStart(7) : text)).join("  "),
  );
  return `${[...new Set(lines)].join("\n")}\n`;
}
