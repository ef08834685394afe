// What is left of a board that was too badly broken to be cut out of its text. It must not be passed over in silence.
import { Damage } from "../core/codec.js";
import { countOf, sum } from "../core/lists.js";
import { areaOf, type Shape, shapeName } from "../core/shape.js";
import { plural } from "../core/words.js";
import { hasNoRepeat, isSure } from "../puzzles/recognizer.js";
import { numberOf } from "../puzzles/tokens.js";
import type { Finder } from "./finder.js";
import { areAscending, areCounting, WIDEST_MARGIN } from "./labels.js";
import { squareIn } from "./paths.js";
import type { Run } from "./runs.js";
import type { Candidate } from "./section.js";

/** How many cells of a board the run would be, if it looks like a row or the next square. */
function worthOf(run: Run, shape: Shape, { recognizer, clues, kind }: Finder): number {
  const { cells, frame, gap } = run;
  if (recognizer.takesCoordinates && squareIn(run)) return Number(gap.lines.length === 0);
  const { columns } = shape;
  const text = Array.from(cells).join("");
  const hasHoles = frame !== undefined && kind.hasBlanks && columns <= 9 && /^[A-I]?[1-9]+[A-I]?$/.test(text);
  const row = Array.from(hasHoles ? text : cells).slice(cells.length > columns ? 1 : 0);
  const highest = recognizer.highest(areaOf(shape), clues);
  const isAsWide = hasHoles || (cells.length * 2 > columns && cells.length <= 2 * columns + WIDEST_MARGIN);
  const isRow = isAsWide && /[1-9]/.test(text) && row.every((cell) => !(numberOf(cell) > highest));
  if (!isRow || !hasNoRepeat(row, recognizer) || areCounting(row) || areAscending(row)) return 0;
  const filled = kind.hasBlanks ? cells.length : countOf(Array.from(cells), (cell) => /\d/.test(cell));
  return hasHoles ? columns : Math.min(filled, columns);
}

export function tooFewCells(cellCount: number, shape: Shape): Damage {
  return new Damage("wrong-length", `${plural(cellCount, "cell")} in pieces that make no ${shapeName(shape)} board`);
}

/** Rows or squares that lie scattered. */
function scattered(runs: readonly Run[], shape: Shape, finder: Finder): { parts: Run[]; cellCount: number } {
  const worths = runs.map((run) => worthOf(run, shape, finder));
  return { parts: runs.filter((_, at) => worths[at]), cellCount: sum(worths) };
}

function cellsOfRuns(runs: readonly Run[], { recognizer }: Finder): unknown[] {
  const squares = recognizer.takesCoordinates ? runs.flatMap((run) => squareIn(run) ?? []) : [];
  return squares.length * 2 > runs.length
    ? squares.map(({ square }) => square)
    : runs.flatMap(({ cells }) => Array.from(cells));
}

/** Cells that follow one another with no words between them, however their lines were broken. */
function runningOn(runs: readonly Run[], finder: Finder): Run[] | undefined {
  const groups: Run[][] = [];
  for (const run of runs.filter((each) => each.cells.length > 0 && !/^[-+=*_,]+$/.test(String(each.cells)))) {
    const { gap, cells } = run;
    const isApart = gap.hasProse || typeof cells !== typeof groups.at(-1)?.[0]!.cells;
    if (isApart) groups.push([]);
    groups.at(-1)!.push(run);
  }
  return groups.find((group) => isSure(finder.classify(cellsOfRuns(group, finder))));
}

/** Undefined unless the runs make half a board. */
export function remainsIn(runs: readonly Run[], finder: Finder): Candidate | undefined {
  const { shape } = finder.clues;
  if (!shape) return undefined;
  const rows = scattered(runs, shape, finder);
  const parts = rows.cellCount >= finder.bounds.minCells ? rows.parts : runningOn(runs, finder);
  const cells = parts && cellsOfRuns(parts, finder);
  return cells && { value: tooFewCells(parts === rows.parts ? rows.cellCount : cells.length, shape), cells, parts };
}
