// What the finder cuts text into: sections, each of which ends with a candidate board or has none.
import { Damage } from "../core/codec.js";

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
  /** The cells alone. Absent unless any others in their place would be read the same way. */
  spans?: readonly Span[];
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
