import { pipeline, Readable, type Transform } from "node:stream";
import { createGunzip } from "node:zlib";
import { GridcheckError } from "../boards/errors.js";

/** zlib is half again as fast with large chunks. */
export const ZLIB_OPTIONS = { chunkSize: 1 << 20 };

/** Errors on either side come out of the result. */
export function through(chunks: AsyncIterable<Uint8Array>, transform: Transform): AsyncIterable<Uint8Array> {
  return pipeline(Readable.from(chunks, { objectMode: false }), transform, () => {});
}

export async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const inflater = createGunzip(ZLIB_OPTIONS);
  let [supplied, dataEnd] = [0, 0];
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      const last = chunk.findLastIndex((byte) => byte !== 0);
      if (last >= 0) dataEnd = supplied + last + 1;
      supplied += chunk.length;
      yield chunk;
    }
  }
  yield* through(counted(), inflater);
  // zlib takes a zero byte after a member for padding and stops, which would drop every member after a damaged one.
  if (inflater.bytesWritten < dataEnd)
    throw new GridcheckError("damaged", "the gzip data is corrupt: something unreadable follows its end");
}
