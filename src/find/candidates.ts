// The one stream of candidate boards in a text: runs of cells, blocks of rows and paths. Reading, the guard and --extract
// are three policies over it.
import { range } from "../core/lists.js";
import { areaOf, SMALLEST_AREA, squareOf } from "../core/shape.js";
import { hasNoRepeat } from "../puzzles/recognizer.js";
import { SMALLEST_TOUR } from "../puzzles/tour/entries.js";
import { accept, type Cut, fills, isAllBlanks } from "./accept.js";
import { areInDigits, asidesAtTop } from "./asides.js";
import { blockAt } from "./blocks.js";
import { boxedAt } from "./boxed.js";
import { type Dialect, sectionByDialect } from "./dialect.js";
import type { Finder } from "./finder.js";
import { formsOf } from "./forms.js";
import { pathAt } from "./paths.js";
import { remainsIn } from "./remains.js";
import { isBare, mayBeTitle, MIN_ROWS } from "./rows.js";
import { LONGEST_GAP, LONGEST_ROW, NEEDS_MORE, Runs, strengthOf } from "./runs.js";
import { IN_PIECES, type Section, type Span } from "./section.js";

/** What is known of a text that has no dialect. */
export interface Habits {
  /** Whether it has things of a board's shape that are no boards, such as masks. If not, any such is a candidate. */
  hasLookalikes?: boolean;
  /** After these words, a list of lists is a candidate whatever it looks like. */
  listCaptions?: string[];
}

/** With its first and last run, and where its cells are written if the scanner could read others from there. */
type Placed = Cut & { first: number; last: number; spans?: Span[]; within?: number };

/** Runs that are no boards are passed over so many, or so much text, at a time. */
const [MAX_SKIPPED, MAX_SKIPPED_BYTES] = [256, 32 * 1024];
/** In bytes: quotes, a plus, a line end and an indent. */
const LONGEST_WRAP = 32;
const LONGEST_CAPTION = 80;
/** Fewer runs than make a block. */
const MAX_STEADY_RUNS = 2;

/** A regular one is surely read the same way without the text that follows it. */
type Guess = Section & { isRegular?: boolean };

class Search {
  readonly #text: string;
  readonly #ended: boolean;
  readonly #finder: Finder;
  readonly #habits: Habits;
  readonly #runs: Runs;
  #lookalikes = 0;
  /** The index of the last run in the most recent lookalike. */
  #lookalikeEnd = 0;

  constructor(text: string, ended: boolean, finder: Finder, habits: Habits) {
    this.#text = text;
    this.#ended = ended;
    this.#finder = finder;
    this.#habits = habits;
    this.#runs = new Runs(text, ended, finder);
  }

  #accepted(candidate: Placed | undefined): Placed | undefined {
    const acceptance = candidate && accept(candidate, this.#finder);
    if (acceptance === "lookalike") [this.#lookalikes, this.#lookalikeEnd] = [this.#lookalikes + 1, candidate!.last];
    return acceptance === "board" || (acceptance === "lookalike" && !this.#habits.hasLookalikes)
      ? candidate
      : undefined;
  }

  #runAt(index: number): Placed | undefined {
    const run = this.#runs.at(index)!;
    const { cells, spans } = run;
    if (cells.length < SMALLEST_TOUR || (isBare(run) && !isAllBlanks(cells))) return undefined;
    const span = { start: spans[0]!.start, end: spans.at(-1)!.end };
    return this.#accepted({ form: "run", value: cells, first: index, last: index, spans: [span] });
  }

  /** A run that was wrapped, or that a stray character broke. */
  #joinedAt(index: number): Placed | undefined {
    const { clues, kind } = this.#finder;
    const shape = clues.shape ?? kind.usualShape;
    let [value, last] = ["", index - 1];
    for (let run, end; value.length < areaOf(shape) && (run = this.#runs.at(last + 1)); end = run.end, last++) {
      const { cells, start, gap } = run;
      const isApart = end !== undefined && (start - end > LONGEST_WRAP || gap.hasProse || gap.lines.length > 0);
      const isRow = end === undefined && cells.length < 2 * shape.columns;
      if (typeof cells !== "string" || cells.length >= areaOf(shape) || isApart || isRow) break;
      value += cells;
    }
    return last > index && value.length <= areaOf(shape)
      ? this.#accepted({ form: "run", value, first: index, last })
      : undefined;
  }

  /** Where like rows run on, no block starts but at their top, below a heading at most. */
  #isDeepInRows(index: number): boolean {
    const { length } = this.#runs.at(index)!.cells;
    const followsAtOnce = (at: number): boolean =>
      at > 0 && strengthOf(this.#runs.at(at)!.gap) === 0 && this.#runs.at(at - 1)!.cells.length === length;
    return range(MIN_ROWS).every((above) => followsAtOnce(index - above));
  }

  #blockAt(index: number): Placed | undefined {
    if (this.#isDeepInRows(index)) return undefined;
    const boxed = boxedAt(this.#runs, index, this.#finder);
    const block = boxed ?? blockAt(this.#runs, index, this.#finder);
    if (!block) return undefined;
    const { gap } = this.#runs.at(index)!;
    const { isListed } = this.#runs.at(block.first)!;
    // The scanner will take blocks that follow as this one does, which must be enough to part them.
    const repeats = isListed || strengthOf(gap) > block.within || block.within === 0 || block.first > index;
    const spans = repeats ? block.spans : undefined;
    const placed: Placed = { ...block, form: isListed ? "lists" : "rows", spans };
    return boxed ? placed : this.#accepted(placed);
  }

  /** The words before a list of lists in its line. */
  #listCaption(index: number): string {
    const { start } = this.#runs.at(index)!;
    const before = this.#text.slice(Math.max(0, start - LONGEST_CAPTION), start);
    return (
      /[^\r\n]*\[\s*\[\W*$/
        .exec(before)?.[0]
        .match(/[a-z]+/gi)
        ?.join(" ") ?? ""
    );
  }

  #captionedAt(index: number): Placed | undefined {
    if (!this.#habits.listCaptions?.includes(this.#listCaption(index))) return undefined;
    const value: string[][] = [];
    for (let run; (run = this.#runs.at(index + value.length)); value.push(Array.from(run.square ?? run.cells)))
      if (value.length > 0 && (run.gap.closers !== 1 || run.gap.hasProse)) break;
    return value.length > 1 ? { form: "lists", value, first: index, last: index + value.length - 1 } : undefined;
  }

  /** The board that starts at this run, or else the last run that is known to start none. */
  #boardAt(index: number): Placed | number {
    const { cells } = this.#runs.at(index)!;
    const { recognizer } = this.#finder;
    // A short run with no digit twice is more likely a row of a large board.
    const mayBeRow = !recognizer.height && cells.length <= LONGEST_ROW && hasNoRepeat(cells, recognizer);
    const found = mayBeRow
      ? (this.#blockAt(index) ?? this.#runAt(index))
      : (this.#joinedAt(index) ?? this.#runAt(index) ?? this.#blockAt(index));
    if (found) return found;
    const path = recognizer.takesCoordinates ? pathAt(this.#runs, index, this.#finder) : undefined;
    return (
      this.#accepted(path && { ...path, form: "path", first: index }) ?? this.#captionedAt(index) ?? path?.last ?? index
    );
  }

  /** The end of the last run's line, unless another board could start in it. */
  #endAfter(last: number): number {
    const text = this.#text;
    const own = this.#runs.at(last)!.end;
    const [rest = ""] = /^[^\r\n]*(?:\r\n?|\n)?/.exec(text.slice(own, own + LONGEST_GAP))!;
    const end = own + rest.length;
    if (end === text.length && !this.#ended && !rest.endsWith("\n")) throw NEEDS_MORE;
    if (rest.length === LONGEST_GAP) return own;
    return /^[\s"'`,;|)\]}/>]*$/.test(rest) || (this.#runs.at(last + 1)?.start ?? end) >= end ? end : own;
  }

  #sectionOf(found: Placed, index: number): Guess {
    const { form, value, first, last, spans } = found;
    const runs = this.#runs;
    const parts = range(last + 1 - first).map((at) => runs.at(first + at)!);
    // Other digits in the runs before it must not make a board of them.
    const isSteady = range(index).every((at) => {
      const { length } = runs.at(at)!.cells;
      return length < SMALLEST_AREA || (!squareOf(length) && length < this.#finder.bounds.minCells);
    });
    const isRegular =
      (form === "run" && first === last) ||
      ((form === "path" || spans !== undefined) && fills(found, this.#finder.clues.shape));
    const candidate = {
      value,
      parts,
      top: mayBeTitle(runs.at(index)!, runs.at(first)) ? undefined : runs.at(index)!.start,
      spans: isSteady ? spans : undefined,
      within: fills(found, this.#finder.clues.shape)
        ? form === "run" && first === last
          ? -1
          : found.within
        : undefined,
      listCaption: form === "lists" ? this.#listCaption(first) : undefined,
    };
    return { end: this.#endAfter(last), lookalikes: this.#lookalikes, candidate, isRegular };
  }

  /** The first `count` runs start no board. */
  #skip(count: number, end = this.#endAfter(count - 1)): Section {
    const skipped = range(count).map((at) => this.#runs.at(at)!);
    return { end, lookalikes: this.#lookalikes, candidate: remainsIn(skipped, this.#finder) };
  }

  first(): Guess {
    let index = 0;
    while (this.#runs.at(index)) {
      const found = this.#boardAt(index);
      if (typeof found !== "number") {
        // Rows before a block could be taken for its own when the record is read again by itself.
        const keepsRuns = index === 0 || (found.form === "run" && index <= MAX_STEADY_RUNS);
        return keepsRuns ? this.#sectionOf(found, index) : this.#skip(index);
      }
      index = Math.max(found, this.#lookalikeEnd) + 1;
      if (index >= MAX_SKIPPED || this.#runs.at(index - 1)!.end > MAX_SKIPPED_BYTES) return this.#skip(index);
    }
    return this.#skip(index, this.#runs.end);
  }
}

function sectionByGuess(text: string, ended: boolean, finder: Finder, habits: Habits): Section | undefined {
  try {
    const section = new Search(text, ended, finder, habits).first();
    const { candidate, end, isRegular } = section;
    // A record is read again from its own text alone. Where what follows had a say in it, that reading is the one.
    if (!candidate || (ended && end === text.length) || isRegular) return section;
    const alone = sectionByGuess(text.slice(0, end), true, finder, habits)!;
    return alone.candidate
      ? alone
      : { ...section, candidate: { ...candidate, value: IN_PIECES, spans: undefined, within: undefined } };
  } catch (error) {
    if (error === NEEDS_MORE) return undefined;
    throw error;
  }
}

function hasWholeBoard({ candidate }: Section): boolean {
  return candidate?.within !== undefined;
}

/** The short numbers in captions, as in `seed 48213`, are not rows of the whole board below them. */
function sectionBelowCaptions(text: string, ended: boolean, finder: Finder, habits: Habits): Section | undefined {
  const section = sectionByGuess(text, ended, finder, habits);
  if (!section || hasWholeBoard(section) || !areInDigits(finder)) return section;
  const { end: top, runs } = asidesAtTop(text, ended, finder, true);
  const below = runs > 0 && top < text.length ? sectionByGuess(text.slice(top), ended, finder, habits) : section;
  if (!below || !hasWholeBoard(below)) return below && section;
  const { value, parts, within } = below.candidate!;
  const moved = parts.map(({ start, end }) => ({ start: top + start, end: top + end }));
  return { ...below, end: top + below.end, candidate: { value, parts: moved, within } };
}

/** As `firstSection`, with no help from the boards before. Only this tells where the scanner could read others' cells. */
export function carefulSection(
  text: string,
  ended: boolean,
  finder: Finder,
  known: Dialect | Habits,
): Section | undefined {
  return "columns" in known
    ? sectionByDialect(text, ended, finder, known)
    : sectionBelowCaptions(text, ended, finder, known);
}

/** Undefined at the text's end, or when more of it is needed. */
export function firstSection(
  text: string,
  ended: boolean,
  finder: Finder,
  known: Dialect | Habits,
): Section | undefined {
  if (text === "") return undefined;
  const forms = formsOf(finder, "columns" in known ? known : undefined);
  const quick = forms?.first(text, ended);
  if (quick) return quick === "needs more" ? undefined : quick;
  const section = carefulSection(text, ended, finder, known);
  if (section) forms?.learn(text, ended, section);
  return section;
}

/** Each in turn, with where it starts, as far as the text is known. */
export function* sectionsOf(
  text: string,
  ended: boolean,
  finder: Finder,
  known: Dialect | Habits,
): Generator<Section & { at: number }> {
  for (let at = 0, section; (section = firstSection(text.slice(at), ended, finder, known)); at += section.end)
    yield Object.assign(section, { at });
}
