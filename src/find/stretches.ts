// Running text, cut into stretches of words that could be cells of one board.
import { countOf } from "../core/lists.js";
import { areaOf, squareOf } from "../core/shape.js";
import type { TextBounds } from "../engine/pattern.js";
import { type Clues, type Recognizer, hasNoRepeat } from "../puzzles/recognizer.js";
import { isBlankWord } from "../puzzles/tokens.js";

/** Made of a board's characters, but something else. Each ends a stretch. */
export const LOOKALIKES = [
  /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?/, // a date
  /\d\d:\d\d:\d\d(?:\.\d+)?/, // a time
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/, // a UUID
]
  .map(({ source }) => source)
  .join("|");
const LOOKALIKE = new RegExp(`^(?:${LOOKALIKES})$`, "i");
/** With as many digits as a double has. A small board with one blank looks the same, but is as long as a square. */
const FRACTION = /^-?\d{1,9}\.\d{8,20}$/;
const HASH = /^(?=.*[a-f])(?:[\da-f]{8}){2,16}$/i;
/** A (row, column) pair, or a move with its digit. */
const TUPLE = /[([]\d+, ?\d+(?:, ?\d+)?[)\]]/;
const COORDINATES = new RegExp(`^\\W{0,4}(?:${TUPLE.source}\\W{0,4}){5}`);

/** What may lie between the cells of one board: LaTeX's emphasis, an escaped line end, a tag, the label of a row or a move, or a rule. */
const FILLERS =
  /\\(?:(?:text)?color\{[a-z]{3,12}\}|(?:math|text)bf|boxed|[nrt])|<\/?[a-z]{1,12}(?: [^<>\d]{0,80})?>|[Rr]ow ?\d+ ?:|(?:\d+\. ?)?N(?=[a-z]\d)|\d+\. ?(?=[a-z]\d)|[-=]{3,}(?![\w.*-])/;
const WORD = /[^\s,;:|()[\]{}'"`=<>/\\&+!#\x7f-\uffff]+/;
const WORDS = new RegExp(`${FILLERS.source}|((?:${LOOKALIKES})(?![\\w.]))|(${TUPLE.source}|${WORD.source})`, "g");

/** Boards that run on are looked at so many at a time. */
const MAX_BOARDS = 4;
/** In characters: a label, markup or a short remark. */
const LONGEST_ROW_GAP = 64;
/** Most of any text, which is told at little cost. One letter over and over may be an odd blank. */
export const PLAIN_WORD = /^(?!None$|null$|nan$|([A-Za-z])\1*\.?$)[A-Za-z][a-z]{1,14}\.?$/;
const BOLD_CELL = /^\*\*\w\w?\*\*$/;

interface Stretch {
  at: number;
  end: number;
  tokens: string[];
}

/** What this file needs of a finder. */
interface Seeker {
  recognizer: Recognizer;
  clues: Clues;
  bounds: TextBounds;
}

export function isLookalike(text: string, { shape, alphabet }: Clues): boolean {
  if (FRACTION.test(text)) return !squareOf(text.length);
  return LOOKALIKE.test(text) || (HASH.test(text) && alphabet === undefined && shape !== undefined && shape.rows <= 9);
}

export function listsCoordinates(text: string): boolean {
  return COORDINATES.test(text);
}

/** Several different letters on end. One letter over and over may be an odd blank. */
export function hasWord(text: string, least: number): boolean {
  return (text.match(/[a-z]+/gi) ?? []).some(
    (run) => run.length >= least && new Set(run).size > 1 && !isBlankWord(run),
  );
}

/** A word's parts, with an empty one where letters break it. */
function partsOf(word: string, recognizer: Recognizer, clues: Clues): string[] {
  if ((!recognizer.lettersAreCells(clues) && PLAIN_WORD.test(word)) || isLookalike(word, clues)) return [""];
  if (BOLD_CELL.test(word)) return [word.slice(2, -2)];
  const isOneBoard = clues.shape !== undefined && word.length === areaOf(clues.shape);
  if (isOneBoard || recognizer.lettersAreCells(clues) || !/[a-z]{2}/i.test(word)) return [word];
  return word.replace(/[a-z]{2,}/gi, (run) => (hasWord(run, 2) ? "  " : run)).split(" ");
}

/** The words of a stretch are alike: all single cells, or all runs of about one length, such as rows. */
function* alikeWords(text: string, { recognizer, clues }: Seeker): Generator<Stretch> {
  const most = clues.shape ? MAX_BOARDS * areaOf(clues.shape) : Infinity;
  const fewest = clues.shape?.columns ?? 1;
  let stretch = { at: 0, end: 0, width: 0, tokens: [] as string[] };
  for (const { 0: match, 1: lookalike, 2: word, index } of text.matchAll(WORDS)) {
    for (const part of lookalike ? [""] : word ? partsOf(word, recognizer, clues) : []) {
      const cells = (part === "" ? undefined : recognizer.cellsOfWord(part, clues)) ?? [];
      const isAlike =
        cells.length === stretch.width || (Math.abs(cells.length - stretch.width) === 1 && cells.length > 3);
      // A word of more than two rows is a board, or a run of one, by itself.
      if (!isAlike || stretch.tokens.length >= most || cells.length > 2 * fewest) {
        if (stretch.tokens.length >= fewest) yield stretch;
        stretch = { at: index, end: index, width: cells.length, tokens: [] };
      }
      for (let at = 0; at < Math.min(cells.length, most); at++) stretch.tokens.push(cells[at]!);
      stretch.end = index + match.length;
    }
  }
  if (stretch.tokens.length >= fewest) yield stretch;
}

/** Ids may be as long as a row too, but most of them repeat a digit. */
function joined(rows: readonly Stretch[], { recognizer, clues, bounds }: Seeker): Stretch[] {
  const cells = rows.map(({ tokens }) => tokens.slice(-clues.shape!.columns));
  const tokens = cells.flat();
  const isBoard =
    tokens.length >= bounds.minCells && countOf(cells, (row) => hasNoRepeat(row, recognizer)) * 2 >= rows.length;
  return isBoard ? [{ at: rows[0]!.at, end: rows.at(-1)!.end, tokens }] : [];
}

/** Each stretch of more than a row, and each run of single rows, numbered or not, that little else keeps apart. */
export function* stretchesIn(text: string, seeker: Seeker): Generator<Stretch> {
  const { shape } = seeker.clues;
  const rows: Stretch[] = [];
  for (const stretch of alikeWords(text, seeker)) {
    const surplus = stretch.tokens.length - (shape?.columns ?? 1);
    if (surplus > 0) yield stretch;
    if (!shape || surplus > 1) continue;
    if (rows.length > 0 && (stretch.at - rows.at(-1)!.end > LONGEST_ROW_GAP || rows.length === MAX_BOARDS * shape.rows))
      yield* joined(rows.splice(0), seeker);
    rows.push(stretch);
  }
  if (rows.length > 0) yield* joined(rows, seeker);
}
