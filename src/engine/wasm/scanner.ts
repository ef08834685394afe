// Writes a pattern in the form that assembly/text/scan.ts runs.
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

/** Up to four characters as one little-endian word. */
function wordOf(text: string): number {
  let word = 0;
  for (let at = 0; at < text.length; at++) word |= text.charCodeAt(at) << (8 * at);
  return word;
}

function writeStep(to: Uint8Array, { literal, moreSpaces, token }: Step, hasDigitsAndDot: boolean): void {
  const code =
    hasDigitsAndDot && token.type === "symbols" && token.length === 81 ? NINE_BY_NINE : tokens.indexOf(token.type);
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
  }

  scan(pattern: Pattern, from: number, to: number, boards: Cells, spans: Uint32Array, line: number): number {
    if (pattern !== this.#loaded) this.#load(pattern);
    const { cellCount, cellWidth, lines } = pattern;
    const room = boards.length / cellCount;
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
