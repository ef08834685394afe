// Verifying and decompressing a page: by the kernels for the usual codecs, and by libraries for the rest.
import type { CompressionCodec, Compressors } from "hyparquet";
import { messageOf } from "../../core/errors.js";
import { wasmPageKernels } from "../../engine/index.js";
import { concat } from "../../io/stream.js";
import { gunzip } from "../../io/web-gunzip.js";

export interface Compressed {
  body: Uint8Array;
  codec: CompressionCodec;
  /** Once it is decompressed. */
  length: number;
  /** Where the writer gave one, and until it is verified: the CRC-32 of these bytes, which end with the body. */
  checksum?: { stated: number; of: Uint8Array };
}

/** What it returns throws for a page that fails its checksum. The library is loaded only if one of the pages has one. */
export async function verifierFor(pages: readonly Compressed[]): Promise<(page: Compressed) => void> {
  if (!pages.some(({ checksum }) => checksum)) return () => {};
  const { crc32 } = await import("@exodus/bytes/crc.js");
  return ({ checksum }) => {
    if (checksum && crc32(checksum.of) >>> 0 !== checksum.stated) throw new Error("a page does not match its checksum");
  };
}

async function gunzipped({ body, length }: Compressed): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for await (const part of gunzip([body as Uint8Array<ArrayBuffer>])) {
    parts.push(part);
    if ((length -= part.length) < 0) break;
  }
  return concat(parts);
}

/** The platform verifies gzip's own checksum, but must be waited for. So each page is inflated ahead, and fails in its turn. */
async function gzipCodec(pages: readonly Compressed[]): Promise<Compressors> {
  const own = pages.filter(({ codec, length }) => codec === "GZIP" && length > 0);
  const outcomes = new Map<Uint8Array, unknown>(
    await Promise.all(own.map(async (page) => [page.body, await gunzipped(page).catch(messageOf)] as const)),
  );
  return {
    GZIP(body) {
      const outcome = outcomes.get(body);
      if (outcome instanceof Uint8Array) return outcome;
      throw new Error(`a gzip page is corrupt, or does not match its checksum (${String(outcome)})`);
    },
  };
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
  const builtIn = { ...wasmPageKernels()?.codecs, ...(await gzipCodec(pages)) };
  const needsMore = pages.some(({ codec }) => codec !== "UNCOMPRESSED" && !(codec in builtIn));
  const codecs = needsMore ? { ...(await import("./codecs.js")).compressors, ...builtIn } : builtIn;
  const verify = await verifierFor(pages);
  return (page) => {
    verify(page);
    return decompress(page, codecs);
  };
}
