// Text to batches. The scanner takes every record that follows the current pattern, and the reader takes the rest.
import { GridcheckError } from "../../core/errors.js";
import { sameShape, type Shape } from "../../core/shape.js";
import type { Engine } from "../../engine/engine.js";
import { type Pattern, stepCount } from "../../engine/pattern.js";
import { MOST_RECORD_BYTES, SPAN_WORDS } from "../../engine/workspace.js";
import { type Batch, BatchBuilder } from "../batch.js";
import { LessonTimer, mayTeach } from "../compiling.js";
import type { Place, Reading } from "../reading.js";
import { boardOf, type Setup } from "../setup.js";
import { learnPattern } from "./pattern.js";
import { type Piece, TextError, type TextReader } from "./reader.js";
import { readerFor, type TextFormat, TextRecords } from "./records.js";
import { OVERLAP, UnreadText } from "./unread.js";
import { TextWindow } from "./window.js";

/** Learning does not pay unless the window holds more than this many records. */
const LEAST_RECORDS_AHEAD = 4;

const MOST_PATTERN_LINES = 1024;

/** What one record taught. */
interface Lesson {
  pattern: Pattern;
  shape: Shape;
  linesBefore: number;
  skippedLines: number;
}

/** The latest under each setup, which the next range of a file starts with. */
const lessons = new WeakMap<Setup, Lesson>();

class TextBatcher {
  readonly #setup: Setup;
  readonly #engine: Engine;
  readonly #place: Place;
  readonly #mostRecords: number;
  readonly #reader: TextReader;
  readonly #window: TextWindow;
  readonly #unread: UnreadText;
  #builder: BatchBuilder;
  #firstLine: number;
  /** Read, but of another shape than the batch before it. */
  #waiting: Piece | undefined;

  #lesson: Lesson | undefined;
  #labels = [""];
  readonly #timer = new LessonTimer();

  constructor(format: TextFormat, setup: Setup, engine: Engine, place: Place, mostRecords: number) {
    this.#setup = setup;
    this.#engine = engine;
    this.#place = place;
    this.#mostRecords = mostRecords;
    this.#reader = readerFor(format, setup);
    this.#unread = new UnreadText(setup.guard);
    this.#window = new TextWindow(engine.workspace.text, place.offset);
    this.#lesson = engine.scanner && lessons.get(setup);
    this.#builder = this.#builderFor(this.#lesson?.shape ?? setup.fields.board.codec.shape);
    this.#firstLine = place.line;
  }

  #builderFor(shape: Shape): BatchBuilder {
    return new BatchBuilder(this.#engine.workspace, this.#setup, shape, this.#mostRecords);
  }

  #scan(lesson: Lesson, stop: number): void {
    const window = this.#window;
    const builder = this.#builder;
    const boards = builder.columns[0]!.cells.subarray(builder.count * builder.cellCount);
    const spans = this.#engine.workspace.spans.subarray(builder.count * SPAN_WORDS);
    const line = this.#place.line - this.#firstLine + lesson.linesBefore;
    const matched = this.#engine.scanner!.scan(
      lesson.pattern,
      window.at,
      Math.min(stop, window.at + MOST_RECORD_BYTES),
      boards,
      spans,
      line,
    );
    const count = this.#reader.looksAhead ? matched - 1 : matched;
    if (matched > 0) this.#timer.noteUse();
    if (count <= 0) return;
    this.#pass(lesson, count, spans[count * SPAN_WORDS - 2]!);
    builder.count += count;
  }

  #pass({ pattern, skippedLines }: Lesson, count: number, end: number): void {
    this.#unread.settle();
    this.#window.at = end;
    this.#place.line += count * pattern.lines;
    this.#place.skippedLines += count * skippedLines;
  }

  /** Where the scanner must stop, in the window. */
  #stop(until: number): number {
    return Math.min(this.#window.end, until - this.#window.offset);
  }

  /** The lesson, if the scanner may take over here. */
  #lessonAhead(stop: number): Lesson | undefined {
    const mayScan = this.#lesson && !this.#waiting && this.#window.at < stop;
    return mayScan && (this.#reader.isBetweenRecords?.() ?? true) ? this.#lesson : undefined;
  }

  /** The records at the start of the window that are surely valid. */
  *#prove(stop: number): Reading {
    const lesson = this.#lessonAhead(stop);
    if (!lesson || this.#reader.looksAhead) return;
    const { count, end } = this.#engine.scanner!.prove(lesson.pattern, this.#window.at, stop);
    if (count === 0) return;
    this.#pass(lesson, count, end);
    yield { ...this.#take(), count, isProven: true };
  }

  #learn({ end, lines, skippedLines, record }: Piece): void {
    const { scanner } = this.#engine;
    const { text, textStart, at, end: windowEnd } = this.#window;
    const isDue = this.#timer.isDue(this.#lesson !== undefined);
    if (
      !scanner ||
      !record ||
      !isDue ||
      windowEnd - at <= LEAST_RECORDS_AHEAD * (textStart + end - at) ||
      lines > MOST_PATTERN_LINES ||
      this.#builder.cellCount > scanner.mostSteps
    )
      return;
    this.#timer.noteTry();
    const bounds = mayTeach(record.value, this.#setup) ? this.#setup.guard.boundsFor(record.value) : undefined;
    const outline = bounds && record.outline?.();
    const pattern = outline && learnPattern(text, at - textStart, end, outline, this.#builder, bounds);
    if (!pattern || stepCount(pattern) > scanner.mostSteps) return;
    this.#lesson = { pattern, shape: this.#builder.shape, linesBefore: record.linesBefore, skippedLines };
    lessons.set(this.#setup, this.#lesson);
  }

  /** For the next record. Those that the scanner took before it have the label before. */
  #label(label: string): void {
    const labels = this.#labels;
    if (label === labels.at(-1)) return;
    while (labels.length < this.#builder.count) labels.push(labels.at(-1)!);
    labels[this.#builder.count] = label;
  }

  /** False when the piece is a record that must wait for a batch of its own shape. */
  #accept(piece: Piece): boolean {
    const [window, place] = [this.#window, this.#place];
    const { record, unread } = piece;
    if (record) {
      this.#unread.settle();
      const { board } = this.#setup.fields;
      const shape = board.codec.shapeOf(boardOf(record.value, board));
      if (!sameShape(shape, this.#builder.shape)) {
        if (this.#builder.count > 0) return false;
        this.#builder = this.#builderFor(shape);
        this.#lesson = undefined;
      }
      const span = [window.at, window.textStart + piece.end, place.line - this.#firstLine + record.linesBefore];
      this.#engine.workspace.spans.set(span, this.#builder.count * SPAN_WORDS);
      if (record.label !== undefined) this.#label(record.label);
      if (this.#builder.add(record)) this.#learn(piece);
    } else if (unread !== undefined || !this.#unread.isEmpty) {
      this.#unread.add(window.text.slice(window.at - window.textStart, piece.end), unread, place.line);
    }
    window.at = window.textStart + piece.end;
    place.line += piece.lines;
    place.skippedLines += piece.skippedLines;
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
      const lesson = this.#lessonAhead(stop);
      if (lesson) this.#scan(lesson, stop);
      if (!hasMore() || this.#builder.isFull) break;
      const piece = this.#waiting ?? window.nextPiece(this.#reader);
      if (!piece) return false;
      this.#waiting = this.#accept(piece) ? undefined : piece;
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
        // A proof needs a pattern, which a short first window teaches.
        yield* window.refill(mayProve && isFirst && !this.#lesson ? 0 : until);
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
  mostRecords: number,
  until = Infinity,
  mayProve = false,
): Reading {
  return new TextBatcher(format, setup, engine, place, mostRecords).read(until, mayProve);
}
