// Finds the width that most lines agree on, then the height, then what parts one board from the next.
import { bestBy, commonest, countOf, range, sum } from "../../boards/lists.js";
import { square } from "../../boards/shape.js";
import { Parting, partingOf } from "../../formats/grids/gaps.js";
import { contentOf, FRAME_HEADER, type GridsFormat, GridsReader } from "../../formats/grids/reader.js";
import type { GridLine, RowStyle } from "../../formats/setup.js";
import { isComment } from "../../formats/text/lines.js";
import type { Finder } from "../finder/finder.js";
import { readingsOf } from "../finder/rows.js";
import { hasWord } from "../finder/stretches.js";
import { hasNoRepeat } from "../eyes/eye.js";
import type { Request } from "../request.js";
import type { TextLayout } from "./text.js";
import { hasContent, linesAround, type SampleLine } from "./window.js";

/** Several boards of any ordinary size. */
const STYLE_LINES = 120;
/** Four of the largest boards. */
const MOST_LINES = 4000;
const BOARDS_SAMPLED = 4;
/** The share of a row's tokens that must be cells for it to have a say in the width. */
const LEAST_CELL_SHARE = 0.7;
/** Rows of empty fields that may follow each board. */
const MOST_SPACER_ROWS = 2;

const LEAST_TITLED_SHARE = 2 / 3;
/** A line shows within this many characters whether it has cells. */
const LINE_HEAD = 200;
/** What a row that repeats a symbol explains. Boards that lost a cell are such rows of a far larger grid. */
const REPEATING_ROW = 0.05;

type Entry = GridLine & SampleLine & { isBare?: boolean };

function isRow(entry: Entry): entry is Extract<Entry, { cells: unknown }> {
  return "cells" in entry;
}

function lineOf({ start, end, next, content }: SampleLine): SampleLine {
  return { start, end, next, content };
}

function hasCells(content: string): boolean {
  return /\d.*\d|^[\w.]{9,}$/.test(content.slice(0, LINE_HEAD));
}

function findStyle(contents: readonly string[], finder: Finder): RowStyle | undefined {
  const { shape } = finder.clues;
  const least = shape ? 1 : finder.eye.leastColumns;
  const candidates = contents.map((content) => {
    if (!/[a-z\d]|^[.\s|]+$/i.test(content) || isComment(content.trim())) return [];
    // Prose has one character a cell too, but its words differ in length.
    const isEven = new Set(content.match(/[\w.*-]+/g)?.map(({ length }) => length)).size <= 1;
    return readingsOf(content, finder).filter((cells) => {
      const own = finder.sized(square(cells.length));
      const strangers = countOf(Array.from(cells), (cell) => !own.isCell(cell));
      const isRow =
        cells.length >= least &&
        strangers < cells.length * (1 - LEAST_CELL_SHARE) &&
        (strangers === 0 || !hasWord(content, 2));
      return isRow && (isEven || typeof cells !== "string");
    });
  });
  const widths = new Set(shape && !finder.eye.height ? [shape.columns] : candidates.flat().map(({ length }) => length));
  const rowsOf = (columns: number): ArrayLike<string>[] =>
    candidates.flatMap((all) => all.filter(({ length }) => length === columns).slice(0, 1));
  // Where two readings suit every row, as with a delimiter after the last cell, whole boards win, then a square width.
  const columns = bestBy(
    [...widths].toSorted((a, b) => a - b),
    (width) => {
      const { length } = rowsOf(width);
      return length + Number(length % width === 0) / 2 + Number(Number.isInteger(Math.sqrt(width))) / 4;
    },
  );
  const cells = new Set(rowsOf(columns ?? 0).flatMap((row) => Array.from(row)));
  if (!columns || cells.size === 0) return undefined;
  return {
    columns,
    blankMarks: [...cells]
      .filter((cell) => cell.length === 1 && finder.eye.isBlank(cell))
      .toSorted()
      .join(""),
    hasEmptyCells: cells.has(""),
  };
}

/** Runs of rows with no gap of this strength between them. */
function blocksOf(entries: readonly Entry[], parting: number): Entry[][] {
  const blocks: Entry[][] = [];
  let gap: Entry[] = [];
  for (const entry of entries) {
    if (!isRow(entry)) {
      gap.push(entry);
      continue;
    }
    if (blocks.length === 0 || partingOf(gap) >= parting) blocks.push([]);
    blocks.at(-1)!.push(entry);
    gap = [];
  }
  return blocks;
}

/** Where empty fields are blanks: how many rows of them come above the first board, and how many after each. */
function findSpacers(block: readonly Entry[], rows: number, ended: boolean): { above: number; spacerRows: number } {
  const isEmpty = block.map(({ type }) => type === "empty-fields");
  const fits = (above: number, spacerRows: number): boolean => {
    const rest = isEmpty.slice(above);
    const period = rows + spacerRows;
    const tail = rest.length % period < rows ? rest.length % period : 0;
    const hasSpacers = spacerRows === 0 || rest.length > period;
    return (
      hasSpacers && rest.every((empty, at) => empty || (at % period < rows && (!ended || at < rest.length - tail)))
    );
  };
  for (let spacerRows = MOST_SPACER_ROWS; spacerRows >= 0; spacerRows--) {
    const above = range(Math.max(0, isEmpty.indexOf(false)) + 1).find((count) => fits(count, spacerRows));
    if (above !== undefined) return { above, spacerRows };
  }
  return { above: 0, spacerRows: 0 };
}

/** A lone doubtful line, such as a date or an id, is a title if most whole boards have one above them. */
function withTitles(entries: readonly Entry[], { columns }: RowStyle, finder: Finder): Entry[] {
  const rows = finder.eye.height ? undefined : columns;
  let rowsAbove = 0;
  const odd = entries.filter((entry, at) => {
    rowsAbove += Number(entry.type === "row");
    const isAlone =
      entry.type === "doubtful" && entries[at - 1]?.type !== "doubtful" && entries[at + 1]?.type !== "doubtful";
    // One cell hard under a board is one too many in it.
    const isSpilt = entries[at - 1]?.type === "row" && entries[at + 1]?.type !== "row" && finder.isCell(entry.content);
    return (
      isAlone &&
      !isSpilt &&
      at < entries.length - 1 &&
      (rows ? rowsAbove % rows === 0 : entry.cells.length * 2 <= columns)
    );
  });
  const areTitles = odd.length * (rows ?? columns) >= rowsAbove * LEAST_TITLED_SHARE;
  return entries.map((entry) =>
    areTitles && odd.includes(entry) ? { ...lineOf(entry), type: "title", isBare: true } : entry,
  );
}

/** The weakest gap that leaves the most whole boards parts them. If none does, rows are counted. */
function findGaps(entries: readonly Entry[], rows: number): Pick<GridsFormat, "innerGap" | "isUnbroken" | "title"> {
  const wholeAt = (parting: number): number => countOf(blocksOf(entries, parting), ({ length }) => length === rows);
  const best = bestBy(
    range(Parting.end).map((each) => each + 1),
    wholeAt,
  )!;
  const isShort = countOf(entries, isRow) < rows;
  // Without a whole board to go by, gaps that come within less than half of one are inner gaps.
  const parting =
    wholeAt(best) > 0
      ? best
      : ([Parting.rule, Parting.blank, Parting.title].find(
          (each) => commonest(blocksOf(entries, each).map(({ length }) => length))! * 2 > rows,
        ) ?? Parting.title);
  const blocks = blocksOf(entries, parting);
  const titled =
    blocksOf(entries, Parting.title).length -
    Number(entries.find(({ type }) => type === "title" || type === "row")?.type !== "title");
  return {
    innerGap: parting - 1,
    isUnbroken: !isShort && blocks.some(({ length }) => length >= 2 * rows),
    title: entries.some(({ isBare }) => isBare) ? "bare" : titled * 2 > blocks.length ? "worded" : undefined,
  };
}

export function findGrids(text: string, ended: boolean, unsized: Finder, request: Request): TextLayout | undefined {
  const { lines, titlesAbove, isAll: hasEveryLine } = linesAround(text, ended, hasCells, MOST_LINES);
  const frame = FRAME_HEADER.exec(lines[0]?.content ?? "");
  const hasIndex = frame?.[1] !== undefined;
  const contents = lines.slice(frame ? 1 : 0).map((line) => ({ line, content: contentOf(text, line, hasIndex) }));
  const first = Math.max(
    0,
    contents.findIndex(({ line }) => hasContent(line) && hasCells(line.content)) - unsized.eye.leastColumns,
  );
  const style = findStyle(
    contents.slice(first, first + STYLE_LINES).map(({ content }) => content),
    unsized,
  );
  if (!style) return undefined;
  const { columns } = style;
  const { height } = unsized.eye;
  const finder = unsized.sized(unsized.clues.shape ?? square(columns));
  const sampled = contents.slice(0, height ? undefined : first + Math.max(STYLE_LINES, BOARDS_SAMPLED * columns));
  const isAll = hasEveryLine && sampled.length === contents.length;
  const all = withTitles(
    sampled.map(({ line, content }) => ({ ...line, ...finder.gridLine(content, style) })),
    style,
    finder,
  );
  // A short line of numbers at the very top is a count or a size.
  const top = all.findIndex(
    (entry) => isRow(entry) && entry.type !== "empty-fields" && entry.cells.length * 2 > columns,
  );
  const counts = all.slice(0, Math.max(top, 0)).findLastIndex(({ type }) => type === "doubtful") + 1;

  const blocks = blocksOf(all.slice(counts), Parting.blank);
  const closed = isAll || (blocks.length === 1 && all.length > BOARDS_SAMPLED * columns) ? blocks : blocks.slice(0, -1);
  const given = unsized.clues.shape?.columns === columns ? unsized.clues.shape.rows : undefined;
  const rows =
    given ??
    (height
      ? height(
          closed.map((block) => block.filter(isRow).map(({ cells }) => cells)),
          columns,
        )
      : columns);
  if (rows === undefined || blocks.length === 0) return undefined;
  const { above, spacerRows } = style.hasEmptyCells
    ? findSpacers(blocks[0]!, rows, isAll)
    : { above: 0, spacerRows: 0 };
  const skipped = above > 0 ? all.indexOf(blocks[0]![above]!) : counts;
  const entries = all.slice(skipped);
  const titles =
    skipped > 0 || frame ? titlesAbove + Number(frame !== null) + countOf(all.slice(0, skipped), hasContent) : 0;
  const format = { layout: "grids", ...style, rows, ...findGaps(entries, rows), spacerRows, hasIndex, titles } as const;

  const reader = new GridsReader(format, finder);
  const sample = text.slice(0, entries.at(-1)!.next);
  const boards: unknown[] = [];
  for (let piece, at = entries[0]!.start; (piece = reader.next(sample, at, true)); at = piece.end)
    if (piece.record) boards.push(piece.record.value);
  const wholeRows = entries.filter(isRow).filter(({ cells }) => cells.length === columns);
  if (boards.length === 0 || (isAll && wholeRows.length * 2 <= rows && !request.layout && !request.shape))
    return undefined;
  return {
    format,
    records: isAll || boards.length === 1 ? boards : boards.slice(0, -1),
    shape: { rows, columns },
    count: Math.floor(wholeRows.length / rows),
    explained:
      sum(wholeRows.map((row) => (row.next - row.start) * (hasNoRepeat(row.cells, finder.eye) ? 1 : REPEATING_ROW))) /
      (sample.length - lines[0]!.start),
  };
}
