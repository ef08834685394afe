// The characters that stand for a Sudoku's cells.
import type { NotationOptions } from "../../options/types.js";

export const BLANK_MARKS = ".0_*-xX";
/** The share of the cells that an unusual mark must fill to be taken for the blank. */
export const MIN_BLANK_SHARE = 0.1;
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const FROM_ONE = `123456789${LETTERS}`;
export const FROM_ZERO = `0${FROM_ONE}`;

export interface Symbols {
  /** The value of each character that is a cell by itself. It may be past the side of the board. */
  values: ReadonlyMap<number, number>;
  /** The same with -1 for none: quicker than the map, for reading cell by cell. */
  byCode: Int16Array;
}

const tables = new Map<string, Symbols>();

export function symbolsOf({ alphabet, offset = 0, blank = "" }: NotationOptions): Symbols {
  const key = offset === 0 && blank === "" ? (alphabet ?? "") : `${offset} ${blank} ${alphabet ?? ""}`;
  const known = tables.get(key);
  if (known) return known;
  const byCode = new Int16Array(128).fill(-1);
  const define = (symbol: string, value: number): void => {
    byCode[symbol.charCodeAt(0)] = value >= 0 && value < 255 ? value : -1;
  };
  for (const mark of BLANK_MARKS) define(mark, 0);
  if (alphabet === undefined) for (let digit = 0; digit <= 9; digit++) define(String(digit), digit - offset);
  // Either case will do, unless the alphabet gives the two cases different meanings.
  for (const symbols of alphabet ? [alphabet.toLowerCase(), alphabet.toUpperCase(), alphabet] : []) {
    for (let at = 0; at < symbols.length; at++) define(symbols[at]!, at + 1);
  }
  if (blank !== "") define(blank, 0);
  const table = { byCode, values: new Map([...byCode.entries()].filter(([, value]) => value >= 0)) };
  tables.set(key, table);
  return table;
}

/** Writes a digit in the input's alphabet, or in decimal. */
export function digitName(digit: number, alphabet?: string): string {
  return alphabet?.[digit - 1] ?? String(digit);
}
