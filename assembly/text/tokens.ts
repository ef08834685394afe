// The pieces of text that a pattern is made of. Each takes the address of its first byte and returns the address after
// its last, or MISMATCH. They may look past the end of the text: the scanner drops a record that ends there.

export const MISMATCH: usize = 0;

const LINE_FEED: u8 = 10;
const CARRIAGE_RETURN: u8 = 13;

/** Symbols are looked up sixteen codes at a time. A range is its first code in every lane, then each value plus one. */
const MAX_SYMBOL_RANGES: u32 = 8;
export const SYMBOL_RANGES: usize = memory.data(MAX_SYMBOL_RANGES * 32, 16);

/** Whether a token failed or ran past the end of the text. MISMATCH wraps round, so one test catches both. */
export function isMiss(after: usize, end: usize): bool {
  return after - 1 >= end;
}

function isDigit(at: usize): bool {
  return <u32>load<u8>(at) - 48 < 10;
}

export function skipSpaces(at: usize): usize {
  while (load<u8>(at) == 32) at++;
  return at;
}

/** LF, CRLF or CR. A CR as the last byte may be half of a CRLF, so it has to wait. */
export function lineEnd(at: usize, end: usize): usize {
  const first = load<u8>(at);
  if (first == LINE_FEED) return at + 1;
  if (first != CARRIAGE_RETURN || at + 1 >= end) return MISMATCH;
  return load<u8>(at, 1) == LINE_FEED ? at + 2 : at + 1;
}

function lookUp(text: v128, range: usize): v128 {
  return i8x16.swizzle(v128.load(range, 16), i8x16.sub(text, v128.load(range)));
}

/** Writes sixteen cells, and returns their values plus one: zero marks a byte that is no symbol. */
export function sixteenSymbols(text: v128, to: usize, rangesEnd: usize): v128 {
  let values = lookUp(text, SYMBOL_RANGES);
  for (let range = SYMBOL_RANGES + 32; range < rangesEnd; range += 32) values = v128.or(values, lookUp(text, range));
  v128.store(to, i8x16.add(values, i8x16.splat(-1)));
  return values;
}

/** A run of one-character cells, longer than a vector. */
export function symbols(at: usize, length: u32, to: usize, rangesEnd: usize): usize {
  const last = length - 16;
  let lowest = sixteenSymbols(v128.load(at + last), to + last, rangesEnd);
  for (let done: u32 = 0; done < last; done += 16) {
    lowest = i8x16.min_u(lowest, sixteenSymbols(v128.load(at + done), to + done, rangesEnd));
  }
  return i8x16.all_true(lowest) ? at + length : MISMATCH;
}

/** How many of four bytes, each less "0", are digits before the first that is not. */
export function leadingDigits(word: u32): u32 {
  return ctz(((word + 0x76767676) | word) & 0x80808080) >> 3;
}

/** The number that those digits spell, without a branch: pairs are joined first, then the two pairs. */
export function digitsValue(word: u32, length: u32): u32 {
  const aligned = word << (32 - 8 * length);
  return (((aligned * 10 + (aligned >> 8)) & 0x00ff00ff) * ((100 << 16) + 1)) >> 16;
}

export function digits(at: usize, length: u32): usize {
  for (const end = at + length; at < end; at++) if (!isDigit(at)) return MISMATCH;
  return at;
}

function someDigits(at: usize): usize {
  if (!isDigit(at)) return MISMATCH;
  while (isDigit(at)) at++;
  return at;
}

/** A JSON number without an exponent. */
export function jsonNumber(at: usize): usize {
  if (load<u8>(at) == 45) at++;
  at = load<u8>(at) == 48 ? at + 1 : someDigits(at);
  return at != MISMATCH && load<u8>(at) == 46 ? someDigits(at + 1) : at;
}

/** Any text up to a byte below `floor` or one of the four bytes at `stops`. Fields vary, so vectors spare a misprediction. */
export function textUntil(at: usize, floor: u8, stops: usize): usize {
  while (true) {
    const text = v128.load(at);
    const first = v128.or(i8x16.eq(text, v128.load8_splat(stops)), i8x16.eq(text, v128.load8_splat(stops, 1)));
    const second = v128.or(i8x16.eq(text, v128.load8_splat(stops, 2)), i8x16.eq(text, v128.load8_splat(stops, 3)));
    const found = i8x16.bitmask(v128.or(v128.or(first, second), i8x16.lt_u(text, i8x16.splat(floor))));
    if (found) return at + ctz(found);
    at += 16;
  }
}

/** From an opening bracket to the one that closes it, with no byte below a space. */
export function jsonList(at: usize): usize {
  if (load<u8>(at) != 91) return MISMATCH;
  let depth = 0;
  while (true) {
    const text = v128.load(at);
    const opens = i8x16.bitmask(i8x16.eq(text, i8x16.splat(91)));
    const closes = i8x16.bitmask(i8x16.eq(text, i8x16.splat(93)));
    const stops = i8x16.bitmask(i8x16.lt_u(text, i8x16.splat(32)));
    for (let marks = opens | closes | stops; marks != 0; marks &= marks - 1) {
      const mark = marks & -marks;
      if (stops & mark) return MISMATCH;
      depth += opens & mark ? 1 : -1;
      if (depth == 0) return at + ctz(mark) + 1;
    }
    at += 16;
  }
}
