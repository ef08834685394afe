// Which symbols a sample of Sudoku is written in.
import { bestBy, countOf } from "../../core/lists.js";
import { areaOf, shapeName, squareOf } from "../../core/shape.js";
import { refuse } from "../../core/validate.js";
import { isList, textOf } from "../../core/values.js";
import { asFlags } from "../../options/mentions.js";
import type { Notation } from "../notation.js";
import { type Clues, type NotationSample, tally, total } from "../recognizer.js";
import { isBlankWord, numberOf, withDots } from "../tokens.js";
import { codec } from "./codec.js";
import { BLANK_MARKS, FROM_ONE, FROM_ZERO, LETTERS, MIN_BLANK_SHARE } from "./symbols.js";

type Counts = ReadonlyMap<unknown, number>;

/** A stray character is damage, so a symbol counts only when it is at least this share as common as it should be. */
const MIN_SYMBOL_SHARE = 1 / 8;
/** 0 is as common as a symbol up to so many times the others' mean. A puzzle's blanks are far more. */
const MAX_SYMBOL_EXCESS = 1.5;
/** Nine places for each cell of a 9x9, each with its own digit or a blank. */
const PENCIL_MARKS = /^(?:[1.0][2.0][3.0][4.0][5.0][6.0][7.0][8.0][9.0]){81}$/;

/** Usual blanks for each unusual one, where they are only damage. */
const MAX_STRAY_BLANKS = 0.01;

export function isBlank(token: unknown): boolean {
  if (typeof token === "string" && token.length === 1) return BLANK_MARKS.includes(token);
  return isBlankWord(token) || numberOf(token) === 0 || numberOf(token) === -1;
}

/** Whether each cell of a 9x9 lists its digits in order, and many list several. No blank is left. */
export function areCandidates(tokens: readonly unknown[]): boolean {
  const lists = tokens.length === 81 ? tokens.map((token) => (isList(token) ? token.join("") : textOf(token))) : [];
  const isInOrder = (list: string): boolean => /^(?=.)1?2?3?4?5?6?7?8?9?$/.test(list);
  return countOf(lists, ({ length }) => length > 1) >= 9 && lists.every(isInOrder);
}

/** From 0 for A, or -1. */
export function letterIndex(token: unknown): number {
  return typeof token === "string" && token.length === 1 ? LETTERS.indexOf(token.toUpperCase()) : -1;
}

/** No letter, digit or separator, nor what stands for a byte that could not be read. */
function isOddMark(token: unknown): boolean {
  if (typeof token !== "string" || !Number.isNaN(numberOf(token)) || isBlank(token)) return false;
  // V8 takes milliseconds to compile this, so it comes last.
  return /^[^\p{L}\p{N}\p{C}\s,;:|()[\]{}'"\ufffd]$/u.test(token);
}

/** The counts with a dot for the blank, and the one mark that fills enough cells to be it where no usual blank does. */
export function withOddBlank(counts: Counts, side: number): { counts: Counts; blank?: string } {
  const marks = [...counts.keys()].filter(isOddMark) as string[];
  const blank = bestBy(marks, (mark) => counts.get(mark)!);
  const count = blank === undefined ? 0 : counts.get(blank)!;
  if (count === 0 || count < total(counts, () => true) * MIN_BLANK_SHARE) return { counts };
  const mayBeSymbol = side > 9 || total(counts, (token) => numberOf(token) === side) === 0;
  const usual = total(counts, (token) => isBlank(token) && !(mayBeSymbol && numberOf(token) === 0));
  if (usual > count * MAX_STRAY_BLANKS) return { counts };
  return { blank, counts: new Map([...counts].map(([token, each]) => [token === blank ? "." : token, each])) };
}

function isPencilMarks(board: unknown): boolean {
  if (typeof board === "string" && PENCIL_MARKS.test(board)) return /[1-9]/.test(board);
  const tokens = codec.tokenize(board)?.tokens;
  return isList(tokens) && areCandidates(tokens);
}

function alphabetOf(
  counts: Counts,
  side: number,
  hasRuns: boolean,
  ask: (question: string) => void,
): string | undefined {
  const occurrences = (symbol = ""): number => total(counts, (token) => String(token).toUpperCase() === symbol);
  const letters = total(counts, (token) => letterIndex(token) >= 0 && !isBlank(token));
  const digits = total(counts, (token) => numberOf(token) > 0);
  const isCommon = (count: number, symbols: number): boolean =>
    count > 0 && count >= ((letters + digits) * symbols * MIN_SYMBOL_SHARE) / side;
  if (letters > 0 && !isCommon(digits, Math.min(side, 9)) && side <= LETTERS.length) return LETTERS.slice(0, side);
  if (side <= 9 || side > FROM_ZERO.length || !(hasRuns || isCommon(letters, side - 9))) return undefined;
  const [fromOne, fromZero] = [FROM_ONE.slice(0, side), FROM_ZERO.slice(0, side)];
  if (side === FROM_ZERO.length) return fromZero;
  if (letters === 0 || occurrences("0") === 0 || isCommon(occurrences(fromOne.at(-1)), 1)) return fromOne;
  if (total(counts, (token) => isBlank(token) && !fromZero.includes(String(token).toUpperCase() || ".")) > 0)
    return fromZero;
  ask(
    `0 could be a digit or a blank in these boards: give ${asFlags({ alphabet: fromZero })} if it is a digit, or ${asFlags({ alphabet: fromOne })} if it is a blank`,
  );
  return fromOne;
}

/** Boards counted from 0 would pass for puzzles that lack their largest digit. */
function mayCountFromZero(counts: Counts, side: number): boolean {
  const zeros = total(counts, (token) => numberOf(token) === 0);
  const digits = total(counts, (token) => numberOf(token) > 0);
  if (zeros === 0 || digits === 0 || total(counts, (token) => numberOf(token) >= side) > 0) return false;
  return total(counts, isBlank) > zeros || zeros <= (digits / (side - 1)) * MAX_SYMBOL_EXCESS;
}

export function sudokuNotation(
  { boards, shape: usual }: NotationSample,
  clues: Clues,
  ask: (question: string) => void,
): Notation {
  const { offset, padZeros } = clues;
  // Among mixed sizes, the largest boards show the most symbols.
  const shapes = clues.anySize
    ? boards.flatMap((board) => squareOf(codec.tokenize(board)?.tokens.length ?? 0) ?? [])
    : [];
  const shape = bestBy(shapes, areaOf) ?? usual;
  const side = shape.rows;
  if (boards.some(isPencilMarks)) ask("these are pencil marks, the candidates for each cell, and not boards");
  if (clues.alphabet && clues.alphabet.length < side && !clues.anySize)
    refuse(`the alphabet has ${clues.alphabet.length} symbols, too few for a ${shapeName(shape)} board`);
  const tokenLists = boards.map((board) => codec.tokenize(withDots(board, clues.blank), areaOf(shape))?.tokens ?? []);
  // What is not even the length of a board says nothing of how boards are written.
  const whole = tokenLists.filter(({ length }) => length === areaOf(shape));
  const written = new Map<unknown, number>();
  for (const tokens of whole.length > 0 ? whole : tokenLists) tally(tokens, written);
  const { counts, blank = clues.blank } = clues.blank ? { counts: written } : withOddBlank(written, side);
  const alphabet =
    clues.alphabet ??
    alphabetOf(
      counts,
      side,
      tokenLists.some((tokens) => typeof tokens === "string"),
      ask,
    );
  if (alphabet === undefined && offset === undefined && whole.length > 0 && mayCountFromZero(counts, side)) {
    const asAlphabet = side <= 9 ? ` (or --alphabet ${FROM_ZERO.slice(0, side)})` : "";
    ask(
      `0 occurs in these boards and ${side} does not: give --offset -1${asAlphabet} if 0 is a digit, or --offset 0 if it is a blank`,
    );
  }
  return { alphabet, blank: blank && alphabet?.includes(blank) ? undefined : blank, offset, padZeros };
}
