// A folder as a source, wherever its files come from.
import { GridcheckError } from "../core/errors.js";
import { sum } from "../core/lists.js";
import { formatCount } from "../core/words.js";
import type { Entry, Folder, Source } from "./source.js";

/** Files and folders within one. The summary lists every file, and links can multiply them without end. */
const MAX_ENTRIES = 100_000;

export function requireFewEntries(count: number): void {
  if (count <= MAX_ENTRIES) return;
  const limit = `${formatCount(MAX_ENTRIES)} files and folders`;
  throw new GridcheckError("past-limit", `the folder holds more than the limit of ${limit}: check it in parts`);
}

/** Version control keeps copies of the files, and a job leaves those of its failed tasks behind. They are no part of the data. */
export function isCopies(path: string): boolean {
  return /(?:^|\/)(?:\.git|\.hg|\.svn|_temporary)\//.test(path);
}

/** One that fails when its turn comes, and so does not stop the others. */
export function failingSource(name: string, error: unknown): Source<never> {
  return {
    name,
    size: 0,
    open() {
      throw error;
    },
  };
}

export function folderSource(name: string, files: readonly Entry[]): Source<Folder> {
  const ordered = files.toSorted((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
  return {
    name,
    size: sum(files.map(({ size = 0 }) => size)),
    open() {
      requireFewEntries(files.length);
      /** For each file that is open, how far into the folder it has got. */
      const reading = new Set<() => number>();
      let bytes = 0;
      const entries = ordered.map((entry): Entry => {
        const before = bytes;
        bytes += entry.size ?? 0;
        return {
          ...entry,
          open(signal) {
            const input = entry.open(signal);
            const reached = (): number => before + input.progress();
            reading.add(reached);
            return { ...input, close: () => (reading.delete(reached), input.close()) };
          },
        };
      });
      return { entries, progress: () => Math.max(0, ...[...reading].map((reached) => reached())), close: () => {} };
    },
  };
}
