// The runs of a text that could be rows of one board, with the rules between them taken out.
import { commonest } from "../core/lists.js";
import { numberOf } from "../puzzles/tokens.js";
import { Parting, standsAlone } from "./assembler.js";
import type { Finder } from "./finder.js";
import { byPosition } from "./frames.js";
import { isHeading } from "./labels.js";
import { type Gap, LONGEST_GAP, type Run, type Runs, strengthOf } from "./runs.js";
import type { Span } from "./section.js";

export interface Row {
  /** Its run, and that run's number. */
  run: Run;
  index: number;
  cells: readonly string[];
  /** One for each cell, or one for all. None where the cells were read by position. */
  spans: readonly Span[];
  /** The strength of the gap above it. */
  above: number;
}

export const MIN_ROWS = 3;
/** A tour's highest step tells its height, up to so many times its width unless the height was given. */
const MAX_ROWS_PER_COLUMN = 12;
/** Rows up to so many times a board's height are one board or its damage. More are several. */
export const MAX_EXCESS = 1.5;
/** That of the largest tour, with its labels. */
const WIDEST_ROW = 1004;
/** Runs for each row, counting rules and spacers. */
const MAX_RUNS_PER_ROW = 4;
/** Where spaces are blanks, a row's digits do not show its width. With no size to go by, it is taken to be at least this. */
const WIDTH_WITH_HOLES = 16;

const FILLED = /[1-9a-wyz]/i;

export function isBare({ cells }: Pick<Run, "cells">): boolean {
  return typeof cells === "string" ? !FILLED.test(cells) : !cells.some((cell) => FILLED.test(cell));
}

/** Enough runs for one board, and some more to show where it ends. */
function gather(runs: Runs, from: number, { recognizer, clues }: Finder, maxRows: number): Run[] {
  const found: Run[] = [];
  let [width, rows, height, areFramed] = [0, 0, 0, true];
  for (
    let run;
    rows <= Math.min(maxRows - 1, height * MAX_EXCESS + MIN_ROWS) && (run = runs.at(from + found.length));
    found.push(run)
  ) {
    const { cells, frame, square, start } = run;
    if (
      square ||
      cells.length > WIDEST_ROW ||
      start - (found.at(-1)?.end ?? start) > LONGEST_GAP ||
      found.length > MAX_RUNS_PER_ROW * (height + MIN_ROWS)
    )
      break;
    if (isBare(run)) continue;
    areFramed &&= frame !== undefined || isHeading(cells);
    const mayHaveHoles = areFramed && frame !== undefined && !/(?<!\d)[0.](?!$)/.test(String(cells));
    if (rows > 0 && !mayHaveHoles && (cells.length * 2 <= width || cells.length >= 2 * width)) break;
    width = mayHaveHoles ? Math.max(width, cells.length) : width || cells.length;
    const highest = recognizer.height
      ? Array.from(cells, numberOf).reduce((most, each) => (each > most ? each : most), 0)
      : 0;
    height = Math.max(
      height,
      mayHaveHoles ? Math.max(2 * width, clues.shape?.rows ?? WIDTH_WITH_HOLES) : width,
      Math.min(Math.max(MAX_ROWS_PER_COLUMN * width, clues.shape?.rows ?? 0), highest / width),
    );
    rows++;
  }
  return found;
}

/** A run with no digit is a rule, unless it is as wide as the rows and they have its mark for a blank. */
function rulesAmong(runs: readonly Run[]): (run: Run) => boolean {
  const filled = runs.filter((run) => !isBare(run));
  if (filled.length === runs.length) return () => false;
  const marks = new Set(filled.length > 0 ? filled.flatMap(({ cells }) => Array.from(cells)) : "0.");
  const width = commonest(filled.map(({ cells }) => cells.length));
  return ({ cells }) =>
    isBare({ cells }) &&
    cells.length > 0 &&
    (cells.length !== (width ?? cells.length) || Array.from(cells).some((cell) => !marks.has(cell)));
}

/** As the assembler takes them. */
export function gapsBelow(rows: readonly Row[]): number[] {
  return rows.map((_, at) => rows[at + 1]?.above ?? Infinity);
}

/** Whether a run is only the number in a title, such as `Grid 10001`, since the next has no such words before it. */
export function mayBeTitle({ followsProse, isListed }: Run, next: Run | undefined): boolean {
  return followsProse && !isListed && next?.followsProse === false && next.gap.hasLineEnd;
}

function withHoles(rows: readonly Row[], finder: Finder): Row[] {
  const gaps = gapsBelow(rows);
  const parted = rows.findIndex((row, at) => at > MIN_ROWS && row.above >= Parting.blank && standsAlone(gaps, at));
  const framed = rows.slice(0, parted < 0 ? undefined : parted).filter(({ run }) => run.frame !== undefined);
  const lines = framed.map(({ run }) => run.frame!);
  const placed = framed.length >= MIN_ROWS ? byPosition(lines, finder.kind.hasBlanks) : undefined;
  return rows.map((row) => {
    const cells = placed?.[framed.indexOf(row)];
    return cells ? { ...row, cells, spans: [] } : row;
  });
}

export function rowsFrom(runs: Runs, from: number, finder: Finder, maxRows = Infinity): Row[] {
  const gathered = gather(runs, from, finder, maxRows);
  if (gathered.length < MIN_ROWS) return [];
  const isRule = rulesAmong(gathered);
  const rows: Row[] = [];
  let gap: Pick<Gap, "lines" | "closers"> = { lines: [], closers: 0 };
  for (const [at, run] of gathered.entries()) {
    gap = { lines: [...gap.lines, ...run.gap.lines], closers: gap.closers + run.gap.closers };
    if (isRule(run)) {
      gap.lines.push({ type: "rule" });
      continue;
    }
    const { cells } = run;
    if (run.followsProse && rows.at(-1)?.run.followsProse === false) gap.lines.push({ type: "title" });
    const spans = typeof cells === "string" ? [{ start: run.spans[0]!.start, end: run.spans.at(-1)!.end }] : run.spans;
    rows.push({ run, index: from + at, cells: Array.from(cells), spans, above: strengthOf(gap) });
    gap = { lines: [], closers: 0 };
  }
  return withHoles(rows, finder).filter(({ cells }) => cells.length > 0);
}
