// The ways in which a sample's lines might be split into fields.
import { GridcheckError } from "../../core/errors.js";
import { commonest, countOf, range } from "../../core/lists.js";
import { MAX_FIELDS } from "../../engine/workspace.js";
import type { Finder } from "../../find/finder.js";
import { numberedColumns } from "../../find/numbered.js";
import { isComment } from "../../io/lines.js";
import { MAX_COLUMNS } from "../../read/lines/reader.js";
import { type Separator, separators, splitLine, valuesOf } from "../../read/lines/split.js";
import { MAX_KEYS, type Survey, survey, type Table } from "../fields.js";
import type { Request } from "../request.js";
import { findSpreads, isCounting } from "./spread.js";
import type { SampleLine } from "./window.js";

/** Shorter lines cannot hold a board. */
const MIN_BOARD_BYTES = 7;
/** A separator is tried if it occurs in more than this share of the lines. */
const MIN_SPLIT_SHARE = 1 / 3;
/** Sixteen cells, in a run or separated. */
const SMALL_BOARD = /\S{16}|(?:\d\D{1,2}){16}/;

export type SplitRow = SampleLine & { values: string[] };

export interface Splitting extends Survey {
  separator: Separator;
  rows: SplitRow[];
  voters: SplitRow[];
  /** A header that numbers its columns, or else the columns that hold cells. */
  numbered: SplitRow | undefined;
  spreads: Table["spreads"];
  objection?: GridcheckError;
  lastTakesRest?: boolean;
}

function splitRows(
  text: string,
  ended: boolean,
  lines: readonly SampleLine[],
  separator: Separator,
  width = MAX_COLUMNS + 1,
): SplitRow[] {
  const rows: SplitRow[] = [];
  for (const line of lines) {
    if (line.start < (rows.at(-1)?.next ?? 0)) continue;
    const within = isComment(line.content) ? text.slice(0, line.next) : text;
    const split =
      splitLine(within, line.start, separator, ended, width - 1) ??
      splitLine(within, line.start, separator, true, width - 1)!;
    rows.push({ ...line, next: split.next, values: valuesOf(split) });
  }
  return rows;
}

/** A line that starts like a comment may have an id such as #7, or a first cell that is damaged. */
function mayVote({ content }: SampleLine): boolean {
  return (
    content.length >= MIN_BOARD_BYTES &&
    (!isComment(content) || (/^#[^#\s]/.test(content) && SMALL_BOARD.test(content)))
  );
}

/** Column names such as c0, c1, ... or a data frame's 0, 1, .... A tour with spaces between its steps has no such header. */
function numbersColumns({ values }: SplitRow, width: number, separator: Separator, finder: Finder): boolean {
  const couldCount = finder.recognizer.highest(values.length, finder.clues) >= values.length;
  return numberedColumns(values).some(({ stem, columns }) =>
    stem === ""
      ? columns.length > values.length / 2 &&
        isCounting(values.slice(1, columns.length)) &&
        (!couldCount || values.length < width || !separators[separator].includes(" "))
      : !finder.isCell(values[columns[0]!]) || columns.length > values.length / 2,
  );
}

/** Whether a header one name short leaves out the first column, as the rows' names, rather than the last. */
export function lacksRowNames(names: readonly string[], rows: readonly SplitRow[], finder: Finder): boolean {
  const longer = rows.filter(({ values }) => values.length === names.length + 1);
  const holdsIds = (column: number): boolean =>
    new Set(longer.map(({ values }) => values[column])).size === longer.length &&
    !longer.some(({ values }) => finder.isBoard(values[column]));
  // An id that the header does name must move to a column of ids too.
  return longer.length * 2 >= rows.length && holdsIds(0) && (!/^(?:|id|index|name)$/i.test(names[0]!) || holdsIds(1));
}

export function tableOf(
  rows: readonly SplitRow[],
  header: readonly string[] | undefined,
  width: number,
  spreads?: Table["spreads"],
): Table {
  return { records: rows.map(({ values }) => values), header: range(width).map((at) => header?.[at] ?? ""), spreads };
}

function splittingBy(rows: SplitRow[], separator: Separator, finder: Finder, request: Request): Splitting | undefined {
  const all = rows.filter(mayVote);
  const width = commonest(all.map(({ values }) => values.length)) ?? 0;
  const top = all.find(({ values }) => Math.abs(values.length - width) <= 1);
  const numbered =
    top && top !== all.at(-1) && separator !== "any" && numbersColumns(top, width, separator, finder) ? top : undefined;
  const voters = all.filter((row) => row !== numbered);
  const common = { separator, rows, voters };
  const names =
    numbered && lacksRowNames(numbered.values, voters, finder) ? ["", ...numbered.values] : numbered?.values;
  // Boards are sought past the usual width too, which damaged lines may have set.
  const reach = Math.min(
    names?.length ?? Math.min(width + MAX_FIELDS, MAX_KEYS),
    Math.max(0, ...voters.map(({ values }) => values.length)),
  );
  const byField = survey(tableOf(voters, names, reach), finder);
  if (byField) return { ...common, ...byField, numbered, spreads: undefined };
  if (separator === "any" || width < finder.recognizer.minColumns) return undefined;
  const full = voters.filter(({ values }) => values.length === width).map(({ values }) => values);
  const { spreads = [], objection } = full.length > 0 ? findSpreads(full, finder, request.field) : {};
  const bySpread = spreads.length > 0 ? survey(tableOf(voters, undefined, width, spreads), finder) : undefined;
  return bySpread && { ...common, ...bySpread, numbered, spreads, objection };
}

/** Rather than with the first square of its path. A header does too. */
function startsWithId([first = "", rest = ""]: readonly string[], finder: Finder): boolean {
  return rest !== "" && (!finder.isCell(first) || /^\d/.test(first) !== /^\d/.test(rest));
}

/** One for each separator that is in use and under which some field holds boards. */
export function* splittingsOf(
  text: string,
  ended: boolean,
  lines: readonly SampleLine[],
  finder: Finder,
  request: Request,
): Generator<Splitting> {
  const whole = lines.filter(mayVote).map(({ content }) => content);
  const splits = (separator: Separator): number =>
    countOf(whole, (line) => Array.from(separators[separator]).some((mark) => line.includes(mark)));
  // A plain list gets "any", so that a remark further down is still told from its board.
  const inUse = (Object.keys(separators) as Separator[]).filter((separator) =>
    separator === "none"
      ? splits("any") > 0
      : separator === "any" || splits(separator) > whole.length * MIN_SPLIT_SHARE,
  );
  for (const separator of inUse) {
    const splitting = splittingBy(splitRows(text, ended, lines, separator), separator, finder, request);
    if (splitting) yield splitting;
  }
  // An unfinished path has any number of squares, so after its id it takes the rest of the line.
  for (const separator of request.partial ? inUse : []) {
    const rows = splitRows(text, ended, lines, separator, 2);
    const splitting = startsWithId(rows[0]?.values ?? [], finder) && splittingBy(rows, separator, finder, request);
    if (splitting) yield { ...splitting, lastTakesRest: true };
  }
}
