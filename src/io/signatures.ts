// What an input is, from its first bytes.
import { GridcheckError } from "../core/errors.js";
import { byteString } from "./bytes.js";
import type { ByteStream } from "./stream.js";
import type { WideEncoding } from "./text.js";

/** The formats whose bytes are records, and no text. Each is also a layout. */
const binaryFormats = ["npy", "parquet", "arrow"] as const;
export type BinaryFormat = (typeof binaryFormats)[number];
export type FileType = "gzip" | "zstd" | "zip" | BinaryFormat | WideEncoding | "text";

export function isBinaryFormat(name: string | undefined): name is BinaryFormat {
  return binaryFormats.includes(name as BinaryFormat);
}

const signatures: [start: string, type: FileType][] = [
  ["\x1f\x8b", "gzip"],
  ["\x28\xb5\x2f\xfd", "zstd"],
  // pzstd starts with a frame that is to be skipped.
  ["\x50\x2a\x4d\x18", "zstd"],
  ["PK\x03\x04", "zip"],
  ["PK\x05\x06", "zip"],
  ["\x93NUMPY", "npy"],
  ["PAR1", "parquet"],
  ["ARROW1", "arrow"],
  ["\xff\xff\xff\xff", "arrow"],
  ["\xff\xfe", "utf-16le"],
  ["\xfe\xff", "utf-16be"],
];

function compressedWith(format: string, command: string): string {
  return `this is compressed with ${format}, which is not built in: unpack it first, as ${command} -dc FILE does`;
}

function tableIn(format: string): string {
  return `this is ${format} file, which is not built in: save it as Parquet`;
}

const refusals: [start: string, code: "unsupported" | "no-boards" | "damaged", reason: string][] = [
  ["\xfd7zXZ\0", "unsupported", compressedWith("xz", "xz")],
  ["BZh", "unsupported", compressedWith("bzip2", "bzip2")],
  ["\x04\x22\x4d\x18", "unsupported", compressedWith("lz4", "lz4")],
  ["FEA1", "unsupported", tableIn("a Feather 1")],
  ["Obj\x01", "unsupported", tableIn("an Avro")],
  ["\x89HDF", "unsupported", tableIn("an HDF5")],
  ["SQLite format 3\0", "unsupported", tableIn("an SQLite")],
  ["7z\xbc\xaf", "unsupported", "this is a 7z archive: unpack it first"],
  ["\xff\xfe\0\0", "unsupported", "this is UTF-32 text: convert it to UTF-8"],
  ["\xd0\xcf\x11\xe0", "unsupported", "this is an Excel workbook that is old or has a password: save it as CSV"],
  ["version https://git-lfs", "damaged", "this is a Git LFS pointer, not the data: fetch the file with git lfs pull"],
  ["\x89PNG", "no-boards", "this is a PNG image, not text"],
  ["\xff\xd8\xff", "no-boards", "this is a JPEG image, not text"],
  ["GIF8", "no-boards", "this is a GIF image, not text"],
  ["II*\0", "no-boards", "this is a TIFF image, not text"],
  ["MM\0*", "no-boards", "this is a TIFF image, not text"],
  ["RIFF", "no-boards", "this is a WebP image or other media, not text"],
  ["%PDF", "no-boards", "this is a PDF document, not text"],
];

/** Marks that lie further in, or vary. Each is within the first 262 bytes. */
const deeperRefusals: [mark: RegExp, code: "unsupported" | "no-boards", reason: string][] = [
  [/^[^]{256}\0ustar/, "unsupported", "this is a tar archive: unpack it first, as tar -xOf FILE MEMBER does"],
  [/^BM[^]{4}\0{4}/, "no-boards", "this is a BMP image, not text"],
  [/^\0\0[^]{2}ftyp/, "no-boards", "this is an image or a video, not text"],
];
const STARTS = [...signatures, ...refusals].map(([start]) => start);
const DEEPER_BYTES = 262;

/** Throws for what is recognised but cannot be read. It waits for no byte that it does not need. */
export async function typeOf(stream: ByteStream): Promise<FileType> {
  let head = "";
  for (let ended = false; !ended && STARTS.some((start) => start.length > head.length && start.startsWith(head));) {
    const peeked = await stream.peek(head.length + 1);
    [head, ended] = [byteString(peeked.bytes), peeked.ended];
  }
  const refusal = refusals.find(([start]) => head.startsWith(start));
  if (refusal) throw new GridcheckError(refusal[1], refusal[2]);
  const type = signatures.find(([start]) => head.startsWith(start))?.[1];
  if (type) return type;
  const deeper = byteString((await stream.peek(DEEPER_BYTES, 0)).bytes);
  const [, code, reason] = deeperRefusals.find(([mark]) => mark.test(deeper)) ?? [];
  if (code) throw new GridcheckError(code, reason!);
  return "text";
}
