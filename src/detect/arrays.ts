// Among other files, whether an array is one of boards, or of something that goes with them.
import { isBoardName, namesAnswer, namesScores } from "../core/field-names.js";
import { countOf, inRows, range, sum } from "../core/lists.js";
import { areaOf, type Shape, SMALLEST_AREA, squareOf } from "../core/shape.js";
import { couldBeCells, MAX_OTHER_CLASSES } from "../find/classes.js";
import { Finder } from "../find/finder.js";
import type { ByteStream } from "../io/stream.js";
import { EMPTY_FIT, MIN_CLUE_SHARE } from "../puzzles/recognizer.js";
import type { NpyDeclaration } from "../read/npy/header.js";
import { bytesAString, numbersIn, numberType } from "../read/npy/items.js";
import type { Request } from "./request.js";

export interface ArrayFile extends NpyDeclaration {
  /** Without its folder or its ending. */
  name: string;
  /** At the start of the header. */
  stream: ByteStream;
  /** The length of each array of many rows that lies beside it. */
  recordCounts(): Promise<readonly number[]>;
}

export const SAMPLE_ITEMS = 16 * 1024;
const RECORDS_INSPECTED = 8;
/** A number, a square or a move for each record. */
const WIDEST_NOTE = 3;

export function product(lengths: readonly number[]): number {
  return lengths.reduce((a, b) => a * b, 1);
}

/** The areas of the boards that its last axis, or its last two, could hold. */
export function boardAreas(dimensions: readonly number[], shape: Shape | undefined): number[] {
  const [rows = 1, columns = 0] = [dimensions.at(-2), dimensions.at(-1)];
  const isArea = (area: number): boolean => area >= SMALLEST_AREA && squareOf(area) !== undefined;
  const given = [columns, rows * columns].filter((area) => shape && area === areaOf(shape));
  return [...given, ...[columns, rows === columns ? rows * columns : 0].filter(isArea)];
}

/** Boards with an axis for the digit. One-hot cells mark at most one class, where pencil marks have more. Only a name tells logits from other measurements. */
function hasClasses({ name, dimensions }: ArrayFile, numbers: readonly number[]): boolean {
  const classes = dimensions.at(-1)!;
  const sides = boardAreas(dimensions.slice(0, -1), undefined).map(Math.sqrt);
  const most = namesScores(name) ? Infinity : MAX_OTHER_CLASSES;
  if (!sides.some((side) => classes >= side && classes - side <= most)) return false;
  if (numbers.some((number) => number !== 0 && number !== 1))
    return namesScores(name) || /^(?:pred[a-z]*|outputs?)$/i.test(name);
  return numbers.includes(1) && inRows(numbers, classes).every((cell) => sum(cell) <= 1);
}

/** Even a wrong board has this much. */
const MIN_FIT = 0.5;

/** Boards in a shape that cannot be read as it is: cut, joined, or with an id before each. */
function showsBoards(dimensions: readonly number[], numbers: number[], finders: readonly Finder[]): boolean {
  const isBoard = (value: unknown): boolean =>
    finders.some((each) => {
      const { likeness, cellCount = 0 } = each.classify(value) ?? {};
      return (likeness === "whole" || likeness === "damaged") && cellCount >= each.recognizer.minCells;
    });
  return range(dimensions.length).some((axis) =>
    inRows(numbers, product(dimensions.slice(axis)))
      .slice(0, RECORDS_INSPECTED)
      .some(
        (cells) => isBoard(cells) || (axis === dimensions.length - 2 && isBoard(inRows(cells, dimensions.at(-1)!))),
      ),
  );
}

/** Too like a board to be anything else. Any shuffled index is like a tour, and any few digits like a small Sudoku. */
function isUnmistakable(cells: readonly number[], finder: Finder): boolean {
  const hasEnough = cells.length > SMALLEST_AREA && countOf(cells, Boolean) >= cells.length * MIN_CLUE_SHARE;
  return hasEnough && finder.isBoard(cells) && finder.fitOf(cells) > EMPTY_FIT;
}

async function looksLikeBoards(array: ArrayFile, numbers: number[], finder: Finder): Promise<boolean> {
  const { name, description, dimensions, isFortran } = array;
  const { shape } = finder.clues;
  const areas = boardAreas(dimensions, shape);
  if (hasClasses(array, numbers)) return true;
  // Empty boards may come first. In Fortran order the sample may be all first cells, as of tours from one square.
  // And a model may give one answer for every cell.
  const filler = isFortran || namesAnswer(name) ? numbers[0] : 0;
  const isUntold = dimensions.length > 1 && numbers.every((number) => number === filler);
  if (!couldBeCells(numbers)) return isUntold && areas.length > 0 && !description.endsWith("b1");

  const usual = finder.sized(shape ?? finder.kind.usualShape);
  const usualArea = areaOf(usual.clues.shape!);
  // Twice the highest cell leaves room for tokens. At the usual size, a few codes of any height will do.
  const suits = (area: number): boolean => {
    const most = 2 * finder.recognizer.highest(area, finder.clues);
    const isMostlyLow = countOf(numbers, (number) => number > most) * 2 < numbers.length;
    return isMostlyLow || (area === usualArea && dimensions.length > 1 && new Set(numbers).size <= most);
  };
  if (!areas.some(suits)) return showsBoards(dimensions, numbers, [finder, usual]);
  if (dimensions.length > 1 || (await array.recordCounts()).length === 0) return true;
  if (finder.isBoard(numbers) && finder.fitOf(numbers) >= MIN_FIT) return true;
  return numbers.length > usualArea && showsBoards(dimensions, numbers, [usual]);
}

/** True also for one that could hold boards and cannot be read, so that opening it says why. */
export async function holdsBoards(array: ArrayFile, request: Request): Promise<boolean> {
  const { name, description, dimensions, length, stream } = array;
  const [count = 0] = dimensions;
  // The guard can see into strings.
  if (count * product(dimensions) === 0 || bytesAString(description) !== undefined) return false;
  const finder = new Finder(request.kind, { ...request, shape: request.shape ?? request.plan?.size });
  const isNamed = isBoardName(name) || /^(?:board|grid|sudoku|tour)s?$/i.test(name);
  const type = numberType(description);
  if (!type) return isNamed || (dimensions.length > 1 && boardAreas(dimensions, finder.clues.shape).length > 0);

  const { bytes } = await stream.peek(length + Math.min(SAMPLE_ITEMS, product(dimensions)) * type.bytes);
  const numbers = numbersIn(bytes.subarray(length), type);
  if (!isNamed && !(await looksLikeBoards(array, numbers, finder))) return false;
  return hasRecords(array) || isUnmistakable(numbers, finder) || !(await array.recordCounts()).includes(count);
}

/** Whether it has rows that a narrower array could be notes on. */
export function hasRecords({ dimensions: [, ...record] }: NpyDeclaration): boolean {
  return product(record) > WIDEST_NOTE;
}
