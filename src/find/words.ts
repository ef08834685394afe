// Which words of running text are cells, and how many each is.
import { countOf } from "../core/lists.js";
import { MIN_SIDE, SMALLEST_AREA, squareOf } from "../core/shape.js";
import { readable } from "../io/bytes.js";
import { isBlankWord, withDots } from "../puzzles/tokens.js";
import type { Finder } from "./finder.js";

/** Most of any text, which is told at little cost. One letter over and over may be an odd blank. */
const PLAIN_WORD = /^(?!None$|null$|nan$|([A-Za-z])\1*\.?$)[A-Za-z][a-z]{1,14}\.?$/;
/** As R and people with wide cells write it. */
const OTHER_BLANK = /^(?:NA|__)$/;
/** One cell, however long: as NumPy prints a float, or a blank by name. */
const ONE_CELL = /^(?:-1|\d\d?\.0*(?:e\+0\d)?|\d\.\d+e\+01|NaN|nan)$/;
/** A word this long is a row or a board by itself. Shorter ones may be a box's share of a row. */
const MIN_RUN = 6;
/** Capitals on end, as a row of the smallest board that needs them has. */
const MIN_LETTERED_ROW = 12;

/** A 25x25 and a file's name. */
const LONGEST_WITH_PROSE = 700;

const MIXED_LETTERS = /(?<![A-Za-z])([A-Za-z])\1*(?!\1)[A-Za-z]+/g;

/** Several different letters on end. One letter over and over may be an odd blank. */
export function hasWord(text: string, least: number): boolean {
  MIXED_LETTERS.lastIndex = 0;
  for (let match; (match = MIXED_LETTERS.exec(text));) {
    if (match[0].length >= least && !isBlankWord(match[0])) return true;
  }
  return false;
}

/** As in `puzzle530...`, `530....png`, `530-070-...`, or a board that ends a sentence. */
function withoutProse(word: string): string {
  if (squareOf(word.length) && !hasWord(word, 3)) return word;
  const groups = word.split("-");
  if (groups.length > 3 && groups.every(({ length }) => length === groups[0]!.length && length > 2))
    return groups.join("");
  const bare = word.replace(/^[a-z_.-]*[a-z]{2}[_-]?|\.?[a-z]{2,}$|(?<=^[^.]+)\.$/gi, "");
  const inner = /^(\*\*|_)[^*_]+\1$/.test(bare) ? bare.replace(/[*_]/g, "") : bare;
  return inner.length >= SMALLEST_AREA && squareOf(inner.length) ? inner : word;
}

/** The word as it stands for cells. Undefined for prose. `amidCells` is whether cells come just before it. */
export function asCells(written: string, amidCells: boolean, { recognizer, clues }: Finder): string | undefined {
  if (OTHER_BLANK.test(written)) return ".";
  if (PLAIN_WORD.test(written) && !clues.blank) return undefined;
  const text = withDots(readable(written).normalize("NFKC"), clues.blank) as string;
  const plain = /^\*\*\w{1,3}\*\*$/.test(text) ? text.slice(2, -2) : text;
  if (plain.length === 1) return plain < "\x80" || !/\p{L}/u.test(plain) ? plain : undefined;
  if (isBlankWord(plain) || ONE_CELL.test(plain)) return plain;
  if (recognizer.bytesACell > 1)
    return recognizer.isCell(plain, clues) || /^(?:_+|-+|\.+)$/.test(plain) ? plain : undefined;
  const word = plain.length > SMALLEST_AREA && plain.length < LONGEST_WITH_PROSE ? withoutProse(plain) : plain;
  const isFraction = word.length < 9 && /^-?\d+\.\d+%?$/.test(word) && word.includes("0");
  const foreign = word.match(/(?![a-z])\p{L}/giu)?.length ?? 0;
  if (isFraction || foreign * SMALLEST_AREA > word.length) return undefined;
  // Of short words with a letter, only a row's label and the boxes of a large board are wanted.
  if (word.length < MIN_RUN && word.length !== MIN_SIDE && /[a-wyz]/i.test(word))
    return !amidCells && /^r\d+$/i.test(word) ? word : undefined;
  if (!hasWord(word, 2)) return word;
  // A scanner's slips in a board, or the letters of a large one.
  const digits = countOf(Array.from(word), (symbol) => !/[a-z]/i.test(symbol));
  if (word.length >= SMALLEST_AREA) return digits * 4 > word.length || !/[a-z]/.test(word) ? word : undefined;
  const isLong = word.length >= MIN_LETTERED_ROW;
  const isLettered = /^[^a-zQ-Z]+$/.test(word) && (isLong || (word.length === MIN_SIDE && (digits > 0 || amidCells)));
  return isLettered ? word : undefined;
}

export function isRun(word: string, { recognizer }: Finder): boolean {
  return recognizer.bytesACell === 1 && word.length >= MIN_RUN && !ONE_CELL.test(word);
}

/** The words themselves, or their characters where they are runs of cells. */
export function cellsOf(words: readonly string[], { recognizer }: Finder): string | readonly string[] {
  const isSingle = (word: string): boolean => isBlankWord(word) || ONE_CELL.test(word) || /^\d\d?$/.test(word);
  if (recognizer.bytesACell > 1) return words;
  const areBoxes = countOf(words, ({ length }) => length > 2) * 2 > words.length && !words.every(isSingle);
  const areHalves = words.length <= 3 && words.length > 1 && words.every(({ length }) => length === 2);
  return areBoxes || areHalves ? words.join("") : words;
}
