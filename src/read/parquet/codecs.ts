// The libraries' decompressors, without the entry of hyparquet-compressors, which starts a WebAssembly module as it loads.
// Those for Snappy and Zstandard stand in where the kernels cannot run.
import { decompress } from "fzstd";
import type { Compressors } from "hyparquet";
import { snappyUncompress } from "hyparquet/src/snappy.js";
import { decompressBrotli } from "hyparquet-compressors/src/brotli.js";
import { decompressLz4, decompressLz4Raw } from "hyparquet-compressors/src/lz4.js";
import { GridcheckError } from "../../core/errors.js";

/** In a Zstandard frame. The library passes over the checksum. */
const [FLAGS_AT, HAS_CHECKSUM] = [4, 4];

export const compressors: Compressors = {
  SNAPPY(input, length) {
    const output = new Uint8Array(length);
    snappyUncompress(input, output);
    return output;
  },
  BROTLI: decompressBrotli,
  ZSTD(input) {
    if (input[FLAGS_AT]! & HAS_CHECKSUM)
      throw new GridcheckError("unsupported", "its zstd checksums can be verified only where WebAssembly runs");
    return decompress(input);
  },
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};
