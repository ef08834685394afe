// Lines that can be no part of a Sudoku in digits, told in one pass and without the lexer. In doubt, a line is not one.
import { MIN_SIDE } from "../core/shape.js";
import { type Line, lineAt } from "../io/lines.js";
import { wordsOf } from "../puzzles/tokens.js";
import { Finder } from "./finder.js";
import { MIN_WORD } from "./grid-lines.js";
import { LOOKALIKES } from "./lookalikes.js";
import { LONGEST_GAP } from "./runs.js";
import { asCells, hasWord } from "./words.js";

export interface Aside extends Line {
  type: "blank" | "rule" | "title";
  /** Stretches that may be runs, each too short for a row. */
  runs: number;
}

/** No smaller board is made of so few. */
export const MAX_RUNS = MIN_SIDE - 1;
export const MAX_ASIDES = 64;
/** In bytes. A line of many boards is looked at once for each, so its end must not be sought far. */
export const LONGEST_ASIDE = 4096;

/** Bars alone could be a row of spaces for blanks, and quotes one of empty cells. */
const RULE = /^(?:[-=+|:` [\]]|\xe2[\x94\x95][\x80-\xbf])*$/;
const LEVEL_STROKE = /[-=`[\]]|\xe2\x94[\x80\x81]|\xe2\x95\x90/;
/** The first word, and what lies up to the next that differs. */
const FIRST_WORDS = /([a-z]{2,})(?:.*?(?<![a-z])(?!\1(?![a-z]))[a-z]{2})?/i;
const DATE_OR_ID = new RegExp(`(?:${LOOKALIKES})(?![\\w.])`, "iy");

/** Summed over a word, these count its plain letters, and show in the higher bits whether it has digits or markup. */
const [SEPARATOR, LETTER, MARK, DIGIT, MARKUP] = [-1, 1, 0, 1 << 8, 1 << 16];

/** An x may be a blank. Markup may hide cells among words. */
const WEIGHTS = Int32Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-wyz]/.test(character)) return LETTER;
  if (/\d/.test(character)) return DIGIT;
  if (/[<\\&]/.test(character)) return MARKUP;
  return /[\w.*?+#$@^~%\x80-\xff-]/.test(character) ? MARK : SEPARATOR;
});

const [LONGEST_PLAIN_WORD, LONGEST_BLANK_WORD] = [15, 4];
const [LETTER_N, OPENING, LOWER_CASE] = [110, 40, 32];

/** Most words are letters alone, but for a capital or a full stop, and need no closer look. */
function isPlainWord(text: string, start: number, length: number, weight: number): boolean {
  if (weight < 2 || weight < length - 1 || weight > length || length > LONGEST_PLAIN_WORD) return false;
  const first = text.charCodeAt(start) | LOWER_CASE;
  return first !== text.charCodeAt(start + 1) && (first !== LETTER_N || length > LONGEST_BLANK_WORD);
}

/** The runs in a line. Undefined if one could be a row, or comes before any word. */
function runsIn(text: string, finder: Finder): number | undefined {
  const { columns } = finder.clues.shape!;
  const end = text.length;
  let runs = 0;
  let cells = 0;
  let followsProse = false;
  for (let at = 0; at <= end; at++) {
    const from = at;
    let weight = 0;
    for (let each; at < end && (each = WEIGHTS[text.charCodeAt(at)]!) !== SEPARATOR; at++) weight += each;
    const length = at - from;
    // As in Some(5), a word before a bracket may be part of a cell.
    let isProse = length > 1 && weight < MARKUP && text.charCodeAt(at) !== OPENING;
    if (isProse && !isPlainWord(text, from, length, weight)) {
      DATE_OR_ID.lastIndex = from;
      if (weight >= DIGIT && DATE_OR_ID.test(text)) at = DATE_OR_ID.lastIndex;
      else isProse = weight !== length * DIGIT && asCells(text.slice(from, at), cells > 0, finder) === undefined;
    }
    if (!isProse) cells += length;
    if (!isProse && at < end) continue;
    if (cells >= columns - 1 || (cells >= MIN_SIDE && !followsProse)) return undefined;
    if (cells >= MIN_SIDE) runs++;
    cells = 0;
    followsProse = true;
  }
  return runs;
}

/** With so many cells and only one word, however often, a line could be a row with an odd blank. */
function hasOwnWords(content: string, columns: number): boolean {
  const words = FIRST_WORDS.exec(content);
  return (
    words !== null && hasWord(content, MIN_WORD) && (words[0] !== words[1] || wordsOf(content).length < columns - 1)
  );
}

/** Whether cells are digits and the usual blanks, and all else is sure to be no cell. */
export function areInDigits({ kind, clues: { shape, alphabet, blank, offset } }: Finder): boolean {
  return kind.hasBlanks && shape !== undefined && shape.columns <= 9 && (alphabet ?? blank ?? offset) === undefined;
}

/** Undefined too where the text has run out, or more of it is needed. */
export function asideAt(text: string, start: number, ended: boolean, finder: Finder): Aside | undefined {
  const near = text.slice(start, start + LONGEST_ASIDE);
  const line = lineAt(near, 0, ended && near.length < LONGEST_ASIDE);
  if (!line) return undefined;
  const [end, next] = [start + line.end, start + line.next];
  const content = near.slice(0, line.end);
  if (/^ *$/.test(content)) return { start, end, next, type: "blank", runs: 0 };
  if (RULE.test(content) && LEVEL_STROKE.test(content)) return { start, end, next, type: "rule", runs: 0 };
  const runs = hasOwnWords(content, finder.clues.shape!.columns) ? runsIn(content, finder) : undefined;
  return runs === undefined ? undefined : { start, end, next, type: "title", runs };
}

/** `stopsWhenFar` ends them once they would part any two runs. */
export function asidesAtTop(
  text: string,
  ended: boolean,
  finder: Finder,
  stopsWhenFar: boolean,
): { end: number; runs: number; isFar: boolean } {
  let end = 0;
  let since = 0;
  let runs = 0;
  for (let lines = 0, line; lines < MAX_ASIDES && (line = asideAt(text, end, ended, finder)); lines++) {
    if (runs + line.runs > MAX_RUNS) break;
    runs += line.runs;
    end = line.next;
    if (line.runs > 0) since = end;
    if (stopsWhenFar && end - since > LONGEST_GAP) return { end, runs, isFar: true };
  }
  return { end, runs, isFar: false };
}
