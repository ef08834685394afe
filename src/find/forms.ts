// The boards of one input are mostly written alike. A form is the text of one that was found with care, with its cells left
// open, so that the next is found by comparing characters. Unlike a scanner's template, it leaves free what lies between boards.
import { countBits, inRows } from "../core/lists.js";
import { type Cells, SMALLEST_AREA } from "../core/shape.js";
import { lineAt, linesOf } from "../io/lines.js";
import { areInDigits, type Aside, asideAt, asidesAtTop, MAX_ASIDES } from "./asides.js";
import { Parting, partingOf } from "./assembler.js";
import type { Dialect } from "./dialect.js";
import { Finder } from "./finder.js";
import { isMargin } from "./labels.js";
import { NEEDS_MORE } from "./runs.js";
import { type Candidate, countLinesAmong, type Section, type Span, textsAround } from "./section.js";
import { hasWord } from "./words.js";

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
  /** If it has, the number in a caption below could pass for one more row with its label. */
  hasWords: boolean;
  /** The lines that it has below them, and the type of the one after those. */
  closing: readonly Aside[];
  next: Aside["type"] | undefined;
}

/** A puzzle and a solution, each at the top of a text or further down, and some to spare. */
const MAX_FORMS = 8;
const [SPACE, DOT, ZERO] = [32, 46, 48];
/** Its bit among the digits'. */
const BLANK = 1;
/** With fewer, it could be a mask. */
const MIN_DIGITS = 3;

function isPlain({ blankMarks, hasEmptyCells, hasIndex, title }: Dialect): boolean {
  return /^[.0]*$/.test(blankMarks) && !hasEmptyCells && !hasIndex && title !== "bare";
}

function placesOf(pattern: RegExp, text: string, { start, end }: Span): number[] {
  return Array.from(text.slice(start, end).matchAll(pattern), ({ index }) => index);
}

/** Where blanks are spaces, a cell is wherever some row has a digit. */
function picksByColumn(text: string, parts: readonly Span[]): number[] {
  const rows = parts.filter(({ start, end }) => !/[-=]/.test(text.slice(start, end)));
  const columns = [...new Set(rows.flatMap((row) => placesOf(/\d/g, text, row)))].sort((a, b) => a - b);
  return rows.flatMap(({ start }) => columns.map((column) => start + column));
}

/** Where each cell is written, if each is one digit or the same blank. */
export function picksOf(
  text: string,
  { value, parts, spans = parts }: Candidate,
): { picks: number[]; blank?: string } | undefined {
  const cells = [value]
    .flat(2)
    .map((cell) => (cell === "" ? " " : String(cell)))
    .join("");
  const [blank, other] = new Set(cells.replace(/[1-9]/g, ""));
  if (other !== undefined || !" .0".includes(blank ?? "")) return undefined;
  const picks =
    blank === " "
      ? picksByColumn(text, parts)
      : spans.flatMap((span) => placesOf(/[\d.]/g, text, span).map((place) => span.start + place));
  return picks.map((pick) => text[pick]).join("") === cells ? { picks, blank } : undefined;
}

function mayCount(cells: Cells, start: number, side: number): boolean {
  const step = cells[start + 2]! - cells[start + 1]!;
  for (let at = start + 2; at < start + side - 1; at++) if (cells[at + 1]! - cells[at]! !== step) return false;
  return Math.abs(step) === 1;
}

/** False for cells so few or so odd that the finder might cut their text in another way. */
export function areUsual(cells: Cells, start: number, side: number): boolean {
  let digits = 0;
  let rowsWithRepeats = 0;
  let mixedRows = 0;
  let risingRows = 0;
  for (let row = 0, at = start; row < side; row++) {
    let seen = 0;
    let repeats = 0;
    let falls = 0;
    for (const end = at + side; at < end; at++) {
      if (cells[at]! > side) return false;
      const bit = 1 << cells[at]!;
      repeats |= seen & bit;
      falls |= seen & -bit;
      seen |= bit;
    }
    digits |= seen;
    if (repeats > BLANK) rowsWithRepeats++;
    if (seen & BLANK && seen > BLANK) mixedRows++;
    // A model that checks its work lists the digits in order, row after row. At the top, they could be the columns' labels.
    if (falls === 0) risingRows++;
    if (row === 0 && mayCount(cells, start, side)) return false;
  }
  const hasFewBlanks = (digits & BLANK) !== 0 && mixedRows * 2 <= side;
  return countBits(digits & ~BLANK) >= MIN_DIGITS && Math.max(rowsWithRepeats, risingRows) * 2 < side && !hasFewBlanks;
}

const scratch = new Uint8Array(81);

function cellsAt(text: string, start: number, { picks, blank }: Form, side: number): string | undefined {
  const codes = Array<number>(picks.length);
  for (let cell = 0; cell < picks.length; cell++) {
    const code = text.charCodeAt(start + picks[cell]!);
    if (code !== blank && (code <= ZERO || code > ZERO + side)) return undefined;
    scratch[cell] = code === blank ? 0 : code - ZERO;
    codes[cell] = code === SPACE ? DOT : code;
  }
  return areUsual(scratch, 0, side) ? String.fromCharCode(...codes) : undefined;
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

  /** Whether what follows parts the rows from any others, and leaves the section the model's end. Undefined if it has yet to come. */
  #standsAlone(
    text: string,
    end: number,
    ended: boolean,
    { within, closing, next, hasWords }: Form,
  ): boolean | undefined {
    const gap = [...closing];
    for (let at = end; gap.length < MAX_ASIDES; at = gap.at(-1)!.next) {
      if (ended && at === text.length) return true;
      const line = asideAt(text, at, ended, this.#finder);
      if (!line && !lineAt(text, at, ended)) return partingOf(gap) > within || undefined;
      if (at === end && !this.#isGuessed && line?.type !== next) return false;
      if (line && line.runs > 0 && hasWords) return false;
      if (line) gap.push(line);
      if (partingOf(gap) > within) return true;
      if (!line) break;
    }
    return false;
  }

  /** The text's first section, if that is quick to tell. */
  first(text: string, ended: boolean): Section | typeof NEEDS_MORE | undefined {
    const { end: start, isFar } = asidesAtTop(text, ended, this.#finder, this.#isGuessed);
    if (this.#isGuessed && (isFar || (ended && start === text.length))) return { end: start };
    for (const form of this.#all) {
      const end = start + form.text.length;
      // A last line with no line end may go on, and so may a CR.
      const isWhole = form.text.endsWith("\n") || (ended && end === text.length);
      const value =
        isWhole && fitsAt(text, start, form)
          ? cellsAt(text, start, form, this.#finder.clues.shape!.columns)
          : undefined;
      const isAlone = value !== undefined && this.#standsAlone(text, end, ended, form);
      if (isAlone === undefined) return NEEDS_MORE;
      if (!isAlone) continue;
      const parts = [{ start: start + form.rows.start, end: start + form.rows.end }];
      return { end, candidate: { value, parts, rules: form.rules } };
    }
    return undefined;
  }

  /** From the text's first section, as it was found with care. */
  learn(text: string, ended: boolean, { end, candidate, lookalikes }: Section): void {
    const { within = Parting.title, parts = [] } = candidate ?? {};
    const { picks, blank } = (within < Parting.title && !lookalikes && picksOf(text, candidate!)) || {};
    const side = this.#finder.clues.shape!.columns;
    if (picks?.length !== side * side) return;
    const start = asidesAtTop(text, ended, this.#finder, this.#isGuessed).end;
    const rows = inRows(
      picks.map((pick) => text[pick]!),
      side,
    );
    const mayHoldLabels = [0, -1].some((column) => isMargin(rows.map((row) => row.at(column)!)));
    // The guard will not see what lies between the rows again.
    const between = textsAround(text, parts).slice(1, -1);
    const mayHoldMore = between.join("").replace(/[^\d.]/g, "").length >= SMALLEST_AREA;
    if (start > parts[0]!.start || mayHoldLabels || mayHoldMore) return;
    const below = Array.from(linesOf(text.slice(0, end), true, parts.at(-1)!.end)).slice(1);
    const closing = below.flatMap((line) => asideAt(text, line.start, ended, this.#finder) ?? []);
    if (closing.length < below.length) return;
    this.#all.unshift({
      // A copy, since a piece of the text would keep all of it alive.
      text: structuredClone(text.slice(start, end)),
      picks: Int32Array.from(picks, (pick) => pick - start),
      blank: blank?.charCodeAt(0) ?? -1,
      rows: { start: parts[0]!.start - start, end: parts.at(-1)!.end - start },
      rules: countLinesAmong(["", ...between, ""]),
      within,
      hasWords: hasWord(text.slice(start, end), 2),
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
