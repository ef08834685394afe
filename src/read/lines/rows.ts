// The rows of a table as a spreadsheet saves them. Nothing is a comment, and a row counts as one line however many its cells have.
import { ABOVE_LINE_ENDS } from "../../engine/pattern.js";
import { readable } from "../../io/bytes.js";
import { lineAt } from "../../io/lines.js";
import { type Content, pickedAt, type Setup } from "../setup.js";
import type { Outline, Segment, Slot, TextReader } from "../text/reader.js";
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
  readonly #width: number;
  readonly #setup: Setup;

  constructor({ separator, header, width }: LinesFormat, setup: Setup) {
    this.#width = width;
    this.#setup = setup;
    this.#separator = separator;
    this.#header = header;
  }

  startsData(): boolean {
    return true;
  }

  /** Cells past the header's must stay empty, and so are no slots. */
  #outline(text: string, at: number): Outline | undefined {
    const mark = separators[this.#separator];
    const { fields, next } = splitLine(text, at, this.#separator, true, MAX_COLUMNS)!;
    const { end: lineEnd } = lineAt(text, at, true)!;
    const written = fields.map(({ value, isQuoted }) => (isQuoted ? `"${value}"` : value));
    // Padding is part of a cell in some rows and not in others.
    if (next === lineEnd || written.join(mark) !== text.slice(at, lineEnd)) return undefined;
    const slots = fields.slice(0, this.#width).map(({ start, end, isQuoted }, column): Slot => {
      const [stops, picked] = [isQuoted ? '"\\' : `${mark}"[`, pickedAt(this.#setup, [column])];
      return { start, end, token: { type: "text", floor: ABOVE_LINE_ENDS, stops, isGuarded: false, picked } };
    });
    return { slots };
  }

  next(text: string, at: number, ended: boolean): Segment | undefined {
    const row = rowAt(text, at, this.#separator, ended);
    if (!row) return undefined;
    const { cells, next: end } = row;
    if (!cells.some(isFilled)) return { end, lines: 1, skippedLines: 0 };
    if (isHeaderAgain(cells, this.#header)) return { end, lines: 1, skippedLines: 1 };
    const outline = (): Outline | undefined => this.#outline(text, at);
    return { end, lines: 1, skippedLines: 0, record: { value: cells, linesBefore: 0, outline } };
  }

  reread(record: string): Content {
    return { value: rowAt(record, 0, this.#separator, true)!.cells };
  }
}
