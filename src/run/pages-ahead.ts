// Decompressing is most of the work on a Parquet file, and needs nothing but the page. So other threads do it ahead of the
// reader, which suits one huge row group as well as many small ones.
import { type Compressed, decompressorFor } from "../read/parquet/compressors.js";
import type { Page } from "../read/parquet/pages.js";
import type { Ahead } from "../read/parquet/rows.js";
import { inOrder, type Started } from "./in-order.js";
import type { Job, Pool } from "./jobs.js";

/** Gives the bodies up to a page that fails. The reader will come to that, and say why. */
export interface PagesJob extends Job<Uint8Array[]> {
  type: "pages";
  pages: Compressed[];
}

export async function performPages({ pages }: PagesJob): Promise<Uint8Array[]> {
  const bodies: Uint8Array[] = [];
  try {
    const decompress = await decompressorFor(pages);
    for (const page of pages) bodies.push(decompress(page));
  } catch {
    // Left as they are.
  }
  return bodies;
}

async function* startJobs(bundles: AsyncIterable<Page[]>, pool: Pool): AsyncGenerator<Started<Page[]>> {
  for await (const pages of bundles) {
    const job: PagesJob = { type: "pages", pages };
    const done = (bodies: Uint8Array[]): Page[] =>
      pages.map((page, at) =>
        bodies[at] ? { ...page, body: bodies[at], codec: "UNCOMPRESSED", checksum: undefined } : page,
      );
    const isWorthSending = pages.some(({ codec }) => codec !== "UNCOMPRESSED");
    yield { result: isWorthSending ? (pool.offer(job)?.then(done) ?? done(await performPages(job))) : pages };
  }
}

export function aheadOn(pool: Pool): Ahead {
  return (bundles) => inOrder(startJobs(bundles, pool), () => pool.size);
}
