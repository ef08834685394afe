// Finds a board's cells in the text of its record, and the tokens by which the scanner can read them.
import { range } from "../../boards/lists.js";
import { boardAt } from "../../boards/shape.js";
import { type List, type Token, VECTOR_BYTES } from "../../engine/pattern.js";
import type { BatchBuilder } from "../batch.js";
import type { BulkCells } from "../codec.js";
import type { Outline } from "./reader.js";

export interface Mark {
  start: number;
  end: number;
  token: Token;
}

/** One cell, or a run of symbols. */
interface Word {
  word: string;
  start: number;
  /** The text since the word before. */
  gap: string;
}

/** Whatever separates no cells. */
const CELL_TEXT = /[\w.*?+#$%@^~-]+/g;
/** Short enough to leave a cell in each vector, and unlike any squeezed number. */
const LIST_GAP = /^[\t\n\r -~]{1,15}$/;
const HIGHEST_LISTED_NUMBER = 99;

/** Joins words into lists as far as their gaps allow. `spell` writes a word with one character a cell. */
function markLists(
  words: readonly Word[],
  target: number,
  spell: (word: string) => string,
  tokenOf: (list: List) => Token,
): Mark[] {
  const lists: (List & Omit<Mark, "token">)[] = [];
  for (const { word, start, gap } of words) {
    const isJoined = lists.length > 0 && LIST_GAP.test(gap);
    if (!isJoined) lists.push({ start, end: start, template: "", picks: [], target });
    const list = lists.at(-1)!;
    const cells = spell(word);
    list.template += isJoined ? gap : "";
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
  return markLists(words, target, (word) => word, tokenOf);
}

/** Whether the text between numbers is likely to stay as it is: padding to a width does not. */
function areEvenlySpaced(words: readonly Word[]): boolean {
  const gaps = words.slice(1).filter(({ gap }) => LIST_GAP.test(gap) && !/[\n\r]/.test(gap));
  return gaps.length * 2 > words.length && new Set(gaps.map(({ gap }) => gap.split(" ").length)).size === 1;
}

function markNumbers(words: readonly Word[], target: number, offset: number, builder: BatchBuilder): Mark[] {
  const areShort =
    offset >= 0 && builder.columns[0]!.field.codec.highest(builder.shape) + offset <= HIGHEST_LISTED_NUMBER;
  if (areShort && words.every(({ word }) => /^\d\d?$/.test(word)) && areEvenlySpaced(words)) {
    return markLists(
      words,
      target,
      () => "0",
      (list) => ({ type: "number-list", ...list }),
    );
  }
  return words.map(({ word, start }, cell) => ({
    start,
    end: start + word.length,
    token: { type: "cell", target: target + cell * builder.cellWidth },
  }));
}

/** Marks the cells of one column. Undefined unless they spell exactly the board that the reader made of them. */
export function markCells(
  text: string,
  outline: Outline,
  column: number,
  { offset, symbols, blanks: blankNumbers }: BulkCells,
  builder: BatchBuilder,
  blanks: Set<string>,
): Mark[] | undefined {
  const board = boardAt(builder.columns[column]!.cells, builder.count - 1, builder.cellCount);
  const isBoard = (cells: readonly (number | undefined)[]): boolean =>
    cells.length === board.length && cells.every((cell, at) => cell === board[at]);
  const slots = outline.slots.filter((slot) => "column" in slot && slot.column === column);
  const words = slots
    .flatMap(({ start, end }) =>
      Array.from(text.slice(start, end).matchAll(CELL_TEXT), ({ 0: word, index }) => ({ word, start: start + index })),
    )
    .map(({ word, start }, at, all) => {
      const before = all[at - 1];
      return { word, start, gap: before ? text.slice(before.start + before.word.length, start) : "" };
    });
  const target = column * builder.stride;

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
