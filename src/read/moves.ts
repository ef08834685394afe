// Gathers the rows of a table, one a move, into paths.
import { Damage } from "../core/codec.js";
import { range } from "../core/lists.js";
import { textOf, toJson } from "../core/values.js";
import { concat } from "../io/stream.js";
import { jsonLineOf } from "./batch.js";
import type { ListedRecord } from "./listed.js";
import type { Content } from "./setup.js";

export const moveParts = ["row", "column", "square", "fromRow", "fromColumn", "fromSquare", "step", "tour"] as const;

/** Where a row has each part of its move. It names its square by `row` and `column`, or by `square`. */
export type MoveColumns = Partial<Record<(typeof moveParts)[number], number>>;

type Move = readonly string[];

function numberIn(value: string | undefined): number | undefined {
  return value?.trim() && Number.isInteger(Number(value)) ? Number(value) : undefined;
}

export class Moves {
  readonly #columns: MoveColumns;
  readonly #rows: Move[] = [];
  #lowestStep = Infinity;

  constructor(columns: MoveColumns) {
    this.#columns = columns;
  }

  #stepOf(row: Move): number | undefined {
    return numberIn(row[this.#columns.step ?? -1]);
  }

  /** False for a row of the next tour: one with another id, or where the numbering starts again. */
  add(row: Move): boolean {
    const { tour } = this.#columns;
    const [first] = this.#rows;
    const step = this.#stepOf(row);
    const isOther = first && tour !== undefined && row[tour] !== first[tour];
    const startsAgain =
      step !== undefined && this.#rows.length > 1 && step === this.#lowestStep && step === this.#stepOf(first!);
    if (isOther || startsAgain) return false;
    this.#lowestStep = Math.min(this.#lowestStep, step ?? Infinity);
    this.#rows.push(row);
    return true;
  }

  /** The rows may list the squares in any order, if each has its step. */
  content(): Content {
    const { row, column, square, fromRow, fromColumn, fromSquare } = this.#columns;
    const isNumbered = this.#rows.every((each) => this.#stepOf(each) !== undefined);
    const rows = isNumbered ? this.#rows.toSorted((a, b) => this.#stepOf(a)! - this.#stepOf(b)!) : this.#rows;
    const squareAt = (each: Move, whole = -1, down = -1, across = -1): unknown =>
      whole < 0 ? [each[down] ?? "", each[across] ?? ""] : (each[whole] ?? "");
    const value: unknown[] = [];
    for (const each of rows) {
      const from = (fromSquare ?? fromRow) === undefined ? undefined : squareAt(each, fromSquare, fromRow, fromColumn);
      // A move that leaves another square than the last one reached makes the path too long.
      if (from !== undefined && toJson(from) !== toJson(value.at(-1))) value.push(from);
      value.push(squareAt(each, square, row, column));
    }
    return { value: isNumbered ? (this.#misnumbering(rows) ?? value) : value, unread: this.#unread(rows) };
  }

  #misnumbering(rows: readonly Move[]): Damage | undefined {
    const steps = rows.map((row) => this.#stepOf(row)!);
    const at = steps.findIndex((step, place) => step !== steps[0]! + place);
    if (at < 0) return undefined;
    return steps[at] === steps[at - 1]
      ? new Damage("bad-record", `two rows have step ${steps[at]}`)
      : new Damage("wrong-length", `no row has step ${steps[at - 1]! + 1}`);
  }

  /** Each other column as a list, and each two side by side as a list of pairs, which is how they could hold a tour. */
  #unread(rows: readonly Move[]): string {
    const used = new Set(Object.values(this.#columns));
    const others = range(rows.reduce((most, { length }) => Math.max(most, length), 0)).filter((at) => !used.has(at));
    const lists = others.flatMap((at) => [
      rows.map((row) => row[at]),
      ...(others.includes(at + 1) ? [rows.map((row) => `(${row[at]},${row[at + 1]})`)] : []),
    ]);
    return lists.map((list) => list.join(" ")).join(" and ");
  }
}

/** The tours in a binary table's rows, whose values are under these names. */
export async function* toursIn(
  lists: AsyncIterable<unknown[][]>,
  names: readonly string[],
  columns: MoveColumns,
): AsyncGenerator<ListedRecord[]> {
  const recordOf = (path: Moves, rows: readonly unknown[][]): ListedRecord => ({
    content: () => path.content(),
    bytes: () => concat(rows.map((row) => jsonLineOf(Object.fromEntries(names.map((name, at) => [name, row[at]]))))),
  });
  let [path, rows] = [new Moves(columns), [] as unknown[][]];
  for await (const list of lists) {
    const tours: ListedRecord[] = [];
    for (const row of list) {
      const move = row.map(textOf);
      if (!path.add(move)) {
        tours.push(recordOf(path, rows));
        [path, rows] = [new Moves(columns), []];
        path.add(move);
      }
      rows.push(row);
    }
    yield tours;
  }
  if (rows.length > 0) yield [recordOf(path, rows)];
}
