// A pattern describes a run of records that look alike, closely enough for a scanner to read them unaided.
import { sum } from "../core/lists.js";
import type { Cells, Shape } from "../core/shape.js";

/** Cells at `picks`, one character each, in text that must otherwise equal `template`. Each vector of it holds a cell. */
export interface List {
  template: string;
  picks: number[];
  target: number;
}

interface Unread {
  /** Whether a record departs from the pattern when this text could hold a board. */
  isGuarded: boolean;
  /** Where a field's value is wanted: its place among those whose spans are written. */
  picked?: number;
}

/** What text must have to hold half a board: its length, and then either test. */
export interface TextBounds {
  minCells: number;
  minBytes: number;
  /** One test: so many bytes on end with no letter among them but x. Zero where letters are cells. */
  minRun: number;
  /** The other: so many digits, in text as long as a whole board. */
  minDigits: number;
  boardBytes: number;
}

/** The plain twin of `mayHoldBoard` in assembly/text/guard.ts. More text never turns a yes into a no. */
export function mayHoldBoard(text: string, { minBytes, minRun, minDigits, boardBytes }: TextBounds): boolean {
  if (text.length < minBytes) return false;
  for (let at = 0, run = 0, digits = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const lower = code | 32;
    run = lower >= 97 && lower <= 122 && lower !== 120 ? 0 : run + 1;
    if (code >= 48 && code <= 57) digits++;
    if (run >= minRun || (digits >= minDigits && text.length >= boardBytes)) return true;
  }
  return false;
}

export type Token =
  /** More than a vector of one-character cells. `target` is the first one's distance in bytes from the record's first cell. */
  | { type: "symbols"; length: number; target: number }
  | ({ type: "symbol-list"; onlyDigits: boolean } & List)
  /** Each character that is picked stands for a number of one or two digits. The pattern's offset must be 0 to 99. */
  | ({ type: "number-list" } & List)
  /** Each character that is picked stands for a rank of one or two digits, and the one before it for a file. */
  | ({ type: "square-list"; shape: Shape; firstFile: string } & List)
  /** So many fields, not all empty, of up to two digits each. An empty one is 0. The pattern's offset must be 0 to 99. */
  | { type: "field-list"; length: number; separator: string; highest: number; target: number }
  /** A number, or the pattern's blank. */
  | { type: "cell"; target: number }
  | { type: "line-end" }
  /** Anything up to a byte below `floor` or one of up to four `stops`. A word may not be empty. */
  | ({ type: "text" | "word"; floor: number; stops: string } & Unread)
  | { type: "digits"; length: number }
  | ({ type: "json-number" } & Unread)
  /** From a bracket to the one that closes it, within a line. Whether that is JSON is for the host to find. */
  | ({ type: "json-list" } & Unread)
  | { type: "nothing" };

/** As the floor of a text, this keeps it to one line, with no tab. */
export const ABOVE_LINE_ENDS = 14;

/** Also the longest literal. */
export const VECTOR_BYTES = 16;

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
  bounds: TextBounds;
  leadingZeros: boolean;
  cellWidth: number;
  cellCount: number;
  /** Lines in a record. */
  lines: number;
  /** How many fields' spans are written for each record. */
  pickedFields: number;
}

/** A list takes one more step for each vector of its template. */
export function stepCount({ steps }: Pattern): number {
  return sum(steps.map(({ token }) => 1 + ("template" in token ? Math.ceil(token.template.length / VECTOR_BYTES) : 0)));
}

export const HASH_WORDS = 4;

export interface Scanner {
  readonly maxSteps: number;
  /**
   * Reads records from the workspace's text until one departs from the pattern or passes `to`, or `boards` is full.
   * Writes a span for each, counting lines from `line`, and those of its picked fields. Returns how many it read.
   */
  scan(
    pattern: Pattern,
    from: number,
    to: number,
    boards: Cells,
    spans: Uint32Array,
    line: number,
    fieldSpans: Uint32Array,
  ): number;
  /**
   * For each of these fields, HASH_WORDS: the `hashOfText` of its text in lower case, and then 1. The last is 0 where a table
   * might spell the value otherwise. They lie in the workspace's spare region.
   */
  hashFields(fieldSpans: Uint32Array): Int32Array;
  /**
   * Passes over records as `scan` would, for as long as it can prove them valid by the classic 9x9 rules, with any second
   * board as the first one's solution. Returns how many, and where they end.
   */
  prove(pattern: Pattern, from: number, to: number): { count: number; end: number };
}
