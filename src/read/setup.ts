// What a format reads under. It is made from a plan, and answers every question that would be a guess.
import { type Board, type Codec, Damage } from "../core/codec.js";
import { type ByRole, everyRole, type Field, type Path, valueOf } from "../core/fields.js";
import type { Group } from "../core/groups.js";
import type { Shape } from "../core/shape.js";
import type { TextBounds } from "../engine/pattern.js";

export interface BoardField extends Field {
  codec: Codec;
  /** Takes the board out of prose, or supplies one that the record implies. A board comes back as it is. */
  extract?: (value: unknown, record: unknown, puzzle?: Board) => unknown;
}

/** The field's board in a record, as its codec gets it. `puzzle` is from another input, and the record may quote it. */
export function boardOf(record: unknown, field: BoardField, puzzle?: Board): unknown {
  const value = valueOf(record, field);
  return field.extract ? field.extract(value, record, puzzle) : value;
}

/** A record as its reader found it, and any of its text that the value leaves out, such as a title. */
export interface Content {
  value: unknown;
  unread?: string;
  /** For a record of solutions, their puzzle in another input. */
  puzzle?: Board;
}

/** Where a record holds a board or a rule that is not read, and what to do about it. */
export interface Unchecked {
  field: string;
  message: string;
  /** Whether it takes `--extract` to read it. */
  isInProse?: boolean;
}

/** The name that waives comments, titles and other text between records. */
export const COMMENTS = "comments";

/** The guard takes a list this long as a whole, which no bound on each of its items can stand in for. */
export const MIN_ROWS_IN_LIST = 4;

/** Looks at whatever the plan leaves unread. */
export interface Guard {
  /** Text within these bounds cannot hold a board. */
  readonly bounds: TextBounds;
  watches(path: Path): boolean;
  /** Whether the caller named this text to be passed over. */
  waives(name: string): boolean;
  /** For records that a document lists under another key than the first ones: why they cannot be read, if they cannot. */
  objectionToList(key: string, firstKey: string): string | undefined;
  /** Within which the scanner may pass over what is unread in records like this one, if at all. */
  boundsFor(record: unknown): TextBounds | undefined;
  inRecord(content: Content): Unchecked | undefined;
  /** For text between records. Returns where in it a board starts, and a message. */
  inText(text: string, name: string): { at: number; message: string } | undefined;
}

/** How much like a board a value is. A stub is nothing but cells, and too few or too odd to be more. */
export type Likeness = "whole" | "empty" | "damaged" | "stub";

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

/** The finder, as the readers use it. */
export interface Lookout {
  likeness(value: unknown): Likeness | undefined;
  /** Whether a line that could be a title or a comment is a record, given the value where its board would be. */
  isRecord(board: unknown, line: string): boolean;
  isCell(token: unknown): boolean;
  gridLine(content: string, style: RowStyle): GridLine;
  /** Undefined when more text is needed. */
  passage(text: string, ended: boolean, takesLookalikes: boolean): Passage | undefined;
}

export interface Setup {
  fields: ByRole<BoardField>;
  /** The fields that are read, and hold no board. */
  otherFields: readonly Field[];
  /** Present where each record brings rules of its own. It gives their groups, or why they cannot be read. */
  ownGroups?: (record: unknown, shape: Shape) => Group[] | Unchecked;
  /** Whether every value is read in its exact form, as a table's must be. */
  isExact?: boolean;
  guard: Guard;
  lookout: Lookout;
}

export function fieldsRead({ fields, otherFields }: Setup): Field[] {
  return [...everyRole(fields), ...otherFields];
}
