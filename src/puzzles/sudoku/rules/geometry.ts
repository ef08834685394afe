// Places on a square board.
import type { Layout, Point } from "../../../core/constraint.js";
import { rowAndColumn } from "../../../core/fault.js";
import { range } from "../../../core/lists.js";
import { cellName, type Shape, square } from "../../../core/shape.js";
import { isOnBoard } from "./notation.js";

export function pointOf(cell: number, side: number): Point {
  return rowAndColumn(cell, square(side));
}

export function nameAt(cell: number, side: number): string {
  return cellName(cell, square(side));
}

export function middleOf(cells: readonly number[], side: number): Point {
  const mean = (axis: 0 | 1): number => cells.reduce((all, cell) => all + pointOf(cell, side)[axis], 0) / cells.length;
  return [mean(0), mean(1)];
}

/** Rectangles that tile the board, with `margin` cells around each. */
export function blocks(side: number, { rows, columns }: Shape, margin = 0): number[][] {
  const found: number[][] = [];
  for (let top = margin; top + rows + margin <= side; top += rows + margin) {
    for (let left = margin; left + columns + margin <= side; left += columns + margin) {
      found.push(range(rows * columns).map((at) => (top + Math.floor(at / columns)) * side + left + (at % columns)));
    }
  }
  return found;
}

/** The cells that these moves lead to. */
export function reachedFrom(cell: number, moves: readonly Point[], side: number): number[] {
  const [row, column] = pointOf(cell, side);
  return moves.flatMap(([down, across]) =>
    isOnBoard([row + down, column + across], side) ? [cell + down * side + across] : [],
  );
}

// prettier-ignore
export const NEIGHBOURS: readonly Point[] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

export function neighboursOf(cell: number, side: number): number[] {
  return reachedFrom(cell, NEIGHBOURS, side);
}

/** Each two neighbours once, in reading order. */
export function edgesOf(side: number): number[][] {
  return pairsApart(NEIGHBOURS.slice(2), side);
}

export function pairsApart(moves: readonly Point[], side: number): number[][] {
  return range(side * side).flatMap((cell) => reachedFrom(cell, moves, side).map((other) => [cell, other]));
}

/** The cells from a point beside the board, step by step to its other edge. */
export function rayFrom([row, column]: Point, [down, across]: Point, side: number): number[] {
  return range(side)
    .map((at): Point => [row + (at + 1) * down, column + (at + 1) * across])
    .filter((point) => isOnBoard(point, side))
    .map((point) => point[0] * side + point[1]);
}

/** Every two of the items. */
export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, at) => items.slice(at + 1).map((second): [Item, Item] => [first, second]));
}

export function boxesOf(side: number): Shape[] {
  const boxes: Shape[] = [];
  for (let rows = 1; rows <= side; rows++) if (side % rows === 0) boxes.push({ rows, columns: side / rows });
  return boxes;
}

/** The squarest with no more rows than columns. */
export function usualBox(side: number): Shape {
  return boxesOf(side).findLast(({ rows, columns }) => rows <= columns)!;
}

/** Those that demand more than the rows and columns do. */
export function realRegions({ regions, lines }: Layout): Layout["regions"] {
  return regions.filter((cells) => !lines.some((line) => cells.every((cell) => line.cells.includes(cell))));
}
