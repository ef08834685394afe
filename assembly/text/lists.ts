// Cells with fixed text between them, a vector at a time: "5 3 . | . 7", or "[0,59,38],[37,".
//
// One-character cells lie at fixed places in a template. Numbers do too, once each has been squeezed into one byte.
// Fields that may be empty have no fixed places, and are counted by their separators.
import { assertInScratch, SCRATCH } from "../memory";
import { ARGUMENT, BOUND, COLUMNS, FIXED, PICKS, ROWS, SEPARATOR, STEP_BYTES, TARGET, TEMPLATE } from "./steps";
import { MISMATCH, sixteenSymbols } from "./tokens";

/** The last of the steps that hold a list's template. */
export function lastOfList(step: usize): usize {
  return step + ((load<u32>(step, ARGUMENT) + 15) >> 4) * STEP_BYTES;
}

function departures(part: usize, text: v128): u32 {
  return ~i8x16.bitmask(i8x16.eq(text, v128.load(part, TEMPLATE))) & load<u32>(part, FIXED);
}

/** Like `numberList`, this writes past its cells, where later ones will land or a batch has room to spare. */
export function symbolList(step: usize, at: usize, cells: usize, rangesEnd: usize): usize {
  const after = at + load<u32>(step, ARGUMENT);
  const zero = i8x16.splat(48);
  const bound = v128.load8_splat(step, BOUND);
  for (let part = step + STEP_BYTES; at < after; at += 16, part += STEP_BYTES) {
    const text = v128.load(at);
    const picked = i8x16.swizzle(text, v128.load(part, PICKS));
    if (departures(part, text) || v128.any_true(i8x16.sub_sat_u(i8x16.sub(picked, zero), bound))) return MISMATCH;
    if (!i8x16.all_true(sixteenSymbols(picked, cells + load<u32>(part, TARGET), rangesEnd))) return MISMATCH;
  }
  return after;
}

/** For each byte, the indices of its set bits in order. */
const SET_BITS: usize = memory.data(256 * 8, 8);
for (let byte: usize = 0; byte < 256; byte++) {
  for (let bits = byte, to = SET_BITS + byte * 8; bits != 0; bits &= bits - 1) store<u8>(to++, ctz(bits));
}

// Tables by digit. Any other character looks up zero.
const IS_DIGIT: usize = memory.data<i8>([-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0], 16);
const TENS: usize = memory.data<u8>([0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0], 16);
const MAY_LEAD: usize = memory.data<i8>([0, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0], 16);
/** "0", the highest byte that is no number, and the mark of one that is. Loaded, since V8 would build them at every use. */
const CONSTANTS: usize = memory.data<u8>([48, 127, 128]);

export function allowLeadingZeros(isAllowed: bool): void {
  store<i8>(MAY_LEAD, isAllowed ? -1 : 0);
}

export function allowsLeadingZeros(): bool {
  return load<i8>(MAY_LEAD) != 0;
}

/** Writes the bytes of a vector's lower half that have a bit in `kept`, and returns the address after them. */
function writeKept(to: usize, bytes: v128, kept: u32): usize {
  v128.store64_lane(to, i8x16.swizzle(bytes, v128.load64_zero(kept * 8, SET_BITS)), 0);
  return to + popcnt(kept);
}

/** The lane of the kept byte that has `rank` others before it. */
function laneOfKept(front: u32, back: u32, rank: usize): u32 {
  const inFront = <usize>popcnt(front);
  return rank < inFront ? load<u8>(front * 8 + rank, SET_BITS) : 8 + load<u8>(back * 8 + rank - inFront, SET_BITS);
}

/** In each lane, the byte before that of `bytes`. `earlier` is the vector before it. */
function oneBack(earlier: v128, bytes: v128): v128 {
  return i8x16.shuffle(earlier, bytes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

/**
 * Copies text to SCRATCH until `length` bytes are there, and returns the address after the last byte it used. A number
 * of one or two digits becomes one byte, its value plus 128. A longer one becomes several, which no template allows.
 */
function squeeze(at: usize, length: u32): usize {
  assertInScratch(SCRATCH + length + 24);
  const zero = v128.load8_splat(CONSTANTS);
  const highestText = v128.load8_splat(CONSTANTS, 1);
  const mark = v128.load8_splat(CONSTANTS, 2);
  const isDigit = v128.load(IS_DIGIT);
  let earlier = mark;
  let to = SCRATCH;
  while (true) {
    const text = v128.load(at);
    const digits = i8x16.sub(text, zero);
    const before = oneBack(earlier, digits);
    const next = i8x16.sub(v128.load(at, 1), zero);
    earlier = digits;
    const leads = v128.and(i8x16.swizzle(v128.load(MAY_LEAD), digits), i8x16.swizzle(isDigit, next));
    const kept = ~i8x16.bitmask(v128.andnot(leads, i8x16.swizzle(isDigit, before)));
    const numbers = i8x16.add(v128.or(digits, mark), i8x16.swizzle(v128.load(TENS), before));
    const bytes = v128.bitselect(numbers, i8x16.min_u(text, highestText), i8x16.swizzle(isDigit, digits));
    const front = kept & 0xff;
    const back = (kept >> 8) & 0xff;
    const middle = writeKept(to, bytes, front);
    const end = writeKept(middle, v128.shuffle<u64>(bytes, bytes, 1, 1), back);
    const last = SCRATCH + length - 1;
    if (end > last) return at + laneOfKept(front, back, last - to) + 1;
    to = end;
    at += 16;
  }
}

/** `offset` is at most 99, so a number below it wraps round to a cell out of range. */
export function numberList(step: usize, at: usize, cells: usize, offset: u8): usize {
  const length = load<u32>(step, ARGUMENT);
  const after = squeeze(at, length);
  const subtrahend = i8x16.splat(<i8>(128 + offset));
  for (let from = SCRATCH, part = step + STEP_BYTES; from < SCRATCH + length; from += 16, part += STEP_BYTES) {
    const bytes = v128.load(from);
    const picked = i8x16.swizzle(bytes, v128.load(part, PICKS));
    if (departures(part, bytes) | (i8x16.bitmask(picked) ^ 0xffff)) return MISMATCH;
    v128.store(cells + load<u32>(part, TARGET), i8x16.sub(picked, subtrahend));
  }
  return after;
}

/** Algebraic squares: each number is a rank, with its file in the byte before. Ranks count from the last row. */
export function squareList(step: usize, at: usize, cells: usize): usize {
  const length = load<u32>(step, ARGUMENT);
  const after = squeeze(at, length);
  const firstFile = v128.load8_splat(step, BOUND);
  const rows = v128.load8_splat(step, ROWS);
  const columns = v128.load8_splat(step, COLUMNS);
  const highestRank = v128.or(rows, v128.load8_splat(CONSTANTS, 2));
  // There is no multiplication of bytes. Each product fits in one, so two can share a wider lane.
  const rowLength = i16x8.extend_low_i8x16_u(columns);
  for (let from = SCRATCH, part = step + STEP_BYTES; from < SCRATCH + length; from += 16, part += STEP_BYTES) {
    const bytes = v128.load(from);
    const picks = v128.load(part, PICKS);
    const row = i8x16.sub(highestRank, i8x16.swizzle(bytes, picks));
    const column = i8x16.sub(i8x16.swizzle(v128.load(from - 1), picks), firstFile);
    const toNearestEdge = i8x16.min_u(i8x16.sub_sat_u(rows, row), i8x16.sub_sat_u(columns, column));
    if (departures(part, bytes) || !i8x16.all_true(toNearestEdge)) return MISMATCH;
    v128.store(cells + load<u32>(part, TARGET), i8x16.add(i16x8.mul(row, rowLength), column));
  }
  return after;
}

/**
 * Numbers of one or two digits with one byte between them, where an empty field is a blank: "5,3,,,12". Each byte that is no
 * digit ends a field, and yields the number that it follows. A cell out of range departs, and so does a list with no digit.
 */
export function fieldList(step: usize, start: usize, to: usize, offset: u8): usize {
  const count = load<u32>(step, ARGUMENT);
  const last = to + count - 1;
  const separator = v128.load8_splat(step, SEPARATOR);
  const highest = v128.load8_splat(step, BOUND);
  const subtrahend = i8x16.splat(<i8>offset);
  const zero = v128.load8_splat(CONSTANTS);
  const isDigit = v128.load(IS_DIGIT);
  let earlier = v128.load8_splat(CONSTANTS, 2);
  let earlierBefore = earlier;
  let at = start;
  while (true) {
    const text = v128.load(at);
    const digits = i8x16.sub(text, zero);
    const before = oneBack(earlier, digits);
    const twoBefore = oneBack(earlierBefore, before);
    earlier = digits;
    earlierBefore = before;
    const followsDigit = i8x16.swizzle(isDigit, before);
    const numbers = i8x16.add(before, i8x16.swizzle(v128.load(TENS), twoBefore));
    const values = v128.and(i8x16.sub(numbers, subtrahend), followsDigit);

    const ends = i8x16.bitmask(i8x16.swizzle(isDigit, digits)) ^ 0xffff;
    const thirdDigits = ~ends & i8x16.bitmask(v128.and(followsDigit, i8x16.swizzle(isDigit, twoBefore)));
    const badNumbers = thirdDigits | (ends & i8x16.bitmask(i8x16.gt_u(values, highest)));
    const strangers = ends & ~i8x16.bitmask(i8x16.eq(text, separator));
    const front = ends & 0xff;
    const back = ends >> 8;
    const end = writeKept(writeKept(to, values, front), v128.shuffle<u64>(values, values, 1, 1), back);
    if (end > last) {
      // What ends the last field is for the next step to match.
      const lane = laneOfKept(front, back, last - to);
      const isClean = <u32>ctz(strangers) >= lane && <u32>ctz(badNumbers) > lane;
      return isClean && at + lane - start >= count ? at + lane : MISMATCH;
    }
    if (strangers | badNumbers) return MISMATCH;
    to = end;
    at += 16;
  }
}
