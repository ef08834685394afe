// Parquet's levels and dictionary indices. They are stored in runs: one number repeated, or numbers packed side by side.
// A column of lists has three of them for each cell.
import { require } from "./copy";

// For each of eight packed numbers: the two bytes that hold it, and the factor that moves it to the upper one.
const PAIRS: usize = memory.data(16, 16);
const FACTORS: usize = memory.data(16, 16);

function prepareBytes(width: u32): void {
  for (let lane: u32 = 0, bit: u32 = 0; lane < 8; lane++, bit += width) {
    store<u16>(PAIRS + 2 * lane, 0x0100 + 0x0101 * (bit >> 3));
    store<u16>(FACTORS + 2 * lane, (<u32>256) >> (bit & 7));
  }
}

function unpackBytes(at: usize, width: u32, to: usize, end: usize): void {
  const pairs = v128.load(PAIRS);
  const factors = v128.load(FACTORS);
  const mask = i16x8.splat(<i16>(((<u32>1) << width) - 1));
  for (; to < end; to += 8, at += width) {
    const numbers = v128.and(i16x8.shr_u(i16x8.mul(i8x16.swizzle(v128.load(at), pairs), factors), 8), mask);
    v128.store64_lane(to, i8x16.narrow_i16x8_u(numbers, numbers), 0);
  }
}

function numberAt(at: usize, bit: u32, width: u32): u32 {
  return <u32>((load<u64>(at) >> bit) & (((<u64>1) << width) - 1));
}

function unpackWords(at: usize, width: u32, to: usize, end: usize): void {
  for (let bit: u32 = 0; to < end; to += 4, at += (bit + width) >> 3, bit = (bit + width) & 7)
    store<u32>(to, numberAt(at, bit, width));
}

function readRunsOf<Item>(at: usize, end: usize, width: u32, to: usize, limit: usize): void {
  while (to < limit) {
    let head: u32 = 0;
    for (let shift: u32 = 0, byte: u32 = 128; byte >= 128; shift += 7) {
      require(shift < 32);
      byte = load<u8>(at++);
      head |= (byte & 127) << shift;
    }
    const isPacked = (head & 1) != 0;
    const count = min(<u64>(head >> 1) * (isPacked ? 8 : 1), <u64>((limit - to) / sizeof<Item>()));
    const bytes = ((isPacked ? count : 1) * width + 7) >> 3;
    require(bytes + at <= <u64>end);
    const after = to + <usize>count * sizeof<Item>();
    if (!isPacked) {
      const repeated = v128.splat<Item>(<Item>numberAt(at, 0, 8 * <u32>bytes));
      for (; to < after; to += 16) v128.store(to, repeated);
    } else if (sizeof<Item>() == 1) unpackBytes(at, width, to, after);
    else unpackWords(at, width, to, after);
    at += <usize>bytes;
    to = after;
  }
}

export let lowest: u32 = 0;
export let highest: u32 = 0;

function findBounds<Item>(at: usize, end: usize): void {
  let low = v128.splat<Item>(load<Item>(at));
  let high = low;
  v128.store(end, low);
  for (; at < end; at += 16) {
    low = v128.min<Item>(low, v128.load(at));
    high = v128.max<Item>(high, v128.load(at));
  }
  v128.store(end, low);
  v128.store(end, high, 16);
  lowest = u32.MAX_VALUE;
  highest = 0;
  for (let lane = end; lane < end + 16; lane += sizeof<Item>()) {
    lowest = min<u32>(lowest, load<Item>(lane));
    highest = max<u32>(highest, load<Item>(lane, 16));
  }
}

/** Writes `count` numbers, as bytes if they are up to 8 bits wide and else as words, and finds their bounds. Or it traps. */
export function readRuns(at: usize, size: u32, width: u32, to: usize, count: u32): void {
  require(width <= 32);
  if (width <= 8) {
    prepareBytes(width);
    readRunsOf<u8>(at, at + size, width, to, to + count);
    findBounds<u8>(to, to + count);
  } else {
    readRunsOf<u32>(at, at + size, width, to, to + 4 * count);
    findBounds<u32>(to, to + 4 * count);
  }
}

/** Writes the index of each zero byte as a word, and returns how many there are. */
export function findZeros(bytes: usize, count: u32, to: usize): u32 {
  let found: u32 = 0;
  v128.store(bytes + count, i8x16.splat(1));
  for (let index: u32 = 0; index < count; index += 16) {
    for (let zeros = i8x16.bitmask(i8x16.eq(v128.load(bytes + index), i8x16.splat(0))); zeros; zeros &= zeros - 1)
      store<u32>(to + 4 * found++, index + ctz(zeros));
  }
  return found;
}

/** Replaces each byte by its entry in a table, whose length is rounded up to 16. */
export function translate(bytes: usize, count: u32, table: usize, entries: u32): void {
  for (const end = bytes + count; bytes < end; bytes += 16) {
    const indices = v128.load(bytes);
    let found = i8x16.swizzle(v128.load(table), indices);
    for (let first: u32 = 16; first < entries; first += 16)
      found = v128.or(found, i8x16.swizzle(v128.load(table + first), i8x16.sub(indices, i8x16.splat(<i8>first))));
    v128.store(bytes, found);
  }
}
