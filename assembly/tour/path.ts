// Paths of up to 255 squares: every move a knight's, and every square visited.
import { columns, squares } from "./rules";

/** A byte a square, with room for a vector's overhang. */
const VISITED: usize = memory.data(256 + 16, 16);

/** All lanes whose bit is not among the first `remaining`. */
function pastTheEnd(remaining: u32): i32 {
  return remaining < 16 ? -1 << remaining : 0xffff0000;
}

/** Rows of eight squares. Multiplying by 2^15 / columns, after an offset that turns its rounding into a floor, divides.
 * That is exact up to 205 columns, and a wider board has one row and so no tour. */
function rowsOf(path: v128, reciprocal: v128, offset: v128): v128 {
  return i16x8.q15mulr_sat_s(i16x8.sub(i16x8.add(path, path), offset), reciprocal);
}

function movesAreLegal(path: usize): bool {
  const width = i16x8.splat(<i16>columns);
  const offset = i16x8.splat(<i16>(columns - 1));
  const reciprocal = i16x8.splat(<i16>(((1 << 14) + columns / 2) / columns));
  let legal = -1;
  for (let step: u32 = 0; step + 1 < squares; step += 8) {
    const from = v128.load8x8_u(path + step);
    const to = v128.load8x8_u(path + step, 1);
    const down = i16x8.sub(rowsOf(to, reciprocal, offset), rowsOf(from, reciprocal, offset));
    const across = i16x8.sub(i16x8.sub(to, from), i16x8.mul(down, width));
    const isLegal = i16x8.eq(i16x8.abs(i16x8.mul(down, across)), i16x8.splat(2));
    legal &= i16x8.bitmask(isLegal) | pastTheEnd(min<u32>(squares - 1 - step, 8));
  }
  return legal == -1;
}

/** As many steps as squares, so a path that misses none has no repeat and nothing out of range. */
export function isFullPath(path: usize): bool {
  for (let square: u32 = 0; square < squares; square += 16) v128.store(VISITED + square, i8x16.splat(0));
  let at = path;
  for (; at + 4 <= path + squares; at += 4) {
    store<i8>(load<u8>(at), -1, VISITED);
    store<i8>(load<u8>(at, 1), -1, VISITED);
    store<i8>(load<u8>(at, 2), -1, VISITED);
    store<i8>(load<u8>(at, 3), -1, VISITED);
  }
  for (; at < path + squares; at++) store<i8>(load<u8>(at), -1, VISITED);
  // The moves come between the byte stores and the vector loads, which would otherwise stall on them.
  if (!movesAreLegal(path)) return false;
  let visited = -1;
  for (let square: u32 = 0; square < squares; square += 16) {
    visited &= i8x16.bitmask(v128.load(VISITED + square)) | pastTheEnd(squares - square);
  }
  return visited == -1;
}
