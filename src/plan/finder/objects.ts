// Boards that are kept in objects, as the lists that they stand for.
import { isContainer } from "../../formats/fields.js";
import { LEAST_ROWS_IN_LIST } from "../../formats/setup.js";
import { isList } from "../../kinds/spelling.js";
import { numberedColumns } from "./numbered.js";

/** Keys that say where a cell is, rather than what it holds. */
const POSITION = /^(?:r|c|x|y|i|j|row|col|column|box|id|index)$/i;

function isObject(value: unknown): value is Record<string, unknown> {
  return isContainer(value) && !isList(value);
}

/** For an object with a key for each cell or row: each run of numbered keys, with the first of them. */
export function keyedLists(object: Record<string, unknown>): { key: string; list: unknown[] }[] {
  const keys = Object.keys(object);
  const runs = keys.length < LEAST_ROWS_IN_LIST ? [] : numberedColumns(keys);
  return runs.map(({ columns }) => ({ key: keys[columns[0]!]!, list: columns.map((at) => object[keys[at]!]) }));
}

/** With at least `least` cells: an object's values, or for cells that are objects, each key's values and their positions. */
export function cellLists(value: object, least: number): unknown[][] {
  if (isObject(value)) return Object.keys(value).length >= least ? [Object.values(value)] : [];
  const cells =
    isList(value) && isObject(isList(value[0]) ? value[0][0] : value[0]) ? value.flat().filter(isObject) : [];
  const keys = cells.length >= least ? Object.keys(cells[0]!) : [];
  const positions = keys.filter((key) => POSITION.test(key)).slice(-2);
  return [
    ...keys.filter((key) => !POSITION.test(key)).map((key) => cells.map((cell) => cell[key])),
    ...(positions.length === 2 ? [cells.map((cell) => positions.map((key) => cell[key]))] : []),
  ];
}
