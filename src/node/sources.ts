// Paths and standard input as sources.
import { createReadStream } from "node:fs";
import { GridcheckError } from "../core/errors.js";
import { failingSource, folderSource } from "../io/folder.js";
import { type Source, streamSource } from "../io/source.js";
import { fileAt, fileIdentity, STANDARD_STREAM, statIfThere } from "./files.js";
import { filesIn } from "./folders.js";

function folderAt(path: string): Source {
  try {
    return folderSource(path, filesIn(path));
  } catch (error) {
    if (!(error instanceof GridcheckError)) throw error;
    return failingSource(path, error);
  }
}

export function sourceAt(path: string): Source {
  if (path === STANDARD_STREAM) {
    return streamSource("stdin", () =>
      statIfThere(0)?.isFile() ? createReadStream("", { fd: 0, highWaterMark: 1 << 20 }) : process.stdin,
    );
  }
  const stats = statIfThere(path);
  if (stats?.isDirectory()) return folderAt(path);
  // Files under /proc and the like hold data but report no size.
  if (stats && !(stats.isFile() && stats.size > 0)) return streamSource(path, () => createReadStream(path));
  return fileAt(path, path, stats?.size ?? 0);
}

/** Whether the input at this path is that file, or a folder that holds it. */
export function readsFile(path: string, identity: string): boolean {
  const stats = statIfThere(path === STANDARD_STREAM ? 0 : path);
  if (path === STANDARD_STREAM || !stats?.isDirectory()) return fileIdentity(stats) === identity;
  return filesIn(path).some((entry) => entry.identity === identity);
}
