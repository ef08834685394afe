// The boards of one input are mostly written alike. A form is the text of one that was found with care, with its cells left
// open, so that the next is found by comparing characters. Unlike a scanner's template, it leaves free what lies between boards.
import { inRows } from "../core/lists.js";
import { once } from "../core/memo.js";
import { SMALLEST_AREA } from "../core/shape.js";
import { stringBytes } from "../io/bytes.js";
import { lineAt, linesOf } from "../io/lines.js";
import { areInDigits, type Aside, asideAt, asidesAtTop, LONGEST_ASIDE, MAX_ASIDES } from "./asides.js";
import { Parting, partingOf } from "./assembler.js";
import type { Dialect } from "./dialect.js";
import { Finder } from "./finder.js";
import { isMargin } from "./labels.js";
import { hasHoles, picksOf, withFullRows } from "./picks.js";
import { countLinesAmong, type Section, type Span, textsAround } from "./section.js";
import { areUsual } from "./usual.js";
import { hasWord } from "./words.js";

interface Form {
  /** The codes of its characters from the start of a line to the end of one, with `CELL` for each cell. */
  model: Int16Array;
  /** The code of the character for a blank, or -1 if the model has none. */
  blank: number;
  /** From its first row to its last, and the lines between them that are no rows. */
  rows: Span;
  rules: number;
  /** The strongest gap between its rows. */
  within: number;
  /** Where rows have labels, a caption below with a number in it could pass for one more. */
  hasWords: boolean;
  /** The lines that it has below them, and the type of the one after those. */
  closing: readonly Aside[];
  next: Aside["type"] | undefined;
}

/** A puzzle and a solution, each at the top of a text or further down, and some to spare. */
const MAX_FORMS = 8;
const [CELL, LINE_FEED, RETURN, SPACE, DOT, ZERO] = [-1, 10, 13, 32, 46, 48];

function isPlain({ blankMarks, hasEmptyCells, hasIndex, title }: Dialect): boolean {
  return /^[.0]*$/.test(blankMarks) && !hasEmptyCells && !hasIndex && title !== "bare";
}

/** The cells of the board that is being read, as numbers and as characters. */
const [digits, codes] = [new Uint8Array(81), Array<number>(81).fill(0)];

/** The board at this place and where its text ends, if it has the form. */
function matchAt(
  text: string,
  start: number,
  { model, blank }: Form,
  side: number,
): { value: string; end: number } | undefined {
  let end = start;
  for (let at = 0, cell = 0; at < model.length; at++) {
    const wanted = model[at]!;
    const code = text.charCodeAt(end++);
    if (code === wanted) continue;
    const isDigit = code > ZERO && code <= ZERO + side;
    if (!isDigit && blank === SPACE && (code === LINE_FEED || code === RETURN) && (wanted === CELL || wanted === SPACE))
      end--;
    else if (wanted !== CELL || !(isDigit || code === blank)) return undefined;
    if (wanted !== CELL) continue;
    digits[cell] = isDigit ? code - ZERO : 0;
    codes[cell++] = isDigit ? code : blank === SPACE ? DOT : blank;
  }
  if (!areUsual(digits, 0, side)) return undefined;
  return { value: String.fromCharCode.apply(null, codes).slice(0, side * side), end };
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
      const isCutShort = !line && !ended && text.length - at < LONGEST_ASIDE && !lineAt(text, at, false);
      if (isCutShort) return partingOf(gap) > within || undefined;
      if (at === end && !this.#isGuessed && line?.type !== next) return false;
      if (line && line.runs > 0 && hasWords) return false;
      if (line) gap.push(line);
      if (partingOf(gap) > within) return true;
      if (!line) break;
    }
    return false;
  }

  /** The text's first section, if that is quick to tell. */
  first(text: string, ended: boolean): Section | "needs more" | undefined {
    const { end: start, isFar } = asidesAtTop(text, ended, this.#finder, this.#isGuessed);
    if (this.#isGuessed && (isFar || (ended && start === text.length))) return { end: start };
    for (const form of this.#all) {
      const board = matchAt(text, start, form, this.#finder.clues.shape!.columns);
      if (!board) continue;
      const { value, end } = board;
      // A last line with no line end may go on, and so may a CR.
      const isWhole = form.model.at(-1) === LINE_FEED || (ended && end === text.length);
      const isAlone = isWhole && this.#standsAlone(text, end, ended, form);
      if (isAlone === undefined) return "needs more";
      if (!isAlone) continue;
      const parts = [{ start: start + form.rows.start, end: end - (form.model.length - form.rows.end) }];
      return { end, candidate: { value, parts, rules: form.rules } };
    }
    return undefined;
  }

  /** From the text's first section, as it was found with care. */
  learn(written: string, ended: boolean, section: Section): void {
    const { candidate } = section;
    const { within = Parting.title } = candidate ?? {};
    if (within >= Parting.title || section.lookalikes) return;
    const own = { text: written.slice(0, section.end), parts: candidate!.parts };
    const { text, parts } = hasHoles(candidate!) ? withFullRows(own.text, own.parts) : own;
    const { picks, blank } = picksOf(text, { ...candidate!, parts }) ?? {};
    const side = this.#finder.clues.shape!.columns;
    if (picks?.length !== side * side) return;
    const start = asidesAtTop(written, ended, this.#finder, this.#isGuessed).end;
    const rows = inRows(
      picks.map((pick) => text[pick]!),
      side,
    );
    const mayHoldLabels = [0, -1].some((column) => isMargin(rows.map((row) => row.at(column)!)));
    // The guard will not see what lies between the rows again.
    const between = textsAround(text, parts).slice(1, -1);
    const mayHoldMore = between.join("").replace(/[^\d.]/g, "").length >= SMALLEST_AREA;
    if (start > parts[0]!.start || mayHoldLabels || mayHoldMore) return;
    const below = Array.from(linesOf(text, true, parts.at(-1)!.end)).slice(1);
    const closing = below.flatMap((line) => asideAt(text, line.start, true, this.#finder) ?? []);
    if (closing.length < below.length) return;
    const model = Int16Array.from(stringBytes(text.slice(start)));
    for (const pick of picks) model[pick - start] = CELL;
    this.#all.unshift({
      model,
      blank: blank?.charCodeAt(0) ?? -1,
      rows: { start: parts[0]!.start - start, end: parts.at(-1)!.end - start },
      rules: countLinesAmong(["", ...between, ""]),
      within,
      hasWords: hasWord(text.slice(start), 2),
      closing,
      next: asideAt(written, section.end, ended, this.#finder)?.type,
    });
    this.#all.length = Math.min(this.#all.length, MAX_FORMS);
  }
}

const guessed = once((finder: Finder) => new Forms(finder, true));
const ofDialects = once((finder: Finder) => once<Dialect, Forms>(() => new Forms(finder, false)));

/** Undefined where boards are not written in a way that has forms. */
export function formsOf(finder: Finder, dialect?: Dialect): Forms | undefined {
  if (!areInDigits(finder) || (dialect && !isPlain(dialect))) return undefined;
  return dialect ? ofDialects(finder)(dialect) : guessed(finder);
}
