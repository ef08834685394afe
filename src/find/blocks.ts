// A board whose rows are runs, where no dialect says what around them is labels and frame.
import { bestBy, commonest, countOf, range } from "../core/lists.js";
import { hasNoRepeat } from "../puzzles/recognizer.js";
import { heightOf, Parting, standsAlone, strongestWithin } from "./assembler.js";
import type { Finder } from "./finder.js";
import { isHeading, isMargin, WIDEST_MARGIN } from "./labels.js";
import { gapsBelow, MAX_EXCESS, mayBeTitle, MIN_ROWS, type Row, rowsFrom } from "./rows.js";
import type { Runs } from "./runs.js";
import type { Span } from "./section.js";

export interface Block {
  value: (readonly string[])[];
  /** The numbers of its first and last run. */
  first: number;
  last: number;
  /** Of each row. One that was read by position has its whole line. */
  spans: Span[];
  /** The strongest gap between its rows. */
  within: number;
}

interface Trimmed {
  rows: Row[];
  width: number;
  /** Whether it is parted from what follows more strongly than within. */
  isAlone: boolean;
}

/** Column labels below the board are no row of it. A Sudoku's own row may count too, but then others follow as closely. */
function withoutFooter(rows: Row[], width: number, { recognizer }: Finder): Row[] {
  const footer = rows.findIndex(
    (row, at) => at >= (recognizer.height ? MIN_ROWS : width) && isHeading(row.cells) && row.cells.some(Boolean),
  );
  const isLast = footer === width && (rows[footer + 1]?.above ?? Infinity) > rows[footer]!.above;
  return footer > 0 && (recognizer.height || isLast) ? rows.slice(0, footer) : rows;
}

/** The rows of the first board, unless they start with something else. */
function cut(all: Row[], finder: Finder): Trimmed | undefined {
  const { recognizer, clues } = finder;
  const width = commonest(all.slice(0, Math.max(MIN_ROWS, all[0]!.cells.length)).map(({ cells }) => cells.length))!;
  if (width < MIN_ROWS) return undefined;
  const rows = withoutFooter(all, width, finder);
  const gaps = gapsBelow(rows);
  const ends = range(rows.length + 1).filter((height) => height > 0 && standsAlone(gaps, height));
  const first = ends.find((height) => height >= MIN_ROWS) ?? rows.length;
  const given = clues.shape?.columns === width && first > clues.shape.rows * MAX_EXCESS ? clues.shape.rows : undefined;
  const wanted = recognizer.height
    ? (given ?? recognizer.height([rows.slice(0, first).map(({ cells }) => cells)], width)!)
    : width;
  const isPartedAbove = (top: number): boolean =>
    gaps[top - 1]! > strongestWithin(gaps, Math.min(wanted, rows.length - top), top);
  const isCaption = (height: number): boolean =>
    height * 2 <= wanted && isPartedAbove(height) && rows.length >= height + MIN_ROWS;
  const isExact = ends.includes(wanted) && (!recognizer.height || strongestWithin(gaps, wanted) < Parting.title);
  // Single rows in the text above a board must not take its first rows for their own.
  const startsBoard = (top: number): boolean => isPartedAbove(top) && standsAlone(gaps, wanted, top);
  if (!isExact && (ends.some(isCaption) || range(wanted).slice(1).some(startsBoard))) return undefined;
  const height = heightOf(gaps, wanted);
  return height >= MIN_ROWS && height * 2 > wanted
    ? { rows: rows.slice(0, height), width, isAlone: ends.includes(height) }
    : undefined;
}

function withoutColumns(rows: readonly Row[], isDropped: (column: number, width: number) => boolean): Row[] {
  return rows.map((row) => {
    const isKept = (_: unknown, column: number): boolean => !isDropped(column, row.cells.length);
    return {
      ...row,
      cells: row.cells.filter(isKept),
      spans: row.spans.length > 1 ? row.spans.filter(isKept) : row.spans,
    };
  });
}

/**
 * The rows with and without the first, if that could be a title or the columns' labels. Of two ways with equal merits,
 * the one listed last wins. A board's own first row may be empty, or count up, but then no other row repeats it or has blanks.
 */
function withAndWithoutHeading(all: Row[], { kind, clues }: Finder): Row[][] {
  const { cells, run } = all[0]!;
  if (mayBeTitle(run, all[1]?.run) && all.length > MIN_ROWS) return [all.slice(1), all];
  if (!isHeading(cells) || all.length <= MIN_ROWS) return [all];
  if (cells.join("") === "" && !kind.hasBlanks && !clues.partial) return [all.slice(1)];
  const isLikely =
    cells.join("") !== "" &&
    (String(all[cells.length + 1]?.cells) === String(cells) || all[1]!.cells.some((cell) => !/^[1-9a-z]/i.test(cell)));
  return isLikely ? [all, all.slice(1)] : [all.slice(1), all];
}

/** The rows as they are, and without whatever in them could be a heading, a margin or a frame of marks. */
function* trimmings(all: Row[], finder: Finder): Generator<Row[]> {
  for (const rows of withAndWithoutHeading(all, finder)) {
    const { cells: first } = rows[0]!;
    const top = rows.slice(0, Math.max(MIN_ROWS, first.length - 2 * WIDEST_MARGIN));
    const isMarginAt = (column: number): boolean => isMargin(top.map(({ cells }) => cells.at(column) ?? ""));
    const margins = (columnAt: (depth: number) => number): number[] =>
      range(WIDEST_MARGIN + 1).filter((depth) => range(depth).map(columnAt).every(isMarginAt));
    const frames = range(first.length).filter((column) => /^[^\w.]$/.test(first[column]!) && isMarginAt(column));
    for (const inner of frames.length > 0 ? [[], frames] : [[]])
      for (const left of margins((depth) => depth))
        for (const right of margins((depth) => -1 - depth))
          yield withoutColumns(
            rows,
            (column, width) => column < left || column >= width - right || inner.includes(column),
          );
  }
}

/** Each merit outweighs all those after it. */
function meritsOf({ rows, width, isAlone }: Trimmed, finder: Finder): number {
  const isEven =
    rows.every(({ cells }) => cells.length === width) &&
    finder.kind.codec.allows({ rows: rows.length, columns: width });
  const merits = [
    isEven && finder.unsized.classify(rows.map(({ cells }) => cells))?.likeness === "whole",
    width === finder.clues.shape?.columns,
    isAlone,
    finder.recognizer.commonSides?.includes(width) ?? false,
  ];
  return merits.reduce((score, merit) => 2 * score + Number(merit), 0);
}

/** Most boards have just the size that is known, and a gap below them. They need no guess. */
function plainRows(runs: Runs, from: number, finder: Finder): Row[] | undefined {
  const { shape } = finder.clues;
  const first = runs.at(from)!;
  if (first.cells.length !== shape?.columns || isHeading(first.cells)) return undefined;
  const all = rowsFrom(runs, from, finder, shape.rows + 1);
  const [rows, gaps] = [all.slice(0, shape.rows), gapsBelow(all)];
  const isPlain = standsAlone(gaps, shape.rows) && strongestWithin(gaps, shape.rows) < Parting.title;
  return isPlain && rows.every(({ cells }) => cells.length === shape.columns) ? rows : undefined;
}

function likeliestRows(runs: Runs, from: number, finder: Finder): Row[] | undefined {
  const all = rowsFrom(runs, from, finder);
  const cuts =
    all.length < MIN_ROWS ? [] : Array.from(trimmings(all, finder)).flatMap((rows) => cut(rows, finder) ?? []);
  // Among equals, the one with the most labels taken off.
  return (cuts.length > 1 ? bestBy(cuts.toReversed(), (each) => meritsOf(each, finder)) : cuts[0])?.rows;
}

/** The likeliest board whose first row is the run at `from`, or the next after a heading or a rule. */
export function blockAt(runs: Runs, from: number, finder: Finder): Block | undefined {
  const rows = plainRows(runs, from, finder) ?? likeliestRows(runs, from, finder);
  if (!rows) return undefined;
  const within = Math.max(...rows.slice(1).map(({ above }) => above));
  // Ids that lie scattered through a log repeat their digits.
  const isScattered =
    (within === Parting.title || rows.every(({ run }) => run.followsProse && typeof run.cells === "string")) &&
    countOf(rows, ({ cells }) => hasNoRepeat(cells, finder.recognizer)) * 2 < rows.length;
  // Where only some rows share a line, they belong to boards side by side.
  const sharing = countOf(
    rows.slice(1),
    ({ run }) => !run.gap.hasLineEnd && !run.isListed && typeof run.cells !== "string",
  );
  if (isScattered || (sharing > 0 && sharing < rows.length - 1)) return undefined;
  return {
    value: rows.map(({ cells }) => cells),
    first: rows[0]!.index,
    last: rows.at(-1)!.index,
    spans: rows.map(({ spans, run }) => ({ start: (spans[0] ?? run).start, end: (spans.at(-1) ?? run).end })),
    within,
  };
}
