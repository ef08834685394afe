// The finder answers one question: where in this text, or this value, is something that could be a board?
// Detection, the readers and the guard all ask it.
import type { Path } from "../core/fields.js";
import { areaOf, type Shape, square } from "../core/shape.js";
import { type TextBounds, VECTOR_BYTES } from "../engine/pattern.js";
import { asUtf8 } from "../io/bytes.js";
import { isComment, withPlainSpaces } from "../io/lines.js";
import type { Puzzle } from "../puzzles/puzzle.js";
import {
  type Clues,
  isSure,
  isWholeBoard,
  type Likeness,
  type Match,
  MIN_CLUE_SHARE,
  type Recognizer,
} from "../puzzles/recognizer.js";
import { classifyCages } from "../puzzles/sudoku/cage-lists.js";
import { MAX_BYTES_PER_CELL, type Tokenized, withDots } from "../puzzles/tokens.js";
import { firstPassage } from "./candidates.js";
import { extractBoard } from "./extract.js";
import { keyedLists } from "./objects.js";
import { classifyLine } from "./rows.js";
import { searchText, searchValue } from "./search.js";
import { isLookalike, listsCoordinates, stretchesIn } from "./stretches.js";
import type { GridLine, Passage, RowStyle } from "./types.js";

export interface Find extends Match {
  /** The keys that lead to it. */
  path: Path;
  /** Where it starts, in a string. */
  at: number;
  tokens: Tokenized["tokens"];
}

/** In characters. A longer value is not split just to see whether it is a board of another size. */
const LONGEST_OTHER_BOARD = 64 * 1024;

export class Finder {
  readonly kind: Puzzle;
  readonly recognizer: Recognizer;
  readonly clues: Clues;
  readonly bounds: TextBounds;
  #others: Finder[] | undefined;
  #anySize: Finder | undefined;

  constructor(kind: Puzzle, { shape, anySize, alphabet, blank, offset, partial, form, extract }: Clues) {
    const { recognizer } = kind;
    const area = areaOf(shape ?? kind.usualShape);
    const minCells = Math.max(Math.ceil(area / 2), Math.min(area, recognizer.minCells));
    const minBytes = Math.max(VECTOR_BYTES, (minCells - 1) * recognizer.bytesACell + 1);
    this.kind = kind;
    this.recognizer = recognizer;
    this.clues = { shape, anySize, alphabet, blank, offset, partial, form, extract };
    this.bounds = {
      minCells,
      minBytes,
      minRun: recognizer.lettersAreCells(this.clues) ? 0 : minBytes,
      minDigits: Math.floor(area * MIN_CLUE_SHARE),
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

  /** One for each of the kind's common sizes but its own. */
  get others(): Finder[] {
    return (this.#others ??= this.recognizer.commonSides
      .filter((side) => side !== this.clues.shape?.rows)
      .map((side) => new Finder(this.kind, { shape: square(side) })));
  }

  #tokenize(value: unknown): Tokenized | undefined {
    const cellCount = this.clues.shape && areaOf(this.clues.shape);
    // A board that was saved as one number.
    if (typeof value === "bigint" || (typeof value === "number" && value > Number.MAX_SAFE_INTEGER))
      value = String(value);
    if (
      typeof value === "string" &&
      (value.length > MAX_BYTES_PER_CELL * (cellCount ?? Infinity) ||
        isLookalike(value, this.clues) ||
        (!this.recognizer.takesCoordinates && listsCoordinates(value)))
    )
      return undefined;
    return this.kind.codec.tokenize(withDots(value, this.clues.blank), cellCount);
  }

  /** Text, or its bytes, with plain spaces and a dot for the blank. */
  plain(text: string): string {
    const { blank } = this.clues;
    const spaced = withPlainSpaces(text);
    if (blank === undefined || blank === " ") return spaced;
    return spaced.replaceAll(asUtf8(blank), ".").replaceAll(blank, ".");
  }

  /** What a field with this value is read as. */
  boardIn(value: unknown): unknown {
    return this.clues.extract ? extractBoard(value, this) : value;
  }

  /** What the value as a whole seems to be. */
  classify(value: unknown): Match | undefined {
    const cages = this.kind.ownRules.includes("cages") ? classifyCages(value, this.clues.shape) : undefined;
    if (cages) return cages;
    const tokenized = this.#tokenize(value);
    return tokenized && this.recognizer.classify(tokenized, this.clues, this.bounds.minCells);
  }

  /** A whole board of another size counts as a damaged one. */
  likeness(value: unknown): Likeness | undefined {
    const own = this.classify(value)?.likeness;
    if (own || !this.clues.shape || (typeof value === "string" && value.length > LONGEST_OTHER_BOARD)) return own;
    return isWholeBoard(this.unsized.classify(value)) ? "damaged" : undefined;
  }

  /** Whether the value is more than a stub. */
  isBoard(value: unknown): boolean {
    return (this.likeness(value) ?? "stub") !== "stub";
  }

  isCell(token: unknown): boolean {
    return token === this.clues.blank || this.recognizer.isCell(token, this.clues);
  }

  /** Whether these cells are more than blanks. */
  hasSymbol(cells: unknown): boolean {
    const symbols = this.clues.alphabet ?? "123456789";
    return Array.from(String(cells)).some((character) => symbols.includes(character));
  }

  /** Boards with a key for each cell or row. Each is found at its first key. */
  keyedBoards(object: Record<string, unknown>, path: Path): Find[] {
    return keyedLists(object).flatMap(({ key, list }) => this.sure(list, [...path, key]) ?? []);
  }

  /** The value as a find, if it is half a board or more. */
  sure(value: unknown, path: Path): Find | undefined {
    const tokenized = this.#tokenize(value);
    const seen = tokenized && this.recognizer.classify(tokenized, this.clues, this.bounds.minCells);
    return isSure(seen) ? { ...seen!, path, at: 0, tokens: tokenized!.tokens } : undefined;
  }

  /** Every stretch of running text that is at least a stub. */
  *stretches(text: string): Generator<Find> {
    for (const { at, tokens } of stretchesIn(this.plain(text), this)) {
      const seen = this.recognizer.classify({ tokens }, this.clues, this.bounds.minCells);
      if (seen) yield { ...seen, path: [], at, tokens };
    }
  }

  search(value: unknown, path: Path = [], isKnown?: (text: string) => boolean): Generator<Find> {
    return searchValue(value, path, this, isKnown);
  }

  searchText(text: string, isProse = false): Generator<Find> {
    return searchText(text, this, isProse);
  }

  /** False for most of what lies beside a board, which then costs nothing more. */
  isWorthSearching(value: unknown): boolean {
    if (typeof value === "string") return value.length >= this.bounds.minBytes;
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
    return classifyLine(this.plain(content), style, this);
  }

  passage(text: string, ended: boolean, takesLookalikes: boolean): Passage | undefined {
    return firstPassage(text, ended, this, takesLookalikes);
  }

  /** Each passage in turn, with where it starts, as far as the text is known. */
  *passages(text: string, ended: boolean, takesLookalikes: boolean): Generator<Passage & { at: number }> {
    for (let at = 0, passage; at < text.length; at += passage.end) {
      if (!(passage = this.passage(text.slice(at), ended, takesLookalikes))) return;
      yield { ...passage, at };
    }
  }
}
