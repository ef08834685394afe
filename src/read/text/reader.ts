// What the readers of every text format have in common.
import type { Cells } from "../../core/shape.js";
import type { TextBounds, Token } from "../../engine/pattern.js";
import { countLineEnds, type Line, skipEmptyLines } from "../../io/lines.js";
import { COMMENTS, type Content } from "../setup.js";

/** A part of a record that may differ in the next one: cells of a column, or text that does not matter. */
export type Slot = { start: number; end: number } & (CellsSlot | { token: Token });

interface CellsSlot {
  column: number;
  isJsonValue?: boolean;
  /** Where each cell is a field, which may be empty: the one character between them. */
  separator?: string;
}

/** A record with its slots marked. The reader vouches that it would read any text that differs only there the same way. */
export interface Outline {
  slots: Slot[];
  isJson?: boolean;
  /** The blank marks that are safe in a slot. By default, those the record uses. Where it is a space, each slot is one cell. */
  blankMarks?: string;
  /** Where the reader vouches only for some boards: whether the one that starts at this cell is among them. */
  accepts?: (cells: Cells, start: number, side: number) => boolean;
  /** For guarded slots, in place of the guard's own. */
  bounds?: TextBounds;
}

/** One step of a reader: a record, or text that is none. */
export interface Segment {
  /** Where the next segment starts. */
  end: number;
  /** Line ends passed. */
  lines: number;
  skippedLines: number;
  /** For text that is passed over and must go to the guard: the name that would waive it. */
  unread?: string;
  record?: Content & {
    /** Line ends between the start of the segment and the record's first line. */
    linesBefore: number;
    /** What its place in the input says of it, and of the records that the scanner takes after it. */
    label?: string;
    /** With `freesRules`, its map and its cages are slots too. */
    outline?: (freesRules: boolean) => Outline | undefined;
  };
}

export interface TextReader {
  /** Undefined when the text has run out, or more of it is needed to tell. */
  next(text: string, at: number, ended: boolean): Segment | undefined;
  /** A record from its text alone. With `isExact`, its values are in their exact form. */
  reread(record: string, isExact?: boolean): Content;
  /** Whether a line above the data would be taken for a part of it. */
  startsData(content: string): boolean;
  /** The record as a split file holds it, if not as it is. */
  rewrite?(record: string, label?: string): string;
  /** Whether a record like the last may start here. */
  isBetweenRecords?(): boolean;
  /** Whether it takes the next record to show that this one has ended. */
  readonly looksAhead?: boolean;
  /** Whether a value with no quotes is a number. */
  readonly isJson?: boolean;

  /** Throws if the input may not end here. */
  finish?(): void;
}

/** A fault in the text as a whole. The reader's caller knows the line. */
export class TextError extends Error {
  readonly code: "damaged" | "past-limit" | "ambiguous";

  constructor(code: TextError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/** The values of the records in a sample, from `at` on and as far as it can be read. */
export function recordsIn(reader: TextReader, text: string, at: number, ended: boolean): unknown[] {
  const records: unknown[] = [];
  try {
    for (let segment; (segment = reader.next(text, at, ended)); at = segment.end)
      if (segment.record) records.push(segment.record.value);
  } catch (error) {
    // The run will come to it, and say where it is.
    if (!(error instanceof TextError)) throw error;
  }
  return records;
}

/** A line that holds nothing, and the empty lines after it. */
export function blankLines(text: string, { next }: Line): Segment {
  const end = skipEmptyLines(text, next);
  return { end, lines: 1 + countLineEnds(text.slice(next, end)), skippedLines: 0 };
}

export function comment({ next }: Line): Segment {
  return { end: next, lines: 1, skippedLines: 1, unread: COMMENTS };
}
