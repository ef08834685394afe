// A tour's entries in one form, however it writes them.
import { countOf } from "../../core/lists.js";
import { MAX_STRANGE_SHARE, type Match } from "../recognizer.js";
import { numberOf, type Tokenized } from "../tokens.js";
import { ALGEBRAIC } from "./tokens.js";

export const MIN_SQUARES = 4;
/** 3x4. */
export const SMALLEST_TOUR = 12;
/** A tour repeats nothing. With fewer different values than this share, a list is of something else. */
export const MIN_VARIETY = 0.6;
/** Even a short path names some rows and columns again. */
const MAX_VARIETY_IN_PAIRS = 0.75;
export const PAIR = /^[([](\d+), ?(\d+)[)\]]$/;

/** So that files count from 1, as ranks do. */
const BEFORE_FILE_A = 9;

/** Each is a number, or a row and a column. Undefined stands for one that is neither. */
export function entriesOf({ tokens, rows }: Tokenized): {
  entries: (number[] | undefined)[];
  squares?: Match["squares"];
} {
  const all = Array.from(tokens);
  // A grid two columns wide would hold numbers up to twice its height.
  const isPaired =
    rows &&
    rows.length >= MIN_SQUARES &&
    countOf(rows, (length) => length !== 2) < rows.length * MAX_STRANGE_SHARE &&
    new Set(all).size <= Math.max(rows.length, all.length * MAX_VARIETY_IN_PAIRS);
  if (isPaired) {
    let at = 0;
    const pairs = rows.map((length) => all.slice(at, (at += length)).map(numberOf));
    return {
      entries: pairs.map((pair) => (pair.length === 2 && pair.every(Number.isInteger) ? pair : undefined)),
      squares: "coordinates",
    };
  }
  const entries = all.map((token) => {
    const [named, first, second] = (typeof token === "string" && (ALGEBRAIC.exec(token) ?? PAIR.exec(token))) || [];
    if (named) return [parseInt(first!, 36) - (/\d/.test(first!) ? 0 : BEFORE_FILE_A), Number(second)];
    return Number.isInteger(numberOf(token)) ? [numberOf(token)] : undefined;
  });
  const isNamed = countOf(entries, (entry) => entry?.length === 2) * 2 > entries.length;
  return isNamed ? { entries: entries.map((entry) => entry?.toReversed()), squares: "algebraic" } : { entries };
}

/** Whether most of a path's moves are a knight's, which tells even a short one from other lists of squares. */
export function movesLikeKnight(path: readonly unknown[]): boolean {
  const { entries } = entriesOf({
    tokens: path.map((square) => (Array.isArray(square) ? `(${square.join()})` : square)),
  });
  const jumps = entries
    .slice(1)
    .map(
      ([row = NaN, column = NaN] = [], at) => (row - (entries[at]?.[0] ?? NaN)) * (column - (entries[at]?.[1] ?? NaN)),
    );
  return countOf(jumps, (jump) => Math.abs(jump) === 2) * 2 > jumps.length;
}
