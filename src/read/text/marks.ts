// Finds a board's cells in the text of its record, and the tokens by which the scanner can read them.
import type { BulkCells } from "../../core/codec.js";
import { range } from "../../core/lists.js";
import { boardAt } from "../../core/shape.js";
import { type List, type Token, VECTOR_BYTES } from "../../engine/pattern.js";
import type { BatchBuilder } from "../batch.js";
import type { Outline, Slot } from "./reader.js";

export interface Mark {
  start: number;
  end: number;
  token: Token;
}

type Cells = readonly (number | undefined)[];

/** One cell, or a run of symbols. */
interface Word {
  word: string;
  start: number;
  /** The text since the word before. */
  gap: string;
}

/** Whatever separates no cells. */
const CELL_TEXT = /[\w.*?+#$%@^~-]+/g;
const SQUARE = /[a-z]\d+/gi;
const FILES = 26;
/** Short enough to leave a cell in each vector, and unlike any squeezed number. */
const LIST_GAP = /^[\t\n\r -~]{1,15}$/;
const HIGHEST_LISTED_NUMBER = 99;

/** How words go into a template. */
interface Listing {
  gap: RegExp;
  /** A word as the scanner sees it: `lead`, and then one character a cell. */
  lead: string;
  format(word: string): string;
}

const SYMBOLS: Listing = { gap: LIST_GAP, lead: "", format: (word) => word };
const NUMBERS: Listing = { gap: LIST_GAP, lead: "", format: () => "0" };
/** Squares need no gap. One with a move's number in it cannot be listed, as that would be squeezed too. */
const SQUARES: Listing = { gap: /^[\t\n\r -/:-~]{0,14}$/, lead: "a", format: () => "0" };

/** Joins words into lists as far as their gaps allow. */
function markLists(words: readonly Word[], target: number, listing: Listing, tokenOf: (list: List) => Token): Mark[] {
  const lists: (List & Omit<Mark, "token">)[] = [];
  for (const { word, start, gap } of words) {
    const isJoined = lists.length > 0 && listing.gap.test(gap);
    if (!isJoined) lists.push({ start, end: start, template: "", picks: [], target });
    const list = lists.at(-1)!;
    const cells = listing.format(word);
    list.template += (isJoined ? gap : "") + listing.lead;
    list.picks.push(...range(cells.length).map((at) => list.template.length + at));
    list.template += cells;
    list.end = start + word.length;
    target += cells.length;
  }
  return lists.map(({ start, end, ...list }) => ({ start, end, token: tokenOf(list) }));
}

function markSymbols(words: readonly Word[], target: number, onlyDigits: boolean): Mark[] {
  const tokenOf = (list: List): Token =>
    list.picks.length === list.template.length && list.picks.length > VECTOR_BYTES && !onlyDigits
      ? { type: "symbols", length: list.picks.length, target: list.target }
      : { type: "symbol-list", onlyDigits, ...list };
  return markLists(words, target, SYMBOLS, tokenOf);
}

/** Whether the text between numbers is likely to stay as it is: padding to a width does not. */
function areEvenlySpaced(words: readonly Word[]): boolean {
  const gaps = words.slice(1).filter(({ gap }) => LIST_GAP.test(gap) && !/[\n\r]/.test(gap));
  return gaps.length * 2 > words.length && new Set(gaps.map(({ gap }) => gap.split(" ").length)).size === 1;
}

function highestIn({ columns, shape }: BatchBuilder): number {
  return columns[0]!.field.codec.highest(shape);
}

function areShort(offset: number, builder: BatchBuilder): boolean {
  return offset >= 0 && highestIn(builder) + offset <= HIGHEST_LISTED_NUMBER;
}

function markNumbers(words: readonly Word[], target: number, offset: number, builder: BatchBuilder): Mark[] {
  if (areShort(offset, builder) && words.every(({ word }) => /^\d\d?$/.test(word)) && areEvenlySpaced(words)) {
    return markLists(words, target, NUMBERS, (list) => ({ type: "number-list", ...list }));
  }
  return words.map(({ word, start }, cell) => ({
    start,
    end: start + word.length,
    token: { type: "cell", target: target + cell * builder.cellWidth },
  }));
}

function wordsIn(text: string, slots: readonly Slot[], pattern: RegExp): Word[] {
  return slots
    .flatMap(({ start, end }) =>
      Array.from(text.slice(start, end).matchAll(pattern), ({ 0: word, index }) => ({ word, start: start + index })),
    )
    .map(({ word, start }, at, all) => {
      const before = all[at - 1];
      return { word, start, gap: before ? text.slice(before.start + before.word.length, start) : "" };
    });
}

/** The squares must keep the first one's case, on which the reading of "1. Na8" depends. */
function markSquares(
  words: readonly Word[],
  target: number,
  { shape, cellWidth }: BatchBuilder,
  isBoard: (cells: Cells) => boolean,
): Mark[] | undefined {
  const { rows, columns } = shape;
  const firstFile = /^[A-Z]/.test(words[0]?.word ?? "") ? "A" : "a";
  const cells = words.map(
    ({ word }) => (rows - Number(word.slice(1))) * columns + word.charCodeAt(0) - firstFile.charCodeAt(0),
  );
  if (columns > FILES || rows > HIGHEST_LISTED_NUMBER || cellWidth > 1 || !isBoard(cells)) return undefined;
  return markLists(words, target, SQUARES, (list) => ({ type: "square-list", shape, firstFile, ...list }));
}

/** The cells of fields that are short numbers, if some are empty. */
function cellsWithEmpty(fields: readonly string[], offset: number): Cells | undefined {
  const areListed = fields.includes("") && fields.every((field) => /^\d{0,2}$/.test(field));
  return areListed ? fields.map((field) => (field === "" ? 0 : Number(field) - offset)) : undefined;
}

/** Marks the cells of one column. Undefined unless they make exactly the board that the reader made of them. */
export function markCells(
  text: string,
  outline: Outline,
  column: number,
  { offset, symbols, blanks: blankNumbers, hasEmptyCells, isAlgebraic }: BulkCells,
  builder: BatchBuilder,
  blanks: Set<string>,
): Mark[] | undefined {
  const board = boardAt(builder.columns[column]!.cells, builder.count - 1, builder.cellCount);
  const isBoard = (cells: Cells): boolean =>
    cells.length === board.length && cells.every((cell, at) => cell === board[at]);
  const slots = outline.slots.filter((slot) => "column" in slot).filter((slot) => slot.column === column);
  const words = wordsIn(text, slots, isAlgebraic ? SQUARE : outline.blankMarks === " " ? /./g : CELL_TEXT);
  const target = column * builder.stride;

  if (isAlgebraic) return markSquares(words, target, builder, isBoard);

  const { start = 0, end = 0, separator } = slots[0] ?? {};
  if (separator && hasEmptyCells && offset !== undefined && areShort(offset, builder)) {
    const cells = cellsWithEmpty(text.slice(start, end).split(separator), offset);
    const token: Token = { type: "field-list", length: board.length, separator, highest: highestIn(builder), target };
    if (cells) return isBoard(cells) ? [{ start, end, token }] : undefined;
  }

  // A JSON value may pass for a symbol only if it is a digit.
  const onlyDigits = slots.some((slot) => "isJsonValue" in slot);
  const hasSymbols =
    symbols && builder.cellWidth === 1 && (offset === undefined ? !onlyDigits : builder.shape.rows + offset <= 9);
  if (hasSymbols && ((words.length < board.length && !onlyDigits) || words.every(({ word }) => word.length === 1))) {
    const cells = Array.from(words.map(({ word }) => word).join(""), (symbol) => symbols.get(symbol.charCodeAt(0)));
    return isBoard(cells) ? markSymbols(words, target, onlyDigits) : undefined;
  }

  if (offset === undefined) return undefined;
  const blankWords = outline.isJson ? /^(?:null|-1)$/ : /^(?:null|-1|[.*xX])$/;
  const cells = words.map(({ word }) => {
    if (/^\d+$/.test(word)) return Number(word) - offset;
    blanks.add(word);
    return (symbols ? blankWords.test(word) : blankNumbers?.includes(-1) && word === "-1") ? 0 : undefined;
  });
  return isBoard(cells) ? markNumbers(words, target, offset, builder) : undefined;
}
