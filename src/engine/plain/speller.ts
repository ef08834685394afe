// Boards as text. It works in bytes, since joining a string a cell takes several times as long.
import type { Cells } from "../../boards/shape.js";
import type { BoardStyle } from "../engine.js";
import type { Workspace } from "../workspace.js";

export function speller(
  { text }: Workspace,
  { shape, texts, betweenCells, betweenRows, aroundBoards }: BoardStyle,
): (boards: Cells) => Uint8Array {
  const put = (at: number, ascii: string): number => {
    for (let index = 0; index < ascii.length; index++) text[at++] = ascii.charCodeAt(index);
    return at;
  };
  const [beforeRecord, ...afterBoards] = aroundBoards;
  return (boards) => {
    let at = 0;
    for (let cell = 0; cell < boards.length;) {
      at = put(at, beforeRecord!);
      for (const afterBoard of afterBoards) {
        for (let row = 0; row < shape.rows; row++) {
          if (row > 0) at = put(at, betweenRows);
          for (let column = 0; column < shape.columns; column++)
            at = put(column > 0 ? put(at, betweenCells) : at, texts[boards[cell++]!]!);
        }
        at = put(at, afterBoard);
      }
    }
    return text.subarray(0, at);
  };
}
