// The boards of one input are mostly written alike. A form is the text of one that was found with care, with its cells left
// open, so that the next is found by comparing characters. Unlike a scanner's template, it leaves free what lies between boards.
import { countBits } from "../core/lists.js";
import { areaOf } from "../core/shape.js";
import { linesOf } from "../io/lines.js";
import { type Aside, asideAt, MAX_RUNS } from "./asides.js";
import { Parting, partingOf } from "./assembler.js";
import type { Dialect } from "./dialect.js";
import { Finder } from "./finder.js";
import { LONGEST_GAP } from "./runs.js";
import { countLinesAmong, type Section, type Span, textsAround } from "./section.js";

interface Form {
  /** From the start of a line to the end of one. */
  text: string;
  /** Where each cell is. */
  picks: Int32Array;
  /** The code of the character for a blank, or -1 if the model has none. */
  blank: number;
  /** From its first row to its last, and the lines between them that are no rows. */
  rows: Span;
  rules: number;
  /** The strongest gap between its rows. */
  within: number;
  /** The lines that it has below them, and the type of the one after those. */
  closing: readonly Aside[];
  next: Aside["type"] | undefined;
}

/** A puzzle and a solution, each at the top of a text or further down, and some to spare. */
const MAX_FORMS = 8;
const MAX_LINES_BETWEEN = 64;
const [SPACE, DOT, ZERO] = [32, 46, 48];
const ASCENDING = /^0?1?2?3?4?5?6?7?8?9?$/;
/** With fewer, it could be a mask. */
const MIN_DIGITS = 3;

/** Whether cells are digits and the usual blanks, and all else is sure to be no cell. */
export function areInDigits({ kind, clues: { shape, alphabet, blank, offset } }: Finder): boolean {
  return kind.hasBlanks && shape !== undefined && shape.columns <= 9 && (alphabet ?? blank ?? offset) === undefined;
}

function isPlain({ blankMarks, hasEmptyCells, hasIndex, title }: Dialect): boolean {
  return /^[.0]*$/.test(blankMarks) && !hasEmptyCells && !hasIndex && title !== "bare";
}

/** Where blanks are spaces, the places in a line at which some row has a digit. */
function picksByColumn(text: string, parts: readonly Span[]): number[] {
  const places = parts.flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(/\d/g), ({ index }) => index),
  );
  const columns = [...new Set(places)].sort((a, b) => a - b);
  return parts.flatMap(({ start, end }) =>
    /\d|^[^-=]+$/.test(text.slice(start, end)) ? columns.map((column) => start + column) : [],
  );
}

function picksInOrder(text: string, spans: readonly Span[]): number[] {
  return spans.flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(/[\d.]/g), ({ index }) => start + index),
  );
}

/** The cells, unless they are so few or so odd that the finder might cut their text in another way. */
function boardAt(text: string, start: number, { picks, blank }: Form, side: number): string | undefined {
  const codes = Array<number>(picks.length);
  let digits = 0;
  let rowsWithRepeats = 0;
  let mixedRows = 0;
  let hasBlank = false;
  for (let cell = 0; cell < picks.length;) {
    let seen = 0;
    let repeats = 0;
    let blanks = 0;
    for (const end = cell + side; cell < end; cell++) {
      const code = text.charCodeAt(start + picks[cell]!);
      codes[cell] = code === SPACE ? DOT : code;
      if (code === blank) blanks++;
      else if (code <= ZERO || code > ZERO + side) return undefined;
      else {
        repeats |= seen & (1 << (code - ZERO));
        seen |= 1 << (code - ZERO);
      }
    }
    digits |= seen;
    if (repeats !== 0) rowsWithRepeats++;
    if (blanks > 0 && seen !== 0) mixedRows++;
    hasBlank ||= blanks > 0;
  }
  const isUsual = countBits(digits) >= MIN_DIGITS && rowsWithRepeats * 2 < side && (!hasBlank || mixedRows * 2 > side);
  const board = String.fromCharCode(...codes);
  // A model that checks its work lists the digits in order, row after row.
  return isUsual && !ASCENDING.test(board.slice(side, 2 * side)) ? board : undefined;
}

function fitsAt(text: string, start: number, { text: model, picks }: Form): boolean {
  if (start + model.length > text.length) return false;
  for (let at = 0, pick = 0; at < model.length; at++) {
    if (at === picks[pick]) pick++;
    else if (text.charCodeAt(start + at) !== model.charCodeAt(at)) return false;
  }
  return true;
}

/** What is known of how one input writes its boards. */
export class Forms {
  readonly #finder: Finder;
  readonly #isGuessed: boolean;
  /** The latest first. */
  readonly #all: Form[] = [];

  constructor(finder: Finder, isGuessed: boolean) {
    [this.#finder, this.#isGuessed] = [finder, isGuessed];
  }

  /** The lines from here on that hold no part of a board. It stops at a gap so long that it parts any two runs. */
  #pass(text: string, start: number, ended: boolean): { end: number; isFar: boolean } {
    let [end, since, runs] = [start, start, 0];
    for (let lines = 0, line; lines < MAX_LINES_BETWEEN && (line = asideAt(text, end, ended, this.#finder)); lines++) {
      if ((runs += line.runs) > MAX_RUNS) break;
      end = line.next;
      if (line.runs > 0) since = end;
      if (end - since > LONGEST_GAP && this.#isGuessed) return { end, isFar: true };
    }
    return { end, isFar: false };
  }

  /** Whether what follows parts the rows from any others, and leaves the section the model's end. */
  #standsAlone(text: string, end: number, ended: boolean, { within, closing, next }: Form): boolean {
    const gap = [...closing];
    for (let at = end; gap.length < MAX_LINES_BETWEEN; at = gap.at(-1)!.next) {
      if (ended && at === text.length) return true;
      const line = asideAt(text, at, ended, this.#finder);
      if (at === end && !this.#isGuessed && line?.type !== next) return false;
      if (line) gap.push(line);
      if (partingOf(gap) > within) return true;
      if (!line) break;
    }
    return false;
  }

  #boardAt(text: string, start: number, ended: boolean, form: Form): string | undefined {
    const end = start + form.text.length;
    // A last line with no line end may not go on, and neither may a CR.
    const isWhole = form.text.endsWith("\n") || (ended && end === text.length);
    const board =
      isWhole && fitsAt(text, start, form) ? boardAt(text, start, form, this.#finder.clues.shape!.columns) : undefined;
    return board !== undefined && this.#standsAlone(text, end, ended, form) ? board : undefined;
  }

  /** The text's first section, if that is quick to tell. */
  first(text: string, ended: boolean): Section | undefined {
    const { end: start, isFar } = this.#pass(text, 0, ended);
    if (this.#isGuessed && (isFar || (ended && start === text.length))) return { end: start };
    for (const form of this.#all) {
      const value = this.#boardAt(text, start, ended, form);
      if (value === undefined) continue;
      const parts = [{ start: start + form.rows.start, end: start + form.rows.end }];
      return { end: start + form.text.length, candidate: { value, parts, rules: form.rules } };
    }
    return undefined;
  }

  /** From the text's first section, as it was found with care. */
  learn(text: string, ended: boolean, { end, candidate, lookalikes }: Section): void {
    const { within, parts = [], spans, value } = candidate ?? {};
    const { shape } = this.#finder.clues;
    if (within === undefined || within >= Parting.title || lookalikes) return;
    const cells = [value]
      .flat(2)
      .map((cell) => (cell === "" ? " " : String(cell)))
      .join("");
    const blanks = new Set(cells.replace(/[1-9]/g, ""));
    const [blank] = blanks;
    if (cells.length !== areaOf(shape!) || blanks.size > 1 || !" .0".includes(blank ?? "")) return;
    const start = this.#pass(text, 0, ended).end;
    const picks = blank === " " ? picksByColumn(text, parts) : picksInOrder(text, spans ?? parts);
    if (picks.map((pick) => text[pick]).join("") !== cells || start > parts[0]!.start) return;
    const below = Array.from(linesOf(text.slice(0, end), true, parts.at(-1)!.end)).slice(1);
    const closing = below.flatMap((line) => asideAt(text, line.start, ended, this.#finder) ?? []);
    if (closing.length < below.length) return;
    this.#all.unshift({
      // A copy, since a piece of the text would keep all of it alive.
      text: structuredClone(text.slice(start, end)),
      picks: Int32Array.from(picks, (pick) => pick - start),
      blank: blank?.charCodeAt(0) ?? -1,
      rows: { start: parts[0]!.start - start, end: parts.at(-1)!.end - start },
      rules: countLinesAmong(["", ...textsAround(text, parts).slice(1, -1), ""]),
      within,
      closing,
      next: asideAt(text, end, ended, this.#finder)?.type,
    });
    this.#all.length = Math.min(this.#all.length, MAX_FORMS);
  }
}

const known = new WeakMap<object, Forms>();

/** Undefined where boards are not written in a way that has forms. */
export function formsOf(finder: Finder, dialect?: Dialect): Forms | undefined {
  if (!areInDigits(finder) || (dialect && !isPlain(dialect))) return undefined;
  const key = dialect ?? finder;
  return known.get(key) ?? known.set(key, new Forms(finder, !dialect)).get(key);
}
