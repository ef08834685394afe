// From a table's row to its hashes, and what can be wrong with it.
import { Damage } from "../core/codec.js";
import type { Fault } from "../core/fault.js";
import { isContainer, type Path } from "../core/fields.js";
import { countOf } from "../core/lists.js";
import { once } from "../core/memo.js";
import type { Cells } from "../core/shape.js";
import { type Columns, hashedColumns, readColumns } from "../core/table.js";
import { isList, textOf } from "../core/values.js";
import { asWritten, plural, quote } from "../core/words.js";
import { HASH_WORDS } from "../engine/pattern.js";
import { isSpreadsheetError, UNCALCULATED } from "../io/spreadsheet-errors.js";
import type { Repeat } from "../puzzles/checker.js";
import { keyWriter, writeValueHash } from "./keys.js";
import { headingOf } from "./names.js";
import { cellAt, compared, folded, pathsIn } from "./values.js";

const LONGEST_SHOWN = 60;

function shown(record: unknown, { paths }: Columns, column: number): string {
  const text = textOf(cellAt(record, paths[column]!)).trim();
  return asWritten(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN - 3)}...` : text);
}

/** A value outside the columns may have slipped out of one, and under `each` it would go unchecked. */
function damageIn(record: unknown, { paths, each }: Columns, minCells: number): Damage | undefined {
  if (record instanceof Damage) return record;
  if (!isContainer(record) || isList(record) !== (typeof paths[0]![0] === "number"))
    return new Damage("bad-record", `found ${quote(record)} in place of a row`);
  if (isList(record)) {
    const isLong = record.length > paths.length && record.slice(paths.length).some((value) => compared(value) !== "");
    return isLong || record.length < minCells
      ? new Damage("wrong-length", `${plural(record.length, "cell")}, but the header has ${paths.length}`)
      : undefined;
  }
  // An object that is empty or missing stands for the columns within it.
  const isKnown = (path: Path): boolean =>
    paths.some((known) =>
      path.every((key, at) => key === known[at] || folded(String(key)) === folded(String(known[at]))),
    );
  const stranger =
    each.length > 0
      ? pathsIn(record, [])
          .find((path) => !isKnown(path))
          ?.join(".")
      : undefined;
  return stranger === undefined
    ? undefined
    : new Damage("wrong-length", `the first rows have no column ${quote(stranger)}`);
}

function repeatInRow(record: unknown, columns: Columns): Fault | undefined {
  const { names, paths, grid, labels } = columns;
  const holders = new Map<string, number>();
  for (const column of grid) {
    const value = compared(cellAt(record, paths[column]!));
    const earlier = holders.get(value);
    if (value !== "") holders.set(value, column);
    if (earlier === undefined) continue;
    const row = labels.map((label) => shown(record, columns, label)).join(" ");
    const message = `${shown(record, columns, column)} twice in ${row ? `the row of ${row}` : "one row"}: under ${headingOf(earlier, names)} and ${headingOf(column, names)}`;
    return { code: "repeated-value", message, columns: [earlier, column] };
  }
  return undefined;
}

/** What every row of a table needs. */
const prepared = once((columns: Columns) => ({
  read: readColumns(columns),
  values: new Int32Array(HASH_WORDS * readColumns(columns).length),
  writeKeys: keyWriter(columns),
  minCells: Math.max(0, ...columns.keys.flat().map((column) => Number(columns.paths[column]![0]) + 1)),
  headings: new Set(columns.names.map(folded)),
}));

/** A spreadsheet that could not work out a value shows nothing of what it would be. */
function errorIn(record: unknown, { names, paths }: Columns, read: readonly number[]): Fault | undefined {
  for (const column of read) {
    const value = cellAt(record, paths[column]!);
    if (typeof value !== "string" || !isSpreadsheetError(value)) continue;
    const what =
      value === UNCALCULATED
        ? "a formula that was never calculated: open the workbook and save it"
        : `the error ${value}`;
    return Object.assign(new Damage("bad-cell", `${headingOf(column, names)} holds ${what}`), { columns: [column] });
  }
  return undefined;
}

/** Below a header whose columns have moved, the rows would be compared by the wrong values. */
function otherHeader(record: unknown, { names, keys }: Columns, headings: ReadonlySet<string>): Damage | undefined {
  const [first] = keys[0] ?? [];
  if (first === undefined || !isList(record) || !headings.has(folded(textOf(record[first])))) return undefined;
  const cells = record.map((cell) => folded(textOf(cell)));
  const hasMoved = keys.flat().some((column) => cells[column] !== folded(names[column]!));
  return hasMoved && countOf([...headings], (name) => cells.includes(name)) * 2 > headings.size + 1
    ? new Damage(
        "bad-record",
        "this is a header with its columns in other places: check the rows below it as a table of their own",
      )
    : undefined;
}

export function decodeRow(record: unknown, columns: Columns, hashes: Cells): Fault | undefined {
  const { paths, each } = columns;
  const { read, values, writeKeys, minCells, headings } = prepared(columns);
  hashes.fill(0);
  const damage =
    damageIn(record, columns, minCells) ?? otherHeader(record, columns, headings) ?? errorIn(record, columns, read);
  if (damage) return damage;
  read.forEach((column, at) => writeValueHash(cellAt(record, paths[column]!), values, HASH_WORDS * at));
  writeKeys(values, 0, hashes, 0);
  return each.includes("row") ? repeatInRow(record, columns) : undefined;
}

export function repeatFault({ value, notation, key, code, places: [earlier, later] }: Repeat): Fault {
  const columns = notation.columns!;
  const own = hashedColumns(columns)[key]!;
  const values = own.map((column) => {
    const [name, text] = [headingOf(column, columns.names), shown(value, columns, column)];
    return code === "repeated" ? `${name} ${text}` : `${text} under ${name}`;
  });
  const rows =
    earlier.input === later.input
      ? `rows ${earlier.row} and ${later.row}`
      : `row ${earlier.row} of ${asWritten(earlier.input)} and row ${later.row}`;
  return { code, message: `${rows} both have ${values.join(", ")}`, columns: own.toSorted((a, b) => a - b) };
}
