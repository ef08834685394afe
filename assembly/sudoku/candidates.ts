// What a search knows under any groups, for sides up to 36.
//
// Each cell has a 64-bit mask of candidates. Propagation places cells with one candidate and digits with one place in a
// full group, looking only at groups that changed. Every change goes on a trail, so backing out of a guess costs what
// the guess changed, however large the board.
import { assertInScratch, RULES, SCRATCH } from "../memory";
import { groupEnd } from "./groups";
import { MAX_CELLS, MAX_SIDE } from "./tally";

const CANDIDATES: usize = SCRATCH;
/** Cells down to one candidate whose peers have yet to hear of it. */
const PENDING: usize = CANDIDATES + MAX_CELLS * 8;
/** Entries of 16 bytes: a mask, then its cell. A change removes a candidate, which bounds their number. */
const TRAIL: usize = PENDING + MAX_CELLS * 4;
/** For each cell, its distinct peers as 16-bit words, after their count. */
const PEERS: usize = TRAIL + MAX_CELLS * MAX_SIDE * 16;
const PEERS_STRIDE: usize = (MAX_CELLS + 1) * 2;
/** For each cell, a bit for each full group that holds it. */
const MEMBERSHIP: usize = PEERS + MAX_CELLS * PEERS_STRIDE;
const MAX_FULL_GROUPS: u32 = 128;
const FULL_GROUPS: usize = MEMBERSHIP + MAX_CELLS * 16;
/** For each cell, the `clock` when it last lost a candidate. */
const CHANGED_AT: usize = FULL_GROUPS + MAX_FULL_GROUPS * 4;
const IS_PEER: usize = CHANGED_AT + MAX_CELLS * 8;
export const CANDIDATES_END: usize = IS_PEER + MAX_CELLS * MAX_CELLS;

let side: u32 = 0;
export let cellCount: u32 = 0;
let pendingEnd: usize = PENDING;
export let trailEnd: usize = TRAIL;
let changedGroups: v128 = i64x2.splat(0);
/** Counts changes. It never goes back. */
export let clock: u64 = 0;

export function candidatesOf(cell: u32): u64 {
  return load<u64>(cell * 8, CANDIDATES);
}

export function changedAt(cell: u32): u64 {
  return load<u64>(cell * 8, CHANGED_AT);
}

function isSingle(mask: u64): bool {
  return (mask & (mask - 1)) == 0;
}

function addPeer(cell: u32, peer: u32): void {
  const flag = IS_PEER + cell * cellCount + peer;
  if (cell == peer || load<u8>(flag)) return;
  store<u8>(flag, 1);
  const list = PEERS + cell * PEERS_STRIDE;
  const length = load<u16>(list) + 1;
  store<u16>(list, length);
  store<u16>(list + <usize>length * 2, peer);
}

export function arePeers(cell: u32, other: u32): bool {
  return load<u8>(IS_PEER + cell * cellCount + other) != 0;
}

/** The cell's peers are numbered from 1 to this. */
export function peerCountOf(cell: u32): u32 {
  return load<u16>(PEERS + cell * PEERS_STRIDE);
}

export function peerOf(cell: u32, number: u32): u32 {
  return load<u16>(PEERS + cell * PEERS_STRIDE + number * 2);
}

/** Indexes the groups at RULES. Full groups past the first 128 still forbid repeats, but yield no hidden singles. */
export function prepareSearch(boardSide: u32): void {
  side = boardSide;
  cellCount = side * side;
  assertInScratch(IS_PEER + cellCount * cellCount);
  memory.fill(IS_PEER, 0, cellCount * cellCount);
  memory.fill(MEMBERSHIP, 0, cellCount * 16);
  for (let cell: u32 = 0; cell < cellCount; cell++) store<u16>(PEERS + cell * PEERS_STRIDE, 0);
  let fullGroups: u32 = 0;
  for (let group = RULES; load<u32>(group) != 0; group = groupEnd(group)) {
    const isFull = load<u32>(group) == side && fullGroups < MAX_FULL_GROUPS;
    for (let member = group + 4; member < groupEnd(group); member += 4) {
      const cell = load<u32>(member);
      for (let other = group + 4; other < groupEnd(group); other += 4) addPeer(cell, load<u32>(other));
      const byte = MEMBERSHIP + cell * 16 + (fullGroups >> 3);
      if (isFull) store<u8>(byte, load<u8>(byte) | (1 << ((<u8>fullGroups) & 7)));
    }
    if (isFull) store<usize>(FULL_GROUPS + 4 * fullGroups++, group);
  }
}

export function narrow(cell: u32, mask: u64): void {
  store<u64>(trailEnd, candidatesOf(cell));
  store<u32>(trailEnd, cell, 8);
  trailEnd += 16;
  assert(trailEnd <= PEERS, "the trail overflowed");
  store<u64>(cell * 8, mask, CANDIDATES);
  store<u64>(cell * 8, ++clock, CHANGED_AT);
  changedGroups = v128.or(changedGroups, v128.load(cell * 16, MEMBERSHIP));
  if (!isSingle(mask)) return;
  store<u32>(pendingEnd, cell);
  pendingEnd += 4;
}

export function undo(mark: usize): void {
  while (trailEnd > mark) {
    trailEnd -= 16;
    store<u64>(load<u32>(trailEnd, 8) * 8, load<u64>(trailEnd), CANDIDATES);
  }
  pendingEnd = PENDING;
  changedGroups = i64x2.splat(0);
}

function tellPeers(): bool {
  while (pendingEnd > PENDING) {
    pendingEnd -= 4;
    const cell = load<u32>(pendingEnd);
    const digit = candidatesOf(cell);
    const list = PEERS + cell * PEERS_STRIDE;
    for (let at = list + <usize>load<u16>(list) * 2; at > list; at -= 2) {
      const peer = <u32>load<u16>(at);
      const mask = candidatesOf(peer);
      if (mask == digit) return false;
      if (mask & digit) narrow(peer, mask ^ digit);
    }
  }
  return true;
}

function placeHiddenSingles(group: usize): bool {
  const end = groupEnd(group);
  let once: u64 = 0;
  let twice: u64 = 0;
  let placed: u64 = 0;
  for (let member = group + 4; member < end; member += 4) {
    const mask = candidatesOf(load<u32>(member));
    twice |= once & mask;
    once |= mask;
    placed |= select<u64>(mask, 0, isSingle(mask));
  }
  if (<u32>popcnt(once) != side) return false;
  const hidden = once & ~twice & ~placed;
  for (let member = group + 4; hidden != 0 && member < end; member += 4) {
    const forced = candidatesOf(load<u32>(member)) & hidden;
    if (!isSingle(forced)) return false;
    if (forced) narrow(load<u32>(member), forced);
  }
  return true;
}

function examineGroups(bits: u64, first: u32): bool {
  for (; bits != 0; bits &= bits - 1) {
    if (!placeHiddenSingles(load<usize>(FULL_GROUPS + (first + <u32>ctz(bits)) * 4)) || !tellPeers()) return false;
  }
  return true;
}

export function propagateGroups(): bool {
  if (!tellPeers()) return false;
  while (v128.any_true(changedGroups)) {
    const groups = changedGroups;
    changedGroups = i64x2.splat(0);
    if (!examineGroups(i64x2.extract_lane(groups, 0), 0)) return false;
    if (!examineGroups(i64x2.extract_lane(groups, 1), 64)) return false;
  }
  return true;
}

/** Starts afresh from a board whose cells are in range. */
export function takeClues(board: usize): void {
  trailEnd = TRAIL;
  undo(TRAIL);
  for (let cell: u32 = 0; cell < cellCount; cell++) store<u64>(cell * 8, ((<u64>1) << side) - 1, CANDIDATES);
  for (let cell: u32 = 0; cell < cellCount; cell++) {
    const digit = <u64>load<u8>(board + cell);
    if (digit) narrow(cell, (<u64>1) << (digit - 1));
  }
}
