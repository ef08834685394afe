// Runs a pattern on the kernels of assembly/text/.
import type { Cells } from "../../core/shape.js";
import { HASH_WORDS, type Pattern, type Scanner, stepCount } from "../pattern.js";
import { FIELD_SPAN_WORDS, Workspace } from "../workspace.js";
import type { Kernels } from "./exports.js";
import { asNines, wordOf, writeRanges, writeSteps } from "./steps.js";

const CARRIAGE_RETURN = 13;

export class WasmScanner implements Scanner {
  readonly maxSteps: number;
  readonly #kernels: Kernels;
  readonly #text: Uint8Array;
  readonly #spare: Uint8Array;
  #loaded: Pattern | undefined;
  #nines: ReturnType<typeof asNines>;

  constructor(kernels: Kernels, { text, spare }: Workspace) {
    this.#spare = spare;
    this.#kernels = kernels;
    this.#text = text;
    this.maxSteps = kernels.MAX_STEPS.value;
  }

  #load(pattern: Pattern): void {
    const { memory, STEPS, STEP_BYTES, SYMBOL_RANGES } = this.#kernels;
    const { symbols, cellWidth, offset, leadingZeros, blank, bounds } = pattern;
    writeSteps(new Uint8Array(memory.buffer, STEPS.value), STEP_BYTES.value, pattern);
    const ranges = writeRanges(new Uint8Array(memory.buffer, SYMBOL_RANGES.value), symbols);
    this.#kernels.setPattern(stepCount(pattern), ranges, cellWidth, offset, leadingZeros, wordOf(blank));
    this.#kernels.setBounds(bounds.minRun, bounds.minDigits, bounds.boardBytes);
    this.#loaded = pattern;
    this.#nines = asNines(pattern);
  }

  scan(
    pattern: Pattern,
    from: number,
    to: number,
    boards: Cells,
    spans: Uint32Array,
    line: number,
    fieldSpans: Uint32Array,
  ): number {
    if (pattern !== this.#loaded) this.#load(pattern);
    const { cellCount, cellWidth, lines, pickedFields } = pattern;
    const room = boards.length / cellCount;
    if (this.#nines) {
      const { second, separator } = this.#nines;
      return this.#kernels.scanNines(
        this.#text.byteOffset,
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
      this.#text.byteOffset,
      from,
      to,
      room,
      boards.byteOffset,
      cellCount * cellWidth,
      spans.byteOffset,
      line,
      lines,
      fieldSpans.byteOffset,
      4 * FIELD_SPAN_WORDS * pickedFields,
    );
  }

  hashFields(fieldSpans: Uint32Array): Int32Array {
    const { buffer, byteOffset } = this.#spare;
    const count = fieldSpans.length / FIELD_SPAN_WORDS;
    this.#kernels.hashFields(this.#text.byteOffset, fieldSpans.byteOffset, count, byteOffset);
    return new Int32Array(buffer, byteOffset, count * HASH_WORDS);
  }

  prove(pattern: Pattern, from: number, to: number): { count: number; end: number } {
    if (pattern !== this.#loaded) this.#load(pattern);
    if (!this.#nines) return { count: 0, end: from };
    const isPair = this.#nines.second !== 0;
    const length = isPair ? 2 * pattern.cellCount + 1 : pattern.cellCount;
    const stride = length + (this.#text[from + length] === CARRIAGE_RETURN ? 2 : 1);
    const whole = Math.floor((to - from) / stride);
    const count = this.#kernels.proveNines(this.#text.byteOffset + from, whole, stride, isPair, this.#nines.separator);
    return { count, end: from + count * stride };
  }
}
