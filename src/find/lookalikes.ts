// Text that is made of a board's characters, but is something else.
import { squareOf } from "../core/shape.js";
import type { Clues } from "../puzzles/recognizer.js";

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
