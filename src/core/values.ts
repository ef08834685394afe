// A value that is compared or copied must come out as it went in. Every format yields it in one exact form: null, a boolean,
// text, a number, a big integer, bytes, an `Exact`, or a list or an object of those.
import { stringify } from "lossless-json";

/** A time, or a number that a double would round or respell. */
export class Exact {
  /** A time is in ISO 8601, and a number as JSON writes it. */
  readonly text: string;
  readonly isNumber: boolean;
  /** How a typed format stores it, so that it can be written there again. */
  readonly stored: { type: object; value: number | bigint } | undefined;

  constructor(text: string, isNumber: boolean, stored?: Exact["stored"]) {
    [this.text, this.isNumber, this.stored] = [text, isNumber, stored];
  }

  /** For when it is the key of a map. */
  toString(): string {
    return this.text;
  }
}

/** A double may round one. */
export const LONG_INTEGER = /^-?\d{16,}$/;

/** From a number as JSON writes it. */
export function exactNumber(text: string): number | bigint | Exact {
  if (LONG_INTEGER.test(text)) return BigInt(text);
  return String(Number(text)) === text ? Number(text) : new Exact(text, true);
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Some writers do not mark their text as text. */
function bytesAsText(bytes: Uint8Array): string {
  const text = utf8.decode(bytes);
  return /^0x|[^\P{Cc}\t\n\r]|\ufffd/u.test(text)
    ? bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "0x")
    : text;
}

function withTextFor(_key: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return bytesAsText(value);
  return value instanceof Exact && !value.isNumber ? value.text : value;
}

const NUMBERS = [
  { test: (value: unknown) => value instanceof Exact, stringify: (value: unknown) => (value as Exact).text },
  // JSON has no infinity, but its readers round this to one.
  { test: (value: unknown) => value === Infinity, stringify: () => "1e999" },
  { test: (value: unknown) => value === -Infinity, stringify: () => "-1e999" },
];

export function toJson(value: unknown): string {
  if (typeof value === "string" || Number.isFinite(value)) return JSON.stringify(value);
  return stringify(value, withTextFor, undefined, NUMBERS) ?? "null";
}

/** Empty for a missing value. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === undefined || value === null || Number.isNaN(value)) return "";
  if (value instanceof Exact) return value.text;
  if (value instanceof Uint8Array) return bytesAsText(value);
  return typeof value === "object" ? toJson(value) : String(value as number);
}

/** A copy of a list or an object with each value within it changed, or else the value changed. */
export function mapValues(value: unknown, change: (value: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapValues(item, change));
  if (typeof value !== "object" || value === null || value instanceof Exact || ArrayBuffer.isView(value))
    return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapValues(item, change)]));
}

export function isList(raw: unknown): raw is readonly unknown[] {
  return Array.isArray(raw);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !isRow(value) && !(value instanceof Exact);
}

export function isRow(item: unknown): item is ArrayLike<unknown> {
  return isList(item) || ArrayBuffer.isView(item);
}
