// What was chosen on the page, as a source.
import { GridcheckError } from "../../core/errors.js";
import { groupBy } from "../../core/lists.js";
import { failingSource, folderSource } from "../../io/folder.js";
import { type Entry, fileSource, type Source } from "../../io/source.js";
import { CHANGED, type ChosenInput, type ChosenFile } from "../protocol.js";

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

/** Each file or folder that was chosen is an input, as if named to the command. */
export function sourcesOf({ files }: ChosenInput): Source[] {
  const entries = files.map(entryOf);
  const isLoose = ({ path }: Entry): boolean => !path.includes("/");
  const folders = groupBy(
    entries.filter((entry) => !isLoose(entry)),
    ({ path }) => path.split("/")[0]!,
  );
  const within = (name: string, entry: Entry): Entry => ({ ...entry, path: entry.path.slice(name.length + 1) });
  return [
    ...entries.filter(isLoose),
    ...Array.from(folders, ([name, all]) =>
      folderSource(
        name,
        all.map((entry) => within(name, entry)),
      ),
    ),
  ];
}
