// Files, and what the system says of them.
import { closeSync, fstatSync, openSync, type PathLike, readSync, type Stats, statSync } from "node:fs";
import { type ErrorCode, GridcheckError, messageOf } from "../core/errors.js";
import { fileSource, type Input, type Source } from "../io/source.js";
import type { SharedFile } from "../io/stream.js";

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
      // A read that stops just at the file's size has met its end, and another would only say so.
      const isAtEnd = (): boolean => filled > 0 && position + filled === size;
      for (let length = 1; length > 0 && filled < into.length && !isAtEnd(); filled += length) {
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

export function fileIdentity(stats: Stats | undefined): string | undefined {
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

export function fileAt(name: string, path: PathLike, size: number): Source<Input> {
  return fileSource(name, size, () => seekableOf(attempt("unreadable", "cannot read", () => openSync(path, "r"))));
}
