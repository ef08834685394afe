// Telling a board from an id, a remark or one row of a larger board, before anything is known of the input.
import { countOf } from "../../boards/lists.js";
import { areaOf, type Shape, square, squareOf } from "../../boards/shape.js";
import type { Request } from "../request.js";
import { LETTERS, type Notation } from "../../kinds/sudoku/symbols.js";
import {
  ALGEBRAIC,
  BLANK_MARKS,
  isBlankWord,
  numberOf,
  SCIENTIFIC,
  spell,
  type Spelling,
} from "../../kinds/spelling.js";

export interface Glance {
  cellCount: number;
  /** Undefined for a flat tour whose length is not a square. */
  shape: Shape | undefined;
  /** An empty Sudoku says nothing about its size: it could as well be an empty row. */
  isEmpty?: boolean;
  /** Too long or too short, but plainly meant as a board. */
  isDamaged?: boolean;
  squares?: Notation["squares"];
}

export const LEAST_SUDOKU_SIDE = 4;

export function isBlank(token: unknown): boolean {
  return (
    isBlankWord(token) ||
    (typeof token === "string" && token.length === 1 && BLANK_MARKS.includes(token)) ||
    [0, -1].includes(numberOf(token))
  );
}

/** From 0 for A, or -1. */
export function letterIndex(token: unknown): number {
  return typeof token === "string" && token.length === 1 ? LETTERS.indexOf(token.toUpperCase()) : -1;
}

/** Whether a token could be a cell of some board. */
export function isCellLike(token: unknown, { kind, alphabet = "" }: Request): boolean {
  if (Number.isInteger(numberOf(token))) return true;
  if (kind === "tour") return ALGEBRAIC.test(String(token));
  return isBlank(token) || letterIndex(token) >= 0 || (String(token).length === 1 && alphabet.includes(String(token)));
}

/** Each different token with its number of occurrences. Boards repeat their symbols, so this spares most of the tests. */
export function tally(tokens: Iterable<unknown>, counts = new Map<unknown, number>()): Map<unknown, number> {
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}

export function total(counts: ReadonlyMap<unknown, number>, test: (token: unknown) => boolean): number {
  let found = 0;
  for (const [token, count] of counts) if (test(token)) found += count;
  return found;
}

function misfits(counts: ReadonlyMap<unknown, number>, side: number, { alphabet, offset = 0 }: Request): number {
  const takesLetters = side > 9 || total(counts, (token) => numberOf(token) > 0) === 0;
  return total(counts, (token) => {
    if (isBlank(token)) return false;
    if (alphabet && String(token).length === 1)
      return !alphabet.slice(0, side).toUpperCase().includes(String(token).toUpperCase());
    const letter = letterIndex(token);
    return letter >= 0 ? !takesLetters || letter >= side : !(numberOf(token) - offset <= side);
  });
}

function glanceAtSudoku({ tokens, rows }: Spelling, request: Request): Glance | undefined {
  const cellCount = tokens.length;
  if (cellCount < areaOf(request.shape ?? square(LEAST_SUDOKU_SIDE))) return undefined;
  const counts = tally(tokens);
  const filled = total(counts, (token) => !isBlank(token));
  const shape = squareOf(cellCount);
  if (!shape || (rows && rows.length !== shape.rows)) return undefined;
  const side = shape.rows;
  // Damage is forgiven as far as no other reading gains by it. A 9x9 line that lost 17 zeros has the length of an 8x8.
  const forgiven = rows || request.shape ? cellCount / 2 : side >= 9 ? filled / 4 : Number(side < 8 && filled >= 8);
  const strangers = misfits(counts, side, request);
  if (strangers <= forgiven) return { cellCount, shape, isEmpty: filled === 0 };
  // One mark that is no cell, and nothing else amiss: a board with an unknown blank.
  const hasOddBlank = [...counts].some(
    ([token, count]) => count === strangers && count < cellCount && !isCellLike(token, request),
  );
  return hasOddBlank ? { cellCount, shape, isDamaged: true } : undefined;
}

/** Rows and columns from the highest of each, when they account for every square. */
function spanned(cellCount: number, rows: readonly number[], columns: readonly number[]): Shape | undefined {
  const shape = { rows: new Set(rows).size, columns: new Set(columns).size };
  return areaOf(shape) === cellCount ? shape : squareOf(cellCount);
}

function glanceAtTour({ tokens, rows }: Spelling, request: Request): Glance | undefined {
  const all = Array.from(tokens);
  const cellCount = all.length;
  const named = all
    .map((token) => (typeof token === "string" ? ALGEBRAIC.exec(token) : null))
    .filter((match) => match !== null);
  if (cellCount >= 4 && named.length > cellCount * 0.8) {
    const shape = spanned(
      cellCount,
      named.map((match) => Number(match[2])),
      named.map((match) => letterIndex(match[1])),
    );
    return { cellCount, shape, squares: "algebraic" };
  }
  const numbers = all.map(numberOf);
  if (countOf(numbers, Number.isFinite) <= cellCount * 0.8) return undefined;
  if (rows) {
    // A grid two columns wide would hold numbers up to twice its height.
    if (
      rows.length >= 4 &&
      countOf(rows, (length) => length === 2) > rows.length * 0.8 &&
      new Set(numbers).size <= rows.length
    ) {
      const part = (which: number): number[] => numbers.filter((_, at) => at % 2 === which);
      return { cellCount: rows.length, shape: spanned(rows.length, part(0), part(1)), squares: "coordinates" };
    }
    const columns = rows[0]!;
    return { cellCount, shape: { rows: rows.length, columns }, isDamaged: rows.some((length) => length !== columns) };
  }
  const inRange = new Set(numbers.filter((number) => number >= 0 && number <= cellCount)).size;
  const isWhole = request.shape ? cellCount === areaOf(request.shape) : cellCount >= 4 && inRange > cellCount * 0.6;
  return isWhole ? { cellCount, shape: squareOf(cellCount) } : undefined;
}

/** Whether a field is a run of cells at least half a board long, or a board that a spreadsheet rounded. */
export function resemblesBoard(raw: unknown, cellCount: number, request: Request): boolean {
  if (typeof raw === "string" && SCIENTIFIC.test(raw))
    return request.kind === "sudoku" && Number(raw) > 10 ** (cellCount / 2);
  if (typeof raw === "string" && raw.length * 2 < cellCount) return false;
  const tokens = spell(raw, request.kind, cellCount)?.tokens ?? [];
  const counts = tally(tokens);
  const takesLetters = cellCount > 81 || request.alphabet !== undefined;
  const cells = total(
    counts,
    (token) => isCellLike(token, request) && (takesLetters || isBlank(token) || letterIndex(token) < 0),
  );
  const isRuler = tokens.length !== cellCount && counts.size === 1 && !counts.has("0") && !counts.has(".");
  return cells * 2 >= cellCount && cells >= tokens.length * 0.8 && !isRuler;
}

/** What a field seems to be, if it seems to be a board. */
export function glance(raw: unknown, request: Request): Glance | undefined {
  const given = request.shape && areaOf(request.shape);
  const spelling = spell(raw, request.kind, given);
  if (!spelling || (typeof raw === "string" && /^0\.\d+$/.test(raw))) return undefined;
  const whole = request.kind === "sudoku" ? glanceAtSudoku(spelling, request) : glanceAtTour(spelling, request);
  if (whole && (whole.cellCount === given || !given)) return whole;
  // With no size to go by, only a 9x9 is common enough to be recognised when damaged.
  const shape = request.shape ?? (request.kind === "sudoku" ? square(9) : undefined);
  if (!shape || (!given && (spelling.tokens.length > 121 || (typeof spelling.tokens !== "string" && !spelling.rows))))
    return undefined;
  return resemblesBoard(raw, areaOf(shape), request) ? { cellCount: areaOf(shape), shape, isDamaged: true } : undefined;
}

/** The size that most of the glances agree on. Whole boards outvote damaged ones, and filled ones empty ones. */
export function consensus(glances: readonly (Glance | undefined)[]): Glance | undefined {
  const votes = new Map<string, { seen: Glance; weight: number }>();
  for (const seen of glances) {
    if (!seen) continue;
    const key = `${seen.cellCount} ${seen.shape?.rows} ${seen.squares}`;
    const vote = votes.get(key) ?? { seen, weight: 0 };
    vote.weight += (seen.isDamaged || seen.isEmpty ? 0.4 : 1) + seen.cellCount * 1e-9;
    votes.set(key, vote);
  }
  return [...votes.values()].toSorted((a, b) => b.weight - a.weight)[0]?.seen;
}
