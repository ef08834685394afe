// The outline of a JSON record: every value is a slot. Keys, brackets, true and false stay as they are.
import { everyRole, type Path } from "../../core/fields.js";
import { parse, stringEnd } from "../../io/json/syntax.js";
import { MIN_ROWS_IN_LIST, type Setup } from "../setup.js";
import type { Outline, Slot } from "../text/reader.js";

/** The text must be valid JSON. */
export function outlineJson(text: string, from: number, to: number, { fields, guard }: Setup): Outline | undefined {
  const used = everyRole(fields);
  if (used.some(({ cells }) => cells)) return undefined;
  const slots: Slot[] = [];
  const path: (string | number)[] = [];
  const isWithin = (keys: Path): boolean => keys.every((key, depth) => key === path[depth]);
  const tokens = /[[\]{},"]|[\w.+-]+/g;
  tokens.lastIndex = from;
  for (let match, isKey = false, unread = 0, numbered = 0; (match = tokens.exec(text)) && match.index < to;) {
    const { 0: token, index: start } = match;
    const end = token === '"' ? (tokens.lastIndex = stringEnd(text, start)) : start + token.length;
    const column = used.findIndex((field) => isWithin(field.path));
    if (token === "[" || token === "{") path.push(token === "[" ? 0 : "");
    else if (token === "]" || token === "}") path.pop();
    else if (token === ",") path.push(typeof path.at(-1) === "number" ? (path.pop() as number) + 1 : path.pop()!);
    else if (isKey) path[path.length - 1] = parse(text.slice(start, end)) as string;
    else if (column >= 0)
      slots.push(
        token === '"' ? { start: start + 1, end: end - 1, column } : { start, end, column, isJsonValue: true },
      );
    else {
      // A list, numbered keys or many values could make a board between them.
      const isGuarded = guard.watches(path);
      if (isGuarded && path.slice(1).some((key) => typeof key === "number" && key + 1 >= MIN_ROWS_IN_LIST))
        return undefined;
      if (
        isGuarded &&
        typeof path.at(-1) === "string" &&
        /\d/.test(String(path.at(-1))) &&
        ++numbered >= MIN_ROWS_IN_LIST
      )
        return undefined;
      if (isGuarded && ++unread >= guard.bounds.minCells) return undefined;
      if (token === '"')
        slots.push({ start: start + 1, end: end - 1, token: { type: "text", floor: 32, stops: '"\\', isGuarded } });
      else if (/\d/.test(token)) slots.push({ start, end, token: { type: "json-number", isGuarded } });
    }
    isKey = token === "{" || (token === "," && typeof path.at(-1) === "string");
  }
  return { slots, isJson: true };
}
