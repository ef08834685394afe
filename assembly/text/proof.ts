// Proves lines of 9x9 boards valid where they lie, with no cells, spans or verdicts. A tile that it cannot prove is left to
// the scanner, which makes all three.
import { assertInWorkspace } from "../memory";
import { isValidText, PUZZLE_TEXT, SOLUTION_TEXT } from "../sudoku/classic";
import { TILE_BOARDS } from "../tile";
import { NINE_CONSTANTS } from "./nines";

/** From a puzzle's first cell to its solution's. */
const SOLUTION: usize = 82;
const CRLF: u32 = 0x0a0d;

/** All ones for each of sixteen characters that is a blank, or is the same in the solution. */
function keptClues(puzzle: usize, zero: v128, dot: v128): v128 {
  const clues = v128.load(puzzle);
  return v128.or(i8x16.eq(clues, v128.load(puzzle, SOLUTION)), v128.or(i8x16.eq(clues, zero), i8x16.eq(clues, dot)));
}

/** With valid solutions, this shows the puzzles to be valid too. */
function keepsClues(lines: usize, stride: usize, separator: u8): bool {
  const zero = v128.load8_splat(NINE_CONSTANTS);
  const dot = v128.load8_splat(NINE_CONSTANTS, 1);
  for (let at = lines; at < lines + TILE_BOARDS * stride; at += stride) {
    let kept = v128.and(keptClues(at, zero, dot), keptClues(at + 16, zero, dot));
    kept = v128.and(kept, v128.and(keptClues(at + 32, zero, dot), keptClues(at + 48, zero, dot)));
    kept = v128.and(kept, v128.and(keptClues(at + 64, zero, dot), keptClues(at + 65, zero, dot)));
    if (i8x16.bitmask(kept) != 0xffff || load<u8>(at, SOLUTION - 1) != separator) return false;
  }
  return true;
}

/** The bits in which the last two bytes of four lines differ from a CRLF. */
function oddEndings(next: usize, stride: usize): u32 {
  const front = (load<u16>(next - 2) ^ CRLF) | (load<u16>(next + stride - 2) ^ CRLF);
  return front | (load<u16>(next + 2 * stride - 2) ^ CRLF) | (load<u16>(next + 3 * stride - 2) ^ CRLF);
}

/**
 * How many of `count` lines, from the first on, are surely valid. Each is `stride` bytes long: a board, or with `isPair` a
 * puzzle, the separator and a solution, and then an LF or a CRLF.
 */
export function proveNines(lines: usize, count: u32, stride: usize, isPair: bool, separator: u8): u32 {
  assertInWorkspace(lines, count * stride);
  if (count < TILE_BOARDS) return 0;
  const board = isPair ? SOLUTION : 0;
  const coding = isPair ? SOLUTION_TEXT : PUZZLE_TEXT;
  const ending: u32 = stride == board + 82 ? 0xff00 : 0xffff;
  let proven: u32 = 0;
  while (proven < count) {
    // The last tile overlaps the one before it.
    const first = min(proven, count - TILE_BOARDS);
    const tile = lines + first * stride;
    if ((oddEndings(tile + stride, stride) | oddEndings(tile + 5 * stride, stride)) & ending) break;
    if (isPair && !keepsClues(tile, stride, separator)) break;
    if (!isValidText(tile + board, stride, coding)) break;
    proven = first + TILE_BOARDS;
  }
  return proven;
}
