// The policy that reads: each candidate board is a record, which takes in the captions before it.
import { sum } from "../../core/lists.js";
import { firstSection, type Habits } from "../../find/candidates.js";
import type { Dialect } from "../../find/dialect.js";
import { Finder } from "../../find/finder.js";
import { classifyLine, FRAME_HEADER } from "../../find/grid-lines.js";
import { type Candidate, IN_PIECES, type Span } from "../../find/section.js";
import { countLineEnds } from "../../io/lines.js";
import { COMMENTS, type Content } from "../setup.js";
import type { Outline, Segment, TextReader } from "../text/reader.js";
import { outlineOf } from "./outline.js";

export type BoardsFormat = ({ layout: "grids" } & Dialect) | ({ layout: "text" } & Habits);

/** Stands for a board's cells in the text around them, so that the guard makes no run of the labels. */
const BREAK = " cells ";

/** What the spans leave of the text from 0 to `end`. */
function around(spans: readonly Span[], end: number): Span[] {
  return [...spans, { start: end, end }].map(({ start }, at) => ({ start: spans[at - 1]?.end ?? 0, end: start }));
}

function textsAround(text: string, { parts }: Candidate): string[] {
  return around(parts, text.length).map(({ start, end }) => text.slice(start, end));
}

/** Whole lines that are not blank. */
function countLines(text: string): number {
  return text.match(/\S[^\r\n]*[\r\n]/g)?.length ?? 0;
}

/** Those that hold no part of the board. */
function countLinesAmong(texts: readonly string[]): number {
  const whole = texts.map((text, at) => (at === 0 ? text : text.replace(/^[^\r\n]*/, "")));
  return sum(whole.map((text, at) => countLines(at === whole.length - 1 ? `${text}\n` : text)));
}

export class BoardsReader implements TextReader {
  readonly looksAhead = true;
  readonly #format: BoardsFormat;
  readonly #finder: Finder;

  constructor(format: BoardsFormat, finder: Finder) {
    [this.#format, this.#finder] = [format, finder];
  }

  startsData(content: string): boolean {
    if (this.#format.layout === "text") return true;
    const { type } = classifyLine(content, this.#format, this.#finder);
    return (type === "row" || type === "board") && !FRAME_HEADER.test(content);
  }

  #outline(
    whole: string,
    at: number,
    { parts, spans, top = parts[0]!.start }: Candidate,
    length: number,
  ): Outline | undefined {
    const format = this.#format;
    if (!spans || (format.layout === "text" && format.hasLookalikes)) return undefined;
    const placed = ({ start, end }: Span): Span => ({ start: at + start, end: at + end });
    const captions = around([{ start: top, end: parts.at(-1)!.end }], length);
    const outline = outlineOf(whole, captions.map(placed), spans.map(placed), this.#finder.bounds);
    return format.layout === "grids" ? { ...outline, blankMarks: format.blankMarks } : outline;
  }

  next(whole: string, at: number, ended: boolean): Segment | undefined {
    const section = firstSection(whole.slice(at), ended, this.#finder, this.#format);
    if (!section) return undefined;
    const { candidate, end } = section;
    const text = whole.slice(at, at + end);
    const segment = { end: at + end, lines: countLineEnds(text) };
    if (!candidate) return { ...segment, skippedLines: countLinesAmong([text]), unread: COMMENTS };
    const texts = textsAround(text, candidate);
    const record = {
      value: candidate.value,
      unread: texts.join(BREAK),
      linesBefore: countLineEnds(texts[0]!),
      outline: () => this.#outline(whole, at, candidate, end),
    };
    return { ...segment, skippedLines: countLinesAmong(texts), record };
  }

  reread(record: string): Content {
    const { candidate } = firstSection(record, true, this.#finder, this.#format)!;
    return candidate
      ? { value: candidate.value, unread: textsAround(record, candidate).join(BREAK) }
      : { value: IN_PIECES };
  }
}
