import { Damage } from "../core/codec.js";

/** A `doubtful` row could as well be a title. A `board` is a whole record on one line. */
export type GridLine =
  | { type: "blank" | "rule" | "title" }
  | { type: "row" | "doubtful" | "empty-fields" | "board"; cells: string | readonly string[] };

export interface RowStyle {
  columns: number;
  /** The marks that rows use for a blank. Nine dashes are a row only where a dash is one of them. */
  blankMarks: string;
  /** Whether an empty field is a blank. */
  hasEmptyCells: boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** The start of a text of any sort, up to the end of its first board or as far as it surely has none. */
export interface Passage {
  end: number;
  /** Things passed over that have a board's shape. */
  lookalikes: number;
  board?: {
    value: unknown;
    /** The text that the value was made from. */
    parts: readonly Span[];
    /** The cells alone. Absent unless any others in their place would be read the same way. */
    spans?: readonly Span[];
    /** Where its heading starts, or else its first part. */
    top?: number;
    /** Whether its rows are lists. */
    isNested: boolean;
    /** Whether it is surely read the same way without the text that follows it. */
    isRegular?: boolean;
  };
}

/** The value of a record amid other text that shows no board when it is read by itself. */
export const IN_PIECES = new Damage("wrong-length", "cells in pieces that make no board");
