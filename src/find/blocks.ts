// A board whose rows are runs of text: where it ends, and what around it is labels and frame.
import { bestBy, commonest, countOf, range } from "../core/lists.js";
import { hasNoRepeat } from "../puzzles/recognizer.js";
import { Parting } from "../read/grids/gaps.js";
import type { Finder } from "./finder.js";
import { isHeading, isMargin, WIDEST_MARGIN } from "./labels.js";
import { MAX_EXCESS, MIN_ROWS, type Row, rowsFrom } from "./rows-amid.js";
import type { Runs } from "./runs.js";
import type { Span } from "./types.js";

export interface Block {
  value: (readonly string[])[];
  /** The numbers of its first and last run. */
  first: number;
  last: number;
  /** Of each row that was not read by position. */
  spans: Span[];
  /** The strongest gap between its rows. */
  within: number;
}

interface Cut {
  rows: Row[];
  width: number;
  /** Whether it is parted from what follows more strongly than within. */
  isAlone: boolean;
}

/** How many times its proper height a board with surplus rows may have. */
const TALLEST_DAMAGED = 4 / 3;

/** Column labels below the board are no row of it. A Sudoku's own row may count too, but then others follow as closely. */
function withoutFooter(rows: Row[], width: number, { recognizer }: Finder): Row[] {
  const footer = rows.findIndex(
    (row, at) => at >= (recognizer.height ? MIN_ROWS : width) && isHeading(row.cells) && row.cells.some(Boolean),
  );
  const isLast = footer === width && (rows[footer + 1]?.above ?? Infinity) > rows[footer]!.above;
  return footer > 0 && (recognizer.height || isLast) ? rows.slice(0, footer) : rows;
}

/** The rows of the first board, unless they start with something else. */
function cut(all: Row[], finder: Finder): Cut | undefined {
  const { recognizer, clues } = finder;
  const width = commonest(all.slice(0, Math.max(MIN_ROWS, all[0]!.cells.length)).map(({ cells }) => cells.length))!;
  if (width < MIN_ROWS) return undefined;
  const rows = withoutFooter(all, width, finder);
  const after = (height: number): number => rows[height]?.above ?? Infinity;
  const strongest = (from: number, to: number): number =>
    Math.max(0, ...rows.slice(from, to).map(({ above }) => above));
  const ends = range(rows.length)
    .map((row) => row + 1)
    .filter((height) => after(height) > strongest(1, height));
  const first = ends.find((height) => height >= MIN_ROWS) ?? rows.length;
  const given = clues.shape?.columns === width && first > clues.shape.rows * MAX_EXCESS ? clues.shape.rows : undefined;
  const wanted = recognizer.height
    ? (given ?? recognizer.height([rows.slice(0, first).map(({ cells }) => cells)], width)!)
    : width;

  const isCaption = (height: number): boolean =>
    height * 2 <= wanted && after(height) > strongest(height + 1, height + wanted) && rows.length >= height + MIN_ROWS;
  const isExact = ends.includes(wanted) && (!recognizer.height || strongest(1, wanted) < Parting.title);
  // Single rows in the text above a board must not take its first rows for their own.
  const startsBoard = (top: number): boolean =>
    top + wanted <= rows.length && Math.min(after(top), after(top + wanted)) > strongest(top + 1, top + wanted);
  if (!isExact && (ends.some(isCaption) || range(wanted).slice(1).some(startsBoard))) return undefined;
  const near = isExact ? wanted : ends.find((height) => height * 2 > wanted && height <= wanted * TALLEST_DAMAGED);
  const height = near ?? wanted;
  return height >= MIN_ROWS && height <= rows.length
    ? { rows: rows.slice(0, height), width, isAlone: near !== undefined }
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

/** The likelier last. A board's own first row may be empty, or count up, but then no other row repeats it or has blanks. */
function withAndWithoutHeading(all: Row[], { kind, clues }: Finder): Row[][] {
  const { cells } = all[0]!;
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
function scoreOf({ rows, width, isAlone }: Cut, finder: Finder): number {
  const isEven =
    rows.every(({ cells }) => cells.length === width) &&
    finder.kind.codec.allows({ rows: rows.length, columns: width });
  const merits = [
    isEven && finder.unsized.classify(rows.map(({ cells }) => cells))?.likeness === "whole",
    width === finder.clues.shape?.columns,
    isAlone,
    !finder.recognizer.height && finder.recognizer.commonSides.includes(width),
  ];
  return merits.reduce((score, merit) => 2 * score + Number(merit), 0);
}

/** The likeliest board whose first row is the run at `from`, or the next after a heading or a rule. */
export function blockAt(runs: Runs, from: number, finder: Finder): Block | undefined {
  const all = rowsFrom(runs, from, finder);
  const cuts =
    all.length < MIN_ROWS ? [] : Array.from(trimmings(all, finder)).flatMap((rows) => cut(rows, finder) ?? []);
  // Among equals, the one with the most labels taken off.
  const rows = (cuts.length > 1 ? bestBy(cuts.toReversed(), (each) => scoreOf(each, finder)) : cuts[0])?.rows;
  if (!rows) return undefined;
  const within = Math.max(...rows.slice(1).map(({ above }) => above));
  // Ids that lie scattered through a log repeat their digits.
  const isScattered =
    within === Parting.title && countOf(rows, ({ cells }) => hasNoRepeat(cells, finder.recognizer)) * 2 < rows.length;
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
    spans: rows.flatMap(({ spans }) => (spans.length > 0 ? [{ start: spans[0]!.start, end: spans.at(-1)!.end }] : [])),
    within,
  };
}
