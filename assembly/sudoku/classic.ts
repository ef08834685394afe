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

// A cell's code picks the low byte of its mask from a table. The high byte is what the code has over the table's last
// bit, saturated: 1 for the ninth digit, and more only for a cell out of range. That saves a swizzle and makes the range
// check free. A coding is that table, that last code, and for text the two terms of `codesOf`.
const CELLS: usize = memory.data<u8>([0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 8], 16);
/** Flipping the lowest bit moves "/" from between "." and the digits, and leaves them in the order ".1032547698". */
export const PUZZLE_TEXT: usize = memory.data<u8>([0, 1, 0, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 9, 1, 47], 16);
/** A blank is out of range. */
export const SOLUTION_TEXT: usize = memory.data<u8>(
  [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0, 7, 0, 49],
  16,
);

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

function codesOf(cells: v128, isText: bool, flip: v128, zero: v128): v128 {
  return isText ? i8x16.sub(v128.xor(cells, flip), zero) : cells;
}

function firstMask(twoCodes: v128, bits: v128, last: v128): v128 {
  return zipLow8(i8x16.swizzle(bits, twoCodes), i8x16.sub_sat_u(twoCodes, last));
}

function secondMask(twoCodes: v128, bits: v128, last: v128): v128 {
  return zipHigh8(i8x16.swizzle(bits, twoCodes), i8x16.sub_sat_u(twoCodes, last));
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

/** The mask of an odd row's first cell, which is made together with the last of the row above. */
const CARRIED: usize = memory.data(16, 16);

/** Adds a row's cells to their groups and to the sum. Cells come in twos: an even row reads ten, and an odd row eight. */
function addRow(
  boards: usize,
  stride: usize,
  row: usize,
  sum: v128,
  isText: bool,
  bits: v128,
  last: v128,
  flip: v128,
  zero: v128,
): v128 {
  const isOdd = row % 2 == 1;
  const first = 9 * row + (row % 2);
  const board0 = v128.load(boards + first);
  const board1 = v128.load(boards + stride + first);
  const board2 = v128.load(boards + 2 * stride + first);
  const board3 = v128.load(boards + 3 * stride + first);
  const board4 = v128.load(boards + 4 * stride + first);
  const board5 = v128.load(boards + 5 * stride + first);
  const board6 = v128.load(boards + 6 * stride + first);
  const board7 = v128.load(boards + 7 * stride + first);
  let ninth: v128;
  if (isOdd) {
    ninth = v128.load(CARRIED);
  } else {
    const boards03 = zipLow16(zipHigh8(board0, board1), zipHigh8(board2, board3));
    const boards47 = zipLow16(zipHigh8(board4, board5), zipHigh8(board6, board7));
    const ij = codesOf(zipLow32(boards03, boards47), isText, flip, zero);
    ninth = firstMask(ij, bits, last);
    v128.store(CARRIED, secondMask(ij, bits, last));
  }
  const boards01 = zipLow8(board0, board1);
  const boards23 = zipLow8(board2, board3);
  const boards45 = zipLow8(board4, board5);
  const boards67 = zipLow8(board6, board7);
  const ab = codesOf(zipLow32(zipLow16(boards01, boards23), zipLow16(boards45, boards67)), isText, flip, zero);
  const cd = codesOf(zipHigh32(zipLow16(boards01, boards23), zipLow16(boards45, boards67)), isText, flip, zero);
  const ef = codesOf(zipLow32(zipHigh16(boards01, boards23), zipHigh16(boards45, boards67)), isText, flip, zero);
  const gh = codesOf(zipHigh32(zipHigh16(boards01, boards23), zipHigh16(boards45, boards67)), isText, flip, zero);
  const a = firstMask(ab, bits, last);
  const b = secondMask(ab, bits, last);
  const c = firstMask(cd, bits, last);
  const d = secondMask(cd, bits, last);
  const e = firstMask(ef, bits, last);
  const f = secondMask(ef, bits, last);
  const g = firstMask(gh, bits, last);
  const h = secondMask(gh, bits, last);
  return isOdd ? joinRow(row, sum, ninth, a, b, c, d, e, f, g, h) : joinRow(row, sum, a, b, c, d, e, f, g, h, ninth);
}

function joinRow(
  row: usize,
  sum: v128,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  e: v128,
  f: v128,
  g: v128,
  h: v128,
  i: v128,
): v128 {
  join(ROWS, row, true, or3(joinSegment(row, 0, a, b, c), joinSegment(row, 1, d, e, f), joinSegment(row, 2, g, h, i)));
  // One chain, not a tree: V8 then adds each mask soon after it is made, which frees its register.
  return finish(add3(add3(add3(add3(i16x8.add(sum, a), b, c), d, e), f, g), h, i));
}

function addBand(boards: usize, stride: usize, row: usize, sum: v128, coding: usize, isText: bool): v128 {
  const bits = v128.load(coding);
  const last = v128.load8_splat(coding, 16);
  const flip = isText ? v128.load8_splat(coding, 17) : last;
  const zero = isText ? v128.load8_splat(coding, 18) : last;
  sum = addRow(boards, stride, row, sum, isText, bits, last, flip, zero);
  sum = addRow(boards, stride, row + 1, sum, isText, bits, last, flip, zero);
  return addRow(boards, stride, row + 2, sum, isText, bits, last, flip, zero);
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

function verdictsOf(cellSum: v128): v128 {
  const unionSum = add3(sumOfNine(COLUMNS), sumOfNine(BOXES), sumOfNine(ROWS));
  const everything = or3(unionOfThree(BOXES), unionOfThree(BOXES + 3 * VECTOR), unionOfThree(BOXES + 6 * VECTOR));
  const repeats = v128.andnot(i16x8.splat(DUPLICATE_DIGIT), i16x8.eq(unionSum, add3(cellSum, cellSum, cellSum)));
  return v128.bitselect(repeats, i16x8.splat(BAD_CELL), i16x8.eq(i16x8.shr_u(everything, 9), i16x8.splat(0)));
}

export function checkClassic(boards: usize, count: u32, verdicts: usize): void {
  assertInWorkspace(boards, count * 81);
  assertInWorkspace(verdicts, count);
  for (let index: u32 = 0; index < count; index += TILE_BOARDS, boards += TILE_BOARDS * 81) {
    let sum = addBand(boards, 81, 0, i16x8.splat(0), CELLS, false);
    sum = addBand(boards, 81, 3, sum, CELLS, false);
    storeVerdicts(verdicts + index, verdictsOf(addBand(boards, 81, 6, sum, CELLS, false)));
  }
}

/** Whether eight boards in text, `stride` bytes apart, are all valid. */
export function isValidText(boards: usize, stride: usize, coding: usize): bool {
  let sum = addBand(boards, stride, 0, i16x8.splat(0), coding, true);
  sum = addBand(boards, stride, 3, sum, coding, true);
  return !v128.any_true(verdictsOf(addBand(boards, stride, 6, sum, coding, true)));
}
