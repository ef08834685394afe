// Grids whose dialect is known. Nothing is guessed: each line is a row, a gap or a title, and each row is part of a board.
import { SMALLEST_AREA } from "../core/shape.js";
import { type Line, lineAt, linesOf, skipEmptyLines } from "../io/lines.js";
import { heightOf, maxHeight, Parting, partingOf, type Partings, standsAlone, strongestWithin } from "./assembler.js";
import { Finder } from "./finder.js";
import { classifyLine, type GridLine, type RowStyle, rowText } from "./grid-lines.js";
import type { Section } from "./section.js";

export interface Dialect extends RowStyle, Partings {
  rows: number;
  /** What stands above each board, if anything does. A bare title, such as a date or an id, has no word to tell it from a row. */
  title?: "worded" | "bare";
  /** Rows of empty fields after each board, where such rows could also belong to it. */
  spacerRows: number;
  /** Whether each row starts with a data frame's index. */
  hasIndex: boolean;
}

type Entry = Line & GridLine;

/** A longer gap is passed over a part at a time, so that a log between two boards takes no memory. */
const MAX_GAP_LINES = 256;

class Grid {
  readonly rows: Extract<Entry, { cells: unknown }>[] = [];
  /** The lines above each row, and then those below the last. */
  readonly gaps: Entry[][] = [[]];
  /** No row can follow: the text has ended, a one-line board comes next, or the gap is very long. */
  isOver = false;
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  add(entry: Entry): void {
    const { rows, spacerRows, title } = this.#dialect;
    const gap = this.gaps.at(-1)!;
    const isBetweenBoards = this.rows.length % rows === 0;
    const isSpacer =
      entry.type === "empty-fields" && isBetweenBoards && this.rows.length > 0 && gap.length < spacerRows;
    if (entry.type === "doubtful" && title === "bare" && isBetweenBoards && partingOf(gap) < Parting.title) {
      gap.push({ start: entry.start, end: entry.end, next: entry.next, type: "title" });
    } else if (!("cells" in entry) || isSpacer) {
      gap.push(entry);
    } else {
      this.rows.push(entry);
      this.gaps.push([]);
    }
  }

  /** The strength of the gap below each row. */
  partings(withTitles = true): number[] {
    const below = this.gaps
      .slice(1)
      .map((gap) => partingOf(withTitles ? gap : gap.filter(({ type }) => type !== "title")));
    return this.isOver && below.length > 0 ? below.with(-1, Parting.end) : below;
  }

  get height(): number {
    const { rows, title } = this.#dialect;
    if (this.rows[0]!.type === "board") return 1;
    // Where boards have no titles, a line of text among the rows of one is a garbled row.
    return heightOf(this.partings(title !== undefined || standsAlone(this.partings(), rows)), rows, this.#dialect);
  }
}

/** Reads until the first board's end is certain. Undefined when the text runs out first. */
function firstGrid(text: string, ended: boolean, finder: Finder, dialect: Dialect): Grid | undefined {
  const { rows, isUnbroken, innerGap, hasIndex } = dialect;
  const grid = new Grid(dialect);
  let at = 0;
  for (const line of linesOf(text, ended)) {
    const entry = Object.assign(line, classifyLine(rowText(text, line, hasIndex), dialect, finder));
    if ((entry.type === "board" && grid.rows.length > 0) || grid.gaps.at(-1)!.length === MAX_GAP_LINES) break;
    grid.add(entry);
    const { length } = grid.rows;
    const isClosed = length > rows || (length === rows && (entry.type === "blank" || entry.type === "title"));
    if (entry.type === "board" || length > maxHeight(rows)) return grid;
    if (isClosed && (standsAlone(grid.partings(), rows) || (isUnbroken && length > rows + Math.sign(innerGap))))
      return grid;
    at = line.next;
  }
  grid.isOver = true;
  return ended || lineAt(text, at, false) ? grid : undefined;
}

/** The lines that close a board: its bottom rules, then one blank line or its spacer rows. */
function closingLines(gap: readonly Entry[]): Entry[] {
  const other = gap.findIndex(({ type }) => type !== "rule" && type !== "empty-fields");
  return other < 0 ? [...gap] : gap.slice(0, gap[other]!.type === "blank" ? other + 1 : other);
}

/** Whether the same lines around other cells would part those in the same way. */
function isRepeatable(text: string, grid: Grid, closing: readonly Entry[], dialect: Dialect): boolean {
  const { rows, isUnbroken, innerGap, hasIndex } = dialect;
  const opening = grid.gaps[0]!;
  const between = [...closing, ...opening];
  const within = strongestWithin(grid.partings(), rows);
  const isParted =
    partingOf(between) > within || (isUnbroken && within <= innerGap && (innerGap === 0 || between.length > 0));
  // Other digits in a title could be a board.
  const digits = text.slice(0, opening.at(-1)?.end ?? 0).replace(/\D+/g, "").length;
  return !hasIndex && isParted && closingLines(between).length === closing.length && digits < SMALLEST_AREA;
}

/** Undefined when more text is needed. */
export function sectionByDialect(text: string, ended: boolean, finder: Finder, dialect: Dialect): Section | undefined {
  const afterEmpty = skipEmptyLines(text, 0);
  if (afterEmpty >= 2 * MAX_GAP_LINES) return { end: afterEmpty };
  const grid = firstGrid(text, ended, finder, dialect);
  if (!grid) return undefined;
  // Rows of empty fields that are too few for a board trail the data.
  if (grid.rows.length < dialect.rows && grid.isOver && grid.rows.every(({ type }) => type === "empty-fields"))
    return { end: (grid.gaps.at(-1)!.at(-1) ?? grid.rows.at(-1))!.next };
  const rows = grid.rows.slice(0, grid.height);
  const closing = closingLines(grid.gaps[rows.length]!);
  const end = (closing.at(-1) ?? rows.at(-1))!.next;
  const { type, cells, start } = rows[0]!;
  // A line that is a board by itself may hold more than that board, so all of it is left for the guard.
  if (type === "board") return { end, candidate: { value: cells, parts: [{ start, end: start }] } };
  const spans = rows.length === dialect.rows && isRepeatable(text, grid, closing, dialect) ? rows : undefined;
  const isWhole = rows.length === dialect.rows && rows.every((row) => row.type === "row");
  const within = isWhole ? strongestWithin(grid.partings(), dialect.rows) : undefined;
  return { end, candidate: { value: rows.map((row) => Array.from(row.cells)), parts: rows, spans, within } };
}
