// One record a line: boards among other fields, or spread one cell a field.
import { Damage, readBoard } from "../../core/codec.js";
import { isBoardHeading } from "../../core/field-names.js";
import { columnsOf, everyRole } from "../../core/fields.js";
import { plural } from "../../core/words.js";
import { ABOVE_LINE_ENDS, type Token } from "../../engine/pattern.js";
import { isRecord } from "../../find/search.js";
import { isComment, type Line, lineAt, trimmed } from "../../io/lines.js";
import { boardOf, type BoardSetup, type Content, fieldsRead, listsRules, pickedAt } from "../setup.js";
import { blankLines, comment, type Outline, type Segment, type Slot, type TextReader } from "../text/reader.js";
import { plainValues, type Separator, separators, type SplitLine, splitLine, valuesOf } from "./split.js";

export interface LinesFormat {
  layout: "lines";
  separator: Separator;
  /** Fields in a line. */
  width: number;
  header?: string[];
  /** Whether records start with #, which then marks no comment. */
  hasHashIds?: boolean;
  /** Whether the last field runs to the end of the line, whatever separators it holds. */
  lastTakesRest?: boolean;
  /** Whether its lines are the rows of a table, and hold no boards. */
  isTable?: boolean;
}

/** Two numbers for each square of the largest tour, and some to spare. */
export const MAX_COLUMNS = 2_001_000;
/** Past so many more fields than the others have, the rest of a line is not split. */
const MAX_SURPLUS = 1024;

/** Empty fields, the brackets around a list of records, or the rule under a Markdown table's header. */
const NO_RECORD = /^[,;\t ]+$|^[[\]{}][,;]?$|^\|(?: ?:?-{3,15}:? ?\|)+$/;

/** A line read as a header, which may stand in a comment. */
export function namesAt(
  text: string,
  start: number,
  separator: Separator,
  ended: boolean,
): { names: string[]; next: number } | undefined {
  const mark = /^(?:\xef\xbb\xbf)? *(?:#|\/\/) *(?=["a-z])/i.exec(text.slice(start, start + 16))?.[0] ?? "";
  const split = splitLine(text, start + mark.length, separator, ended, MAX_COLUMNS);
  return split && { names: valuesOf(split), next: split.next };
}

/** R and pandas leave out the name of a first column that holds the rows' names. A plan has "" for it. */
export function alignedWith(header: readonly string[], names: string[]): string[] {
  return header[0] === "" && names[0] !== "" && names.length === header.length - 1 ? ["", ...names] : names;
}

export class LinesReader implements TextReader {
  readonly #format: LinesFormat;
  readonly #setup: BoardSetup;
  /** For each field that is read, the board's first, its columns. */
  readonly #columns: readonly (readonly number[])[];
  readonly #used: ReadonlySet<number>;
  /** After so many fields, the rest of a line is one more. */
  readonly #maxFields: number;
  readonly #isSpread: boolean;
  readonly #spacesSeparate: boolean;
  /** Bare column numbers, or a lone word such as FAILED, could as well be a record, so they are a header only at the top. */
  readonly #repeatedHeader: readonly string[] | undefined;

  constructor(format: LinesFormat, setup: BoardSetup) {
    this.#format = format;
    this.#setup = setup;
    this.#columns = everyRole(setup.fields).map(columnsOf);
    this.#used = new Set(fieldsRead(setup).flatMap(columnsOf));
    this.#maxFields = format.width + (format.lastTakesRest ? -1 : MAX_SURPLUS);
    this.#isSpread = this.#columns.some(({ length }) => length > 1);
    this.#spacesSeparate = separators[format.separator].includes(" ");
    const { header = [] } = format;
    const isPlainlyHeader =
      header.length === 1 ? isBoardHeading(header[0]) : header.some((name) => /\p{L}/u.test(name));
    this.#repeatedHeader = isPlainlyHeader ? header : undefined;
  }

  #split(text: string, at: number, ended: boolean): SplitLine | undefined {
    return splitLine(text, at, this.#format.separator, ended, this.#maxFields);
  }

  #row(text: string, line: Line, ended: boolean): { values: string[]; lines: number; next: number } | undefined {
    const { separator } = this.#format;
    const values = plainValues(text.slice(line.start, line.end), separator, this.#maxFields);
    if (values) return { values, lines: 1, next: line.next };
    const split = this.#split(text, line.start, ended);
    return split && { values: valuesOf(split), lines: split.lines, next: split.next };
  }

  /** Where spaces separate, a name of several words moves the boards along. Its words are put back together. */
  #aligned(values: string[]): string[] {
    if (this.#isSpread || !this.#spacesSeparate) return values;
    const { finder } = this.#setup;
    const first = Math.min(...this.#used);
    const found =
      values.length === this.#format.width || finder.likeness(values[first])
        ? -1
        : values.findIndex((value) => finder.likeness(value) === "whole");
    if (found < 0) return values;
    const name = values.slice(0, found).join(" ");
    // With no field before the boards, the words go after them, where the guard will see them.
    return first === 0
      ? [...values.slice(found), name]
      : [name, ...Array<string>(first - 1).fill(""), ...values.slice(found)];
  }

  /** An empty cell in a line that is too long may be a stray separator, which has moved the cells after it. */
  #hasSlipped(values: readonly string[]): boolean {
    const surplus = values.slice(this.#format.width);
    if (surplus.length === 0) return values.length < this.#format.width;
    return (
      surplus.some((value) => value !== "" && this.#setup.finder.isCell(value)) ||
      values.some((value, at) => value === "" && this.#used.has(at))
    );
  }

  /** Whatever lies past the usual fields is one more. */
  #valueOf(values: string[]): unknown {
    const { width } = this.#format;
    if (this.#isSpread && this.#hasSlipped(values))
      return new Damage("wrong-length", `${plural(values.length, "field")}, but the other lines have ${width}`);
    return values.length > width + 1 ? [...values.slice(0, width), values.slice(width).join(" ")] : values;
  }

  startsData(content: string): boolean {
    if (this.#format.hasHashIds && /^#\S/.test(content)) return true;
    const board = boardOf(valuesOf(this.#split(content, 0, true)!), this.#setup.fields.board);
    return isRecord(board, content, this.#setup.finder);
  }

  #outline({ fields }: SplitLine, text: string, freesRules: boolean): Outline | undefined {
    const { separator, width } = this.#format;
    const { guard } = this.#setup;
    const isInOrder = this.#columns.every((columns) => columns.every((column, at) => column === columns[0]! + at));
    const isSurplusRemark = this.#spacesSeparate && !this.#isSpread;
    // Many unread fields could spell a board between them.
    const unread = isSurplusRemark ? width - this.#used.size : fields.length - this.#used.size;
    if (
      !isInOrder ||
      (isSurplusRemark && fields.some(({ start, end }, column) => guard.pins([column], text.slice(start, end)))) ||
      unread >= guard.bounds.minCells ||
      (fields.length > width + Number(!this.#isSpread) && !isSurplusRemark)
    )
      return undefined;
    const slots: Slot[] = this.#columns.flatMap((columns, column) =>
      columns.length === 0
        ? []
        : {
            start: fields[columns[0]!]!.start,
            end: fields[columns.at(-1)!]!.end,
            column,
            separator: columns.length > 1 && !this.#spacesSeparate ? separators[separator] : undefined,
          },
    );
    const last = this.#columns.reduce((most, columns) => Math.max(most, columns.at(-1) ?? 0), 0);
    for (const [column, { start, end, isQuoted }] of fields.entries()) {
      const isFreed = freesRules && listsRules(this.#setup, [column]);
      if (!isFreed && (this.#used.has(column) || guard.pins([column], text.slice(start, end)))) continue;
      const [isGuarded, picked] = [!isFreed && guard.watches([column]), pickedAt(this.#setup, [column])];
      const untilQuote: Token = { type: "text", floor: 1, stops: '"\r\n', isGuarded };
      if (isQuoted) {
        slots.push({ start, end, token: { ...untilQuote, stops: '"\\\r\n', picked } });
      } else if (!this.#spacesSeparate) {
        slots.push({
          start,
          end,
          token: { type: "text", floor: ABOVE_LINE_ENDS, stops: `${separators[separator]}"[`, isGuarded, picked },
        });
      } else if (column > last && isSurplusRemark) {
        return {
          slots: [
            ...slots,
            {
              start,
              end: fields.at(-1)!.end,
              token: { ...untilQuote, isGuarded: isGuarded || guard.watches([width]) },
            },
          ],
        };
      } else if (separator === "spaces") {
        slots.push({ start, end, token: { type: "word", floor: 33, stops: '"[', isGuarded, picked } });
      } else {
        return undefined;
      }
    }
    return { slots };
  }

  #couldBeCells(names: readonly string[]): boolean {
    const { board } = this.#setup.fields;
    const areNumbers = [...this.#used].every((column) => /^\d*$/.test(names[column] ?? ""));
    return this.#isSpread && (areNumbers || readBoard(board.codec, boardOf(names, board)) !== undefined);
  }

  /**
   * A header such as id,0,1,2 differs from a record only in a field that the scanner passes over. So that field is made to
   * stop at a letter of its name, and the header comes back here. Undefined if no field can.
   */
  #apartFromHeader(outline: Outline | undefined, { fields }: SplitLine): Outline | undefined {
    const header = this.#repeatedHeader;
    if (!outline || !header || !this.#couldBeCells(header)) return outline;
    for (const slot of outline.slots) {
      if (!("token" in slot && "stops" in slot.token)) continue;
      const column = fields.findIndex(({ start }) => start === slot.start);
      const letter = header[column]?.match(/[a-z]/gi)?.find((each) => !fields[column]!.value.includes(each));
      if (!letter) continue;
      // The floor takes over the line ends, which leaves room for one more stop.
      const { floor, stops } = slot.token;
      slot.token = {
        ...slot.token,
        floor: Math.max(floor, ABOVE_LINE_ENDS),
        stops: stops.replace("\r\n", "") + letter,
      };
      return outline;
    }
    return undefined;
  }

  #isHeader(text: string, at: number, values: string[]): boolean {
    const header = this.#repeatedHeader;
    if (!header) return false;
    const written = isComment(values[0]!) ? namesAt(text, at, this.#format.separator, true)!.names : values;
    const names = alignedWith(header, written);
    return (
      header.every((name, column) => name === (names[column] ?? "")) &&
      names.slice(header.length).every((name) => name === "")
    );
  }

  next(text: string, at: number, ended: boolean): Segment | undefined {
    const line = lineAt(text, at, ended);
    if (!line) return undefined;
    const content = trimmed(text, line).value;
    if (content === "") return blankLines(text, line);
    if (isComment(content) && !this.startsData(content)) return comment(line);

    const row = this.#row(text, line, ended);
    if (!row) return undefined;
    const { values, lines, next: end } = row;
    const isEmptyRow = values.length > 1 && values.every((value) => value === "");
    if (isEmptyRow || this.#isHeader(text, at, values) || NO_RECORD.test(content))
      return { end, lines, skippedLines: lines };
    const aligned = this.#aligned(values);
    const outlineOf = (freesRules: boolean): Outline | undefined => {
      const split = this.#split(text, at, ended)!;
      return this.#apartFromHeader(this.#outline(split, text, freesRules), split);
    };
    const outline = aligned === values && lines === 1 && end > line.end ? outlineOf : undefined;
    return { end, lines, skippedLines: 0, record: { value: this.#valueOf(aligned), linesBefore: 0, outline } };
  }

  reread(record: string): Content {
    return { value: this.#valueOf(this.#aligned(this.#row(record, lineAt(record, 0, true)!, true)!.values)) };
  }
}
