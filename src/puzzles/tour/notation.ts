// What a sample of tours counts from, and whether they are grids or paths.
import { bestBy, countOf } from "../../core/lists.js";
import { areaOf, type Cells, type Shape } from "../../core/shape.js";
import { type Form, forms, tourRules } from "../../core/tour.js";
import { refuse } from "../../core/validate.js";
import type { Notation } from "../notation.js";
import type { Clues, NotationSample } from "../recognizer.js";
import { numberOf } from "../tokens.js";
import { codec, decode } from "./codec.js";
import { tourFault } from "./faults.js";

/** The forms in which cells that are in range make a tour, from any square. */
export function formsThatFit(board: Cells, shape: Shape, partial = false): Form[] {
  return forms.filter((form) => !tourFault(board, tourRules({ form, start: "any", partial }, shape)));
}

/** A tour counted from 1 holds no 0, and reaches one higher. */
function baseOf({ boards, squares }: NotationSample, { partial }: Clues): 0 | 1 {
  const lists = boards.map((board) => Array.from(codec.tokenize(board)?.tokens ?? [], numberOf));
  // Unfinished, it may stop short of the highest, and mark the rest with 0.
  if (partial && !squares) {
    const zeros = lists.map((numbers) => countOf(numbers, (number) => number === 0));
    return countOf(zeros, (count) => count !== 1) > countOf(zeros, (count) => count === 1) ? 1 : 0;
  }
  const fromZero = countOf(lists, (numbers) => numbers.includes(0));
  const fromOne = countOf(lists, (numbers) => !numbers.includes(0) && numbers.includes(squares ? 1 : numbers.length));
  return fromOne > fromZero ? 1 : 0;
}

export function tourNotation(sample: NotationSample, clues: Clues): Notation {
  const { boards, shape, squares, namesMoves } = sample;
  const base = squares === "algebraic" ? 0 : (clues.base ?? baseOf(sample, clues));
  if (squares && clues.form === "grid" && !sample.isAgainst)
    refuse("these tours name their squares, so they are paths: leave out --form grid");
  const { partial } = clues;
  const form = squares ? "path" : (clues.form ?? (namesMoves ? "path" : "grid"));
  if (squares || !sample.isAgainst) return { form, base, squares, partial };
  // Reading these in the wrong form would hide every overlap, so the form in which they are tours wins.
  const cells = new Int32Array(areaOf(shape));
  const fitting = boards.flatMap((board) => (decode(board, { base }, shape, cells) ? [] : formsThatFit(cells, shape)));
  return { form: bestBy([form, ...forms], (each) => countOf(fitting, (fit) => fit === each)), base, partial };
}
