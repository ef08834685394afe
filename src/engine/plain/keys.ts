import { scramble } from "../../boards/random.js";
import type { Rules } from "../../boards/rules.js";
import type { Cells } from "../../boards/shape.js";
import { inForm } from "../../boards/tour.js";
import { leastSudoku, leastTour } from "./symmetry.js";

/** The same numbers for all boards that count as equal. */
function representative(board: Cells, rules: Rules, symmetry: boolean): Iterable<number> {
  if (rules.kind === "sudoku") return symmetry ? leastSudoku(board, rules.box!) : board;
  const grid = inForm("grid", board, rules);
  return symmetry ? leastTour(grid, rules.shape) : [rules.shape.rows, ...grid];
}

/** A 96-bit hash. Each value changes all three words, by a step that can be undone, so none is lost on the way. */
export function keyOf(board: Cells, rules: Rules, symmetry: boolean): number[] {
  let [first, second, third] = [1, 2, rules.cellCount];
  for (const value of representative(board, rules, symmetry)) {
    first = scramble((first ^ third) + value + 1);
    second = scramble(second + first);
    third = scramble(third + second);
  }
  return [first, second, third];
}
