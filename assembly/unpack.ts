// Little-endian integers to byte cells. Whatever does not fit becomes 255, which no byte board allows: plain narrowing
// would turn -1 into a blank and 261 into a 5.
import { assertInWorkspace } from "./memory";

/** Eight 32-bit integers as 16-bit ones. Saturating keeps a misfit a misfit. */
function eightOf32(at: usize): v128 {
  return i16x8.narrow_i32x4_s(v128.load(at), v128.load(at, 16));
}

/** Four 64-bit integers as 32-bit ones, all ones where the upper half is not zero. */
function fourOf64(at: usize): v128 {
  const front = v128.load(at);
  const back = v128.load(at, 16);
  const upper = v128.shuffle<u32>(front, back, 1, 3, 5, 7);
  return v128.or(v128.shuffle<u32>(front, back, 0, 2, 4, 6), i32x4.ne(upper, i32x4.splat(0)));
}

function eightOf<Item>(at: usize): v128 {
  if (sizeof<Item>() == 1) return isSigned<Item>() ? v128.load8x8_s(at) : v128.load8x8_u(at);
  if (sizeof<Item>() == 2) return v128.load(at);
  if (sizeof<Item>() == 4) return eightOf32(at);
  return i16x8.narrow_i32x4_s(fourOf64(at), fourOf64(at + 32));
}

function sixteenCells<Item>(items: usize, subtrahend: v128, misfit: v128): v128 {
  const front = i16x8.min_u(i16x8.sub(eightOf<Item>(items), subtrahend), misfit);
  const back = i16x8.min_u(i16x8.sub(eightOf<Item>(items + 8 * sizeof<Item>()), subtrahend), misfit);
  return i8x16.narrow_i16x8_u(front, back);
}

function unpackAs<Item>(items: usize, count: u32, offset: u8, cells: usize): void {
  const subtrahend = i16x8.splat(offset);
  const misfit = i16x8.splat(255);
  // Three vectors a turn: the most whose overhang the workspace allows for.
  for (const end = cells + count; cells < end; cells += 48, items += 48 * sizeof<Item>()) {
    v128.store(cells, sixteenCells<Item>(items, subtrahend, misfit));
    v128.store(cells, sixteenCells<Item>(items + 16 * sizeof<Item>(), subtrahend, misfit), 16);
    v128.store(cells, sixteenCells<Item>(items + 32 * sizeof<Item>(), subtrahend, misfit), 32);
  }
}

/** Subtracts `offset` from each item on the way. */
export function unpack(items: usize, itemBytes: u32, signed: bool, count: u32, offset: u8, cells: usize): void {
  assertInWorkspace(items, count * itemBytes);
  assertInWorkspace(cells, count);
  if (itemBytes == 8) unpackAs<i64>(items, count, offset, cells);
  else if (itemBytes == 4) unpackAs<i32>(items, count, offset, cells);
  else if (itemBytes == 2) unpackAs<i16>(items, count, offset, cells);
  else if (signed) unpackAs<i8>(items, count, offset, cells);
  else unpackAs<u8>(items, count, offset, cells);
}
