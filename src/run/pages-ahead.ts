// Decompressing is most of the work on a Parquet file, and needs nothing but the page. So other threads do it ahead of the
// reader, which suits one huge row group as well as many small ones.
import { type Compressed, decompress } from "../formats/parquet/compressors.js";
import type { Ahead } from "../formats/parquet/rows.js";
import { inOrder, type Started } from "./in-order.js";
import type { Job, Pool } from "./jobs.js";

/** Gives nothing for a page that fails. The reader will come to it, and say why. */
export interface PagesJob extends Job<(Uint8Array | undefined)[]> {
  type: "pages";
  pages: Compressed[];
}

export async function performPages({ pages }: PagesJob): Promise<(Uint8Array | undefined)[]> {
  const bodies: (Uint8Array | undefined)[] = [];
  for (const page of pages) bodies.push(await decompress(page).catch(() => undefined));
  return bodies;
}

/** Enough to be worth a message. */
const JOB_BYTES = 1 << 20;

async function* startJobs<Page extends Compressed>(
  pages: AsyncIterable<Page>,
  pool: Pool,
): AsyncGenerator<Started<Page[]>> {
  const start = async (some: Page[]): Promise<Started<Page[]>> => {
    if (some.every(({ codec }) => codec === "UNCOMPRESSED")) return { result: some };
    const job: PagesJob = { type: "pages", pages: some };
    const done = (bodies: NonNullable<PagesJob["result"]>): Page[] =>
      some.map((page, at) => (bodies[at] ? { ...page, body: bodies[at], codec: "UNCOMPRESSED" } : page));
    return { result: pool.offer(job)?.then(done) ?? done(await performPages(job)) };
  };
  const held: Page[] = [];
  let bytes = 0;
  try {
    for await (const page of pages) {
      held.push(page);
      if ((bytes += page.length) < JOB_BYTES) continue;
      bytes = 0;
      yield await start(held.splice(0));
    }
  } finally {
    // The pages before a fault count too.
    if (held.length > 0) yield { result: held };
  }
}

export function aheadOn(pool: Pool): Ahead {
  return async function* (pages) {
    for await (const some of inOrder(startJobs(pages, pool), () => pool.size)) yield* some;
  };
}
