// Finds the boards in parsed JSON, the records around them, and their fields.
import { commonest, countOf, groupBy } from "../boards/lists.js";
import { consensus, type Glance, glance } from "./finder/finder.js";
import { isList } from "../kinds/spelling.js";
import { type Field, isBoardByName, isBoardName, LEAST_BOARD_SHARE, namesPuzzle, SOLE_FIELD } from "./roles.js";
import type { Request } from "./request.js";
import { readable } from "../formats/text/lines.js";
import { type Path, valueAt } from "../formats/json/outline.js";

export interface Found {
  path: Path;
  seen: Glance;
}

/** Items looked at in one array or object. */
const MOST_ITEMS = 64;
/** With more boards than this, an array is a collection of records rather than one record's fields. */
const MOST_BOARDS_IN_RECORD = 8;

function entriesOf(value: unknown): [string | number, unknown][] {
  if (isList(value)) return [...value.slice(0, MOST_ITEMS).entries()];
  return typeof value === "object" && value !== null ? Object.entries(value).slice(0, MOST_ITEMS) : [];
}

export function findBoards(value: unknown, request: Request, path: Path = []): Found[] {
  const items = entriesOf(value);
  if (items.length === 0 && typeof value !== "string") return [];
  const inner = items.flatMap(([key, item]) => findBoards(item, request, [...path, key]));
  // An array could be a board or a list of them. It is a list if its items are boards themselves.
  const boardItems = countOf(
    inner,
    (found) => !found.seen.isEmpty || (isList(value) && value.length !== found.seen.cellCount),
  );
  if (!isList(value) && typeof value !== "string") return inner;
  const seen = boardItems * 2 > items.length ? undefined : glance(value, request);
  return seen ? [{ path, seen }] : inner;
}

/** Of the boards found, those of the usual size. */
export function usualBoards(found: readonly Found[], request: Request): Found[] {
  // Beside a tour, an object may hold small lists such as its start, which look like tours too.
  const largest = Math.max(...found.map(({ seen }) => seen.cellCount));
  const plausible = found.filter(
    ({ path, seen }) => request.kind === "sudoku" || seen.cellCount === largest || typeof path.at(-1) !== "string",
  );
  const size = consensus(plausible.map(({ seen }) => seen));
  return found.filter(({ seen }) => seen.cellCount === size?.cellCount);
}

/** The path to the first record. Empty when the value is itself one. `isOneOfMany` says that more values follow. */
export function findRecords(root: unknown, found: readonly Found[], isOneOfMany: boolean): Path {
  if (found.some(({ path }) => path.length === 1 && namesPuzzle(String(path[0])))) return [];
  const recordOf = ({ path }: Found): Path => {
    const depths = [...path.keys()];
    const holders = depths.map((depth) => {
      const below = found.filter((other) => path.slice(0, depth).every((key, at) => key === other.path[at]));
      return [...new Set(below.map((other) => other.path[depth]))];
    });
    const crowded = depths.findLast((depth) => holders[depth]!.length > MOST_BOARDS_IN_RECORD);
    const isCollection = (depth: number): boolean => {
      if (isList(valueAt(root, path.slice(0, depth)))) return true;
      return (
        holders[depth]!.length > 1 &&
        !holders[depth]!.some((key) => isBoardName(String(key))) &&
        (depth < path.length - 1 || holders[depth]!.length > 2)
      );
    };
    const depth =
      crowded ??
      (isOneOfMany ? undefined : (depths.find((each) => typeof path[each] === "number") ?? depths.find(isCollection)));
    return depth === undefined ? [] : path.slice(0, depth + 1);
  };
  return commonest(found.slice(0, MOST_ITEMS).map(recordOf), ({ length }) => length) ?? [];
}

/** The fields of the sample's records: the paths that hold boards, and every key at the top. */
export function findFields(
  records: readonly unknown[],
  cellCount: number,
  request: Request,
): (Field & { path: Path })[] {
  const isBoard = ({ seen, path }: Found): boolean => seen.cellCount === cellCount || path.length === 0;
  const found = groupBy(
    records.flatMap((record) => findBoards(record, request).filter(isBoard)),
    ({ path }) => JSON.stringify(path),
  );
  const most = Math.max(...Array.from(found.values(), ({ length }) => length));
  const boards = [...found.values()].filter(({ length }) => length >= most * LEAST_BOARD_SHARE);
  const bare = boards.find((group) => group[0]!.path.length === 0);
  if (bare?.length === most) return [{ name: SOLE_FIELD, number: 1, holdsBoards: true, path: [] }];

  const paths = boards.filter((group) => group !== bare).map((group) => group[0]!.path);
  const keys = [
    ...new Set(records.flatMap((record) => (glance(record, request) ? [] : entriesOf(record).map(([key]) => key)))),
  ];
  return keys.flatMap((key, at) => {
    const below = paths.filter((path) => path[0] === key);
    const isNamed = isBoardByName(
      String(key),
      records.map((record) => valueAt(record, [key])),
    );
    return (below.length > 0 ? below : [[key]]).map((path, index) => ({
      name: path.length === 1 && typeof key === "number" ? `field ${key + 1}` : readable(path.join(".")),
      number: index === 0 ? at + 1 : undefined,
      holdsBoards: below.length > 0 || isNamed,
      path,
    }));
  });
}
