// Rows to batches. A template takes every row that is like the one it was compiled from, and the rest are read with care.
import { valueAt, withValueAt } from "../../core/fields.js";
import { sameShape, type Shape } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import { type Batch, BatchBuilder, jsonLineOf, type Records, Rereadable } from "../batch.js";
import { CompileTimer } from "../compiling.js";
import { boardOf, type Content, fieldsRead, type Setup } from "../setup.js";
import { Template } from "./bulk/template.js";
import type { Slice } from "./slices.js";

/** The records of a batch from `index` on are the rows of a slice from `row` on. */
interface Part {
  index: number;
  slice: Slice;
  row: number;
}

/** Pages are never written to again, so these outlive their batch. */
class ParquetRecords extends Rereadable {
  readonly #parts: readonly Part[];

  readonly #names: readonly string[];

  constructor(setup: Setup, names: readonly string[], parts: readonly Part[]) {
    super(setup);
    this.#names = names;
    this.#parts = parts;
  }

  protected content(index: number, isExact = this.setup.isExact): Content {
    const part = this.#parts.findLast((each) => each.index <= index)!;
    return { value: part.slice.rowAt(part.row + index - part.index, isExact) };
  }

  /** A board with a byte for each cell is written as its cells. */
  bytes(index: number): Uint8Array {
    const rowOf = (isExact: boolean): unknown => this.content(index, isExact).value;
    const paths = this.setup.isExact ? [] : fieldsRead(this.setup).map(({ path }) => path);
    const row = paths.reduce(
      (each, path) =>
        valueAt(each, path) instanceof Uint8Array ? withValueAt(each, path, valueAt(rowOf(false), path)) : each,
      rowOf(true),
    ) as unknown[];
    const isBare = row.length === 1 && paths.length > 0;
    return jsonLineOf(isBare ? row[0] : Object.fromEntries(this.#names.map((name, at) => [name, row[at]])));
  }

  keep(): Records {
    return this;
  }
}

export class RowBatcher {
  readonly #setup: Setup;
  readonly #names: readonly string[];
  readonly #engine: Engine;
  readonly #maxRecords: number;
  #builder: BatchBuilder;
  readonly #parts: Part[] = [];
  #template: Template | undefined;
  readonly #timer = new CompileTimer();

  constructor(setup: Setup, names: readonly string[], engine: Engine, maxRecords: number) {
    [this.#setup, this.#names, this.#engine, this.#maxRecords] = [setup, names, engine, maxRecords];
    this.#builder = this.#builderFor(setup.fields.board.codec.shape);
  }

  #builderFor(shape: Shape): BatchBuilder {
    return new BatchBuilder(this.#engine.workspace, this.#setup, shape, this.#maxRecords);
  }

  #compile(slice: Slice, row: number): void {
    if (!this.#timer.isDue(this.#template !== undefined)) return;
    this.#timer.noteTry();
    this.#template =
      Template.from({ slice, row, builder: this.#builder, setup: this.#setup, engine: this.#engine }) ?? this.#template;
  }

  /** False when the row must wait for a batch of its own shape. */
  #addWithCare(slice: Slice, row: number): boolean {
    const value = slice.rowAt(row, this.#setup.isExact);
    const { board } = this.#setup.fields;
    const shape = board.codec.shapeOf(board.cells ? undefined : boardOf(value, board));
    if (!sameShape(shape, this.#builder.shape)) {
      if (this.#builder.count > 0) return false;
      [this.#builder, this.#template] = [this.#builderFor(shape), undefined];
    }
    if (this.#builder.add({ value })) this.#compile(slice, row);
    return true;
  }

  /** Adds the rows from `row` on. Returns the first that must wait for the next batch, or the slice's end. */
  #fill(slice: Slice, row: number): number {
    const hasRoom = (): boolean => row < slice.count && !this.#builder.isFull;
    this.#parts.push({ index: this.#builder.count, slice, row });
    while (hasRoom()) {
      const taken = this.#template?.take(slice, row) ?? 0;
      if (taken > 0) this.#timer.noteUse();
      row += taken;
      if (!hasRoom() || !this.#addWithCare(slice, row)) break;
      row++;
    }
    return row;
  }

  #take(): Batch {
    return this.#builder.take(new ParquetRecords(this.#setup, this.#names, this.#parts.splice(0)));
  }

  /** A batch may gather several slices, as of small row groups. */
  *batches(slices: readonly Slice[]): Generator<Batch> {
    for (const slice of slices) for (let row = 0; (row = this.#fill(slice, row)) < slice.count;) yield this.#take();
    yield this.#take();
  }
}
