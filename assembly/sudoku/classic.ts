// The classic 9x9 rules, eight boards at a time.
//
// A group is free of repeats exactly when the OR of its masks equals their sum. OR never exceeds the sum, and every
// cell lies in three groups, so one comparison settles all 27: the ORs must add up to three times the sum of the cells.
// That is at most 3 * 81 * 256 = 62,208, which fits a lane.
//
// Each row is judged as it is transposed, so that the ORs run on the ports that the shuffles leave idle. There is no loop
// within a tile, because V8 spills registers around one.
import { assertInWorkspace } from "../memory";
import { finish } from "../schedule";
import { storeVerdicts, TILE_BOARDS, VECTOR } from "../tile";
import { BAD_CELL, DUPLICATE_DIGIT } from "../verdicts";
import { zipHigh16, zipHigh32, zipHigh8, zipLow16, zipLow32, zipLow8 } from "../zip";

const BIT_OF_DIGIT: usize = memory.data<u8>([0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0], 16);

// The union of each group so far. The registers are taken by the row in hand.
const COLUMNS: usize = memory.data(9 * 16, 16);
const BOXES: usize = memory.data(9 * 16, 16);
const ROWS: usize = memory.data(9 * 16, 16);

function or3(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.or(a, b), c);
}

function add3(a: v128, b: v128, c: v128): v128 {
  return i16x8.add(i16x8.add(a, b), c);
}

/**
 * The mask of the first of two cells. Its high byte is the digit less 8, saturated: 1 for a nine, and more only for a
 * cell out of range. That saves a swizzle and makes the range check free.
 */
function firstMask(twoCells: v128, bits: v128, eight: v128): v128 {
  return zipLow8(i8x16.swizzle(bits, twoCells), i8x16.sub_sat_u(twoCells, eight));
}

function secondMask(twoCells: v128, bits: v128, eight: v128): v128 {
  return zipHigh8(i8x16.swizzle(bits, twoCells), i8x16.sub_sat_u(twoCells, eight));
}

/** Adds a mask to a group's union, and returns the mask. */
function join(groups: usize, group: usize, isFirst: bool, mask: v128): v128 {
  const union = groups + group * VECTOR;
  v128.store(union, isFirst ? mask : v128.or(v128.load(union), mask));
  return mask;
}

/** Adds three cells of a row to their columns and their box, and returns their union. */
function joinSegment(row: usize, stack: usize, left: v128, centre: v128, right: v128): v128 {
  const union = or3(
    join(COLUMNS, 3 * stack, row == 0, left),
    join(COLUMNS, 3 * stack + 1, row == 0, centre),
    join(COLUMNS, 3 * stack + 2, row == 0, right),
  );
  return join(BOXES, row - (row % 3) + stack, row % 3 == 0, union);
}

/** Adds a row's cells, a to i, to their groups and to the sum. */
function addRow(boards: usize, row: usize, sum: v128, bits: v128, eight: v128): v128 {
  const at = boards + 9 * row;
  const board0 = v128.load(at);
  const board1 = v128.load(at + 81);
  const board2 = v128.load(at + 2 * 81);
  const board3 = v128.load(at + 3 * 81);
  const board4 = v128.load(at + 4 * 81);
  const board5 = v128.load(at + 5 * 81);
  const board6 = v128.load(at + 6 * 81);
  const board7 = v128.load(at + 7 * 81);
  const ninth03 = zipLow16(zipHigh8(board0, board1), zipHigh8(board2, board3));
  const ninth47 = zipLow16(zipHigh8(board4, board5), zipHigh8(board6, board7));
  const ninth = finish(zipLow32(ninth03, ninth47));
  const boards01 = zipLow8(board0, board1);
  const boards23 = zipLow8(board2, board3);
  const boards45 = zipLow8(board4, board5);
  const boards67 = zipLow8(board6, board7);
  const ab = zipLow32(zipLow16(boards01, boards23), zipLow16(boards45, boards67));
  const cd = zipHigh32(zipLow16(boards01, boards23), zipLow16(boards45, boards67));
  const ef = zipLow32(zipHigh16(boards01, boards23), zipHigh16(boards45, boards67));
  const gh = zipHigh32(zipHigh16(boards01, boards23), zipHigh16(boards45, boards67));
  const a = firstMask(ab, bits, eight);
  const b = secondMask(ab, bits, eight);
  const c = firstMask(cd, bits, eight);
  const d = secondMask(cd, bits, eight);
  const e = firstMask(ef, bits, eight);
  const f = secondMask(ef, bits, eight);
  const g = firstMask(gh, bits, eight);
  const h = secondMask(gh, bits, eight);
  const i = firstMask(ninth, bits, eight);
  join(ROWS, row, true, or3(joinSegment(row, 0, a, b, c), joinSegment(row, 1, d, e, f), joinSegment(row, 2, g, h, i)));
  // One chain, not a tree: V8 then adds each mask soon after it is made, which frees its register.
  return finish(add3(add3(add3(add3(i16x8.add(sum, a), b, c), d, e), f, g), h, i));
}

function addBand(boards: usize, row: usize, sum: v128, bits: v128, eight: v128): v128 {
  sum = addRow(boards, row, sum, bits, eight);
  sum = addRow(boards, row + 1, sum, bits, eight);
  return addRow(boards, row + 2, sum, bits, eight);
}

function sumOfThree(unions: usize): v128 {
  return add3(v128.load(unions), v128.load(unions, VECTOR), v128.load(unions, 2 * VECTOR));
}

function sumOfNine(unions: usize): v128 {
  return finish(add3(sumOfThree(unions), sumOfThree(unions + 3 * VECTOR), sumOfThree(unions + 6 * VECTOR)));
}

function unionOfThree(unions: usize): v128 {
  return or3(v128.load(unions), v128.load(unions, VECTOR), v128.load(unions, 2 * VECTOR));
}

function judgeTile(boards: usize, bits: v128, eight: v128): v128 {
  let cellSum = addBand(boards, 0, i16x8.splat(0), bits, eight);
  cellSum = addBand(boards, 3, cellSum, bits, eight);
  cellSum = addBand(boards, 6, cellSum, bits, eight);
  const unionSum = add3(sumOfNine(COLUMNS), sumOfNine(BOXES), sumOfNine(ROWS));
  const everything = or3(unionOfThree(BOXES), unionOfThree(BOXES + 3 * VECTOR), unionOfThree(BOXES + 6 * VECTOR));
  const repeats = v128.andnot(i16x8.splat(DUPLICATE_DIGIT), i16x8.eq(unionSum, add3(cellSum, cellSum, cellSum)));
  return v128.bitselect(repeats, i16x8.splat(BAD_CELL), i16x8.eq(i16x8.shr_u(everything, 9), i16x8.splat(0)));
}

export function checkClassic(boards: usize, count: u32, verdicts: usize): void {
  assertInWorkspace(boards, count * 81);
  assertInWorkspace(verdicts, count);
  const bits = v128.load(BIT_OF_DIGIT);
  const eight = i8x16.splat(8);
  for (let index: u32 = 0; index < count; index += TILE_BOARDS) {
    storeVerdicts(verdicts + index, judgeTile(boards + index * 81, bits, eight));
  }
}
