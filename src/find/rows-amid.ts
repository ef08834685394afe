// The pieces of a text that could be rows of one board, with the rules between them taken out.
import { commonest } from "../core/lists.js";
import { numberOf } from "../puzzles/tokens.js";
import { Parting } from "../read/grids/gaps.js";
import type { Span } from "../read/setup.js";
import type { Finder } from "./finder.js";
import { byPosition } from "./frames.js";
import { isHeading } from "./labels.js";
import { type Gap, LONGEST_GAP, type Piece, type Pieces, strengthOf } from "./runs.js";

export interface Row {
  /** Its piece, and that piece's number. */
  piece: Piece;
  index: number;
  cells: readonly string[];
  /** One for each cell, or one for all. None where the cells were read by position. */
  spans: readonly Span[];
  /** The strength of the gap above it. */
  above: number;
}

export const LEAST_ROWS = 3;
/** A tour's highest step tells its height, up to so many times its width unless the height was given. */
const MOST_ROWS_A_COLUMN = 12;
/** Rows up to so many times a board's height are one board or its damage. More are several. */
export const MOST_EXCESS = 1.5;
/** Pieces for each row, counting rules and spacers. */
const MOST_PIECES_A_ROW = 4;
/** Where spaces are blanks, a row's digits do not show its width. With no size to go by, it is taken to be at least this. */
const WIDTH_WITH_HOLES = 16;

export function isBare({ cells }: Pick<Piece, "cells">): boolean {
  return !/[1-9a-wyz]/i.test(String(cells));
}

/** Enough pieces for one board, and some more to show where it ends. */
function gather(pieces: Pieces, from: number, { eye, clues }: Finder): Piece[] {
  const found: Piece[] = [];
  let [width, rows, height, areFramed] = [0, 0, 0, true];
  for (
    let piece;
    rows <= height * MOST_EXCESS + LEAST_ROWS && (piece = pieces.at(from + found.length));
    found.push(piece)
  ) {
    const { cells, frame, square, start } = piece;
    if (
      square ||
      start - (found.at(-1)?.end ?? start) > LONGEST_GAP ||
      found.length > MOST_PIECES_A_ROW * (height + LEAST_ROWS)
    )
      break;
    if (isBare(piece)) continue;
    areFramed &&= frame !== undefined || isHeading(cells);
    const mayHaveHoles = areFramed && frame !== undefined && !/(?<!\d)[0.](?!$)/.test(String(cells));
    if (rows > 0 && !mayHaveHoles && (cells.length * 2 <= width || cells.length >= 2 * width)) break;
    width = mayHaveHoles ? Math.max(width, cells.length) : width || cells.length;
    const highest = eye.height ? Array.from(cells, numberOf).reduce((most, each) => (each > most ? each : most), 0) : 0;
    height = Math.max(
      height,
      mayHaveHoles ? Math.max(2 * width, clues.shape?.rows ?? WIDTH_WITH_HOLES) : width,
      Math.min(Math.max(MOST_ROWS_A_COLUMN * width, clues.shape?.rows ?? 0), highest / width),
    );
    rows++;
  }
  return found;
}

/** A piece with no digit is a rule, unless it is as wide as the rows and they have its mark for a blank. */
function rulesAmong(pieces: readonly Piece[]): (piece: Piece) => boolean {
  const filled = pieces.filter((piece) => !isBare(piece));
  const marks = new Set(filled.length > 0 ? filled.flatMap(({ cells }) => Array.from(cells)) : "0.");
  const width = commonest(filled.map(({ cells }) => cells.length));
  return ({ cells }) =>
    isBare({ cells }) &&
    cells.length > 0 &&
    (cells.length !== (width ?? cells.length) || Array.from(cells).some((cell) => !marks.has(cell)));
}

function withHoles(rows: readonly Row[], finder: Finder): Row[] {
  const parted = rows.findIndex((row, at) => at > LEAST_ROWS && row.above >= Parting.blank);
  const framed = rows.slice(0, parted < 0 ? undefined : parted).filter(({ piece }) => piece.frame !== undefined);
  const lines = framed.map(({ piece }) => piece.frame!);
  const placed = framed.length >= LEAST_ROWS ? byPosition(lines, finder.kind.hasBlanks) : undefined;
  return rows.map((row) => {
    const cells = placed?.[framed.indexOf(row)];
    return cells ? { ...row, cells, spans: [] } : row;
  });
}

export function rowsFrom(pieces: Pieces, from: number, finder: Finder): Row[] {
  const gathered = gather(pieces, from, finder);
  if (gathered.length < LEAST_ROWS) return [];
  const isRule = rulesAmong(gathered);
  const rows: Row[] = [];
  let gap: Pick<Gap, "lines" | "closers"> = { lines: [], closers: 0 };
  for (const [at, piece] of gathered.entries()) {
    gap = { lines: [...gap.lines, ...piece.gap.lines], closers: gap.closers + piece.gap.closers };
    if (isRule(piece)) {
      gap.lines.push({ type: "rule" });
      continue;
    }
    const { cells } = piece;
    const spans =
      typeof cells === "string" ? [{ start: piece.spans[0]!.start, end: piece.spans.at(-1)!.end }] : piece.spans;
    rows.push({ piece, index: from + at, cells: Array.from(cells), spans, above: strengthOf(gap) });
    gap = { lines: [], closers: 0 };
  }
  return withHoles(rows, finder).filter(({ cells }) => cells.length > 0);
}
