// Text that is made of a board's characters, but is something else.
import { countOf } from "../core/lists.js";
import { squareOf } from "../core/shape.js";
import type { Clues } from "../puzzles/recognizer.js";
import { isFraction } from "../puzzles/tokens.js";

export const LOOKALIKES = [
  /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?/, // a date
  /\d\d:\d\d:\d\d(?:\.\d+)?/, // a time
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/, // a UUID
]
  .map(({ source }) => source)
  .join("|");
const LOOKALIKE = new RegExp(`^(?:${LOOKALIKES})$`, "i");
/** With as many digits as a double has. A small board with one blank looks the same, but is as long as a square. */
const FRACTION = /^-?\d{1,9}\.\d{8,20}$/;
/** The squares of a path on a small board are hexadecimal too. */
const HASH = /^(?=.*[a-f])(?!(?:[a-f]\d)+$)(?:[\da-f]{8}){2,16}$/i;
/** A (row, column) pair, or a move with its digit. */
const TUPLE = /[([]\d+, ?\d+(?:, ?\d+)?[)\]]/;
const COORDINATES = new RegExp(`^\\W{0,4}(?:${TUPLE.source}\\W{0,4}){5}`);

export function isLookalike(text: string, { shape, alphabet }: Clues): boolean {
  if (FRACTION.test(text)) return !squareOf(text.length);
  return LOOKALIKE.test(text) || (HASH.test(text) && alphabet === undefined && shape !== undefined && shape.rows <= 9);
}

export function listsCoordinates(text: string): boolean {
  return COORDINATES.test(text);
}

/** More than a board has rows that could each pass for a fraction, as `5.4678912` does. */
const MIN_VECTOR_ITEMS = 16;
const MIN_FRACTION_SHARE = 0.75;
/** In characters, as NumPy saves a double. */
const LONGEST_NUMBER = 25;

/** Nothing but numbers, most of them fractions: an embedding, say, as CSV holds it. */
export function isVector(text: string): boolean {
  if (/[^\d\s.,e+[\]()-]/.test(text)) return false;
  const items = text.match(/[\d.e+-]+/g) ?? [];
  if (items.some(({ length }) => length > LONGEST_NUMBER)) return false;
  return countOf(items, isFraction) >= Math.max(MIN_VECTOR_ITEMS, items.length * MIN_FRACTION_SHARE);
}
