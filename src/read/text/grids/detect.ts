// Finds the width that most lines agree on, then the height.
import { bestBy, commonest, countOf, range, sum } from "../../../boards/lists.js";
import { isCellLike, LEAST_SUDOKU_SIDE } from "../../cells/glance.js";
import { BLANK_MARKS, numberOf } from "../../cells/spelling.js";
import { chooseFields, SOLE_FIELD } from "../../fields.js";
import type { Request } from "../../options.js";
import type { Detection } from "../layout.js";
import { isComment, type Line, linesOf, trimmed } from "../strings.js";
import { entryAt, type GridsFormat, GridsReader } from "./reader.js";
import { foreignLetters, type GridLine, readings, type RowStyle } from "./rows.js";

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
    return readings(content, request).filter(isRow);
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
  const byNumbers = Math.round(numbers.size / columns);
  const byGaps = commonest(blocks.map(({ length }) => length).filter(Boolean));
  if (byGaps === undefined) return undefined;
  const isPairs = columns === 2 && numbers.size <= byGaps;
  return isPairs || (byGaps < 2 * byNumbers && byGaps > byNumbers / 2) ? byGaps : Math.max(1, byNumbers);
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

export function detectGrids(text: string, ended: boolean, request: Request): Detection | undefined {
  const all = [...linesOf(text, ended)];
  const contentOf = (line: Line): string => text.slice(line.start, line.end).replace(/^(?:\xef\xbb\xbf)? */, "");
  const hasCells = (line: Line): boolean =>
    /\d.*\d|^[\w.]{9,}$/.test(contentOf(line).slice(0, 200)) && !isComment(trimmed(text, line).value);
  const first = Math.max(0, all.findIndex(hasCells) - LEAST_SUDOKU_SIDE);
  const style = findStyle(all.slice(first, first + MOST_LINES).map(contentOf), request);
  if (!style) return undefined;

  const lines = all.slice(0, first + Math.max(MOST_LINES, request.kind === "tour" ? all.length : 4 * style.columns));
  const isAll = ended && lines.length === all.length;
  const entries = lines.map((line) => entryAt(text, line, style));
  const blocks = blocksOf(entries, ["blank", "title"]);
  const closed = isAll || (blocks.length === 1 && entries.length > 4 * style.columns) ? blocks : blocks.slice(0, -1);
  const isGiven = request.shape?.columns === style.columns;
  const rows =
    request.kind === "sudoku" ? style.columns : isGiven ? request.shape!.rows : tourHeight(closed, style.columns);
  if (rows === undefined) return undefined;

  const block = blocks[0]!;
  const { above, spacerRows } = style.hasEmptyCells ? findSpacers(block, rows, isAll) : { above: 0, spacerRows: 0 };
  const isUnbroken =
    spacerRows === 0 && blocksOf(entries, ["blank", "title", "rule"]).some(({ length }) => length >= 2 * rows);
  const format: GridsFormat = { type: "grids", ...style, rows, isUnbroken, spacerRows };
  const start = above > 0 ? (block[above - 1] as GridLine & Line).next : 0;

  const reader = new GridsReader(format);
  const sample = text.slice(0, lines.at(-1)!.next);
  const boards: unknown[] = [];
  for (let piece, at = start; (piece = reader.next(sample, at, true)); at = piece.end)
    boards.push(...(piece.record?.fields ?? []));
  const rowCount = blocks.flat().length;
  const rowBytes = sum(
    entries.map((entry) => ("cells" in entry && entry.cells.length === style.columns ? entry.next - entry.start : 0)),
  );
  if (boards.length === 0 || (isAll && rowCount * 2 <= rows && !request.layout && !request.shape)) return undefined;
  return {
    format,
    description: ["grids, one row a line"],
    fields: chooseFields([{ name: SOLE_FIELD, number: 1, holdsBoards: true }], request).map(({ name }) => name),
    boards: isAll || boards.length === 1 ? boards : boards.slice(0, -1),
    shape: { rows, columns: style.columns },
    records: Math.floor(rowCount / rows),
    explained: rowBytes / sample.length,
    start,
  };
}
