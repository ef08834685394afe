import type { Engine } from "../engine/engine.js";
import type { Batch } from "../formats/batch.js";
import type { NpyLayout } from "../formats/npy/reader.js";
import type { Notation } from "../kinds/sudoku/symbols.js";
import type { LayoutName } from "../options/types.js";
import type { SharedFile } from "../input/stream.js";
import type { TextLayout } from "../formats/text/reader.js";

/** How far a reader has got. */
export interface Place {
  /** Bytes consumed. */
  offset: number;
  /** The number of the next line. */
  line: number;
  skippedLines: number;
}

export type Encoding = "utf-16le" | "utf-16be";

/** One input, or one file of an archive, whose layout is known. */
export interface BoardFile {
  name: string;
  layout: LayoutName;
  /** The containers and the layout, in a few words each. */
  description: string[];
  notation: Notation;
  /** The board's field, then its solutions'. */
  fields: string[];
  /** The notation of the last field, when that comes from another input. */
  solutionNotation?: Notation;
  /** What a split file starts with. */
  header: Uint8Array;
  /** Text that was read as UTF-16 is handed on as UTF-8. */
  encoding?: Encoding;
  place: Place;
  batches(engine: Engine, mostRecords: number): AsyncIterable<Batch>;
  /** Present when reading can start at any record of a file, and so on several threads. */
  divisible?: { file: SharedFile; layout: TextLayout | NpyLayout };
}

/** One for each field. */
export function notationsOf({ fields, notation, solutionNotation = notation }: BoardFile): Notation[] {
  return fields.map((_, field) => (field === fields.length - 1 ? solutionNotation : notation));
}
