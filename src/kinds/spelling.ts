// A board field as any reader hands it over, split into tokens: a string, a flat array or an array of rows.
import { countOf } from "../boards/lists.js";
import type { KindName } from "../boards/shape.js";
import { attached } from "../boards/validate.js";

export interface Spelling {
  /** A string is a run of one-character cells. */
  tokens: string | readonly unknown[];
  /** The lengths of its rows, where it has rows. */
  rows?: readonly number[];
}

const SEPARATOR = /[\s,;:|()[\]{}'"]/;
const SEPARATORS = /[\s,;:|()[\]{}'"]+/;
/** Moves may also be joined by a dash or an arrow. */
const MOVE_SEPARATORS = /(?:[\s,;:|()[\]{}'"]|->|(?<=\d)-(?=\w)|\xe2\x86\x92|→)+/;

export const ALGEBRAIC = /^([a-z])(\d{1,3})$/i;
const NUMBER = /^[+-]?\d+(?:\.\d*)?(?:e[+-]?\d+)?$/i;
export const SCIENTIFIC = /^\d(?:[.,]\d+)?e\+?\d{2,}$/i;
export const BLANK_MARKS = ".0_*-xX";
const BLANK_WORDS = new Set<unknown>(["", "null", "None", null, undefined]);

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

export function isList(raw: unknown): raw is readonly unknown[] {
  return Array.isArray(raw);
}

export function isRow(item: unknown): item is ArrayLike<unknown> {
  return isList(item) || ArrayBuffer.isView(item);
}

function split(text: string, separators: RegExp): string[] {
  return text.split(separators).filter((token) => token !== "");
}

function spellSudoku(text: string, cellCount?: number): Spelling["tokens"] {
  if (text.length === cellCount) return text;
  const pieces = split(text, SEPARATOR.test(text) ? SEPARATORS : /\//);
  const fits = (count: number): boolean =>
    cellCount ? count === cellCount : count >= 16 && Math.sqrt(count) % 1 === 0;
  // Rows or boxes set apart: pieces of one length that are too long, or too few, to be numbers.
  const length = pieces[0]?.length ?? 0;
  if (length > 2 && pieces.every((piece) => piece.length === length) && fits(pieces.length * length)) {
    const numbers = countOf(pieces, (piece) => /^\d\.0+$|^null$/.test(piece));
    const areNumbers = numbers === pieces.length || (numbers > 0 && fits(pieces.length));
    if (!areNumbers) return pieces.join("");
  }
  if (!SEPARATOR.test(text)) return text;
  if (fits(pieces.length)) return pieces;
  // An empty field between commas is a blank.
  const fields = text.replace(/^[[(]|[\])]$/g, "").split(/[,;\t]/);
  return fits(fields.length) ? fields.map((field) => field.replace(/[\s'"[\]]/g, "")) : pieces;
}

function spellTour(text: string): Spelling {
  if (/^(?:[a-z]\d+){2,}$/i.test(text)) return { tokens: text.match(/[a-z]\d+/gi)! };
  // Chess notation may number the moves and name the piece: 1. Na8 2. Nb6.
  const tokens = split(
    /^1\. ?N?[a-z]\d|^N[a-z]\d/.test(text) ? text.replace(/\b\d+\.|\bN(?=[a-z]\d)/g, " ") : text,
    MOVE_SEPARATORS,
  );
  const groups = text.match(/[[(][^[\]()]*[\])]/g) ?? (/^\d+,\d+[ ;\t]/.test(text) ? split(text, /[ ;\t]+/) : []);
  return groups.length > 1 ? { tokens, rows: groups.map((group) => split(group, SEPARATORS).length) } : { tokens };
}

function spellText(raw: string, kind: KindName, cellCount?: number): Spelling {
  // A spreadsheet keeps digits as text with a leading apostrophe, or as ="...".
  const text = raw.length === cellCount ? raw : raw.trim().replace(/^=?(["'])([^"']*)\1?$/, "$2");
  return kind === "sudoku" ? { tokens: spellSudoku(text, cellCount) } : spellTour(text);
}

/** Undefined when the value cannot be a board. Knowing `cellCount` settles what would otherwise be guessed. */
export function spell(raw: unknown, kind: KindName, cellCount?: number): Spelling | undefined {
  if (typeof raw === "string") return spellText(raw, kind, cellCount);
  if (ArrayBuffer.isView(raw)) return { tokens: Array.from(attached(raw as Uint8Array)) };
  if (!isList(raw)) return undefined;
  const isRowText = (item: unknown): boolean =>
    typeof item === "string" &&
    (kind === "tour"
      ? MOVE_SEPARATORS.test(item)
      : item.length >= Math.max(4, raw.length - 1) && !/\de[+-]/.test(item)) &&
    !isBlankWord(item);
  if (!isRow(raw[0]) && !(raw.length > 0 && raw.every(isRowText))) return { tokens: raw };

  const tokens: unknown[] = [];
  const rows = Array.from(raw, (row) => {
    const cells = typeof row === "string" ? spellText(row, kind, raw.length).tokens : isRow(row) ? row : [row];
    for (let at = 0; at < cells.length; at++) tokens.push(cells[at]);
    return cells.length;
  });
  return { tokens, rows };
}
