// The layout of a sample with one record a line: the separator, then the header and the width.
import { GridcheckError } from "../../core/errors.js";
import { isBoardHeading } from "../../core/field-names.js";
import { columnsOf, valueOf } from "../../core/fields.js";
import { commonest, countOf } from "../../core/lists.js";
import { formatCount } from "../../core/words.js";
import { boardIn } from "../../find/extract.js";
import type { Finder } from "../../find/finder.js";
import { isRecord } from "../../find/search.js";
import { isComment, type Line, lineAt } from "../../io/lines.js";
import { rulesInText } from "../../puzzles/sudoku/rule-fields/in-text.js";
import { MAX_COLUMNS, namesAt } from "../../read/lines/reader.js";
import { separators, splitLine } from "../../read/lines/split.js";
import { MAX_KEYS } from "../fields.js";
import type { TextLayout } from "../layout.js";
import type { Request } from "../request.js";
import { lacksRowNames, type SplitRow, type Splitting, splittingsOf, tableOf } from "./separator.js";
import { hasContent, isRich, linesAround } from "./window.js";

/** Lines rich in cells that get a vote, and the lines among which they are sought. */
const MAX_VOTERS = 32;
const MAX_LINES = 1024;

/** A damaged first record must not pass for either a title or the header. */
function findHeader(
  text: string,
  splitting: Splitting,
  width: number,
  finder: Finder,
): { above: SplitRow[]; header?: string[] } {
  const { rows, separator, numbered, fields } = splitting;
  const boards = fields.filter(({ holdsBoards }) => holdsBoards);
  const first = rows.findIndex(
    (row) => row !== numbered && isRecord(boardIn(valueOf(row.values, boards[0]!), finder), row.content, finder),
  );
  const above = rows.slice(0, Math.max(0, first));
  const columns = boards.map((field) => columnsOf(field)[0]!);
  const headings = (names: readonly string[]): number => countOf(columns, (at) => isBoardHeading(names[at]));
  const namesOf = (row: SplitRow): string[] => {
    const { names } = namesAt(text.slice(0, row.next), row.start, separator, true)!;
    if (names.length !== width - 1 || names[0] === "" || columns.includes(0) || !hasContent(row)) return names;
    const moved = ["", ...names];
    const gain = headings(moved) - headings(names);
    const isShort = columns.includes(names.length) || lacksRowNames(names, rows.slice(first), finder);
    return gain > 0 || (gain === 0 && isShort && !/^id$/i.test(moved[columns[0]!]!)) ? moved : names;
  };
  const covers = (names: readonly string[]): boolean =>
    names.length > Math.max(...columns) && Math.abs(names.length - width) <= Number(width > 2);
  const isNamed = (row: SplitRow, names = namesOf(row)): boolean =>
    row === numbered || (covers(names) && (hasContent(row) || names.length === width) && headings(names) > 0);
  const last = above.findLast(hasContent);
  const isLastHeader =
    last &&
    rulesInText(last.content) === undefined &&
    covers(namesOf(last)) &&
    (!separators[separator].includes(" ") || namesOf(last).length === width);
  const header = above.findLast((row) => isNamed(row)) ?? (isLastHeader ? last : undefined);
  return header ? { above: above.slice(0, above.indexOf(header)), header: namesOf(header) } : { above };
}

/** Each line with those that its quoted fields take in. Most lines of prose show nothing of the table around them. */
function* linesWithQuotes(text: string, ended: boolean): Generator<Line> {
  for (let start = 0, split; (split = splitLine(text, start, "any", ended, MAX_COLUMNS)); start = split.next)
    yield { start, end: lineAt(text, split.fields.at(-1)!.end, true)?.end ?? split.next, next: split.next };
}

function layoutOf(text: string, splitting: Splitting, titlesAbove: number, finder: Finder): TextLayout {
  const { separator, rows, voters, weights, spreads, objection, lastTakesRest } = splitting;
  const holders = voters.filter((_, at) => weights[at]);
  const surest = Math.max(...weights);
  const usual = commonest(voters.filter((_, at) => weights[at] === surest).map(({ values }) => values.length))!;
  const { above, header } = findHeader(text, splitting, usual, finder.sized(splitting.size.shape));
  const boardsEnd = Math.max(
    ...splitting.fields.map((field) => (field.holdsBoards ? columnsOf(field).at(-1)! + 1 : 0)),
  );
  const width = Math.max(spreads ? usual : Math.min(usual, MAX_KEYS), spreads ? 0 : (header?.length ?? 0), boardsEnd);
  const start = above.at(-1)?.next ?? 0;
  const data = rows.filter((row) => row.start >= start).slice(header ? 1 : 0);
  const hashIds =
    countOf(holders, ({ content }) => isComment(content)) > 0 && splitting.fields[0]?.holdsBoards === false;
  return {
    format: {
      layout: "lines",
      separator,
      width,
      header,
      hasHashIds: hashIds || undefined,
      lastTakesRest,
      titles: titlesAbove + countOf(above, hasContent),
    },
    ...tableOf(
      data.filter((row) => hasContent(row) || holders.includes(row)),
      header,
      width,
      spreads,
    ),
    objection,
  };
}

export function* findLines(text: string, ended: boolean, finder: Finder, request: Request): Generator<TextLayout> {
  const source = text.includes('"') ? linesWithQuotes(text, ended) : undefined;
  const { lines: near, titlesAbove } = linesAround(text, ended, isRich, MAX_LINES, source);
  let votes = 0;
  const lines = near.filter(
    (line) => line.content !== "" && (votes += Number(hasContent(line) && isRich(line.content))) <= MAX_VOTERS,
  );
  const overlong = lines.find(
    ({ content }) => content.length > 2 * MAX_COLUMNS && content.split(/[,;\t ]+/, MAX_COLUMNS).length === MAX_COLUMNS,
  );
  if (overlong)
    throw new GridcheckError("past-limit", `a line has more fields than the limit of ${formatCount(MAX_COLUMNS)}`);
  for (const splitting of splittingsOf(text, ended, lines, finder, request))
    yield layoutOf(text, splitting, titlesAbove, finder);
}
