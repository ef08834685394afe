// The classic 9x9 rules, eight boards at a time.
//
// A group is free of repeats exactly when the OR of its masks equals their sum. OR never exceeds the sum, and every
// cell lies in three groups, so one comparison settles all 27: the ORs must add up to three times the sum of the cells.
// That is at most 3 * 81 * 256 = 62,208, which fits a lane.
import { assertInWorkspace } from "../memory";
import { finish } from "../schedule";
import { loadNineTile, storeVerdicts, TILE_BOARDS, VECTOR } from "../tile";
import { BAD_CELL, DUPLICATE_DIGIT } from "../verdicts";

const TILE: usize = memory.data(82 * 16, 16);
const ROW: usize = 9 * VECTOR;
const BAND: usize = 3 * ROW;

function or3(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.or(a, b), c);
}

function add3(a: v128, b: v128, c: v128): v128 {
  return i16x8.add(i16x8.add(a, b), c);
}

/** The union of a row, once the first cell of each of its segments holds the segment's union. */
function rowUnion(row: usize): v128 {
  return or3(v128.load(row, TILE), v128.load(row, TILE + 3 * VECTOR), v128.load(row, TILE + 6 * VECTOR));
}

function bandRows(band: usize): v128 {
  return finish(add3(rowUnion(band), rowUnion(band + ROW), rowUnion(band + 2 * ROW)));
}

/** Stack by stack, so that each mask is loaded once and the unions in progress fit the registers. */
function judgeTile(): v128 {
  let cellSum = i16x8.splat(0);
  let unionSum = cellSum;
  let everything = cellSum;
  let stack: usize = 0;
  do {
    let left = i16x8.splat(0);
    let centre = left;
    let right = left;
    let box = stack;
    do {
      const a = v128.load(box, TILE);
      const b = v128.load(box, TILE + VECTOR);
      const c = v128.load(box, TILE + 2 * VECTOR);
      const top = or3(a, b, c);
      v128.store(box, top, TILE);
      cellSum = i16x8.add(cellSum, add3(a, b, c));
      const d = v128.load(box, TILE + ROW);
      const e = v128.load(box, TILE + ROW + VECTOR);
      const f = v128.load(box, TILE + ROW + 2 * VECTOR);
      const middle = or3(d, e, f);
      v128.store(box, middle, TILE + ROW);
      const g = v128.load(box, TILE + 2 * ROW);
      const h = v128.load(box, TILE + 2 * ROW + VECTOR);
      const i = v128.load(box, TILE + 2 * ROW + 2 * VECTOR);
      const bottom = or3(g, h, i);
      v128.store(box, bottom, TILE + 2 * ROW);
      cellSum = add3(cellSum, add3(d, e, f), add3(g, h, i));
      unionSum = i16x8.add(unionSum, or3(top, middle, bottom));
      left = v128.or(left, or3(a, d, g));
      centre = v128.or(centre, or3(b, e, h));
      right = v128.or(right, or3(c, f, i));
      box += BAND;
    } while (box < 3 * BAND);
    unionSum = i16x8.add(unionSum, add3(left, centre, right));
    everything = v128.or(everything, or3(left, centre, right));
    stack += 3 * VECTOR;
  } while (stack < ROW);
  unionSum = i16x8.add(unionSum, add3(bandRows(0), bandRows(BAND), bandRows(2 * BAND)));
  const repeats = v128.andnot(i16x8.splat(DUPLICATE_DIGIT), i16x8.eq(unionSum, add3(cellSum, cellSum, cellSum)));
  return v128.bitselect(repeats, i16x8.splat(BAD_CELL), i16x8.eq(i16x8.shr_u(everything, 9), i16x8.splat(0)));
}

export function checkClassic(boards: usize, count: u32, verdicts: usize): void {
  assertInWorkspace(boards, count * 81);
  assertInWorkspace(verdicts, count);
  for (let index: u32 = 0; index < count; index += TILE_BOARDS) {
    loadNineTile(boards + index * 81, TILE);
    storeVerdicts(verdicts + index, judgeTile());
  }
}
