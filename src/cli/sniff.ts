// gridcheck sniff
import { GridcheckError } from "../core/errors.js";
import { refuse } from "../core/validate.js";
import type { Plan } from "../detect/plan.js";
import type { RankedPlan } from "../detect/ranking.js";
import { nodePlatform } from "../node/platform.js";
import { sourceAt } from "../node/sources.js";
import { jsonLine } from "../output/show/escape.js";
import { showRanking } from "../output/show/ranking.js";
import { planOf } from "../run/sniff.js";
import { resolveOptions } from "../run/task.js";
import { fatal } from "../run/walk.js";
import type { Invocation } from "./flags.js";
import { EXIT, standardError, standardOutput } from "./terminal.js";

/** A line for each part and each field, so that it is easy to edit. */
function showPlan(plan: Plan): string {
  const json = (value: unknown): string => jsonLine(value).trimEnd();
  const parts = Object.entries(plan).map(([key, value]) =>
    key === "fields"
      ? `  "fields": [\n${plan.fields.map((field) => `    ${json(field)}`).join(",\n")}\n  ]`
      : `  "${key}": ${json(value)}`,
  );
  return `{\n${parts.join(",\n")}\n}\n`;
}

export async function sniffCommand({ paths, options }: Invocation<{ explain?: boolean }>): Promise<number> {
  const source = sourceAt(paths.length === 1 ? paths[0]! : refuse("sniff takes one file"));
  const { request } = await resolveOptions(options, false);
  // A sample may have to grow, and only its last ranking counts.
  let ranking: readonly RankedPlan[] | undefined;
  if (options.explain) request.onRanking = (latest) => void (ranking = latest);
  const plan = await planOf(source, request, { platform: nodePlatform })
    .catch((error: unknown) => {
      throw error instanceof GridcheckError ? fatal(source.name, error) : error;
    })
    .finally(() => ranking?.length && standardError.print(showRanking(ranking)));
  standardOutput.print(showPlan(plan));
  return EXIT.valid;
}
