// Tells JSON Lines from a document, and both from text that only starts with a bracket. Then finds a document's records.
import { GridcheckError } from "../../core/errors.js";
import { isContainer, valueAt } from "../../core/fields.js";
import { commonest, countOf } from "../../core/lists.js";
import { isList, isObject } from "../../core/values.js";
import type { Finder } from "../../find/finder.js";
import { MAX_ITEMS } from "../../find/locate.js";
import { MAX_NESTING, parse, reachOf, skipSpace, TOO_DEEP } from "../../io/json/syntax.js";
import { skipByteOrderMark } from "../../io/lines.js";
import { startsJson } from "../../read/json/lines.js";
import type { TextLayout } from "../layout.js";
import type { Request } from "../request.js";
import { choicesOf } from "../roles.js";
import { findRecords, usualBoards } from "./json-records.js";
import { findSpreads } from "./spread.js";
import { hasContent, isRich, linesAround } from "./window.js";

const MAX_LINES = 32;
/** An empty list of up to this many cells may be a row of a larger board. */
const MAX_ROW_CELLS = 64;

function asLines(text: string, ended: boolean, finder: Finder, request: Request): TextLayout | undefined {
  const isData = (content: string): boolean =>
    startsJson(content) || (/\d/.test(content) && isRich(content) && !/[a-z]{3}/i.test(content));
  const { lines: near, titlesAbove } = linesAround(text, ended, isData, MAX_LINES);
  const all = near.filter(hasContent);
  const first = all.findIndex(({ content }) => isData(content));
  const lines = first < 0 ? [] : all.slice(first);
  const parsed = lines
    .map(({ content }) =>
      /^[[{]/.test(content) && reachOf(content, 0).deepest <= MAX_NESTING ? parse(content) : undefined,
    )
    .filter((value) => value !== undefined);
  const objects = countOf(lines, ({ content }) => content.startsWith('{"'));
  if (Math.max(parsed.length, objects) * 2 < lines.length) return undefined;
  const founds = parsed.map((value) => usualBoards(value, finder));
  // Bracketed rows of a large grid parse too, and some may pass for small boards.
  const holders = founds.filter((found) =>
    found.some(({ likeness, cellCount }) => likeness === "whole" || cellCount > MAX_ROW_CELLS),
  );
  const isSure = request.layout === "json" || parsed.some((value) => !isList(value) || isList(value[0]));
  const sample = founds.findIndex((found) => found.length > 0);
  const mayAllRefuse = request.extract && parsed.some(isObject) && choicesOf(request).length > 0;
  if ((sample < 0 && !(mayAllRefuse && request.shape)) || (!isSure && holders.length * 2 < parsed.length))
    return undefined;
  if (
    sample >= 0 &&
    findRecords(parsed[sample], founds[sample]!, lines.length > 1, finder, choicesOf(request)).length > 0
  )
    return undefined;
  return {
    format: { layout: "json", titles: titlesAbove + first },
    records: parsed,
  };
}

/** Each try keeps this share of the text, until so little is left that it can go a few characters at a time. */
const [SHRINKING, SHORT_TEXT, SMALL_STEP] = [0.7, 2048, 16];

/** The first value, closed if the sample cuts it short. A fault in it is for the reader to report, so the part before will do. */
export function firstValue(text: string): { value: unknown; end: number } {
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

/** A list of rows with a cell an item, beside an id or a second board, as in a data frame's values. */
function asRows(value: unknown, isCut: boolean, finder: Finder, { field }: Request): TextLayout | undefined {
  const all = isList(value) && value.every(isList) ? value.slice(0, isCut ? -1 : undefined) : [];
  const records = all.slice(0, MAX_ITEMS);
  const width = commonest(records.map(({ length }) => length)) ?? 0;
  const rows = records.filter((row) => row.length === width && !row.some(isContainer));
  const { spreads = [], objection } =
    rows.length > 0
      ? findSpreads(
          rows.map((row) => row.map(String)),
          finder,
          field,
        )
      : {};
  if (spreads.length === 0) return undefined;
  const header = Array<string>(width).fill("");
  return {
    format: { layout: "json", document: [0], titles: 0 },
    records,
    header,
    spreads,
    objection,
  };
}

function asDocument(text: string, ended: boolean, finder: Finder, request: Request): TextLayout | undefined {
  const start = linesAround(text, true, () => true, 0).lines.find(hasContent)?.start ?? 0;
  const body = text.slice(skipSpace(text, skipByteOrderMark(text, start)));
  if (!/^[[{]/.test(body)) return undefined;
  const { value, end } = firstValue(body);
  const found = usualBoards(value, finder);
  if (found.length === 0 && reachOf(body, 0).deepest > MAX_NESTING) throw new GridcheckError("past-limit", TOO_DEEP);
  const isOneOfMany = end > 0 && linesAround(body.slice(end), true, () => true, 0).lines.some(hasContent);
  const isCut = end < 0 && !ended;
  if (found.length === 0) return isOneOfMany ? undefined : asRows(value, isCut, finder, request);
  const document = findRecords(value, found, isOneOfMany, finder, choicesOf(request));
  // Values that are records, each on a line of its own, are JSON Lines or no JSON at all.
  const isOnItsOwnLine = !/[\r\n]/.test(body.slice(0, end)) && !/^[ \t]*\{|^\[/.test(body.slice(end));
  if (isOneOfMany && isOnItsOwnLine && document.length === 0) return undefined;
  const paths = new Map(
    found.map(({ path }) => path.slice(0, document.length)).map((path) => [JSON.stringify(path), path]),
  );
  const all = [...paths.values()]
    .filter(({ length }) => length === document.length)
    .map((path) => valueAt(value, path));
  const records = (isCut && all.length > 1 ? all.slice(0, -1) : all).slice(0, MAX_ITEMS);
  return { format: { layout: "json", document, titles: 0 }, records };
}

export function findJson(text: string, ended: boolean, finder: Finder, request: Request): TextLayout[] {
  if (!text.includes("[") && !text.includes("{")) return [];
  const layout = asLines(text, ended, finder, request) ?? asDocument(text, ended, finder, request);
  return layout ? [layout] : [];
}
