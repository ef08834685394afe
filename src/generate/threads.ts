// An order's lots, made on as many threads as pay.
import type { Engine } from "../engine/engine.js";
import { inOrder, type Started } from "../run/in-order.js";
import { type Pool, sharedOut } from "../run/jobs.js";
import { type Lot, makeLot, type Order } from "./job.js";

/** Starting a thread takes about this long. */
const SOLO_MS = 50;
/** An order of this many lots outlasts that, so its first helper is started at once. */
const LONG_ORDER = 12;

/** Each lot must be taken before the next is asked for. */
export async function* lotsFor(order: Order, engine: Engine, pool: Pool): AsyncGenerator<Lot> {
  const share = sharedOut(pool, SOLO_MS);
  async function* start(lots: number): AsyncGenerator<Started<Lot>> {
    while (lots-- > 0) yield { result: share(order.nextJob(), (job) => makeLot(job, engine)) };
  }
  pool.prepare(engine.name, order.lotsWanted >= LONG_ORDER ? 1 : 0);
  for (;;) {
    for await (const lot of inOrder(start(order.lotsWanted), () => 1 + pool.size)) {
      yield lot;
      if (order.isFilled) return;
    }
  }
}
