// A tile is eight boards turned on their side: one vector a cell, one 16-bit lane a board, one bit a digit.
// A rule then costs the same for eight boards as scalar code pays for one.

export const TILE_BOARDS: u32 = 8;
export const VECTOR: usize = 16;

const BIT_OF_INDEX: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);
const BIT_OF_DIGIT: usize = memory.data<u8>([0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0], 16);

function zipLow8(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
function zipHigh8(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
function zipLow16(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}
function zipHigh16(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}
function zipLow32(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 0, 4, 1, 5);
}
function zipHigh32(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(a, b, 2, 6, 3, 7);
}

/**
 * Stores the masks of two cells of eight boards.
 *
 * With `nineDigits`, the high byte is the digit less 8, saturated: 1 for a nine, and more than 1 only for a cell out of
 * range. That saves a swizzle and makes the range check free. Otherwise sixteen digits from `first` get a bit each.
 */
function storeMasks(to: usize, digits: v128, nineDigits: bool, bits: v128, eight: v128, first: v128): void {
  const index = nineDigits ? digits : i8x16.sub(digits, first);
  const low = i8x16.swizzle(bits, index);
  const high = nineDigits ? i8x16.sub_sat_u(digits, eight) : i8x16.swizzle(bits, i8x16.sub(index, eight));
  v128.store(to, zipLow8(low, high));
  v128.store(to, zipHigh8(low, high), VECTOR);
}

/** Eight cells of two boards, interleaved. */
function twoBoards(at: usize, stride: usize): v128 {
  return zipLow8(v128.load64_zero(at), v128.load64_zero(at + stride));
}

/**
 * Transposes `cellCount` cells, rounded up to 8, in three rounds of interleaving. Sixteen cells a turn would halve the
 * loads, but spill as many registers.
 */
function transpose(
  boards: usize,
  stride: usize,
  cellCount: usize,
  tile: usize,
  nineDigits: bool,
  firstDigit: u8,
): void {
  const bits = v128.load(nineDigits ? BIT_OF_DIGIT : BIT_OF_INDEX);
  const eight = i8x16.splat(8);
  const first = i8x16.splat(firstDigit);
  for (let at = boards; at < boards + cellCount; at += 8, tile += 8 * VECTOR) {
    const boards01 = twoBoards(at, stride);
    const boards23 = twoBoards(at + 2 * stride, stride);
    const boards45 = twoBoards(at + 4 * stride, stride);
    const boards67 = twoBoards(at + 6 * stride, stride);
    storeFour(tile, zipLow16(boards01, boards23), zipLow16(boards45, boards67), nineDigits, bits, eight, first);
    storeFour(tile + 64, zipHigh16(boards01, boards23), zipHigh16(boards45, boards67), nineDigits, bits, eight, first);
  }
}

/** Stores four cells, given those of boards 0 to 3 and of boards 4 to 7. */
function storeFour(to: usize, low: v128, high: v128, nineDigits: bool, bits: v128, eight: v128, first: v128): void {
  storeMasks(to, zipLow32(low, high), nineDigits, bits, eight, first);
  storeMasks(to + 2 * VECTOR, zipHigh32(low, high), nineDigits, bits, eight, first);
}

/** Any boards, for the sixteen digits from `firstDigit`. Other digits count as blanks. */
export function loadTile(boards: usize, cellCount: usize, firstDigit: u8, tile: usize): void {
  transpose(boards, cellCount, cellCount, tile, false, firstDigit);
}

/** 9x9 boards. A mask above 511 marks a cell out of range. */
export function loadNineTile(boards: usize, tile: usize): void {
  transpose(boards, 81, 80, tile, true, 1);
  // The 81st cell is gathered on its own, since a sixth round would do sixteen cells' work for it.
  let last = v128.load8_splat(boards, 80);
  last = v128.load8_lane(boards, last, 1, 80 + 81);
  last = v128.load8_lane(boards, last, 2, 80 + 81 * 2);
  last = v128.load8_lane(boards, last, 3, 80 + 81 * 3);
  last = v128.load8_lane(boards, last, 4, 80 + 81 * 4);
  last = v128.load8_lane(boards, last, 5, 80 + 81 * 5);
  last = v128.load8_lane(boards, last, 6, 80 + 81 * 6);
  last = v128.load8_lane(boards, last, 7, 80 + 81 * 7);
  storeMasks(tile + 80 * VECTOR, last, true, v128.load(BIT_OF_DIGIT), i8x16.splat(8), last);
}

/** Writes a tile's eight verdicts, held one to a 16-bit lane. */
export function storeVerdicts(to: usize, verdicts: v128): void {
  v128.store64_lane(to, i8x16.narrow_i16x8_u(verdicts, verdicts), 0);
}
