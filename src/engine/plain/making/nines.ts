// Random classic 9x9 grids. As for any size, each band deals its digits among its rows, and each stack among its
// columns. With three of each, both deals can be drawn outright. A set of digits is a mask, with bit 1 for a 1.
import { range } from "../../../core/lists.js";
import type { Random } from "../../../core/random.js";

const EVERY_DIGIT = 0b11_1111_1110;

const lowestIn = (digits: number): number => 31 - Math.clz32(digits & -digits);

/**
 * From box to box, each row of a band sends the same number of digits one row down, and the rest two. There is one way
 * to send none or all, and 27 ways to send one or two. Returns each box's three rows.
 */
function dealBand(random: Random): number[][] {
  const digits = random.order(9);
  const sent = Math.floor((random.below(56) + 26) / 27);
  const rows = range(3).map(() => [0, 0, 0]);
  digits.forEach((digit, at) => {
    const [row, drop] = [Math.floor(at / 3), at % 3 < sent ? 1 : 2];
    for (let box = 0; box < 3; box++) rows[box]![(row + box * drop) % 3]! |= 2 << digit;
  });
  return rows;
}

/** One of the 27 ways to take a digit from each of a box's rows. */
function acrossRows(rows: readonly number[], box: number, way: number): number {
  let taken = 0;
  for (let row = 3 * box + 2; row >= 3 * box; row--, way = Math.floor(way / 3)) {
    let digits = rows[row]!;
    for (let skipped = 0; skipped < way % 3; skipped++) digits &= digits - 1;
    taken |= digits & -digits;
  }
  return taken;
}

/** The digits that each box gives to one column: any for two of the boxes, until what is left suits the third. */
function drawColumn(rows: readonly number[], random: Random): number[] {
  for (;;) {
    const [top, middle] = [acrossRows(rows, 0, random.below(27)), acrossRows(rows, 1, random.below(27))];
    const bottom = EVERY_DIGIT ^ top ^ middle;
    if (!(top & middle) && bottom & rows[6]! && bottom & rows[7]! && bottom & rows[8]!) return [top, middle, bottom];
  }
}

/** After one column, two digits are left in each row and two rows for each digit. Those make cycles, each filled either way round. */
function dealStack(rows: readonly number[], random: Random, grid: Uint8Array, left: number): void {
  const turn = random.below(3);
  const [first, second, third] = range(3).map((column) => left + ((column + turn) % 3));
  const column = drawColumn(rows, random);
  const pairs = rows.map((digits, row) => {
    const taken = digits & column[Math.floor(row / 3)]!;
    grid[9 * row + first!] = lowestIn(taken);
    return digits ^ taken;
  });
  for (let start = 0; start < 9; start++) {
    if (pairs[start] === 0) continue;
    let digit = 1 << lowestIn(pairs[start]!);
    if (random.below(2)) digit ^= pairs[start]!;
    for (let row = start; row >= 0; row = pairs.findIndex((pair) => pair & digit)) {
      grid[9 * row + second!] = lowestIn(digit);
      digit ^= pairs[row]!;
      grid[9 * row + third!] = lowestIn(digit);
      pairs[row] = 0;
    }
  }
}

export function nineGrids(random: Random): (grid: Uint8Array) => void {
  return (grid) => {
    const bands = range(3).map(() => dealBand(random));
    for (let stack = 0; stack < 3; stack++) {
      const rows = bands.flatMap((boxes) => boxes[stack]!);
      dealStack(rows, random, grid, 3 * stack);
    }
  };
}
