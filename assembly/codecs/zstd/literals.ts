// The literals of a block (RFC 8878, 3.1.1.3.1 and 4.2).
import { SCRATCH } from "../../memory";
import { require } from "../copy";
import { bitsIn, highestBit, peek, top } from "./bits";
import {
  buildTable,
  logAt,
  NEXT_BITS,
  nextState,
  readCounts,
  STATE_BYTES,
  STATES,
  TABLE_BYTES,
  VALUE_BASE,
} from "./states";

export const MAX_BLOCK_BYTES: u32 = 128 * 1024;
export const LITERALS: usize = SCRATCH;
export let literalCount: u32 = 0;

const LONGEST_CODE: u32 = 11;
/** For each value of the next eleven bits: the length of the code that they start with, and its byte. */
const CODES: usize = memory.data(2 << LONGEST_CODE, 2);
const WEIGHTS: usize = memory.data(256 + 2);
const WEIGHT_TABLE: usize = memory.data(<i32>TABLE_BYTES, 8);
const NO_EXTRA_BITS: usize = memory.data(LONGEST_CODE + 1);
let hasCodes = false;

export function forgetCodes(): void {
  hasCodes = false;
}

/** Two states take turns until the stream runs out. Returns how many weights they gave. */
function readPackedWeights(at: usize, end: usize): u32 {
  const log = logAt(at);
  const stream = readCounts(at, 6, LONGEST_CODE + 1);
  buildTable(WEIGHT_TABLE, log, LONGEST_CODE + 1, NO_EXTRA_BITS, 0);
  let left = bitsIn(stream, end);
  let state = WEIGHT_TABLE + STATES + top(peek(stream, left), log) * STATE_BYTES;
  let other = WEIGHT_TABLE + STATES + top(peek(stream, left - log), log) * STATE_BYTES;
  let count: u32 = 0;
  for (left -= 2 * log; left >= 0;) {
    require(count < 254);
    store<u8>(WEIGHTS + count++, load<u32>(state, VALUE_BASE));
    const bits = <u32>load<u8>(state, NEXT_BITS);
    const next = nextState(WEIGHT_TABLE, state, top(peek(stream, left), bits));
    left -= bits;
    state = other;
    other = next;
  }
  store<u8>(WEIGHTS + count, load<u32>(state, VALUE_BASE));
  return count + 1;
}

/** The last byte's weight is not stored: it is what brings the total to a power of two. */
function buildCodes(stored: u32): void {
  let total: u32 = 0;
  for (let byte: u32 = 0; byte < stored; byte++) total += (1 << (<u32>load<u8>(WEIGHTS + byte))) >> 1;
  const longest = highestBit(total) + 1;
  const rest = (1 << longest) - total;
  require(total > 0 && longest <= LONGEST_CODE && popcnt(rest) == 1);
  store<u8>(WEIGHTS + stored, highestBit(rest) + 1);
  let code = CODES;
  for (let weight: u32 = 1; weight <= longest; weight++) {
    const length = longest + 1 - weight;
    for (let byte: u32 = 0; byte <= stored; byte++) {
      if (load<u8>(WEIGHTS + byte) != weight) continue;
      for (const end = code + (2 << (LONGEST_CODE - length)); code < end; code += 2)
        store<u16>(code, (byte << 8) | length);
    }
  }
  hasCodes = true;
}

/** Returns the address after the weights. */
function readCodes(at: usize): usize {
  const head = <u32>load<u8>(at++);
  const isPacked = head < 128;
  const stored = isPacked ? readPackedWeights(at, at + head) : readNibbles(at, head - 127);
  buildCodes(stored);
  return at + (isPacked ? head : (stored + 1) >> 1);
}

function readNibbles(at: usize, stored: u32): u32 {
  for (let byte: u32 = 0; byte < stored; byte++)
    store<u8>(WEIGHTS + byte, (load<u8>(at + (byte >> 1)) >> (byte & 1 ? 0 : 4)) & 15);
  return stored;
}

/** Writes the byte of the first code in `bits`, and returns the code's length. */
function decodeOne(bits: u64, to: usize): u32 {
  const code = 2 * <usize>(bits >> (64 - LONGEST_CODE));
  store<u8>(to, load<u8>(code, CODES + 1));
  return load<u8>(code, CODES);
}

/** As many as one look at the stream is sure to hold. Returns the bits left. */
function decodeFive(stream: usize, left: i32, to: usize): i32 {
  const bits = peek(stream, left);
  let used = decodeOne(bits, to);
  used += decodeOne(bits << used, to + 1);
  used += decodeOne(bits << used, to + 2);
  used += decodeOne(bits << used, to + 3);
  return left - used - decodeOne(bits << used, to + 4);
}

function decodeRest(stream: usize, left: i32, to: usize, end: usize): void {
  for (; to < end; to++) left -= decodeOne(peek(stream, left), to);
  require(left == 0);
}

/** The streams take turns, so that the processor can work on all four at once. */
function decodeFourStreams(at: usize, end: usize): void {
  const first = at + 6;
  const second = first + load<u16>(at);
  const third = second + load<u16>(at, 2);
  const fourth = third + load<u16>(at, 4);
  const part = (literalCount + 3) >> 2;
  require(part * 3 <= literalCount);
  let left4 = bitsIn(fourth, end);
  let left3 = bitsIn(third, fourth);
  let left2 = bitsIn(second, third);
  let left1 = bitsIn(first, second);
  let to = LITERALS;
  for (const last = LITERALS + literalCount - 3 * part - 5; to <= last; to += 5) {
    left1 = decodeFive(first, left1, to);
    left2 = decodeFive(second, left2, to + part);
    left3 = decodeFive(third, left3, to + 2 * part);
    left4 = decodeFive(fourth, left4, to + 3 * part);
  }
  decodeRest(first, left1, to, LITERALS + part);
  decodeRest(second, left2, to + part, LITERALS + 2 * part);
  decodeRest(third, left3, to + 2 * part, LITERALS + 3 * part);
  decodeRest(fourth, left4, to + 3 * part, LITERALS + literalCount);
}

const enum Type {
  Raw,
  Repeated,
  Coded,
  CodedAsBefore,
}

/** Fills LITERALS, and returns the address after their section. */
export function readLiterals(at: usize, blockEnd: usize): usize {
  const head = load<u64>(at);
  const type = (<i32>head) & 3;
  const format = ((<u32>head) >> 2) & 3;
  if (type <= Type.Repeated) {
    const headBytes: u32 = format & 1 ? 2 + (format >> 1) : 1;
    literalCount = ((<u32>head) & ((1 << (8 * headBytes)) - 1)) >> (headBytes == 1 ? 3 : 4);
    at += headBytes;
    const end = at + (type == Type.Raw ? literalCount : 1);
    require(literalCount <= MAX_BLOCK_BYTES && end <= blockEnd);
    if (type == Type.Raw) memory.copy(LITERALS, at, literalCount);
    else memory.fill(LITERALS, load<u8>(at), literalCount);
    return end;
  }
  const sizeBits = 6 + 4 * max<u32>(1, format);
  const mask: u32 = (1 << sizeBits) - 1;
  literalCount = (<u32>(head >> 4)) & mask;
  at += (4 + 2 * sizeBits) >> 3;
  const end = at + ((<u32>(head >> (4 + sizeBits))) & mask);
  require(literalCount <= MAX_BLOCK_BYTES && end <= blockEnd && (hasCodes || type == Type.Coded));
  if (type == Type.Coded) at = readCodes(at);
  if (format == 0) decodeRest(at, bitsIn(at, end), LITERALS, LITERALS + literalCount);
  else decodeFourStreams(at, end);
  return end;
}
