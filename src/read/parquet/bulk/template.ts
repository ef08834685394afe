// A row that was read with care shows how to take those like it in bulk.
import { everyRole, type Field, type Path } from "../../../core/fields.js";
import { countOf, groupBy } from "../../../core/lists.js";
import { boardAt } from "../../../core/shape.js";
import { textOf } from "../../../core/values.js";
import { MIN_ROWS_IN_LIST } from "../../../find/objects.js";
import { mayCompile } from "../../batcher.js";
import { keysOf, type Leaf } from "../columns.js";
import { leavesIn, type Slice } from "../slices.js";
import type { Store } from "../stores.js";
import { listTaker, spreadTaker } from "./cells.js";
import type { Model, Taker } from "./taker.js";
import { textTaker, unreadTaker } from "./text.js";

interface Located {
  leaf: Leaf;
  /** In a record. */
  path: Path;
}

/** The one leaf at each of a field's places. */
function leavesOf({ path, cells }: Field, all: readonly Located[]): Leaf[] | undefined {
  const byPlace = groupBy(all, (each) => JSON.stringify(each.path));
  const found = (cells?.map((key) => [...path, key]) ?? [path]).map((place) => byPlace.get(JSON.stringify(place)));
  return found.every((each) => each?.length === 1) ? found.map((each) => each![0]!.leaf) : undefined;
}

function fieldTaker(model: Model, column: number, leaves: readonly Leaf[]): Taker | undefined {
  const { slice, row, builder } = model;
  const { field, cells } = builder.columns[column]!;
  if (!field.codec.bulk) return undefined;
  const leaf = leaves[0]!;
  const take = field.cells
    ? spreadTaker(model, field, leaves)
    : (leaf.depth > 0 ? listTaker : textTaker)(model, field, leaf);
  const board = boardAt(cells, builder.count - 1, builder.cellCount);
  const read = board.slice();
  const agrees = take?.(slice, row, 1, board) === 1 && board.every((cell, at) => cell === read[at]);
  board.set(read);
  return agrees ? take : undefined;
}

/** Whether a leaf lies in no list, or in one of bare values, whose items have no names for the guard to know. */
function isBare({ schemaPath, depth }: Leaf): boolean {
  return (
    depth === 0 ||
    (depth === 1 && schemaPath.at(-3)?.element.converted_type === "LIST" && schemaPath.at(-2)!.children.length === 1)
  );
}

/** Nested lists, numbered keys or many values could make a board between them, which no look at each would show. */
function mayJoinUp(unread: readonly Located[], minCells: number): boolean {
  const numbered = countOf(unread, ({ path }) => path.length > 1 && /\d/.test(String(path.at(-1))));
  return unread.length >= minCells || numbered >= MIN_ROWS_IN_LIST || unread.some(({ leaf }) => !isBare(leaf));
}

/** Takes the rows in which a leaf that lies in no list has the model's value. */
function sameTaker(model: Model, leaf: Leaf): Taker {
  let last: { store?: Store; place?: number; text?: string } = {};
  function textAt(slice: Slice, row: number): string | undefined {
    const rows = slice.of(leaf);
    if (rows.valueAt(row + 1) === rows.valueAt(row)) return undefined;
    const [{ store }, place] = [rows.entries, rows.entries.placeOf(rows.valueAt(row))];
    if (store !== last.store || place !== last.place) last = { store, place, text: textOf(store.at(place)) };
    return last.text;
  }
  const wanted = textAt(model.slice, model.row);
  return (slice, row, count) => {
    let same = 0;
    while (same < count && textAt(slice, row + same) === wanted) same++;
    return same;
  };
}

export class Template {
  /** One for each of the builder's columns, and then those for what is not read. */
  readonly #takers: readonly Taker[];
  readonly #builder: Model["builder"];
  /** A taker's work past the row at which a later one stops is lost, so tries start small after a stop. */
  #rowsATry = 1;

  private constructor(takers: readonly Taker[], builder: Model["builder"]) {
    [this.#takers, this.#builder] = [takers, builder];
  }

  static from(model: Model): Template | undefined {
    const { slice, row, builder, setup, engine } = model;
    const { guard } = setup;
    if (!engine.scanner || builder.lastRules || !mayCompile(slice.rowAt(row), everyRole(setup.fields), setup))
      return undefined;
    const all = slice.columns.flatMap((column, at) =>
      leavesIn(column).map((leaf) => ({ leaf, path: [at, ...keysOf(leaf)] })),
    );
    const read = builder.columns.map(({ field }) => leavesOf(field, all));
    const used = new Set(read.flat());
    const unread = all.filter(({ leaf, path }) => !used.has(leaf) && guard.watches(path));
    const { bounds } = guard;
    const isPinned = ({ leaf, path }: Located): boolean =>
      guard.pins(path, /INT|FLOAT|DOUBLE/.test(leaf.element.type!) ? "0" : "");
    const pinned = all.filter(isPinned).map(({ leaf }) => leaf);
    if (pinned.some(({ depth }) => depth > 0) || mayJoinUp(unread, bounds.minCells)) return undefined;
    const takers = read.map((leaves, column) => leaves && fieldTaker(model, column, leaves));
    if (!takers.every((take) => take !== undefined)) return undefined;
    const others = unread
      .filter(({ leaf }) => !pinned.includes(leaf))
      .map(({ leaf }) => unreadTaker(engine, leaf, bounds));
    return new Template([...takers, ...pinned.map((leaf) => sameTaker(model, leaf)), ...others], builder);
  }

  #try(slice: Slice, row: number, count: number): number {
    const { columns, count: held, cellCount } = this.#builder;
    for (let at = 0; at < this.#takers.length && count > 0; at++) {
      const boards = columns[at]?.cells.subarray(held * cellCount, (held + count) * cellCount);
      count = this.#takers[at]!(slice, row, count, boards!);
    }
    return count;
  }

  /** Adds to the builder as many rows from `first` on as are like the model, and returns how many. */
  take(slice: Slice, first: number): number {
    const builder = this.#builder;
    let row = first;
    while (row < slice.count && !builder.isFull) {
      const count = Math.min(this.#rowsATry, slice.count - row, builder.capacity - builder.count);
      const taken = this.#try(slice, row, count);
      builder.count += taken;
      row += taken;
      this.#rowsATry = taken < count ? row - first + 1 : Math.min(2 * this.#rowsATry, builder.capacity);
      if (taken < count) break;
    }
    return row - first;
  }
}
