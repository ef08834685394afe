// Tells JSON Lines from a document, and both from text that only starts with a bracket.
import { GridcheckError } from "../../boards/errors.js";
import { isList } from "../../kinds/spelling.js";
import { chooseFields } from "../roles.js";
import type { Request } from "../request.js";
import type { Detection } from "../../formats/text/reader.js";
import { isComment, linesOf, skipByteOrderMark, trimmed } from "../../formats/text/lines.js";
import { type Path, valueAt } from "../../formats/json/outline.js";
import { findBoards, findFields, findRecords, type Found, usualBoards } from "../fields.js";
import { MOST_NESTING, parse, reachOf, skipSpace } from "../../formats/json/syntax.js";

const MOST_LINES = 32;

interface Reading {
  records: unknown[];
  found: Found[];
  start: number;
  document?: Path;
  /** Whether the sample ends inside the last record. */
  isCut?: boolean;
}

function parseWithinLimit(text: string): unknown {
  return reachOf(text, 0).deepest > MOST_NESTING ? undefined : parse(text);
}

function asLines(text: string, ended: boolean, request: Request): Reading | undefined {
  const lines: { start: number; content: string }[] = [];
  for (const line of linesOf(text, ended)) {
    const content = trimmed(text, line).value;
    const isTitle = lines.length === 0 && !/^null$|^[[{]|[\]}]$|(?:\d\D{0,3}){8}/.test(content);
    if (content !== "" && !isComment(content) && !isTitle && lines.push({ start: line.start, content }) === MOST_LINES)
      break;
  }
  const values = lines.map(({ content }) => (/^[[{]/.test(content) ? parseWithinLimit(content) : undefined));
  const parsed = values.filter((value) => value !== undefined);
  if (parsed.length * 2 < lines.length) return undefined;
  const founds = parsed.map((value) => findBoards(value, request));
  // Bracketed rows of a large grid parse too, and some may pass for small boards.
  const holders = founds.filter((found) => found.some(({ seen }) => !seen.isEmpty || seen.cellCount > 64));
  const isSure = request.layout === "json" || parsed.some((value) => !isList(value) || isList(value[0]));
  const first = founds.findIndex((found) => found.length > 0);
  if (first < 0 || (!isSure && holders.length * 2 < parsed.length)) return undefined;
  const document = findRecords(parsed[first], usualBoards(founds[first]!, request), lines.length > 1);
  if (document.length > 0) return undefined;
  return { records: parsed, found: founds.flat(), start: lines[0]!.start };
}

/** The first value, closed if the sample cuts it short. A fault in it is for the reader to report, so the part before will do. */
function firstValue(text: string): { value: unknown; end: number } {
  for (let length = text.length; length > 0; length = length > 2048 ? Math.floor(length * 0.7) : length - 16) {
    const { end, cut, closers } = reachOf(text.slice(0, length), 0);
    const value = parse(end < 0 ? text.slice(0, cut) + closers : text.slice(0, end));
    if (value !== undefined) return { value, end };
    if (end > 0) length = end;
  }
  return { value: undefined, end: -1 };
}

function asDocument(text: string, ended: boolean, request: Request): Reading | undefined {
  let start = skipByteOrderMark(text, 0);
  for (const line of linesOf(text, ended)) {
    const content = trimmed(text, line).value;
    if (content !== "" && !isComment(content)) break;
    start = line.next;
  }
  const body = text.slice(skipSpace(text, start));
  if (!/^[[{]/.test(body)) return undefined;
  const { value, end } = firstValue(body);
  const all = findBoards(value, request);
  const found = usualBoards(all, request);
  if (found.length === 0 && reachOf(body, 0).deepest > MOST_NESTING) {
    throw new GridcheckError("past-limit", `the JSON is nested deeper than the limit of ${MOST_NESTING}`);
  }
  const isOneOfMany = end > 0 && skipSpace(body, end) < body.length;
  const document = findRecords(value, found, isOneOfMany);
  // One-line values that are records are JSON Lines, or no JSON at all.
  const endsOnItsLine = end > 0 && !/[\r\n]/.test(body.slice(0, end));
  if (found.length === 0 || (endsOnItsLine && isOneOfMany && document.length === 0)) return undefined;
  const paths = new Map(
    found.map(({ path }) => path.slice(0, document.length)).map((path) => [JSON.stringify(path), path]),
  );
  const records = [...paths.values()]
    .filter(({ length }) => length === document.length)
    .map((path) => valueAt(value, path));
  return { records, found, start, document, isCut: end < 0 && !ended };
}

export function detectJson(text: string, ended: boolean, request: Request): Detection | undefined {
  const reading = asLines(text, ended, request) ?? asDocument(text, ended, request);
  if (!reading) return undefined;
  const { found, start, document, isCut } = reading;
  const records = isCut && reading.records.length > 1 ? reading.records.slice(0, -1) : reading.records;
  const { cellCount } = usualBoards(found, request)[0]!.seen;
  const fields = findFields(records, cellCount, request);
  const chosen = chooseFields(fields, request);
  if (chosen.length === 0) return undefined;
  const isChosen = request.kind === "tour" || request.field !== undefined || request.solution !== undefined;
  const paths = chosen.map(({ path }) => path);
  return {
    format: {
      type: "json",
      request,
      cellCount,
      paths,
      keys: isChosen ? undefined : fields.map(({ path }) => String(path[0])),
      document,
    },
    description: [document ? "a JSON document" : "JSON Lines"],
    fields: chosen.map(({ name }) => name),
    boards: records.flatMap((record) => paths.map((path) => valueAt(record, path))),
    ownShapes: true,
    records: reading.records.length - Number(isCut ?? false),
    explained: 1,
    start,
  };
}
