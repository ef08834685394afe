// Containers and temporary files, the Node way. Each library is loaded when it is first needed.
import { openSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Platform } from "../io/source.js";
import { attempt, seekableOf } from "./files.js";

export const TEMPORARY_PREFIX = `.gridcheck-${process.pid}-`;

export function temporaryName(): string {
  return `${TEMPORARY_PREFIX}${Math.random().toString(36).slice(2, 10)}.tmp`;
}

/** A file with no name, which vanishes when it is closed, however the process ends. */
export async function openScratchFile(): Promise<number> {
  const path = join((await import("node:os")).tmpdir(), temporaryName());
  const descriptor = writingScratch(() => openSync(path, "wx+", 0o600));
  unlinkSync(path);
  return descriptor;
}

function writingScratch<Result>(action: () => Result): Result {
  return attempt("write-failed", "cannot write a temporary file", action);
}

export const nodePlatform: Platform = {
  async *gunzip(chunks) {
    yield* (await import("./gzip.js")).gunzip(chunks);
  },
  async spool(chunks) {
    const descriptor = await openScratchFile();
    try {
      for await (const chunk of chunks) writingScratch(() => writeFileSync(descriptor, chunk));
    } catch (error) {
      seekableOf(descriptor).close();
      throw error;
    }
    return seekableOf(descriptor);
  },
};
