// What sums tell a search: a candidate stays only if it is part of some way to fill its sum's cells, and a
// digit that is part of every way leaves the cells around them.
import { assertInScratch } from "../memory";
import {
  arePeers,
  CANDIDATES_END,
  candidatesOf,
  cellCount,
  changedAt,
  clock,
  narrow,
  peerCountOf,
  peerOf,
} from "./candidates";
import { areDistinct, cellOf, firstSum, hasSums, lengthOf, nextSum, sumsEnd, totalOf } from "./sums";
import { MAX_CELLS, MAX_SIDE } from "./tally";

/** For each open cell of the sum at hand: the cell, its candidates, those found in some filling, and the least and most that it and those after it can add. */
const OPEN: usize = CANDIDATES_END;
const CELL: usize = 0;
const MASK: usize = 8;
const FOUND: usize = 16;
const LEAST: usize = 24;
const MOST: usize = 28;
const ENTRY: usize = 32;
/** What came of each part-filling tried so far, by a hash of its digits: those, then the number of the examination, times two, plus the answer. */
const TRIED: usize = OPEN + (MAX_SIDE + 1) * ENTRY;
const TRIED_BITS: u64 = 12;
/** For each cell, one more than the failures of its sums. */
const TROUBLE: usize = TRIED + (16 << (<usize>TRIED_BITS));
/** For each sum, the clock when it was last examined. */
const EXAMINED_AT: usize = TROUBLE + MAX_CELLS * 4;

/** A sum with more part-fillings than this waits until it has fewer. No sum of a 9x9 has so many. */
const MAX_STEPS = 4000;

let openEnd: usize = OPEN;
/** From here on, every candidate has been found in some filling. */
let doubtEnd: usize = OPEN;
let examination: u64 = 0;
let stepsLeft = 0;

export function troubleAt(cell: u32): f32 {
  return load<f32>(cell * 4, TROUBLE);
}

export function beginSums(): void {
  if (!hasSums()) return;
  memory.fill(TRIED, 0, TROUBLE - TRIED);
  for (let cell: u32 = 0; cell < cellCount; cell++) store<f32>(cell * 4, 1, TROUBLE);
  for (let sum = firstSum, at = EXAMINED_AT; sum < sumsEnd; sum = nextSum(sum), at += 8) {
    assertInScratch(at + 8);
    store<u64>(at, 0);
  }
}

/** Whether the open cells from `entry` on can make `left` with different digits, none of them `used`. It marks the candidates that take part. */
function canFill(entry: usize, used: u64, left: i32): bool {
  if (left < load<i32>(entry, LEAST) || left > load<i32>(entry, MOST)) return false;
  if (entry == openEnd) return true;
  // The digits used tell how many cells they fill, and with what total.
  const slot = TRIED + <usize>((used * 0x9e3779b97f4a7c15) >> (64 - TRIED_BITS)) * 16;
  if (load<u64>(slot) == used && load<u64>(slot, 8) >> 1 == examination) return (load<u64>(slot, 8) & 1) != 0;
  if (--stepsLeft < 0) return true;
  let can = false;
  for (let digits = load<u64>(entry, MASK) & ~used; digits != 0; digits &= digits - 1) {
    const digit = digits & (0 - digits);
    // One filling answers the question. A further one is sought only if it could mark something new.
    if (can && doubtEnd <= entry + ENTRY && load<u64>(entry, FOUND) & digit) continue;
    if (!canFill(entry + ENTRY, used | digit, left - <i32>ctz(digit) - 1)) continue;
    can = true;
    store<u64>(entry, load<u64>(entry, FOUND) | digit, FOUND);
    while (doubtEnd > OPEN && load<u64>(doubtEnd - ENTRY, FOUND) == load<u64>(doubtEnd - ENTRY, MASK))
      doubtEnd -= ENTRY;
  }
  store<u64>(slot, used);
  store<u64>(slot, (examination << 1) | (<u64>can), 8);
  return can;
}

/**
 * The same where digits may repeat, for all the open cells. `before` has a bit for each total, above the least, that the
 * cells before `entry` can make. It returns those from which the rest reach `goal`.
 */
function totalsThatReach(entry: usize, before: u64, goal: u64): u64 {
  if (entry == openEnd) return before & goal;
  const mask = load<u64>(entry, MASK);
  const lowest = ctz(mask);
  let after: u64 = 0;
  for (let rises = mask >> lowest; rises != 0; rises &= rises - 1) after |= before << ctz(rises);
  after = totalsThatReach(entry + ENTRY, after, goal);
  let reaching: u64 = 0;
  let found: u64 = 0;
  for (let rises = mask >> lowest; rises != 0; rises &= rises - 1) {
    const from = before & (after >> ctz(rises));
    reaching |= from;
    found |= (<u64>(from != 0)) << ctz(rises);
  }
  store<u64>(entry, found << lowest, FOUND);
  return reaching;
}

/** Lists the sum's open cells at OPEN, and returns what they must add up to. */
function listOpenCells(sum: usize): i32 {
  let left = totalOf(sum);
  openEnd = OPEN;
  for (let at = 0; at < lengthOf(sum); at++) {
    const mask = candidatesOf(cellOf(sum, at));
    if (popcnt(mask) == 1) {
      left -= <i32>ctz(mask) + 1;
      continue;
    }
    store<u32>(openEnd, cellOf(sum, at), CELL);
    store<u64>(openEnd, mask, MASK);
    store<u64>(openEnd, 0, FOUND);
    openEnd += ENTRY;
  }
  store<i32>(openEnd, 0, LEAST);
  store<i32>(openEnd, 0, MOST);
  for (let entry = openEnd; entry > OPEN; entry -= ENTRY) {
    const mask = load<u64>(entry - ENTRY, MASK);
    store<i32>(entry - ENTRY, load<i32>(entry, LEAST) + <i32>ctz(mask) + 1, LEAST);
    store<i32>(entry - ENTRY, load<i32>(entry, MOST) + 64 - <i32>clz(mask), MOST);
  }
  return left;
}

/** Those of `suspects` that are in every choice of `count` of the digits `free` that makes `left`. */
function digitsInAll(suspects: u64, free: u64, count: i32, left: i32, chosen: u64): u64 {
  if (count == 1)
    return left > 0 && left <= 64 && (free >> (left - 1)) & 1
      ? suspects & (chosen | ((<u64>1) << (left - 1)))
      : suspects;
  for (; free != 0 && suspects != 0 && (<i32>ctz(free) + 1) * count < left;) {
    const digit = free & (0 - free);
    free ^= digit;
    if (--stepsLeft < 0) return 0;
    suspects = digitsInAll(suspects, free, count - 1, left - <i32>ctz(digit) - 1, chosen | digit);
  }
  return suspects;
}

function seesEveryPlace(cell: u32, digit: u64): bool {
  for (let entry = OPEN; entry < openEnd; entry += ENTRY)
    if (load<u64>(entry, FOUND) & digit && !arePeers(cell, load<u32>(entry, CELL))) return false;
  return true;
}

/** A digit that the open cells must have between them is in no cell that sees all its places. */
function claimDigits(left: i32): bool {
  let all: u64 = 0;
  for (let entry = OPEN; entry < openEnd; entry += ENTRY) all |= load<u64>(entry, FOUND);
  for (
    let digits = digitsInAll(all, all, <i32>((openEnd - OPEN) / ENTRY), left, 0);
    digits != 0;
    digits &= digits - 1
  ) {
    const digit = digits & (0 - digits);
    let entry = OPEN;
    while (!(load<u64>(entry, FOUND) & digit)) entry += ENTRY;
    const first = load<u32>(entry, CELL);
    for (let number = peerCountOf(first); number > 0; number--) {
      const peer = peerOf(first, number);
      if (!(candidatesOf(peer) & digit) || !seesEveryPlace(peer, digit)) continue;
      if (candidatesOf(peer) == digit) return false;
      narrow(peer, candidatesOf(peer) ^ digit);
    }
  }
  return true;
}

/** The groups keep the digits of settled cells out of the open ones, so those need no look here. */
function narrowBy(sum: usize): bool {
  // Only a cage can be so long, and it would need more digits than there are.
  if (<u32>lengthOf(sum) > MAX_SIDE) return false;
  const left = listOpenCells(sum);
  const least = load<i32>(OPEN, LEAST);
  if (left < least || left > load<i32>(OPEN, MOST)) return false;
  if (!areDistinct(sum) && load<i32>(OPEN, MOST) - least > 63) return true;
  doubtEnd = openEnd;
  examination++;
  stepsLeft = MAX_STEPS;
  if (areDistinct(sum) ? !canFill(OPEN, 0, left) : !totalsThatReach(OPEN, 1, (<u64>1) << (left - least))) return false;
  for (let entry = OPEN; entry < openEnd && stepsLeft >= 0; entry += ENTRY)
    if (load<u64>(entry, FOUND) != load<u64>(entry, MASK)) narrow(load<u32>(entry, CELL), load<u64>(entry, FOUND));
  return !areDistinct(sum) || stepsLeft < 0 || openEnd - OPEN < 2 * ENTRY || claimDigits(left);
}

function hasChangedSince(sum: usize, time: u64): bool {
  for (let at = 0; at < lengthOf(sum); at++) if (changedAt(cellOf(sum, at)) >= time) return true;
  return time == 0;
}

/** One pass over the sums whose cells have changed. False if one cannot be made. */
export function narrowBySums(): bool {
  for (let sum = firstSum, examinedAt = EXAMINED_AT; sum < sumsEnd; sum = nextSum(sum), examinedAt += 8) {
    if (!hasChangedSince(sum, load<u64>(examinedAt))) continue;
    if (!narrowBy(sum)) {
      for (let at = 0; at < lengthOf(sum); at++)
        store<f32>(cellOf(sum, at) * 4, troubleAt(cellOf(sum, at)) + 1, TROUBLE);
      return false;
    }
    store<u64>(examinedAt, clock + 1);
  }
  return true;
}
