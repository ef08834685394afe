// Finite state entropy tables (RFC 8878, 4.1). A state gives a value, and says how to find the next state.
import { require } from "../copy";
import { highestBit } from "./bits";

// A state's parts. The value is its base plus its extra bits, and the next state likewise.
export const VALUE_BASE: usize = 0;
const NEXT_BASE: usize = 4;
export const EXTRA_BITS: usize = 6;
export const NEXT_BITS: usize = 7;
export const STATE_BYTES: u32 = 8;

// A table is its log, which is the bits of a first state, and then the states.
export const STATES: usize = 8;
export const TABLE_BYTES: usize = STATES + 512 * STATE_BYTES;

const MAX_SYMBOLS: u32 = 64;
/** How many states each symbol has. -1 is one state, placed last. */
export const COUNTS: usize = memory.data(<i32>MAX_SYMBOLS * 2, 2);
const BASES: usize = memory.data(<i32>MAX_SYMBOLS * 4, 4);

/** From the COUNTS of `symbols` symbols. Each one's values follow those of the one before, from `firstValue` on. */
export function buildTable(table: usize, log: u32, symbols: u32, extraBits: usize, firstValue: u32): void {
  const size: u32 = 1 << log;
  const states = table + STATES;
  let free = size;
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    if (load<i16>(COUNTS + 2 * symbol) < 0) store<u32>(states + --free * STATE_BYTES, symbol);
    store<u32>(BASES + 4 * symbol, firstValue);
    firstValue += 1 << (<u32>load<u8>(extraBits + symbol));
  }
  const step = (size >> 1) + (size >> 3) + 3;
  for (let symbol: u32 = 0, index: u32 = 0; symbol < symbols; symbol++) {
    const count = <i32>load<i16>(COUNTS + 2 * symbol);
    if (count < 0) store<i16>(COUNTS + 2 * symbol, 1);
    for (let placed = 0; placed < count; placed++) {
      store<u32>(states + index * STATE_BYTES, symbol);
      do index = (index + step) & (size - 1);
      while (index >= free);
    }
  }
  for (let state = states; state < states + size * STATE_BYTES; state += STATE_BYTES) {
    const symbol = load<u32>(state);
    const rank = <u32>load<u16>(COUNTS + 2 * symbol);
    store<u16>(COUNTS + 2 * symbol, rank + 1);
    const bits = log - highestBit(rank);
    store<u32>(state, load<u32>(BASES + 4 * symbol), VALUE_BASE);
    store<u16>(state, (rank << bits) - size, NEXT_BASE);
    store<u8>(state, load<u8>(extraBits + symbol), EXTRA_BITS);
    store<u8>(state, bits, NEXT_BITS);
  }
  store<u32>(table, log);
}

/** A stored table starts with it. */
export function logAt(at: usize): u32 {
  return 5 + <u32>(load<u8>(at) & 15);
}

/** Fills COUNTS from a stored table, and returns the address after it. */
export function readCounts(at: usize, maxLog: u32, symbols: u32): usize {
  const log = logAt(at);
  require(log <= maxLog);
  memory.fill(COUNTS, 0, 2 * MAX_SYMBOLS);
  let bit: u32 = 4;
  for (let symbol: u32 = 0, left: u32 = 1 << log; left > 0;) {
    require(symbol < symbols);
    // A number up to one more than what is left, where the lowest save a bit.
    const bits = highestBit(left + 1);
    const shorter: u32 = (2 << bits) - 2 - left;
    const word = load<u32>(at + (bit >> 3)) >> (bit & 7);
    let number = word & ((1 << bits) - 1);
    const isLong = number >= shorter;
    if (isLong && (word >> bits) & 1) number += (1 << bits) - shorter;
    bit += bits + <u32>isLong;
    store<i16>(COUNTS + 2 * symbol++, number - 1);
    left -= number == 0 ? 1 : number - 1;
    for (let zeros: u32 = number == 1 ? 3 : 0; zeros == 3 && symbol < symbols; bit += 2) {
      zeros = (load<u32>(at + (bit >> 3)) >> (bit & 7)) & 3;
      symbol += zeros;
    }
  }
  return at + ((bit + 7) >> 3);
}

/** `bits` are the state's NEXT_BITS from the stream. */
export function nextState(table: usize, state: usize, bits: u32): usize {
  return table + STATES + (<u32>load<u16>(state, NEXT_BASE) + bits) * STATE_BYTES;
}
