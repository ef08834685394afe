// Boards as text. It works in bytes, since joining a string a cell takes several times as long.
import { areaOf } from "../../core/shape.js";
import type { BoardStyle, RecordWriter } from "../formatter.js";

export function plainFormatter({ shape, texts, betweenCells, betweenRows, aroundBoards }: BoardStyle): RecordWriter {
  const [beforeRecord, ...afterBoards] = aroundBoards;
  const mostForCell = texts.at(-1)!.length + Math.max(betweenCells.length, betweenRows.length);
  const bytes = new Uint8Array(afterBoards.length * areaOf(shape) * mostForCell + aroundBoards.join("").length);
  const put = (at: number, text: string): number => {
    for (let index = 0; index < text.length; index++) bytes[at++] = text.charCodeAt(index);
    return at;
  };
  return (boards, into) => {
    for (let cell = 0; cell < boards.length;) {
      let at = put(0, beforeRecord!);
      for (const afterBoard of afterBoards) {
        for (let row = 0; row < shape.rows; row++) {
          if (row > 0) at = put(at, betweenRows);
          for (let column = 0; column < shape.columns; column++)
            at = put(column > 0 ? put(at, betweenCells) : at, texts[boards[cell++]!]!);
        }
        at = put(at, afterBoard);
      }
      into.add(bytes.subarray(0, at));
    }
  };
}
