// A table with a row for each move. The rows of one tour are one record.
import { isComment, lineAt, trimmed } from "../../io/lines.js";
import { type MoveColumns, Moves } from "../moves.js";
import type { Content } from "../setup.js";
import { blankLines, comment, type Segment, type TextReader } from "../text/reader.js";
import { type Separator, type SplitLine, splitLine, valuesOf } from "./split.js";

export interface MovesFormat {
  layout: "moves";
  separator: Separator;
  header: string[];
  columns: MoveColumns;
  /** Whether the rows are a Parquet file's, and so have no separator. */
  isParquet?: boolean;
}

export class MovesReader implements TextReader {
  readonly #format: MovesFormat;

  constructor(format: MovesFormat) {
    this.#format = format;
  }

  #split(text: string, at: number, ended: boolean): SplitLine | undefined {
    return splitLine(text, at, this.#format.separator, ended, this.#format.header.length + 1);
  }

  /** The header again, a rule or a row of empty fields. */
  #isFiller(values: readonly string[]): boolean {
    return this.#format.header.every((name, at) => name === values[at]) || !/\w/.test(values.join(""));
  }

  #hasSquare(values: readonly string[]): boolean {
    const { row, column, square } = this.#format.columns;
    return [row, column, square].every((at) => at === undefined || /^[a-z]?\d+(?:\.0*)?$/i.test(values[at] ?? ""));
  }

  startsData(content: string): boolean {
    return this.#hasSquare(valuesOf(this.#split(content, 0, true)!));
  }

  next(text: string, start: number, ended: boolean): Segment | undefined {
    const path = new Moves(this.#format.columns);
    // Where nothing else tells tours apart, an empty line does.
    const isNumbered = (this.#format.columns.step ?? this.#format.columns.tour) !== undefined;
    let [at, lines] = [start, 0];
    for (let line; (line = lineAt(text, at, ended));) {
      const content = trimmed(text, line).value;
      const split = this.#split(text, at, ended);
      if (!split) return undefined;
      const values = valuesOf(split);
      const isRow = (!isComment(content) || this.#hasSquare(values)) && !this.#isFiller(values);
      if (lines === 0 && !isRow) return content === "" ? blankLines(text, line) : comment(line);
      if (isRow ? !path.add(values) : !isNumbered || /\w/.test(content)) break;
      [at, lines] = [split.next, lines + split.lines];
    }
    if (lines === 0 || (!ended && !lineAt(text, at, false))) return undefined;
    return { end: at, lines, skippedLines: 0, record: { ...path.content(), linesBefore: 0 } };
  }

  reread(record: string): Content {
    return this.next(record, 0, true)!.record!;
  }
}
