// Zstandard's bit streams are read from their end. A place in one is the number of bits that are left.
import { require } from "../copy";

export function highestBit(value: u32): u32 {
  return 31 - clz(value);
}

/** The last byte has a set bit above those that count. */
export function bitsIn(stream: usize, end: usize): i32 {
  require(stream < end && load<u8>(end - 1) != 0);
  return <i32>(8 * (end - 1 - stream) + highestBit(load<u8>(end - 1)));
}

/** The next 57 bits or more, from the top down. Those from before the stream's start are noise, so readers check where they end. */
export function peek(stream: usize, left: i32): u64 {
  return load<u64>(stream + ((left - 57) >> 3)) << (-left & 7);
}

/** In two steps, since a shift by 64 shifts nothing. */
export function top(bits: u64, count: u32): u32 {
  return <u32>((bits >> 1) >> (count ^ 63));
}
