import { Readable } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import yauzl from "yauzl";
import { asGridcheckError, GridcheckError } from "../boards/errors.js";
import { readSlice, type Seekable } from "../read/stream.js";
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
async function* contents(archive: Seekable, zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  const { compressionMethod: method, compressedSize, uncompressedSize } = entry;
  if (entry.isEncrypted() || (method !== STORED && method !== DEFLATED)) {
    const reason = entry.isEncrypted() ? "is encrypted" : `uses compression method ${method}, which is not built in`;
    throw new GridcheckError("unsupported", `this file ${reason}: run unzip -p ARCHIVE FILE | gridcheck ...`);
  }
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const stored = slices(archive, fileDataStart, fileDataStart + compressedSize);
  let [checksum, length] = [0, 0];
  for await (const chunk of method === STORED ? stored : through(stored, createInflateRaw(ZLIB_OPTIONS))) {
    checksum = crc32(chunk, checksum);
    length += chunk.length;
    yield chunk;
  }
  if (checksum !== entry.crc32 || length !== uncompressedSize)
    throw new GridcheckError("damaged", "the zip data is corrupt: its CRC checksum does not match");
}

export async function* unzip(archive: Seekable): AsyncGenerator<{ name: string; chunks: AsyncIterable<Uint8Array> }> {
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new ArchiveReader(archive), archive.size, {
      autoClose: false,
    });
    for await (const entry of zip.eachEntry()) {
      if (!entry.fileName.endsWith("/")) yield { name: entry.fileName, chunks: contents(archive, zip, entry) };
    }
  } catch (error) {
    throw asGridcheckError(error, "damaged", "the zip archive is truncated or corrupt");
  }
}
