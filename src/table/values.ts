// A table's values: where they lie, and how they are compared.
import { canonical } from "../core/canonical.js";
import { isContainer, type Path } from "../core/fields.js";
import { isObject } from "../core/values.js";

/** The same for texts that differ only in case, outer spaces, and forms of a letter such as the full-width one. */
export function folded(text: string): string {
  const bare = text.trim();
  return /\P{ASCII}/u.test(bare) ? bare.toUpperCase().toLowerCase().normalize("NFKC") : bare.toLowerCase();
}

/** Empty for a missing value. */
export function compared(value: unknown): string {
  return canonical(value, folded);
}

/** One record may spell a name otherwise than the next. */
export function cellAt(record: unknown, path: Path): unknown {
  let value = record;
  for (const key of path) {
    if (!isContainer(value)) return undefined;
    const isOwn = typeof key === "number" || Object.hasOwn(value, key);
    value = value[isOwn ? key : (Object.keys(value).find((each) => folded(each) === folded(key)) ?? NaN)];
  }
  return value;
}

/** An object within a row gives a column for each of its keys. */
export function pathsIn(value: unknown, path: Path): Path[] {
  const keys = isObject(value) ? Object.keys(value) : [];
  return keys.length === 0
    ? [path]
    : keys.flatMap((key) => pathsIn((value as Record<string, unknown>)[key], [...path, key]));
}
