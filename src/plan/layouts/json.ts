// Tells JSON Lines from a document, and both from text that only starts with a bracket. Then finds a document's records.
import { GridcheckError } from "../../boards/errors.js";
import { commonest, countOf } from "../../boards/lists.js";
import { type Path, valueAt } from "../../formats/fields.js";
import { startsJson } from "../../formats/json/lines.js";
import { MOST_NESTING, parse, reachOf, skipSpace, TOO_DEEP } from "../../formats/json/syntax.js";
import { skipByteOrderMark } from "../../formats/text/lines.js";
import { isList } from "../../kinds/spelling.js";
import { consensus } from "../fields.js";
import { type Finder, MOST_ITEMS } from "../finder/finder.js";
import type { Request } from "../request.js";
import { isBoardName, namesAnswer, namesPuzzle } from "../roles.js";
import type { TextLayout } from "./text.js";
import { isRich, hasContent, linesAround } from "./window.js";

const MOST_LINES = 32;
/** With more boards than this, a container is a collection of records rather than one record's fields. */
const MOST_BOARDS_IN_RECORD = 8;
/** An empty list of up to this many cells may be a row of a larger board. */
const LONGEST_ROW = 64;

type Located = ReturnType<Finder["locate"]>;

/** Of the boards in a value, those of the usual size. */
function usualBoards(value: unknown, finder: Finder): Located {
  const found = finder.locate(value);
  const largest = found.reduce(
    (most, { cellCount, likeness }) => (likeness === "stub" ? most : Math.max(most, cellCount)),
    0,
  );
  // Beside a board, an object may hold small lists such as a tour's start, which look like boards too.
  const size = consensus(
    found.filter(
      ({ path, cellCount }) => !finder.eye.takesCoordinates || cellCount === largest || typeof path.at(-1) !== "string",
    ),
  );
  return found.filter(
    ({ cellCount, likeness }) => cellCount === size?.cellCount && (likeness !== "stub" || size.likeness === "stub"),
  );
}

/** The path to the first record. Empty when the value is itself one. `isOneOfMany` says that more values follow. */
function findRecords(root: unknown, found: Located, isOneOfMany: boolean, finder: Finder): Path {
  if (found.some(({ path }) => path.length === 1 && namesPuzzle(String(path[0])))) return [];
  const recordOf = ({ path }: Located[number]): Path => {
    const depths = [...path.keys()];
    const holders = depths.map((depth) => {
      const below = found.filter((other) => path.slice(0, depth).every((key, at) => key === other.path[at]));
      return [...new Set(below.map((other) => other.path[depth]))];
    });
    const crowded = depths.findLast((depth) => holders[depth]!.length > MOST_BOARDS_IN_RECORD);
    const isKeyed = (depth: number): boolean => {
      const object = valueAt(root, path.slice(0, depth)) as object;
      const keys = Object.keys(object);
      if (
        holders[depth]!.some((key) => namesPuzzle(String(key)) || namesAnswer(String(key))) &&
        depth === path.length - 1
      )
        return false;
      // Ids with one board among them are a collection in which the others are damaged.
      if (holders[depth]!.length === 1)
        return (
          keys.length > 2 && new Set(keys.map((key) => key.replace(/\d+/g, "0"))).size === 1 && /\d/.test(keys[0]!)
        );
      const boards = usualBoards(object, finder).map((each) =>
        Array.from(finder.kind.spell(valueAt(object, each.path))?.tokens ?? []),
      );
      return !holders[depth]!.some((key) => isBoardName(String(key))) && !finder.eye.areOneRecord(boards, keys);
    };
    const depth =
      crowded ??
      (isOneOfMany ? undefined : (depths.find((each) => typeof path[each] === "number") ?? depths.find(isKeyed)));
    return depth === undefined ? [] : path.slice(0, depth + 1);
  };
  return commonest(found.slice(0, MOST_ITEMS).map(recordOf), ({ length }) => length) ?? [];
}

function asLines(text: string, ended: boolean, finder: Finder, request: Request): TextLayout | undefined {
  const isData = (content: string): boolean =>
    startsJson(content) || (isRich(content) && /\d/.test(content) && !/[a-z]{3}/i.test(content));
  const { lines: near, titlesAbove } = linesAround(text, ended, isData, MOST_LINES);
  const all = near.filter(hasContent);
  const first = all.findIndex(({ content }) => isData(content));
  const lines = first < 0 ? [] : all.slice(first);
  const parsed = lines
    .map(({ content }) =>
      /^[[{]/.test(content) && reachOf(content, 0).deepest <= MOST_NESTING ? parse(content) : undefined,
    )
    .filter((value) => value !== undefined);
  const objects = countOf(lines, ({ content }) => content.startsWith('{"'));
  if (Math.max(parsed.length, objects) * 2 < lines.length) return undefined;
  const founds = parsed.map((value) => usualBoards(value, finder));
  // Bracketed rows of a large grid parse too, and some may pass for small boards.
  const holders = founds.filter((found) =>
    found.some(({ likeness, cellCount }) => likeness === "whole" || cellCount > LONGEST_ROW),
  );
  const isSure = request.layout === "json" || parsed.some((value) => !isList(value) || isList(value[0]));
  const sample = founds.findIndex((found) => found.length > 0);
  if (sample < 0 || (!isSure && holders.length * 2 < parsed.length)) return undefined;
  if (findRecords(parsed[sample], founds[sample]!, lines.length > 1, finder).length > 0) return undefined;
  return {
    format: { layout: "json", titles: titlesAbove + first },
    records: parsed,
    count: parsed.length,
    explained: 1,
  };
}

/** Each try keeps this share of the text, until so little is left that it can go a few characters at a time. */
const [SHRINKING, SHORT_TEXT, SMALL_STEP] = [0.7, 2048, 16];

/** The first value, closed if the sample cuts it short. A fault in it is for the reader to report, so the part before will do. */
function firstValue(text: string): { value: unknown; end: number } {
  for (
    let length = text.length;
    length > 0;
    length = length > SHORT_TEXT ? Math.floor(length * SHRINKING) : length - SMALL_STEP
  ) {
    const { end, cut, closers } = reachOf(text.slice(0, length), 0);
    const value = parse(end < 0 ? text.slice(0, cut) + closers : text.slice(0, end));
    if (value !== undefined) return { value, end };
    if (end > 0) length = end;
  }
  return { value: undefined, end: -1 };
}

function asDocument(text: string, ended: boolean, finder: Finder): TextLayout | undefined {
  const start = linesAround(text, true, () => true, 0).lines.find(hasContent)?.start ?? 0;
  const body = text.slice(skipSpace(text, skipByteOrderMark(text, start)));
  if (!/^[[{]/.test(body)) return undefined;
  const { value, end } = firstValue(body);
  const found = usualBoards(value, finder);
  if (found.length === 0 && reachOf(body, 0).deepest > MOST_NESTING) throw new GridcheckError("past-limit", TOO_DEEP);
  const isOneOfMany = end > 0 && linesAround(body.slice(end), true, () => true, 0).lines.some(hasContent);
  const document = findRecords(value, found, isOneOfMany, finder);
  // Values that are records, each on a line of its own, are JSON Lines or no JSON at all.
  const isOnItsOwnLine = !/[\r\n]/.test(body.slice(0, end)) && !/^[ \t]*\{|^\[/.test(body.slice(end));
  if (found.length === 0 || (isOneOfMany && isOnItsOwnLine && document.length === 0)) return undefined;
  const paths = new Map(
    found.map(({ path }) => path.slice(0, document.length)).map((path) => [JSON.stringify(path), path]),
  );
  const all = [...paths.values()]
    .filter(({ length }) => length === document.length)
    .map((path) => valueAt(value, path));
  const isCut = end < 0 && !ended;
  const records = (isCut && all.length > 1 ? all.slice(0, -1) : all).slice(0, MOST_ITEMS);
  return { format: { layout: "json", document, titles: 0 }, records, count: all.length - Number(isCut), explained: 1 };
}

export function findJson(text: string, ended: boolean, finder: Finder, request: Request): TextLayout | undefined {
  return asLines(text, ended, finder, request) ?? asDocument(text, ended, finder);
}
