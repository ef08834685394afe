// A pattern in the form that assembly/text/steps.ts describes.
import { viewOf } from "../items.js";
import { type List, type Pattern, type Step, type Token, VECTOR_BYTES } from "../pattern.js";
import { FIELD_SPAN_WORDS } from "../workspace.js";

const tokens: Token["type"][] = [
  "nothing",
  "symbols",
  "cell",
  "line-end",
  "text",
  "word",
  "digits",
  "json-number",
  "json-list",
  "field-list",
  "symbol-list",
  "number-list",
  "square-list",
];
/** A run of symbols that the kernel has a quicker way to read. */
const NINE_BY_NINE = tokens.length;

function areDigitsAndDot(symbols: Pattern["symbols"]): boolean {
  return (
    symbols.size === 11 &&
    Array.from(".0123456789").every((symbol) => symbols.get(symbol.charCodeAt(0)) === (Number(symbol) || 0))
  );
}

function isNineByNine(token: Token): token is Token & { type: "symbols" } {
  return token.type === "symbols" && token.length === 81;
}

/** A pattern as the arguments of `scanNines`, if its lines hold one or two 9x9 boards and nothing else. */
export function asNines({ steps, symbols, cellCount }: Pattern): { second: number; separator: number } | undefined {
  const [first, second] = steps.slice(0, -1);
  const last = steps.at(-1)!;
  if (cellCount !== 81 || !areDigitsAndDot(symbols) || steps.length > 3 || steps.some((step) => step.moreSpaces))
    return undefined;
  if (first?.literal !== "" || !isNineByNine(first.token) || first.token.target !== 0) return undefined;
  if (last.literal !== "" || last.token.type !== "line-end") return undefined;
  if (!second) return { second: 0, separator: 0 };
  if (second.literal.length !== 1 || !isNineByNine(second.token)) return undefined;
  return { second: second.token.target, separator: second.literal.charCodeAt(0) };
}

/** Up to four characters as one little-endian word. */
export function wordOf(text: string): number {
  let word = 0;
  for (let at = 0; at < text.length; at++) word |= text.charCodeAt(at) << (8 * at);
  return word;
}

const [LITERAL_LENGTH, BOUND, ARGUMENT, TARGET, GUARDED_FROM] = [16, 19, 20, 24, 28];
const [SEPARATOR, ROWS] = [28, 28];
const NEVER = 2 ** 32 - 1;
const [FIXED, PICKS] = [16, 32];

function writeText(to: Uint8Array, at: number, text: string): void {
  for (let index = 0; index < text.length; index++) to[at + index] = text.charCodeAt(index);
}

function writeWord(to: Uint8Array, at: number, word: number): void {
  viewOf(to).setUint32(at, word, true);
}

function writeStep(to: Uint8Array, { literal, moreSpaces, token }: Step, code: number, minBytes: number): void {
  writeText(to, 0, literal);
  to.set([literal.length, Number(moreSpaces), code], LITERAL_LENGTH);
  if ("target" in token) writeWord(to, TARGET, token.target);
  if ("length" in token) writeWord(to, ARGUMENT, token.length);
  if ("template" in token) writeWord(to, ARGUMENT, token.template.length);
  if ("stops" in token) writeWord(to, ARGUMENT, wordOf(token.stops));
  if ("isGuarded" in token) {
    writeWord(to, GUARDED_FROM, token.isGuarded ? minBytes : NEVER);
    writeWord(to, TARGET, token.picked === undefined ? NEVER : 4 * FIELD_SPAN_WORDS * token.picked);
  }
  if ("floor" in token) to[BOUND] = token.floor;
  if ("onlyDigits" in token) to[BOUND] = token.onlyDigits ? 9 : 255;
  if (token.type === "field-list") {
    to[BOUND] = token.highest;
    writeText(to, SEPARATOR, token.separator);
  } else if (token.type === "square-list") {
    writeText(to, BOUND, token.firstFile);
    to.set([token.shape.rows, token.shape.columns], ROWS);
  }
}

function writeList(nextStep: () => Uint8Array, { type, template, picks, target }: Token & List): void {
  const varying = new Set(type === "square-list" ? picks.flatMap((rank) => [rank - 1, rank]) : picks);
  for (let start = 0, cell = 0; start < template.length; start += VECTOR_BYTES) {
    const to = nextStep();
    const part = template.slice(start, start + VECTOR_BYTES);
    writeText(to, 0, part);
    writeWord(to, TARGET, target + cell);
    for (let lane = 0; cell < picks.length && picks[cell]! < start + VECTOR_BYTES; lane++, cell++) {
      to.fill(picks[cell]! - start, PICKS + lane, PICKS + VECTOR_BYTES);
    }
    let fixed = 0;
    for (let lane = 0; lane < part.length; lane++) if (!varying.has(start + lane)) fixed |= 1 << lane;
    writeWord(to, FIXED, fixed);
  }
}

export function writeSteps(to: Uint8Array, stepBytes: number, { steps, symbols, bounds }: Pattern): void {
  const hasDigitsAndDot = areDigitsAndDot(symbols);
  let at = 0;
  const nextStep = (): Uint8Array => to.subarray(at, (at += stepBytes));
  for (const step of steps) {
    const { token } = step;
    writeStep(
      nextStep(),
      step,
      hasDigitsAndDot && isNineByNine(token) ? NINE_BY_NINE : tokens.indexOf(token.type),
      bounds.minBytes,
    );
    if ("template" in token) writeList(nextStep, token);
  }
}

/** Covers the symbols with ranges of sixteen codes, and returns how many that took. Digits and "." share one. */
export function writeRanges(to: Uint8Array, symbols: Pattern["symbols"]): number {
  let ranges = 0;
  let first = -Infinity;
  for (const [code, value] of [...symbols].toSorted(([a], [b]) => a - b)) {
    if (code >= first + 16) {
      first = code;
      to.fill(first, ranges * 32, ranges * 32 + 16).fill(0, ranges * 32 + 16, ++ranges * 32);
    }
    to[ranges * 32 - 16 + code - first] = value + 1;
  }
  return ranges;
}
