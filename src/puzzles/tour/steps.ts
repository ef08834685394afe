// How far a tour gets before its first fault.
import type { Cells } from "../../core/shape.js";
import { isKnightMove, NONE, type TourRules } from "../../core/tour.js";

/** In a path: a step that a grid has on two squares. */
const TWICE = -2;

/** The tours may hold anything, out of range too. */
export function stepCounter({ cellCount, shape, form, anyStart, partial }: TourRules): (tour: Cells) => number {
  const path = new Int32Array(cellCount);
  const visited = new Uint8Array(cellCount);
  return (tour) => {
    path.fill(NONE);
    for (let index = 0; index < cellCount; index++) {
      const value = tour[index]! - Number(partial);
      if (value < 0 || value >= cellCount) continue;
      if (form === "path") path[index] = value;
      else path[value] = path[value] === NONE ? index : TWICE;
    }
    visited.fill(0);
    for (let step = 0; step < cellCount; step++) {
      const square = path[step]!;
      const isLegal = step === 0 ? anyStart || square === 0 : isKnightMove(path[step - 1]!, square, shape.columns);
      if (square < 0 || !isLegal || visited[square]) return step;
      visited[square] = 1;
    }
    return cellCount;
  };
}
