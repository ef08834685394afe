// A board as any reader hands it over, split into tokens: a string, a flat array or an array of rows.
import { SMALLEST_AREA } from "../core/shape.js";
import { attached } from "../core/validate.js";
import { isList, isObject, isRow } from "../core/values.js";

export interface Tokenized {
  /** A string is a run of one-character cells. */
  tokens: string | readonly unknown[];
  /** The lengths of its rows, where it has rows. */
  rows?: readonly number[];
}

/** How one kind reads text. */
export interface Tokenizer {
  text(text: string, cellCount?: number): Tokenized;
  /** Whether a string in a list of so many items is a row rather than a cell. */
  isRow(item: string, items: number): boolean;
  /** A last step for the tokens of a list. */
  finish?(tokenized: Tokenized): Tokenized;
  /** What a list that starts with an object stands for, if anything. */
  objects?(items: readonly unknown[]): unknown[] | undefined;
}

const SEPARATORS = /[\s,;:|()[\]{}'"]+/;
const NUMBER = /^[+-]?\d+(?:\.\d*)?(?:e[+-]?\d+)?$/i;
/** No notation takes more room than this for a cell, so longer text need not be split to see that it is no board. */
export const MAX_BYTES_PER_CELL = 64;
const BLANK_WORDS = new Set<unknown>(["", "null", "None", "NaN", "nan", null, undefined, NaN]);

export function isBlankWord(token: unknown): boolean {
  return BLANK_WORDS.has(token);
}

/** NaN for a token that is no number. */
export function numberOf(token: unknown): number {
  if (typeof token === "number") return token;
  if (typeof token === "string")
    return (token.length === 1 ? token >= "0" && token <= "9" : NUMBER.test(token)) ? Number(token) : NaN;
  return typeof token === "bigint" ? Number(token) : NaN;
}

export function isFraction(token: unknown): boolean {
  return Math.abs(numberOf(token) % 1) > 0;
}

/** Text that is known to be cells, split between them. Unlike the lexer of running text, it passes over nothing else. */
export function wordsOf(text: string): string[] {
  return text.split(SEPARATORS).filter((word) => word !== "");
}

/** The value with a dot for each `blank`, at any depth. */
export function withDots(raw: unknown, blank: string | undefined): unknown {
  if (blank === undefined) return raw;
  if (typeof raw === "string") return isBlankWord(raw) ? raw : raw.replaceAll(blank, ".");
  return isList(raw) ? raw.map((item) => withDots(item, blank)) : raw;
}

function unpadded(token: unknown): unknown {
  return typeof token === "string" ? token.trim() : token;
}

function tokenizeText(tokenizer: Tokenizer, raw: string, cellCount?: number): Tokenized {
  // A spreadsheet keeps digits as text with a leading apostrophe, or as ="...".
  return tokenizer.text(
    raw.length === cellCount ? raw : raw.trim().replace(/^=?"([^"']*)"$|^'([^"']*)'?$/, "$1$2"),
    cellCount,
  );
}

export function tokenizeWith(tokenizer: Tokenizer, raw: unknown, cellCount?: number): Tokenized | undefined {
  if (typeof raw === "string") return tokenizeText(tokenizer, raw, cellCount);
  if (ArrayBuffer.isView(raw)) return { tokens: Array.from(attached(raw as Uint8Array)) };
  if (!isList(raw)) return undefined;
  const meant = isObject(raw[0]) ? tokenizer.objects?.(raw) : undefined;
  if (meant) return tokenizeWith(tokenizer, meant, cellCount);
  const finish = (tokenized: Tokenized): Tokenized => tokenizer.finish?.(tokenized) ?? tokenized;
  const isRowText = (item: unknown): boolean =>
    typeof item === "string" && !isBlankWord(item) && tokenizer.isRow(item, raw.length);
  // A flat list may start with a cell's list of notes.
  const hasRows = isRow(raw[0])
    ? raw.length < SMALLEST_AREA || !raw.some((item) => numberOf(item) > 0)
    : raw.length > 0 && raw.every(isRowText);
  if (!hasRows) return finish({ tokens: raw.map(unpadded) });

  const tokens: unknown[] = [];
  const rows = Array.from(raw, (row) => {
    const cells = typeof row === "string" ? tokenizeText(tokenizer, row, raw.length).tokens : isRow(row) ? row : [row];
    for (let at = 0; at < cells.length; at++) tokens.push(cells === row ? unpadded(cells[at]) : cells[at]);
    return cells.length;
  });
  return finish({ tokens, rows });
}
