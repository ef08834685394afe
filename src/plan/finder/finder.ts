// The finder answers one question: where in this text, or this value, is something that could be a board?
// Detection, the readers and the guard all ask it.
import { areaOf, type KindName, type Shape, SMALLEST_AREA, square } from "../../boards/shape.js";
import { mayHoldBoard, type TextBounds, VECTOR_BYTES } from "../../engine/pattern.js";
import { isContainer, type Path } from "../../formats/fields.js";
import {
  type GridLine,
  LEAST_ROWS_IN_LIST,
  type Likeness,
  type Lookout,
  type Passage,
  type RowStyle,
} from "../../formats/setup.js";
import { isComment, withPlainSpaces } from "../../formats/text/lines.js";
import { byteString } from "../../input/bytes.js";
import type { Kind } from "../../kinds/kind.js";
import { isList, MOST_BYTES_A_CELL, type Spelling, withDots } from "../../kinds/spelling.js";
import { type Clues, type Eye, isSure, LEAST_CLUE_SHARE, type Sighting } from "../eyes/eye.js";
import { firstPassage } from "./passages.js";
import { cellBoards, type CellKey, cellLists, keyedLists } from "./objects.js";
import { classify } from "./rows.js";
import { isLookalike, listsCoordinates, stretchesIn } from "./stretches.js";
import { sudokuEye } from "../eyes/sudoku.js";
import { tourEye } from "../eyes/tour.js";

export const eyes: Readonly<Record<KindName, Eye>> = { sudoku: sudokuEye, tour: tourEye };

export interface Find extends Sighting {
  /** The keys that lead to it. */
  path: Path;
  /** Where it starts, in a string. */
  at: number;
  tokens: Spelling["tokens"];
}

/** Items of one list in which boards are located. */
export const MOST_ITEMS = 64;

/** In characters. Shorter items of a list are not worth a look of their own. */
const LONGEST_CELL = 3;

/** In characters. A longer value is not split just to see whether it is a board of another size. */
const LONGEST_OTHER_BOARD = 64 * 1024;

/** Whether a value that was seen with no size in mind can be trusted to be a board. */
function isWholeBoard(seen: Sighting | undefined): seen is Sighting {
  return seen?.likeness === "whole" && seen.cellCount >= SMALLEST_AREA;
}

export class Finder implements Lookout {
  readonly kind: Kind;
  readonly eye: Eye;
  readonly clues: Clues;
  readonly bounds: TextBounds;
  #others: Finder[] | undefined;
  #anySize: Finder | undefined;

  constructor(kind: Kind, { shape, anySize, alphabet, blank, offset, partial, form }: Clues) {
    const eye = eyes[kind.name];
    const area = areaOf(shape ?? kind.usualShape);
    const leastCells = Math.max(Math.ceil(area / 2), Math.min(area, eye.leastCells));
    const leastBytes = Math.max(VECTOR_BYTES, (leastCells - 1) * eye.bytesACell + 1);
    this.kind = kind;
    this.eye = eye;
    this.clues = { shape, anySize, alphabet, blank, offset, partial, form };
    this.bounds = {
      leastCells,
      leastBytes,
      leastRun: eye.lettersAreCells(this.clues) ? 0 : leastBytes,
      leastDigits: Math.floor(area * LEAST_CLUE_SHARE),
      boardBytes: area,
    };
  }

  sized(shape: Shape | undefined): Finder {
    return this.withClues({ shape });
  }

  withClues(clues: Clues): Finder {
    return new Finder(this.kind, { ...this.clues, ...clues });
  }

  get unsized(): Finder {
    return (this.#anySize ??= this.sized(undefined));
  }

  #spell(value: unknown): Spelling | undefined {
    const cellCount = this.clues.shape && areaOf(this.clues.shape);
    // A board that was saved as one number.
    if (typeof value === "bigint" || (typeof value === "number" && value > Number.MAX_SAFE_INTEGER))
      value = String(value);
    if (
      typeof value === "string" &&
      (value.length > MOST_BYTES_A_CELL * (cellCount ?? Infinity) ||
        isLookalike(value, this.clues) ||
        (!this.eye.takesCoordinates && listsCoordinates(value)))
    )
      return undefined;
    return this.kind.spell(withDots(value, this.clues.blank), cellCount);
  }

  /** Text, or its bytes, with plain spaces and a dot for the blank. */
  plain(text: string): string {
    const { blank } = this.clues;
    const spaced = withPlainSpaces(text);
    if (blank === undefined || blank === " ") return spaced;
    return spaced.replaceAll(byteString(new TextEncoder().encode(blank)), ".").replaceAll(blank, ".");
  }

  /** What the value as a whole seems to be. */
  sight(value: unknown): Sighting | undefined {
    const spelling = this.#spell(value);
    return spelling && this.eye.sight(spelling, this.clues, this.bounds.leastCells);
  }

  /** A whole board of another size counts as a damaged one. */
  likeness(value: unknown): Likeness | undefined {
    const own = this.sight(value)?.likeness;
    if (own || !this.clues.shape || (typeof value === "string" && value.length > LONGEST_OTHER_BOARD)) return own;
    return isWholeBoard(this.unsized.sight(value)) ? "damaged" : undefined;
  }

  /** Whether the value is more than a stub. */
  isBoard(value: unknown): boolean {
    return (this.likeness(value) ?? "stub") !== "stub";
  }

  isCell(token: unknown): boolean {
    return token === this.clues.blank || this.eye.isCell(token, this.clues);
  }

  /** Boards with a key for each cell or row. Each is found at its first key. */
  keyedBoards(object: Record<string, unknown>, path: Path): Find[] {
    return keyedLists(object).flatMap(({ key, list }) => this.#sure(list, [...path, key]) ?? []);
  }

  #sure(value: unknown, path: Path): Find | undefined {
    const spelling = this.#spell(value);
    const seen = spelling && this.eye.sight(spelling, this.clues, this.bounds.leastCells);
    return isSure(seen) ? { ...seen!, path, at: 0, tokens: spelling!.tokens } : undefined;
  }

  /** The values within this one that are boards as a whole. A list is a board unless its items are. */
  locate(value: unknown, path: Path = []): (Sighting & { path: Path; cellKey?: CellKey; tokens?: Find["tokens"] })[] {
    const items = isList(value)
      ? [...value.slice(0, MOST_ITEMS).entries()]
      : isContainer(value)
        ? Object.entries(value)
        : [];
    const inner = items.flatMap(([key, item]) =>
      isContainer(item) || String(item).length > LONGEST_CELL ? this.locate(item, [...path, key]) : [],
    );
    if (isContainer(value) && !isList(value)) return inner.length > 0 ? inner : this.keyedBoards(value, path);
    const boards = inner.filter(
      (each) =>
        each.likeness !== "stub" && (each.likeness !== "empty" || (value as unknown[]).length !== each.cellCount),
    );
    const seen = boards.length * 2 > items.length && items.length > 0 ? undefined : this.sight(value);
    const inCells = isList(value) && boards.length === 0 && !isSure(seen) ? cellBoards(value, this) : [];
    if (inCells.length > 0) return inCells.map((each) => ({ ...each, path }));
    return seen && (seen.likeness !== "stub" || boards.length === 0) ? [{ ...seen, path }] : inner;
  }

  /** Every stretch of running text that is at least a stub. */
  *stretches(text: string): Generator<Find> {
    for (const { at, tokens } of stretchesIn(this.plain(text), this)) {
      const seen = this.eye.sight({ tokens }, this.clues, this.bounds.leastCells);
      if (seen) yield { ...seen, path: [], at, tokens };
    }
  }

  /** Whatever holds half a board or more: at any depth, in a key, or amid prose. `isKnown` clears a text. */
  *search(value: unknown, path: Path = [], isKnown?: (text: string) => boolean): Generator<Find> {
    if (typeof value === "string" && (!mayHoldBoard(value, this.bounds) || isKnown?.(value))) return;
    const isFew = isList(value) && value.length < LEAST_ROWS_IN_LIST && !value.some(isContainer);
    const whole = isFew ? undefined : this.#sure(value, path);
    if (whole) return yield whole;
    if (typeof value === "string") for (const find of this.stretches(value)) if (isSure(find)) yield { ...find, path };
    if (!isContainer(value)) return;
    // Rows show a board of any size. Cells in objects count only if they fill one of this size.
    if (isList(value) && isList(value[0]) && value.length >= LEAST_ROWS_IN_LIST) {
      const other = this.unsized.#sure(value, path);
      if (isWholeBoard(other)) yield other;
    }
    if (!isList(value)) yield* this.keyedBoards(value, path);
    for (const { keys, list } of cellLists(value, this.bounds.leastCells)) {
      const find = this.#sure(list, [...path, ...keys]);
      if (find && find.tokens.length % find.cellCount === 0) yield find;
    }
    for (const [key, item] of isList(value) ? value.entries() : Object.entries(value)) {
      if (typeof key === "string") yield* this.search(key, path);
      if (this.isWorthSearching(item)) yield* this.search(item, [...path, key], isKnown);
    }
  }

  /** The same in text that belongs to no record, where a whole board of another size counts too, as in joined files. `isProse` says that its passages have been read. */
  *searchText(text: string, isProse = false): Generator<Find> {
    if (text.length < VECTOR_BYTES) return;
    yield* this.search(text);
    this.#others ??= this.eye.commonSides
      .filter((side) => side !== this.clues.shape?.rows)
      .map((side) => new Finder(this.kind, { shape: square(side) }));
    for (const other of this.#others)
      for (const find of other.search(text)) if (find.tokens.length >= find.cellCount) yield find;
    if (!isProse) yield* this.#passages(text);
  }

  /** What `--layout text` would read, which takes in more ways of writing a board than a stretch does. */
  *#passages(text: string): Generator<Find> {
    const { leastCells, leastDigits } = this.bounds;
    if ((text.match(/\d|\xef\xbc/g)?.length ?? 0) < Math.min(leastCells, leastDigits)) return;
    for (let at = 0, passage; at < text.length; at += passage.end) {
      passage = this.passage(text.slice(at), true, false)!;
      const { value, parts } = passage.board ?? {};
      const find = parts && (this.#sure(value, []) ?? this.unsized.#sure(value, []));
      if (find) yield { ...find, at: at + parts[0]!.start };
    }
  }

  /** False for most of what lies beside a board, which then costs nothing more. */
  isWorthSearching(value: unknown): boolean {
    if (typeof value === "string") return value.length >= this.bounds.leastBytes;
    return typeof value === "number" ? value > Number.MAX_SAFE_INTEGER : typeof value === "object" && value !== null;
  }

  /** Where the board belongs, a stub is enough. Elsewhere it takes two rows, which no date or count has. */
  isRecord(board: unknown, line: string): boolean {
    if (this.likeness(board)) return true;
    const { columns } = this.clues.shape ?? square(Infinity);
    if (isComment(line)) return false;
    for (const { tokens } of this.stretches(line)) if (tokens.length >= 2 * columns) return true;
    return false;
  }

  gridLine(content: string, style: RowStyle): GridLine {
    return classify(this.plain(content), style, this);
  }

  passage(text: string, ended: boolean, takesLookalikes: boolean): Passage | undefined {
    return firstPassage(text, ended, this, takesLookalikes);
  }
}
