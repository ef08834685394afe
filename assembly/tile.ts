// A tile is eight boards turned on their side: one vector a cell, one 16-bit lane a board, one bit a digit.
// A rule then costs the same for eight boards as scalar code pays for one.
import { zipHigh16, zipHigh32, zipHigh8, zipLow16, zipLow32, zipLow8 } from "./zip";

export const TILE_BOARDS: u32 = 8;
export const VECTOR: usize = 16;

const BIT_OF_INDEX: usize = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], 16);

/** Stores the masks of two cells of eight boards. Sixteen digits from `first` get a bit each. */
function storeMasks(to: usize, digits: v128, bits: v128, eight: v128, first: v128): void {
  const index = i8x16.sub(digits, first);
  const low = i8x16.swizzle(bits, index);
  const high = i8x16.swizzle(bits, i8x16.sub(index, eight));
  v128.store(to, zipLow8(low, high));
  v128.store(to, zipHigh8(low, high), VECTOR);
}

/** Stores four cells, given those of boards 0 to 3 and of boards 4 to 7. */
function storeFour(to: usize, low: v128, high: v128, bits: v128, eight: v128, first: v128): void {
  storeMasks(to, zipLow32(low, high), bits, eight, first);
  storeMasks(to + 2 * VECTOR, zipHigh32(low, high), bits, eight, first);
}

/** Eight cells of two boards, interleaved. */
function twoBoards(at: usize, stride: usize): v128 {
  return zipLow8(v128.load64_zero(at), v128.load64_zero(at + stride));
}

/**
 * Transposes `cellCount` cells, rounded up to 8, for the sixteen digits from `firstDigit`. Other digits count as blanks.
 * Sixteen cells a turn would halve the loads, but spill as many registers.
 */
export function loadTile(boards: usize, cellCount: usize, firstDigit: u8, tile: usize): void {
  const bits = v128.load(BIT_OF_INDEX);
  const eight = i8x16.splat(8);
  const first = i8x16.splat(firstDigit);
  for (let at = boards; at < boards + cellCount; at += 8, tile += 8 * VECTOR) {
    const boards01 = twoBoards(at, cellCount);
    const boards23 = twoBoards(at + 2 * cellCount, cellCount);
    const boards45 = twoBoards(at + 4 * cellCount, cellCount);
    const boards67 = twoBoards(at + 6 * cellCount, cellCount);
    storeFour(tile, zipLow16(boards01, boards23), zipLow16(boards45, boards67), bits, eight, first);
    storeFour(tile + 4 * VECTOR, zipHigh16(boards01, boards23), zipHigh16(boards45, boards67), bits, eight, first);
  }
}

/** Writes a tile's eight verdicts, held one to a 16-bit lane. */
export function storeVerdicts(to: usize, verdicts: v128): void {
  v128.store64_lane(to, i8x16.narrow_i16x8_u(verdicts, verdicts), 0);
}
