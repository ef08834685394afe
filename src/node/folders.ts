// The files in a folder, at any depth. Links are followed.
import { readdirSync, type Stats, statSync } from "node:fs";
import { GridcheckError } from "../core/errors.js";
import { failingSource, isCopies, requireFewEntries } from "../io/folder.js";
import type { Entry } from "../io/source.js";
import { attempt, fileAt, fileIdentity, statIfThere } from "./files.js";
import { TEMPORARY_PREFIX } from "./platform.js";

export interface FolderEntry extends Entry {
  identity?: string;
}

function unreadable(reason: string): never {
  throw new GridcheckError("unreadable", reason);
}

/** What this process is writing is no input: its temporary files, and those that the shell made for its output. */
function ownFiles(): (name: string, stats: Stats) => boolean {
  const redirected = [1, 2].map((descriptor) => fileIdentity(statIfThere(descriptor)));
  return (name, stats) =>
    name.startsWith(TEMPORARY_PREFIX) || (stats.size === 0 && redirected.includes(fileIdentity(stats)));
}

export function filesIn(folder: string): FolderEntry[] {
  const top = folder.replace(/\/*$/, "/");
  const isOwn = ownFiles();
  const entries: FolderEntry[] = [];
  let count = 0;

  // Places are bytes, since a name need not be UTF-8.
  const list = (place: Buffer, within: string, ancestors: readonly string[]): void => {
    const { dev, ino } = attempt("unreadable", "cannot read", () => statSync(place, { bigint: true }));
    if (ancestors.includes(`${dev}:${ino}`)) unreadable("this is a link to a folder that holds it");
    for (const name of attempt("unreadable", "cannot read", () => readdirSync(place, "buffer"))) {
      requireFewEntries(++count);
      const [inner, ownName] = [Buffer.concat([place, name]), name.toString()];
      const path = within + ownName;
      try {
        const stats = attempt("unreadable", "cannot read", () => statSync(inner));
        if (stats.isDirectory() && isCopies(`${path}/`))
          entries.push({ ...fileAt(`${top}${path}/`, inner, 0), path: `${path}/` });
        else if (stats.isDirectory())
          list(Buffer.concat([inner, Buffer.from("/")]), `${path}/`, [...ancestors, `${dev}:${ino}`]);
        else if (!stats.isFile()) unreadable("this is a pipe, a socket or a device, which is read only if it is named");
        else if (!isOwn(ownName, stats))
          entries.push(Object.assign(fileAt(top + path, inner, stats.size), { path, identity: fileIdentity(stats) }));
      } catch (error) {
        if (!(error instanceof GridcheckError) || error.code !== "unreadable") throw error;
        entries.push({ ...failingSource(top + path, error), path });
      }
    }
  };
  list(Buffer.from(top), "", []);
  return entries;
}
