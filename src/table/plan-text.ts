// The plan for a table in text: JSON's objects, or rows under a header.
import { GridcheckError } from "../core/errors.js";
import { type Field, isContainer, nameOf, type Path, valueAt } from "../core/fields.js";
import { bestBy, countOf, groupBy } from "../core/lists.js";
import { isList, isObject } from "../core/values.js";
import { firstValue } from "../detect/layouts/json.js";
import { isBinary, whyNoBoards } from "../detect/no-boards.js";
import type { TextPlan } from "../detect/plan.js";
import type { AnyRequest } from "../detect/request.js";
import { readable } from "../io/bytes.js";
import { parse } from "../io/json/syntax.js";
import { countLineEnds, linesOf, skipByteOrderMark, trimmed } from "../io/lines.js";
import { type JsonFormat, startsJson } from "../read/json/lines.js";
import { isFilled, rowAt } from "../read/lines/rows.js";
import { CSV_SEPARATORS, evenness } from "../read/lines/split.js";
import { keysOf } from "./names.js";
import { keyNamesIn, MAX_SAMPLED_ROWS, planRows } from "./plan-rows.js";
import { planTable } from "./plan.js";
import { cellAt, folded, pathsIn } from "./values.js";

/** The path to the first row, in the list of objects that has the most of these columns. */
function firstRow(value: unknown, names: readonly string[]): Path | undefined {
  if (isList(value)) return value.some(isObject) ? [0] : undefined;
  const lists = Object.entries(isObject(value) ? value : {}).filter(([, item]) => isList(item) && item.some(isObject));
  const named = (rows: unknown[]): number =>
    countOf(names, (name) => rows.some((row) => cellAt(row, name.split(".")) !== undefined));
  const [key] = bestBy(lists, ([, rows]) => named(rows as unknown[])) ?? [];
  return key === undefined ? undefined : [key, 0];
}

interface Objects {
  records: Record<string, unknown>[];
  format: JsonFormat & { titles: number };
  /** Where reading starts, and where the first row does, or the list that holds it. */
  start: number;
  rowsStart: number;
}

function asLines(text: string, ended: boolean): Objects | undefined {
  const lines = Array.from(linesOf(text, ended), (line) => trimmed(text, line)).filter(({ value }) => value !== "");
  const records = lines.map(({ value }) => value.startsWith("{") && parse(value)).filter(isObject);
  if (records.length * 2 <= lines.length || (records.length === 1 && firstRow(records[0], []))) return undefined;
  const titles = lines.findIndex(({ value }) => startsJson(value));
  const { start } = lines[titles]!;
  return { records, format: { layout: "json", titles }, start, rowsStart: start };
}

function asDocument(text: string, names: readonly string[]): Objects | undefined {
  const start = skipByteOrderMark(text, 0);
  if (!/^\s*(?:\{\s*"|\[\s*\{)/.test(text.slice(start))) return undefined;
  const { value } = firstValue(text.slice(start).trimStart());
  const document = firstRow(value, names) ?? [];
  const rows = document.length === 0 ? [value] : (valueAt(value, document.slice(0, -1)) as unknown[]);
  const rowsStart = document.length === 2 ? text.indexOf("[", text.indexOf(`"${document[0]}"`)) : start;
  return { records: rows.filter(isObject), format: { layout: "json", document, titles: 0 }, start, rowsStart };
}

function columnsIn(records: Objects["records"]): Field[] {
  const byName = groupBy(
    records.flatMap((record) => pathsIn(record, [])).filter(({ length }) => length > 0),
    (path) => folded(nameOf(path)),
  );
  return Array.from(byName.values(), ([path]) => ({ name: nameOf(path!), path: path! }));
}

const FIRST_KEY_BYTES = 1024;

function planObjects(
  text: string,
  { records, format, start, rowsStart }: Objects,
  title: string,
  request: AnyRequest,
): TextPlan {
  const fields = columnsIn(records);
  // Taken for one row, a table stored by its columns would pass.
  const isByColumns =
    records.length === 1 && !format.document?.length && countOf(Object.values(records[0]!), isContainer) > 1;
  if (fields.length === 0 || isByColumns)
    throw new GridcheckError(
      "unsupported",
      "no records: a table in JSON must be a list of objects, or have one on each line",
    );
  // An object lists the keys that are numbers first, wherever they were written.
  const firstKey = /"((?:[^"\\]|\\.)*)"/.exec(readable(text.slice(rowsStart, rowsStart + FIRST_KEY_BYTES)))?.[1];
  const labels = Math.max(
    0,
    fields.findIndex(({ path }) => path[0] === firstKey),
  );
  const place = { offset: start, line: 1 + countLineEnds(text.slice(0, start)), skippedLines: format.titles };
  return {
    plan: planTable(format, { fields, labels: [labels], rows: records.length }, title, request),
    top: { place },
    text,
  };
}

/** The separator that shows the most of the keys' names, and then the evenest rows. */
function planLines(text: string, ended: boolean, title: string, request: AnyRequest): TextPlan {
  const splittings = CSV_SEPARATORS.map((separator) => {
    const [rows, starts] = [[] as string[][], [skipByteOrderMark(text, 0)]];
    for (
      let row;
      rows.length < MAX_SAMPLED_ROWS && (row = rowAt(text, starts.at(-1)!, separator, ended));
      starts.push(row.next)
    )
      rows.push(row.cells);
    return { separator, rows, starts };
  });
  const { separator, rows, starts } = bestBy(
    splittings,
    (each) => Math.max(0, ...keyNamesIn(each.rows, request)) + evenness(each.rows.filter((row) => row.some(isFilled))),
  )!;
  if (!rows.some((row) => row.some(isFilled))) throw whyNoBoards(text, ended, request);
  const { plan, place, header: names } = planRows(rows, separator, title, request);
  const offset = starts[place.line - 1]!;
  const header = names && { text: text.slice(starts[place.line - 2], offset), names };
  return { plan, top: { place: { ...place, offset }, header }, text };
}

export function planTableText(text: string, ended: boolean, title: string, request: AnyRequest): TextPlan {
  if (isBinary(text)) throw whyNoBoards(text, ended, request);
  const objects = asLines(text, ended) ?? asDocument(text, keysOf(request).flat());
  return objects ? planObjects(text, objects, title, request) : planLines(text, ended, title, request);
}
