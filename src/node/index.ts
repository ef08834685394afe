// The public API of gridcheck/node.
import { type RunOptions, sinksFor, sniffOn, type SniffOptions } from "../api/stream.js";
import { refuse } from "../core/validate.js";
import type { Plan } from "../detect/plan.js";
import type { CheckOptions } from "../options/types.js";
import { validateOptions } from "../options/validate.js";
import type { Summary } from "../run/summary.js";
import { nodePlatform } from "./platform.js";
import { type FileOptions, runFiles } from "./run-files.js";
import { sourceAt } from "./sources.js";

export interface FilesOptions extends RunOptions, FileOptions, Pick<CheckOptions, "join"> {}

/** Checks files and folders in order; "-" is standard input. One that cannot be read is listed in `errors` and does not stop the others. */
export async function checkFiles(paths: readonly string[], options: FilesOptions): Promise<Summary> {
  validateOptions("checkFiles", "files", options);
  return runFiles(paths, options, { signal: options.signal, sinks: sinksFor(options) });
}

/** The plan by which `checkFiles` would read this file. */
export async function sniffFile(path: string, options: SniffOptions): Promise<Plan> {
  return sniffOn(nodePlatform, sourceAt(typeof path === "string" ? path : refuse("sniffFile needs a path")), options);
}
