// The public API of gridcheck/node.
import { validateOptions } from "../options/validate.js";
import { listenersOf, type RunOptions } from "../api/stream.js";
import type { Summary } from "../run/summary.js";
import { type FileOptions, runFiles } from "./run-files.js";

export interface FilesOptions extends RunOptions, FileOptions {}

/** Checks files in order; "-" is standard input. One that cannot be read is listed in `errors` and does not stop the others. */
export async function checkFiles(paths: readonly string[], options: FilesOptions): Promise<Summary> {
  validateOptions("checkFiles", "files", options);
  return runFiles(paths, options, listenersOf(options));
}
