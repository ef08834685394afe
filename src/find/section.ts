// What the finder cuts text into: sections, each of which ends with a candidate board or has none.
import { Damage } from "../core/codec.js";
import { sum } from "../core/lists.js";

export interface Span {
  start: number;
  end: number;
}

export interface Candidate {
  value: unknown;
  /** Where the value is a `Damage`: the cells or squares that make no board. */
  cells?: unknown;
  /** The text that the value was made from. */
  parts: readonly Span[];
  /** Lines within the parts that hold no cells, and are not blank. */
  rules?: number;
  /** The cells alone. Absent unless any others in their place would be read the same way. */
  spans?: readonly Span[];
  /** For a board of just the size that is known: the strongest gap between its rows, or -1 if it is one word. */
  within?: number;
  /** Where its column labels start, if it has them. */
  top?: number;
  /** Where its rows are lists: the words before them in their line. */
  listCaption?: string;
}

export interface Section {
  end: number;
  candidate?: Candidate;
  /** Things passed over that have a board's shape. */
  lookalikes?: number;
}

/** The value of a record that shows no board when it is read by itself. */
export const IN_PIECES = new Damage("wrong-length", "cells in pieces that make no board");

/** What the spans leave of the text from 0 to `end`. */
export function around(spans: readonly Span[], end: number): Span[] {
  return [...spans, { start: end, end }].map(({ start }, at) => ({ start: spans[at - 1]?.end ?? 0, end: start }));
}

export function textsAround(text: string, parts: readonly Span[]): string[] {
  return around(parts, text.length).map(({ start, end }) => text.slice(start, end));
}

/** Whole lines that are not blank. */
function countLines(text: string): number {
  return text.match(/\S[^\r\n]*[\r\n]/g)?.length ?? 0;
}

/** Those that hold no part of the board. */
export function countLinesAmong(texts: readonly string[]): number {
  const whole = texts.map((text, at) => (at === 0 ? text : text.replace(/^[^\r\n]*/, "")));
  return sum(whole.map((text, at) => countLines(at === whole.length - 1 ? `${text}\n` : text)));
}
