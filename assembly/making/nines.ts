// Random classic 9x9 grids, as in src/engine/plain/making/nines.ts. A set of digits is a mask, with bit 1 for a 1.
import { assertInWorkspace } from "../memory";
import { below, drawnTo, handBackRandom, numbersAhead, putInOrder, scaled, shuffle, takeUpRandom } from "./random";

const EVERY_DIGIT: u32 = 0b11_1111_1110;
/** A little more than a grid takes on average. */
const NUMBERS_A_GRID: u32 = 128;

/** Three words are read or written as a vector of four. */
const OVERHANG = 4;

const DIGITS: usize = memory.data(9);
/** For each stack, the digits of each row. */
const STACKS: usize = memory.data(3 * 9 * 4 + OVERHANG, 4);
/** For each of two boxes, the ways to take a digit from each of its rows. */
const WAYS: usize = memory.data(2 * 27 * 4 + OVERHANG, 4);
/** The digits that each box gives to a stack's first column. */
const COLUMN: usize = memory.data(3 * 4 + OVERHANG, 4);
/** For each digit, the sum of the two rows that have it left. */
const HOLDERS: usize = memory.data(16, 16);

function lowest(digits: u32): u32 {
  return digits & -digits;
}

function digitAt(at: u32): u32 {
  return 2 << (<u32>load<u8>(at, DIGITS));
}

function digitsAt(first: u32, stride: u32): u32 {
  return digitAt(first) | digitAt(first + stride) | digitAt(first + 2 * stride);
}

/** `dropping` are the digits that go one row down from box to box. The others go two. */
function dealRow(at: usize, own: u32, above: u32, twoAbove: u32, dropping: u32): void {
  store<u32>(at, own);
  store<u32>(at, (above & dropping) | (twoAbove & ~dropping), 9 * 4);
  store<u32>(at, (twoAbove & dropping) | (above & ~dropping), 2 * 9 * 4);
}

function dealBand(rows: usize): void {
  putInOrder<u8>(DIGITS, 9);
  shuffle<u8>(DIGITS, 9);
  const sent = (below(56) + 26) / 27;
  let dropping: u32 = 0;
  for (let at: u32 = 0; at < 3; at++) dropping |= select<u32>(digitsAt(at, 3), 0, at < sent);
  const top = digitsAt(0, 1);
  const middle = digitsAt(3, 1);
  const bottom = digitsAt(6, 1);
  dealRow(rows, top, bottom, middle, dropping);
  dealRow(rows + 4, middle, top, bottom, dropping);
  dealRow(rows + 8, bottom, middle, top, dropping);
}

function listWays(box: usize, ways: usize): void {
  const last = load<u32>(box, 8);
  const lastButOne = last & (last - 1);
  const lasts = i32x4(lowest(last), lowest(lastButOne), lastButOne & (lastButOne - 1), 0);
  for (let first = load<u32>(box); first != 0; first &= first - 1)
    for (let second = load<u32>(box, 4); second != 0; second &= second - 1, ways += 12)
      v128.store(ways, v128.or(lasts, i32x4.splat(lowest(first) | lowest(second))));
}

function drawColumn(rows: usize): void {
  listWays(rows, WAYS);
  listWays(rows + 12, WAYS + 27 * 4);
  const bottomRows = v128.load(rows, 6 * 4);
  while (true) {
    const number = numbersAhead(2);
    drawnTo(number + 8);
    const top = load<u32>(4 * scaled(number, 27), WAYS);
    const middle = load<u32>(4 * scaled(number + 4, 27), WAYS + 27 * 4);
    const bottom = EVERY_DIGIT ^ top ^ middle;
    const missed = i32x4.bitmask(i32x4.eq(v128.and(bottomRows, i32x4.splat(bottom)), i32x4.splat(0))) & 0b111;
    if ((top & middle) | missed) continue;
    v128.store(COLUMN, i32x4(top, middle, bottom, 0));
    return;
  }
}

function addHolder(digit: u32, row: u32): void {
  store<u8>(digit, load<u8>(digit, HOLDERS) + row, HOLDERS);
}

/** Leaves each row with the two digits that it did not give. */
function fillColumn(rows: usize, column: usize): void {
  v128.store(HOLDERS, i8x16.splat(0));
  for (let row: u32 = 0; row < 9; row++) {
    const digits = load<u32>(rows + 4 * row);
    const pair = digits & ~load<u32>(4 * (row / 3), COLUMN);
    store<u8>(column + 9 * row, ctz(digits ^ pair));
    store<u32>(rows + 4 * row, pair);
    addHolder(ctz(pair), row);
    addHolder(31 - clz(pair), row);
  }
}

function fillCycles(rows: usize, second: usize, third: usize): void {
  for (let open: u32 = 0x1ff; open != 0;) {
    const start = ctz(open);
    const pair = load<u32>(rows + 4 * start);
    let digit = lowest(pair) ^ (pair * below(2));
    let row = start;
    do {
      store<u8>(second + 9 * row, ctz(digit));
      digit ^= load<u32>(rows + 4 * row);
      store<u8>(third + 9 * row, ctz(digit));
      open ^= 1 << row;
      row = <u32>load<u8>(ctz(digit), HOLDERS) - row;
    } while (row != start);
  }
}

export function makeNineGrid(grid: usize): void {
  assertInWorkspace(grid, 81);
  takeUpRandom(NUMBERS_A_GRID);
  for (let band: u32 = 0; band < 3; band++) dealBand(STACKS + 3 * 4 * band);
  for (let rows = STACKS, left = grid; left < grid + 9; rows += 9 * 4, left += 3) {
    const turn = below(3);
    drawColumn(rows);
    fillColumn(rows, left + turn);
    fillCycles(rows, left + ((turn + 1) % 3), left + ((turn + 2) % 3));
  }
  handBackRandom();
}
