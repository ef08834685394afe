// Decompressing a page: by the kernels for the usual codecs, and by libraries for the rest.
import type { CompressionCodec } from "hyparquet";
import { wasmPageKernels } from "../../engine/index.js";

export interface Compressed {
  body: Uint8Array;
  codec: CompressionCodec;
  /** Once it is decompressed. */
  length: number;
}

export async function decompress({ body, codec, length }: Compressed): Promise<Uint8Array> {
  // A column of nulls has an empty page, which need not be a valid stream.
  if (length === 0) return new Uint8Array();
  if (codec === "UNCOMPRESSED") return body;
  const decompressor = wasmPageKernels()?.codecs[codec] ?? (await import("./codecs.js")).compressors[codec];
  if (!decompressor) throw new Error(`its compression, ${codec}, is not built in`);
  const bytes = decompressor(body, length);
  if (bytes.length !== length) throw new Error("a page is not of the length that it states");
  return bytes;
}
