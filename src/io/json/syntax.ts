// Just enough of JSON's syntax to find where a value ends. JSON.parse does the judging.
import { parse as parseLosslessly } from "lossless-json";
import { isContainer } from "../../core/fields.js";
import { distinctNames } from "../../core/lists.js";
import { exactNumber } from "../../core/values.js";
import { readable } from "../bytes.js";

export const MAX_NESTING = 32;
export const TOO_DEEP = `the JSON is nested deeper than the limit of ${MAX_NESTING}`;

function isSpace(character: string | undefined): boolean {
  return character === " " || character === "\n" || character === "\r" || character === "\t";
}

export function skipSpace(text: string, at: number): number {
  while (isSpace(text[at])) at++;
  return at;
}

/** After the string that opens at `open`, or -1. */
export function stringEnd(text: string, open: number): number {
  for (let at = open + 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === '"') return at + 1;
  }
  return -1;
}

export interface Reach {
  /** After the value, or -1 when the text ends inside it. */
  end: number;
  deepest: number;
  /** The longest start of the text that ends between items, and the brackets that would close it. */
  cut: number;
  closers: string;
}

export function reachOf(text: string, start: number): Reach {
  const open: string[] = [];
  let [deepest, cut, end] = [0, start, -1];
  for (let at = start; at < text.length && end < 0 && deepest <= MAX_NESTING; at++) {
    const character = text[at];
    if (character === '"') {
      at = stringEnd(text, at) - 1;
      if (at < 0) break;
      if (open.length === 0) end = at + 1;
    } else if (character === "[" || character === "{") {
      deepest = Math.max(deepest, open.push(character === "[" ? "]" : "}"));
      cut = at + 1;
    } else if (open.length === 0) {
      if (character === "]" || character === "}" || character === "," || isSpace(character)) end = at;
    } else if (character === ",") {
      cut = at;
    } else if (character === "]" || character === "}") {
      open.pop();
      cut = at + 1;
      if (open.length === 0) end = cut;
    }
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

function keysIn(value: unknown): number {
  if (!isContainer(value)) return 0;
  const items = Object.values(value);
  return items.reduce<number>((keys, item) => keys + keysIn(item), Array.isArray(value) ? 0 : items.length);
}

/** Text within a string may pass for the end of a key, which only costs a closer look. */
function maxKeysIn(json: string): number {
  let keys = 0;
  for (let at = json.indexOf(":"); at >= 0; at = json.indexOf(":", at + 1))
    if (json[at - 1] === '"' || isSpace(json[at - 1])) keys++;
  return keys;
}

const STRING_OR_BRACE = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g;

/** Of two values under one key, parsing would drop the first. */
function withDistinctKeys(json: string): string {
  const open: RegExpExecArray[][] = [];
  const names = new Map<number, string>();
  for (const match of json.matchAll(STRING_OR_BRACE)) {
    if (match[2]) open.at(-1)!.push(match);
    if (match[0] === "{") open.push([]);
    const keys = match[0] === "}" ? open.pop()! : [];
    distinctNames(keys.map(([, key]) => JSON.parse(key!) as string)).forEach((name, at) =>
      names.set(keys[at]!.index, name),
    );
  }
  return json.replace(STRING_OR_BRACE, (token, _key, colon, at: number) =>
    colon ? `${JSON.stringify(names.get(at))}:` : token,
  );
}

/** Every number that a double would round or respell, and some text that looks like one. */
const UNUSUAL_NUMBER = /(?:^|[:[,])\s*(?:-0(?![.\d])|-?(?:[\d.]{16}|[\d.]+[eE]|\d+\.\d*0(?!\d)|0\.0{6}))/;

/** Undefined when the text is not JSON. With `isExact`, numbers keep their digits, which takes longer. */
export function parse(text: string, isExact = false): unknown {
  try {
    let json = readable(standard(text));
    let value: unknown = JSON.parse(json);
    const keys = maxKeysIn(json);
    if (keys > 1 && keysIn(value) < keys) value = JSON.parse((json = withDistinctKeys(json)));
    return isExact && UNUSUAL_NUMBER.test(json) ? parseLosslessly(json, null, exactNumber) : value;
  } catch {
    return undefined;
  }
}
