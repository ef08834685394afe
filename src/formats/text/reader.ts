// What every text layout has in common. A layout is plain data, so it can be sent to another thread.
import type { Token } from "../../engine/pattern.js";
import type { Sample } from "../../plan/notation.js";
import type { Notation } from "../../kinds/sudoku/symbols.js";
import type { GridsFormat } from "../grids/reader.js";
import type { JsonFormat } from "../json/outline.js";
import type { LinesFormat } from "../lines/reader.js";

export type TextFormat = LinesFormat | GridsFormat | JsonFormat;

export interface TextLayout {
  type: "text";
  format: TextFormat;
  notation: Notation;
  fields: string[];
}

/** What a detector makes of a sample. */
export interface Detection extends Sample {
  format: TextFormat;
  description: string[];
  fields: string[];
  /** Whole records in the sample. */
  records: number;
  /** The share of the sample that these records account for. */
  explained: number;
  /** Where the records begin. The lines above are titles, comments and the header. */
  start: number;
  /** The header line, with its line end. */
  header?: string;
}

/** A part of a record that may differ in the next one: cells of a field, or text that does not matter. */
export type Slot = { start: number; end: number } & ({ field: number; isJsonValue?: boolean } | { token: Token });

/** A record with its slots marked. The reader vouches that it would read any text that differs only there the same way. */
export interface Outline {
  slots: Slot[];
  isJson?: boolean;
  /** The blank marks that are safe in a slot. By default, those the record uses. */
  blankMarks?: string;
}

/** One step of a reader: a record, or text that is none. */
export interface Piece {
  /** Where the next piece starts. */
  end: number;
  /** Line ends passed. */
  lines: number;
  skippedLines: number;
  record?: {
    start: number;
    /** Line ends between the start of the piece and the record's first line. */
    linesBefore: number;
    fields: unknown[];
    outline?: () => Outline | undefined;
  };
}

export interface TextReader {
  /** Undefined when the text has run out, or more of it is needed to tell. */
  next(text: string, at: number, ended: boolean): Piece | undefined;
  /** The fields of a record, from its text alone. */
  reread(record: string): unknown[];
  /** The record as a split file holds it, if not as it is. */
  rewrite?(record: string): string;
  /** Whether a record like the last may start here. */
  isBetweenRecords?(): boolean;
  /** Whether it takes the next record to show that this one has ended. */
  readonly looksAhead?: boolean;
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
