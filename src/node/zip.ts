import { Readable } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import yauzl from "yauzl";
import { asGridcheckError, GridcheckError } from "../boards/errors.js";
import { formatCount } from "../boards/words.js";
import { type Part, unaccounted } from "../input/accounting.js";
import { readSlice, type Seekable } from "../input/stream.js";
import { through, ZLIB_OPTIONS } from "./gzip.js";

const STORED = 0;
const DEFLATED = 8;

async function* slices(file: Seekable, start: number, end: number): AsyncGenerator<Uint8Array> {
  for (let at = start; at < end; at += ZLIB_OPTIONS.chunkSize)
    yield await readSlice(file, at, Math.min(end, at + ZLIB_OPTIONS.chunkSize));
}

class ArchiveReader extends yauzl.RandomAccessReader {
  readonly #file: Seekable;

  constructor(file: Seekable) {
    super();
    this.#file = file;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(slices(this.#file, start, end), { objectMode: false });
  }
}

/** yauzl finds the data. Inflating it here allows large chunks, and a checksum, which yauzl does not verify. */
async function* contents(archive: Seekable, entry: yauzl.Entry, start: number): AsyncGenerator<Uint8Array> {
  const { compressionMethod: method, compressedSize, uncompressedSize } = entry;
  if (entry.isEncrypted() || (method !== STORED && method !== DEFLATED)) {
    const reason = entry.isEncrypted() ? "is encrypted" : `uses compression method ${method}, which is not built in`;
    throw new GridcheckError("unsupported", `this file ${reason}: run unzip -p ARCHIVE FILE | gridcheck ...`);
  }
  const stored = slices(archive, start, start + compressedSize);
  let [checksum, length] = [0, 0];
  for await (const chunk of method === STORED ? stored : through(stored, createInflateRaw(ZLIB_OPTIONS))) {
    checksum = crc32(chunk, checksum);
    length += chunk.length;
    yield chunk;
  }
  if (checksum !== entry.crc32 || length !== uncompressedSize)
    throw new GridcheckError("damaged", "the zip data is corrupt: its CRC checksum does not match");
}

/** With the two records that a 64-bit archive adds. */
const END_RECORD_BYTES = 22 + 56 + 20;
/** A member's sizes may follow its data. */
const DESCRIPTOR_BYTES = 24;

async function requireAccounted(archive: Seekable, parts: readonly Part[]): Promise<void> {
  for await (const { length, head } of unaccounted(archive, parts)) {
    if (length > DESCRIPTOR_BYTES && head.some(Boolean))
      throw new Error(`its directory does not account for ${formatCount(length)} bytes, which could hold records`);
  }
}

export async function* unzip(archive: Seekable): AsyncGenerator<{ name: string; chunks: AsyncIterable<Uint8Array> }> {
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new ArchiveReader(archive), archive.size, {
      autoClose: false,
    });
    const directory = zip.readEntryCursor as unknown as number;
    const parts: Part[] = [];
    for await (const entry of zip.eachEntry()) {
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      parts.push({ start: entry.relativeOffsetOfLocalHeader, end: start + entry.compressedSize });
      if (entry.uncompressedSize > 0 || !entry.fileName.endsWith("/"))
        yield { name: entry.fileName, chunks: contents(archive, entry, start) };
    }
    const directoryEnd = (zip.readEntryCursor as unknown as number) + END_RECORD_BYTES + zip.comment.length;
    await requireAccounted(archive, [...parts, { start: directory, end: directoryEnd }]);
  } catch (error) {
    throw asGridcheckError(error, "damaged", "the zip archive is truncated or corrupt");
  }
}
