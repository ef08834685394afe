// Boards that are kept in objects, as the lists that they stand for.
import { Damage } from "../core/codec.js";
import { type Field, isContainer, type Path, valueAt, valueOf } from "../core/fields.js";
import { countOf, inRows } from "../core/lists.js";
import { isList, isObject } from "../core/values.js";
import { hasNoRepeat, type Match } from "../puzzles/recognizer.js";
import { numberOf } from "../puzzles/tokens.js";
import { MOVE_NAMES } from "../puzzles/tour/tokens.js";
import type { Find, Finder } from "./finder.js";
import { numberedColumns } from "./numbered.js";

/** The guard takes a list this long as a whole, which no bound on each of its items can stand in for. */
export const MIN_ROWS_IN_LIST = 4;

/** Keys that say where a cell is, rather than what it holds. */
const POSITION = /^(?:r|c|x|y|i|j|row|col|column|box|id|index)$/i;
const HOUSE = /^(?:row|col|column|box|block|region|subgrid)(?:_?(?:id|idx|index))?$/i;
const [MAX_CELL_KEYS, MAX_CELL_DEPTH] = [32, 3];

/** For an object with a key for each cell or row: each run of numbered keys, with the first of them. */
export function keyedLists(object: Record<string, unknown>): { key: string; list: unknown[] }[] {
  const keys = Object.keys(object);
  const runs = keys.length < MIN_ROWS_IN_LIST ? [] : numberedColumns(keys);
  return runs.map(({ columns }) => ({ key: keys[columns[0]!]!, list: columns.map((at) => object[keys[at]!]) }));
}

/** Boards with a key for each cell or row. Each is found at its first key. */
export function keyedBoards(object: Record<string, unknown>, path: Path, finder: Finder): Find[] {
  return keyedLists(object).flatMap(({ key, list }) => finder.sure(list, [...path, key]) ?? []);
}

/** One key of cells that are objects, from their list inwards. */
export type CellKey = Pick<Field, "path" | "positions" | "givens">;

function objectsIn(list: unknown): Record<string, unknown>[] {
  return isList(list) && list.some((item) => isObject(isList(item) ? item.find(isContainer) : item))
    ? list.flat().filter(isObject)
    : [];
}

/** Each key that could hold the digits. Rows may be objects too, with their cells in a list. */
function cellKeys(list: unknown, depth = 0): CellKey[] {
  const objects = depth < MAX_CELL_DEPTH ? objectsIn(list) : [];
  const keys = [...new Set(objects.flatMap(Object.keys))].slice(0, MAX_CELL_KEYS);
  const [row, column] = [MOVE_NAMES.row, MOVE_NAMES.column].map((name) => keys.find((key) => name.test(key)));
  const positions = row && column ? ([row, column] as const) : undefined;
  return keys.flatMap((key) => {
    const values = valueAt(list, [key]) as unknown[];
    const inner = cellKeys(values, depth + 1).map((each) => ({ ...each, path: [key, ...each.path] }));
    const areLists = objects.every((object) => isList(object[key] ?? []));
    // A list for each of a few objects is a row. For each of many, it is a cell's candidates.
    const mayBeDigits = areLists
      ? objects.some((object) => isList(object[key]) && object[key].length === objects.length)
      : !POSITION.test(key) && !HOUSE.test(key);
    return inner.length > 0 ? inner : mayBeDigits ? [{ path: [key], ...(positions && { positions }) }] : [];
  });
}

/** The board on which these lists of givens lie. */
export function givensGrid(lists: readonly unknown[], positions: Path, { clues, kind }: Finder): Field["givens"] {
  const places = lists.flatMap((list) => positions.flatMap((key) => valueAt(list, [key])));
  return { side: (clues.shape ?? kind.usualShape).rows, base: places.some((place) => numberOf(place) === 0) ? 0 : 1 };
}

/** The keys that plainly hold a board's digits: they fill one, and most of its rows repeat nothing. */
export function cellBoards(list: readonly unknown[], finder: Finder): (Match & { cellKey: CellKey })[] {
  // Any list of numbered objects would pass for a flat tour.
  if (!finder.kind.hasBlanks && !isList(list[0])) return [];
  return cellKeys(list).flatMap((key) => {
    const givens = key.positions && valueOf(list, key) instanceof Damage && !isList(list[0]);
    const cellKey = givens ? { ...key, givens: givensGrid([list], key.positions!, finder) } : key;
    const board = valueOf(list, cellKey);
    const seen = finder.classify(board);
    if (seen?.likeness !== "whole" || !seen.shape) return [];
    const rows = inRows(finder.kind.codec.tokenize(board)!.tokens, seen.shape.columns);
    return countOf(rows, (row) => hasNoRepeat(row, finder.recognizer)) * 2 > rows.length ? [{ ...seen, cellKey }] : [];
  });
}

/** With at least `least` cells: an object's values, or for cells that are objects, each key's values and their positions. */
export function cellLists(value: object, least: number): { keys: Path; list: unknown[] }[] {
  if (isObject(value)) return Object.keys(value).length >= least ? [{ keys: [], list: Object.values(value) }] : [];
  const cells = objectsIn(value);
  const positions =
    cells.length >= least
      ? Object.keys(cells[0]!)
          .filter((key) => POSITION.test(key))
          .slice(-2)
      : [];
  return [
    ...cellKeys(value)
      .map(({ path }) => ({ keys: path, list: (valueAt(value, path) as unknown[]).flat() }))
      .filter(({ list }) => list.length >= least),
    ...(positions.length === 2 ? [{ keys: [], list: cells.map((cell) => positions.map((key) => cell[key])) }] : []),
  ];
}
