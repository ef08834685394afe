import type { Cells } from "../../boards/shape.js";
import { isKnightMove, type TourRules } from "../../boards/tour.js";
import type { VerdictCode } from "../../boards/verdicts.js";
import { isInRange } from "./sudoku.js";

export function tourJudge({
  cellCount,
  highest,
  shape,
  form,
  anyStart,
  closed,
}: TourRules): (tour: Cells) => VerdictCode {
  const inverse = new Int32Array(cellCount);
  return (tour) => {
    if (!isInRange(tour, highest)) return "bad-cell";
    inverse.fill(-1);
    for (let index = 0; index < cellCount; index++) {
      if (inverse[tour[index]!] !== -1) return "repeated-value";
      inverse[tour[index]!] = index;
    }
    const path = form === "path" ? tour : inverse;
    if (!anyStart && path[0] !== 0) return "wrong-start";
    for (let step = 1; step < cellCount; step++) {
      if (!isKnightMove(path[step - 1]!, path[step]!, shape.columns)) return "illegal-move";
    }
    return closed && !isKnightMove(path[highest]!, path[0]!, shape.columns) ? "not-closed" : "valid";
  };
}
