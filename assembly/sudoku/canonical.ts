// One representative for all the boards that are equal up to symmetry.
//
// Once every used line has a colour of its own (colours.ts), sorting by colour arranges the board in a way that does not
// depend on how it came. Where lines stay tied, each is singled out in turn, and the least of the arrangements wins.
// Equivalent boards meet the same set of arrangements, and each arrangement is the board itself rearranged, so the
// result is exact: a collision of colours only costs time.
import {
  addTo,
  beginColouring,
  bundleSize,
  COLOURING_BYTES,
  colourOf,
  linesColoured,
  mayTranspose,
  mix,
  MAX_SIDE,
  setShape,
  side,
  spreadColours,
  usedLines,
} from "./colours";

/** Singling out 18 lines leaves no tie. The rest is room for collisions. */
const MAX_DEPTH: u32 = 32;
const COLOURINGS: usize = memory.data(<i32>COLOURING_BYTES * (MAX_DEPTH + 1), 16);
/** The lines singled out on the way to the current arrangement, and to the least one. */
const PATH: usize = memory.data(MAX_DEPTH, 16);
const LEAST_PATH: usize = memory.data(MAX_DEPTH, 16);
const ARRANGED: usize = memory.data(96, 16);
const LEAST: usize = memory.data(96, 16);
/** For each line a sort key, and the lines in sorted order. */
const RANKS: usize = memory.data(2 * MAX_SIDE * 8, 16);
const ORDER: usize = memory.data(2 * MAX_SIDE, 16);
const NEW_NAMES: usize = memory.data(16, 16);

/** Spreads colours while that tells more lines apart. Returns the smallest set of lines still tied, or 0. */
function refine(colouring: usize): u32 {
  // News can take a round to pass through the digits, so one idle round is allowed.
  let maxColours = 0;
  let idleRounds = 0;
  while (true) {
    spreadColours(colouring);
    let colours = 0;
    let tied: u32 = 0;
    let tiedRank = u64.MAX_VALUE;
    for (let left = usedLines; left != 0; colours++) {
      const colour = colourOf(colouring, ctz(left));
      const lines = linesColoured(colouring, colour);
      left &= ~lines;
      const rank = ((<u64>popcnt(lines)) << 32) | colour;
      if (popcnt(lines) < 2 || rank >= tiedRank) continue;
      tied = lines;
      tiedRank = rank;
    }
    if (tied == 0 || (colours <= maxColours && ++idleRounds == 2)) return tied;
    maxColours = max(maxColours, colours);
  }
}

/** Orders the rows or the columns: bundles by their least colour, then lines by theirs. Returns the least colour. */
function sortLines(colouring: usize, start: u32): u32 {
  const size = bundleSize(start);
  let leastOfAll = u32.MAX_VALUE;
  for (let first = start; first < start + side; first += size) {
    let least = u32.MAX_VALUE;
    for (let line = first; line < first + size; line++) {
      const colour = usedLines & (1 << line) ? colourOf(colouring, line) : u32.MAX_VALUE;
      store<u32>(RANKS + line * 8, colour);
      least = min(least, colour);
    }
    for (let line = first; line < first + size; line++) store<u32>(RANKS + line * 8, least, 4);
    leastOfAll = min(leastOfAll, least);
  }
  for (let line = start; line < start + side; line++) {
    const rank = load<u64>(RANKS + line * 8);
    let before = start;
    for (let other = start; other < line; other++) before += <u32>(load<u64>(RANKS + other * 8) <= rank);
    for (let other = line + 1; other < start + side; other++) before += <u32>(load<u64>(RANKS + other * 8) < rank);
    store<u8>(ORDER + before, line < side ? line * side : line - side);
  }
  return leastOfAll;
}

/** Writes the board in colour order, naming digits as they first appear. */
function arrange(board: usize, colouring: usize): void {
  const transposed = sortLines(colouring, 0) > sortLines(colouring, side) && mayTranspose();
  const down = transposed ? ORDER + side : ORDER;
  const across = transposed ? ORDER : ORDER + side;
  v128.store(NEW_NAMES, i8x16.replace_lane(i8x16.splat(-1), 0, 0));
  let names: u8 = 0;
  for (let row: u32 = 0, to = ARRANGED; row < side; row++) {
    for (let column: u32 = 0; column < side; column++, to++) {
      const name = NEW_NAMES + load<u8>(board + <usize>load<u8>(down + row) + <usize>load<u8>(across + column));
      if (load<i8>(name) < 0) store<u8>(name, ++names);
      store<u8>(to, load<u8>(name));
    }
  }
}

/** Returns the depth at which the search should go on. */
function explore(board: usize, depth: u32): u32 {
  const colouring = COLOURINGS + depth * COLOURING_BYTES;
  const tied = refine(colouring);
  if (tied == 0 || depth == MAX_DEPTH) {
    arrange(board, colouring);
    const order = memory.compare(ARRANGED, LEAST, side * side);
    if (order < 0) {
      memory.copy(LEAST, ARRANGED, side * side);
      memory.copy(LEAST_PATH, PATH, MAX_DEPTH);
    }
    if (order != 0) return depth;
    // The same arrangement by another path: a symmetry of the board maps this branch onto one already searched.
    let shared: u32 = 0;
    while (shared < depth && load<u8>(PATH + shared) == load<u8>(LEAST_PATH + shared)) shared++;
    return shared;
  }
  for (let left = tied; left != 0; left &= left - 1) {
    store<u8>(PATH + depth, ctz(left));
    memory.copy(colouring + COLOURING_BYTES, colouring, COLOURING_BYTES);
    addTo(colouring + COLOURING_BYTES, ctz(left), mix(depth + 1));
    const resumeAt = explore(board, depth + 1);
    if (resumeAt < depth) return resumeAt;
  }
  return depth;
}

/** The address of the representative of a valid board, good until the next call. */
export function canonicalSudoku(board: usize, boardSide: u32, boxRows: u32): usize {
  setShape(boardSide, boxRows);
  beginColouring(board, COLOURINGS);
  store<u8>(LEAST, 255);
  explore(board, 0);
  return LEAST;
}
