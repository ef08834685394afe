// What a sample of tours counts from, and whether they are grids or paths.
import { countOf } from "../../core/lists.js";
import { forms } from "../../core/tour.js";
import { refuse } from "../../core/validate.js";
import type { Notation } from "../notation.js";
import type { Clues, NotationSample } from "../recognizer.js";
import { numberOf } from "../tokens.js";
import { codec } from "./codec.js";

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

export function tourNotations(sample: NotationSample, clues: Clues): Notation[] {
  const { boards, squares, namesMoves, isAgainst } = sample;
  const base = squares === "algebraic" ? 0 : (clues.base ?? baseOf(sample, clues));
  if (squares && clues.form === "grid" && !isAgainst)
    refuse("these tours name their squares, so they are paths: leave out --form grid");
  const likeliest = squares ? "path" : (clues.form ?? (namesMoves ? "path" : "grid"));
  // A file to compare against that was read in the wrong form would hide every overlap.
  const isOpen = isAgainst || (!clues.form && !namesMoves && !boards.some((board) => codec.tokenize(board)?.rows));
  const all = isOpen && !squares ? new Set([likeliest, ...forms]) : [likeliest];
  return Array.from(all, (form) => ({ form, base, squares, partial: clues.partial }));
}
