// A pattern describes a run of records that look alike, closely enough for a scanner to read them unaided.
import type { Cells } from "../boards/shape.js";

export type Token =
  /** One-character cells. `target` is the first one's distance in bytes from the record's first cell. */
  | { type: "symbols"; length: number; target: number }
  /** A number, or the pattern's blank. */
  | { type: "cell"; target: number }
  | { type: "line-end" }
  /** Anything up to a byte below `floor` or one of up to four `stops`. A word may not be empty. */
  | { type: "text" | "word"; floor: number; stops: string }
  | { type: "digits"; length: number }
  | { type: "json-number" }
  | { type: "nothing" };

export const MOST_LITERAL_BYTES = 16;

export interface Step {
  /** Bytes that must come first, one a character. */
  literal: string;
  /** Whether further spaces may follow them. */
  moreSpaces: boolean;
  token: Token;
}

export interface Pattern {
  steps: Step[];
  /** The value of each character code that is a symbol. */
  symbols: ReadonlyMap<number, number>;
  /** Up to four characters that stand for 0 in a `cell`, or none. */
  blank: string;
  /** Subtracted from the number in a `cell`. */
  offset: number;
  leadingZeros: boolean;
  cellWidth: number;
  cellCount: number;
  /** Lines in a record. */
  lines: number;
}

export interface Scanner {
  readonly mostSteps: number;
  /**
   * Reads records from the workspace's text until one departs from the pattern or passes `to`, or `boards` is full.
   * Writes a span for each, counting lines from `line`, and returns how many it read.
   */
  scan(pattern: Pattern, from: number, to: number, boards: Cells, spans: Uint32Array, line: number): number;
}
