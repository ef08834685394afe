// A job's chunks, made on as many threads as pay.
import type { Engine } from "../engine/engine.js";
import { inOrder, type Started } from "../run/in-order.js";
import { type Pool, sharedOut } from "../run/jobs.js";
import { type Chunk, makeChunk, type GenerateJob } from "./job.js";

/** Starting a thread takes about this long. */
const SOLO_MS = 50;
/** A job of this many chunks outlasts that, so its first helper is started at once. */
const LONG_JOB = 12;

/** Each chunk must be taken before the next is asked for. */
export async function* chunksFor(job: GenerateJob, engine: Engine, pool: Pool): AsyncGenerator<Chunk> {
  const share = sharedOut(pool, SOLO_MS);
  async function* start(chunks: number): AsyncGenerator<Started<Chunk>> {
    while (chunks-- > 0) yield { result: share(job.nextJob(), (job) => makeChunk(job, engine)) };
  }
  pool.prepare(engine.name, job.chunksWanted >= LONG_JOB ? 1 : 0);
  for (;;) {
    for await (const chunk of inOrder(start(job.chunksWanted), () => 1 + pool.size)) {
      yield chunk;
      if (job.isFilled) return;
    }
  }
}
