// A JSON document of any size, or several in a row. Only one record is ever parsed at a time.
import { type Path, SOLE_FIELD } from "../../core/fields.js";
import { distinctNames } from "../../core/lists.js";
import { quote } from "../../core/words.js";
import { asUtf8 } from "../../io/bytes.js";
import { MAX_NESTING, parse, reachOf, skipSpace, TOO_DEEP } from "../../io/json/syntax.js";
import { countLineEnds, isComment, lineAt } from "../../io/lines.js";
import { COMMENTS, type Content, type Setup } from "../setup.js";
import { comment, type Segment, TextError, type TextReader } from "../text/reader.js";
import { outlineJson } from "./outline.js";

interface Container {
  isArray: boolean;
  /** In an object, the key being read. */
  key: string;
  /** Whether it lies where the first record's container does, or has shown a record. */
  holdsRecords: boolean;
  isLookedAt?: boolean;
  /** Whether a null or an empty string in it was taken for metadata. */
  hasGaps?: boolean;
}

/** Keys that only say that the records come next. */
const WRAPPER = /^(?:data|records|rows|items|results|puzzles|sudokus|tours|boards|grids|games|sets|packs|levels)$/i;

const LOOK_AHEAD_BYTES = 16 * 1024;

type Expected = "value" | "value or close" | "key" | "key or close" | "colon" | "comma or close";

function broken(detail: string): TextError {
  return new TextError("damaged", `the JSON is broken: ${detail}`);
}

export class JsonDocumentReader implements TextReader {
  readonly isJson = true;
  readonly #setup: Setup;
  readonly #firstRecord: Path;
  readonly #open: Container[] = [];
  #expected: Expected = "value";

  constructor(firstRecord: Path, setup: Setup) {
    this.#setup = setup;
    this.#firstRecord = firstRecord;
  }

  startsData(content: string): boolean {
    return !isComment(content);
  }

  isBetweenRecords(): boolean {
    const container = this.#open.at(-1);
    return (
      this.#expected === "value" &&
      (container
        ? container.isArray && container.holdsRecords && !this.#setup.guard.waives(this.#name())
        : this.#firstRecord.length === 0)
    );
  }

  #afterValue(): void {
    this.#expected = this.#open.length === 0 ? "value" : "comma or close";
  }

  #enter(isArray: boolean): void {
    const isLikeSample = this.#open.every((outer, depth) => outer.isArray || outer.key === this.#firstRecord[depth]);
    const isSameSort = isArray === (typeof this.#firstRecord.at(-1) === "number");
    const holdsRecords = isSameSort && isLikeSample && this.#open.length + 1 === this.#firstRecord.length;
    this.#open.push({ isArray, key: "", holdsRecords });
    this.#expected = isArray ? "value or close" : "key or close";
  }

  /** A container may begin with a missing board, so the values after it must say what it holds. False if they have yet to come. */
  #lookAhead(container: Container, text: string, at: number, ended: boolean): boolean {
    const ahead = (container.isArray ? "[" : '{"":') + text.slice(at, at + LOOK_AHEAD_BYTES);
    const { end, cut, closers } = reachOf(ahead, 0);
    if (end < 0 && !ended && text.length < at + LOOK_AHEAD_BYTES) return false;
    const values = Object.values(parse(ahead.slice(0, cut) + closers) ?? {});
    container.holdsRecords = values.some((value) => this.#setup.showsRecord(value, false));
    container.isLookedAt = true;
    return true;
  }

  /** Values as deep as the records are records if they look it or stand among records, and metadata if not. */
  #isRecord(value: unknown): boolean {
    const container = this.#open.at(-1);
    if (!container || (container.isArray && container.holdsRecords)) return true;
    if (this.#setup.showsRecord(value, container.isArray || container.holdsRecords)) {
      if (container.hasGaps && !this.#setup.guard.waives(this.#name()))
        throw new TextError("damaged", `the first boards are missing, up to this one in ${quote(this.#name())}`);
      return (container.holdsRecords = true);
    }
    const isMissing = value === null || value === "";
    container.hasGaps ||= isMissing && !container.holdsRecords;
    const isNumbered = (key: unknown): boolean => /\d/.test(String(key));
    return container.holdsRecords && (isMissing || [container.key, this.#firstRecord.at(-1)].every(isNumbered));
  }

  /** The keys that lead here. */
  #name(): string {
    return this.#open.flatMap(({ key }) => key || []).join(".");
  }

  /** The keys that tell this record from others, such as its level and its id, as JSON. */
  #label(): string {
    const keys = this.#open.flatMap(({ key, isArray }) => (isArray || WRAPPER.test(key) ? [] : [key]));
    return keys.length === 0 ? "" : JSON.stringify(keys.length === 1 ? keys[0] : keys);
  }

  #mayRead(): boolean {
    const { guard } = this.#setup;
    if (guard.waives(this.#name())) return false;
    for (const [depth, { key }] of this.#open.entries()) {
      const firstKey = String(this.#firstRecord[depth]);
      const reason = key === firstKey ? undefined : guard.objectionToList(key, firstKey);
      if (reason) throw new TextError("ambiguous", reason);
    }
    return true;
  }

  #passed(text: string, at: number, end: number): Segment {
    return { end, lines: countLineEnds(text.slice(at, end)), skippedLines: 0, unread: this.#name() || COMMENTS };
  }

  /** A whole value, and the comma after it: what is left is then ready for a record like it. */
  #value(text: string, at: number, ended: boolean): Segment | undefined {
    const reach = reachOf(text, at);
    if (this.#open.length + reach.deepest > MAX_NESTING) throw new TextError("past-limit", TOO_DEEP);
    const after = skipSpace(text, reach.end);
    const isInArray = this.#open.at(-1)?.isArray ?? false;
    const hasComma = isInArray && text[after] === ",";
    const end = hasComma ? skipSpace(text, after + 1) : after;
    // A CR at the very end may be half of a line end.
    if (!ended && (reach.end < 0 || (end === text.length && (text.endsWith("\r") || (isInArray && !hasComma)))))
      return undefined;
    if (reach.end < 0) throw broken("it ends in the middle of a value, so the file is truncated");
    const value = parse(text.slice(at, reach.end), this.#setup.isExact);
    if (value === undefined)
      throw broken(
        `cannot read the value that starts with ${quote(text.slice(at, Math.min(at + 20, Math.max(reach.end, at + 1))))}`,
      );

    const isDeepEnough = this.#open.length === this.#firstRecord.length;
    const container = this.#open.at(-1);
    const isInDoubt = isDeepEnough && container && !container.holdsRecords && !container.isLookedAt;
    if (isInDoubt && !this.#setup.showsRecord(value, false) && !this.#lookAhead(container, text, at, ended))
      return undefined;
    const isRecord = isDeepEnough && this.#isRecord(value) && this.#mayRead();
    if (hasComma) this.#expected = "value";
    else this.#afterValue();
    const outline =
      this.isBetweenRecords() && end < text.length
        ? (freesRules: boolean) => outlineJson(text, at, reach.end, this.#setup, freesRules)
        : undefined;
    const segment = this.#passed(text, at, end);
    return isRecord ? { ...segment, record: { value, linesBefore: 0, outline, label: this.#label() } } : segment;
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

  next(text: string, at: number, ended: boolean): Segment | undefined {
    const passed = (end: number): Segment => this.#passed(text, at, end);
    const start = skipSpace(text, at);
    const spaceEnd = start === text.length && text.endsWith("\r") && !ended ? start - 1 : start;
    if (spaceEnd > at) return passed(spaceEnd);
    if (start === text.length) return undefined;
    if (this.#open.length === 0 && "`#/".includes(text[at]!)) {
      const line = lineAt(text, at, ended);
      if (!line || isComment(text.slice(at, line.end))) return line && comment(line);
    }
    if (this.#punctuation(text[at]!)) return passed(at + 1);
    if (this.#expected.startsWith("value")) return this.#value(text, at, ended);
    if (!this.#expected.startsWith("key") || text[at] !== '"')
      throw broken(`expected a ${this.#expected}, but found ${quote(text[at])}`);
    const { end } = reachOf(text, at);
    if (end < 0) return undefined;
    this.#open.at(-1)!.key = String(parse(text.slice(at, end)));
    this.#expected = "colon";
    return passed(end);
  }

  finish(): void {
    if (this.#open.length > 0) throw broken("it ends before its brackets close, so the file is truncated");
  }

  reread(record: string, isExact = this.#setup.isExact): Content {
    return { value: parse(this.rewrite(record), isExact) };
  }

  /** A line of JSON Lines. No line end can be inside a string. */
  rewrite(record: string, label = ""): string {
    const json = record.slice(0, reachOf(`${record} `, 0).end).replace(/[\r\n]+[ \t]*/g, "");
    if (label === "") return `${json}\n`;
    const name = distinctNames([...Object.keys(Object(parse(json)) as object), "index"]).at(-1)!;
    const index = `"${name}":${asUtf8(label)}`;
    return /^\{\s*"/.test(json) ? `${json.slice(0, -1)},${index}}\n` : `{"${SOLE_FIELD}":${json},${index}}\n`;
  }
}
