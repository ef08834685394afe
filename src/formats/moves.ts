// Gathers the rows of a table, one a move, into paths.
import { toJson } from "../boards/words.js";
import type { Content } from "./setup.js";

export const moveParts = ["row", "column", "square", "fromRow", "fromColumn", "fromSquare", "step", "tour"] as const;

/** Where a row has each part of its move. It names its square by `row` and `column`, or by `square`. */
export type MoveColumns = Partial<Record<(typeof moveParts)[number], number>>;

/** Shorter text in the other columns cannot hold a board, and together it would look like one. */
const LEAST_UNREAD = 16;

export function numberIn(value: unknown): number | undefined {
  return /^-?\d+(?:\.0*)?$/.test(String(value)) ? Number(value) : undefined;
}

export class Path {
  readonly #columns: MoveColumns;
  readonly #rows: (readonly unknown[])[] = [];
  #lowestStep = Infinity;

  constructor(columns: MoveColumns) {
    this.#columns = columns;
  }

  #stepOf(row: readonly unknown[]): number | undefined {
    return numberIn(row[this.#columns.step ?? -1]);
  }

  /** False for a row of the next tour: one with another id, or where the numbering starts again. */
  add(row: readonly unknown[]): boolean {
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
    const squareAt = (each: readonly unknown[], whole = -1, down = -1, across = -1): unknown =>
      whole < 0 ? [each[down] ?? "", each[across] ?? ""] : (each[whole] ?? "");
    const value: unknown[] = [];
    for (const each of rows) {
      const from = (fromSquare ?? fromRow) === undefined ? undefined : squareAt(each, fromSquare, fromRow, fromColumn);
      // A move that leaves another square than the last one reached makes the path too long.
      if (from !== undefined && toJson(from) !== toJson(value.at(-1))) value.push(from);
      value.push(squareAt(each, square, row, column));
    }
    const unread = rows
      .flat()
      .map(String)
      .filter(({ length }) => length >= LEAST_UNREAD);
    return { value, unread: unread.join(" and ") };
  }
}
