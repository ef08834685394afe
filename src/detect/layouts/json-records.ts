// Where a JSON value's records lie: in a list, under ids, or under levels and then either.
import { areIds, isBoardName, isSolutionName, namesAnswer, namesPrompt, namesPuzzle } from "../../core/field-names.js";
import { type Path, valueAt } from "../../core/fields.js";
import { commonest, countOf, groupBy } from "../../core/lists.js";
import { isList } from "../../core/values.js";
import { boardIn } from "../../find/extract.js";
import type { Finder } from "../../find/finder.js";
import { locate, type Located, MAX_ITEMS } from "../../find/locate.js";
import { meaningOf } from "../../puzzles/sudoku/rule-fields/field-kinds.js";
import { consensus } from "../fields.js";

/** With more boards than this, a container is a collection of records rather than one record's fields. */
const MAX_BOARDS_IN_RECORD = 8;

/** A container on the way to a board. */
interface Level {
  container: object;
  depth: number;
  /** The boards within it, and its keys that lead to them. */
  boards: Located[];
  holders: string[];
}

/** `locate` gives a board with a key for each cell the path of its first key, and marks it with its tokens. Here it has the path of its object. */
export function boardsIn(value: unknown, finder: Finder): Located[] {
  return locate(value, finder).map((each) => (each.tokens ? { ...each, path: each.path.slice(0, -1) } : each));
}

/** Of the boards in a value, those of the usual size. */
export function usualBoards(value: unknown, finder: Finder): Located[] {
  const all = boardsIn(value, finder);
  const found = all.some(({ isCages, likeness }) => !isCages && likeness !== "stub")
    ? all.filter(({ isCages }) => !isCages)
    : all;
  const largest = found.reduce(
    (most, { cellCount, likeness }) => (likeness === "stub" ? most : Math.max(most, cellCount)),
    0,
  );
  // Beside a board, an object may hold small lists such as a tour's start, which look like boards too.
  const size = consensus(
    found.filter(
      ({ path, cellCount }) =>
        !finder.recognizer.takesCoordinates || cellCount === largest || typeof path.at(-1) !== "string",
    ),
  );
  return found.filter(
    ({ cellCount, likeness }) => cellCount === size?.cellCount && (likeness !== "stub" || size.likeness === "stub"),
  );
}

function levelsTo(path: Path, root: unknown, found: Located[]): Level[] {
  let boards = found;
  return path.map((key, depth) => {
    const holders = [...new Set(boards.map((each) => String(each.path[depth])))];
    const level = { container: valueAt(root, path.slice(0, depth)) as object, depth, boards, holders };
    boards = boards.filter((each) => each.path[depth] === key);
    return level;
  });
}

/** Whether the boards under a container's keys are the fields of one record. `isInner` says that it lies in a collection. */
function isOneRecord(
  { container, depth, boards, holders }: Level,
  isInner: boolean,
  root: unknown,
  finder: Finder,
): boolean {
  const own = boards.filter(({ path }) => path.length === depth + 1);
  const areOne = (): boolean =>
    finder.recognizer.areOneRecord(
      boards.map(({ path, cellKey, tokens }) =>
        Array.from(
          tokens ??
            finder.kind.codec.tokenize(boardIn(valueAt(root, [...path, ...(cellKey?.path ?? [])]), finder))?.tokens ??
            [],
        ),
      ),
      Object.keys(container),
    );
  if (isList(container)) return isInner && own.length > 1 && own.length === container.length && areOne();
  if (!areIds(holders) && own.some(({ path }) => [namesPuzzle, namesAnswer].some((test) => test(String(path[depth])))))
    return true;
  if (holders.length === 1) return own.some(({ isCages }) => isCages) && meaningOf(holders[0]!)?.list?.role === "cages";
  const isMixed = own.length > 0 && own.length < boards.length;
  return (isInner && isMixed) || holders.some(isBoardName) || areOne();
}

/** With one board under it, a key is an id only if the keys around it show that. Otherwise it wraps the board. */
function hasIds({ container, depth, holders }: Level, outer: Level | undefined): boolean {
  const keys = Object.keys(container);
  if (holders.length > 1 || (keys.length > 2 && areIds(keys))) return true;
  const isElsewhere = ({ path }: Located): boolean => typeof path[depth] === "string" && !keys.includes(path[depth]);
  return (
    outer?.depth === depth - 1 &&
    (/^\d+$/.test(holders[0]!) || countOf(outer.boards, isElsewhere) * 2 >= outer.boards.length)
  );
}

/** Whether an item of a list only groups several games, which are named as puzzles or listed as such. */
function isPack({ depth, boards, holders, container }: Level, found: readonly Located[]): boolean {
  const at = isList(container) ? depth : depth + 1;
  const isGame = ({ path, isCages }: Located): boolean =>
    typeof path[at] === "number" &&
    typeof path[at + 1] === "string" &&
    (isCages || namesPuzzle(String(path[at - 1])) || namesPuzzle(String(path.at(-1))));
  return (
    (at === depth || holders.length === 1) &&
    boards.some(isGame) &&
    found.some((each) => isGame(each) && each.path[at] !== 0)
  );
}

/** A list of answers to one puzzle is no collection of records, however long. It stays as one board, at the list's own path. */
function withoutSamples(
  root: unknown,
  found: readonly Located[],
  isOneOfMany: boolean,
  choices: readonly string[],
): Located[] {
  const listOf = ({ path }: Located): Path =>
    path.slice(
      0,
      Math.max(
        0,
        path.findLastIndex((key) => typeof key === "number"),
      ),
    );
  const holders = new Set(found.map(({ path }) => JSON.stringify(path.slice(0, -1))));
  return [...groupBy(found, (each) => JSON.stringify(listOf(each))).values()].flatMap((boards) => {
    const list = listOf(boards[0]!);
    const [key, holder] = [list.at(-1), list.slice(0, -1)];
    const holdsPuzzles = boards.some(
      ({ path, isCages }) => isCages || path.slice(holder.length).map(String).some(namesPrompt),
    );
    if (typeof key !== "string" || holdsPuzzles) return boards;
    const isAmongMany = isOneOfMany || holder.some((each) => typeof each === "number");
    const isBesideBoard =
      holders.has(JSON.stringify(holder)) ||
      choices.some((choice) => choice !== key && valueAt(root, [...holder, choice]) !== undefined);
    const isNamed = namesAnswer(key) || choices.includes(key);
    return (isNamed ? isAmongMany || isBesideBoard : isAmongMany && isBesideBoard)
      ? { ...boards[0]!, path: list }
      : boards;
  });
}

/** The path to the first record. Empty when the value is itself one. `isOneOfMany` says that more values follow. */
export function findRecords(
  root: unknown,
  all: Located[],
  isOneOfMany: boolean,
  finder: Finder,
  choices: readonly string[],
): Path {
  const found = withoutSamples(root, all, isOneOfMany, choices);
  const namesBoard = finder.clues.extract ? namesPrompt : namesPuzzle;
  const named = found.filter(
    ({ path }) => path.length === 1 && [namesBoard, isSolutionName].some((test) => test(String(path[0]))),
  );
  if (choices.length > 1 && choices.every((choice) => !isList(root) && valueAt(root, [choice]) !== undefined))
    return [];
  if (named.length > 0 && !areIds([...new Set(found.map(({ path }) => String(path[0])))])) return [];
  const recordOf = ({ path }: Located): Path => {
    const levels = levelsTo(path, root, found);
    let collection = levels.findLast(({ holders }) => holders.length > MAX_BOARDS_IN_RECORD);
    for (const level of isOneOfMany ? [] : levels.slice(collection ? collection.depth + 1 : 0)) {
      if (isList(collection?.container) && !isPack(level, found)) break;
      const isOne = isOneRecord(level, collection !== undefined, root, finder);
      if (isOne && collection) break;
      if (!isOne && (isList(level.container) || hasIds(level, collection))) collection = level;
    }
    return collection ? path.slice(0, collection.depth + 1) : [];
  };
  return commonest(found.slice(0, MAX_ITEMS).map(recordOf), ({ length }) => length) ?? [];
}
