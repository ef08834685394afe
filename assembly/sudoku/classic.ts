// The classic 9x9 rules, eight boards at a time.
//
// A group is free of repeats exactly when the OR of its masks equals their sum. OR never exceeds the sum, and every
// cell lies in three groups, so one comparison settles all 27: the ORs must add up to three times the sum of the cells.
// That is at most 3 * 81 * 256 = 62,208, which fits a lane.
import { assertInWorkspace } from "../memory";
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

function judgeTile(): v128 {
  let cellSum = i16x8.splat(0);
  let unionSum = cellSum;
  let everything = cellSum;
  for (let band: usize = 0; band < 3 * BAND; band += BAND) {
    let topRow = i16x8.splat(0);
    let middleRow = topRow;
    let bottomRow = topRow;
    for (let box = band; box < band + ROW; box += 3 * VECTOR) {
      const a = v128.load(box, TILE);
      const b = v128.load(box, TILE + VECTOR);
      const c = v128.load(box, TILE + 2 * VECTOR);
      const d = v128.load(box, TILE + ROW);
      const e = v128.load(box, TILE + ROW + VECTOR);
      const f = v128.load(box, TILE + ROW + 2 * VECTOR);
      const g = v128.load(box, TILE + 2 * ROW);
      const h = v128.load(box, TILE + 2 * ROW + VECTOR);
      const i = v128.load(box, TILE + 2 * ROW + 2 * VECTOR);
      const top = or3(a, b, c);
      const middle = or3(d, e, f);
      const bottom = or3(g, h, i);
      cellSum = i16x8.add(cellSum, add3(add3(a, b, c), add3(d, e, f), add3(g, h, i)));
      unionSum = i16x8.add(unionSum, or3(top, middle, bottom));
      topRow = v128.or(topRow, top);
      middleRow = v128.or(middleRow, middle);
      bottomRow = v128.or(bottomRow, bottom);
    }
    unionSum = i16x8.add(unionSum, add3(topRow, middleRow, bottomRow));
    everything = v128.or(everything, or3(topRow, middleRow, bottomRow));
  }
  for (let column: usize = 0; column < ROW; column += VECTOR) {
    unionSum = i16x8.add(unionSum, columnUnion(column));
  }
  const repeats = v128.andnot(i16x8.splat(DUPLICATE_DIGIT), i16x8.eq(unionSum, add3(cellSum, cellSum, cellSum)));
  return v128.bitselect(repeats, i16x8.splat(BAD_CELL), i16x8.eq(i16x8.shr_u(everything, 9), i16x8.splat(0)));
}

function columnUnion(at: usize): v128 {
  return or3(
    or3(v128.load(at, TILE), v128.load(at, TILE + ROW), v128.load(at, TILE + 2 * ROW)),
    or3(v128.load(at, TILE + 3 * ROW), v128.load(at, TILE + 4 * ROW), v128.load(at, TILE + 5 * ROW)),
    or3(v128.load(at, TILE + 6 * ROW), v128.load(at, TILE + 7 * ROW), v128.load(at, TILE + 8 * ROW)),
  );
}

export function checkClassic(boards: usize, count: u32, verdicts: usize): void {
  assertInWorkspace(boards, count * 81);
  assertInWorkspace(verdicts, count);
  for (let index: u32 = 0; index < count; index += TILE_BOARDS) {
    loadNineTile(boards + index * 81, TILE);
    storeVerdicts(verdicts + index, judgeTile());
  }
}
