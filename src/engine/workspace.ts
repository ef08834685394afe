// The fixed buffers that a run works in. For the wasm engine they lie in the module's memory.
import { type Cells, cellWidth } from "../core/shape.js";

const MIB = 1 << 20;

export const MAX_RECORD_BYTES = 16 * MIB;
export const MAX_BATCH_RECORDS = 32_768;
/** Board fields in a record. */
export const MAX_FIELDS = 32;
/** 32-bit words in a span: where a record starts in the text, where it ends, and its line. */
export const SPAN_WORDS = 3;
/** And in a field's: where it starts and where it ends. */
export const FIELD_SPAN_WORDS = 2;
/** A batch of records with more picked fields than this is shorter. */
const FIELD_SPANS_A_RECORD = 4;
/** 32-bit words in a board's key. */
export const KEY_WORDS = 3;
/** Vector stores may run this far past a batch. */
const OVERHANG = 64;
/** Large enough that the JavaScript around a batch does not count, and small enough for the last-level cache. */
export const BATCH_BYTES = 2 * MIB;

/** As in assembly/memory.ts, where the debug build asserts it. */
export const WORKSPACE_BYTES = 32 * MIB;

export class Workspace {
  /** Input as it was read. */
  readonly text: Uint8Array;
  /** The packed boards of each field, one field after another. */
  readonly cells: Uint8Array;
  /** One more batch of boards, for a caller that needs it only briefly. */
  readonly spare: Uint8Array;
  readonly spans: Uint32Array;
  /** For each record, those of the fields that are picked. */
  readonly fieldSpans: Uint32Array;
  readonly keys: Uint32Array;
  readonly verdicts: Uint8Array;
  readonly fieldVerdicts: Uint8Array;

  constructor(buffer: ArrayBuffer, start: number) {
    const next = (bytes: number): [ArrayBuffer, number] => [buffer, (start += bytes + OVERHANG) - bytes - OVERHANG];
    const words = (each: number): Uint32Array =>
      new Uint32Array(...next(4 * each * MAX_BATCH_RECORDS), each * MAX_BATCH_RECORDS);
    this.verdicts = new Uint8Array(...next(MAX_BATCH_RECORDS), MAX_BATCH_RECORDS);
    this.fieldVerdicts = new Uint8Array(...next(MAX_BATCH_RECORDS), MAX_BATCH_RECORDS);
    this.spans = words(SPAN_WORDS);
    this.fieldSpans = words(FIELD_SPAN_WORDS * FIELD_SPANS_A_RECORD);
    this.keys = words(KEY_WORDS);
    this.spare = new Uint8Array(...next(4 * MIB), 4 * MIB);
    this.cells = new Uint8Array(...next(9 * MIB), 9 * MIB);
    this.text = new Uint8Array(...next(MAX_RECORD_BYTES + MIB), MAX_RECORD_BYTES + MIB);
  }
}

/** Records in a batch, and the bytes from one field's boards to the next field's. */
export function batchLayout(boardBytes: number, fields: number): { capacity: number; fieldStride: number } {
  const capacity = Math.max(1, Math.min(MAX_BATCH_RECORDS, Math.floor(BATCH_BYTES / (boardBytes * fields))));
  return { capacity, fieldStride: Math.ceil((capacity * boardBytes) / OVERHANG + 1) * OVERHANG };
}

/** Views part of a region as cells wide enough for `highest`. */
export function cellsIn(region: Uint8Array, highest: number, length: number, start = 0): Cells {
  const View = cellWidth(highest) === 1 ? Uint8Array : Int32Array;
  return new View(region.buffer as ArrayBuffer, region.byteOffset + start, length);
}
