// Colours for the lines (rows, then columns) and digits of a board up to 9x9: hashes of how each sits among the clues.
// A colour never depends on a position or a digit's name, so rearranging a board rearranges its colours with it.

export const MAX_SIDE: u32 = 9;
/** A colouring is 32-bit words: the lines, then from here the digits. */
const DIGITS: u32 = 2 * MAX_SIDE;
const WORDS: u32 = DIGITS + MAX_SIDE;
export const COLOURING_BYTES: usize = WORDS * 4;

/** Each clue as three bytes in four: the words of its row, its column and its digit. */
const CLUES: usize = memory.data(81 * 4, 16);
const SUMS: usize = memory.data(<i32>COLOURING_BYTES, 16);
/** For each line of a full grid, where each digit stands in it. */
const POSITIONS: usize = memory.data(2 * 81, 16);

export let side: u32 = 0;
/** A bit for each line that holds a clue. Empty lines need no order, since swapping them changes nothing. */
export let usedLines: u32 = 0;
let boxRows: u32 = 0;
let cluesEnd: usize = CLUES;

export function setShape(boardSide: u32, rowsInBox: u32): void {
  assert(boardSide <= MAX_SIDE, "the board is too large");
  side = boardSide;
  boxRows = rowsInBox;
}

/** How many lines share a band with the given row, or a stack with the given column. */
export function bundleSize(line: u32): u32 {
  return line < side ? boxRows : side / boxRows;
}

/** Rows may become columns only when the boxes are square. */
export function mayTranspose(): bool {
  return boxRows * boxRows == side;
}

export function mix(value: u32): u32 {
  value = (value ^ (value >> 15)) * 0x2c1b3c6d + 0x9e3779b9;
  return (value ^ (value >> 13)) * 0x297a2d39;
}

export function colourOf(colouring: usize, word: u32): u32 {
  return load<u32>(colouring + word * 4);
}

export function addTo(colouring: usize, word: u32, amount: u32): void {
  store<u32>(colouring + word * 4, colourOf(colouring, word) + amount);
}

/** The digit, from 0, at a position along a line. */
function digitAt(board: usize, line: u32, position: u32): u32 {
  return <u32>load<u8>(board + (line < side ? line * side + position : position * side + line - side)) - 1;
}

/** Two parallel lines of a full grid define a permutation. This hashes the lengths of its cycles. */
function cycleType(board: usize, first: u32, second: u32): u32 {
  let hash: u32 = 0;
  for (let left: u32 = (1 << side) - 1; left != 0;) {
    let length: u32 = 0;
    for (let at = ctz(left); left & (1 << at); length++) {
      left ^= 1 << at;
      at = load<u8>(POSITIONS + second * side + digitAt(board, first, at));
    }
    hash += mix(length);
  }
  return hash;
}

/** In a full grid every line holds every digit, so clues alone tell no two apart. Their cycles nearly always do. */
function colourByCycles(board: usize, colouring: usize): void {
  for (let line: u32 = 0; line < 2 * side; line++) {
    for (let at: u32 = 0; at < side; at++) store<u8>(POSITIONS + line * side + digitAt(board, line, at), at);
  }
  for (let first: u32 = 0; first < 2 * side; first++) {
    const size = bundleSize(first);
    for (let second = first + 1; second < (first < side ? side : 2 * side); second++) {
      const hash = mix(cycleType(board, first, second) + <u32>(first / size == second / size));
      addTo(colouring, first, hash);
      addTo(colouring, second, hash);
    }
  }
}

/** Takes in a valid board and gives it its first colouring. */
export function beginColouring(board: usize, colouring: usize): void {
  memory.fill(colouring, 0, COLOURING_BYTES);
  cluesEnd = CLUES;
  usedLines = 0;
  for (let row: u32 = 0, at = board; row < side; row++) {
    for (let column = side; column < 2 * side; column++, at++) {
      const digit = <u32>load<u8>(at);
      store<u32>(cluesEnd, row | (column << 8) | ((DIGITS + digit - 1) << 16));
      cluesEnd += select<usize>(4, 0, digit != 0);
      usedLines |= select<u32>((1 << row) | (1 << column), 0, digit != 0);
    }
  }
  if (!mayTranspose()) for (let row: u32 = 0; row < side; row++) addTo(colouring, row, 1);
  if (cluesEnd == CLUES + side * side * 4) colourByCycles(board, colouring);
}

/** Folds into each colour those of its neighbours: through the clues, then the band or stack, then the direction. */
export function spreadColours(colouring: usize): void {
  for (let word: u32 = 0; word < WORDS; word++) store<u32>(SUMS + word * 4, colourOf(colouring, word));
  for (let clue = CLUES; clue < cluesEnd; clue += 4) {
    const row = <u32>load<u8>(clue);
    const column = <u32>load<u8>(clue, 1);
    const digit = <u32>load<u8>(clue, 2);
    const hash = mix(colourOf(colouring, row) + colourOf(colouring, column) + 3 * colourOf(colouring, digit));
    addTo(SUMS, row, hash);
    addTo(SUMS, column, hash);
    addTo(SUMS, digit, hash);
  }
  for (let word = DIGITS; word < WORDS; word++) store<u32>(colouring + word * 4, mix(colourOf(SUMS, word)));
  for (let start: u32 = 0; start < 2 * side; start += side) {
    const size = bundleSize(start);
    let direction: u32 = 0;
    for (let first = start; first < start + side; first += size) {
      let bundle: u32 = 0;
      for (let line = first; line < first + size; line++) bundle += mix(colourOf(SUMS, line));
      bundle = mix(bundle);
      for (let line = first; line < first + size; line++) addTo(SUMS, line, bundle);
      direction += bundle;
    }
    for (let line = start; line < start + side; line++) {
      store<u32>(colouring + line * 4, mix(colourOf(SUMS, line) + 5 * direction));
    }
  }
}

/** A bit for each used line that has this colour. */
export function linesColoured(colouring: usize, colour: u32): u32 {
  const wanted = i32x4.splat(colour);
  let lines: u32 = 0;
  for (let line: u32 = 0; line < 2 * side; line += 4) {
    lines |= i32x4.bitmask(i32x4.eq(v128.load(colouring + line * 4), wanted)) << line;
  }
  return lines & usedLines;
}
