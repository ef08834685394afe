// Boards in the standard formats that `convert`, `generate` and `solve` write.
import { inRows } from "../boards/lists.js";
import { type Cells, cellWidth, highestValue, type Kind, type Shape } from "../boards/shape.js";
import { FROM_ONE } from "../read/cells/notation.js";
import { stringBytes } from "../read/text/strings.js";

export const formats = ["line", "grid", "jsonl", "npy"] as const;
export type Format = (typeof formats)[number];

/** Past this side the letters would reach X, which is a blank mark. */
const LONGEST_LETTERED_SIDE = 32;

/** A flat list cannot show that a board is not square, so such a tour keeps its rows. */
export function asLine(kind: Kind, { rows, columns }: Shape, board: Cells, alphabet = FROM_ONE): string {
  if (kind === "tour") return rows === columns ? board.join(" ") : asJson(board, columns);
  if (rows > LONGEST_LETTERED_SIDE) return board.join(" ");
  let line = "";
  for (const digit of board) line += digit === 0 ? "." : alphabet[digit - 1];
  return line;
}

function asJson(board: Cells, columns: number): string {
  return JSON.stringify(inRows(board, columns));
}

function asGrid(kind: Kind, shape: Shape, board: Cells): string {
  const width = String(highestValue(kind, shape)).length;
  const cellText = (value: number): string => (kind === "sudoku" && value === 0 ? "." : String(value)).padStart(width);
  return `${inRows(board, shape.columns)
    .map((row) => row.map(cellText).join(" "))
    .join("\n")}\n\n`;
}

/** A board, and perhaps its solution. Formats with no fields put the two one after the other. */
export function formatRecord(format: Format, kind: Kind, shape: Shape, boards: readonly Cells[]): string | Uint8Array {
  if (format === "line") return `${boards.map((board) => asLine(kind, shape, board)).join(",")}\n`;
  if (format === "grid") return boards.map((board) => asGrid(kind, shape, board)).join("");
  if (format === "jsonl") {
    const [board, solution] = boards.map((each) => asJson(each, shape.columns));
    return solution === undefined ? `${board}\n` : `{"puzzle":${board},"solution":${solution}}\n`;
  }
  const cells = boards.flatMap((board) => [...board]);
  return isByteArray(kind, shape) ? Uint8Array.from(cells) : new Uint8Array(Int32Array.from(cells).buffer);
}

function isByteArray(kind: Kind, shape: Shape): boolean {
  return kind === "sudoku" || cellWidth(highestValue(kind, shape)) === 1;
}

/** Always this long, so that it can be written again once the count is known. NumPy wants a multiple of 64. */
export const NPY_HEADER_BYTES = 128;

export function npyHeader(kind: Kind, shape: Shape, count: number): Uint8Array {
  const description = `{'descr': '${isByteArray(kind, shape) ? "|u1" : "<i4"}', 'fortran_order': False, 'shape': (${count}, ${shape.rows}, ${shape.columns}), }`;
  const lead = `\x93NUMPY\x01\x00${String.fromCharCode(NPY_HEADER_BYTES - 10)}\x00`;
  return stringBytes(`${(lead + description).padEnd(NPY_HEADER_BYTES - 1)}\n`);
}
