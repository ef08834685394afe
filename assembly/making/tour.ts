// Random knight's tours under the rules in force: the pieces of a cover, spliced into one.
import { assertInWorkspace } from "../memory";
import { closed, squares } from "../tour/rules";
import {
  areNeighbours,
  byteAt,
  cover,
  degreeOf,
  fillTable,
  linkOf,
  LINKS,
  MAX_COVERED,
  neighbourOf,
  NONE,
  onwardFrom,
  ORDER,
  reroute,
  link,
  unlink,
} from "./cover";
import { below, handBackRandom, takeUpRandom } from "./random";

/** Each square's piece, named after one of its squares. */
const PIECES: usize = memory.data(MAX_COVERED + 1, 16);
const BORDER: usize = memory.data(MAX_COVERED + 1);
const LINKS_BEFORE: usize = memory.data(2 * MAX_COVERED, 16);

function pieceOf(square: u32): u32 {
  return byteAt(PIECES, square);
}

/** `first` is on a cycle, or at an end of the path. */
function namePiece(first: u32): void {
  let square = first;
  let previous = max(linkOf(first, 0), linkOf(first, 1));
  do {
    store<u8>(PIECES + square, first);
    const next = onwardFrom(square, previous);
    previous = square;
    square = next;
  } while (square != first && square != NONE);
}

/** Returns their number. `start` is an end of the path, if there is one. */
function namePieces(start: u32): u32 {
  fillTable(PIECES, squares, NONE);
  namePiece(start);
  let pieces: u32 = 1;
  for (let square: u32 = 0; square < squares; square++) {
    if (pieceOf(square) != NONE) continue;
    namePiece(square);
    pieces++;
  }
  return pieces;
}

function rename(from: u32, to: u32): void {
  for (let at = PIECES; at < PIECES + squares; at += 16) {
    const names = v128.load(at);
    v128.store(at, v128.bitselect(i8x16.splat(<i8>to), names, i8x16.eq(names, i8x16.splat(<i8>from))));
  }
}

/** Replaces links a-b and c-d, of different pieces, by a-c and b-d. */
function spliceAt(a: u32, c: u32): bool {
  for (let slots: u32 = 0; slots < 4; slots++) {
    const b = linkOf(a, slots & 1);
    const d = linkOf(c, slots >> 1);
    if (!areNeighbours(b, d)) continue;
    unlink(a, b);
    unlink(c, d);
    link(a, c);
    link(b, d);
    rename(pieceOf(a), pieceOf(c));
    return true;
  }
  return false;
}

/** Splices wherever it can. Returns how many pieces are left. */
function splice(start: u32): u32 {
  let pieces = namePieces(start);
  for (let index: u32 = 0; index < squares && pieces > 1; index++) {
    const square = byteAt(ORDER, index);
    for (let at: u32 = 0; at < degreeOf(square); at++) {
      const other = neighbourOf(square, at);
      if (pieceOf(square) != pieceOf(other) && spliceAt(square, other)) pieces--;
    }
  }
  return pieces;
}

/** One that has a neighbour in another piece. */
function pickBorderSquare(): u32 {
  let count: u32 = 0;
  for (let index: u32 = 0; index < squares; index++) {
    const square = byteAt(ORDER, index);
    let differences: u32 = 0;
    for (let at: u32 = 0; at < degreeOf(square); at++)
      differences |= pieceOf(square) ^ pieceOf(neighbourOf(square, at));
    store<u8>(BORDER + count, square);
    count += <u32>(differences != 0);
  }
  return byteAt(BORDER, below(count));
}

/** Reroutes a link where two pieces meet, and keeps the change unless it leaves more of them. Returns their number. */
function shake(start: u32, pieces: u32): u32 {
  const square = pickBorderSquare();
  const partner = linkOf(square, below(2));
  if (partner == NONE) return pieces;
  memory.copy(LINKS_BEFORE, LINKS, 2 * squares);
  reroute(square, partner);
  const after = splice(start);
  if (after <= pieces) return after;
  memory.copy(LINKS, LINKS_BEFORE, 2 * squares);
  return splice(start);
}

/** Whether the pieces could be made one. It gives up once shaking has stopped helping. */
function unite(start: u32): bool {
  let pieces = splice(start);
  for (let idle: u32 = 0; pieces > 1 && idle < squares; idle++) {
    const before = pieces;
    pieces = shake(start, pieces);
    if (pieces < before) idle = 0;
  }
  return pieces == 1;
}

function writeGrid(start: u32, grid: usize): void {
  let previous = closed ? linkOf(start, below(2)) : NONE;
  for (let step: u32 = 0, square = start; step < squares; step++) {
    store<u8>(grid + square, step);
    const next = onwardFrom(square, previous);
    previous = square;
    square = next;
  }
}

/** One try, which writes the grid if it succeeds. */
export function tryTour(start: u32, end: u32, grid: usize): bool {
  assertInWorkspace(grid, squares);
  takeUpRandom(3 * squares);
  const isFound = cover(closed ? NONE : start, closed ? NONE : end) && unite(start);
  if (isFound) writeGrid(start, grid);
  handBackRandom();
  return isFound;
}
