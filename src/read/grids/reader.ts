// One row a line. Boards are told apart by the gaps between rows, so that a missing or extra row spoils only its own.
import { range } from "../../core/lists.js";
import { SMALLEST_AREA } from "../../core/shape.js";
import type { Finder } from "../../find/finder.js";
import type { GridLine, RowStyle } from "../../find/types.js";
import { countLineEnds, type Line, lineAt, linesOf, skipByteOrderMark, skipEmptyLines } from "../../io/lines.js";
import { COMMENTS, type Content } from "../setup.js";
import type { Outline, Segment, Slot, TextReader } from "../text/reader.js";
import { closingLines, Parting, partingOf } from "./gaps.js";

export interface GridsFormat extends RowStyle {
  layout: "grids";
  rows: number;
  /** The strongest gap within a board. */
  innerGap: number;
  /** Whether boards may follow one another with no stronger gap than that. */
  isUnbroken: boolean;
  /** What stands above each board, if anything does. A bare title, such as a date or an id, has no word to tell it from a row. */
  title?: "worded" | "bare";
  /** Rows of empty fields after each board, where such rows could also belong to it. */
  spacerRows: number;
  /** Whether each row starts with a data frame's index. */
  hasIndex: boolean;
}

type Entry = Line & GridLine;
type Row = Extract<Entry, { cells: unknown }>;

/** A longer gap is passed over a part at a time, so that a log between two boards takes no memory. */
const MAX_GAP_LINES = 256;

/** A line without its leading spaces, or the code around a printed array: `board = [[` or `array([[`, and `dtype=int8)`. */
export function rowText(text: string, { start, end }: Line, hasIndex: boolean): string {
  const line = text.slice(skipByteOrderMark(text, start), end).replaceAll("\x1a", "");
  return line.replace(hasIndex ? /^\d+[,;\t]/ : /^(?:[a-z][\w. ]*[=(] *(?=\[)| +)|,? ?dtype=[\w.]+\)$/gi, "");
}

/** The column numbers that a data frame writes above one grid. An empty first name says that rows have an index. */
export const FRAME_HEADER = /^([,;\t])?0(?=([,;\t])1\2[2]\2[3])(?:[,;\t]\d+)+$/;

/** Rows read ahead, and the gap before each. The last gap follows the last row. */
class Lookahead {
  readonly rows: Row[] = [];
  readonly gaps: Entry[][] = [[]];
  /** No row can follow: the text has ended, a one-line board comes next, or the gap is very long. */
  isOver = false;

  partingAfter(rows: number): number {
    return rows === this.rows.length && this.isOver ? Parting.end : partingOf(this.gaps[rows]!);
  }

  strongestWithin(rows: number): number {
    return Math.max(0, ...range(rows - 1).map((row) => this.partingAfter(row + 1)));
  }

  /** Whether the first rows are parted from the rest more strongly than from each other. */
  standsAlone(rows: number): boolean {
    return rows <= this.rows.length && this.strongestWithin(rows) < this.partingAfter(rows);
  }
}

export class GridsReader implements TextReader {
  readonly looksAhead = true;
  readonly #format: GridsFormat;
  readonly #finder: Finder;
  /** The most rows that a damaged board is taken to have. */
  readonly #maxRows: number;

  constructor(format: GridsFormat, finder: Finder) {
    this.#format = format;
    this.#finder = finder;
    this.#maxRows = format.rows + Math.ceil(format.rows / 3);
  }

  startsData(content: string): boolean {
    const { type } = this.#finder.gridLine(content, this.#format);
    return (type === "row" || type === "board") && !FRAME_HEADER.test(content);
  }

  #add(ahead: Lookahead, entry: Entry): void {
    const { rows, spacerRows, title } = this.#format;
    const gap = ahead.gaps.at(-1)!;
    const isBetweenBoards = ahead.rows.length % rows === 0;
    if (entry.type === "doubtful" && title === "bare" && isBetweenBoards && partingOf(gap) < Parting.title) {
      gap.push({ start: entry.start, end: entry.end, next: entry.next, type: "title" });
    } else if (
      !("cells" in entry) ||
      (entry.type === "empty-fields" && isBetweenBoards && ahead.rows.length > 0 && gap.length < spacerRows)
    ) {
      gap.push(entry);
    } else {
      ahead.rows.push(entry);
      ahead.gaps.push([]);
    }
  }

  #entryAt(text: string, line: Line): Entry {
    return Object.assign(line, this.#finder.gridLine(rowText(text, line, this.#format.hasIndex), this.#format));
  }

  /** Reads until the first board's end is certain. Undefined when the text runs out first. */
  #readAhead(text: string, at: number, ended: boolean): Lookahead | undefined {
    const { rows, isUnbroken } = this.#format;
    const ahead = new Lookahead();
    for (const line of linesOf(text, ended, at)) {
      const entry = this.#entryAt(text, line);
      if ((entry.type === "board" && ahead.rows.length > 0) || ahead.gaps.at(-1)!.length === MAX_GAP_LINES) break;
      this.#add(ahead, entry);
      const { length } = ahead.rows;
      const isClosed = length > rows || (length === rows && (entry.type === "blank" || entry.type === "title"));
      if (entry.type === "board" || length > this.#maxRows) return ahead;
      if (isClosed && (ahead.standsAlone(rows) || (isUnbroken && length > rows + Math.sign(this.#format.innerGap))))
        return ahead;
      at = line.next;
    }
    ahead.isOver = true;
    return ended || lineAt(text, at, false) ? ahead : undefined;
  }

  /** How many rows the first board has. */
  #height(ahead: Lookahead): number {
    const { rows, innerGap, isUnbroken, title } = this.#format;
    if (ahead.rows[0]!.type === "board") return 1;
    if (ahead.standsAlone(rows)) return rows;
    const heights = range(Math.min(ahead.rows.length, this.#maxRows)).map((row) => row + 1);
    // Where boards have no titles, a line of text among their rows is a garbled row.
    const isParted = (height: number): boolean =>
      ahead.partingAfter(height) === Parting.title && !title
        ? partingOf(ahead.gaps[height]!.filter(({ type }) => type !== "title")) > innerGap
        : ahead.partingAfter(height) > innerGap;
    const parted = heights.find(isParted);
    if (parted !== undefined && (parted < rows || !isUnbroken)) return parted;
    const nearest = [rows, rows - 1, rows + 1].find(
      (height) => heights.includes(height) && ahead.partingAfter(height) > 0,
    );
    return (innerGap > 0 ? nearest : undefined) ?? Math.min(rows, heights.length);
  }

  #outline(text: string, ahead: Lookahead, closing: readonly Entry[]): Outline | undefined {
    const { rows, isUnbroken, innerGap, blankMarks, hasIndex } = this.#format;
    if (hasIndex || ahead.rows[0]!.type === "board") return undefined;
    const opening = ahead.gaps[0]!;
    const between = [...closing, ...opening];
    const repeats = closingLines(between).length === closing.length;
    const within = ahead.strongestWithin(rows);
    const isParted =
      partingOf(between) > within || (isUnbroken && within <= innerGap && (innerGap === 0 || between.length > 0));
    if (!repeats || !isParted) return undefined;
    const numbers = opening.flatMap(({ start, end }) =>
      Array.from(text.slice(start, end).matchAll(/\d+/g), ({ 0: { length }, index }): Slot => ({
        start: start + index,
        end: start + index + length,
        token: { type: "digits", length },
      })),
    );
    // Other digits in their place could spell a board.
    if (numbers.reduce((digits, { start, end }) => digits + end - start, 0) >= SMALLEST_AREA) return undefined;
    return {
      slots: [...numbers, ...ahead.rows.slice(0, rows).map(({ start, end }) => ({ start, end, column: 0 }))],
      blankMarks,
    };
  }

  next(text: string, at: number, ended: boolean): Segment | undefined {
    const afterEmpty = skipEmptyLines(text, at);
    if (afterEmpty - at >= 2 * MAX_GAP_LINES)
      return { end: afterEmpty, lines: countLineEnds(text.slice(at, afterEmpty)), skippedLines: 0 };
    const ahead = at < text.length ? this.#readAhead(text, at, ended) : undefined;
    if (!ahead) return undefined;
    // Rows of empty fields that are too few for a board trail the data.
    const isTail =
      ahead.rows.length < this.#format.rows && ahead.isOver && ahead.rows.every(({ type }) => type === "empty-fields");
    const height = isTail ? ahead.rows.length : this.#height(ahead);
    const rows = ahead.rows.slice(0, height);
    const closing = isTail ? ahead.gaps[height]! : closingLines(ahead.gaps[height]!);
    const others = [...ahead.gaps.slice(0, height).flat(), ...closing, ...(isTail ? rows : [])];
    const segment = {
      end: others.reduce((end, { next }) => Math.max(end, next), rows.at(-1)?.next ?? at),
      lines: others.length + (isTail ? 0 : height),
      skippedLines: others.filter(({ type }) => type !== "blank").length,
    };
    if (isTail) return { ...segment, unread: COMMENTS };
    const outline = (): Outline | undefined =>
      height === this.#format.rows ? this.#outline(text, ahead, closing) : undefined;
    return { ...segment, record: { ...contentIn(text, rows, others), linesBefore: ahead.gaps[0]!.length, outline } };
  }

  reread(record: string): Content {
    const ahead = new Lookahead();
    for (const line of linesOf(record, true)) this.#add(ahead, this.#entryAt(record, line));
    return contentIn(record, ahead.rows, ahead.gaps.flat());
  }
}

function contentIn(text: string, rows: readonly Row[], others: readonly Entry[]): Content {
  const [first] = rows;
  // A line that is a board by itself may hold more than that board.
  const titles = [...others, ...rows]
    .filter(({ type }) => type === "title" || type === "board")
    .map(({ start, next }) => text.slice(start, next));
  return {
    value: first?.type === "board" ? first.cells : rows.map(({ cells }) => Array.from(cells)),
    unread: titles.join(""),
  };
}
