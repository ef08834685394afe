// What a Sudoku looks like.
import { areGivens, gridIn } from "../../core/f-puzzles.js";
import { countOf, inRows, range } from "../../core/lists.js";
import { memo } from "../../core/memo.js";
import { areaOf, type Cells, MIN_SIDE, type Shape, square, squareOf } from "../../core/shape.js";
import { isList } from "../../core/values.js";
import {
  type Clues,
  EMPTY_FIT,
  hasNoRepeat,
  type Likeness,
  type Match,
  MAX_STRANGE_SHARE,
  MAX_STRANGE_SYMBOLS,
  MIN_CLUE_SHARE,
  type Recognizer,
  tally,
} from "../recognizer.js";
import { isFraction, numberOf, type Tokenized } from "../tokens.js";
import { bareCell, SCIENTIFIC } from "./codec.js";
import { areCandidates, isBlank, letterIndex, sudokuNotation, withOddBlank } from "./notation.js";
import { classifyCages } from "./rule-fields/cage-lists.js";
import { digitName } from "./symbols.js";

/** With no size to go by, only a 9x9 is common enough to be known when damaged, and only if it is no longer than an 11x11. */
const USUAL = square(9);
const LONGEST_UNSIZED = 11 * 11;
/** Enough for tokens that count from 1, of which a ninth are too high. */
const MAX_FORGIVEN_SHARE = 0.25;
/** A row, a column and a digit. */
const LONGEST_MOVE = 3;
/** Half a board has at least so many different digits. Rewards and flags have fewer. */
const MIN_DIGITS = 3;
const SEPARATED_CELL = /^(?:.|-?\d{1,7}|\d+\.0*(?:e\+?00)?|\d\.\d+e\+?0\d|null|None|NaN|nan)$/;

interface Census {
  filled: number;
  /** Numbers that are no digits of this board. */
  tooHigh: number;
  /** Tokens that are neither, and how many different ones. */
  strangers: number;
  strangeSymbols: number;
  /** Ones and zeros that mark cells. */
  isMask: boolean;
  /** How many different digits there are, and whether some token is a word. */
  digits: number;
  hasWords: boolean;
}

function isIn(alphabet: string, token: unknown): boolean {
  return String(token).length === 1 && alphabet.toUpperCase().includes(String(token).toUpperCase());
}

function takeCensus(tokens: Tokenized["tokens"], side: number, { alphabet, offset = 0 }: Clues): Census {
  const { counts } = withOddBlank(tally(tokens), side);
  const census = { filled: 0, tooHigh: 0, strangers: 0, strangeSymbols: 0, isMask: false, digits: 0, hasWords: false };
  const takesLetters = side > 9 || ![...counts.keys()].some((token) => numberOf(token) > 0);
  let ones = 0;
  let zeros = 0;
  counts.forEach((count, token) => {
    const number = numberOf(token);
    if (number === 1) ones += count;
    if (number === 0) zeros += count;
    if (isBlank(token)) return;
    const isSymbol = alphabet
      ? isIn(alphabet.slice(0, side), token)
      : takesLetters && letterIndex(token) >= 0 && letterIndex(token) < side;
    if (isSymbol || (Number.isInteger(number) && number > 0 && number <= side + Math.max(0, offset)))
      census.filled += count;
    else if (!Number.isNaN(number)) census.tooHigh += count;
    else census.strangers += count;
    census[isSymbol || !Number.isNaN(number) ? "digits" : "strangeSymbols"]++;
    census.hasWords ||= String(token).length > 1 && /[a-z]{2}/i.test(String(token));
  });
  census.isMask = counts.size === 2 && ones * 2 > side && ones + zeros === tokens.length;
  return census;
}

/** The phases look at each board of a sample several times. */
const censuses = memo<string, Census>(256);

function censusOf(tokens: Tokenized["tokens"], side: number, clues: Clues): Census {
  if (typeof tokens !== "string" || tokens.length > side * side || clues.alphabet)
    return takeCensus(tokens, side, clues);
  return censuses(`${side} ${clues.offset} ${tokens}`, () => takeCensus(tokens, side, clues));
}

/** Digits out of range are forgiven as far as no other reading gains by it. A 9x9 that lost 17 zeros is as long as an 8x8. */
function forgiven(side: number, { filled, tooHigh, strangers }: Census): number {
  const marked = filled + tooHigh + strangers;
  if (side >= USUAL.rows) return marked * MAX_FORGIVEN_SHARE;
  return Number(side < USUAL.rows - 1 && marked >= 2 * MIN_SIDE);
}

function likenessOfFull({ tokens, rows }: Tokenized, side: number, clues: Clues): Likeness | undefined {
  // Beside a board they are its notes. Where there is nothing else, they are named.
  if (isList(tokens) && areCandidates(tokens)) return "stub";
  const census = censusOf(tokens, side, clues);
  const { filled, tooHigh, strangers, strangeSymbols, isMask, hasWords } = census;
  if (isMask) return "stub";
  if ((rows || !hasWords) && tooHigh + strangers <= (rows ? tokens.length / 2 : forgiven(side, census)))
    return filled > 0 ? "whole" : "empty";
  const isStrange = strangeSymbols <= MAX_STRANGE_SYMBOLS && filled >= Math.floor(tokens.length * MIN_CLUE_SHARE);
  return isStrange && tooHigh <= forgiven(side, census) ? "damaged" : undefined;
}

function isDistinct(row: Iterable<unknown>): boolean {
  return hasNoRepeat(row, recognizer);
}

/** Unlike random digits, a piece of a board can be cut into rows of which most repeat nothing. Each may have a label. */
function hasRows(tokens: Tokenized["tokens"], side: number): boolean {
  return [side, side + 1].some((period) =>
    range(period).some((start) => {
      const all = Array.from(tokens.slice(start, start + side * period));
      const rows = inRows(all.slice(0, all.length - (all.length % period)), period);
      return countOf(rows, (row) => isDistinct(row.slice(-side))) * 2 >= Math.max(1, rows.length);
    }),
  );
}

function likenessOfPart({ tokens, rows }: Tokenized, side: number, clues: Clues, least: number): Likeness | undefined {
  const isRounded = typeof tokens === "string" && SCIENTIFIC.test(tokens);
  const digits = isRounded ? Math.log10(Number(tokens.replace(",", "."))) : 0;
  if (isRounded) return digits >= least && digits <= side * side ? "damaged" : undefined;
  // Short rows are coordinates or candidates.
  if (
    tokens.length <= side ||
    (rows && countOf(rows, (length) => length > Math.max(side / 2, LONGEST_MOVE)) * 2 <= rows.length)
  )
    return undefined;
  // Far more numbers than cells, and no digits: an embedding, say.
  if (isList(tokens) && tokens.length > 2 * side * side && countOf(tokens, isFraction) * 2 > tokens.length)
    return undefined;
  const census = censusOf(tokens, side, clues);
  const { filled, tooHigh, strangers, isMask, hasWords } = census;
  if (isMask || filled === 0 || hasWords || strangers > tokens.length * MAX_STRANGE_SHARE) return undefined;
  if (
    tokens.length - strangers >= least &&
    census.digits >= MIN_DIGITS &&
    tooHigh <= forgiven(side, census) &&
    hasRows(tokens, side)
  )
    return "damaged";
  return strangers === 0 ? "stub" : undefined;
}

function classify(tokenized: Tokenized, clues: Clues, least: number): Match | undefined {
  const { tokens, rows } = tokenized;
  const own = squareOf(tokens.length);
  const isFull =
    own &&
    (clues.shape ? own.rows === clues.shape.rows : own.rows >= MIN_SIDE) &&
    (rows?.length ?? own.rows) === own.rows;
  const full = isFull ? likenessOfFull(tokenized, own.rows, clues) : undefined;
  if (full) return { likeness: full, cellCount: tokens.length, shape: own };
  const shape = clues.shape ?? USUAL;
  if (
    !clues.shape &&
    (tokens.length > LONGEST_UNSIZED || tokens.length < least || (typeof tokens !== "string" && !rows)) &&
    !SCIENTIFIC.test(String(tokens))
  )
    return undefined;
  const likeness = likenessOfPart(tokenized, shape.rows, clues, least);
  return likeness && { likeness, cellCount: areaOf(shape), shape };
}

function lettersAreCells({ shape = USUAL, alphabet }: Clues): boolean {
  return shape.rows > 9 || alphabet !== undefined;
}

/** Between separators, one a character, or between delimiters with empty ones blank. */
function rowReadings(content: string, words: string[]): (string | readonly string[])[] {
  const found = words.every((word) => SEPARATED_CELL.test(word)) ? [words, words.join("")] : [words.join("")];
  for (const delimiter of [",", ";", "\t", "|"]) {
    if (!content.includes(delimiter)) continue;
    const fields = content.split(delimiter).map(bareCell);
    if (!fields.includes("") || !fields.every((field) => field === "" || SEPARATED_CELL.test(field))) continue;
    if (countOf(fields, Boolean) !== words.length) continue;
    found.push(fields);
    if (fields.at(-1) === "") found.push(fields.slice(0, -1), ...(fields[0] === "" ? [fields.slice(1, -1)] : []));
  }
  return found;
}

const COMMON_SIDES = [4, 6, 9, 16];

/** Rows and columns alone, which every variant has. */
function fit(board: Cells, { columns: side }: Shape): number {
  const [inRow, inColumn] = [new Uint16Array((side + 1) * side), new Uint16Array((side + 1) * side)];
  const placesOf = (cell: number): [number, number] => [
    board[cell]! * side + Math.floor(cell / side),
    board[cell]! * side + (cell % side),
  ];
  const filled = range(board.length).filter((cell) => board[cell] !== 0);
  const places = filled.filter((cell) => board[cell]! > 0).map(placesOf);
  for (const [row, column] of places) [inRow[row], inColumn[column]] = [inRow[row]! + 1, inColumn[column]! + 1];
  const sound = countOf(places, ([row, column]) => inRow[row] === 1 && inColumn[column] === 1);
  const share = filled.length === 0 ? 1 : (places.length + 3 * sound) / (4 * filled.length);
  // With its labels or its frame, a grid passes for one that is a little larger.
  const mayHaveLabels =
    !COMMON_SIDES.includes(side) && COMMON_SIDES.some((each) => side - each === 1 || side - each === 2);
  return share * (mayHaveLabels ? 0.7 : filled.length < side ? EMPTY_FIT : 1);
}

export const recognizer: Recognizer = {
  minCells: 24,
  bytesACell: 1,
  commonSides: COMMON_SIDES,
  minColumns: MIN_SIDE,
  takesCoordinates: false,
  classify,
  isCell(token, clues) {
    const isSymbol = clues.alphabet
      ? isIn(clues.alphabet, token)
      : letterIndex(token) >= 0 && (!clues.shape || (lettersAreCells(clues) && letterIndex(token) < clues.shape.rows));
    return isSymbol || isBlank(token) || Number.isInteger(numberOf(token));
  },
  isBlank,
  lettersAreCells,
  classifyRules(value, shape) {
    const grid = areGivens(value) ? value : typeof value === "string" ? gridIn(value) : undefined;
    return grid && grid.length === (shape?.rows ?? grid.length)
      ? { likeness: "whole", cellCount: grid.length ** 2, shape: square(grid.length) }
      : classifyCages(value, shape);
  },
  rowReadings,
  highest: (cellCount, { offset = 0 }) => Math.sqrt(cellCount) + offset,
  // A puzzle with its solutions.
  areOneRecord: (boards) => countOf(boards, (tokens) => tokens.some(isBlank)) === 1,
  areOneBoard(sample, { rows, columns }, likeness) {
    const seen = sample.map(likeness);
    return rows === columns && countOf(seen, (each) => !each) > countOf(seen, (each) => each === "whole");
  },
  copies: (board, _, { alphabet, offset = 0 }) => [
    Array.from(board, (digit) => digit && digitName(digit, alphabet)),
    Array.from(board),
    Array.from(board, (digit) => digit + offset),
  ],
  notations: (...asked) => [sudokuNotation(...asked)],
  fit,
};
