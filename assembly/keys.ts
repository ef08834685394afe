// A 96-bit key for each valid board: equal for equal boards, or for boards equal up to symmetry.
import { assertInWorkspace } from "./memory";
import { canonicalSudoku } from "./sudoku/canonical";
import { canonicalTour, tourAsGrid } from "./tour/canonical";
import { columns, rows, squares } from "./tour/rules";
import { VALID } from "./verdicts";

export const KEY_BYTES: usize = 12;

/** A bijection in which every input bit reaches every output bit. */
function scramble(value: u64): u64 {
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93;
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93;
  return value ^ (value >> 32);
}

/**
 * Two sums take in every word, each salted by its place in its own way, so a collision must happen in both. Unlike a
 * chain, a sum lets the multiplications of all the words overlap.
 */
function writeKey(bytes: usize, length: u32, shape: u32, to: usize): void {
  let firstSalt = scramble(<u64>shape + 1);
  let secondSalt = scramble(~(<u64>shape));
  let first: u64 = 0;
  let second: u64 = 0;
  for (let at: u32 = 0; at < length; at += 8) {
    let word = load<u64>(bytes + at);
    if (length - at < 8) word &= ((<u64>1) << ((length - at) * 8)) - 1;
    first += scramble(word ^ (firstSalt += 0x9e3779b97f4a7c15));
    second += scramble(rotl<u64>(word, 29) + (secondSalt += 0xc2b2ae3d27d4eb4f));
  }
  store<u64>(to, first);
  store<u32>(to, <u32>second, 8);
}

/** `symmetryBoxRows` is the height of a box, or 0 to compare boards as they are. */
export function sudokuKeys(
  boards: usize,
  width: u32,
  count: u32,
  side: u32,
  symmetryBoxRows: u32,
  verdicts: usize,
  keys: usize,
): void {
  const bytes = side * side * width;
  assertInWorkspace(boards, count * bytes);
  assertInWorkspace(keys, count * KEY_BYTES);
  for (let at = verdicts; at < verdicts + count; at++, boards += bytes, keys += KEY_BYTES) {
    if (load<u8>(at) != VALID) continue;
    writeKey(symmetryBoxRows ? canonicalSudoku(boards, side, symmetryBoxRows) : boards, bytes, side, keys);
  }
}

export function tourKeys(tours: usize, width: u32, count: u32, symmetry: bool, verdicts: usize, keys: usize): void {
  assertInWorkspace(tours, count * squares * width);
  assertInWorkspace(keys, count * KEY_BYTES);
  const shape = symmetry ? (min(rows, columns) << 16) | max(rows, columns) : (rows << 16) | columns;
  for (let at = verdicts; at < verdicts + count; at++, tours += squares * width, keys += KEY_BYTES) {
    if (load<u8>(at) != VALID) continue;
    const grid = width == 1 ? tourAsGrid<u8>(tours) : tourAsGrid<i32>(tours);
    writeKey(symmetry ? canonicalTour(grid) : grid, squares * 4, shape, keys);
  }
}
