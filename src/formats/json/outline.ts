// A JSON record's fields, and its outline.
import { quote } from "../../boards/words.js";
import { Damage } from "../../kinds/decode.js";
import { isBoardName } from "../../plan/roles.js";
import type { Request } from "../../plan/request.js";
import type { Outline, Slot } from "../text/reader.js";
import { stringEnd } from "./syntax.js";

export type Path = readonly (string | number)[];

export interface JsonFormat {
  type: "json";
  request: Request;
  cellCount: number;
  /** From a record to each of its boards. */
  paths: Path[];
  /** The keys of the sample's records, when the fields were detected rather than chosen. */
  keys?: string[];
  /** Absent for JSON Lines. Otherwise the path to the sample's first record. */
  document?: Path;
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce<unknown>((inner, key) => {
    const isThere = typeof inner === "object" && inner !== null && Object.hasOwn(inner, key);
    return isThere ? (inner as Record<string | number, unknown>)[key] : undefined;
  }, value);
}

/** A board under a key that the sample lacked would go unchecked, so it fails the record instead. */
export function fieldsOf(record: unknown, { paths, keys }: JsonFormat): unknown[] {
  const isObject = keys !== undefined && typeof record === "object" && record !== null && !Array.isArray(record);
  const unchecked = isObject ? Object.keys(record).find((key) => !keys.includes(key) && isBoardName(key)) : undefined;
  if (unchecked === undefined) return paths.map((path) => valueAt(record, path));
  return paths.map(
    () =>
      new Damage(
        "bad-record",
        `the first records have no field ${quote(unchecked)}, so it cannot be checked; --solution none passes over it`,
      ),
  );
}

/** Every value is a slot. Keys, brackets, true and false stay as they are. The text must be valid JSON. */
export function outlineJson(text: string, from: number, to: number, paths: readonly Path[]): Outline {
  const slots: Slot[] = [];
  const path: (string | number)[] = [];
  const tokens = /[[\]{},"]|[\w.+-]+/g;
  tokens.lastIndex = from;
  for (let match, isKey = false; (match = tokens.exec(text)) && match.index < to;) {
    const { 0: token, index: start } = match;
    const end = token === '"' ? (tokens.lastIndex = stringEnd(text, start)) : start + token.length;
    const field = paths.findIndex((keys) => keys.every((key, depth) => key === path[depth]));
    if (token === "[" || token === "{") path.push(token === "[" ? 0 : "");
    else if (token === "]" || token === "}") path.pop();
    else if (token === ",") path.push(typeof path.at(-1) === "number" ? (path.pop() as number) + 1 : path.pop()!);
    else if (isKey) path[path.length - 1] = JSON.parse(text.slice(start, end)) as string;
    else if (token !== '"' && field >= 0) slots.push({ start, end, field, isJsonValue: true });
    else if (field >= 0) slots.push({ start: start + 1, end: end - 1, field });
    else if (token === '"')
      slots.push({ start: start + 1, end: end - 1, token: { type: "text", floor: 32, stops: '"\\' } });
    else if (/\d/.test(token)) slots.push({ start, end, token: { type: "json-number" } });
    isKey = token === "{" || (token === "," && typeof path.at(-1) === "string");
  }
  return { slots, isJson: true };
}
