// A solving path, with the board as it stands at each step.
import { range } from "../../core/lists.js";
import type { Cells } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import { Grid } from "../../engine/plain/rating/grid.js";
import type { Step } from "../../engine/plain/rating/steps.js";
import type { Picture } from "../picture.js";
import { pictureOf } from "./pictures.js";

function cellAt([row, column]: readonly number[]): number {
  return 9 * row! + column!;
}

function candidateOf(placed: readonly number[]): number {
  return 9 * cellAt(placed) + placed[2]! - 1;
}

/** Pencil marks are drawn only for a path that strikes some out. */
export function stepPictures(puzzle: Cells, rules: SudokuRules, steps: readonly Step[]): Picture[] {
  const hasNotes = steps.some(({ eliminations }) => eliminations.length > 0);
  const [digits, grid] = [Uint8Array.from(puzzle), new Grid(puzzle)];
  return steps.map(({ placements, eliminations, cells }) => {
    const [before, struck] = [grid.copy(), eliminations.map(candidateOf)];
    for (const placed of placements) {
      digits[cellAt(placed)] = placed[2];
      grid.place(candidateOf(placed));
    }
    for (const candidate of struck) grid.eliminate(candidate);
    const filled = new Set(placements.map(cellAt));
    return {
      ...pictureOf(digits.slice(), rules),
      isEntered: (cell) => puzzle[cell] === 0,
      group: new Set(cells.map(cellAt)),
      filled,
      notes: (cell) =>
        range(hasNotes && !filled.has(cell) ? 9 : 0)
          .filter((digit) => before.allows(cell, digit))
          .map((digit) => ({ digit: digit + 1, isStruck: struck.includes(9 * cell + digit) })),
    };
  });
}
