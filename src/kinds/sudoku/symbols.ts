// How an input writes its cells.
import type { KindName, Shape } from "../../boards/shape.js";
import type { Form } from "../../boards/tour.js";
import { BLANK_MARKS } from "../spelling.js";

export interface Notation {
  kind: KindName;
  shape: Shape;
  /** Whether a nested array may bring a shape of its own. */
  ownShapes: boolean;
  /** Sudoku symbols in order. Without it cells are decimal numbers. */
  alphabet?: string;
  /** Subtracted from every number: a Sudoku's offset, or a tour's base. */
  offset: number;
  padZeros?: boolean;
  /** A packed array of numbers, where only 0 is a blank. Elsewhere -1 is one too. */
  packed?: boolean;
  form?: Form;
  /** How a path names a square, if not by its number. */
  squares?: "algebraic" | "coordinates";
}

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const FROM_ONE = `123456789${LETTERS}`;
export const FROM_ZERO = `0${FROM_ONE}`;

const tables = new Map<string, Map<number, number>>();

/** The value of each character that is a Sudoku cell by itself. It may be past the side of the board. */
export function symbolValues({ alphabet, offset }: Pick<Notation, "alphabet" | "offset">): ReadonlyMap<number, number> {
  const key = `${offset} ${alphabet ?? ""}`;
  let values = tables.get(key);
  if (values) return values;
  tables.set(key, (values = new Map()));
  const define = (symbol: string, value: number): void => {
    if (value >= 0 && value < 255) values.set(symbol.charCodeAt(0), value);
    else values.delete(symbol.charCodeAt(0));
  };
  for (const mark of BLANK_MARKS) define(mark, 0);
  if (alphabet === undefined) for (let digit = 0; digit <= 9; digit++) define(String(digit), digit - offset);
  // Either case will do, unless the alphabet gives the two cases different meanings.
  for (const symbols of alphabet ? [alphabet.toLowerCase(), alphabet.toUpperCase(), alphabet] : []) {
    for (let at = 0; at < symbols.length; at++) define(symbols[at]!, at + 1);
  }
  return values;
}

const arrays = new WeakMap<Notation, Int16Array>();

/** The same by character code, with -1 for none: quicker than the map, for reading cell by cell. */
export function symbolArray(notation: Notation): Int16Array {
  let array = arrays.get(notation);
  if (!array) {
    arrays.set(notation, (array = new Int16Array(128).fill(-1)));
    for (const [code, value] of symbolValues(notation)) array[code] = value;
  }
  return array;
}

export function describeNotation({ kind, alphabet, offset, padZeros, form, squares }: Notation): string[] {
  if (kind === "tour") {
    if (squares === "algebraic") return ["paths of algebraic squares"];
    return [`${squares ? "paths of (row, column) pairs" : `${form}s`} counted from ${offset}`];
  }
  return [
    alphabet ? `symbols ${alphabet}` : "",
    offset ? `offset ${offset}` : "",
    padZeros ? "zeros restored" : "",
  ].filter(Boolean);
}
