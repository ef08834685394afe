// What a tour that stops early looks like.
import { countOf } from "../../core/lists.js";
import { areaOf, type Shape, square, squareOf } from "../../core/shape.js";
import type { Clues, Match } from "../recognizer.js";
import { numberOf, type Tokenized } from "../tokens.js";
import { isUnvisited } from "./codec.js";
import { entriesOf, MIN_SQUARES, MIN_VARIETY } from "./entries.js";

/** The smallest square board that has these squares. */
function reachedBy(squares: readonly number[][]): Shape {
  const all = squares.flat();
  return square(all.reduce((most, each) => Math.max(most, each), 0) + Number(all.includes(0)));
}

/** Different steps amid marks. A short path could be anything, so it counts only when unfinished tours were asked for. */
export function classifyUnfinished(tokenized: Tokenized, { shape: given, partial, form }: Clues): Match | undefined {
  const { tokens, rows } = tokenized;
  const { entries, squares } = entriesOf(tokenized);
  const zeros = countOf(Array.from(tokens), (token) => numberOf(token) === 0);
  const made = entries.filter((entry, at) => squares || !(isUnvisited(tokens[at]) || (zeros > 1 && entry?.[0] === 0)));
  if (made.length < (partial ? 1 : MIN_SQUARES) || made.includes(undefined)) return undefined;
  const steps = made as number[][];
  if (new Set(steps.map(String)).size <= steps.length * MIN_VARIETY) return undefined;

  const seen = (shape: Shape | undefined): Match => ({
    likeness: steps.length > 1 ? "damaged" : "stub",
    cellCount: shape ? areaOf(shape) : entries.length,
    shape,
    squares,
  });
  const areBelow = (bound: number): boolean => steps.every(([step = 0]) => step >= 0 && step <= bound);
  if (squares) return partial ? seen(given ?? reachedBy(steps)) : undefined;
  const isShort =
    entries.length === steps.length &&
    steps.length >= MIN_SQUARES &&
    (given ? entries.length < areaOf(given) : !squareOf(entries.length));
  if (partial && !rows && (form ?? (isShort && "path")) === "path")
    return !given || areBelow(areaOf(given)) ? seen(given) : undefined;
  const shape = given ?? (rows ? { rows: rows.length, columns: rows[0]! } : squareOf(entries.length));
  const isMarked = shape && steps.length < entries.length && entries.length === areaOf(shape);
  // A grid holds the first steps, but for one that may be missing. A padded path may hold any square.
  return isMarked && (rows || partial) && areBelow(rows ? steps.length + 1 : entries.length) ? seen(shape) : undefined;
}
