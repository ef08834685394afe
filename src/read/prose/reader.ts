// Boards amid other text. The finder says where each is, and a record takes in the captions before it.
import { IN_PIECES, type Passage, type Span } from "../../find/types.js";
import { countLineEnds } from "../../io/lines.js";
import { COMMENTS, type Content, type BoardSetup } from "../setup.js";
import type { Outline, Segment, TextReader } from "../text/reader.js";
import { outlineOf } from "./outline.js";

export interface ProseFormat {
  layout: "text";
  /** Whether the sample has many things of a board's shape that are no boards, such as masks. If not, any such is a record. */
  hasLookalikes?: boolean;
}

/** Stands for a board's cells in the text around them, so that the guard makes no run of the labels. */
const BREAK = " cells ";

type Found = NonNullable<Passage["board"]>;

/** The stretches of `0` to `end` that the spans leave. */
function around(spans: readonly Span[], end: number): Span[] {
  return [...spans, { start: end, end }].map(({ start }, at) => ({ start: spans[at - 1]?.end ?? 0, end: start }));
}

function contentOf(text: string, { value, parts }: Found, end: number): Content {
  return {
    value,
    unread: around(parts, end)
      .map((span) => text.slice(span.start, span.end))
      .join(BREAK),
  };
}

/** Lines that are not blank. */
function countLines(text: string): number {
  return text.match(/\S[^\r\n]*[\r\n]/g)?.length ?? 0;
}

export class ProseReader implements TextReader {
  readonly looksAhead = true;
  readonly #format: ProseFormat;
  readonly #setup: BoardSetup;

  constructor(format: ProseFormat, setup: BoardSetup) {
    this.#format = format;
    this.#setup = setup;
  }

  startsData(): boolean {
    return true;
  }

  #passage(text: string, ended: boolean): Passage | undefined {
    return this.#setup.finder.passage(text, ended, !this.#format.hasLookalikes);
  }

  #outline(whole: string, at: number, { parts, spans, top = 0 }: Found, length: number): Outline | undefined {
    if (!spans || this.#format.hasLookalikes) return undefined;
    const placed = ({ start, end }: Span): Span => ({ start: at + start, end: at + end });
    const captions = around([{ start: top, end: parts.at(-1)!.end }], length);
    return outlineOf(whole, captions.map(placed), spans.map(placed), this.#setup.guard.bounds);
  }

  next(whole: string, at: number, ended: boolean): Segment | undefined {
    const text = whole.slice(at);
    const passage = text === "" ? undefined : this.#passage(text, ended);
    if (!passage) return undefined;
    const { board, end } = passage;
    const own = text.slice(0, end);
    const segment = { end: at + end, lines: countLineEnds(own) };
    if (!board) return { ...segment, skippedLines: countLines(own), unread: COMMENTS };
    const above = text.slice(0, board.parts[0]!.start);
    const outline = (): Outline | undefined => this.#outline(whole, at, board, end);
    const record = { ...contentOf(text, board, end), linesBefore: countLineEnds(above), outline };
    return { ...segment, skippedLines: countLines(above), record };
  }

  reread(record: string): Content {
    const { board, end } = this.#passage(record, true)!;
    return board ? contentOf(record, board, end) : { value: IN_PIECES };
  }
}
