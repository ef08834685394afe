// How a pattern lies in memory. src/engine/wasm/steps.ts writes it.

export const enum Token {
  Nothing,
  Symbols,
  Cell,
  LineEnd,
  Text,
  Word,
  Digits,
  JsonNumber,
  JsonList,
  FieldList,
  SymbolList,
  NumberList,
  SquareList,
  NineByNine,
}

// A step is a literal, perhaps more spaces, and then a token. These are the offsets of its parts.
export const LITERAL: usize = 0;
export const LITERAL_LENGTH: usize = 16;
export const MORE_SPACES: usize = 17;
export const TOKEN: usize = 18;
/** The lowest byte of a text, how far above "0" a listed symbol may be, a field's highest cell, or the first file. */
export const BOUND: usize = 19;
/** A token's length, its four stop bytes, or a list's number of fields. */
export const ARGUMENT: usize = 20;
/** Where its cells go, from the start of the record's first board. For text, where its span goes among the record's, or -1. */
export const TARGET: usize = 24;
/** For text that is passed over: the length from which it might hold a board. */
export const GUARDED_FROM: usize = 28;
/** In its place, for a list of fields: the byte between them. */
export const SEPARATOR: usize = 28;
/** Likewise for squares: the board's rows and columns. */
export const ROWS: usize = 28;
export const COLUMNS: usize = 29;

// A list's step is followed by one more for each vector of its template, with these parts besides TARGET.
export const TEMPLATE: usize = 0;
/** A bit for each byte that must equal the template's. */
export const FIXED: usize = 16;
/** The index of each cell. The last is repeated, so that the lanes to spare pass every test too. */
export const PICKS: usize = 32;

export const STEP_BYTES: usize = 48;
export const MAX_STEPS: u32 = 8192;
export const STEPS: usize = memory.data(MAX_STEPS * <i32>STEP_BYTES, 16);
