// JSON Lines: a broken line is one malformed record.
import { Damage } from "../../kinds/decode.js";
import type { Piece, TextReader } from "../text/reader.js";
import { isComment, lineAt, trimmed } from "../text/lines.js";
import { fieldsOf, type JsonFormat, outlineJson } from "./outline.js";
import { MOST_NESTING, parse, reachOf } from "./syntax.js";

export class JsonLinesReader implements TextReader {
  readonly #format: JsonFormat;

  constructor(format: JsonFormat) {
    this.#format = format;
  }

  #fieldsOf(content: string): unknown[] {
    const isTooDeep = reachOf(content, 0).deepest > MOST_NESTING;
    const record = isTooDeep ? undefined : parse(content);
    if (record !== undefined) return fieldsOf(record, this.#format);
    const reason = isTooDeep
      ? `the JSON is nested deeper than the limit of ${MOST_NESTING}`
      : "the line is not valid JSON";
    return this.#format.paths.map(() => new Damage("bad-record", reason));
  }

  next(text: string, at: number, ended: boolean): Piece | undefined {
    const line = lineAt(text, at, ended);
    if (!line) return undefined;
    const { start, end, value } = trimmed(text, line);
    if (value === "" || isComment(value)) return { end: line.next, lines: 1, skippedLines: Number(value !== "") };
    const outline = line.next > line.end ? () => outlineJson(text, start, end, this.#format.paths) : undefined;
    return {
      end: line.next,
      lines: 1,
      skippedLines: 0,
      record: { start: at, linesBefore: 0, fields: this.#fieldsOf(value), outline },
    };
  }

  reread(record: string): unknown[] {
    return this.#fieldsOf(trimmed(record, lineAt(record, 0, true)!).value);
  }
}
