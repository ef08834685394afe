// What a knight's tour looks like.
import { commonest, countOf } from "../../core/lists.js";
import { areaOf, type Cells, type Shape, squareOf } from "../../core/shape.js";
import { invert, isKnightMove, NONE } from "../../core/tour.js";
import type { Notation } from "../notation.js";
import {
  type Clues,
  isSure,
  type Likeness,
  type Match,
  MAX_STRANGE_SHARE,
  MAX_STRANGE_SYMBOLS,
  type Recognizer,
} from "../recognizer.js";
import { numberOf, type Tokenized } from "../tokens.js";
import { entriesOf, MIN_SQUARES, MIN_VARIETY, PAIR } from "./entries.js";
import { tourNotations } from "./notation.js";
import { ALGEBRAIC } from "./tokens.js";
import { classifyUnfinished } from "./unfinished.js";

const [MIN_STEPS, MIN_STEP_SHARE] = [10, 0.25];
/** A shorter flat list that fills no square is no tour. */
const MIN_FLAT_SQUARES = 9;

function isCell(token: unknown): boolean {
  return (
    Number.isInteger(numberOf(token)) || (typeof token === "string" && (ALGEBRAIC.test(token) || PAIR.test(token)))
  );
}

/** Rows and columns from how many of each are named, when they account for every square. */
function spanned(squares: readonly number[][], cellCount: number): Shape | undefined {
  const [rows = 0, columns = 0] = [0, 1].map((axis) => new Set(squares.map((each) => each[axis])).size);
  return rows * columns === cellCount ? { rows, columns } : squareOf(cellCount);
}

function classifyFinished(tokenized: Tokenized, { shape: given }: Clues, least: number): Match | undefined {
  const { entries, squares } = entriesOf(tokenized);
  const returns =
    (squares ?? !tokenized.rows) && entries.length > MIN_SQUARES && String(entries[0]) === String(entries.at(-1));
  if (returns && (given ? entries.length === areaOf(given) + 1 : !squareOf(entries.length))) entries.pop();
  // Tours that run on repeat each other's squares, so the first one speaks for them.
  const known = entries.slice(0, given && areaOf(given)).filter((entry) => entry !== undefined);
  const rows = squares ? undefined : tokenized.rows;
  const cellCount = given ? areaOf(given) : entries.length;
  const strangers = countOf(entries, (entry) => !entry);
  const inRange = known.filter((entry) => entry.every((number) => number >= 0 && (squares || number <= cellCount)));
  // An index counts up, and a tour never does.
  const steps = inRange.filter((entry, at) => squares || entry[0] !== (inRange[at - 1]?.[0] ?? NaN) + 1);
  const isVaried = (of: readonly number[][]): boolean =>
    new Set(of.map((entry) => (squares ? entry.join() : entry[0]))).size > known.length * MIN_VARIETY;
  const isClean = strangers < entries.length * MAX_STRANGE_SHARE;
  const shape =
    given ??
    (squares ? spanned(known, cellCount) : rows ? { rows: rows.length, columns: rows[0]! } : squareOf(cellCount));
  const seen = (likeness: Likeness): Match => ({ likeness, cellCount, shape, squares });

  // An attempt that went badly wrong still names far more steps than a map of degrees or directions has values.
  const named = new Set((rows ? inRange : steps).map(String)).size;
  const isAttempt =
    isClean &&
    given &&
    Math.abs(entries.length - cellCount) < given.columns &&
    named >= Math.max(MIN_STEPS, cellCount * MIN_STEP_SHARE);

  // With a few words around them, the squares of a tour are a list of no particular length.
  if (!shape && strangers > 0) return undefined;
  if (entries.length === cellCount && (given || rows || cellCount >= MIN_SQUARES)) {
    const isRagged = rows?.some((length) => length !== rows[0]) ?? false;
    if (isClean && isVaried(steps)) return seen(isRagged ? "damaged" : "whole");
    if (isAttempt) return seen("damaged");
    if (isClean && (rows || squares || isVaried(inRange))) return seen("empty");
    const strange = new Set(Array.from(tokenized.tokens).filter((token) => !isCell(token)));
    if (given && known.length >= least && strange.size <= MAX_STRANGE_SYMBOLS && isVaried(inRange))
      return seen("damaged");
  }
  if (!given || entries.length <= given.columns) return undefined;
  if (
    isClean &&
    inRange.length >= least &&
    (isAttempt || isVaried(steps)) &&
    Array.from(tokenized.tokens).every((token) => !/[a-z]{2}/i.test(String(token)))
  )
    return seen("damaged");
  return strangers <= 1 ? seen("stub") : undefined;
}

function classify(tokenized: Tokenized, clues: Clues, least: number): Match | undefined {
  const { tokens, rows } = tokenized;
  const finished = classifyFinished(tokenized, clues, least);
  if (finished?.likeness === "whole" && finished.shape) return finished;
  const isFew = !rows && tokens.length < MIN_FLAT_SQUARES && !squareOf(tokens.length) && !clues.partial && !clues.shape;
  if (isFew) return undefined;
  const unfinished = classifyUnfinished(tokenized, clues);
  return isSure(unfinished) ? unfinished : (finished ?? unfinished);
}

function copies(board: Cells, { rows, columns }: Shape): unknown[][] {
  const isWhole = new Set(board).size === board.length && board.every((value) => value >= 0 && value < board.length);
  return (isWhole ? [board, invert(board)] : [board]).flatMap((order) => {
    const squares = Array.from(order, (each) => [Math.floor(each / columns), each % columns] as const);
    return [
      ...[0, 1].flatMap((base) => [
        Array.from(order, (each) => each + base),
        squares.flat().map((each) => each + base),
      ]),
      squares.map(([row, column]) => `${(column + 10).toString(36)}${rows - row}`),
    ];
  });
}

function gridOf(block: readonly Iterable<unknown>[]): Tokenized {
  const rows = block.map((row) => Array.from(row));
  return { tokens: rows.flat(), rows: rows.map(({ length }) => length) };
}

function hasEachStep(tokens: Tokenized["tokens"]): boolean {
  const steps = Array.from(tokens, numberOf);
  return new Set(steps).size === steps.length && steps.every((step) => step >= 0 && step <= steps.length);
}

/** A tour has as many different numbers as squares, which tells its height where the gaps do not. */
function height(blocks: readonly (readonly Iterable<unknown>[])[], columns: number): number | undefined {
  const numbers = new Set(blocks.flat().flatMap((row) => Array.from(row, numberOf).filter(Number.isFinite))).size;
  const byNumbers = Math.max(1, Math.round(numbers / columns));
  const byGaps = commonest(blocks.map(({ length }) => length));
  if (byGaps === undefined) return undefined;
  // Damage brings numbers of its own, which must not outvote a block that has each step once.
  if (columns > 2 && blocks.some((block) => block.length === byGaps && hasEachStep(gridOf(block).tokens)))
    return byGaps;
  // An unfinished one has fewer, so those that run on are taken to be square.
  const runsOn = (block: (typeof blocks)[number]): boolean =>
    block.length % columns === 0 &&
    classifyUnfinished(gridOf(block.slice(0, columns)), { partial: true }) !== undefined;
  if (columns > 2 && byNumbers < columns && blocks.some(runsOn)) return columns;
  if (columns > 2 && byNumbers < byGaps && blocks.some((block) => classifyUnfinished(gridOf(block), { partial: true })))
    return byGaps;
  const isPairs = columns === 2 && numbers <= byGaps;
  if (!isPairs && blocks.some(({ length }) => length === byNumbers)) return byNumbers;
  return isPairs || (byGaps < 2 * byNumbers && byGaps > byNumbers / 2) ? byGaps : byNumbers;
}

/** For having each step once, and more for legal moves. An unfinished tour counts from 1, with 0 for the rest. */
function fit(board: Cells, { columns }: Shape, { form, partial = false }: Notation): number {
  const entries = Array.from(board, (value) => value - Number(partial));
  const made = Math.max(1, partial ? countOf(entries, (entry) => entry !== NONE) : entries.length);
  const path = form === "path" ? entries : Array<number>(entries.length).fill(NONE);
  if (path !== entries) entries.forEach((step, cell) => step >= 0 && (path[step] = cell));
  const legal = path.filter(
    (to, step) => to >= 0 && path[step - 1]! >= 0 && isKnightMove(path[step - 1]!, to, columns),
  );
  const distinct = new Set(entries.filter((entry) => entry >= 0)).size / made;
  const legalShare = legal.length / Math.max(1, made - 1);
  // A few moves are legal by chance, in either form.
  return distinct ** 2 * (0.6 + (legalShare > 0.5 ? 0.4 * legalShare : 0));
}

export const recognizer: Recognizer = {
  minCells: 12,
  bytesACell: 2,
  minColumns: 2,
  takesCoordinates: true,
  classify,
  isCell,
  isBlank: () => false,
  lettersAreCells: () => false,
  rowReadings: (_, words) => [words],
  height,
  highest: (cellCount) => cellCount,
  // One tour as a grid and as a path, unless the keys are numbered.
  areOneRecord: (tours, keys) => tours.length === 2 && !keys.every((key) => /\d/.test(key)),
  // A tour that fills the array has a step past the end of any row.
  areOneBoard: (sample, shape) => shape.rows > 1 && sample.flat().includes(areaOf(shape) - 1),
  copies,
  notations: tourNotations,
  fit,
};
