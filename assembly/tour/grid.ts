// Grids of up to 255 squares, without inverting them.
//
// Suppose some square holds 0, and every square but those holding the last step has a knight's neighbour holding its
// value plus one. Then the chain 0, 1, ..., last runs through as many different squares as the board has, so the grid
// is a permutation and a tour. No scatter and no test for repeats is needed.
import { RULES } from "../memory";
import { columns, isKnightMove, squares } from "./rules";

/** For each sixteen squares: eight masks of the squares from which a move stays on the board, then those past its end. */
const MASKS_BYTES: usize = 9 * 16;

/** How far each of the four forward moves goes through the grid. The backward moves are their negatives. */
function reach(move: u32): u32 {
  const sideways = move < 2 ? 2 : 1;
  return (3 - sideways) * columns + (move & 1 ? sideways : -sideways);
}

export function prepareGrids(): void {
  for (let square: u32 = 0; square < ((squares + 15) & ~15); square++) {
    const masks = RULES + (square >> 4) * MASKS_BYTES + (square & 15);
    for (let move: u32 = 0; move < 8; move++) {
      const target = move < 4 ? square + reach(move) : square - reach(move - 4);
      store<i8>(masks + move * 16, target < squares && isKnightMove(square, target) ? -1 : 0);
    }
    store<i8>(masks, square < squares ? 0 : -1, 8 * 16);
  }
}

function followedAlong(at: usize, distance: usize, next: v128, masks: usize): v128 {
  const ahead = v128.and(i8x16.eq(next, v128.load(at + distance)), v128.load(masks));
  return v128.or(ahead, v128.and(i8x16.eq(next, v128.load(at - distance)), v128.load(masks, 4 * 16)));
}

/** Whether every step but the last has its successor a knight's move away. */
export function isChained(grid: usize): bool {
  const last = i8x16.splat(<u8>(squares - 1));
  let chained = i8x16.splat(-1);
  for (let at = grid, masks = RULES; at < grid + squares; at += 16, masks += MASKS_BYTES) {
    const steps = v128.load(at);
    const next = i8x16.add(steps, i8x16.splat(1));
    const excused = v128.or(i8x16.eq(steps, last), v128.load(masks, 8 * 16));
    const wide = v128.or(followedAlong(at, reach(0), next, masks), followedAlong(at, reach(1), next, masks + 16));
    const tall = v128.or(followedAlong(at, reach(2), next, masks + 32), followedAlong(at, reach(3), next, masks + 48));
    chained = v128.and(chained, v128.or(excused, v128.or(wide, tall)));
  }
  return i8x16.all_true(chained);
}

/** Where `next` stands in `rows`, `bits` / 8 columns to either side. Zeros shift in, and no successor is zero. */
function beside(next: v128, rows: v128, bits: i32): v128 {
  return v128.or(i8x16.eq(next, i64x2.shl(rows, bits)), i8x16.eq(next, i64x2.shr_u(rows, bits)));
}

function straddle(upper: v128, lower: v128): v128 {
  return i8x16.shuffle(upper, lower, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23);
}

/** For two rows, given the pairs one row up and one row down: the last step, and steps followed one row away. */
function followedNear(steps: v128, next: v128, up: v128, down: v128): v128 {
  return v128.or(i8x16.eq(steps, i8x16.splat(63)), v128.or(beside(next, up, 16), beside(next, down, 16)));
}

/** The same test for 8x8. A row fills a 64-bit lane, so shifts move along it and drop off its ends with no mask. */
export function isChainedChessboard(grid: usize): bool {
  const one = i8x16.splat(1);
  const rows01 = v128.load(grid);
  const rows23 = v128.load(grid, 16);
  const rows45 = v128.load(grid, 32);
  const rows67 = v128.load(grid, 48);
  const rows12 = v128.load(grid, 8);
  const rows34 = v128.load(grid, 24);
  const rows56 = v128.load(grid, 40);

  const next01 = i8x16.add(rows01, one);
  const near01 = followedNear(rows01, next01, straddle(i8x16.splat(0), rows01), rows12);
  let chained = v128.or(near01, beside(next01, rows23, 8));

  const next23 = i8x16.add(rows23, one);
  const far23 = v128.or(beside(next23, rows01, 8), beside(next23, rows45, 8));
  chained = v128.and(chained, v128.or(followedNear(rows23, next23, rows12, rows34), far23));

  const next45 = i8x16.add(rows45, one);
  const far45 = v128.or(beside(next45, rows23, 8), beside(next45, rows67, 8));
  chained = v128.and(chained, v128.or(followedNear(rows45, next45, rows34, rows56), far45));

  const next67 = i8x16.add(rows67, one);
  const near67 = followedNear(rows67, next67, rows56, v128.load64_zero(grid, 56));
  return i8x16.all_true(v128.and(chained, v128.or(near67, beside(next67, rows45, 8))));
}

/** The first square that holds the step, or a number past the board. */
export function squareHolding(grid: usize, step: u8): u32 {
  for (let square: u32 = 0; square < squares; square += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(grid + square), i8x16.splat(step)));
    if (found) return square + ctz(found);
  }
  return squares;
}
