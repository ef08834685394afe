// A Sudoku of a known size with bars between its boxes, and spaces for blanks. The bars alone show where each cell is, so it is
// found however few digits it has, and no row of it is taken for a heading or a margin.
import { range } from "../core/lists.js";
import { areInDigits } from "./asides.js";
import { Parting, partingOf, standsAlone, strongestWithin } from "./assembler.js";
import type { Block } from "./blocks.js";
import type { Finder } from "./finder.js";
import { areCounting } from "./labels.js";
import { isBare } from "./rows.js";
import type { Gap, Runs } from "./runs.js";

const ROW = /^[ 1-9|]+$/;
const MAX_GAP_LINES = 4;

/** Each cell has a space on either side. Undefined unless the bars suit boxes, with or without a border. */
function columnsOfCells(row: string, side: number): number[] | undefined {
  const bars = Array.from(row.matchAll(/\|/g), ({ index }) => index);
  for (const boxes of [bars.length - 1, bars.length + 1]) {
    const across = side / boxes;
    const pitch = 2 * across + 2;
    const left = bars[0]! - (boxes > bars.length ? pitch : 0);
    const areEven = bars.every((bar, at) => bar === bars[0]! + at * pitch);
    if (Number.isInteger(across) && Math.min(across, boxes) > 1 && areEven && left >= -2)
      return range(side).map((cell) => left + 2 * (1 + cell + Math.floor(cell / across)));
  }
  return undefined;
}

/** The numbers of up to `most` runs that are rows, and the strength of the gap below each. */
function barredRows(runs: Runs, from: number, most: number): { indices: number[]; gaps: number[] } {
  const [indices, gaps] = [[] as number[], [] as number[]];
  let between: Gap["lines"] = [];
  for (let index = from, run; indices.length < most && (run = runs.at(index)); index++) {
    const isRow = ROW.test(run.frame ?? "");
    if (indices.length > 0) between.push(...run.gap.lines);
    if (!isRow) between.push({ type: "rule" });
    if ((!isRow && !isBare(run)) || partingOf(between) === Parting.title || between.length > MAX_GAP_LINES) break;
    if (!isRow) continue;
    if (indices.length > 0) gaps.push(partingOf(between));
    indices.push(index);
    between = [];
  }
  return { indices, gaps: [...gaps, Infinity] };
}

/** Where boards are parted no more than their bands are, one ends with its last band. */
function heightByBands(gaps: readonly number[], side: number, bands: number): number | undefined {
  const heights = [side, side + 1, side - 1];
  const ends = range(gaps.length).filter((row) => gaps[row]! > 0);
  return (
    heights.find((height) => standsAlone(gaps, height)) ?? heights.find((height) => ends[bands - 1] === height - 1)
  );
}

/** Such a board at this run or below its rule, with perhaps a row too many or too few. */
export function boxedAt(runs: Runs, from: number, finder: Finder): Block | undefined {
  if (!areInDigits(finder)) return undefined;
  const side = finder.clues.shape!.columns;
  const { indices, gaps } = barredRows(runs, from, side + 2);
  const columns = indices.length > 0 ? columnsOfCells(runs.at(indices[0]!)!.frame!, side) : undefined;
  if (!columns) return undefined;
  // A board has as many bands as a box has columns.
  const bands = columns.findIndex((column, at) => column > columns[0]! + 2 * at);
  const height = heightByBands(gaps, side, bands);
  if (!height) return undefined;
  const rows = indices.slice(0, height).map((index) => runs.at(index)!);
  const bare = rows.map(({ frame }) =>
    frame!.replace(/\d/g, (digit, at: number) => (columns.includes(at) ? " " : digit)).trimEnd(),
  );
  if (/\d/.test(bare[0]!) || new Set(bare).size > 1) return undefined;
  const value = rows.map(({ frame }) => columns.map((column) => (frame![column] ?? "").trim()));
  const hasLabels = rows.length > side && [value[0]!, value.at(-1)!].some(areCounting);
  if (hasLabels || !value.flat().includes("")) return undefined;
  const spans = rows.map(({ start, end }) => ({ start, end }));
  return { value, first: indices[0]!, last: indices[height - 1]!, spans, within: strongestWithin(gaps, height) };
}
