// A puzzle's recognizer, with what is known so far of one input. It says how like a board a value is.
import type { Path } from "../core/fields.js";
import { areaOf, type Shape, squareOf } from "../core/shape.js";
import { type TextBounds, VECTOR_BYTES } from "../engine/pattern.js";
import { asUtf8 } from "../io/bytes.js";
import { withPlainSpaces } from "../io/lines.js";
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
import { MAX_BYTES_PER_CELL, type Tokenized, withDots } from "../puzzles/tokens.js";
import { isLookalike, listsCoordinates } from "./lookalikes.js";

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

  /** What the value as a whole seems to be. */
  classify(value: unknown): Match | undefined {
    const rules = this.recognizer.classifyRules?.(value, this.clues.shape);
    if (rules) return rules;
    const tokenized = this.#tokenize(value);
    return tokenized && this.recognizer.classify(tokenized, this.clues, this.bounds.minCells);
  }

  /** A whole board of another size counts as a damaged one. */
  likeness(value: unknown): Likeness | undefined {
    const own = this.classify(value)?.likeness;
    if (own || !this.clues.shape || (typeof value === "string" && value.length > LONGEST_OTHER_BOARD)) return own;
    return isWholeBoard(this.unsized.classify(value)) ? "damaged" : undefined;
  }

  /** For a flat list of cells: its fit as a square board, in the notation that suits it best. */
  fitOf(cells: readonly unknown[]): number {
    const shape = squareOf(cells.length);
    if (!shape) return 0;
    const board = new Int32Array(cells.length);
    const fits = this.recognizer
      .notations({ boards: [cells], shape }, this.clues, () => {})
      .map((notation) => {
        this.kind.decode(cells, notation, shape, board);
        return this.recognizer.fit(board, shape, notation);
      });
    return Math.max(...fits);
  }

  /** Whether the value is more than a stub. */
  isBoard(value: unknown): boolean {
    return (this.likeness(value) ?? "stub") !== "stub";
  }

  isCell(token: unknown): boolean {
    return token === this.clues.blank || this.recognizer.isCell(token, this.clues);
  }

  hasBlank(value: unknown): boolean {
    return Array.from(this.#tokenize(value)?.tokens ?? []).some(this.recognizer.isBlank);
  }

  /** Whether these cells are more than blanks. */
  hasSymbol(cells: unknown): boolean {
    const symbols = this.clues.alphabet ?? "123456789";
    return Array.from(String(cells)).some((character) => symbols.includes(character));
  }

  /** The value as a find, if it is half a board or more. */
  sure(value: unknown, path: Path): Find | undefined {
    const tokenized = this.#tokenize(value);
    const seen = tokenized && this.recognizer.classify(tokenized, this.clues, this.bounds.minCells);
    return isSure(seen) ? { ...seen!, path, at: 0, tokens: tokenized!.tokens } : undefined;
  }
}
