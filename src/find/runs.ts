// Running text as runs: cells with nothing but separators between them, or one square of a path.
import { areaOf, MIN_SIDE } from "../core/shape.js";
import { numberOf } from "../puzzles/tokens.js";
import { Parting, partingOf } from "./assembler.js";
import type { Finder } from "./finder.js";
import { isFramed } from "./frames.js";
import { type Token, tokensIn } from "./lexer.js";
import type { Span } from "./section.js";
import { asCells, cellsOf, isRun } from "./words.js";

/** What lies between two runs. */
export interface Gap {
  /** The whole lines. */
  lines: { type: "blank" | "rule" | "title" }[];
  /** Brackets and elements that end. */
  closers: number;
  hasLineEnd: boolean;
  hasProse: boolean;
}

export interface Run extends Span {
  gap: Gap;
  cells: string | readonly string[];
  /** Of its words. */
  spans: Span[];
  /** Whether a bracket opens it. */
  isListed: boolean;
  /** Whether words come before it in its line. */
  followsProse: boolean;
  /** Its whole line, where that is ruled so that a space could be a blank. */
  frame?: string;
  square?: string | readonly string[];
  /** The last number before it in its line. */
  step?: number;
}

/** How strongly a gap parts its runs. The end of a list of lists does so most. */
export function strengthOf({ lines, closers }: Pick<Gap, "lines" | "closers">): number {
  return partingOf(lines) + (closers > 1 ? Parting.end * (closers - 1) : 0);
}

/** No token is matched with more text than this in view, unless it is a word. */
const LONGEST_TOKEN = 512;
/** In bytes. Runs further apart belong to no one board, and so much text without one is passed over. */
export const LONGEST_GAP = 1024;

/** Of the largest Sudoku that has a character a cell. */
export const LONGEST_ROW = 36;
/** So many lines of one cell each are one run. */
const MIN_COLUMN_CELLS = 12;

/** Where the size is known, a run is cut after so many cells, unless its boards have more. That bounds the memory it takes. */
const MAX_OTHER_CELLS = 16_384;

/** Thrown when the text ends too soon to tell. */
export const NEEDS_MORE = new Error("more text is needed");

function newGap(): Gap {
  return { lines: [], closers: 0, hasLineEnd: false, hasProse: false };
}

/** In text that goes on: after its last sure line end, or in a long line well before its end. */
function safeEndOf(text: string): number {
  const from = Math.max(0, text.length - LONGEST_TOKEN);
  const tail = text.slice(from);
  return from + 1 + Math.max(tail.lastIndexOf("\n"), tail.slice(0, -1).search(/\r[^\r\n]*$/));
}

/** Cuts the text as far as it is asked to. */
export class Runs {
  /** Where to go on from, once no more runs come: the text's end, or the last line end in a long gap. */
  end = 0;
  readonly #text: string;
  readonly #finder: Finder;
  readonly #tokens: Iterator<Token, void>;
  /** Tokens that end by here are what they would be in the whole text. */
  readonly #safeEnd: number;
  readonly #maxWords: number;
  readonly #runs: Run[] = [];
  #isOver = false;
  #gap = newGap();
  #words: string[] = [];
  #spans: Span[] = [];
  #last: Token["type"] = "line-end";
  #isListed = false;
  /** Whether the rest of the line is text beside a row. */
  #isBeside = false;
  #step: number | undefined;
  #line = { start: 0, firstRun: 0, hasText: false, hasProse: false, isPlain: true };
  /** The latest lines, as far as each is one cell. */
  readonly #column: (Span & { word: string })[] = [];

  constructor(text: string, ended: boolean, finder: Finder) {
    this.#text = text;
    this.#finder = finder;
    this.#tokens = tokensIn(text, finder.recognizer.takesCoordinates, finder.clues.blank === " ");
    this.#maxWords = finder.clues.shape ? Math.max(MAX_OTHER_CELLS, 4 * areaOf(finder.clues.shape)) : Infinity;
    this.#safeEnd = ended ? Infinity : safeEndOf(text);
  }

  /** Undefined past the last. */
  at(index: number): Run | undefined {
    while (index >= this.#runs.length && !this.#isOver) this.#advance();
    return this.#runs[index];
  }

  #add({ start, end, cells, spans, isListed, frame, square }: Omit<Run, "gap" | "step" | "followsProse">): void {
    this.#flushColumn();
    const followsProse = this.#line.hasProse;
    // Spreading would take longer than all else that is done to a run.
    this.#runs.push({
      start,
      end,
      cells,
      spans,
      isListed,
      frame,
      square,
      gap: this.#gap,
      step: this.#step,
      followsProse,
    });
    this.#gap = newGap();
    this.#step = undefined;
  }

  #flushColumn(): void {
    if (this.#column.length === 0) return;
    const spans = this.#column.splice(0);
    if (spans.length < MIN_COLUMN_CELLS) return;
    const cells = spans.map(({ word }) => word);
    this.#add({ start: spans[0]!.start, end: spans.at(-1)!.end, cells, spans, isListed: false });
  }

  /** As with a list of keys beside a frame. `prose` is a word that follows the cells in their line. */
  #dropSideText(prose: Span): void {
    if (this.#spans.length > LONGEST_ROW) return;
    let widest = 0;
    const last = [...this.#spans, prose].slice(1).findIndex(({ start }, at) => {
      const gap = start - this.#spans[at]!.end;
      // It takes a wider gap to show that some cells belong to the words.
      const spaces = start === prose.start ? 2 : 3;
      const isWide = at >= MIN_SIDE && gap >= widest + spaces - 1 && this.#text.endsWith(" ".repeat(spaces), start);
      widest = Math.max(widest, gap);
      return isWide;
    });
    if (last < 0) return;
    this.#words.length = this.#spans.length = last + 1;
    this.#isBeside = true;
  }

  /** A few cells are no run, but may number the next one. */
  #flush(frame?: Span & { text: string }): void {
    const [words, spans] = [this.#words, this.#spans];
    if (words.length === 0 && !frame) return;
    [this.#words, this.#spans] = [[], []];
    const { recognizer } = this.#finder;
    const cells = cellsOf(words, this.#finder);
    if (frame || cells.length >= recognizer.minColumns) {
      const { start, end } = frame ?? { start: spans[0]!.start, end: spans.at(-1)!.end };
      return this.#add({ start, end, cells, spans, isListed: this.#isListed, frame: frame?.text });
    }
    this.#step = words.map(numberOf).findLast(Number.isInteger) ?? this.#step;
    this.#line.hasText ||= words.some((word) => /\w/.test(word));
  }

  #endLine({ start, end }: Span): void {
    const line = this.#line;
    const text = this.#text.slice(line.start, Math.min(start, line.start + LONGEST_TOKEN));
    const isAlone = line.isPlain && line.firstRun === this.#runs.length && text.length < LONGEST_TOKEN;
    const isOneCell = isAlone && !line.hasText && this.#words.length === 1 && this.#words[0]!.length <= 2;
    if (isOneCell) this.#column.push({ ...this.#spans[0]!, word: this.#words[0]! });
    else this.#flushColumn();
    this.#flush(isAlone && isFramed(text) ? { start: line.start, end: start, text } : undefined);
    const type = line.hasText ? "title" : text.trim() === "" ? "blank" : "rule";
    if (line.firstRun === this.#runs.length) this.#gap.lines.push({ type });
    this.#gap.hasLineEnd = true;
    this.#isBeside = false;
    this.#step = undefined;
    this.#line = { start: end, firstRun: this.#runs.length, hasText: false, hasProse: false, isPlain: true };
  }

  #takeWord(word: string, span: Span): void {
    const isAlone = isRun(word, this.#finder);
    if (isAlone) this.#flush();
    if (this.#words.length === 0) this.#isListed = this.#last === "open";
    this.#words.push(word);
    this.#spans.push(span);
    const isLabel = this.#words.length === 1 && /^:[ \t]/.test(this.#text.slice(span.end, span.end + 2));
    if (isAlone || isLabel || this.#words.length === this.#maxWords) this.#flush();
  }

  #take(token: Token): void {
    const { type, start, end } = token;
    const word =
      token.type === "word" && !this.#isBeside ? asCells(token.word, this.#words.length > 0, this.#finder) : undefined;
    // Cells may stand one a line, inside brackets or in elements.
    const goesOn = this.#words.length > 0 && (this.#isListed || this.#last === "cell-end");
    if (type === "line-end" && (goesOn || this.#last === "open")) this.#line.isPlain = false;
    if (type === "line-end" && goesOn) return;
    if (word !== undefined) this.#takeWord(word, { start, end });
    else if (type === "line-end") this.#endLine(token);
    else if (type !== "cell-end") {
      if ((type === "word" || type === "prose") && this.#words.length > MIN_SIDE) this.#dropSideText(token);
      this.#flush();
      this.#line.isPlain = false;
      if (token.type === "square")
        this.#add({ start, end, cells: [], spans: [], isListed: false, square: token.square });
      else if (type === "close") this.#gap.closers++;
      else if (type === "word" || type === "prose")
        this.#line.hasText = this.#line.hasProse = this.#gap.hasProse = true;
    }
    if (type !== "line-end" || this.#last !== "open")
      this.#last = word !== undefined && this.#text[end - 1] === ">" ? "cell-end" : type;
  }

  #advance(): void {
    const { value: token } = this.#tokens.next();
    const { length } = this.#text;
    if ((token?.end ?? length + 1) > this.#safeEnd) throw NEEDS_MORE;
    if (token) this.#take(token);
    else this.#endLine({ start: length, end: length });
    const since = this.#runs.at(-1)?.end ?? 0;
    const reached = token?.end ?? length;
    const isFar = this.#words.length === 0 && reached - since > LONGEST_GAP * (token?.type === "line-end" ? 1 : 2);
    if (token && (!isFar || token.type === "open")) return;
    this.#flushColumn();
    [this.#isOver, this.end] = [true, reached];
  }
}
