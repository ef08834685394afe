// Spark, Hive and pyarrow keep some columns in the names of folders, as in split=train/part-0.parquet.

export interface Partition {
  name: string;
  value: string | null;
}

const MISSING = "__HIVE_DEFAULT_PARTITION__";

function unescaped(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get("")!;
}

export function partitionsIn(path: string): Partition[] {
  if (!path.includes("=")) return [];
  const byName = new Map(
    Array.from(path.matchAll(/(?<=^|\/)([^/=]+)=([^/]*)(?=\/)/g), ([, name, value]) => [name!, value!]),
  );
  return Array.from(byName, ([name, value]) => ({
    name: unescaped(name),
    value: value === MISSING ? null : unescaped(value),
  }));
}

/** With its last slash. */
export function commonFolderOf([first = "", ...others]: readonly string[]): string {
  const folders = Array.from(first.matchAll(/\//g), ({ index }) => first.slice(0, index + 1));
  return folders.findLast((folder) => others.every((name) => name.startsWith(folder))) ?? "";
}
