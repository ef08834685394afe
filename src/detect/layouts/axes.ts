// What the axes of an array of Sudoku stand for: records, then perhaps samples, a board, and perhaps each cell's classes.
import { GridcheckError } from "../../core/errors.js";
import { countOf, inRows, range, sum } from "../../core/lists.js";
import { MAX_SAMPLES, tooManySamples } from "../../core/samples.js";
import { SMALLEST_AREA, square } from "../../core/shape.js";
import { couldBeCells } from "../../find/classes.js";
import { Finder } from "../../find/finder.js";
import { ByteStream } from "../../io/stream.js";
import { asFlags } from "../../options/mentions.js";
import { rulesFor } from "../../puzzles/index.js";
import type { NpyHeader } from "../../read/npy/header.js";
import { numbersIn } from "../../read/npy/items.js";
import type { NpyFormat } from "../../read/npy/reader.js";
import { product, SAMPLE_ITEMS } from "../arrays.js";
import type { Request } from "../request.js";

export interface Axes extends Pick<NpyFormat, "items" | "columns" | "samples"> {
  side: number;
  classes: number | undefined;
}

/** Each way in which a record of this shape could hold boards. */
function readingsOf(record: readonly number[]): Axes[] {
  return [0, 1].flatMap((before) =>
    [0, 1].flatMap((after): Axes[] => {
      const board = record.slice(before, record.length - after);
      const [items, classes] = [product(board), after ? record.at(-1)! : undefined];
      const side = Math.sqrt(items);
      const isBoard = board.length === 1 ? Number.isInteger(side) : board.length === 2 && board[0] === board[1];
      if (!isBoard || items < SMALLEST_AREA || (classes ?? side) < side) return [];
      return [{ items, columns: board[1], samples: before ? record[0] : undefined, side, classes }];
    }),
  );
}

function inWords({ samples, side, classes }: Axes): string {
  return `${samples ? `${samples} samples of a` : "one"} ${side}x${side} board${classes ? ` with ${classes} classes a cell` : ""}`;
}

/** What picks one reading from among the others. */
function choiceOf(own: Axes, all: readonly Axes[]): string {
  if (all.every((other) => other === own || other.side !== own.side)) return asFlags({ size: own.side });
  return own.samples ? "--samples" : `save it as (N, ${own.items}, ${own.classes})`;
}

/** Scores are fractions or marks, and cells mostly what a board or its tokens may hold. Other whole numbers may be either. */
function suitingValues(all: readonly Axes[], numbers: readonly number[]): readonly Axes[] {
  const holds = ({ side, classes }: Axes): boolean =>
    !classes && countOf(numbers, (number) => number < -1 || number > 2 * side) * 10 <= numbers.length;
  const suiting = all.filter(couldBeCells(numbers) ? holds : ({ classes }) => classes);
  return suiting.length > 0 ? suiting : all;
}

/** Chance alone does not part two readings by so much. */
const CLEARLY_BETTER = 0.05;

/** For a cube of scores, as a convolutional network gives: whether its boards are better with the classes on the first axis. */
function fitsClassesFirst(numbers: readonly number[], side: number, { kind }: Request): boolean {
  const [finder, rules] = [new Finder(kind, {}), rulesFor("sudoku", {}, square(side))];
  const cubes = inRows(numbers.slice(0, numbers.length - (numbers.length % side ** 3)), side ** 3);
  const fit = (cellStride: number, classStride: number): number => {
    const digitAt = (cube: readonly number[], cell: number): number => {
      const scores = range(side).map((each) => cube[cell * cellStride + each * classStride]!);
      return scores.some(Boolean) ? 1 + scores.indexOf(Math.max(...scores)) : 0;
    };
    const boards = cubes.map((cube) => Int32Array.from(range(side ** 2), (cell) => digitAt(cube, cell)));
    // A right board is a Latin square along any axis, so only its boxes tell.
    return sum(boards.map((board) => finder.fitOf([...board]) + Number(!kind.fault(board, rules, {})))) / boards.length;
  };
  return fit(1, side ** 2) > fit(side, 1) + CLEARLY_BETTER;
}

/** Undefined where a record is a board as it stands, or can be nothing else. */
export async function axesOf(
  stream: ByteStream,
  { type, dimensions }: NpyHeader,
  request: Request,
): Promise<Axes | undefined> {
  const given = request.shape ?? request.plan?.size;
  const [record, array] = [dimensions.slice(1), `an array of shape (${dimensions.join(", ")})`];
  const isPlain = ({ samples, classes }: Axes): boolean => !samples && !classes;
  const all = readingsOf(record).filter(({ side }) => request.kind.hasBlanks && (given?.rows ?? side) === side);
  if (all.every(isPlain)) return undefined;

  const { bytes } = await stream.peek(Math.min(SAMPLE_ITEMS, product(dimensions)) * type.bytes);
  const numbers = numbersIn(bytes, type);
  const areCells = couldBeCells(numbers);
  // Digits that would do for a far smaller board are no reason to take the answers for large ones.
  const mayBeSamples =
    request.answers === "solutions" &&
    all.some(({ samples, side }) => samples && numbers.every((number) => number <= side + 1));
  if (all.some(isPlain) && !mayBeSamples && (areCells || !numbers.some(Boolean))) return undefined;
  const told =
    request.samples && request.answers && all.some(({ samples }) => samples)
      ? all.filter(({ samples }) => samples)
      : all;
  const suiting = suitingValues(told, numbers);
  const [axes, rival] = suiting;
  if (rival) {
    const choices = suiting.map((each) => `${inWords(each)} (${choiceOf(each, suiting)})`);
    throw new GridcheckError("ambiguous", `each record of ${array} could be ${choices.join(", or ")}`);
  }
  const { samples, classes, side } = axes!;
  const isCube = !samples && classes === side && record.length === 3;
  if (
    isCube
      ? fitsClassesFirst(numbers, side, request)
      : samples && !classes && !areCells && samples >= side && numbers.some(Boolean)
  )
    throw new GridcheckError(
      "ambiguous",
      `the second axis of ${array} seems to hold classes: make it the last, as numpy.moveaxis(array, 1, -1) does`,
    );
  if (samples && request.answers !== "solutions")
    throw new GridcheckError(
      "ambiguous",
      `each record of ${array} is ${inWords(axes!)}: give it as --solution-file beside its puzzles, or reshape it to (-1, ${record.slice(1).join(", ")})`,
    );
  if ((samples ?? 0) > MAX_SAMPLES) throw tooManySamples(`each record of ${array}`);
  return axes;
}
