// A board covered by cycles of knight's moves and perhaps a path, as in src/engine/plain/making/cover.ts. A square is a byte.
import { isKnightMove, squares } from "../tour/rules";
import { below, putInOrder, shuffle } from "./random";

export const NONE: u32 = 255;
export const MAX_COVERED: u32 = NONE;
/** A table of squares has room for NONE too. */
const TABLE: i32 = 256;

/** Each square's neighbours twice over, so that a turn round them can start at any. */
const NEIGHBOURS: usize = memory.data(16 * TABLE, 16);
const DEGREES: usize = memory.data(TABLE);
/** Whether a knight's move joins each pair of squares. */
const JOINED: usize = memory.data(TABLE * TABLE);
/** Two slots a square. */
export const LINKS: usize = memory.data(2 * TABLE, 16);
/** Links that each square still lacks. */
const LACKING: usize = memory.data(TABLE, 16);
/** Each cover shuffles this as the one before left it. */
export const ORDER: usize = memory.data(TABLE);
const CAME_FROM: usize = memory.data(TABLE, 16);
const QUEUE: usize = memory.data(TABLE);

export function byteAt(table: usize, index: u32): u32 {
  return load<u8>(table + index);
}

/** Whole vectors of it. */
export function fillTable(table: usize, length: u32, value: u32): void {
  for (let at: u32 = 0; at < length; at += 16) v128.store(table + at, i8x16.splat(<i8>value));
}

/** For the board of the tour rules in force. */
export function beginCovers(): void {
  putInOrder<u8>(ORDER, squares);
  for (let square: u32 = 0; square < squares; square++) {
    const list = NEIGHBOURS + 16 * square;
    let degree: u32 = 0;
    memory.fill(JOINED + square * TABLE, 0, TABLE);
    for (let other: u32 = 0; other < squares; other++) {
      if (!isKnightMove(square, other)) continue;
      store<u8>(JOINED + square * TABLE + other, 1);
      store<u8>(list + degree++, other);
    }
    store<u64>(list + degree, load<u64>(list));
    store<u8>(DEGREES + square, degree);
  }
}

export function degreeOf(square: u32): u32 {
  return byteAt(DEGREES, square);
}

export function neighbourOf(square: u32, index: u32): u32 {
  return byteAt(NEIGHBOURS, 16 * square + index);
}

/** False if either is NONE. */
export function areNeighbours(a: u32, b: u32): bool {
  return byteAt(JOINED, a * TABLE + b) != 0;
}

export function linkOf(square: u32, slot: u32): u32 {
  return byteAt(LINKS, 2 * square + slot);
}

/** The link that does not lead back. */
export function onwardFrom(square: u32, previous: u32): u32 {
  return linkOf(square, 0) ^ linkOf(square, 1) ^ previous;
}

function relink(square: u32, from: u32, to: u32): void {
  store<u8>(LINKS + 2 * square + <u32>(linkOf(square, 0) != from), to);
}

function lackOneFewer(square: u32): void {
  store<u8>(LACKING + square, byteAt(LACKING, square) - 1);
}

export function link(a: u32, b: u32): void {
  relink(a, NONE, b);
  relink(b, NONE, a);
}

export function unlink(a: u32, b: u32): void {
  relink(a, b, NONE);
  relink(b, a, NONE);
}

/** The square nearest to `start` that lacks a link, or NONE. CAME_FROM shows the way back. */
function findLacking(start: u32, shunned: u32): u32 {
  fillTable(CAME_FROM, squares, NONE);
  store<u8>(CAME_FROM + start, start);
  store<u8>(QUEUE, start);
  for (let head: u32 = 0, length: u32 = 1; head < length; head++, shunned = NONE) {
    const square = byteAt(QUEUE, head);
    const degree = degreeOf(square);
    const turn = below(degree);
    for (let at = turn; at < turn + degree; at++) {
      const next = neighbourOf(square, at);
      const isBarred =
        (<u32>(next == linkOf(square, 0))) | (<u32>(next == linkOf(square, 1))) | (<u32>(next == shunned));
      if (isBarred | (byteAt(CAME_FROM, next) ^ NONE)) continue;
      store<u8>(CAME_FROM + next, square);
      if (byteAt(LACKING, next) != 0) return next;
      for (let slot: u32 = 0; slot < 2; slot++) {
        const displaced = linkOf(next, slot);
        if (displaced == NONE || byteAt(CAME_FROM, displaced) != NONE) continue;
        store<u8>(CAME_FROM + displaced, next);
        store<u8>(QUEUE + length++, displaced);
      }
    }
  }
  return NONE;
}

/** Gives a square one more link, moving others along the shortest chain that makes room. `shunned` is not its partner. */
function augment(start: u32, shunned: u32): bool {
  let next = findLacking(start, shunned);
  if (next == NONE) return false;
  lackOneFewer(start);
  lackOneFewer(next);
  for (let square = byteAt(CAME_FROM, next); square != start; square = byteAt(CAME_FROM, next)) {
    const before = byteAt(CAME_FROM, square);
    unlink(square, before);
    link(square, next);
    next = before;
  }
  link(start, next);
  return true;
}

/** Covers the board afresh, with a path between the ends unless they are NONE. False when no cover has those ends. */
export function cover(start: u32, end: u32): bool {
  fillTable(LINKS, 2 * squares, NONE);
  fillTable(LACKING, squares, 2);
  lackOneFewer(start);
  lackOneFewer(end);
  shuffle<u8>(ORDER, squares);
  for (let index: u32 = 0; index < squares; index++) {
    const square = byteAt(ORDER, index);
    while (byteAt(LACKING, square) != 0) if (!augment(square, NONE)) return false;
  }
  return true;
}

/** Replaces a link by others, if the cover allows that. */
export function reroute(square: u32, partner: u32): void {
  unlink(square, partner);
  store<u8>(LACKING + square, 1);
  store<u8>(LACKING + partner, 1);
  if (augment(square, partner)) return;
  link(square, partner);
  lackOneFewer(square);
  lackOneFewer(partner);
}
