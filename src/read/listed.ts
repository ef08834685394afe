// Records that a format hands over in lists, each to be read with care. It is all that a new format has to do.
import type { Engine } from "../engine/engine.js";
import { type Batch, type Records, Rereadable } from "./batch.js";
import { Batcher, type RecordSource } from "./batcher.js";
import type { Content, Setup } from "./setup.js";

export interface ListedRecord {
  /** With `isExact`, its values are in their exact form. */
  content(isExact?: boolean): Content;
  /** As a split in text holds it. */
  bytes(): Uint8Array;
  line?: number;
}

class ListedRecords extends Rereadable {
  readonly #list: readonly ListedRecord[];

  constructor(setup: Setup, list: readonly ListedRecord[]) {
    super(setup);
    this.#list = list;
  }

  protected content(index: number, isExact = this.setup.isExact): Content {
    return this.#list[index]!.content(isExact);
  }

  bytes(index: number): Uint8Array {
    return this.#list[index]!.bytes();
  }

  override line(index: number): number | undefined {
    return this.#list[index]!.line;
  }

  keep(): Records {
    return this;
  }
}

export async function* listedBatches(
  lists: AsyncIterable<readonly ListedRecord[]> | Iterable<readonly ListedRecord[]>,
  setup: Setup,
  engine: Engine,
  maxRecords: number,
): AsyncGenerator<Batch> {
  let [list, at]: [readonly ListedRecord[], number] = [[], 0];
  const source: RecordSource = {
    peek: () => list[at]?.content(setup.isExact),
    advance: () => (at += 1),
    takeRecords: (count) => new ListedRecords(setup, list.slice(at - count, at)),
  };
  const batcher = new Batcher(source, setup, engine, maxRecords);
  for await (list of lists) {
    at = 0;
    yield* batcher.batches();
  }
}

/** The values that detection sees. */
export async function firstValues(lists: AsyncIterable<readonly ListedRecord[]>, count: number): Promise<unknown[]> {
  const values: unknown[] = [];
  for await (const list of lists) {
    values.push(...list.slice(0, count - values.length).map((record) => record.content().value));
    if (values.length === count) break;
  }
  return values;
}
