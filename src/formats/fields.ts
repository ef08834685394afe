// Every format hands over a record as a plain value: a row, an object, or a board by itself. A field is a place in it.
import { Damage } from "./codec.js";

export type Path = readonly (string | number)[];

export interface Field {
  name: string;
  /** Keys and column indices from the record inwards. Empty when the record is the board. */
  path: Path;
  /** For a board with a column for each cell: their keys at `path`, in the order of the cells. */
  cells?: Path;
}

/** One thing for each field that is checked. */
export interface ByRole<Each> {
  board: Each;
  solutions: readonly Each[];
}

export function everyRole<Each>({ board, solutions }: ByRole<Each>): Each[] {
  return [board, ...solutions];
}

export function mapRoles<From, To>({ board, solutions }: ByRole<From>, change: (each: From) => To): ByRole<To> {
  return { board: change(board), solutions: solutions.map((each) => change(each)) };
}

export function isContainer(value: unknown): value is Record<string | number, unknown> {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}

function itemOf(value: unknown, key: string | number): unknown {
  return isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(itemOf, value);
}

export function valueOf(record: unknown, { path, cells }: Omit<Field, "name">): unknown {
  if (record instanceof Damage) return record;
  const value = valueAt(record, path);
  if (!cells) return value;
  const found: unknown[] = [];
  for (const key of cells) {
    const item = Array.isArray(value) ? (value as unknown[])[key as number] : itemOf(value, key);
    if (item !== undefined) found.push(item);
  }
  // An absent cell is no blank, so it leaves the board short.
  return found.length > 0 ? found : undefined;
}

/** For a field of a row: the columns that it takes up, or lies within. */
export function columnsOf({ path, cells }: Omit<Field, "name">): readonly number[] {
  return (path.length > 0 ? path.slice(0, 1) : cells) as number[];
}

/** The name of the field in a record that has no others. */
export const SOLE_FIELD = "board";

/** `header` names a row's columns. */
export function nameOf([first, ...rest]: Path, header: readonly string[] = []): string {
  if (first === undefined) return SOLE_FIELD;
  return [typeof first === "number" ? header[first] || `field ${first + 1}` : first, ...rest].join(".");
}
