// Leaves with a value for each cell: lists, and one column a cell. A page's entries become cells all at once.
import { BAD_VALUE, type Cells, newCells } from "../../../core/shape.js";
import type { ItemType } from "../../../engine/items.js";
import type { Numbers } from "../../../engine/pages.js";
import { cellsIn } from "../../../engine/workspace.js";
import type { BoardField } from "../../setup.js";
import type { Leaf } from "../columns.js";
import type { Entries } from "../entries.js";
import { pageKernels } from "../levels.js";
import { Items, type Store } from "../stores.js";
import type { Model, Taker } from "./taker.js";

const itemTypes = new Map<unknown, ItemType["family"]>([
  [Int32Array, "int"],
  [BigInt64Array, "int"],
  [Uint32Array, "uint"],
  [BigUint64Array, "uint"],
  [Float32Array, "float"],
  [Float64Array, "float"],
]);

function lookUp(table: Cells, indices: Numbers): Cells {
  const kernels = pageKernels();
  if (!(table instanceof Uint8Array)) return Int32Array.from(indices, (index) => table[index]!);
  if (indices instanceof Uint8Array && kernels.translate) return kernels.translate(indices, table);
  const cells = new Uint8Array(indices.length);
  for (let at = 0; at < cells.length; at++) cells[at] = table[indices[at]!]!;
  return cells;
}

const ITEMS_AT_ONCE = 1 << 16;
const MAX_VALUES_ASKED = 256;

/** Makes a field's cells from stored values. Whatever is no cell comes out as `bad`. */
class CellMaker {
  readonly bad: number;
  readonly #model: Model;
  readonly #codec: BoardField["codec"];
  readonly #highest: number;
  readonly #asked = new Map<unknown, number>();
  /** Until then, no board needs a search for one. */
  #hasMadeBad = false;
  readonly #made = new WeakMap<Store | Entries, Cells>();

  constructor(model: Model, { codec }: BoardField) {
    [this.#model, this.#codec, this.#highest] = [model, codec, codec.highest(model.builder.shape)];
    this.bad = newCells(this.#highest, 1).fill(BAD_VALUE)[0]!;
  }

  /** For blanks, symbols and squares: what the codec makes of a board that holds nothing else. */
  #ask(value: unknown): number {
    const longest = this.#codec.bulk!.isAlgebraic ? "a10".length : 1;
    const isCell = typeof value === "string" ? value.length <= longest : value === null || typeof value !== "object";
    if (isCell && !this.#asked.has(value) && this.#asked.size < MAX_VALUES_ASKED) {
      const { shape, cellCount } = this.#model.builder;
      const board = newCells(this.#highest, cellCount);
      const fault = this.#codec.decode(
        Array.from(board, () => value),
        shape,
        board,
      );
      this.#asked.set(value, fault ? this.bad : board[0]!);
    }
    const cell = this.#asked.get(value) ?? this.bad;
    this.#hasMadeBad ||= cell === this.bad;
    return cell;
  }

  #unpack(store: Store, cells: Cells): void {
    const { offset, blanks } = this.#codec.bulk!;
    const items = store instanceof Items ? store.values : [];
    const family = itemTypes.get(items.constructor);
    if (!family || offset === undefined || Array.isArray(items)) return void cells.fill(BAD_VALUE);
    const { engine } = this.#model;
    const { text, spare } = engine.workspace;
    for (let from = 0; from < items.length; from += ITEMS_AT_ONCE) {
      const {
        buffer,
        byteOffset,
        byteLength,
        length,
        BYTES_PER_ELEMENT: bytes,
      } = items.subarray(from, from + ITEMS_AT_ONCE);
      const part = cellsIn(spare, this.#highest, length);
      text.set(new Uint8Array(buffer, byteOffset, byteLength));
      engine.unpack(text.subarray(0, byteLength), { family, bytes, bigEndian: false }, offset, part, blanks);
      cells.set(part, from);
    }
  }

  #ofStore(store: Store): Cells {
    let cells = this.#made.get(store);
    if (cells) return cells;
    this.#made.set(store, (cells = newCells(this.#highest, store.length)));
    this.#unpack(store, cells);
    for (let at = cells.indexOf(this.bad); at >= 0; at = cells.indexOf(this.bad, at + 1))
      cells[at] = this.#ask(store.at(at));
    return cells;
  }

  #withNulls(values: Cells, definitions: Uint8Array, { present, element }: Leaf): Cells {
    const cells = newCells(this.#highest, definitions.length);
    // At a lower level, it is the list or the struct that is missing.
    const blank = element.repetition_type === "OPTIONAL" ? this.#ask(null) : this.bad;
    for (let entry = 0, value = 0; entry < cells.length; entry++) {
      const level = definitions[entry];
      cells[entry] = level === present ? values[value++]! : level === present - 1 ? blank : this.bad;
    }
    this.#hasMadeBad ||= cells.includes(this.bad);
    return cells;
  }

  /** One for each entry. */
  of(entries: Entries): Cells {
    let cells = this.#made.get(entries);
    if (cells) return cells;
    const { store, indices, levels, leaf } = entries;
    cells = this.#ofStore(store);
    if (indices) cells = lookUp(cells, indices);
    if (levels.definitions) cells = this.#withNulls(cells, levels.definitions, leaf);
    this.#made.set(entries, cells);
    return cells;
  }

  /** How many of the first `count` boards have nothing but cells. */
  leadingWhole(boards: Cells, count: number): number {
    const { cellCount } = this.#model.builder;
    const firstBad = this.#hasMadeBad ? boards.subarray(0, count * cellCount).indexOf(this.bad) : -1;
    return firstBad < 0 ? count : Math.floor(firstBad / cellCount);
  }
}

export function listTaker(model: Model, field: BoardField, leaf: Leaf): Taker {
  const { cellCount } = model.builder;
  const maker = new CellMaker(model, field);
  const own = model.slice.of(leaf);
  // Lists within a list must be as long as the model's.
  const nesting =
    leaf.depth > 1 ? own.entries.levels.repetitions.slice(own.entryAt(model.row), own.entryAt(model.row + 1)) : [];
  return (slice, row, count, boards) => {
    const rows = slice.of(leaf);
    const { repetitions } = rows.entries.levels;
    const first = rows.entryAt(row);
    const isAlike = (start: number, end: number): boolean => {
      for (let at = 0; at < nesting.length; at++) if (repetitions[start + at] !== nesting[at]) return false;
      return end - start === cellCount;
    };
    let alike = 0;
    while (alike < count && isAlike(first + alike * cellCount, rows.entryAt(row + alike + 1))) alike++;
    boards.set(maker.of(rows.entries).subarray(first, first + alike * cellCount));
    return maker.leadingWhole(boards, alike);
  };
}

export function spreadTaker(model: Model, field: BoardField, leaves: readonly Leaf[]): Taker | undefined {
  const { cellCount } = model.builder;
  if (leaves.length !== cellCount || leaves.some(({ depth }) => depth > 0)) return undefined;
  const maker = new CellMaker(model, field);
  return (slice, row, count, boards) => {
    for (const [cell, leaf] of leaves.entries()) {
      const rows = slice.of(leaf);
      const [cells, first] = [maker.of(rows.entries), rows.entryAt(row)];
      for (let index = 0; index < count; index++) boards[index * cellCount + cell] = cells[first + index]!;
    }
    return maker.leadingWhole(boards, count);
  };
}
