// A JSON document of any size, or several in a row. Only one record is ever parsed at a time.
import { quote } from "../../boards/words.js";
import { resemblesBoard } from "../../plan/finder/finder.js";
import { namesSolution } from "../../plan/roles.js";
import { type Piece, TextError, type TextReader } from "../text/reader.js";
import { countLineEnds } from "../text/lines.js";
import { fieldsOf, type JsonFormat, outlineJson, type Path } from "./outline.js";
import { MOST_NESTING, parse, reachOf, skipSpace, stringEnd } from "./syntax.js";

interface Container {
  isArray: boolean;
  /** In an object, the key being read. */
  key: string;
  /** Once an array has shown a record, all its items are records, readable or not. */
  holdsRecords: boolean;
}

type Expected = "value" | "value or close" | "key" | "key or close" | "colon" | "comma or close";

function broken(detail: string): TextError {
  return new TextError("damaged", `the JSON is broken: ${detail}`);
}

export class JsonDocumentReader implements TextReader {
  readonly #format: JsonFormat;
  readonly #firstRecord: Path;
  readonly #open: Container[] = [];
  #expected: Expected = "value";

  constructor(format: JsonFormat, firstRecord: Path) {
    this.#format = format;
    this.#firstRecord = firstRecord;
  }

  isBetweenRecords(): boolean {
    return this.#expected === "value" && (this.#open.at(-1)?.holdsRecords ?? this.#firstRecord.length === 0);
  }

  #afterValue(): void {
    this.#expected = this.#open.length === 0 ? "value" : "comma or close";
  }

  #enter(isArray: boolean): void {
    const isLikeSample = this.#open.every((outer, depth) => outer.isArray || outer.key === this.#firstRecord[depth]);
    const holdsRecords = isArray && isLikeSample && this.#open.length + 1 === this.#firstRecord.length;
    this.#open.push({ isArray, key: "", holdsRecords });
    this.#expected = isArray ? "value or close" : "key or close";
  }

  /** Values as deep as the records but elsewhere in the document are records if they look it, and metadata if not. */
  #isRecord(fields: readonly unknown[]): boolean {
    const { cellCount, request, paths } = this.#format;
    const container = this.#open.at(-1);
    if (!container || container.holdsRecords) return true;
    const hasBoardKey = typeof paths[0]![0] === "string" && fields[0] !== undefined;
    // In a list, even a row's worth of cells is a damaged board.
    const leastCells = container.isArray ? 2 * Math.sqrt(cellCount) + 2 : cellCount;
    if (!hasBoardKey && !fields.some((field) => resemblesBoard(field, leastCells, request))) return false;
    const list = this.#open.find(({ key }, depth) => namesSolution(key) && key !== this.#firstRecord[depth]);
    if (list && request.kind === "sudoku" && request.solution === undefined) {
      const advice = "--solution none checks each board by itself";
      throw new TextError(
        "ambiguous",
        `${quote(list.key)} lists solutions apart from their puzzles, so they cannot be paired: ${advice}`,
      );
    }
    container.holdsRecords = container.isArray;
    return true;
  }

  /** A whole value, and the comma after it: what is left is then ready for a record like it. */
  #value(text: string, at: number, ended: boolean): Piece | undefined {
    const reach = reachOf(text, at);
    if (this.#open.length + reach.deepest > MOST_NESTING) {
      throw new TextError("past-limit", `the JSON is nested deeper than the limit of ${MOST_NESTING}`);
    }
    const after = skipSpace(text, reach.end);
    const isInArray = this.#open.at(-1)?.isArray ?? false;
    const hasComma = isInArray && text[after] === ",";
    const end = hasComma ? skipSpace(text, after + 1) : after;
    // A CR at the very end may be half of a line end.
    if (!ended && (reach.end < 0 || (end === text.length && (text.endsWith("\r") || (isInArray && !hasComma)))))
      return undefined;
    if (reach.end < 0) throw broken("it ends in the middle of a value, so the file is truncated");
    const value = parse(text.slice(at, reach.end));
    if (value === undefined)
      throw broken(
        `cannot read the value that starts with ${quote(text.slice(at, Math.min(at + 20, Math.max(reach.end, at + 1))))}`,
      );

    const { paths } = this.#format;
    const fields = fieldsOf(value, this.#format);
    const isRecord = this.#open.length === this.#firstRecord.length && this.#isRecord(fields);
    if (hasComma) this.#expected = "value";
    else this.#afterValue();
    const outline =
      this.isBetweenRecords() && end < text.length ? () => outlineJson(text, at, reach.end, paths) : undefined;
    const piece = { end, lines: countLineEnds(text.slice(at, end)), skippedLines: 0 };
    return isRecord ? { ...piece, record: { start: at, linesBefore: 0, fields, outline } } : piece;
  }

  /** Takes a bracket, a colon or a comma. False when the character is none that fits here. */
  #punctuation(character: string): boolean {
    const container = this.#open.at(-1);
    const expected = this.#expected;
    if (expected.endsWith("close") && character === (container!.isArray ? "]" : "}")) {
      this.#open.pop();
      this.#afterValue();
    } else if (expected === "comma or close" && character === ",") {
      this.#expected = container!.isArray ? "value" : "key";
    } else if (expected === "colon" && character === ":") {
      this.#expected = "value";
    } else if (
      expected.startsWith("value") &&
      "[{".includes(character) &&
      this.#open.length < this.#firstRecord.length
    ) {
      this.#enter(character === "[");
    } else {
      return false;
    }
    return true;
  }

  next(text: string, at: number, ended: boolean): Piece | undefined {
    const passed = (end: number): Piece => ({ end, lines: countLineEnds(text.slice(at, end)), skippedLines: 0 });
    const start = skipSpace(text, at);
    const spaceEnd = start === text.length && text.endsWith("\r") && !ended ? start - 1 : start;
    if (spaceEnd > at) return passed(spaceEnd);
    if (start === text.length) return undefined;
    if (this.#punctuation(text[at]!)) return passed(at + 1);
    if (this.#expected.startsWith("value")) return this.#value(text, at, ended);
    if (!this.#expected.startsWith("key") || text[at] !== '"')
      throw broken(`expected a ${this.#expected}, but found ${quote(text[at])}`);
    const end = stringEnd(text, at);
    if (end < 0) return undefined;
    this.#open.at(-1)!.key = String(parse(text.slice(at, end)));
    this.#expected = "colon";
    return passed(end);
  }

  finish(): void {
    if (this.#open.length > 0) throw broken("it ends before its brackets close, so the file is truncated");
  }

  reread(record: string): unknown[] {
    return fieldsOf(parse(this.rewrite(record)), this.#format);
  }

  /** A line of JSON Lines. No line end can be inside a string. */
  rewrite(record: string): string {
    return `${record.slice(0, reachOf(`${record} `, 0).end).replace(/[\r\n]+[ \t]*/g, "")}\n`;
  }
}
