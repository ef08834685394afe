// Records to batches, for every format. A record that was read with care is compiled to a template, which takes those like
// it in bulk.
import { valueOf } from "../core/fields.js";
import { firstSample } from "../core/samples.js";
import { sameShape, type Shape } from "../core/shape.js";
import type { Engine } from "../engine/engine.js";
import { type Batch, BatchBuilder, type Records } from "./batch.js";
import { type BoardField, boardOf, type Content, type Setup } from "./setup.js";

/** The records of one input, as far as they are at hand. */
export interface RecordSource<Template = never> {
  /** The next record, read with care. It stays the next until `advance`. */
  peek(): Content | undefined;
  /** The next record has got this place in the batch. */
  advance(index: number): void;
  /** Those of a batch, which ends here. */
  takeRecords(count: number): Records;
  readonly bulk?: {
    /** False where a template would not pay, which is quick to tell. */
    isWorthCompiling?(builder: BatchBuilder): boolean;
    /** From the next record, which is the builder's last. */
    compile(builder: BatchBuilder): Template | undefined;
    /** Adds the records from here on that follow the template. Returns whether any did. */
    take(template: Template, builder: BatchBuilder): boolean;
  };
}

/** `fields` are those whose cells the template would read. Whether the record's own rules allow one is for the caller to say. */
export function mayCompile(record: unknown, fields: readonly BoardField[], { guard }: Setup): boolean {
  // Other cells in the same prose might not be the ones taken out of it.
  const hasProse = fields.some((field) => field.extract && boardOf(record, field) !== valueOf(record, field));
  return guard.allowsTemplates && !hasProse;
}

/** In records. Compiling costs as much as reading many, so an irregular input is tried ever more rarely, down to this. */
const MAX_INTERVAL = 1024;

/** A template that has taken nothing by so many tries to replace it only costs time. */
const MAX_MISSES = 4;

export class Batcher<Template> {
  template: Template | undefined;
  readonly #source: RecordSource<Template>;
  readonly #setup: Setup;
  readonly #builderFor: (shape: Shape) => BatchBuilder;
  #builder: BatchBuilder;
  #missesInARow = 0;
  #untilCompiling = 0;
  #interval = 1;

  constructor(source: RecordSource<Template>, setup: Setup, { workspace }: Engine, maxRecords: number, shape?: Shape) {
    this.#source = source;
    this.#setup = setup;
    this.#builderFor = (own) => new BatchBuilder(workspace, setup, own, maxRecords);
    this.#builder = this.#builderFor(shape ?? setup.fields.board.codec.shape);
  }

  get isEmpty(): boolean {
    return this.#builder.count === 0;
  }

  /** One odd record does not end a template. */
  #compile(): void {
    const { bulk } = this.#source;
    const isDue = --this.#untilCompiling <= 0 && (!this.template || ++this.#missesInARow > 1);
    if (!bulk || !isDue || bulk.isWorthCompiling?.(this.#builder) === false) return;
    [this.#untilCompiling, this.#interval] = [this.#interval, Math.min(2 * this.#interval, MAX_INTERVAL)];
    this.template = bulk.compile(this.#builder) ?? (this.#missesInARow > MAX_MISSES ? undefined : this.template);
  }

  /** Adds the records at hand. Returns whether the batch must be taken before more can follow. */
  fill(): boolean {
    const source = this.#source;
    const { board } = this.#setup.fields;
    while (!this.#builder.isFull) {
      if (this.template && source.bulk!.take(this.template, this.#builder)) this.#missesInARow = 0;
      const record = this.#builder.isFull ? undefined : source.peek();
      if (!record) break;
      const shape = board.codec.shapeOf(firstSample(boardOf(record.value, board)));
      if (!sameShape(shape, this.#builder.shape)) {
        if (!this.isEmpty) return true;
        [this.#builder, this.template] = [this.#builderFor(shape), undefined];
      }
      if (this.#builder.add(record)) this.#compile();
      source.advance(this.#builder.count - 1);
    }
    return this.#builder.isFull;
  }

  take(): Batch {
    return this.#builder.take(this.#source.takeRecords(this.#builder.count));
  }

  /** All the records at hand. */
  *batches(): Generator<Batch> {
    while (this.fill()) yield this.take();
    if (!this.isEmpty) yield this.take();
  }
}
