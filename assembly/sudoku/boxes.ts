// What may still go in each cell of a classic board. The boxes lie on top of each other, so that one instruction works
// on every digit of every box.
//
//   places in a box    0 1 2     A vector holds one place, with a lane for each band. The fourth lane stays empty.
//                      3 4 5     A lane has a field for each stack: a bit a digit, under a guard bit that stays clear.
//                      6 7 8
//
//   bit    0 ... 8   9 | 10 ... 18  19 | 20 ... 28  29
//   digit  1 ... 9   - |  1 ...  9   - |  1 ...  9   -

export const FIELD: i32 = 10;
export const ALL_DIGITS: i32 = (1 << 9) - 1;
export const EACH_STACK: i32 = 1 | (1 << FIELD) | (1 << (2 * FIELD));

// A grid is nine vectors of candidates, then the same nine with only the cells that have a single one.
export const SINGLES: usize = 9 * 16;
export const GRID: usize = 2 * SINGLES;

// V8 rebuilds a vector constant from two 64-bit halves at every use. A load is cheaper.
const MASKS: usize = memory.data(5 * 16, 16);
export const enum Mask {
  Ones,
  Guards,
  Digits,
  EveryThird,
  FirstThree,
}

function define(name: Mask, field: i32): void {
  v128.store(MASKS + name * 16, inEveryBand(field * EACH_STACK));
}
define(Mask.Ones, 1);
define(Mask.Guards, ALL_DIGITS + 1);
define(Mask.Digits, ALL_DIGITS);
define(Mask.EveryThird, 0b001_001_001);
define(Mask.FirstThree, 0b000_000_111);

export function mask(name: Mask): v128 {
  return v128.load(MASKS + name * 16);
}

export function inEveryBand(bits: i32): v128 {
  return i32x4(bits, bits, bits, 0);
}

export function inBand(band: i32, bits: i32): v128 {
  return v128.and(i32x4.splat(bits), i32x4.eq(i32x4.splat(band), i32x4(0, 1, 2, 3)));
}

export function inAny(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.or(a, b), c);
}

export function inTwo(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.or(a, b), c));
}

/** Every digit in the fields that are empty, and none in the others. Only an empty field leaves its guard standing. */
export function whereEmpty(fields: v128): v128 {
  const guards = mask(Mask.Guards);
  const standing = v128.and(i32x4.sub(guards, fields), guards);
  return i32x4.sub(standing, i32x4.shr_u(standing, 9));
}

export function at(vectors: usize, index: usize): v128 {
  return v128.load(vectors + index * 16);
}

/** Sets the candidates of a place. The result has a guard bit set if one of its cells is left with none. */
export function setPlace(grid: usize, place: usize, digits: v128): v128 {
  const lessOne = i32x4.sub(digits, mask(Mask.Ones));
  const singles = v128.and(digits, whereEmpty(v128.and(digits, lessOne)));
  v128.store(grid + place * 16, digits);
  v128.store(grid + place * 16, singles, SINGLES);
  return lessOne;
}

// A cell's number is where it would be in a vector that had a bit a place instead of a bit a digit.

export function cellAt(band: u32, stack: u32, place: u32): u32 {
  return band * 32 + stack * FIELD + place;
}

const PLACES: usize = memory.data(96);
for (let cell = 0; cell < 96; cell++) store<u8>(PLACES + cell, (cell % 32) % FIELD);

function placeOf(cell: u32): u32 {
  return load<u8>(PLACES + cell);
}

export function digitsOf(grid: usize, cell: u32): u32 {
  const place = placeOf(cell);
  return (load<u32>(grid + place * 16 + (cell / 32) * 4) >> ((cell % 32) - place)) & ALL_DIGITS;
}

/** Takes `digits` from a cell's candidates. */
export function ruleOut(grid: usize, cell: u32, digits: u32): void {
  const place = placeOf(cell);
  setPlace(grid, place, v128.andnot(at(grid, place), inBand(cell / 32, digits << ((cell % 32) - place))));
}
