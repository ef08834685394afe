// Chooses the cell of a classic board at which to guess (see boxes.ts).
import { ALL_DIGITS, at, cellAt, digitsOf, EACH_STACK, FIELD, inBand, inEveryBand, Mask, mask } from "./boxes";

/** For each digit, the cells that may hold it. */
const CELLS_OF: usize = memory.data(9 * 16, 16);

/** For each cell, those of its row, column and box. */
const PEERS: usize = memory.data(96 * 16, 16);
for (let band = 0; band < 3; band++) {
  for (let stack = 0; stack < 3; stack++) {
    for (let place = 0; place < 9; place++) {
      const row = (0b111 * EACH_STACK) << (place - (place % 3));
      const column = 0b001_001_001 << (stack * FIELD + (place % 3));
      const box = ALL_DIGITS << (stack * FIELD);
      v128.store(PEERS + cellAt(band, stack, place) * 16, v128.or(inBand(band, row | box), inEveryBand(column)));
    }
  }
}

/** Transposes 3x3 blocks: three vectors `step` apart, by three runs of `step` bits, of which `firsts` marks the first. */
function transposeThree(from: usize, index: usize, step: i32, firsts: v128): void {
  const a = at(from, index);
  const b = at(from, index + step);
  const c = at(from, index + 2 * step);
  const ab = v128.and(v128.xor(i32x4.shr_u(a, step), b), firsts);
  const ac = v128.and(v128.xor(i32x4.shr_u(a, 2 * step), c), firsts);
  const bc = v128.and(v128.xor(i32x4.shr_u(b, step), c), i32x4.shl(firsts, step));
  const to = CELLS_OF + index * 16;
  v128.store(to, v128.xor(a, v128.or(i32x4.shl(ab, step), i32x4.shl(ac, 2 * step))));
  v128.store(to + step * 16, v128.xor(b, v128.or(ab, i32x4.shl(bc, step))));
  v128.store(to + step * 32, v128.xor(c, v128.or(ac, bc)));
}

/** Fills CELLS_OF, by having places and digits change roles. */
function sortByDigit(grid: usize): void {
  transposeThree(grid, 0, 1, mask(Mask.EveryThird));
  transposeThree(grid, 3, 1, mask(Mask.EveryThird));
  transposeThree(grid, 6, 1, mask(Mask.EveryThird));
  transposeThree(CELLS_OF, 0, 3, mask(Mask.FirstThree));
  transposeThree(CELLS_OF, 1, 3, mask(Mask.FirstThree));
  transposeThree(CELLS_OF, 2, 3, mask(Mask.FirstThree));
}

function countCells(cells: v128): u32 {
  return <u32>(popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1)));
}

/** Fewest digits first. Then the most peers that would lose a digit, above all those that it would leave with one. */
function merit(grid: usize, cell: u32, pairs: v128): u32 {
  const digits = digitsOf(grid, cell);
  const either = v128.or(at(CELLS_OF, ctz(digits)), at(CELLS_OF, ctz(digits & (digits - 1))));
  const losers = v128.and(at(PEERS, cell), either);
  return (9 - popcnt(digits)) * 128 + countCells(losers) + 3 * countCells(v128.and(losers, pairs));
}

/** The best of some cells, numbered from `first`, with its merit above the low byte. */
function bestOf(grid: usize, cells: u64, first: u32, pairs: v128): u32 {
  let best: u32 = 0;
  for (; cells != 0; cells &= cells - 1) {
    const cell = first + <u32>ctz(cells);
    best = max(best, (merit(grid, cell, pairs) << 8) | cell);
  }
  return best;
}

/** For a grid in which some cell has several candidates. */
export function chooseCell(grid: usize): u32 {
  sortByDigit(grid);
  let once = i32x4.splat(0);
  let twice = once;
  let thrice = once;
  for (let digit = 0; digit < 9; digit++) {
    const cells = at(CELLS_OF, digit);
    thrice = v128.or(thrice, v128.and(twice, cells));
    twice = v128.or(twice, v128.and(once, cells));
    once = v128.or(once, cells);
  }
  const pairs = v128.andnot(twice, thrice);
  const choice = v128.any_true(pairs) ? pairs : twice;
  const front = bestOf(grid, i64x2.extract_lane(choice, 0), 0, pairs);
  return max(front, bestOf(grid, i64x2.extract_lane(choice, 1), 64, pairs)) & 0xff;
}
