// Text to batches. The scanner takes every record that follows the current pattern, and the reader takes the rest.
import { GridcheckError } from "../../core/errors.js";
import { sameShape, type Shape } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import { type Pattern, stepCount } from "../../engine/pattern.js";
import { MAX_RECORD_BYTES, SPAN_WORDS } from "../../engine/workspace.js";
import { type Batch, BatchBuilder } from "../batch.js";
import { CompileTimer, mayCompile } from "../compiling.js";
import type { Place, Reading } from "../reading.js";
import { boardOf, type Setup } from "../setup.js";
import { compilePattern } from "./pattern.js";
import { type Segment, TextError, type TextReader } from "./reader.js";
import { readerFor, type TextFormat, TextRecords } from "./records.js";
import { OVERLAP, UnreadText } from "./unread.js";
import { TextWindow } from "./window.js";

/** Compiling does not pay unless the window holds more than this many records. */
const MIN_RECORDS_AHEAD = 4;

const MAX_PATTERN_LINES = 1024;

/** What was compiled from one record. */
interface Template {
  pattern: Pattern;
  shape: Shape;
  linesBefore: number;
  skippedLines: number;
}

/** The latest under each setup, which the next range of a file starts with. */
const templates = new WeakMap<Setup, Template>();

class TextBatcher {
  readonly #setup: Setup;
  readonly #engine: Engine;
  readonly #place: Place;
  readonly #maxRecords: number;
  readonly #reader: TextReader;
  readonly #window: TextWindow;
  readonly #unread: UnreadText;
  #builder: BatchBuilder;
  #firstLine: number;
  /** Read, but of another shape than the batch before it. */
  #waiting: Segment | undefined;

  #template: Template | undefined;
  #labels = [""];
  readonly #timer = new CompileTimer();

  constructor(format: TextFormat, setup: Setup, engine: Engine, place: Place, maxRecords: number) {
    this.#setup = setup;
    this.#engine = engine;
    this.#place = place;
    this.#maxRecords = maxRecords;
    this.#reader = readerFor(format, setup);
    this.#unread = new UnreadText(setup.guard);
    this.#window = new TextWindow(engine.workspace.text, place.offset);
    this.#template = engine.scanner && templates.get(setup);
    this.#builder = this.#builderFor(this.#template?.shape ?? setup.fields.board.codec.shape);
    this.#firstLine = place.line;
  }

  #builderFor(shape: Shape): BatchBuilder {
    return new BatchBuilder(this.#engine.workspace, this.#setup, shape, this.#maxRecords);
  }

  #scan(template: Template, stop: number): void {
    const window = this.#window;
    const builder = this.#builder;
    const boards = builder.columns[0]!.cells.subarray(builder.count * builder.cellCount);
    const spans = this.#engine.workspace.spans.subarray(builder.count * SPAN_WORDS);
    const line = this.#place.line - this.#firstLine + template.linesBefore;
    const matched = this.#engine.scanner!.scan(
      template.pattern,
      window.at,
      Math.min(stop, window.at + MAX_RECORD_BYTES),
      boards,
      spans,
      line,
    );
    const count = this.#reader.looksAhead ? matched - 1 : matched;
    if (matched > 0) this.#timer.noteUse();
    if (count <= 0) return;
    this.#pass(template, count, spans[count * SPAN_WORDS - 2]!);
    builder.count += count;
  }

  #pass({ pattern, skippedLines }: Template, count: number, end: number): void {
    this.#unread.settle();
    this.#window.at = end;
    this.#place.line += count * pattern.lines;
    this.#place.skippedLines += count * skippedLines;
  }

  /** Where the scanner must stop, in the window. */
  #stop(until: number): number {
    return Math.min(this.#window.end, until - this.#window.offset);
  }

  /** The template, if the scanner may take over here. */
  #templateAhead(stop: number): Template | undefined {
    const mayScan = this.#template && !this.#waiting && this.#window.at < stop;
    return mayScan && (this.#reader.isBetweenRecords?.() ?? true) ? this.#template : undefined;
  }

  /** The records at the start of the window that are surely valid. */
  *#prove(stop: number): Reading {
    const template = this.#templateAhead(stop);
    if (!template || this.#reader.looksAhead) return;
    const { count, end } = this.#engine.scanner!.prove(template.pattern, this.#window.at, stop);
    if (count === 0) return;
    this.#pass(template, count, end);
    yield { ...this.#take(), count, isProven: true };
  }

  #compile({ end, lines, skippedLines, record }: Segment): void {
    const { scanner } = this.#engine;
    const { text, textStart, at, end: windowEnd } = this.#window;
    const isDue = this.#timer.isDue(this.#template !== undefined);
    if (
      !scanner ||
      !record ||
      !isDue ||
      windowEnd - at <= MIN_RECORDS_AHEAD * (textStart + end - at) ||
      lines > MAX_PATTERN_LINES ||
      this.#builder.cellCount > scanner.maxSteps
    )
      return;
    this.#timer.noteTry();
    const bounds = mayCompile(record.value, this.#setup) ? this.#setup.guard.boundsFor(record.value) : undefined;
    const outline = bounds && record.outline?.();
    const pattern = outline && compilePattern(text, at - textStart, end, outline, this.#builder, bounds);
    if (!pattern || stepCount(pattern) > scanner.maxSteps) return;
    this.#template = { pattern, shape: this.#builder.shape, linesBefore: record.linesBefore, skippedLines };
    templates.set(this.#setup, this.#template);
  }

  /** For the next record. Those that the scanner took before it have the label before. */
  #label(label: string): void {
    const labels = this.#labels;
    if (label === labels.at(-1)) return;
    while (labels.length < this.#builder.count) labels.push(labels.at(-1)!);
    labels[this.#builder.count] = label;
  }

  /** False when the segment is a record that must wait for a batch of its own shape. */
  #accept(segment: Segment): boolean {
    const [window, place] = [this.#window, this.#place];
    const { record, unread } = segment;
    if (record) {
      this.#unread.settle();
      const { board } = this.#setup.fields;
      const shape = board.codec.shapeOf(boardOf(record.value, board));
      if (!sameShape(shape, this.#builder.shape)) {
        if (this.#builder.count > 0) return false;
        this.#builder = this.#builderFor(shape);
        this.#template = undefined;
      }
      const span = [window.at, window.textStart + segment.end, place.line - this.#firstLine + record.linesBefore];
      this.#engine.workspace.spans.set(span, this.#builder.count * SPAN_WORDS);
      if (record.label !== undefined) this.#label(record.label);
      if (this.#builder.add(record)) this.#compile(segment);
    } else if (unread !== undefined || !this.#unread.isEmpty) {
      this.#unread.add(window.text.slice(window.at - window.textStart, segment.end), unread, place.line);
    }
    window.at = window.textStart + segment.end;
    place.line += segment.lines;
    place.skippedLines += segment.skippedLines;
    return true;
  }

  /** A board in comments may lie across the end of a range, so reading goes on through them for a while. */
  #isDone(until: number): boolean {
    return this.#window.offset + this.#window.at >= until + (this.#unread.isEmpty ? 0 : OVERLAP);
  }

  /** Adds records to the batch. Returns whether the window may hold more for the next one. */
  #fill(until: number): boolean {
    const window = this.#window;
    const stop = this.#stop(until);
    const hasMore = (): boolean => window.at < window.end && !this.#isDone(until);
    while (hasMore() && !this.#builder.isFull) {
      const template = this.#templateAhead(stop);
      if (template) this.#scan(template, stop);
      if (!hasMore() || this.#builder.isFull) break;
      const segment = this.#waiting ?? window.nextSegment(this.#reader);
      if (!segment) return false;
      this.#waiting = this.#accept(segment) ? undefined : segment;
      if (this.#waiting) return true;
    }
    return hasMore();
  }

  #take(): Batch {
    const { bytes, offset, at } = this.#window;
    const spans = this.#engine.workspace.spans.subarray(0, this.#builder.count * SPAN_WORDS);
    const records = new TextRecords(
      this.#setup,
      this.#reader,
      { offset, spans, firstLine: this.#firstLine, labels: this.#labels },
      () => bytes,
    );
    this.#labels = this.#labels.slice(-1);
    this.#firstLine = this.#place.line;
    this.#place.offset = offset + at;
    return this.#builder.take(records);
  }

  *read(until: number, mayProve: boolean): Reading {
    const window = this.#window;
    try {
      for (let isFirst = true; !window.ended && !this.#isDone(until); isFirst = false) {
        // A proof needs a pattern, which a short first window yields.
        yield* window.refill(mayProve && isFirst && !this.#template ? 0 : until);
        if (mayProve) yield* this.#prove(this.#stop(until));
        for (let hasMore = true; hasMore;) {
          hasMore = this.#fill(until);
          if (this.#builder.count > 0) yield this.#take();
        }
      }
      this.#place.offset = window.offset + window.at;
      this.#reader.finish?.();
      this.#unread.settle();
    } catch (error) {
      // The records before the fault count, however the text was cut into batches.
      if (this.#builder.count > 0) yield this.#take();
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
  return new TextBatcher(format, setup, engine, place, maxRecords).read(until, mayProve);
}
