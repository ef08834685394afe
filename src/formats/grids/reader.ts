// One row a line. Boards are told apart by the gaps between rows, so that a missing or extra row spoils only its own.
import { bestBy, range } from "../../boards/lists.js";
import type { Outline, Piece, Slot, TextReader } from "../text/reader.js";
import { type Line, lineAt, linesOf } from "../text/lines.js";
import { classify, contentOf, type GridLine, type RowStyle } from "../../plan/finder/rows.js";

export interface GridsFormat extends RowStyle {
  type: "grids";
  rows: number;
  /** Whether boards follow one another with nothing between them. */
  isUnbroken: boolean;
  /** Rows of empty fields after each board, where such rows could also belong to it. */
  spacerRows: number;
}

type Entry = Line & GridLine;

export function entryAt(text: string, line: Line, style: RowStyle): Entry {
  return { ...line, ...classify(contentOf(text, line, style.hasIndex), style) };
}

const BLANK = 3;
const TITLE = 5;
const END = 6;

/** How strongly the lines between two rows part them: rules less than blank lines, and those less than a title. */
function strength(gap: readonly Entry[]): number {
  let [rules, blanks] = [0, 0];
  for (const { type } of gap) {
    if (type === "title") return TITLE;
    if (type === "rule") rules++;
    else blanks++;
  }
  return blanks > 0 ? BLANK + Number(blanks > 1) : Math.min(rules, 2);
}

/** The lines that close a board: its bottom rules, then one blank line or its spacer rows. */
function closingLines(gap: readonly Entry[]): Entry[] {
  const other = gap.findIndex(({ type }) => type !== "rule" && type !== "empty-fields");
  if (other < 0) return [...gap];
  return gap.slice(0, gap[other]!.type === "blank" ? other + 1 : other);
}

/** Rows read ahead, and the gap before each. The last gap follows the last row. */
class Lookahead {
  readonly rows: (Entry & { cells: unknown })[] = [];
  readonly gaps: Entry[][] = [[]];
  /** No row can follow: the text has ended, or a one-line board comes next. */
  isOver = false;

  strengthAfter(rows: number): number {
    return rows === this.rows.length && this.isOver ? END : strength(this.gaps[rows]!);
  }

  strongestWithin(first: number, rows: number): number {
    return Math.max(0, ...range(rows - 1).map((row) => this.strengthAfter(first + row + 1)));
  }

  /** Whether these rows are parted from their neighbours more strongly than from each other. */
  standsAlone(first: number, rows: number): boolean {
    if (first + rows > this.rows.length) return false;
    const within = this.strongestWithin(first, rows);
    return within < this.strengthAfter(first + rows) && (first === 0 || within < this.strengthAfter(first));
  }
}

export class GridsReader implements TextReader {
  readonly looksAhead = true;
  readonly #format: GridsFormat;
  /** The most rows that a damaged board is taken to have. */
  readonly #mostRows: number;

  constructor(format: GridsFormat) {
    this.#format = format;
    this.#mostRows = format.rows + Math.ceil(format.rows / 3);
  }

  #isWhole(ahead: Lookahead): boolean {
    const { rows, isUnbroken } = this.#format;
    return (
      ahead.standsAlone(0, rows) ||
      (isUnbroken && ahead.rows.length >= rows && ahead.strongestWithin(0, rows) <= ahead.strengthAfter(1) * 2)
    );
  }

  /** Reads until the first board's end is certain. Undefined when the text runs out first. */
  #readAhead(text: string, at: number, ended: boolean): Lookahead | undefined {
    const { rows, spacerRows } = this.#format;
    const ahead = new Lookahead();
    for (const line of linesOf(text, ended, at)) {
      const entry = entryAt(text, line, this.#format);
      const gap = ahead.gaps.at(-1)!;
      const isSpacer =
        entry.type === "empty-fields" &&
        ahead.rows.length > 0 &&
        ahead.rows.length % rows === 0 &&
        gap.length < spacerRows;
      if (entry.type === "board" && ahead.rows.length > 0) break;
      if ("cells" in entry && !isSpacer) {
        ahead.rows.push(entry);
        ahead.gaps.push([]);
      } else {
        gap.push(entry);
      }
      const isClosed = ahead.rows.length > rows || entry.type === "blank" || entry.type === "title";
      if (entry.type === "board" || ahead.rows.length > this.#mostRows + rows) return ahead;
      if (isClosed && ahead.rows.length <= rows + 1 && this.#isWhole(ahead)) return ahead;
      at = line.next;
    }
    ahead.isOver = true;
    return ended || lineAt(text, at, false) ? ahead : undefined;
  }

  /** How many rows the first board has. */
  #height(ahead: Lookahead): number {
    const { rows } = this.#format;
    if (ahead.rows[0]!.type === "board") return 1;
    if (this.#isWhole(ahead)) return rows;
    const heights = range(Math.min(ahead.rows.length, this.#mostRows)).map((row) => row + 1);
    // Where boards have no titles, a line of text among their rows is a garbled row, and parts them no more than a blank.
    const strongest = strength(ahead.gaps[0]!) === TITLE ? END : BLANK;
    const partingAt = (height: number): number =>
      ahead.strengthAfter(height) === TITLE ? Math.min(TITLE, strongest) : ahead.strengthAfter(height);
    const beforeWholeBoard = heights.find((height) => ahead.standsAlone(height, rows));
    return (
      beforeWholeBoard ?? bestBy(heights, (height) => partingAt(height) - Math.abs(height - rows) / (2 * rows + 2))!
    );
  }

  #outline(text: string, ahead: Lookahead, closing: readonly Entry[]): Outline | undefined {
    const { rows, isUnbroken, blankMarks } = this.#format;
    const opening = ahead.gaps[0]!;
    const between = [...closing, ...opening];
    const repeats = closingLines(between).length === closing.length;
    const isParted = isUnbroken
      ? between.length === 0
      : strength(between) >= Math.max(1, ahead.strongestWithin(0, rows));
    if (!repeats || !isParted || this.#format.hasIndex || ahead.rows[0]!.type === "board") return undefined;
    const slots: Slot[] = ahead.rows.slice(0, rows).map(({ start, end }) => ({ start, end, field: 0 }));
    for (const { start, end } of opening) {
      for (const { 0: digits, index } of text.slice(start, end).matchAll(/\d+/g)) {
        slots.push({
          start: start + index,
          end: start + index + digits.length,
          token: { type: "digits", length: digits.length },
        });
      }
    }
    return { slots, blankMarks };
  }

  next(text: string, at: number, ended: boolean): Piece | undefined {
    const ahead = at < text.length ? this.#readAhead(text, at, ended) : undefined;
    if (!ahead) return undefined;
    // Rows of empty fields that are too few for a board trail the data.
    const isTail =
      ahead.rows.length < this.#format.rows && ahead.isOver && ahead.rows.every(({ type }) => type === "empty-fields");
    const height = isTail ? ahead.rows.length : this.#height(ahead);
    const rows = ahead.rows.slice(0, height);
    const closing = isTail ? ahead.gaps[height]! : closingLines(ahead.gaps[height]!);
    const others = [...ahead.gaps.slice(0, height).flat(), ...closing, ...(isTail ? rows : [])];
    const piece = {
      end: others.reduce((end, { next }) => Math.max(end, next), rows.at(-1)?.next ?? at),
      lines: others.length + (isTail ? 0 : height),
      skippedLines: others.filter(({ type }) => type !== "blank").length,
    };
    if (isTail) return piece;
    const outline = (): Outline | undefined => this.#outline(text, ahead, closing);
    return { ...piece, record: { start: at, linesBefore: ahead.gaps[0]!.length, fields: [boardOf(rows)], outline } };
  }

  reread(record: string): unknown[] {
    const entries = Array.from(linesOf(record, true), (line) => entryAt(record, line, this.#format));
    const rows = entries.filter((entry) => "cells" in entry);
    while (rows.length > this.#format.rows && rows.at(-1)!.type === "empty-fields" && this.#format.spacerRows > 0)
      rows.pop();
    return [boardOf(rows)];
  }
}

function boardOf(rows: readonly GridLine[]): unknown {
  const [first] = rows;
  return first?.type === "board" ? first.cells : rows.map((row) => ("cells" in row ? Array.from(row.cells) : []));
}
