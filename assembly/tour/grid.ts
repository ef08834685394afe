// Grids of up to 255 squares, without inverting them.
//
// Suppose some square holds 0, and every square but those holding the last step has a knight's neighbour holding its
// value plus one. Then the chain 0, 1, ..., last runs through as many different squares as the board has, so the grid
// is a permutation and a tour. No scatter and no test for repeats is needed.
import { RULES } from "../memory";
import { finish } from "../schedule";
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

/** Where `next` stands in two rows, `bits` / 8 columns to either side. Zeros shift in, and no successor is zero. */
function beside(next: v128, rows: v128, bits: i32): v128 {
  return v128.or(i8x16.eq(next, i64x2.shl(rows, bits)), i8x16.eq(next, i64x2.shr_u(rows, bits)));
}

function swapHalves(rows: v128): v128 {
  return v128.shuffle<u32>(rows, rows, 2, 3, 0, 1);
}

/** Which steps are the last, or are followed one row away in `near` or two rows away in `far`. */
function followed(next: v128, afterLast: v128, near: v128, far: v128): v128 {
  return finish(v128.or(i8x16.eq(next, afterLast), alsoFollowed(next, near, far)));
}

function alsoFollowed(next: v128, near: v128, far: v128): v128 {
  return v128.or(beside(next, near, 16), beside(next, far, 8));
}

function rowPair(grid: usize, row: usize): v128 {
  return v128.load64_lane(grid + (7 - row) * 8, v128.load64_zero(grid + row * 8), 1);
}

/**
 * The same test for 8x8. A row fills a 64-bit lane, so shifts move along it and drop off its ends with no mask. The
 * board is folded in half, each row beside its mirror image: rows beyond the edge then need no comparison at all.
 */
export function isChainedChessboard(grid: usize, one: v128, afterLast: v128): bool {
  const outer = rowPair(grid, 0);
  const second = rowPair(grid, 1);
  const third = rowPair(grid, 2);
  const inner = rowPair(grid, 3);
  const outerGood = followed(i8x16.add(outer, one), afterLast, second, third);

  const afterThird = i8x16.add(third, one);
  const thirdInward = alsoFollowed(afterThird, inner, swapHalves(inner));
  const thirdGood = v128.or(followed(afterThird, afterLast, second, outer), thirdInward);
  let chained = finish(v128.and(outerGood, thirdGood));

  const afterSecond = i8x16.add(second, one);
  chained = finish(
    v128.and(chained, v128.or(followed(afterSecond, afterLast, third, inner), beside(afterSecond, outer, 16))),
  );

  const afterInner = i8x16.add(inner, one);
  const innerGood = v128.or(
    followed(afterInner, afterLast, third, second),
    alsoFollowed(afterInner, swapHalves(inner), swapHalves(third)),
  );
  return i8x16.bitmask(v128.and(chained, innerGood)) == 0xffff;
}

/** The first square that holds the step, or a number past the board. */
export function squareHolding(grid: usize, step: u8): u32 {
  for (let square: u32 = 0; square < squares; square += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(grid + square), i8x16.splat(step)));
    if (found) return square + ctz(found);
  }
  return squares;
}
