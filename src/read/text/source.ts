// Text as a source of records. The scanner takes every record that follows the template, and the reader takes the rest.
import { GridcheckError } from "../../core/errors.js";
import type { Engine } from "../../engine/engine.js";
import { stepCount } from "../../engine/pattern.js";
import { FIELD_SPAN_WORDS, MAX_BATCH_RECORDS, MAX_RECORD_BYTES, SPAN_WORDS } from "../../engine/workspace.js";
import { BatchBuilder, type Records } from "../batch.js";
import { Batcher, type RecordSource } from "../batcher.js";
import type { Place, Reading } from "../reading.js";
import type { Content, Setup } from "../setup.js";
import { FieldValues } from "./fields.js";
import { type Segment, TextError, type TextReader } from "./reader.js";
import { readerFor, type TextFormat, TextRecords } from "./records.js";
import { compileTemplate, type TextTemplate } from "./template.js";
import { OVERLAP, UnreadText } from "./unread.js";
import { TextWindow } from "./window.js";

/** Compiling does not pay unless the window holds more than this many records. */
const MIN_RECORDS_AHEAD = 4;
const MAX_PATTERN_LINES = 1024;
/** Where the host may refuse a record, what was scanned after it is lost. So a try starts at this many, and doubles. */
const FIRST_TRY = 8;

/** The latest under each setup, which the next range of a file starts with. */
const templates = new WeakMap<Setup, TextTemplate>();

class TextSource implements RecordSource<TextTemplate> {
  readonly #setup: Setup;
  readonly #engine: Engine;
  readonly #place: Place;
  readonly #until: number;
  readonly #reader: TextReader;
  readonly #window: TextWindow;
  readonly #unread: UnreadText;
  #firstLine: number;
  /** The next record, once it has been read. */
  #next: Segment | undefined;
  #labels = [""];
  #recordsATry = FIRST_TRY;

  constructor(format: TextFormat, setup: Setup, engine: Engine, place: Place, until: number) {
    this.#setup = setup;
    this.#engine = engine;
    this.#place = place;
    this.#until = until;
    this.#reader = readerFor(format, setup);
    this.#unread = new UnreadText(setup.guard);
    this.#window = new TextWindow(engine.workspace.text, place.offset);
    this.#firstLine = place.line;
  }

  /** A board in comments may lie across the end of a range, so reading goes on through them for a while. */
  get #isDone(): boolean {
    return this.#window.offset + this.#window.at >= this.#until + (this.#unread.isEmpty ? 0 : OVERLAP);
  }

  /** Where in the window the scanner must stop, if it may take over here. */
  get #scanEnd(): number | undefined {
    const { at, end, offset } = this.#window;
    const stop = Math.min(end, this.#until - offset);
    return !this.#next && at < stop && (this.#reader.isBetweenRecords?.() ?? true) ? stop : undefined;
  }

  #fieldSpans(first: number, end = MAX_BATCH_RECORDS): Uint32Array {
    const words = FIELD_SPAN_WORDS * this.#setup.picked.length;
    return this.#engine.workspace.fieldSpans.subarray(first * words, end * words);
  }

  #vet(vet: NonNullable<TextTemplate["vet"]>, scanned: number, builder: BatchBuilder): number {
    const spans = this.#fieldSpans(builder.count, builder.count + scanned);
    let values: FieldValues | undefined;
    const count = vet(scanned, builder, {
      values: () => (values ??= new FieldValues(this.#window.bytes, 0, spans, this.#setup.picked.length, this.#reader)),
      hashes: () => this.#engine.scanner!.hashFields(spans),
    });
    this.#recordsATry = 2 * count + FIRST_TRY;
    return count;
  }

  #pass(end: number, lines: number, skippedLines: number): void {
    this.#window.at = end;
    this.#place.line += lines;
    this.#place.skippedLines += skippedLines;
  }

  #passScanned({ pattern, skippedLines }: TextTemplate, count: number, end: number): void {
    this.#unread.settle();
    this.#pass(end, count * pattern.lines, count * skippedLines);
  }

  peek(): Content | undefined {
    const window = this.#window;
    while (!this.#next && window.at < window.end && !this.#isDone) {
      const segment = window.nextSegment(this.#reader);
      if (!segment) break;
      if (segment.record) {
        this.#unread.settle();
        this.#next = segment;
        break;
      }
      if (segment.unread !== undefined || !this.#unread.isEmpty)
        this.#unread.add(
          window.text.slice(window.at - window.textStart, segment.end),
          segment.unread,
          this.#place.line,
        );
      this.#pass(window.textStart + segment.end, segment.lines, segment.skippedLines);
    }
    return this.#next?.record;
  }

  advance(index: number): void {
    const { end, lines, skippedLines, record } = this.#next!;
    const { at, textStart } = this.#window;
    const line = this.#place.line - this.#firstLine + record!.linesBefore;
    const { spans } = this.#engine.workspace;
    spans[index * SPAN_WORDS] = at;
    spans[index * SPAN_WORDS + 1] = textStart + end;
    spans[index * SPAN_WORDS + 2] = line;
    if (this.#setup.picked.length > 0) this.#fieldSpans(index, index + 1).fill(0);
    const labels = this.#labels;
    if (record!.label !== undefined && record!.label !== labels.at(-1)) {
      // The records that the scanner took have the label before.
      while (labels.length < index) labels.push(labels.at(-1)!);
      labels[index] = record!.label;
    }
    this.#next = undefined;
    this.#pass(textStart + end, lines, skippedLines);
  }

  takeRecords(count: number): Records {
    const { bytes, offset, at } = this.#window;
    const spans = this.#engine.workspace.spans.subarray(0, count * SPAN_WORDS);
    const fieldSpans = this.#fieldSpans(0, count);
    const extent = { offset, spans, fieldSpans, firstLine: this.#firstLine, labels: this.#labels };
    this.#labels = this.#labels.slice(-1);
    this.#firstLine = this.#place.line;
    this.#place.offset = offset + at;
    return new TextRecords(this.#setup, this.#reader, extent, () => bytes);
  }

  readonly bulk = {
    isWorthCompiling: ({ cellCount }: BatchBuilder): boolean => {
      const { textStart, at, end } = this.#window;
      const hasMany = end - at > MIN_RECORDS_AHEAD * (textStart + this.#next!.end - at);
      return hasMany && this.#next!.lines <= MAX_PATTERN_LINES && cellCount <= (this.#engine.scanner?.maxSteps ?? 0);
    },

    compile: (builder: BatchBuilder): TextTemplate | undefined => {
      const { text, textStart, at } = this.#window;
      const template = compileTemplate(text, at - textStart, this.#next!, builder, this.#setup);
      if (!template || stepCount(template.pattern) > this.#engine.scanner!.maxSteps) return undefined;
      templates.set(this.#setup, template);
      return template;
    },

    take: (template: TextTemplate, builder: BatchBuilder): boolean => {
      const { vet, hasRules } = template;
      let hasMatched = false;
      for (let stop; !builder.isFull && (stop = this.#scanEnd) !== undefined;) {
        const { at } = this.#window;
        const { count: held, cellCount } = builder;
        const room = Math.min(vet ? this.#recordsATry : Infinity, hasRules ? builder.roomForRules : Infinity);
        const boards = builder.columns[0]!.cells.subarray(held * cellCount, (held + room) * cellCount);
        const [spans, fieldSpans] = [this.#engine.workspace.spans.subarray(held * SPAN_WORDS), this.#fieldSpans(held)];
        const line = this.#place.line - this.#firstLine + template.linesBefore;
        const to = Math.min(stop, at + MAX_RECORD_BYTES);
        const scanned = this.#engine.scanner!.scan(template.pattern, at, to, boards, spans, line, fieldSpans);
        const matched = vet && scanned > 0 ? this.#vet(vet, scanned, builder) : scanned;
        const count = this.#reader.looksAhead ? matched - 1 : matched;
        if (count > 0) {
          this.#passScanned(template, count, spans[count * SPAN_WORDS - 2]!);
          if (!template.hasFieldSpans) this.#fieldSpans(held, held + count).fill(0);
          builder.count += count;
        }
        hasMatched ||= matched > 0;
        if (matched < room) break;
      }
      return hasMatched;
    },
  };

  /** Passes over the records from here on that are surely valid, and returns how many they are. */
  #prove(template: TextTemplate): number {
    const stop = this.#scanEnd;
    if (stop === undefined || this.#reader.looksAhead) return 0;
    const { count, end } = this.#engine.scanner!.prove(template.pattern, this.#window.at, stop);
    if (count > 0) this.#passScanned(template, count, end);
    return count;
  }

  *read(maxRecords: number, mayProve: boolean): Reading {
    const window = this.#window;
    const known = this.#engine.scanner && templates.get(this.#setup);
    const room = Math.floor(this.#engine.workspace.fieldSpans.length / (FIELD_SPAN_WORDS * this.#setup.picked.length));
    const batcher = new Batcher(this, this.#setup, this.#engine, Math.min(maxRecords, room), known?.shape);
    batcher.template = known;
    try {
      for (let isFirst = true; !window.ended && !this.#isDone; isFirst = false) {
        // A proof needs a template, which a short first window yields.
        yield* window.refill(mayProve && isFirst && !known ? 0 : this.#until);
        const count = mayProve && batcher.template ? this.#prove(batcher.template) : 0;
        if (count > 0) yield { ...batcher.take(), count, isProven: true };
        yield* batcher.batches();
      }
      this.#place.offset = window.offset + window.at;
      this.#reader.finish?.();
      this.#unread.settle();
    } catch (error) {
      // The records before the fault count, however the text was cut into batches.
      if (!batcher.isEmpty) yield batcher.take();
      throw error instanceof TextError
        ? new GridcheckError(error.code, `line ${this.#place.line}: ${error.message}`)
        : error;
    }
  }
}

/**
 * Reads the records that start before the stream's position `until`, and moves `place` along. With `mayProve`,
 * those that are valid by the classic 9x9 rules may be only counted.
 */
export function readText(
  format: TextFormat,
  setup: Setup,
  engine: Engine,
  place: Place,
  maxRecords: number,
  until = Infinity,
  mayProve = false,
): Reading {
  return new TextSource(format, setup, engine, place, until).read(maxRecords, mayProve);
}
