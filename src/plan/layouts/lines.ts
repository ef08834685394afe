// Tries each separator on the sample, and keeps the one under which the most lines hold boards.
import { GridcheckError } from "../../boards/errors.js";
import { bestBy, commonest, countOf, range, sum } from "../../boards/lists.js";
import { formatCount } from "../../boards/words.js";
import { MOST_FIELDS } from "../../engine/workspace.js";
import { columnsOf, valueOf } from "../../formats/fields.js";
import { MOST_COLUMNS, namesAt } from "../../formats/lines/reader.js";
import { type Separator, separators, splitLine, valuesOf } from "../../formats/lines/split.js";
import { isComment } from "../../formats/text/lines.js";
import { numberedColumns } from "../finder/numbered.js";
import { MOST_KEYS, type Survey, survey, type Table } from "../fields.js";
import type { Finder } from "../finder/finder.js";
import type { Request } from "../request.js";
import { isBoardName, namesAnswer } from "../roles.js";
import { findSpreads, isCounting } from "./spread.js";
import type { TextLayout } from "./text.js";
import { isRich, hasContent, linesAround, type SampleLine } from "./window.js";

/** Lines rich in cells that get a vote, and the lines among which they are sought. */
const MOST_VOTERS = 32;
const MOST_LINES = 1024;
/** Shorter lines cannot hold a board. */
const LEAST_BOARD_BYTES = 7;
/** A separator is tried if it occurs in more than this share of the lines. */
const LEAST_SPLIT_SHARE = 1 / 3;
/** What a further board in a line adds to a separator's score, and what an unknown size leaves of it. */
const [FURTHER_BOARD, UNKNOWN_SIZE] = [0.25, 0.5];

/** Sixteen cells, in a run or separated. */
const SMALL_BOARD = /\S{16}|(?:\d\D{1,2}){16}/;

type Row = SampleLine & { values: string[] };

interface Splitting extends Survey {
  separator: Separator;
  rows: Row[];
  voters: Row[];
  /** A header that numbers its columns, or else the columns that hold cells. */
  numbered: Row | undefined;
  spreads: Table["spreads"];
}

function splitRows(text: string, ended: boolean, lines: readonly SampleLine[], separator: Separator): Row[] {
  const rows: Row[] = [];
  for (const line of lines) {
    if (line.start < (rows.at(-1)?.next ?? 0)) continue;
    const within = isComment(line.content) ? text.slice(0, line.next) : text;
    const split =
      splitLine(within, line.start, separator, ended, MOST_COLUMNS) ??
      splitLine(within, line.start, separator, true, MOST_COLUMNS)!;
    rows.push({ ...line, next: split.next, values: valuesOf(split) });
  }
  return rows;
}

/** A line that starts like a comment may have an id such as #7, or a first cell that is damaged. */
function mayVote({ content }: SampleLine): boolean {
  return (
    content.length >= LEAST_BOARD_BYTES &&
    (!isComment(content) || (/^#[^#\s]/.test(content) && SMALL_BOARD.test(content)))
  );
}

/** Column names such as c0, c1, ... or a data frame's 0, 1, .... A tour with spaces between its steps has no such header. */
function numbersColumns({ values }: Row, separator: Separator, finder: Finder): boolean {
  const couldCount = finder.eye.highest(values.length, finder.clues) >= values.length;
  return numberedColumns(values).some(({ stem, columns }) =>
    stem === ""
      ? columns.length > values.length / 2 &&
        isCounting(values.slice(1, columns.length)) &&
        (!couldCount || !separators[separator].includes(" "))
      : !finder.isCell(values[columns[0]!]) || columns.length > values.length / 2,
  );
}

function tableOf(
  rows: readonly Row[],
  header: readonly string[] | undefined,
  width: number,
  spreads?: Table["spreads"],
): Table {
  return { records: rows.map(({ values }) => values), header: range(width).map((at) => header?.[at] ?? ""), spreads };
}

function splittingBy(rows: Row[], separator: Separator, finder: Finder, request: Request): Splitting | undefined {
  const all = rows.filter(mayVote);
  const width = commonest(all.map(({ values }) => values.length)) ?? 0;
  const top = all.find(({ values }) => Math.abs(values.length - width) <= 1);
  const numbered =
    top && top !== all.at(-1) && separator !== "any" && numbersColumns(top, separator, finder) ? top : undefined;
  const voters = all.filter((row) => row !== numbered);
  const common = { separator, rows, voters };
  // Boards are sought past the usual width too, which damaged lines may have set.
  const reach = Math.min(
    numbered?.values.length ?? Math.min(width + MOST_FIELDS, MOST_KEYS),
    Math.max(0, ...voters.map(({ values }) => values.length)),
  );
  const byField = survey(tableOf(voters, numbered?.values, reach), finder);
  if (byField) return { ...common, ...byField, numbered, spreads: undefined };
  if (separator === "any" || width < finder.eye.leastColumns) return undefined;
  const full = voters.filter(({ values }) => values.length === width).map(({ values }) => values);
  const spreads = full.length > 0 ? findSpreads(full, finder, request.field) : [];
  const bySpread = spreads.length > 0 ? survey(tableOf(voters, undefined, width, spreads), finder) : undefined;
  return bySpread && { ...common, ...bySpread, numbered, spreads };
}

function score({ weights, fields, size }: Splitting): number {
  return (
    sum(weights) *
    (size.shape ? 1 : UNKNOWN_SIZE) *
    (1 + countOf(fields, ({ holdsBoards }) => holdsBoards) * FURTHER_BOARD)
  );
}

function bestSplitting(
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
        : separator !== "any" && splits(separator) <= whole.length * LEAST_SPLIT_SHARE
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
  return bestBy(candidates, score);
}

/** A damaged first record must not pass for either a title or the header. */
function findHeader(text: string, best: Splitting, width: number, finder: Finder): { above: Row[]; header?: string[] } {
  const { rows, separator, numbered, fields } = best;
  const boards = fields.filter(({ holdsBoards }) => holdsBoards);
  const first = rows.findIndex(
    (row) => row !== numbered && finder.isRecord(valueOf(row.values, boards[0]!), row.content),
  );
  const above = rows.slice(0, Math.max(0, first)).filter(({ content }) => content !== "");
  const columns = boards.map((field) => columnsOf(field)[0]!);
  const namesOf = (row: Row): string[] => namesAt(text.slice(0, row.next), row.start, separator, true)!.names;
  const covers = (names: readonly string[]): boolean =>
    names.length > Math.max(...columns) && Math.abs(names.length - width) <= Number(width > 2);
  const isNamed = (row: Row, names = namesOf(row)): boolean =>
    row === numbered ||
    (covers(names) &&
      (hasContent(row) || names.length === width) &&
      columns.some(
        (at) =>
          isBoardName(names[at]!) ||
          /^(?:board|grid|tour)s?$/i.test(names[at]!) ||
          (!/\s/.test(names[at]!) && namesAnswer(names[at]!)),
      ));
  const last = above.findLast(hasContent);
  const isLastHeader =
    last && covers(last.values) && (!separators[separator].includes(" ") || last.values.length === width);
  const header = above.findLast((row) => isNamed(row)) ?? (isLastHeader ? last : undefined);
  return header ? { above: above.slice(0, above.indexOf(header)), header: namesOf(header) } : { above };
}

export function findLines(text: string, ended: boolean, finder: Finder, request: Request): TextLayout | undefined {
  const { lines: near, titlesAbove } = linesAround(text, ended, isRich, MOST_LINES);
  let votes = 0;
  const lines = near.filter(
    (line) => line.content !== "" && (votes += Number(hasContent(line) && isRich(line.content))) <= MOST_VOTERS,
  );
  const overlong = lines.find(
    ({ content }) =>
      content.length > 2 * MOST_COLUMNS && content.split(/[,;\t ]+/, MOST_COLUMNS).length === MOST_COLUMNS,
  );
  if (overlong)
    throw new GridcheckError("past-limit", `a line has more fields than the limit of ${formatCount(MOST_COLUMNS)}`);
  const best = bestSplitting(text, ended, lines, finder, request);
  if (!best) return undefined;

  const { separator, rows, voters, weights, spreads } = best;
  const holders = voters.filter((_, at) => weights[at]);
  const surest = Math.max(...weights);
  const usual = commonest(voters.filter((_, at) => weights[at] === surest).map(({ values }) => values.length))!;
  const { above, header } = findHeader(text, best, usual, finder.sized(best.size.shape));
  const boardsEnd = Math.max(...best.fields.map((field) => (field.holdsBoards ? columnsOf(field).at(-1)! + 1 : 0)));
  const width = Math.max(spreads ? usual : Math.min(usual, MOST_KEYS), spreads ? 0 : (header?.length ?? 0), boardsEnd);
  const start = above.at(-1)?.next ?? 0;
  const data = rows.filter((row) => row.start >= start).slice(header ? 1 : 0);
  const hashIds = countOf(holders, ({ content }) => isComment(content)) > 0 && best.fields[0]?.holdsBoards === false;
  return {
    format: {
      layout: "lines",
      separator,
      width,
      header,
      hasHashIds: hashIds || undefined,
      titles: titlesAbove + countOf(above, hasContent),
    },
    ...tableOf(
      data.filter((row) => hasContent(row) || holders.includes(row)),
      header,
      width,
      spreads,
    ),
    count: holders.length,
    explained:
      sum(voters.map((row, at) => (row.next - row.start) * weights[at]!)) /
      sum(rows.map((row) => row.next - row.start)),
  };
}
