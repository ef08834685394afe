// Tries each separator on the sample, and keeps the one under which the most lines hold boards.
import { GridcheckError } from "../../boards/errors.js";
import { bestBy, commonest, countOf, range, sum } from "../../boards/lists.js";
import { type Glance, glance, isBlank, isCellLike, letterIndex, resemblesBoard } from "../finder/finder.js";
import { spell } from "../../kinds/spelling.js";
import { chooseFields, isBoardByName, isBoardName, namesMoves, numberedColumns, SOLE_FIELD } from "../roles.js";
import type { Request } from "../request.js";
import type { Detection } from "../../formats/text/reader.js";
import { isComment, linesOf, readable, trimmed } from "../../formats/text/lines.js";
import { findBoardFields, type Finds, findSpreadBoards, isCounting, type Row } from "./spread.js";
import { valueIn } from "../../formats/lines/reader.js";
import { type Separator, separators, splitLine } from "../../formats/lines/split.js";

/** Lines that get a vote. Short lines, which cannot hold a board, do not use them up. */
const MOST_VOTERS = 32;
const LEAST_BOARD_BYTES = 7;
const RICH_IN_CELLS = /^\S{16}|^(?:[^\d.]*[\d.]){8}/;

interface SampleLine {
  start: number;
  next: number;
  values: Row;
  isComment: boolean;
}

interface Candidate extends Finds {
  separator: Separator;
  lines: SampleLine[];
  voters: SampleLine[];
}

function isVoter({ values, isComment: comment }: SampleLine): boolean {
  const content = values.join(" ");
  return (
    content.length >= LEAST_BOARD_BYTES &&
    (!comment || (/^\S*[^#/\s]/.test(content) && values.length > 1 && /\S{16}|(?:\d\D{1,2}){16}/.test(content)))
  );
}

/** The first lines that are not blank or all empty fields. */
function sampleLines(text: string, ended: boolean, separator: Separator): SampleLine[] {
  const lines: SampleLine[] = [];
  let [at, voters] = [0, 0];
  for (const line of linesOf(text, ended)) {
    if (line.start < at) continue;
    const content = trimmed(text, line).value;
    const comment = isComment(content);
    const split = comment
      ? splitLine(text.slice(0, line.next), line.start, separator, true)
      : (splitLine(text, line.start, separator, ended) ?? splitLine(text, line.start, separator, true));
    at = split!.next;
    const sampled = {
      start: line.start,
      next: at,
      values: split!.fields.map(({ value }) => value),
      isComment: comment,
    };
    if (sampled.values.some((value) => value !== "")) lines.push(sampled);
    // Prose above the data may be long, so only lines rich in cells count towards the end of the sample.
    if (!comment && RICH_IN_CELLS.test(content) && ++voters === MOST_VOTERS) break;
  }
  return lines;
}

function candidatesFor(text: string, ended: boolean, request: Request): Candidate[] {
  const whole = sampleLines(text, ended, "none")
    .filter(isVoter)
    .map(({ values }) => values[0]!);
  const splits = (separator: Separator): number =>
    countOf(whole, (line) => Array.from(separators[separator]).some((mark) => line.includes(mark)));
  const candidates: Candidate[] = [];
  let ambiguity: unknown;
  // Most separators give the same fields, and this is on the clock of every run.
  const glances = new Map<string, Glance | undefined>();
  const glanceAt = (value: string): Glance | undefined => {
    if (!glances.has(value)) glances.set(value, glance(value, request));
    return glances.get(value);
  };
  for (const separator of Object.keys(separators) as Separator[]) {
    // A plain list gets "any", so that a remark further down is still told from its board.
    if (separator === "none" ? splits("any") === 0 : separator !== "any" && splits(separator) * 3 <= whole.length)
      continue;
    const lines = sampleLines(text, ended, separator);
    const voters = lines.filter(isVoter);
    const rows = voters.map(({ values }) => values);
    try {
      const finds =
        findBoardFields(rows, glanceAt) ?? (separator === "any" ? undefined : findSpreadBoards(rows, request));
      if (finds) candidates.push({ ...finds, separator, lines, voters });
    } catch (error) {
      if (!(error instanceof GridcheckError)) throw error;
      ambiguity ??= error;
    }
  }
  if (ambiguity && !candidates.some(({ size }) => size.shape)) throw ambiguity;
  return candidates;
}

/** More lines with boards win, then a size that is known, then more boards a line. */
function score({ weights, boards, size }: Candidate): number {
  return sum(weights) * (size.shape ? 1 : 0.5) * (1 + boards.length / 4);
}

/** Column names such as c0, c1, ... or a data frame's 0, 1, .... A tour with spaces between its steps has no such header. */
function namesCells({ values }: SampleLine, { boards: [board], separator }: Candidate, { kind }: Request): boolean {
  if (board!.count === 1) return false;
  if (isCounting(valueIn(values, board!) as Row)) return kind === "sudoku" || !separators[separator].includes(" ");
  return numberedColumns(values).some(
    ({ stem, first, count }) => stem !== "" && first === board!.first && count === board!.count,
  );
}

/** Whether a line holds a board, or enough of one that it cannot be a title. */
function startsData(line: SampleLine, candidate: Candidate, request: Request): boolean {
  const { values } = line;
  const {
    boards: [board],
    size: { cellCount },
    lines,
  } = candidate;
  const isBoard = (value: unknown): boolean => resemblesBoard(value, cellCount, request);
  if (line.isComment) return board!.first > 0 && isBoard(valueIn(values, board!));
  if (namesCells(line, candidate, request) && line !== lines.at(-1)) return false;
  const own = valueIn(values, board!);
  const tokens = Array.from(spell(own, request.kind, cellCount)?.tokens ?? []).filter((token) => token !== "");
  // More than a row of nothing but cells is the start of a board.
  const isFragment =
    tokens.length > Math.sqrt(cellCount) &&
    /\d/.test(String(own)) &&
    tokens.every((token) => isCellLike(token, request) && (isBlank(token) || letterIndex(token) < 0));
  return isFragment || [own, ...values].some(isBoard);
}

/** The header, and where the records begin. A damaged first record must not pass for either a title or the header. */
function findTop(
  candidate: Candidate,
  width: number,
  request: Request,
): { header?: SampleLine; records: SampleLine[] } {
  const { lines, boards, separator } = candidate;
  const firstRecord = Math.max(
    0,
    lines.findIndex((line) => startsData(line, candidate, request)),
  );
  const above = lines.slice(0, firstRecord).filter((line) => !line.isComment);
  const coversBoards = ({ values }: SampleLine): boolean =>
    values.length > boards.at(-1)!.first && Math.abs(values.length - width) <= Number(width > 2);
  const isNamed = (line: SampleLine): boolean =>
    coversBoards(line) &&
    (boards.some(({ first }) => isBoardName(line.values[first]!)) || namesCells(line, candidate, request));
  const last = above.at(-1);
  const isLastHeader =
    last && coversBoards(last) && (!separators[separator].includes(" ") || last.values.length === width);
  const header = above.findLast(isNamed) ?? (isLastHeader ? last : undefined);
  return { header, records: lines.slice(header ? lines.indexOf(header) + 1 : firstRecord) };
}

export function detectLines(text: string, ended: boolean, request: Request): Detection | undefined {
  const best = bestBy(candidatesFor(text, ended, request), score);
  if (!best) return undefined;
  const { separator, boards, size, voters, weights } = best;
  const holders = voters.filter((_, at) => weights[at]);
  const width = commonest(holders.map(({ values }) => values.length))!;
  const { header, records } = findTop(best, width, request);
  const rows = records.filter((line) => !line.isComment || holders.includes(line)).map(({ values }) => values);

  const fields = range(Math.max(width, header?.values.length ?? 0, boards.at(-1)!.first + 1)).flatMap((column) => {
    const board = boards.find(({ first, count }) => column >= first && column < first + count);
    if (board && column > board.first) return [];
    const given = board && board.count > 1 ? board.stem : header?.values[column];
    const name = given ? readable(given) : width === (board?.count ?? 0) ? SOLE_FIELD : `field ${column + 1}`;
    const holdsBoards =
      board !== undefined ||
      isBoardByName(
        name,
        rows.map((row) => row[column]),
      );
    return [{ name, number: column + 1, holdsBoards, first: column, count: board?.count ?? 1, order: board?.order }];
  });
  const chosen = chooseFields(fields, request);
  const isSpread = chosen[0]!.count > 1;
  const splitsLines = separator !== "none" && width > 1;
  return {
    format: {
      type: "lines",
      request,
      separator,
      boards: chosen.map(({ first, count, order }) => ({ first, count, order })),
      cellCount: size.cellCount,
      width,
      isBare: width === boards.length && request.solution === undefined && request.field === undefined,
      // Column numbers could as well be a record, so they are a header only once.
      names: header?.values.some((name) => /[a-z]/i.test(name) && !isBlank(name)) ? [...header.values] : undefined,
    },
    description: [
      splitsLines ? `lines split by ${separator === "any" ? "spaces and punctuation" : separator}` : "one board a line",
      ...(header ? ["a header"] : []),
      ...(isSpread ? ["one cell a field"] : []),
    ],
    fields: chosen.map(({ name }) => name),
    boards: rows.flatMap((row) => chosen.map((columns) => valueIn(row, columns))),
    shape: size.shape,
    namesMoves: namesMoves(boards[0]!.stem ?? ""),
    records: holders.length,
    explained:
      sum(voters.map(({ start, next }, at) => (next - start) * weights[at]!)) /
      (best.lines.at(-1)!.next - best.lines[0]!.start),
    start: header?.next ?? records[0]!.start,
    header: header && text.slice(header.start, header.next),
  };
}
