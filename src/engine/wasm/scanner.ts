// Writes a pattern in the form that assembly/text/ runs.
import type { Cells } from "../../boards/shape.js";
import { viewOf } from "../items.js";
import { MOST_LITERAL_BYTES, type Pattern, type Scanner, type Step, type Token } from "../pattern.js";
import type { Kernels } from "./exports.js";

const tokens: Token["type"][] = ["nothing", "symbols", "cell", "line-end", "text", "word", "digits", "json-number"];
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
function asNines({ steps, symbols, cellCount }: Pattern): { second: number; separator: number } | undefined {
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
function wordOf(text: string): number {
  let word = 0;
  for (let at = 0; at < text.length; at++) word |= text.charCodeAt(at) << (8 * at);
  return word;
}

function writeStep(to: Uint8Array, { literal, moreSpaces, token }: Step, hasDigitsAndDot: boolean): void {
  const code = hasDigitsAndDot && isNineByNine(token) ? NINE_BY_NINE : tokens.indexOf(token.type);
  for (let at = 0; at < literal.length; at++) to[at] = literal.charCodeAt(at);
  to.set([literal.length, Number(moreSpaces), code, "floor" in token ? token.floor : 0], MOST_LITERAL_BYTES);
  const view = viewOf(to);
  view.setUint32(20, "stops" in token ? wordOf(token.stops) : "length" in token ? token.length : 0, true);
  view.setUint32(24, "target" in token ? token.target : 0, true);
}

/** Covers the symbols with ranges of sixteen codes, and returns how many that took. Digits and "." share one. */
function writeRanges(to: Uint8Array, symbols: Pattern["symbols"]): number {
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

export class WasmScanner implements Scanner {
  readonly mostSteps: number;
  readonly #kernels: Kernels;
  readonly #text: number;
  #loaded: Pattern | undefined;
  #nines: ReturnType<typeof asNines>;

  constructor(kernels: Kernels, text: Uint8Array) {
    this.#kernels = kernels;
    this.#text = text.byteOffset;
    this.mostSteps = kernels.MOST_STEPS.value;
  }

  #load(pattern: Pattern): void {
    const { memory, STEPS, STEP_BYTES, SYMBOL_RANGES } = this.#kernels;
    const { steps, symbols, cellWidth, offset, leadingZeros, blank } = pattern;
    const hasDigitsAndDot = areDigitsAndDot(symbols);
    steps.forEach((step, index) => {
      writeStep(
        new Uint8Array(memory.buffer, STEPS.value + index * STEP_BYTES.value, STEP_BYTES.value),
        step,
        hasDigitsAndDot,
      );
    });
    const ranges = writeRanges(new Uint8Array(memory.buffer, SYMBOL_RANGES.value), symbols);
    this.#kernels.setPattern(steps.length, ranges, cellWidth, offset, leadingZeros, wordOf(blank));
    this.#loaded = pattern;
    this.#nines = asNines(pattern);
  }

  scan(pattern: Pattern, from: number, to: number, boards: Cells, spans: Uint32Array, line: number): number {
    if (pattern !== this.#loaded) this.#load(pattern);
    const { cellCount, cellWidth, lines } = pattern;
    const room = boards.length / cellCount;
    if (this.#nines) {
      const { second, separator } = this.#nines;
      return this.#kernels.scanNines(
        this.#text,
        from,
        to,
        room,
        boards.byteOffset,
        spans.byteOffset,
        line,
        second,
        separator,
      );
    }
    return this.#kernels.scan(
      this.#text,
      from,
      to,
      room,
      boards.byteOffset,
      cellCount * cellWidth,
      spans.byteOffset,
      line,
      lines,
    );
  }
}
