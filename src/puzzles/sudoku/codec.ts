// From a Sudoku as it is written to its cells.
import type { Fault } from "../../core/fault.js";
import { countOf } from "../../core/lists.js";
import { cellName, type Cells, MIN_SIDE, type Shape, SMALLEST_AREA, squareOf } from "../../core/shape.js";
import { isList } from "../../core/values.js";
import { quote } from "../../core/words.js";
import { type Decoder, decodeWith, gridMisfit, tokenizeOrDamage } from "../decode.js";
import type { Notation } from "../notation.js";
import type { BoardCodec } from "../puzzle.js";
import { isBlankWord, numberOf, type Tokenized, type Tokenizer, tokenizeWith, withDots, wordsOf } from "../tokens.js";
import { FROM_ONE, symbolsOf } from "./symbols.js";

export const SCIENTIFIC = /^\d(?:[.,]\d+e\+?|e\+)\d{2,}$/i;

/** A cell between delimiters, without its padding, brackets and quotes. */
export function bareCell(field: string): string {
  return field.replace(/^[\s[\]]+|[\s[\]]+$/g, "").replace(/^(["'])(.*)\1$/, "$2");
}

/** A character that takes several code units: an emoji, or a letter and its accent as macOS writes them. */
const LONG_CHARACTER = /[\p{M}\u{10000}-\u{10ffff}]/u;

function charactersOf(run: string): Tokenized["tokens"] {
  return LONG_CHARACTER.test(run) ? Array.from(new Intl.Segmenter().segment(run), ({ segment }) => segment) : run;
}

function tokensOf(text: string, cellCount?: number): Tokenized["tokens"] {
  if (text.length === cellCount) return text;
  const separated = wordsOf(text);
  const isSeparated = separated[0] !== text && text !== "";
  const words = isSeparated ? separated : text.split("/").filter(Boolean);
  const fits = (count: number): boolean =>
    cellCount ? count === cellCount : count >= SMALLEST_AREA && Math.sqrt(count) % 1 === 0;
  // Rows or boxes set apart: words of one length that are too long, or too few, to be numbers.
  const length = words[0]?.length ?? 0;
  if (length > 2 && words.every((word) => word.length === length) && fits(words.length * length)) {
    const numbers = countOf(words, (word) => /^\d\.0+$|^(?:null|NaN|nan)$/.test(word));
    const areNumbers = numbers === words.length || (numbers > 0 && fits(words.length));
    if (!areNumbers) return words.join("");
  }
  if (!isSeparated) return text;
  if (fits(words.length)) return words;
  // An empty field between commas is a blank.
  const fields = text.replace(/^[[(]|[\])]$/g, "").split(/[,;\t]/);
  return fits(fields.length) ? fields.map(bareCell) : words;
}

/** A cell that holds a list of notes is a blank. Where every cell does, they are pencil marks and no board. */
function withoutNotes(tokenized: Tokenized): Tokenized {
  const { tokens } = tokenized;
  if (!isList(tokens) || !tokens.some(isList) || tokens.every(isList)) return tokenized;
  const isNotes = (token: unknown): boolean => isList(token) && token.every((note) => numberOf(note) > 0);
  return { ...tokenized, tokens: tokens.map((token) => (isNotes(token) ? null : token)) };
}

export const tokenizer: Tokenizer = {
  finish: withoutNotes,
  text: (text, cellCount) => ({ tokens: tokensOf(text, cellCount) }),
  isRow: (item, items) => item.length >= Math.max(MIN_SIDE, items - 1) && !/\de[+-]/.test(item),
};

/** Only a board that is read is worth the look for long characters. */
const exactTokenizer: Tokenizer = {
  ...tokenizer,
  text(text, cellCount) {
    const tokens = tokensOf(text, cellCount);
    return { tokens: typeof tokens === "string" ? charactersOf(tokens) : tokens };
  },
};

/** Whether numbers mean what they say, rather than the alphabet's symbols alone being cells. */
function takesNumbers({ alphabet }: Notation): boolean {
  return alphabet === undefined || FROM_ONE.startsWith(alphabet);
}

function hasLostZeros(raw: unknown, cellCount: number): raw is string {
  return typeof raw === "string" && raw.length < cellCount && /^(?:0|[1-9]\d*)$/.test(raw);
}

function decoderFor(notation: Notation, shape: Shape): Decoder {
  const { alphabet, offset = 0, packed } = notation;
  const { byCode } = symbolsOf(notation);
  return {
    highest: shape.rows,
    misfit(tokenized) {
      const [reason, { tokens }] = [gridMisfit(tokenized, shape), tokenized];
      return reason && typeof tokens === "string" && SCIENTIFIC.test(tokens)
        ? `a spreadsheet turned the board into ${tokens}, scientific notation, and its digits are lost`
        : reason;
    },
    cell(tokens, index) {
      const token = tokens[index];
      if (typeof token === "string" && token.length === 1) return byCode[token.charCodeAt(0)] ?? NaN;
      if (typeof token === "number" ? Number.isNaN(token) : isBlankWord(token)) return 0;
      const number = numberOf(token);
      if (number === -1 && !packed) return 0;
      return takesNumbers(notation) ? number - offset : NaN;
    },
    badCell(tokens, index) {
      const symbol = alphabet
        ? `one of ${alphabet.slice(0, shape.rows)}`
        : `a digit from ${1 + offset} to ${shape.rows + offset}`;
      const message = `${cellName(index, shape)} holds ${quote(tokens[index])}, which is not a blank or ${symbol}`;
      return { message, cells: [index] };
    },
  };
}

/** The commonest value by far, in a loop of its own that V8 compiles well. False unless each character is a cell. */
function decodeRun(text: string, byCode: Int16Array, highest: number, board: Cells): boolean {
  if (text.length !== board.length) return false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const value = code < byCode.length ? byCode[code]! : -1;
    if (value < 0 || value > highest) return false;
    board[index] = value;
  }
  return true;
}

export function decode(raw: unknown, notation: Notation, shape: Shape, board: Cells): Fault | undefined {
  if (typeof raw === "string" && decodeRun(raw, symbolsOf(notation).byCode, shape.rows, board)) return undefined;
  const whole = notation.padZeros && hasLostZeros(raw, board.length) ? raw.padStart(board.length, "0") : raw;
  return decodeWith(
    decoderFor(notation, shape),
    tokenizeOrDamage(exactTokenizer, withDots(whole, notation.blank), board.length),
    board,
  );
}

export const codec: BoardCodec = {
  highest: ({ rows }) => rows,
  tokenize: (raw, cellCount) => tokenizeWith(tokenizer, raw, cellCount),
  allows: ({ rows, columns }) => rows === columns && rows >= MIN_SIDE,
  filledBy: ({ tokens }) => squareOf(tokens.length),
  // Small boards are decimal, whatever symbols the large ones beside them need.
  notationAt({ alphabet, ...rest }, { rows }) {
    if (rows <= 9) return { ...rest, alphabet: alphabet && alphabet.length <= 9 ? alphabet : undefined };
    return { ...rest, alphabet: alphabet && alphabet.length >= rows ? alphabet : FROM_ONE.slice(0, rows) };
  },
  bulk: (notation) => ({
    offset: notation.alphabet === undefined ? (notation.offset ?? 0) : undefined,
    blanks: [NaN],
    symbols: symbolsOf(notation).values,
    // A 0 that is named as the blank is taken out of longer numbers too.
    hasEmptyCells: notation.blank !== "0",
  }),
};
