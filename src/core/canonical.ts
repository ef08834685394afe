// One spelling for each value, whatever format it came in. Keys and ids are compared by it.
import { Exact, LONG_INTEGER, mapValues, textOf, toJson } from "./values.js";

/** Past this, a number keeps its exponent rather than get its zeros. */
const MAX_ZEROS = 400;

/** With no exponent, and no zero that could go. */
function canonicalNumber(text: string): string {
  const [, sign, whole, fraction = "", exponent = 0] = /^(-?)(\d+)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  if (whole === undefined) return text;
  const all = whole + fraction;
  const [first, last] = [all.search(/[1-9]/), all.search(/[1-9]0*$/)];
  if (first < 0) return "0";
  const [digits, point] = [all.slice(first, last + 1), whole.length + Number(exponent) - first];
  if (Math.abs(point) > MAX_ZEROS) return `${sign}0.${digits}e${point}`;
  if (point <= 0) return `${sign}0.${"0".repeat(-point)}${digits}`;
  return (
    sign + (point >= digits.length ? digits.padEnd(point, "0") : `${digits.slice(0, point)}.${digits.slice(point)}`)
  );
}

/** Text that only a program that held a number would write. `01` and `1.10` may be codes, and `1e5` an id. */
const PRINTED_NUMBER = /^-?(?:(?:0|[1-9]\d*)\.0+|\d(?:\.\d+)?e[+-]\d+)$/i;
const CLOCK = /(\d+):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?(?:\s?([ap])m)?/.source;
const TIME = new RegExp(`^(?:(\\d{4}-\\d\\d-\\d\\d)[T ])?${CLOCK}(?: ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?))?$`, "i");

function minutesAhead(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes));
}

/** In UTC if it has a zone. A day is its midnight. */
function canonicalTime(text: string): string | undefined {
  const [, day, hour, minutes, seconds = "00", fraction = "", half, zone] = TIME.exec(text) ?? [];
  // A range of hours, such as 9:00-10:00, is no time with a zone.
  if (hour === undefined || (zone && !day) || (half && Number(hour) > 12)) return undefined;
  const hours = half ? String((Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)) : hour;
  const clock = `${hours.padStart(2, "0")}:${minutes}:${seconds}`;
  const rest = `.${fraction}`.replace(/\.?0*$/, "");
  if (!day) return clock + rest;
  const ahead = minutesAhead(zone ?? "");
  const moment =
    ahead === 0 ? `${day}T${clock}` : new Date(Date.parse(`${day}T${clock}Z`) - 60_000 * ahead).toJSON()?.slice(0, -5);
  return moment ? (moment + rest).replace(/T00:00:00$/, "") : undefined;
}

/** As pandas prints a duration. */
function daysAsHours(text: string): string {
  return text.replace(/^(\d+) days? (\d\d)(?=:)/, (_, days, hours) => String(24 * Number(days) + Number(hours)));
}

/** No number or time that people write is longer. */
const LONGEST_RESPELT = 64;

function canonicalText(written: string): string {
  const text = written.trim();
  // Most text starts with a letter, which comes after the digits.
  if (text >= ":" || text.length > LONGEST_RESPELT || !/[.:e]/i.test(text)) return text;
  return PRINTED_NUMBER.test(text) ? canonicalNumber(text) : (canonicalTime(daysAsHours(text)) ?? text);
}

/** Equal for equal values, and empty for a missing one. `fold` may make more of text equal, but is never given bytes. */
export function canonical(value: unknown, fold: (text: string) => string = String): string {
  if (typeof value === "string") return fold(canonicalText(value));
  if (Number.isSafeInteger(value) || value instanceof Uint8Array) return textOf(value);
  if (typeof value === "number") return fold(canonicalNumber(textOf(value)));
  if (value instanceof Exact) return value.isNumber ? canonicalNumber(value.text) : canonical(value.text, fold);
  return typeof value === "object" && value !== null
    ? toJson(mapValues(value, (each) => canonical(each, fold)))
    : textOf(value);
}

/** The double that a number is, unless that would round it. */
export function asDouble(value: number | bigint | Exact): number | undefined {
  if (typeof value === "number") return value;
  const double = Number(textOf(value));
  return canonical(double) === canonical(value) ? double : undefined;
}

/** JavaScript's own types, as far as one of them holds the value. */
export function withoutExact(value: unknown): unknown {
  if (value instanceof Uint8Array) return Uint8Array.from(value);
  if (!(value instanceof Exact)) return value;
  if (!value.isNumber) return value.text;
  return LONG_INTEGER.test(value.text) ? BigInt(value.text) : (asDouble(value) ?? value.text);
}
