// Boards as text, with one store a cell. What a store leaves past its text, the next one covers.
import { assertInScratch, cellAt, SCRATCH } from "./memory";

// src/engine/wasm/formatter.ts lays the style out: four marks, then a word for each value. All are ASCII, padded with zeros.
const MARK_BYTES: usize = 16;
export const MAX_FORMATTED_VALUES: u32 = 1 << 14;
export const STYLE: usize = memory.data(4 * <u32>MARK_BYTES + 8 * MAX_FORMATTED_VALUES, 16);
const BETWEEN_ROWS: usize = STYLE;
/** What goes before a record. The marks that follow go after each of its boards. */
const BEFORE_RECORD: usize = STYLE + MARK_BYTES;
/** A value's text, and the gap between cells. */
const WORDS: usize = STYLE + 4 * MARK_BYTES;

export const UNFORMATTED: usize = SCRATCH;
export const FORMATTED: usize = SCRATCH + (1 << 20);

function putMark(at: usize, mark: usize): usize {
  const text = v128.load(mark);
  v128.store(at, text);
  return at + popcnt(i8x16.bitmask(i8x16.gt_s(text, i8x16.splat(0))));
}

/** With no gap after the last cell. */
function putRow<Cell>(at: usize, row: usize, end: usize, gap: u32): usize {
  for (; row < end; row += sizeof<Cell>()) {
    const word = load<u64>(8 * cellAt<Cell>(row, 0), WORDS);
    store<u64>(at, word);
    at += 8 - ((<usize>clz(word)) >> 3);
  }
  return at - gap;
}

/** Writes the boards at UNFORMATTED to FORMATTED, and returns the length of that. `gap` is that of the text between cells. */
export function formatBoards(cellCount: u32, width: u32, rows: u32, columns: u32, boardsEach: u32, gap: u32): usize {
  let at = FORMATTED;
  for (let cells = UNFORMATTED; cells < UNFORMATTED + cellCount * width;) {
    at = putMark(at, BEFORE_RECORD);
    for (let board: u32 = 1; board <= boardsEach; board++) {
      for (let row: u32 = 0; row < rows; row++) {
        if (row > 0) at = putMark(at, BETWEEN_ROWS);
        const next = cells + columns * width;
        at = width == 1 ? putRow<u8>(at, cells, next, gap) : putRow<i32>(at, cells, next, gap);
        cells = next;
      }
      at = putMark(at, BEFORE_RECORD + board * MARK_BYTES);
    }
  }
  assertInScratch(at);
  return at - FORMATTED;
}
