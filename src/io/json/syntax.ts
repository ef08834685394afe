// Just enough of JSON's syntax to find where a value ends. JSON.parse does the judging.
import { parse as parseLosslessly } from "lossless-json";
import { distinctNames } from "../../core/lists.js";
import { exactNumber, isObject, toJson } from "../../core/values.js";
import { readable } from "../bytes.js";
import { JsonCursor } from "./cursor.js";

export const MAX_NESTING = 32;
export const TOO_DEEP = `the JSON is nested deeper than the limit of ${MAX_NESTING}`;

function isSpace(character: string | undefined): boolean {
  return character === " " || character === "\n" || character === "\r" || character === "\t";
}

export function skipSpace(text: string, at: number): number {
  while (isSpace(text[at])) at++;
  return at;
}

export interface Reach {
  /** After the value, or -1 when the text ends inside it. */
  end: number;
  deepest: number;
  /** The longest start of the text that ends between items, and the brackets that would close it. */
  cut: number;
  closers: string;
}

const SCALAR = /[^\s,\]}]*/y;

export function reachOf(text: string, start: number): Reach {
  const open: string[] = [];
  let [deepest, cut, end] = [0, start, -1];
  if (!'[{"'.includes(text[start]!)) {
    SCALAR.lastIndex = start;
    return {
      end: SCALAR.test(text) && SCALAR.lastIndex < text.length ? SCALAR.lastIndex : -1,
      deepest,
      cut,
      closers: "",
    };
  }
  const cursor = new JsonCursor(text, start);
  for (let mark; end < 0 && deepest <= MAX_NESTING && (mark = cursor.next());) {
    if (mark === "[" || mark === "{") deepest = Math.max(deepest, open.push(mark === "[" ? "]" : "}"));
    else if (mark === "]" || mark === "}") open.pop();
    if (mark !== '"' && mark !== ":") cut = mark === "," ? cursor.start : cursor.end;
    if (open.length === 0) end = cursor.end;
  }
  return { end, deepest, cut, closers: open.toReversed().join("") };
}

/** Python writes these where JSON has no number. */
const PYTHON_NUMBERS: Readonly<Record<string, string>> = { NaN: "null", Infinity: "1e999" };
const STRING_OR_PYTHON_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|\b(?:NaN|Infinity)\b/g;

function standard(text: string): string {
  if (!text.includes("NaN") && !text.includes("Infinity")) return text;
  return text.replace(STRING_OR_PYTHON_NUMBER, (token) => (token[0] === '"' ? token : PYTHON_NUMBERS[token]!));
}

/** NaN if the value is nested past the limit. */
function keysIn(value: unknown, depth = 1): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth > MAX_NESTING) return NaN;
  let keys = 0;
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) keys += keysIn(value[at], depth + 1);
  else for (const key in value) keys += 1 + keysIn((value as Record<string, unknown>)[key], depth + 1);
  return keys;
}

/** Text within a string may pass for the end of a key, which only costs a closer look. */
function maxKeysIn(json: string): number {
  let keys = 0;
  for (let at = json.indexOf(":"); at >= 0; at = json.indexOf(":", at + 1))
    if (json[at - 1] === '"' || isSpace(json[at - 1])) keys++;
  return keys;
}

/** Of two values under one key, parsing would drop the first. */
function withDistinctKeys(json: string): string {
  const open: { start: number; end: number }[][] = [];
  const renamed: { start: number; end: number; name: string }[] = [];
  const cursor = new JsonCursor(json);
  for (let mark, last = { start: 0, end: 0 }; (mark = cursor.next()); last = { start: cursor.start, end: cursor.end }) {
    if (mark === ":") open.at(-1)!.push(last);
    if (mark === "{") open.push([]);
    const keys = mark === "}" ? open.pop()! : [];
    const names = distinctNames(keys.map(({ start, end }) => JSON.parse(json.slice(start, end)) as string));
    keys.forEach((key, at) => renamed.push({ ...key, name: names[at]! }));
  }
  renamed.sort((a, b) => a.start - b.start);
  const parts = renamed.map(({ start, name }, at) => json.slice(renamed[at - 1]?.end, start) + JSON.stringify(name));
  return parts.join("") + json.slice(renamed.at(-1)?.end);
}

/** Every number that a double would round or respell, and some text that looks like one. */
const UNUSUAL_NUMBER = /(?:^|[:[,])\s*(?:-0(?![.\d])|-?(?:[\d.]{16}|[\d.]+[eE]|\d+\.\d*0(?!\d)|0\.0{6}))/;

/** A key named toString hides the method, so that whatever took its object for text would throw. */
function printable(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.defineProperty(value, Symbol.toPrimitive, { value: () => toJson(value) }) : value;
}

/** Undefined when the text is not JSON, or is nested too deep. With `isExact`, numbers keep their digits, which takes longer. */
export function parse(text: string, isExact = false): unknown {
  try {
    let json = readable(standard(text));
    let value: unknown = JSON.parse(json);
    const keys = keysIn(value);
    if (Number.isNaN(keys)) return undefined;
    if (keys > 0 && keys < maxKeysIn(json)) value = JSON.parse((json = withDistinctKeys(json)));
    const revive = keys > 0 && json.includes('"toString"') ? printable : undefined;
    if (isExact && UNUSUAL_NUMBER.test(json)) return parseLosslessly(json, revive, exactNumber);
    return revive ? JSON.parse(json, revive) : value;
  } catch {
    return undefined;
  }
}

/** For text that `parse` can read. */
export function repeatsKey(text: string): boolean {
  return keysIn(JSON.parse(standard(text))) < keysIn(parse(text));
}
