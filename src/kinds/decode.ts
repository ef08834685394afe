// A board field to cells, or to the reason why it cannot be read.
import type { Fault } from "../boards/fault.js";
import {
  areaOf,
  BAD_VALUE,
  cellName,
  type Cells,
  highestValue,
  type Shape,
  shapeName,
  square,
  withinLimit,
} from "../boards/shape.js";
import { plural, quote } from "../boards/words.js";
import { FROM_ONE, type Notation, symbolArray } from "./sudoku/symbols.js";
import { ALGEBRAIC, isBlankWord, isList, isRow, numberOf, SCIENTIFIC, spell, type Spelling } from "./spelling.js";

/** Stands in for a field when its reader already knows what is wrong. */
export class Damage implements Fault {
  readonly code: "bad-record" | "wrong-length";
  readonly message: string;

  constructor(code: Damage["code"], message: string) {
    this.code = code;
    this.message = message;
  }
}

/** The shape of a record whose first board is `raw`. */
export function shapeOf(raw: unknown, { kind, shape, ownShapes, squares }: Notation): Shape {
  if (!ownShapes || squares || !isList(raw)) return shape;
  const length = isRow(raw[0]) ? raw[0].length : 0;
  if (length === 0 || !raw.every((row) => isRow(row) && row.length === length)) return shape;
  if (kind === "tour") return withinLimit(kind, { rows: raw.length, columns: length });
  return raw.length === length && length >= 4 ? withinLimit(kind, square(length)) : shape;
}

function hasLostZeros(raw: unknown, cellCount: number): raw is string {
  return typeof raw === "string" && raw.length < cellCount && /^(?:0|[1-9]\d*)$/.test(raw);
}

function lengthDamage(raw: unknown, { tokens, rows }: Spelling, notation: Notation, shape: Shape): Damage | undefined {
  const expected = notation.squares === "coordinates" ? { rows: areaOf(shape), columns: 2 } : shape;
  const board = `each ${shapeName(shape)} board`;
  const ragged = rows?.findIndex((length) => length !== expected.columns) ?? -1;
  if (rows && ragged >= 0) {
    if (expected !== shape)
      return new Damage("wrong-length", `square ${ragged + 1} of the path is not a (row, column) pair`);
    return new Damage(
      "wrong-length",
      `row ${ragged + 1} has ${plural(rows[ragged]!, "cell")}, but ${board} has ${shape.columns}`,
    );
  }
  if (tokens.length === areaOf(expected)) return undefined;
  if (rows && expected === shape)
    return new Damage("wrong-length", `${plural(rows.length, "row")}, but ${board} has ${shape.rows}`);
  if (typeof raw === "string" && SCIENTIFIC.test(raw)) {
    return new Damage(
      "wrong-length",
      `a spreadsheet turned the board into ${raw}, scientific notation, and its digits are lost`,
    );
  }
  const found = plural(expected === shape ? tokens.length : Math.floor(tokens.length / 2), "cell");
  const cause =
    notation.kind === "sudoku" && hasLostZeros(raw, areaOf(shape)) && raw.length * 2 > areaOf(shape)
      ? "; leading zeros may have been lost"
      : "";
  return new Damage("wrong-length", `${found}, but ${board} has ${areaOf(shape)}${cause}`);
}

function readDigit(token: unknown, { alphabet, offset, packed }: Notation, symbols: Int16Array): number {
  if (typeof token === "string" && token.length === 1) return symbols[token.charCodeAt(0)] ?? NaN;
  if (typeof token !== "number" && typeof token !== "bigint" && isBlankWord(token)) return 0;
  const number = numberOf(token);
  if (number === -1 && !packed) return 0;
  return alphabet === undefined || FROM_ONE.startsWith(alphabet) ? number - offset : NaN;
}

function squareAt(row: number, column: number, { columns }: Shape): number {
  return Number.isInteger(row) && row >= 0 && column >= 0 && column < columns ? row * columns + column : NaN;
}

function readStepOrSquare(
  tokens: Spelling["tokens"],
  index: number,
  { squares, offset }: Notation,
  shape: Shape,
): number {
  if (!squares) return numberOf(tokens[index]) - offset;
  if (squares === "coordinates")
    return squareAt(numberOf(tokens[2 * index]) - offset, numberOf(tokens[2 * index + 1]) - offset, shape);
  const match = ALGEBRAIC.exec(String(tokens[index]));
  return match ? squareAt(shape.rows - Number(match[2]), match[1]!.toLowerCase().charCodeAt(0) - 97, shape) : NaN;
}

function badCell(index: number, tokens: Spelling["tokens"], notation: Notation, shape: Shape): Fault {
  const { kind, form, squares, offset, alphabet } = notation;
  const token = squares === "coordinates" ? tokens.slice(2 * index, 2 * index + 2) : tokens[index];
  const span = `${kind === "sudoku" ? 1 + offset : offset} to ${highestValue(kind, shape) + offset}`;
  if (form === "path") {
    const wanted = squares ? `a square of the ${shapeName(shape)} board` : `a square from ${span}`;
    return { code: "bad-cell", message: `step ${index + offset} is ${quote(token)}, which is not ${wanted}` };
  }
  const symbol = alphabet ? `one of ${alphabet.slice(0, shape.rows)}` : `a digit from ${span}`;
  const wanted = kind === "tour" ? `a step from ${span}` : `a blank or ${symbol}`;
  return {
    code: "bad-cell",
    message: `${cellName(index, shape)} holds ${quote(token)}, which is not ${wanted}`,
    cells: [index],
  };
}

function unreadable(raw: unknown): Damage {
  if (raw instanceof Damage) return raw;
  if (raw === undefined || raw === null)
    return new Damage("bad-record", `the board is ${raw === null ? "null" : "missing"}`);
  const cause = typeof raw === "number" ? ": a board stored as one number loses its digits" : "";
  return new Damage("bad-record", `found ${quote(raw)} in place of a board${cause}`);
}

/** The commonest field by far, in a loop of its own that V8 compiles well. False unless each character is a cell. */
function decodeSymbols(text: string, symbols: Int16Array, highest: number, board: Cells): boolean {
  if (text.length !== board.length) return false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const value = code < symbols.length ? symbols[code]! : -1;
    if (value < 0 || value > highest) return false;
    board[index] = value;
  }
  return true;
}

/** Fills `board`, with BAD_VALUE wherever a cell cannot be read. Returns the first thing wrong, if the record is malformed. */
export function decodeBoard(raw: unknown, notation: Notation, shape: Shape, board: Cells): Fault | undefined {
  const symbols = notation.kind === "sudoku" ? symbolArray(notation) : undefined;
  const highest = highestValue(notation.kind, shape);
  if (symbols && typeof raw === "string" && decodeSymbols(raw, symbols, highest, board)) return undefined;
  const text = notation.padZeros && hasLostZeros(raw, board.length) ? raw.padStart(board.length, "0") : raw;
  const spelling = text === "" ? undefined : spell(text, notation.kind, board.length);
  const damage = spelling ? lengthDamage(text, spelling, notation, shape) : unreadable(text === "" ? undefined : text);
  if (damage || !spelling) {
    board.fill(BAD_VALUE);
    return damage;
  }
  const { tokens } = spelling;
  let firstBad = -1;
  for (let index = 0; index < board.length; index++) {
    const value = symbols
      ? readDigit(tokens[index], notation, symbols)
      : readStepOrSquare(tokens, index, notation, shape);
    const isCell = Number.isInteger(value) && value >= 0 && value <= highest;
    board[index] = isCell ? value : BAD_VALUE;
    if (!isCell && firstBad < 0) firstBad = index;
  }
  return firstBad < 0 ? undefined : badCell(firstBad, tokens, notation, shape);
}
