// Every format hands over a record as a plain value: a row, an object, or a board by itself. A field is a place in it.
import { isChat, isSide, sidesOf } from "./chat.js";
import { Damage } from "./codec.js";
import { partOfPuzzle } from "./f-puzzles.js";
import { distinctNames, inRows } from "./lists.js";
import { once } from "./memo.js";
import { Exact } from "./values.js";
import { quote } from "./words.js";

export type Path = readonly (string | number)[];

export interface Field {
  name: string;
  /** Keys and column indices from the record inwards, through any lists of objects. Empty when the record is the board. */
  path: Path;
  /** For a board with a column for each cell: their keys at `path`, in the order of the cells. */
  cells?: Path;
  /** For cells that are objects, where `path` ends with their digit's key: the keys of their row and column. */
  positions?: readonly [string, string];
  /** Where those cells are only the givens: the side of their board, and the number of its first row and column. */
  givens?: { side: number; base: 0 | 1 };
  /** For the solution of an f-puzzles object, which need not have one. */
  isOptional?: boolean;
  /** For a solution that is a list of answers. */
  hasSamples?: boolean;
  /** For a board that has a score for each digit in each cell. */
  hasClasses?: boolean;
}

/** One thing for each field that is checked. */
export interface ByRole<Each> {
  board: Each;
  /** The known solution, with which the others are compared. There is at most one. */
  references: readonly Each[];
  solutions: readonly Each[];
}

/** Whatever is checked as a solution of the board. */
export function answersOf<Each>({ references, solutions }: Omit<ByRole<Each>, "board">): Each[] {
  return [...references, ...solutions];
}

export function everyRole<Each>({ board, references, solutions }: ByRole<Each>): Each[] {
  return [board, ...references, ...solutions];
}

/** `change` also gets the place that each has in `everyRole`. */
export function mapRoles<From, To>(
  { board, references, solutions }: ByRole<From>,
  change: (each: From, at: number) => To,
): ByRole<To> {
  const changeAll = (all: readonly From[], first: number): To[] => all.map((each, at) => change(each, first + at));
  return {
    board: change(board, 0),
    references: changeAll(references, 1),
    solutions: changeAll(solutions, 1 + references.length),
  };
}

export function isSamePath(one: Path, other: Path): boolean {
  return one.length === other.length && one.every((key, depth) => key === other[depth]);
}

export function distinctPaths(paths: readonly Path[]): Path[] {
  return paths.filter((path, at) => paths.findIndex((other) => isSamePath(path, other)) === at);
}

export function isContainer(value: unknown): value is Record<string | number, unknown> {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value) && !(value instanceof Exact);
}

/** A name goes through a list, to each of its items. A cell may lack the key, but a list in which all do has nothing there. */
function itemOf(value: unknown, key: string | number): unknown {
  if (typeof key === "number" || !Array.isArray(value)) {
    if (isContainer(value) && Object.hasOwn(value, key)) return value[key];
    return typeof key === "string" ? partOfPuzzle(value, key) : undefined;
  }
  if (isSide(key) && isChat(value)) return sidesOf(value)[key];
  return hasKey(value, key) ? through(value, key) : partOfPuzzle(value, key);
}

function hasKey(value: unknown, key: string): boolean {
  return Array.isArray(value) ? value.some((item) => hasKey(item, key)) : itemOf(value, key) !== undefined;
}

function through(value: unknown, key: string): unknown {
  if (Array.isArray(value)) return value.map((item) => through(item, key));
  return isContainer(value) ? (itemOf(value, key) ?? null) : value;
}

/** Cells that say where they are may come in any order, but each place must have one. */
function inPlace(cells: readonly unknown[], key: string, positions: Path): unknown {
  const [rows, columns] = positions.map((position) => {
    const labels = cells.map((cell) => itemOf(cell, position) as number | string);
    const sorted = [...new Set(labels)].sort((a, b) => Number(a) - Number(b) || (a < b ? -1 : 1));
    const ranks = new Map(sorted.map((label, rank) => [label, rank]));
    return { count: sorted.length, of: labels.map((label) => ranks.get(label)!) };
  });
  const places = cells.map((_, at) => rows!.of[at]! * columns!.count + columns!.of[at]!);
  if (rows!.count * columns!.count !== cells.length || new Set(places).size < cells.length)
    return new Damage("wrong-length", "the cells' rows and columns do not fill a board");
  const board: unknown[] = [];
  for (const [at, place] of places.entries()) board[place] = through(cells[at], key);
  return inRows(board, columns!.count);
}

/** The places that none names are blanks. */
function givensInPlace(
  cells: readonly unknown[],
  key: string,
  positions: Path,
  { side, base }: Field["givens"] & {},
): unknown {
  const board = Array<unknown>(side * side).fill(undefined);
  for (const cell of cells) {
    const written = positions.map((position) => itemOf(cell, position));
    const [row, column] = written.map((place) => Number(place ?? NaN) - base) as [number, number];
    const isOnBoard = [row, column].every((place) => Number.isInteger(place) && place >= 0 && place < side);
    const fault = !isOnBoard
      ? `lies outside a ${side}x${side} board counted from ${base}`
      : board[row * side + column] !== undefined && "comes twice";
    if (fault)
      return new Damage("bad-record", `the given at row ${quote(written[0])}, column ${quote(written[1])} ${fault}`);
    board[row * side + column] = itemOf(cell, key) ?? "?";
  }
  return inRows(
    board.map((cell) => cell ?? 0),
    side,
  );
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(itemOf, value);
}

/** A copy, as far as the path goes. */
export function withValueAt(record: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const own = withValueAt(itemOf(record, key), rest, value);
  return Array.isArray(record) ? record.with(key as number, own) : { ...(record as object), [key]: own };
}

export function valueOf(record: unknown, { path, cells, positions, givens }: Omit<Field, "name">): unknown {
  if (record instanceof Damage) return record;
  const value = valueAt(record, path);
  if (positions && Array.isArray(value)) {
    const [objects, key] = [[valueAt(record, path.slice(0, -1))].flat(3), String(path.at(-1))];
    return givens ? givensInPlace(objects, key, positions, givens) : inPlace(objects, key, positions);
  }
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
  return (path.length > 0 ? path.slice(0, 1) : (cells ?? [])) as number[];
}

/** The name of the field in a record that has no others. */
export const SOLE_FIELD = "board";

const distinctHeader = once(distinctNames);

function columnName(column: number, header: readonly string[]): string {
  if (!header[column]) return `field ${column + 1}`;
  return distinctHeader(header)[column]!;
}

/** `header` names a row's columns. */
export function nameOf([first, ...rest]: Path, header: readonly string[] = []): string {
  if (first === undefined) return SOLE_FIELD;
  return [typeof first === "number" ? columnName(first, header) : first, ...rest].join(".");
}

/** A field's name as an option takes it: a column with no heading goes by its number. */
export function asChoice(name: string): string {
  return name.replace(/^(?:field|column) (?=\d+$)/, "");
}
