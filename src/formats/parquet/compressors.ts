// Decompressing a page: by the kernels for the usual codecs, and by libraries for the rest.
import type { CompressionCodec, Compressors } from "hyparquet";
import { wasmPageKernels } from "../../engine/index.js";

export interface Compressed {
  body: Uint8Array;
  codec: CompressionCodec;
  /** Once it is decompressed. */
  length: number;
}

function decompress({ body, codec, length }: Compressed, codecs: Compressors): Uint8Array {
  // A column of nulls has an empty page, which need not be a valid stream.
  if (length === 0) return new Uint8Array();
  const bytes = codec === "UNCOMPRESSED" ? body : codecs[codec]?.(body, length);
  if (!bytes) throw new Error(`its compression, ${codec}, is not built in`);
  if (bytes.length !== length) throw new Error("a page is not of the length that it states");
  return bytes;
}

/** The libraries are loaded only if one of the pages needs them. */
export async function decompressorFor(pages: readonly Compressed[]): Promise<(page: Compressed) => Uint8Array> {
  const kernels = wasmPageKernels()?.codecs ?? {};
  const needsMore = pages.some(({ codec }) => codec !== "UNCOMPRESSED" && !(codec in kernels));
  const codecs = needsMore ? { ...(await import("./codecs.js")).compressors, ...kernels } : kernels;
  return (page) => decompress(page, codecs);
}
