// From a tour as it is written to its cells.
import { Damage } from "../../core/codec.js";
import type { Fault } from "../../core/fault.js";
import { commonest } from "../../core/lists.js";
import { areaOf, cellName, type Cells, type Shape, shapeName, squareOf } from "../../core/shape.js";
import { inForm, NONE, tourRules } from "../../core/tour.js";
import { quote } from "../../core/words.js";
import { type Decoder, decodeWith, gridMisfit, tokenizeOrDamage } from "../decode.js";
import type { Notation } from "../notation.js";
import type { BoardCodec } from "../puzzle.js";
import { isBlankWord, numberOf, type Tokenized, tokenizeWith } from "../tokens.js";
import { notClosed, squareNamer, tourFault } from "./faults.js";
import { ALGEBRAIC, tokenizer } from "./tokens.js";

/** How an unfinished tour may mark a square not visited, or a step not made. */
export function isUnvisited(token: unknown): boolean {
  return numberOf(token) === -1 || isBlankWord(token) || /^(?:[.*-]|_+)$/.test(String(token));
}

function squareAt(row: number, column: number, { columns }: Shape): number {
  const isOnBoard = Number.isInteger(row) && row >= 0 && column >= 0 && column < columns;
  return isOnBoard ? row * columns + column : NaN;
}

function tokensAnEntry({ squares }: Notation): number {
  return squares === "coordinates" ? 2 : 1;
}

/** Counted from 0. */
function entryAt(tokens: Tokenized["tokens"], index: number, { squares, base = 0 }: Notation, shape: Shape): number {
  if (!squares) return numberOf(tokens[index]) - base;
  if (squares === "coordinates")
    return squareAt(numberOf(tokens[2 * index]) - base, numberOf(tokens[2 * index + 1]) - base, shape);
  const match = ALGEBRAIC.exec(String(tokens[index]));
  return match ? squareAt(shape.rows - Number(match[2]), match[1]!.toLowerCase().charCodeAt(0) - 97, shape) : NaN;
}

function decoderFor(notation: Notation, shape: Shape): Decoder {
  const { form, squares, base = 0, partial } = notation;
  const area = areaOf(shape);
  const width = tokensAnEntry(notation);
  return {
    highest: area - Number(!partial),
    misfit(tokenized) {
      const entries = tokenized.tokens.length / width;
      const odd = width === 1 ? -1 : (tokenized.rows?.findIndex((length) => length !== 2) ?? -1);
      if (odd >= 0 || entries % 1 !== 0)
        return `square ${odd >= 0 ? odd + 1 : Math.ceil(entries)} of the path is not a (row, column) pair`;
      const flat = width === 1 ? tokenized : { tokens: tokenized.tokens.slice(entries) };
      const stopsEarly = partial && form === "path" && !flat.rows && entries < area;
      return stopsEarly ? undefined : gridMisfit(flat, shape);
    },
    cell(tokens, index) {
      const entry = entryAt(tokens, index, notation, shape);
      if (!partial) return entry;
      if (entry >= NONE) return entry + 1;
      return isUnvisited(tokens[width * index]) && isUnvisited(tokens[width * index + width - 1]) ? 0 : NaN;
    },
    badCell(tokens, index) {
      const token = quote(width === 2 ? tokens.slice(2 * index, 2 * index + 2) : tokens[index]);
      const span = `from ${base} to ${area - 1 + base}`;
      if (form !== "path")
        return { message: `${cellName(index, shape)} holds ${token}, which is not a step ${span}`, cells: [index] };
      const wanted = squares ? `of the ${shapeName(shape)} board` : span;
      return { message: `step ${index + base} is ${token}, which is not a square ${wanted}` };
    },
  };
}

/** A path that names its first square again at the end is one tour, and claims to be closed. */
function decodeTokens(
  tokenized: Tokenized | Damage,
  notation: Notation,
  shape: Shape,
  board: Cells,
): Fault | undefined {
  const decoder = decoderFor(notation, shape);
  if (tokenized instanceof Damage || notation.form !== "path") return decodeWith(decoder, tokenized, board);
  const { tokens, rows } = tokenized;
  const width = tokensAnEntry(notation);
  const at = (index: number): number => entryAt(tokens, index, notation, shape);
  if (tokens.length !== (board.length + 1) * width || at(0) !== at(board.length))
    return decodeWith(decoder, tokenized, board);
  const open = { tokens: tokens.slice(0, -width), rows: rows?.slice(0, -1) };
  return (
    decodeWith(decoder, open, board) ?? notClosed(at(board.length - 1), at(0), shape, squareNamer(notation, shape))
  );
}

/** How one tour is written, where those beside it may be written otherwise. */
function ownNotation({ tokens, rows }: Tokenized, notation: Notation): Notation {
  if (ALGEBRAIC.test(String(tokens[0]))) return { ...notation, squares: "algebraic" };
  const zeros = Array.from(tokens).filter((token) => numberOf(token) === 0).length;
  if (rows?.[0] === 2) return { ...notation, squares: "coordinates", base: zeros > 0 ? 0 : 1 };
  return { ...notation, squares: undefined, form: "grid", base: zeros === 1 ? 0 : 1 };
}

/** A grid has its rows, a path its squares, and any other list is square. */
function filledBy(tokenized: Tokenized, shared: Notation): Shape | undefined {
  const { tokens, rows } = tokenized;
  const notation = shared.ownForms ? ownNotation(tokenized, shared) : shared;
  if (!notation.squares && rows) return { rows: rows.length, columns: commonest(rows) || 1 };
  const length = tokens.length / tokensAnEntry(notation);
  const parts = Array.from(tokens).flatMap(
    (token) => ALGEBRAIC.exec(String(token))?.slice(1).toReversed() ?? String(token),
  );
  const [height = 0, width = 0] = [0, 1].map((axis) => new Set(parts.filter((_, at) => at % 2 === axis)).size);
  const isSpanned = notation.squares && width > 0 && [length, length - 1].includes(height * width);
  return isSpanned
    ? { rows: height, columns: width }
    : (squareOf(length) ?? (notation.form === "path" ? squareOf(length - 1) : undefined));
}

/** A grid among paths becomes one. If it has a step twice it has no path, and gets one that repeats its squares. */
function decodeAsPath(tokenized: Tokenized, own: Notation, shape: Shape, board: Cells): Fault | undefined {
  const malformed = decodeTokens(tokenized, own, shape, board);
  if (malformed) return malformed;
  const rules = tourRules(own, shape);
  const fault = tourFault(board, rules);
  const isRepeated = fault?.code === "repeated-value";
  inForm("path", board, rules).forEach((square, step) => {
    board[step] = (isRepeated ? 0 : square) + Number(rules.partial);
  });
  return isRepeated ? fault : undefined;
}

export function decode(raw: unknown, notation: Notation, shape: Shape, board: Cells): Fault | undefined {
  const tokenized = tokenizeOrDamage(tokenizer, raw, board.length);
  if (!notation.ownForms || tokenized instanceof Damage) return decodeTokens(tokenized, notation, shape, board);
  const own = ownNotation(tokenized, notation);
  return (own.form === "grid" ? decodeAsPath : decodeTokens)(tokenized, own, shape, board);
}

export const codec: BoardCodec = {
  highest: (shape, { partial } = {}) => areaOf(shape) - Number(!partial),
  tokenize: (raw, cellCount) => tokenizeWith(tokenizer, raw, cellCount),
  allows: () => true,
  filledBy,
  bulk({ squares, base = 0, partial, anySize, ownForms }) {
    if (!squares) return partial ? { offset: base - 1, blanks: [-1, NaN] } : { offset: base };
    // Where sizes are mixed, the squares that a path names say what board it is on.
    return squares === "algebraic" && !partial && !anySize && !ownForms ? { isAlgebraic: true } : undefined;
  },
};
