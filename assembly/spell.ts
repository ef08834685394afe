// Boards as text, with one store a cell. What a store leaves past its text, the next one covers.
// src/engine/wasm/speller.ts lays the style out: four marks, then a word for each value. All are ASCII, padded with zeros.
import { assertInWorkspace, cellAt } from "./memory";

const MARK_BYTES: usize = 16;
const BETWEEN_ROWS: usize = 0;
/** What goes before a record. The marks that follow go after each of its boards. */
const BEFORE_RECORD: usize = MARK_BYTES;
/** A value's text, and the gap between cells. */
const WORDS: usize = 4 * MARK_BYTES;

function putMark(at: usize, mark: usize): usize {
  const text = v128.load(mark);
  v128.store(at, text);
  return at + popcnt(i8x16.bitmask(i8x16.gt_s(text, i8x16.splat(0))));
}

/** With no gap after the last cell. */
function putRow<Cell>(at: usize, row: usize, end: usize, style: usize, gap: u32): usize {
  for (; row < end; row += sizeof<Cell>()) {
    const word = load<u64>(style + 8 * cellAt<Cell>(row, 0), WORDS);
    store<u64>(at, word);
    at += 8 - ((<usize>clz(word)) >> 3);
  }
  return at - gap;
}

/** `gap` is the length of the text between cells. Returns the length of the whole. */
export function spellBoards(
  boards: usize,
  width: u32,
  cellCount: u32,
  rows: u32,
  columns: u32,
  boardsEach: u32,
  style: usize,
  gap: u32,
  text: usize,
): usize {
  assertInWorkspace(boards, cellCount * width);
  let at = text;
  for (const end = boards + cellCount * width; boards < end;) {
    at = putMark(at, style + BEFORE_RECORD);
    for (let board: u32 = 1; board <= boardsEach; board++) {
      for (let row: u32 = 0; row < rows; row++) {
        if (row > 0) at = putMark(at, style + BETWEEN_ROWS);
        const next = boards + columns * width;
        at = width == 1 ? putRow<u8>(at, boards, next, style, gap) : putRow<i32>(at, boards, next, style, gap);
        boards = next;
      }
      at = putMark(at, style + BEFORE_RECORD + board * MARK_BYTES);
    }
  }
  assertInWorkspace(text, at - text);
  return at - text;
}
