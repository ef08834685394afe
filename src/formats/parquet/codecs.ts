// The libraries' decompressors, without the entry of hyparquet-compressors, which starts a WebAssembly module as it loads.
// Those for Snappy and Zstandard stand in where the kernels cannot run.
import { decompress } from "fzstd";
import type { Compressors } from "hyparquet";
import { snappyUncompress } from "hyparquet/src/snappy.js";
import { decompressBrotli } from "hyparquet-compressors/src/brotli.js";
import { gunzip } from "hyparquet-compressors/src/gzip.js";
import { decompressLz4, decompressLz4Raw } from "hyparquet-compressors/src/lz4.js";

export const compressors: Compressors = {
  SNAPPY(input, length) {
    const output = new Uint8Array(length);
    snappyUncompress(input, output);
    return output;
  },
  GZIP: (input, length) => gunzip(input, new Uint8Array(length)),
  BROTLI: decompressBrotli,
  ZSTD: (input) => decompress(input),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};
