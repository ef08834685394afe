// Every Sudoku rule is a list of duplicate-free groups. This file lists them for each rule.
import { groupBy, range } from "./lists.js";
import type { Shape } from "./shape.js";
import { refuse } from "./validate.js";

export interface Group {
  readonly rule: string;
  /** Its place among the rule's groups, from 1. The pairs of a move rule have none. */
  readonly number?: number;
  /** In reading order. */
  readonly cells: readonly number[];
}

function numbered(rule: string, groups: readonly (readonly number[])[]): Group[] {
  return groups.map((cells, index) => ({ rule, number: index + 1, cells }));
}

/** Rectangles that tile the board, with `margin` cells around each. */
function blocks(side: number, { rows, columns }: Shape, margin = 0): number[][] {
  const found: number[][] = [];
  for (let top = margin; top + rows + margin <= side; top += rows + margin) {
    for (let left = margin; left + columns + margin <= side; left += columns + margin) {
      found.push(range(rows * columns).map((at) => (top + Math.floor(at / columns)) * side + left + (at % columns)));
    }
  }
  return found;
}

export function lineGroups(side: number): Group[] {
  return [
    ...numbered("row", blocks(side, { rows: 1, columns: side })),
    ...numbered("column", blocks(side, { rows: side, columns: 1 })),
  ];
}

export function boxGroups(side: number, box: Shape): Group[] {
  return numbered("box", blocks(side, box));
}

function movePairs(rule: string, side: number, moves: readonly (readonly [down: number, across: number])[]): Group[] {
  return range(side * side).flatMap((cell) =>
    moves.flatMap(([down, across]) => {
      const [row, column] = [Math.floor(cell / side) + down, (cell % side) + across];
      return row < side && column >= 0 && column < side ? [{ rule, cells: [cell, row * side + column] }] : [];
    }),
  );
}

export const variants = ["latin", "diagonal", "windoku", "anti-knight", "anti-king"] as const;
export type Variant = (typeof variants)[number];

export const variantGroups: Record<Variant, (side: number, box: Shape) => Group[]> = {
  latin: () => [],
  diagonal: (side) =>
    numbered("diagonal", [
      range(side).map((row) => row * (side + 1)),
      range(side).map((row) => (row + 1) * (side - 1)),
    ]),
  windoku: (side, box) => {
    if (box.rows !== box.columns) refuse(`windoku needs square boxes, and these are ${box.rows}x${box.columns}`);
    return numbered("windoku", blocks(side, box, 1));
  },
  "anti-knight": (side) =>
    movePairs("anti-knight", side, [
      [1, -2],
      [1, 2],
      [2, -1],
      [2, 1],
    ]),
  // A king's straight moves stay within a row or a column.
  "anti-king": (side) =>
    movePairs("anti-king", side, [
      [1, -1],
      [1, 1],
    ]),
};

/** One mark a cell. White space may lay the map out. */
export function regionMarks(map: string): string[] {
  if (typeof map !== "string") refuse("the region map must be a string, one character a cell");
  return Array.from(map.replace(/\s/g, ""));
}

export function regionGroups(side: number, marks: readonly string[]): Group[] {
  if (marks.length !== side * side) {
    refuse(`the region map has ${marks.length} marks, but a ${side}x${side} board has ${side * side} cells`);
  }
  const regions = groupBy(marks.keys(), (cell) => marks[cell]);
  for (const [mark, cells] of regions) {
    if (cells.length !== side) refuse(`region "${mark}" has ${cells.length} cells, but each must have ${side}`);
  }
  return numbered("region", [...regions.values()]);
}

const MAX_LISTED_CELLS = 1_000_000;

/** The checks that need no board. */
export function validateGroups(groups: readonly (readonly number[])[]): void {
  if (!Array.isArray(groups) || !groups.every(Array.isArray))
    refuse("groups must be an array of arrays of cell indices");
  if (groups.flat().length > MAX_LISTED_CELLS) refuse("the groups list more than 1,000,000 cells in all");
}

export function listedGroups(groups: readonly (readonly number[])[], cellCount: number): Group[] {
  validateGroups(groups);
  const listed = numbered(
    "group",
    groups.map((cells: readonly number[]) => cells.toSorted((a, b) => a - b)),
  );
  for (const { number, cells } of listed) {
    cells.forEach((cell, at) => {
      if (!Number.isInteger(cell) || cell < 0 || cell >= cellCount) {
        refuse(
          `group ${number} lists cell ${JSON.stringify(cell)}, which is off the board: cells are 0 to ${cellCount - 1}`,
        );
      }
      if (cell === cells[at - 1]) refuse(`group ${number} lists cell ${cell} twice`);
    });
  }
  return listed.filter(({ cells }) => cells.length > 1);
}
