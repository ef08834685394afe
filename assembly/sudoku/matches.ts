// How much of each answer equals the known solution.
import { assertInWorkspace, cellAt } from "../memory";

let cellsRight: u32 = 0;
let blanksRight: u32 = 0;
let blanks: u32 = 0;
/** The reference's cells that hold a digit. */
let known: u32 = 0;

/** Each argument has a bit for each cell. */
function tally(equal: u32, blank: u32, digit: u32): void {
  cellsRight += popcnt(equal);
  blanksRight += popcnt(equal & blank);
  blanks += popcnt(blank);
  known += popcnt(digit);
}

function tallyBytes(puzzle: usize, reference: usize, answer: usize, cellCount: u32, side: u32): void {
  for (let at: u32 = 0; at < cellCount; at += 16) {
    const inBoard: u32 = (1 << min<u32>(16, cellCount - at)) - 1;
    const truth = v128.load(reference + at);
    const equal = i8x16.bitmask(i8x16.eq(truth, v128.load(answer + at)));
    const blank = i8x16.bitmask(i8x16.eq(v128.load(puzzle + at), i8x16.splat(0)));
    const digit = i8x16.bitmask(i8x16.lt_u(i8x16.sub(truth, i8x16.splat(1)), i8x16.splat(<i8>side)));
    tally(equal & inBoard, blank & inBoard, digit & inBoard);
  }
}

function tallyWords(puzzle: usize, reference: usize, answer: usize, cellCount: u32, side: u32): void {
  for (let cell: u32 = 0; cell < cellCount; cell++) {
    const truth = cellAt<i32>(reference, cell);
    const isBlank = cellAt<i32>(puzzle, cell) == 0;
    tally(<u32>(truth == cellAt<i32>(answer, cell)), <u32>isBlank, <u32>(<u32>(truth - 1) < side));
  }
}

/** Writes three lists of `count` 32-bit numbers: cells right, blanks right and blanks. All are -1 unless the reference is full. */
export function countMatches(
  puzzles: usize,
  references: usize,
  answers: usize,
  width: u32,
  count: u32,
  side: u32,
  matches: usize,
): void {
  const cellCount = side * side;
  const stride = cellCount * width;
  assertInWorkspace(puzzles, count * stride);
  assertInWorkspace(references, count * stride);
  assertInWorkspace(answers, count * stride);
  assertInWorkspace(matches, count * 12);
  for (let index: u32 = 0, at: usize = 0; index < count; index++, at += stride) {
    cellsRight = blanksRight = blanks = known = 0;
    if (width == 1) tallyBytes(puzzles + at, references + at, answers + at, cellCount, side);
    else tallyWords(puzzles + at, references + at, answers + at, cellCount, side);
    const isFull = known == cellCount;
    store<i32>(matches + 4 * index, isFull ? cellsRight : -1);
    store<i32>(matches + 4 * (count + index), isFull ? blanksRight : -1);
    store<i32>(matches + 4 * (2 * count + index), isFull ? blanks : -1);
  }
}
