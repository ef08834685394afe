import { type Cells, isInRange } from "../../core/shape.js";
import { isKnightMove, NONE, type TourRules } from "../../core/tour.js";
import type { VerdictCode } from "../../core/verdicts.js";

export function tourJudge({
  cellCount,
  highest,
  shape,
  form,
  anyStart,
  closed,
  partial,
}: TourRules): (tour: Cells) => VerdictCode {
  const inverse = new Int32Array(cellCount);
  const shift = Number(partial);
  return (tour) => {
    if (!isInRange(tour, highest)) return "bad-cell";
    inverse.fill(NONE);
    let steps = 0;
    for (let index = 0; index < cellCount; index++) {
      const value = tour[index]! - shift;
      if (value === NONE) continue;
      if (inverse[value] !== NONE) return "repeated-value";
      inverse[value] = index;
      steps++;
    }
    const first = form === "path" ? tour[0]! - shift : inverse[0]!;
    if (anyStart ? first === NONE : first !== 0) return "wrong-start";
    let last = first;
    for (let step = 1; step < steps; step++) {
      const next = form === "path" ? tour[step]! - shift : inverse[step]!;
      if (next === NONE || !isKnightMove(last, next, shape.columns)) return "illegal-move";
      last = next;
    }
    return closed && steps === cellCount && !isKnightMove(last, first, shape.columns) ? "not-closed" : "valid";
  };
}
