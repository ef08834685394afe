// The symmetries that the places of a puzzle's clues may have.
import { range } from "./lists.js";

export const patternNames = ["rotate180", "rotate90", "mirror", "flip", "diagonal"] as const;
export type PatternName = (typeof patternNames)[number];

const images: Record<PatternName, (row: number, column: number, last: number) => [row: number, column: number]> = {
  rotate180: (row, column, last) => [last - row, last - column],
  rotate90: (row, column, last) => [column, last - row],
  mirror: (row, column, last) => [row, last - column],
  flip: (row, column, last) => [last - row, column],
  diagonal: (row, column) => [column, row],
};

export interface CluePattern {
  readonly name: PatternName;
  /** For each cell, the one that it maps to. */
  readonly imageOf: Int32Array;
}

export function cluePattern(name: PatternName, side: number): CluePattern {
  const imageOf = Int32Array.from(range(side * side), (cell) => {
    const [row, column] = images[name](Math.floor(cell / side), cell % side, side - 1);
    return row * side + column;
  });
  return { name, imageOf };
}

/** Whether each clue of the board that starts at `start` maps to a clue. */
export function fitsPattern(boards: ArrayLike<number>, start: number, { imageOf }: CluePattern): boolean {
  let strays = 0;
  // Negating sets the sign of a clue. Branching on blanks would be mispredicted half the time.
  for (let cell = 0; cell < imageOf.length; cell++)
    strays |= -boards[start + cell]! & ~-boards[start + imageOf[cell]!]!;
  return strays >= 0;
}

/** The sets of cells that are clues together or not at all. With no pattern, each cell is one. */
export function orbitsOf(pattern: CluePattern | undefined, cellCount: number): number[][] {
  return range(cellCount).flatMap((first) => {
    const orbit = [first];
    for (let cell = pattern?.imageOf[first] ?? first; cell !== first; cell = pattern!.imageOf[cell]!) orbit.push(cell);
    return first === Math.min(...orbit) ? [orbit] : [];
  });
}
