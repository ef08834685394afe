// Reading a file from the middle, for the layouts that allow it.
import type { Engine } from "../engine/engine.js";
import { MOST_BATCH_RECORDS, MOST_RECORD_BYTES } from "../engine/workspace.js";
import type { Records } from "./batch.js";
import { type NpyLayout, NpyRecords, readNpy, recordBytes } from "./npy/reader.js";
import type { Place } from "../run/board-file.js";
import type { Reading } from "./reading.js";
import { readSlice, type SharedFile } from "../input/stream.js";
import { readText } from "./text/batches.js";
import type { TextLayout } from "./text/reader.js";
import { readerFor, TextRecords } from "./text/records.js";

export type DivisibleLayout = TextLayout | NpyLayout;

/** Where a batch's records lie in their file. Cheaper to send than the records. */
export type Extent = TextRecords["extent"] | NpyRecords["extent"];

/** Reads the records that start from `place` and before `to`. */
export function readRange(layout: DivisibleLayout, engine: Engine, place: Place, to: number): Reading {
  if (layout.type === "npy") return readNpy(layout, engine, place, MOST_BATCH_RECORDS, to);
  return readText(layout, engine, place, MOST_BATCH_RECORDS, to);
}

const SEARCH_BYTES = 1024;

/**
 * A place at least `length` past `from` where a record probably starts. A line end may be inside a quoted field, so the
 * caller must see that the range before did end here.
 */
export async function nextBoundary(
  file: SharedFile,
  layout: DivisibleLayout,
  from: number,
  length: number,
): Promise<number> {
  if (layout.type === "npy")
    return Math.min(file.size, from + Math.ceil(length / recordBytes(layout)) * recordBytes(layout));
  // Past the longest record the range before will fail, so any place will do.
  const limit = Math.min(file.size, from + length + MOST_RECORD_BYTES);
  for (let at = from + length; at < limit; at += SEARCH_BYTES) {
    const bytes = await readSlice(file, at, at + SEARCH_BYTES + 1);
    const end = bytes.findIndex((byte) => byte === 10 || byte === 13);
    if (end >= 0 && end < SEARCH_BYTES) return at + end + (bytes[end] === 13 && bytes[end + 1] === 10 ? 2 : 1);
  }
  return limit;
}

export function extentOf(records: Records): Extent {
  const { extent } = records as TextRecords | NpyRecords;
  return "spans" in extent ? { ...extent, spans: extent.spans.slice() } : extent;
}

/** The records of an extent whose lines count from `line`. Their bytes are read again only if someone asks for them. */
export function recordsAt(file: SharedFile, layout: DivisibleLayout, extent: Extent, line: number): Records {
  let bytes: Uint8Array | undefined;
  const load = (): Uint8Array => {
    if (bytes) return bytes;
    bytes = new Uint8Array("spans" in extent ? extent.spans.at(-2)! : extent.length);
    file.readAt(extent.offset, bytes);
    return bytes;
  };
  if (!("spans" in extent)) return new NpyRecords(layout as NpyLayout, extent, load);
  return new TextRecords(
    readerFor((layout as TextLayout).format),
    { ...extent, firstLine: extent.firstLine + line },
    load,
  );
}
