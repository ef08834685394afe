// Tries each separator on the sample, and keeps the one under which the most lines hold boards.
import { GridcheckError } from "../../core/errors.js";
import { valueOf } from "../../core/fields.js";
import { bestBy, commonest, countOf, range, sum } from "../../core/lists.js";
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
/** What a further board in a line adds to a separator's score, and what an unknown size leaves of it. */
const [FURTHER_BOARD, UNKNOWN_SIZE] = [0.25, 0.5];

/** A header outweighs the further boards that another separator may cut out of a sentence. */
const FITTING_HEADER = 2;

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
}

function splitRows(text: string, ended: boolean, lines: readonly SampleLine[], separator: Separator): SplitRow[] {
  const rows: SplitRow[] = [];
  for (const line of lines) {
    if (line.start < (rows.at(-1)?.next ?? 0)) continue;
    const within = isComment(line.content) ? text.slice(0, line.next) : text;
    const split =
      splitLine(within, line.start, separator, ended, MAX_COLUMNS) ??
      splitLine(within, line.start, separator, true, MAX_COLUMNS)!;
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
  const spreads = full.length > 0 ? findSpreads(full, finder, request.field) : [];
  const bySpread = spreads.length > 0 ? survey(tableOf(voters, undefined, width, spreads), finder) : undefined;
  return bySpread && { ...common, ...bySpread, numbered, spreads };
}

/** Whether a line above the first board has as many fields as its line. */
function hasFittingHeader({ rows, voters, weights }: Splitting): boolean {
  const first = voters.find((_, at) => weights[at]);
  const width = first?.values.length ?? 0;
  return width > 1 && rows.slice(0, rows.indexOf(first!)).some(({ values }) => values.length === width);
}

function isEvenTable({ separator, voters }: Splitting): boolean {
  const widths = voters.map(({ values }) => values.length);
  const width = commonest(widths)!;
  const isEven = countOf(widths, (each) => each === width) * 2 > widths.length;
  return isEven && width > 1 && ["tabs", "commas", "semicolons"].includes(separator);
}

/** Words that a separator cuts apart push the boards after them into further columns, though no line has more. */
function boardsInLine({ fields, voters }: Splitting, finder: Finder): number {
  const holders = fields.filter(({ holdsBoards }) => holdsBoards);
  if (voters.every(({ values }) => values.length === voters[0]!.values.length)) return holders.length;
  const counts = voters.map(({ values }) => countOf(holders, (field) => finder.isBoard(valueOf(values, field))));
  return Math.max(1, ...counts);
}

function score(splitting: Splitting, finder: Finder): number {
  const { weights, size } = splitting;
  return (
    sum(weights) *
    (hasFittingHeader(splitting) ? FITTING_HEADER : 1) *
    (size.shape ? 1 : UNKNOWN_SIZE) *
    (1 + boardsInLine(splitting, finder) * FURTHER_BOARD)
  );
}

export function bestSplitting(
  text: string,
  ended: boolean,
  lines: readonly SampleLine[],
  finder: Finder,
  request: Request,
): Splitting | undefined {
  const whole = lines.filter(mayVote).map(({ content }) => content);
  const splits = (separator: Separator): number =>
    countOf(whole, (line) => Array.from(separators[separator]).some((mark) => line.includes(mark)));
  const candidates: Splitting[] = [];
  let ambiguity: unknown;
  for (const separator of Object.keys(separators) as Separator[]) {
    // A plain list gets "any", so that a remark further down is still told from its board.
    if (
      separator === "none"
        ? splits("any") === 0
        : separator !== "any" && splits(separator) <= whole.length * MIN_SPLIT_SHARE
    )
      continue;
    try {
      const candidate = splittingBy(splitRows(text, ended, lines, separator), separator, finder, request);
      if (candidate) candidates.push(candidate);
    } catch (error) {
      if (!(error instanceof GridcheckError)) throw error;
      ambiguity ??= error;
    }
  }
  if (ambiguity && !candidates.some(({ size }) => size.shape && size.likeness === "whole")) throw ambiguity;
  // Spaces and punctuation would cut a field of prose into its words.
  const tables = request.extract ? candidates.filter(isEvenTable) : [];
  return bestBy(tables.length > 0 ? tables : candidates, (each) => score(each, finder));
}
