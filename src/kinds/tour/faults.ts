// Says what is wrong with a tour whose cells are in range.
import type { Fault } from "../../boards/fault.js";
import { cellName, type Cells, type Shape } from "../../boards/shape.js";
import { slabBoard } from "../../boards/slab.js";
import { inForm, isKnightMove, NONE, type TourRules } from "../../boards/tour.js";

function repeatedValue(tour: Cells, { form, shape, base }: TourRules): Fault | undefined {
  const firstAt = slabBoard(tour.length).fill(-1);
  for (let index = 0; index < tour.length; index++) {
    const value = tour[index]!;
    if (value === NONE) continue;
    const earlier = firstAt[value]!;
    firstAt[value] = index;
    if (earlier < 0) continue;
    if (form === "path") {
      const message = `${cellName(value, shape)} is visited twice: at steps ${earlier + base} and ${index + base}`;
      return { code: "repeated-value", message, cells: [value] };
    }
    const message = `step ${value + base} occurs twice: ${cellName(earlier, shape)} and ${cellName(index, shape)}`;
    return { code: "repeated-value", message, cells: [earlier, index] };
  }
  return undefined;
}

/** An unfinished tour may stop, but not go on again. */
function afterMissingStep(path: Int32Array, missing: number, { shape, base }: TourRules): Fault | undefined {
  const later = path.findIndex((square, step) => step > missing && square !== NONE);
  if (later < 0) return undefined;
  const message = `step ${missing + base} is missing, but step ${later + base} is at ${cellName(path[later]!, shape)}`;
  return { code: "illegal-move", message, cells: [path[missing - 1]!, path[later]!] };
}

export function tourFault(tour: Cells, rules: TourRules): Fault | undefined {
  const repeated = repeatedValue(inForm(rules.form, tour, rules), rules);
  if (repeated) return repeated;

  const { shape, base } = rules;
  const path = inForm("path", tour, rules);
  const [first, last] = [path[0]!, path.at(-1)!];
  if (first === NONE) return { code: "wrong-start", message: `the tour has no step ${base}` };
  if (!rules.anyStart && first !== 0) {
    return {
      code: "wrong-start",
      message: `the tour starts at ${cellName(first, shape)}, not at r1c1`,
      cells: [first],
    };
  }
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [path[step - 1]!, path[step]!];
    if (to === NONE) return afterMissingStep(path, step, rules);
    if (isKnightMove(from, to, shape.columns)) continue;
    const move = `step ${step - 1 + base} to ${step + base}, ${cellName(from, shape)} to ${cellName(to, shape)}`;
    return { code: "illegal-move", message: `${move}, is not a knight's move`, cells: [from, to] };
  }
  return rules.closed ? notClosed(last, first, shape) : undefined;
}

export function notClosed(last: number, first: number, shape: Shape): Fault | undefined {
  if (isKnightMove(last, first, shape.columns)) return undefined;
  const message = `the last square, ${cellName(last, shape)}, is not a knight's move from the first, ${cellName(first, shape)}`;
  return { code: "not-closed", message, cells: [last, first] };
}
