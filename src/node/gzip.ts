import { pipeline, Readable, type Transform } from "node:stream";
import { createGunzip } from "node:zlib";
import { GridcheckError } from "../core/errors.js";

/** zlib is half again as fast with large chunks. */
const ZLIB_OPTIONS = { chunkSize: 1 << 20 };

/** Errors on either side come out of the result. */
function through(chunks: AsyncIterable<Uint8Array>, transform: Transform): AsyncIterable<Uint8Array> {
  return pipeline(Readable.from(chunks, { objectMode: false }), transform, () => {});
}

export async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const inflater = createGunzip(ZLIB_OPTIONS);
  const source = chunks[Symbol.asyncIterator]();
  let [supplied, dataEnd] = [0, 0];
  const count = (step: IteratorResult<Uint8Array>): IteratorResult<Uint8Array> => {
    if (step.done) return step;
    const last = step.value.findLastIndex((byte) => byte !== 0);
    if (last >= 0) dataEnd = supplied + last + 1;
    supplied += step.value.length;
    return step;
  };
  // With no `return`, the source stays open after zlib has had enough.
  const counted = { next: () => source.next().then(count) };
  yield* through({ [Symbol.asyncIterator]: () => counted }, inflater);
  // zlib takes a zero byte after a member for padding and stops, which would drop every member after a damaged one.
  while (inflater.bytesWritten >= dataEnd) if ((await counted.next()).done) return;
  throw new GridcheckError("damaged", "the gzip data is corrupt: something unreadable follows its end");
}
