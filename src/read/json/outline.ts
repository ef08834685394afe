// The outline of a JSON record: every value is a slot. Keys, brackets, true, false and what is said of rules stay as they are.
import { everyRole, type Path } from "../../core/fields.js";
import { MIN_ROWS_IN_LIST } from "../../find/objects.js";
import { JsonCursor } from "../../io/json/cursor.js";
import { parse, reachOf, repeatsKey } from "../../io/json/syntax.js";
import { listsRules, pickedAt, type Setup } from "../setup.js";
import type { Outline, Slot } from "../text/reader.js";

/** Each string, number or word that is no key, and each list that `isOneValue`, with the keys that lead to it. The path is good until the next. */
function* valuesIn(
  text: string,
  from: number,
  to: number,
  isOneValue: (path: Path) => boolean,
): Generator<{ start: number; end: number; path: Path }> {
  const path: (string | number)[] = [];
  const cursor = new JsonCursor(text, from);
  for (let mark, last = "", after = from; after < to && (mark = cursor.next()); [last, after] = [mark, cursor.end]) {
    const { start, end } = cursor;
    const scalar = /\S+/.exec(text.slice(after, Math.min(start, to)));
    if (scalar) yield { start: after + scalar.index, end: after + scalar.index + scalar[0].length, path };
    const key = path.at(-1);
    if (mark === "[" && start < to && isOneValue(path)) {
      const list = { start, end: reachOf(text, start).end, path };
      while (cursor.end < list.end) mark = cursor.next();
      yield list;
    } else if (mark === "[" || mark === "{") path.push(mark === "[" ? 0 : "");
    else if (mark === "]" || mark === "}") path.pop();
    else if (mark === "," && typeof key === "number") path[path.length - 1] = key + 1;
    else if (mark === '"' && typeof key === "string" && last !== ":")
      path[path.length - 1] = parse(text.slice(start, end)) as string;
    else if (mark === '"' && start < to) yield { start, end, path };
  }
}

/** The text must be valid JSON. */
export function outlineJson(
  text: string,
  from: number,
  to: number,
  setup: Setup,
  freesRules: boolean,
): Outline | undefined {
  const { fields, guard, decodePicked } = setup;
  const used = decodePicked ? [] : everyRole(fields);
  // The second of two like keys is another field, which its path here would not show.
  if (used.some(({ cells }) => cells) || (setup.picked.length > 0 && repeatsKey(text.slice(from, to))))
    return undefined;
  const isFreed = (path: Path): boolean => freesRules && listsRules(setup, path);
  const slots: Slot[] = [];
  let [unread, numbered] = [0, 0];
  for (const { start, end, path } of valuesIn(text, from, to, isFreed)) {
    const inner = text[start] === '"' ? { start: start + 1, end: end - 1 } : undefined;
    const column = used.findIndex(
      ({ path: own }) => (own.length > 0 || used.length === 1) && own.every((key, depth) => key === path[depth]),
    );
    if (column >= 0) {
      slots.push(inner ? { ...inner, column } : { start, end, column, isJsonValue: true });
      continue;
    }
    if (!isFreed(path) && guard.pins(path, text.slice(start, end))) continue;
    // A list, numbered keys or many values could make a board between them.
    const [isGuarded, picked] = [!decodePicked && !isFreed(path) && guard.watches(path), pickedAt(setup, path)];
    const isInLongList = path.slice(1).some((key) => typeof key === "number" && key + 1 >= MIN_ROWS_IN_LIST);
    const isNumbered = typeof path.at(-1) === "string" && /\d/.test(String(path.at(-1)));
    if (
      isGuarded &&
      (isInLongList || (isNumbered && ++numbered >= MIN_ROWS_IN_LIST) || ++unread >= guard.bounds.minCells)
    )
      return undefined;
    if (inner) slots.push({ ...inner, token: { type: "text", floor: 32, stops: '"\\', isGuarded, picked } });
    else if (text[start] === "[") slots.push({ start, end, token: { type: "json-list", isGuarded, picked } });
    else if (/\d/.test(text.slice(start, end)))
      slots.push({ start, end, token: { type: "json-number", isGuarded, picked } });
  }
  return { slots, isJson: true };
}
