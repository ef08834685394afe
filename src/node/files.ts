// Paths and standard input as sources.
import { closeSync, createReadStream, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { type ErrorCode, GridcheckError, messageOf } from "../boards/errors.js";
import { fileSource, type Source, streamSource } from "../input/source.js";
import type { SharedFile } from "../input/stream.js";

export const STANDARD_STREAM = "-";

/** "ENOENT: no such file or directory, open 'a'" becomes "no such file or directory". */
export function systemError(code: ErrorCode, context: string, error: unknown): GridcheckError {
  const reason = messageOf(error).replace(/^E[A-Z]+: ([^,]*).*$/s, "$1");
  return new GridcheckError(code, `${context}: ${reason}`, { cause: error });
}

export function attempt<Result>(code: ErrorCode, context: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw systemError(code, context, error);
  }
}

/** Reads block, and go straight into the caller's buffer: waiting on a thread pool would cost more than the read. */
export function seekableOf(descriptor: number, size = fstatSync(descriptor).size): SharedFile & { close(): void } {
  return {
    descriptor,
    size,
    readAt(position, into) {
      let filled = 0;
      for (let length = 1; length > 0 && filled < into.length; filled += length) {
        length = attempt("unreadable", "cannot read", () =>
          readSync(descriptor, into, filled, into.length - filled, position + filled),
        );
      }
      if (filled < into.length && position + filled < size)
        throw new GridcheckError("damaged", "the file shrank while it was being read");
      return filled;
    },
    close: () => closeSync(descriptor),
  };
}

export function statIfThere(path: string | number): Stats | undefined {
  try {
    return typeof path === "number" ? fstatSync(path) : statSync(path);
  } catch {
    // Opening it will say why.
    return undefined;
  }
}

export function sourceAt(path: string): Source {
  if (path === STANDARD_STREAM) {
    return streamSource("stdin", () =>
      statIfThere(0)?.isFile() ? createReadStream("", { fd: 0, highWaterMark: 1 << 20 }) : process.stdin,
    );
  }
  const stats = statIfThere(path);
  // Files under /proc and the like hold data but report no size.
  if (stats && !stats.isDirectory() && !(stats.isFile() && stats.size > 0))
    return streamSource(path, () => createReadStream(path));
  return fileSource(path, stats?.size ?? 0, () => {
    if (stats?.isDirectory()) throw new GridcheckError("unreadable", "this is a directory: name the files in it");
    return seekableOf(attempt("unreadable", "cannot read", () => openSync(path, "r")));
  });
}
