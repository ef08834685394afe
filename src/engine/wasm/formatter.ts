// Lays out a style for assembly/format.ts, and feeds it boards.
import { areaOf } from "../../core/shape.js";
import type { BoardStyle, RecordWriter } from "../formatter.js";
import { plainFormatter } from "../plain/formatter.js";
import type { Kernels } from "./exports.js";

const [MARKS, MARK_BYTES, WORD_BYTES] = [4, 16, 8];
/** Few enough that their text stays in the cache until it is copied. */
const CELLS_A_CALL = 1 << 15;

export function wasmFormatter(kernels: Kernels, style: BoardStyle): RecordWriter {
  const { shape, texts, betweenCells, betweenRows, aroundBoards } = style;
  if (texts.length > kernels.MAX_FORMATTED_VALUES.value) return plainFormatter(style);
  const memory = new Uint8Array(kernels.memory.buffer);
  const table = memory.subarray(kernels.STYLE.value).fill(0, 0, MARKS * MARK_BYTES + texts.length * WORD_BYTES);
  const put = (at: number, text: string): void => {
    for (let index = 0; index < text.length; index++) table[at + index] = text.charCodeAt(index);
  };
  [betweenRows, ...aroundBoards].forEach((mark, at) => put(at * MARK_BYTES, mark));
  texts.forEach((text, value) => put(MARKS * MARK_BYTES + value * WORD_BYTES, text + betweenCells));

  // One long row is quicker than many short ones.
  const { rows, columns } = betweenRows === betweenCells ? { rows: 1, columns: areaOf(shape) } : shape;
  const boardsEach = aroundBoards.length - 1;
  const recordCells = boardsEach * areaOf(shape);
  const step = recordCells * Math.ceil(CELLS_A_CALL / recordCells);
  const [unformatted, formatted] = [kernels.UNFORMATTED.value, kernels.FORMATTED.value];
  return ({ buffer, byteOffset, length, BYTES_PER_ELEMENT: width }, into) => {
    for (let first = 0; first < length; first += step) {
      const count = Math.min(step, length - first);
      memory.set(new Uint8Array(buffer, byteOffset + first * width, count * width), unformatted);
      const bytes = kernels.formatBoards(count, width, rows, columns, boardsEach, betweenCells.length);
      into.add(memory.subarray(formatted, formatted + bytes));
    }
  };
}
