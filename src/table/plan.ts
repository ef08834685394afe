// From a table's columns, and the names that the caller gave, to its plan.
import { GridcheckError } from "../core/errors.js";
import type { Field } from "../core/fields.js";
import { withinLimit } from "../core/shape.js";
import { type Columns, hashedColumns } from "../core/table.js";
import { refuse } from "../core/validate.js";
import { listed, quote } from "../core/words.js";
import { type Format, type Plan, PLAN_VERSION } from "../detect/plan.js";
import type { AnyRequest } from "../detect/request.js";
import { KEY_WORDS } from "../engine/workspace.js";
import { columnNamed, keysOf } from "./names.js";

export interface Found {
  fields: readonly Field[];
  /** The columns that `each` leaves out. */
  labels: number[];
  /** As far as the sample shows, and with any header. */
  rows: number;
}

function noSuchColumn(name: string, names: readonly string[]): string {
  return `there is no column ${quote(name)}: the columns are ${listed(names)}`;
}

export function planTable<Own extends Format>(
  format: Own,
  { fields: found, labels, rows }: Found,
  title: string,
  request: AnyRequest,
): Plan & { format: Own } {
  const names = found.map(({ name }) => name);
  const wanted = keysOf(request);
  const missing = wanted.flat().filter((name) => columnNamed(name, names) === undefined);
  // A folder passes over a sheet of notes, but not over what could be a table with other headings.
  const mayBeTable =
    missing.length < wanted.flat().length || (rows > 1 && wanted.some(({ length }) => length <= names.length));
  if (missing.length > 0)
    throw new GridcheckError(mayBeTable ? "bad-option" : "no-boards", noSuchColumn(missing[0]!, names));
  const each = [...new Set([request.each ?? []].flat())];
  if (each.length > 0 && names.length < 2)
    throw new GridcheckError("no-boards", "there is only one column, and --each leaves out the first");
  const keys = wanted.map((key) => key.map((name) => columnNamed(name, names)!));
  const twice = keys.flatMap((key) => key.filter((column, at) => key.indexOf(column) < at))[0];
  if (twice !== undefined) refuse(`a key has the column ${quote(names[twice])} twice`);
  const ignored = request.ignore.map((name) => columnNamed(name, names));
  const grid =
    each.length > 0 ? [...names.keys()].filter((column) => !labels.includes(column) && !ignored.includes(column)) : [];
  const [fillDown = [], allowEmpty = []] = [request.fillDown, request.allowEmpty].map((choices = []) =>
    [choices].flat().map((name) => columnNamed(String(name), names) ?? refuse(noSuchColumn(String(name), names))),
  );
  const paths = found.map(({ path }) => [...path]);
  const columns: Columns = { names, paths, keys, each, grid, labels, fillDown, allowEmpty, title };
  const isRead = (column: number): boolean => grid.includes(column) || keys.some((key) => key.includes(column));
  return {
    version: PLAN_VERSION,
    kind: "table",
    format,
    size: withinLimit("table", { rows: KEY_WORDS, columns: Math.max(1, hashedColumns(columns).length) }),
    notation: { columns },
    fields: found.map((field, column) => ({ ...field, role: isRead(column) ? "key" : "ignored" })),
    ignore: [],
  };
}
