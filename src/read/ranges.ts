// Reading a file from the middle, for the layouts that allow it.
import type { Engine } from "../engine/engine.js";
import { MAX_BATCH_RECORDS, MAX_RECORD_BYTES } from "../engine/workspace.js";
import { readSlice, type SharedFile } from "../io/stream.js";
import type { Records } from "./batch.js";
import { type NpyFormat, NpyRecords, readNpy, recordBytes } from "./npy/reader.js";
import type { Place, Reading } from "./reading.js";
import type { Setup } from "./setup.js";
import { copyOf, readerFor, type TextFormat, TextRecords } from "./text/records.js";
import { readText } from "./text/source.js";

export type DivisibleFormat = TextFormat | NpyFormat;

/** Where a batch's records lie in their file. Cheaper to send than the records. */
export type Extent = TextRecords["extent"] | NpyRecords["extent"];

/** Reads the records that start from `place` and before `to`. */
export function readRange(
  format: DivisibleFormat,
  setup: Setup,
  engine: Engine,
  place: Place,
  to: number,
  mayProve = false,
): Reading {
  if (format.layout === "npy") return readNpy(format, setup, engine, place, MAX_BATCH_RECORDS, to);
  return readText(format, setup, engine, place, MAX_BATCH_RECORDS, to, mayProve);
}

const SEARCH_BYTES = 1024;

/**
 * A place at least `length` past `from` where a record probably starts. A line end may be inside a quoted field, so the
 * caller must see that the range before did end here.
 */
export async function nextBoundary(
  file: SharedFile,
  format: DivisibleFormat,
  from: number,
  length: number,
): Promise<number> {
  if (format.layout === "npy")
    return Math.min(file.size, from + Math.ceil(length / recordBytes(format)) * recordBytes(format));
  // Past the longest record the range before will fail, so any place will do.
  const limit = Math.min(file.size, from + length + MAX_RECORD_BYTES);
  for (let at = from + length; at < limit; at += SEARCH_BYTES) {
    const bytes = await readSlice(file, at, at + SEARCH_BYTES + 1);
    const end = bytes.findIndex((byte) => byte === 10 || byte === 13);
    if (end >= 0 && end < SEARCH_BYTES) return at + end + (bytes[end] === 13 && bytes[end + 1] === 10 ? 2 : 1);
  }
  return limit;
}

export function extentOf(records: Records): Extent {
  const { extent } = records as TextRecords | NpyRecords;
  return "spans" in extent ? copyOf(extent) : extent;
}

/** The records of an extent whose lines count from `line`. Their bytes are read again only if someone asks for them. */
export function recordsAt(
  file: SharedFile,
  format: DivisibleFormat,
  setup: Setup,
  extent: Extent,
  line: number,
): Records {
  let bytes: Uint8Array | undefined;
  const load = (): Uint8Array => {
    if (bytes) return bytes;
    bytes = new Uint8Array("spans" in extent ? extent.spans.at(-2)! : extent.length);
    file.readAt(extent.offset, bytes);
    return bytes;
  };
  if (!("spans" in extent)) return new NpyRecords(setup, format as NpyFormat, extent, load);
  return new TextRecords(
    setup,
    readerFor(format as TextFormat, setup),
    { ...extent, firstLine: extent.firstLine + line },
    load,
  );
}
