// Where the parts of a document's outermost object lie, found without parsing them.
import { GridcheckError } from "../../core/errors.js";
import { byteString } from "../../io/bytes.js";
import { JsonCursor } from "../../io/json/cursor.js";
import { parse } from "../../io/json/syntax.js";
import { countLineEnds } from "../../io/lines.js";
import { readSlice, type Seekable } from "../../io/stream.js";

/** A key and its value. */
export interface Part {
  key: string;
  line: number;
  /** Where the key starts, where the value's bracket is if it has one, and where the value ends. */
  start: number;
  open?: number;
  end: number;
  /** For a list or an object: how many items it has, and the first of them. */
  count: number;
  sample?: object;
}

/** `isWhole` is false where the bytes end inside the object. */
export interface Skimmed {
  parts: Part[];
  isWhole: boolean;
}

/** An object with more keys than this is keyed by id. */
const MAX_PARTS = 1024;
const SAMPLE_BYTES = 16 * 1024;
const MAX_SAMPLE_BYTES = 256 * 1024;
const CHUNK_BYTES = 256 * 1024;
/** What may stand around the object, and how much of it. */
const MARGIN = /^(?:\xef\xbb\xbf)?\s*(?:```\w*\s*)?/;
const MARGIN_BYTES = 1024;

export async function* chunksIn(
  file: Seekable,
  start: number,
  end: number,
  length = CHUNK_BYTES,
): AsyncGenerator<Uint8Array> {
  for (let at = start; at < end; at += length) {
    const stop = Math.min(end, at + length);
    const bytes = await readSlice(file, at, stop);
    if (at + bytes.length < stop) throw new GridcheckError("damaged", "the file shrank while it was read");
    yield bytes;
  }
}

async function textOf(file: Seekable, start: number, end: number): Promise<string> {
  return byteString(await readSlice(file, start, end));
}

/** A part as the scan leaves it. `cut` is the comma or bracket that ends its sample. */
interface Extent extends Omit<Part, "key" | "sample"> {
  colon?: number;
  closer?: string;
  cut?: number;
  close?: number;
}

/** Undefined unless the part is a key and one value, as far as that shows. */
async function partAt(file: Seekable, { colon, closer, cut, close, ...part }: Extent): Promise<Part | undefined> {
  const { start, open, end } = part;
  if (colon === undefined || colon - start > MARGIN_BYTES) return undefined;
  const head = await textOf(file, start, colon);
  const key = parse(head);
  if (typeof key !== "string") return undefined;
  const named = { ...part, key, line: part.line + countLineEnds(head) - countLineEnds(head.trimStart()) };
  if (open === undefined) return named;
  const gaps = [
    [colon + 1, open],
    [(close ?? end) + 1, end],
  ] as const;
  for (const [from, to] of gaps)
    if (to > from && (to - from > MARGIN_BYTES || (await textOf(file, from, to)).trim() !== "")) return undefined;
  if ((cut ?? end) - open > MAX_SAMPLE_BYTES) return undefined;
  const sample = parse((await textOf(file, open, cut ?? open + 1)) + closer) as object | undefined;
  return sample && { ...named, sample, count: Object.keys(sample).length === 0 ? 0 : part.count };
}

/** Undefined unless the bytes are one object, or the start of one. */
export async function skim(file: Seekable): Promise<Skimmed | undefined> {
  const head = await textOf(file, 0, Math.min(file.size, MARGIN_BYTES));
  let offset = MARGIN.exec(head)![0].length;
  if (head[offset] !== "{")
    return /^(?:\xef\xbb?|`+)?$/.test(head.slice(offset)) && file.size < MARGIN_BYTES
      ? { parts: [], isWhole: false }
      : undefined;
  const firstLine = 1 + countLineEnds(head.slice(0, offset));
  const cursor = new JsonCursor();
  const extents: Extent[] = [];
  let end: number | undefined;
  const visit = (mark: string): boolean => {
    const [at, last] = [offset + cursor.start, extents.at(-1)!];
    if (cursor.depth === 2) {
      if (mark === ":") return true;
      if (mark === "[" || mark === "{") {
        if (last.open !== undefined) return false;
        [last.open, last.closer] = [at, mark === "[" ? "]" : "}"];
        return true;
      }
      last.count++;
      if ((last.cut ?? 0) < last.open! + SAMPLE_BYTES) last.cut = at;
      if (mark !== ",") last.close = at;
      return mark === "," || mark === last.closer;
    }
    if (mark === ":") return (last.colon ??= at) === at;
    if (last) last.end = at;
    if (mark === "}") end = at + 1;
    if (mark === "}" || mark === "]") return false;
    return extents.push({ start: at + 1, end: file.size, count: 0, line: firstLine + cursor.lineEnds }) <= MAX_PARTS;
  };
  for await (const bytes of chunksIn(file, offset, file.size)) {
    cursor.feed(byteString(bytes));
    let mark: string;
    while ((mark = cursor.next(2)) && (mark === '"' || visit(mark)));
    if (mark && end === undefined) return undefined;
    if (mark) break;
    offset += bytes.length;
  }
  if (
    end !== undefined &&
    (file.size - end > MARGIN_BYTES || (await textOf(file, end, file.size)).replace(MARGIN, "") !== "")
  )
    return undefined;
  if (end === undefined && extents.at(-1)!.colon === undefined) extents.pop();
  const parts: Part[] = [];
  for (const extent of extents) {
    const part = await partAt(file, extent);
    if (!part) return undefined;
    parts.push(part);
  }
  return new Set(parts.map(({ key }) => key)).size === parts.length ? { parts, isWhole: end !== undefined } : undefined;
}
