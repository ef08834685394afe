// The pipeline, on files and threads.
import { check } from "../api/check.js";
import { countOf } from "../core/lists.js";
import { refuse } from "../core/validate.js";
import type { Source } from "../io/source.js";
import type { CheckOptions } from "../options/types.js";
import type { RunSetup } from "../run/run.js";
import type { Summary } from "../run/summary.js";
import type { PlanOptions } from "../run/task.js";
import { STANDARD_STREAM } from "./files.js";
import { nodePlatform } from "./platform.js";
import { WorkerPool } from "./pool.js";
import { sourceAt } from "./sources.js";

export interface FileOptions {
  /** The most threads to use. By default the cores available. */
  threads?: number;
  /** Fail a board that also occurs in one of these files. */
  against?: readonly string[];
  /** Files whose records solve those of the one input. Each gets a score of its own. */
  solutionFile?: string | readonly string[];
  /** A file of the known solutions, against which the others are scored. */
  referenceFile?: string;
}

function pathList(name: string, paths: readonly string[]): readonly string[] {
  return Array.isArray(paths) && paths.every((path) => typeof path === "string")
    ? paths
    : refuse(`${name} must be an array of paths`);
}

export async function runFiles(
  paths: readonly string[],
  options: CheckOptions & PlanOptions & FileOptions,
  setup: Omit<RunSetup, "sources" | "platform">,
  first?: Source,
): Promise<Summary> {
  const { against = [] } = options;
  const [references, solutions] = [[options.referenceFile ?? []].flat(), [options.solutionFile ?? []].flat()];
  if (pathList("paths", paths).length === 0) refuse("there is no file to check");
  const all = [...paths, ...pathList("against", against), ...references, ...solutions];
  if (countOf(all, (path) => path === STANDARD_STREAM) > 1) refuse("standard input can be read only once");
  const pool = new WorkerPool(options.threads);
  const inputs = {
    sources: paths.map((path, at) => (at === 0 && first) || sourceAt(path)),
    against: against.map(sourceAt),
    answerInputs: [...references, ...solutions].map((path, at) => ({
      source: sourceAt(path),
      isReference: at < references.length,
    })),
  };
  try {
    return await check(options, {
      ...setup,
      ...inputs,
      platform: nodePlatform,
      pool: pool.most > 0 ? pool : undefined,
    });
  } finally {
    pool.close();
  }
}
