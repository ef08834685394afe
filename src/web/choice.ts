// The files that were picked or dropped, with those in any folder among them.
import { messageOf } from "../core/errors.js";
import { sum } from "../core/lists.js";
import { plural } from "../core/words.js";
import { isCopies, requireFewEntries } from "../io/folder.js";
import type { ChosenInput, ChosenFile } from "./protocol.js";

export function pickedFiles(files: Iterable<File>): ChosenFile[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** A reader gives a folder's entries a hundred at a time. */
async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some; (some = await next()).length > 0;) yield* some;
}

export async function droppedFiles({ items }: DataTransfer): Promise<ChosenFile[]> {
  // The browser takes the items away at the first wait.
  const dropped = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile()! }));
  const files: ChosenFile[] = [];
  let count = 0;
  const add = async (entry: FileSystemEntry, path: string): Promise<void> => {
    requireFewEntries(++count);
    try {
      if (entry.isFile)
        files.push({ path, file: await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends)) });
      else if (isCopies(`${path}/`)) files.push({ path: `${path}/`, file: new File([], entry.name) });
      else
        for await (const inner of entriesIn(entry as FileSystemDirectoryEntry))
          await add(inner, `${path}/${inner.name}`);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      files.push({ path, file: messageOf(error) });
    }
  };
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await add(entry, entry.name);
    else files.push({ path: file.name, file });
  }
  return files;
}

export function choiceOf(files: ChosenFile[]): ChosenInput {
  if (files.length === 0) throw new Error("the folder is empty");
  const tops = [...new Set(files.map(({ path }) => path.split("/")[0]!))];
  return { name: tops.length === 1 ? tops[0]! : plural(files.length, "file"), files };
}

export function describeChoice({ name, files }: ChosenInput): string {
  const bytes = sum(files.map(({ file }) => (typeof file === "string" ? 0 : file.size)));
  return `${name}, ${plural(bytes, "byte")}`;
}

/** A spreadsheet puts a picture of the cells on the clipboard beside their text. */
export function holdsFiles({ files, types }: DataTransfer): boolean {
  return [...files].some(({ type }) => !type.startsWith("image/") || !types.includes("text/plain"));
}

const MAX_PROBED = 1000;
const MAX_BYTES_REREAD = 1 << 26;

/** Chromium refuses to read a changed file. Firefox reads it, and only a read of the whole shows a new length. */
export async function hasChanged({ files }: ChosenInput): Promise<boolean> {
  let budget = MAX_BYTES_REREAD;
  for (const { file } of files.slice(0, MAX_PROBED)) {
    if (typeof file === "string") continue;
    const probe = file.size <= budget ? file : file.slice(0, 1);
    budget -= probe.size;
    if ((await probe.arrayBuffer().catch(() => {}))?.byteLength !== probe.size) return true;
  }
  return false;
}
