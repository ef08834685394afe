// Every dot that the solution allows, so that the lack of one is a clue too.
import type { Constraint } from "../../core/constraint.js";
import { ALL_DOTS_GIVEN, differsBy, isRatio } from "../../puzzles/sudoku/rules/edges.js";
import { edgesOf } from "../../puzzles/sudoku/rules/geometry.js";
import type { Design } from "./design.js";

export const kropki: Design = {
  role: "rules",
  draw({ rules: { highest: side }, nextGrid }) {
    const solution = nextGrid();
    const dots = edgesOf(side).flatMap((cells): Constraint | [] => {
      const [a, b] = [solution[cells[0]!]!, solution[cells[1]!]!];
      const fitting = [
        ...(differsBy(a, b, 1) ? [{ rule: "difference", cells, value: 1 }] : []),
        ...(isRatio(a, b, 2) ? [{ rule: "ratio", cells, value: 2 }] : []),
      ];
      // Either dot suits 1 and 2. Were it drawn by lot, one grid would pass for many puzzles.
      return fitting[cells[0]! % fitting.length] ?? [];
    });
    return { solution, constraints: [...dots, ...ALL_DOTS_GIVEN] };
  },
};
