// The files of a zip archive. The library reads the directory. The platform's gunzip, which is faster, reads the data.
import { type FileEntry, type Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { asGridcheckError, GridcheckError } from "../core/errors.js";
import { formatCount } from "../core/words.js";
import { type Part, unaccounted } from "./accounting.js";
import { type Chunks, type Entry, type Folder, type Platform, streamSource } from "./source.js";
import { readSlice, type Seekable } from "./stream.js";

const DAMAGED = "the zip archive is truncated or corrupt";
const STORED = 0;
const DEFLATED = 8;

/** Where a file's data lies, and what the directory says of it. */
type Packed = Part & Pick<FileEntry, "compressionMethod" | "encrypted" | "uncompressedSize"> & { checksum: number };

const GZIP_HEADER = [0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0];
/** Deflate holds bytes as they are in blocks of at most this length, each after a header. */
const BLOCK_BYTES = 0xffff;
const BLOCK_HEADER_BYTES = 5;
const SLICE_BYTES = 16 * BLOCK_BYTES;
const EMPTY_LAST_BLOCK = [1, 0, 0, 0xff, 0xff];

function littleEndian(value: number, bytes: number): number[] {
  return Array.from({ length: bytes }, (_, at) => (value >>> (8 * at)) & 0xff);
}

function inBlocks(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const blocks = new Uint8Array(bytes.length + Math.ceil(bytes.length / BLOCK_BYTES) * BLOCK_HEADER_BYTES);
  for (let [from, to] = [0, 0]; from < bytes.length; from += BLOCK_BYTES, to += BLOCK_HEADER_BYTES + BLOCK_BYTES) {
    const block = bytes.subarray(from, from + BLOCK_BYTES);
    blocks.set([0, ...littleEndian(block.length, 2), ...littleEndian(~block.length, 2)], to);
    blocks.set(block, to + BLOCK_HEADER_BYTES);
  }
  return blocks;
}

/** gzip has the same compression and the same checksum, which every platform thus verifies in native code. */
async function* asGzip(
  archive: Seekable,
  { start, end, compressionMethod, checksum, uncompressedSize }: Packed,
): Chunks {
  const isStored = compressionMethod === STORED;
  yield Uint8Array.from(GZIP_HEADER);
  for (let at = start; at < end; at += SLICE_BYTES) {
    const slice = await readSlice(archive, at, Math.min(end, at + SLICE_BYTES));
    yield isStored ? inBlocks(slice) : slice;
  }
  const ending = isStored || start === end ? EMPTY_LAST_BLOCK : [];
  yield Uint8Array.from([...ending, ...littleEndian(checksum, 4), ...littleEndian(uncompressedSize, 4)]);
}

async function* contents(archive: Seekable, packed: Packed, platform: Platform): AsyncGenerator<Uint8Array> {
  const { compressionMethod: method, encrypted } = packed;
  if (encrypted || (method !== STORED && method !== DEFLATED)) {
    const reason = encrypted ? "is encrypted" : `uses compression method ${method}, which is not built in`;
    throw new GridcheckError("unsupported", `this file ${reason}: unpack it first, as unzip -p ARCHIVE FILE does`);
  }
  try {
    yield* platform.gunzip(asGzip(archive, packed));
  } catch (error) {
    throw asGridcheckError(error, "damaged", "the zip data is corrupt, or its CRC checksum does not match");
  }
}

/** With the two records that a 64-bit archive adds. */
const END_RECORD_BYTES = 22 + 56 + 20;
/** A member's sizes may follow its data. */
const DESCRIPTOR_BYTES = 24;

async function damageOutside(archive: Seekable, parts: readonly Part[]): Promise<GridcheckError | undefined> {
  for await (const { length, head } of unaccounted(archive, parts)) {
    const reason = `its directory does not account for ${formatCount(length)} bytes, which could hold records`;
    if (length > DESCRIPTOR_BYTES && head.some(Boolean)) return new GridcheckError("damaged", `${DAMAGED}: ${reason}`);
  }
  return undefined;
}

/** Files that overlap are refused, since a small archive could hold the same data any number of times. */
async function locate(entry: FileEntry): Promise<Packed> {
  await entry.getData(undefined as never, { passThrough: true, checkOverlappingEntryOnly: true });
  const { compressionMethod, encrypted, compressedSize, uncompressedSize, crc32: checksum = 0 } = entry;
  const start = entry.localDirectory!.dataOffset!;
  return { start, end: start + compressedSize, compressionMethod, encrypted, uncompressedSize, checksum };
}

export async function unzip(name: string, archive: Seekable, platform: Platform): Promise<Folder> {
  const { size } = archive;
  const readUint8Array = (start: number, length: number): Promise<Uint8Array> =>
    readSlice(archive, Math.min(start, size), Math.min(start + length, size));
  // Nothing is unpacked, so no name can do harm.
  const zip = new ZipReader({ size, readUint8Array } as Reader<unknown>, {
    filenameValidation: "tolerant",
    checkLocalDirectory: false,
    maxAppendedDataSize: 0,
  });
  const entries: Entry[] = [];
  const parts: Part[] = [];
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      const packed = await locate(entry as FileEntry);
      const path = entry.filename.replaceAll("\\", "/");
      parts.push({ start: entry.offset, end: packed.end });
      if (packed.uncompressedSize > 0 || !path.endsWith("/"))
        entries.push({ ...streamSource(`${name}/${path}`, () => contents(archive, packed, platform)), path });
    }
  } catch (error) {
    throw asGridcheckError(error, "damaged", DAMAGED);
  }
  const start = zip.directoryOffset!;
  parts.push({ start, end: start + zip.directoryLength! + END_RECORD_BYTES + zip.comment.length });
  return { entries, damage: await damageOutside(archive, parts) };
}
