// What a tour that stops early looks like.
import { countOf } from "../../core/lists.js";
import { areaOf, type Shape, square, squareOf } from "../../core/shape.js";
import { isKnightMove } from "../../core/tour.js";
import type { Clues, Likeness, Match } from "../recognizer.js";
import { numberOf, type Tokenized } from "../tokens.js";
import { isUnvisited } from "./codec.js";
import { entriesOf, MIN_SQUARES, MIN_VARIETY } from "./entries.js";

/** The smallest square board that has these squares. */
function reachedBy(squares: readonly number[][]): Shape {
  const all = squares.flat();
  return square(all.reduce((most, each) => Math.max(most, each), 0) + Number(all.includes(0)));
}

/** For squares by their numbers, counted from either base. */
function jumpsLikeKnight(steps: readonly number[][], { columns }: Shape): boolean {
  return [0, 1].some((base) => {
    const jumps = steps.slice(1).filter(([to], at) => isKnightMove(steps[at]![0]! - base, to! - base, columns));
    return jumps.length > 1 && jumps.length * 2 >= steps.length;
  });
}

/** Different steps amid marks. A short path could be anything, so it counts only when unfinished tours were asked for. */
export function classifyUnfinished(tokenized: Tokenized, { shape: given, partial, form }: Clues): Match | undefined {
  const { tokens, rows } = tokenized;
  const { entries, squares } = entriesOf(tokenized);
  const zeros = countOf(Array.from(tokens), (token) => numberOf(token) === 0);
  const made = entries.filter((entry, at) => squares || !(isUnvisited(tokens[at]) || (zeros > 1 && entry?.[0] === 0)));
  const steps = made.filter((entry) => entry !== undefined);
  const seen = (shape: Shape | undefined, likeness: Likeness = steps.length > 1 ? "damaged" : "stub"): Match => ({
    likeness,
    cellCount: shape ? areaOf(shape) : entries.length,
    shape,
    squares,
  });
  // However short or wrong it is, it must not pass for a title.
  const stub = partial && given && countOf(entries, Boolean) * 2 > entries.length ? seen(given, "stub") : undefined;
  if (made.length < (partial ? 1 : MIN_SQUARES) || steps.length < made.length) return stub;
  if (new Set(steps.map(String)).size <= steps.length * MIN_VARIETY) return stub;
  const areBelow = (bound: number): boolean => steps.every(([step = 0]) => step >= 0 && step <= bound);
  if (squares) return partial ? seen(given ?? reachedBy(steps)) : undefined;
  const isPath = form ? form === "path" : given && jumpsLikeKnight(steps, given);
  if (partial && isPath && !rows) return !given || areBelow(areaOf(given)) ? seen(given) : stub;
  const shape = given ?? (rows ? { rows: rows.length, columns: rows[0]! } : squareOf(entries.length));
  const isMarked = shape && steps.length < entries.length && entries.length === areaOf(shape);
  // A grid holds the first steps, but for one that may be missing. A padded path may hold any square.
  return isMarked && (rows || partial) && areBelow(rows ? steps.length + 1 : entries.length) ? seen(shape) : stub;
}
