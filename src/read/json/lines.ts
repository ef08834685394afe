// JSON Lines: a broken line is one malformed record.
import { Damage } from "../../core/codec.js";
import type { Path } from "../../core/fields.js";
import { isRecord } from "../../find/search.js";
import { MAX_NESTING, parse, reachOf, TOO_DEEP } from "../../io/json/syntax.js";
import { isComment, lineAt, trimmed } from "../../io/lines.js";
import type { BoardSetup, Content, Setup } from "../setup.js";
import { blankLines, comment, type Segment, type TextReader } from "../text/reader.js";
import { outlineJson } from "./outline.js";

export interface JsonColumns {
  /** The keys whose lists or objects are read side by side. The others' items are paired with the first one's. */
  columns: string[];
  /** For pandas' orient "split": the key that lists the names of the fields, which the first column's items then hold. */
  names?: string;
}

/** With `columns`, the records are the rows of a table that a document stores by columns. */
export interface JsonFormat extends Partial<JsonColumns> {
  layout: "json";
  /** Absent for JSON Lines. Otherwise the path from the top of the document to its first record. */
  document?: Path;
}

/** Whether a line is JSON or what is left of it, rather than a title. */
export function startsJson(content: string): boolean {
  return /^null$|^[[{]|[\]}]$/.test(content);
}

/** Parsing a longer line of nothing but brackets would take long, so its depth is measured first. */
const LONGEST_UNMEASURED = 64 * 1024;

export function recordIn(text: string, isExact: boolean | undefined): Content {
  const isTooDeep = (): boolean => reachOf(text, 0).deepest > MAX_NESTING;
  const value = text.length > LONGEST_UNMEASURED && isTooDeep() ? undefined : parse(text, isExact);
  if (value !== undefined) return { value };
  return { value: new Damage("bad-record", isTooDeep() ? TOO_DEEP : "the line is not valid JSON") };
}

export class JsonLinesReader implements TextReader {
  readonly isJson = true;
  readonly #setup: Setup;

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  startsData(content: string): boolean {
    return (
      !isComment(content) && (startsJson(content) || isRecord(content, content, (this.#setup as BoardSetup).finder))
    );
  }

  next(text: string, at: number, ended: boolean): Segment | undefined {
    const line = lineAt(text, at, ended);
    if (!line) return undefined;
    const { start, end, value: content } = trimmed(text, line);
    if (content === "") return blankLines(text, line);
    if (isComment(content)) return comment(line);
    const { value } = recordIn(content, this.#setup.isExact);
    const outline =
      line.next > line.end
        ? (freesRules: boolean) => outlineJson(text, start, end, this.#setup, freesRules)
        : undefined;
    return { end: line.next, lines: 1, skippedLines: 0, record: { value, linesBefore: 0, outline } };
  }

  reread(record: string, isExact = this.#setup.isExact): Content {
    return recordIn(trimmed(record, lineAt(record, 0, true)!).value, isExact);
  }
}
