// One record a line: boards among other fields, or spread one cell a field.
import { plural } from "../../boards/words.js";
import type { Token } from "../../engine/pattern.js";
import { Damage } from "../../kinds/decode.js";
import { isCellLike, resemblesBoard } from "../../plan/finder/finder.js";
import { spell } from "../../kinds/spelling.js";
import { inCellOrder, type NumberedColumns } from "../../plan/roles.js";
import type { Request } from "../../plan/request.js";
import type { Outline, Piece, Slot, TextReader } from "../text/reader.js";
import { isComment, lineAt, trimmed } from "../text/lines.js";
import { type Field, type Separator, separators, type SplitLine, splitLine } from "./split.js";

/** The columns of one board: one, or one for each cell. */
export type Columns = Omit<NumberedColumns, "stem">;

export function valueIn(values: readonly string[], columns: Columns): string | readonly string[] | undefined {
  return columns.count === 1 ? values[columns.first] : inCellOrder(values, columns);
}

export interface LinesFormat {
  type: "lines";
  request: Request;
  separator: Separator;
  boards: Columns[];
  cellCount: number;
  /** Fields in a line of the sample. */
  width: number;
  /** Whether the sample's lines hold nothing but their boards. */
  isBare: boolean;
  /** The header's names, to know it when it comes again. */
  names?: string[];
}

/** Empty fields, or the rule under a Markdown table's header. */
const NO_RECORD = /^[,;\t ]+$|^\|(?: ?:?-{3,15}:? ?\|)+$/;

export class LinesReader implements TextReader {
  readonly #format: LinesFormat;
  readonly #isSpread: boolean;

  constructor(format: LinesFormat) {
    this.#format = format;
    this.#isSpread = format.boards.some(({ count }) => count > 1);
  }

  #isWholeBoard(raw: unknown): boolean {
    const { request, cellCount } = this.#format;
    const length = spell(raw, request.kind, cellCount)?.tokens.length;
    return (
      (length === cellCount || (request.kind === "tour" && length === 2 * cellCount)) &&
      resemblesBoard(raw, cellCount, request)
    );
  }

  /** Where spaces separate, a name of several words moves the boards along. Returns by how many fields. */
  #shift(fields: readonly Field[]): number {
    const { separator, boards, cellCount, request } = this.#format;
    if (this.#isSpread || !separators[separator].includes(" ")) return 0;
    const first = Math.min(...boards.map((columns) => columns.first));
    const value = fields[first]?.value;
    if (value?.length === cellCount || resemblesBoard(value, cellCount, request)) return 0;
    const found = fields.findIndex((field) => this.#isWholeBoard(field.value));
    return found < 0 ? 0 : found - first;
  }

  /** Why the fields cannot be matched to the sample's, if they cannot. */
  #mismatch(fields: readonly Field[], shift: number): Damage | undefined {
    const { width, boards, isBare, request } = this.#format;
    const surplus = fields.slice(width + shift);
    if (this.#isSpread) {
      // An empty cell in a line that is too long may be a stray separator, which has moved the cells after it.
      const isEmptyCell = ({ value }: Field, column: number): boolean =>
        value === "" && boards.some(({ first, count }) => column >= first && column < first + count);
      const isAligned =
        fields.length >= width &&
        !surplus.some(({ value }) => value !== "" && isCellLike(value, request)) &&
        !(surplus.length > 0 && fields.some(isEmptyCell));
      return isAligned
        ? undefined
        : new Damage("wrong-length", `${plural(fields.length, "field")}, but the other lines have ${width}`);
    }
    const hidesBoard = isBare && surplus.some(({ value }) => this.#isWholeBoard(value));
    return hidesBoard ? new Damage("bad-record", "this line holds more boards than the others") : undefined;
  }

  #boardsOf(fields: readonly Field[], shift: number): unknown[] {
    const mismatch = this.#mismatch(fields, shift);
    const values = fields.map(({ value }) => value);
    return this.#format.boards.map(
      (columns) => mismatch ?? (shift === 0 ? valueIn(values, columns) : values[columns.first + shift]),
    );
  }

  /** A line that starts like a comment is a record if it has a board where boards go. */
  #holdsBoard(fields: readonly Field[]): boolean {
    const { boards, cellCount, request } = this.#format;
    const { first, count } = boards[0]!;
    const board = valueIn(
      fields.map(({ value }) => value),
      boards[0]!,
    );
    if (first > 0) return resemblesBoard(board, cellCount, request);
    return (
      count === 1 &&
      request.kind === "sudoku" &&
      /\d/.test(String(board)) &&
      board?.length === cellCount &&
      this.#isWholeBoard(board)
    );
  }

  #outline({ fields }: SplitLine): Outline | undefined {
    const { separator, boards, width, isBare } = this.#format;
    const marks = separators[separator];
    const last = Math.max(...boards.map(({ first, count }) => first + count - 1));
    if ((isBare && fields.length > width) || boards.some(({ order }) => order)) return undefined;
    const slots: Slot[] = boards.map(({ first, count }, field) => ({
      start: fields[first]!.start,
      end: fields[first + count - 1]!.end,
      field,
    }));
    const untilQuote: Token = { type: "text", floor: 1, stops: '"\r\n' };
    for (const [column, { start, end, isQuoted }] of fields.entries()) {
      if (boards.some(({ first, count }) => column >= first && column < first + count)) continue;
      if (isQuoted) {
        slots.push({ start, end, token: untilQuote });
      } else if (!marks.includes(" ")) {
        slots.push({ start, end, token: { type: "text", floor: 14, stops: `${marks}"[` } });
      } else if (column > last && !this.#isSpread) {
        return { slots: [...slots, { start, end: fields.at(-1)!.end, token: untilQuote }] };
      } else if (separator === "spaces") {
        slots.push({ start, end, token: { type: "word", floor: 33, stops: '"[' } });
      } else {
        return undefined;
      }
    }
    return { slots };
  }

  next(text: string, at: number, ended: boolean): Piece | undefined {
    const { separator, names } = this.#format;
    const line = lineAt(text, at, ended);
    if (!line) return undefined;
    const content = trimmed(text, line).value;
    if (content === "" || (isComment(content) && !this.#holdsBoard(splitLine(content, 0, separator, true)!.fields))) {
      return { end: line.next, lines: 1, skippedLines: Number(content !== "") };
    }

    const split = splitLine(text, at, separator, ended);
    if (!split) return undefined;
    const { fields, lines, next: end } = split;
    const isHeader = names?.every((name, column) => name === (fields[column]?.value ?? "")) ?? false;
    if (isHeader || fields.every(({ value }) => value === "") || NO_RECORD.test(content))
      return { end, lines, skippedLines: lines };
    const shift = this.#shift(fields);
    const outline = shift === 0 && lines === 1 && end > line.end ? () => this.#outline(split) : undefined;
    return {
      end,
      lines,
      skippedLines: 0,
      record: { start: at, linesBefore: 0, fields: this.#boardsOf(fields, shift), outline },
    };
  }

  reread(record: string): unknown[] {
    const { fields } = splitLine(record, 0, this.#format.separator, true)!;
    return this.#boardsOf(fields, this.#shift(fields));
  }
}
