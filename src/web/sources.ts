// What was chosen on the page, as a source.
import { GridcheckError } from "../boards/errors.js";
import { failingSource, folderSource } from "../input/folder.js";
import { type Entry, fileSource, type Source } from "../input/source.js";
import { CHANGED, type Choice, type ChosenFile } from "./protocol.js";

function unreadable(reason: string): GridcheckError {
  return new GridcheckError("unreadable", reason);
}

function entryOf({ path, file }: ChosenFile): Entry {
  if (typeof file === "string") return { ...failingSource(path, unreadable(`cannot read: ${file}`)), path };
  const readAt = async (position: number, into: Uint8Array): Promise<number> => {
    const bytes = await file
      .slice(position, position + into.length)
      .arrayBuffer()
      .catch(() => Promise.reject(unreadable(CHANGED)));
    into.set(new Uint8Array(bytes));
    return bytes.byteLength;
  };
  return { ...fileSource(path, file.size, () => ({ size: file.size, readAt })), path };
}

/** Several files are read as a folder of them would be. Paths start within a folder that was chosen by itself. */
export function sourceOf({ name, files }: Choice): Source {
  const entries = files.map(entryOf);
  if (entries.length === 1 && entries[0]!.path === name) return entries[0]!;
  const within = (path: string): string => (path.startsWith(`${name}/`) ? path.slice(name.length + 1) : path);
  return folderSource(
    name,
    entries.map((entry) => ({ ...entry, path: within(entry.path) })),
  );
}
