// The hashes of a table's values, where a value is compared as it is written but for its case. `hashOfText` in
// src/io/hash.ts is the plain twin.
import { assertInWorkspace } from "../memory";

/** Three words, and a fourth that is 1 if they were written. */
const HASH_BYTES: usize = 16;

function scramble(value: u32): u32 {
  value = (value ^ (value >> 16)) * 0x21f0aaad;
  value = (value ^ (value >> 15)) * 0x735a2d97;
  return value ^ (value >> 15);
}

/** For four bytes of ASCII. A byte's top bit shows after the first sum whether it is "A" or more, and after the second whether it is past "Z". */
function inLowerCase(word: u32): u32 {
  return word | (((word + 0x3f3f3f3f) & ~(word + 0x25252525) & 0x80808080) >> 2);
}

/** Padding, a sign or a mark at the start, and the signs of a fraction or a time, all give it another spelling. */
function isAsWritten(start: usize, end: usize): bool {
  const first = load<u8>(start);
  if (first < 48 || load<u8>(end - 1) <= 32) return false;
  for (let at = start; first <= 57 && at < end; at++) {
    const byte = load<u8>(at);
    if (byte == 46 || byte == 58 || (byte | 32) == 101) return false;
  }
  return true;
}

function writeHash(at: usize, end: usize, to: usize): bool {
  let a = scramble(~(<u32>(end - at)));
  let b = <u32>(end - at);
  let c: u32 = 0;
  let bits: u32 = 0;
  for (; at < end; at += 4) {
    const word = load<u32>(at) & ((<u32>-1) >> (32 - 8 * min<u32>(4, <u32>(end - at))));
    bits |= word;
    a = scramble(a ^ inLowerCase(word));
    b = scramble(b + a);
    c = scramble(c ^ b);
  }
  store<u32>(to, scramble(a ^ c));
  store<u32>(to, b, 4);
  store<u32>(to, c, 8);
  return (bits & 0x80808080) == 0;
}

export function hashFields(text: usize, spans: usize, count: u32, hashes: usize): void {
  assertInWorkspace(hashes, count * HASH_BYTES);
  for (const last = hashes + count * HASH_BYTES; hashes < last; spans += 8, hashes += HASH_BYTES) {
    const start = text + load<u32>(spans);
    const end = text + load<u32>(spans, 4);
    store<u32>(hashes, <u32>(end > start && isAsWritten(start, end) && writeHash(start, end, hashes)), 12);
  }
}
