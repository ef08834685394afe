// The policy that reads: each candidate board is a record, which takes in the captions before it.
import { areInDigits } from "../../find/asides.js";
import { carefulSection, firstSection, type Habits, sectionsOf } from "../../find/candidates.js";
import type { Dialect } from "../../find/dialect.js";
import { Finder } from "../../find/finder.js";
import { classifyLine, FRAME_HEADER } from "../../find/grid-lines.js";
import { hasHoles, picksOf } from "../../find/picks.js";
import { around, countLinesAmong, IN_PIECES, type Span, textsAround } from "../../find/section.js";
import { areUsual } from "../../find/usual.js";
import { countLineEnds } from "../../io/lines.js";
import { COMMENTS, type Content } from "../setup.js";
import type { Outline, Segment, TextReader } from "../text/reader.js";
import { outlineOf } from "./outline.js";

export type BoardsFormat = ({ layout: "grids" } & Dialect) | ({ layout: "text" } & Habits);

/** Stands for a board's cells in the text around them, so that the guard makes no run of the labels. */
const BREAK = " cells ";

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

  #outline(whole: string, at: number, ended: boolean, length: number): Outline | undefined {
    const format = this.#format;
    const { candidate, end } = carefulSection(whole.slice(at), ended, this.#finder, format) ?? {};
    if (!candidate?.spans || end !== length || (format.layout === "text" && format.hasLookalikes)) return undefined;
    const { parts, spans, top = parts[0]!.start } = candidate;
    const placed = ({ start, end }: Span): Span => ({ start: at + start, end: at + end });
    const captions = around([{ start: top, end: parts.at(-1)!.end }], length);
    const { picks = [] } =
      (hasHoles(candidate) && areInDigits(this.#finder) && picksOf(whole.slice(at), candidate)) || {};
    const cells = picks.length > 0 ? picks.map((pick) => ({ start: pick, end: pick + 1 })) : spans;
    const outline = outlineOf(whole, captions.map(placed), cells.map(placed), this.#finder.bounds);
    if (picks.length > 0) return { ...outline, blankMarks: " ", accepts: areUsual };
    return format.layout === "grids" ? { ...outline, blankMarks: format.blankMarks } : outline;
  }

  next(whole: string, at: number, ended: boolean): Segment | undefined {
    const section = firstSection(whole.slice(at), ended, this.#finder, this.#format);
    if (!section) return undefined;
    const { candidate, end } = section;
    const text = whole.slice(at, at + end);
    const lines = countLineEnds(text);
    if (!candidate) return { end: at + end, lines, skippedLines: countLinesAmong([text]), unread: COMMENTS };
    const texts = textsAround(text, candidate.parts);
    const record = {
      value: candidate.value,
      unread: texts.join(BREAK),
      linesBefore: countLineEnds(texts[0]!),
      outline: () => this.#outline(whole, at, ended, end),
    };
    return { end: at + end, lines, skippedLines: countLinesAmong(texts) + (candidate.rules ?? 0), record };
  }

  reread(record: string): Content {
    // Found by its form, a board may take in a caption that would otherwise be a section of its own.
    for (const { at, candidate } of sectionsOf(record, true, this.#finder, this.#format))
      if (candidate)
        return {
          value: candidate.value,
          unread: record.slice(0, at) + textsAround(record.slice(at), candidate.parts).join(BREAK),
        };
    return { value: IN_PIECES };
  }
}
