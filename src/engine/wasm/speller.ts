// Lays out a style for assembly/spell.ts.
import { areaOf, type Cells } from "../../boards/shape.js";
import type { BoardStyle } from "../engine.js";
import type { Workspace } from "../workspace.js";
import type { Kernels } from "./exports.js";

const [MARKS, MARK_BYTES, WORD_BYTES] = [4, 16, 8];

export function speller(
  kernels: Kernels,
  { cells: table, spare, text }: Workspace,
  { shape, texts, betweenCells, betweenRows, aroundBoards }: BoardStyle,
): (boards: Cells) => Uint8Array {
  const put = (at: number, ascii: string): void => {
    for (let index = 0; index < ascii.length; index++) table[at + index] = ascii.charCodeAt(index);
  };
  table.fill(0, 0, MARKS * MARK_BYTES + texts.length * WORD_BYTES);
  [betweenRows, ...aroundBoards].forEach((mark, at) => put(at * MARK_BYTES, mark));
  texts.forEach((each, value) => put(MARKS * MARK_BYTES + value * WORD_BYTES, each + betweenCells));
  // One long row is quicker than many short ones.
  const { rows, columns } = betweenRows === betweenCells ? { rows: 1, columns: areaOf(shape) } : shape;
  return (boards) => {
    spare.set(new Uint8Array(boards.buffer, boards.byteOffset, boards.byteLength));
    const length = kernels.spellBoards(
      spare.byteOffset,
      boards.BYTES_PER_ELEMENT,
      boards.length,
      rows,
      columns,
      aroundBoards.length - 1,
      table.byteOffset,
      betweenCells.length,
      text.byteOffset,
    );
    return text.subarray(0, length);
  };
}
