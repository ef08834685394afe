// Finds the width that most lines agree on, then the height.
import { bestBy, commonest, countOf, range, sum } from "../../boards/lists.js";
import { isCellLike, LEAST_SUDOKU_SIDE } from "../finder/finder.js";
import { BLANK_MARKS, numberOf } from "../../kinds/spelling.js";
import { chooseFields, SOLE_FIELD } from "../roles.js";
import type { Request } from "../request.js";
import type { Detection } from "../../formats/text/reader.js";
import { isComment, type Line, linesOf, trimmed } from "../../formats/text/lines.js";
import { entryAt, type GridsFormat, GridsReader } from "../../formats/grids/reader.js";
import { contentOf, foreignLetters, type GridLine, numberShape, readings, type RowStyle } from "../finder/rows.js";

/** Several boards of any ordinary size. Wider boards get as many lines as they need. */
const MOST_LINES = 120;

function findStyle(contents: readonly string[], request: Request): RowStyle | undefined {
  const least = request.shape ? 1 : request.kind === "sudoku" ? LEAST_SUDOKU_SIDE : 2;
  const candidates = contents.map((content) => {
    if (!/[a-z\d]|^[.\s|]+$/i.test(content) || isComment(content.trim())) return [];
    const isRow = (cells: ArrayLike<string>): boolean =>
      cells.length >= least &&
      foreignLetters(content, cells.length, request) < 2 &&
      countOf(Array.from(cells), (cell) => isCellLike(cell, request)) > cells.length * 0.7;
    // Prose has one character a cell too, but its words differ in length.
    const isEven = new Set(content.match(/[\w.*-]+/g)?.map(({ length }) => length)).size <= 1;
    return readings(content, request).filter((cells) => isRow(cells) && (isEven || typeof cells !== "string"));
  });
  const widths = new Set(
    request.shape && request.kind === "sudoku"
      ? [request.shape.columns]
      : candidates.flat().map(({ length }) => length),
  );
  const rowsOf = (columns: number): ArrayLike<string>[] =>
    candidates
      .flatMap((all) => [all.find(({ length }) => length === columns) ?? []])
      .filter(({ length }) => length > 0);
  // Where two readings suit every row, as with a delimiter after the last cell, the rows must make whole boards.
  const columns = bestBy(widths, (width) => {
    const { length } = rowsOf(width);
    return length + Number(length % width === 0) / 2 + Number(Number.isInteger(Math.sqrt(width))) / 4 - width / 1e6;
  });
  const rows = columns === undefined ? [] : rowsOf(columns);
  if (columns === undefined || rows.length === 0) return undefined;
  const cells = new Set(rows.flatMap((row) => Array.from(row)));
  return {
    request,
    columns,
    blankMarks: Array.from(BLANK_MARKS)
      .filter((mark) => cells.has(mark))
      .join(""),
    hasEmptyCells: cells.has(""),
  };
}

/** Runs of rows with no blank line or title between them. */
function blocksOf(entries: readonly GridLine[], partedBy: readonly GridLine["type"][]): GridLine[][] {
  const blocks: GridLine[][] = [[]];
  for (const entry of entries) {
    if ("cells" in entry) blocks.at(-1)!.push(entry);
    else if (partedBy.includes(entry.type) && blocks.at(-1)!.length > 0) blocks.push([]);
  }
  return blocks;
}

/** A tour has as many different numbers as squares, which tells its height where the gaps do not. */
function tourHeight(blocks: readonly GridLine[][], columns: number): number | undefined {
  const numbers = new Set(blocks.flat().flatMap((row) => ("cells" in row ? Array.from(row.cells, numberOf) : [])));
  const byNumbers = Math.max(1, Math.round(numbers.size / columns));
  const byGaps = commonest(blocks.map(({ length }) => length).filter(Boolean));
  if (byGaps === undefined) return undefined;
  const isPairs = columns === 2 && numbers.size <= byGaps;
  if (!isPairs && blocks.some(({ length }) => length === byNumbers)) return byNumbers;
  return isPairs || (byGaps < 2 * byNumbers && byGaps > byNumbers / 2) ? byGaps : byNumbers;
}

/** Where empty fields are blanks: how many rows of them come above the first board, and how many after each. */
function findSpacers(block: readonly GridLine[], rows: number, ended: boolean): { above: number; spacerRows: number } {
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
  for (const spacerRows of [2, 1, 0]) {
    const above = range(Math.max(0, isEmpty.indexOf(false)) + 1).find((count) => fits(count, spacerRows));
    if (above !== undefined) return { above, spacerRows };
  }
  return { above: 0, spacerRows: 0 };
}

type Entry = GridLine & Line;

function isWholeRow(entry: GridLine, columns: number): boolean {
  return "cells" in entry && entry.cells.length === columns;
}

/** The shape of the number-only lines that come regularly between whole boards, if there are such. */
function findNumberTitle(
  text: string,
  entries: readonly Entry[],
  columns: number,
  kind: Request["kind"],
): string | undefined {
  let rowsAbove = 0;
  const isOdd = (entry?: Entry): boolean => entry?.type === "row" && !isWholeRow(entry, columns);
  const odd = entries.filter((entry, at) => {
    rowsAbove += Number(isWholeRow(entry, columns));
    if (
      !("cells" in entry) ||
      !isOdd(entry) ||
      isOdd(entries[at - 1]) ||
      isOdd(entries[at + 1]) ||
      entry === entries.at(-1)
    )
      return false;
    return kind === "tour" ? entry.cells.length * 2 <= columns : rowsAbove % columns === 0;
  });
  const shapes = odd.map((entry) => numberShape(contentOf(text, entry)));
  const shape = commonest(shapes);
  return countOf(shapes, (each) => each === shape) * 1.5 * columns >= rowsAbove ? shape : undefined;
}

/** The column numbers that a data frame writes above one grid. An empty first name says that rows have an index. */
function frameHeader(text: string, first: Line | undefined): { hasIndex: boolean } | undefined {
  const names = first ? contentOf(text, first).split(/[,;\t]/) : [];
  const numbers = names.slice(Number(names[0] === ""));
  return numbers.length >= LEAST_SUDOKU_SIDE && numbers.every((name, at) => name === String(at))
    ? { hasIndex: names[0] === "" }
    : undefined;
}

/** Enough lines for several boards, and how their rows are written. */
function sampleRows(
  text: string,
  ended: boolean,
  request: Request,
): { style: RowStyle; entries: Entry[]; isAll: boolean } | undefined {
  const everyLine = [...linesOf(text, ended)];
  const header = frameHeader(text, everyLine[0]);
  const all = everyLine.slice(header ? 1 : 0);
  const hasCells = (line: Line): boolean =>
    /\d.*\d|^[\w.]{9,}$/.test(contentOf(text, line).slice(0, 200)) && !isComment(trimmed(text, line).value);
  const first = Math.max(0, all.findIndex(hasCells) - LEAST_SUDOKU_SIDE);
  const found = findStyle(
    all.slice(first, first + MOST_LINES).map((line) => contentOf(text, line, header?.hasIndex)),
    request,
  );
  if (!found) return undefined;
  const lines = all.slice(0, first + Math.max(MOST_LINES, request.kind === "tour" ? all.length : 4 * found.columns));
  const entriesIn = (style: RowStyle): Entry[] => lines.map((line) => entryAt(text, line, style));
  const plain = { ...found, ...header };
  const style = { ...plain, numberTitle: findNumberTitle(text, entriesIn(plain), found.columns, request.kind) };
  const entries = entriesIn(style);
  // A short line of numbers at the very top is a count or a size.
  const top = entries.findIndex((entry) => entry.type === "row" && entry.cells.length * 2 > style.columns);
  const above = entries.slice(0, Math.max(top, 0)).findLastIndex(({ type }) => type === "row");
  return { style, entries: entries.slice(above + 1), isAll: ended && lines.length === all.length };
}

export function detectGrids(text: string, ended: boolean, request: Request): Detection | undefined {
  const sampled = sampleRows(text, ended, request);
  if (!sampled) return undefined;
  const { style, entries, isAll } = sampled;
  const { columns } = style;
  const blocks = blocksOf(entries, ["blank", "title"]);
  const closed = isAll || (blocks.length === 1 && entries.length > 4 * columns) ? blocks : blocks.slice(0, -1);
  const rows =
    request.kind === "sudoku"
      ? columns
      : request.shape?.columns === columns
        ? request.shape.rows
        : tourHeight(closed, columns);
  if (rows === undefined) return undefined;

  const { above, spacerRows } = style.hasEmptyCells
    ? findSpacers(blocks[0]!, rows, isAll)
    : { above: 0, spacerRows: 0 };
  const isUnbroken =
    spacerRows === 0 && blocksOf(entries, ["blank", "title", "rule"]).some(({ length }) => length >= 2 * rows);
  const format: GridsFormat = { type: "grids", ...style, rows, isUnbroken, spacerRows };
  const start = above > 0 ? (blocks[0]![above - 1] as Entry).next : entries[0]!.start;

  const reader = new GridsReader(format);
  const sample = text.slice(0, entries.at(-1)!.next);
  const boards: unknown[] = [];
  for (let piece, at = start; (piece = reader.next(sample, at, true)); at = piece.end)
    boards.push(...(piece.record?.fields ?? []));
  const wholeRows = entries.filter((entry) => isWholeRow(entry, columns));
  if (boards.length === 0 || (isAll && wholeRows.length * 2 <= rows && !request.layout && !request.shape))
    return undefined;
  return {
    format,
    description: ["grids, one row a line"],
    fields: chooseFields([{ name: SOLE_FIELD, number: 1, holdsBoards: true }], request).map(({ name }) => name),
    boards: isAll || boards.length === 1 ? boards : boards.slice(0, -1),
    shape: { rows, columns },
    records: Math.floor(wholeRows.length / rows),
    explained: sum(wholeRows.map((row) => row.next - row.start)) / sample.length,
    start,
  };
}
