// The rows of a table as a spreadsheet saves them. Nothing is a comment, and a row counts as one line however many its cells have.
import { readable } from "../../io/bytes.js";
import { lineAt } from "../../io/lines.js";
import type { Content } from "../setup.js";
import type { Segment, TextReader } from "../text/reader.js";
import { type LinesFormat, MAX_COLUMNS } from "./reader.js";
import { type Separator, separators, splitLine, valuesOf } from "./split.js";

/** A spreadsheet, and a split of a workbook, keep such text from running as a formula with an apostrophe. */
function unescaped(cell: string): string {
  return cell.replace(/^'(?=[=+\-@\t\r\uff1d\uff0b\uff0d\uff20])/, "");
}

/** Undefined when the text has run out, or more of it is needed. */
export function rowAt(
  text: string,
  at: number,
  separator: Separator,
  ended: boolean,
): { cells: string[]; next: number } | undefined {
  const line = lineAt(text, at, ended);
  if (!line) return undefined;
  const content = text.slice(at, line.end);
  if (!/["']/.test(content))
    return { cells: readable(content).split(separators[separator], MAX_COLUMNS), next: line.next };
  const split = splitLine(text, at, separator, ended, MAX_COLUMNS);
  return split && { cells: valuesOf(split).map(unescaped), next: split.next };
}

export function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

/** The header comes again on each page, and where files were joined. */
export function isHeaderAgain(cells: readonly string[], header: readonly string[] | undefined): boolean {
  return header?.every((name, column) => name === (cells[column]?.trim() ?? "")) ?? false;
}

export class RowsReader implements TextReader {
  readonly #separator: Separator;
  readonly #header: readonly string[] | undefined;

  constructor({ separator, header }: LinesFormat) {
    this.#separator = separator;
    this.#header = header;
  }

  startsData(): boolean {
    return true;
  }

  next(text: string, at: number, ended: boolean): Segment | undefined {
    const row = rowAt(text, at, this.#separator, ended);
    if (!row) return undefined;
    const { cells, next: end } = row;
    if (!cells.some(isFilled)) return { end, lines: 1, skippedLines: 0 };
    if (isHeaderAgain(cells, this.#header)) return { end, lines: 1, skippedLines: 1 };
    return { end, lines: 1, skippedLines: 0, record: { value: cells, linesBefore: 0 } };
  }

  reread(record: string): Content {
    return { value: rowAt(record, 0, this.#separator, true)!.cells };
  }
}
