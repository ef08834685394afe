// The words that the reasons for steps share. Digits come counted from 0, and are named from 1.
import { cellName, square } from "../../../core/shape.js";
import { joined } from "../../../core/words.js";
import { bitsOf, type Cell } from "./geometry.js";

export function nameOfCell(cell: Cell): string {
  return cellName(cell, square(9));
}

export function cellNames(cells: readonly Cell[], last: "and" | "or"): string {
  return joined(cells.toSorted((a, b) => a - b).map(nameOfCell), last);
}

export function digitNames(mask: number, last: "and" | "or"): string {
  return joined(
    bitsOf(mask).map((digit) => digit + 1),
    last,
  );
}
