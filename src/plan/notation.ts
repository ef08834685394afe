// Works out the notation from a sample of boards, whatever layout they came in.
import { GridcheckError } from "../boards/errors.js";
import { bestBy, countOf, inRows } from "../boards/lists.js";
import { ruleFault, rulesFor } from "../boards/rules.js";
import { areaOf, type KindName, newCells, type Shape, shapeName, withinLimit } from "../boards/shape.js";
import { type Form, forms } from "../boards/tour.js";
import { refuse } from "../boards/validate.js";
import type { Request } from "./request.js";
import { decodeBoard, shapeOf } from "../kinds/decode.js";
import { consensus, glance, isBlank, letterIndex, tally, total } from "./finder/finder.js";
import { FROM_ONE, FROM_ZERO, LETTERS, type Notation } from "../kinds/sudoku/symbols.js";
import { numberOf, spell } from "../kinds/spelling.js";

export interface Sample {
  boards: readonly unknown[];
  /** The shape that the layout itself implies. */
  shape?: Shape;
  ownShapes?: boolean;
  /** Whether the columns' names say that they are moves. */
  namesMoves?: boolean;
  packed?: boolean;
}

/** Enough cells to settle an alphabet or a base. */
const MOST_CELLS = 2500;

function inferAlphabet(boards: readonly unknown[], shape: Shape): string | undefined {
  const side = shape.rows;
  const counts = new Map<unknown, number>();
  for (const board of boards) tally(spell(board, "sudoku", areaOf(shape))?.tokens ?? [], counts);
  const occurrences = (symbol = ""): number => total(counts, (token) => String(token).toUpperCase() === symbol);
  const letters = total(counts, (token) => letterIndex(token) >= 0 && !isBlank(token));
  const digits = total(counts, (token) => numberOf(token) > 0);
  // A stray character is damage, so a symbol counts only when it is at least an eighth as common as it should be.
  const isCommon = (count: number, symbols: number): boolean =>
    count > 0 && count * 8 >= ((letters + digits) * symbols) / side;
  if (letters > 0 && !isCommon(digits, Math.min(side, 9)) && side <= LETTERS.length) return LETTERS.slice(0, side);
  if (side <= 9 || side > FROM_ZERO.length) return undefined;
  if (!isCommon(letters, side - 9)) {
    const hasRuns = boards.some((board) => typeof spell(board, "sudoku", areaOf(shape))?.tokens === "string");
    if (!hasRuns) return undefined;
  }
  const [fromOne, fromZero] = [FROM_ONE.slice(0, side), FROM_ZERO.slice(0, side)];
  if (side === FROM_ZERO.length) return fromZero;
  if (letters === 0 || occurrences("0") === 0 || isCommon(occurrences(fromOne.at(-1)), 1)) return fromOne;
  const otherBlanks = total(
    counts,
    (token) => token !== "0" && isBlank(token) && !fromZero.includes(String(token).toUpperCase() || "."),
  );
  if (otherBlanks > 0) return fromZero;
  const choices = `--alphabet ${fromZero} if it is a digit, or --alphabet ${fromOne} if it is a blank`;
  throw new GridcheckError("ambiguous", `0 could be a digit or a blank in these boards: give ${choices}`);
}

/** A tour counted from 1 holds no 0, and reaches one higher. */
function inferBase(boards: readonly unknown[], squares: Notation["squares"]): number {
  const lists = boards.map((board) => Array.from(spell(board, "tour")?.tokens ?? [], numberOf));
  const fromZero = countOf(lists, (numbers) => numbers.includes(0));
  const fromOne = countOf(lists, (numbers) => !numbers.includes(0) && numbers.includes(squares ? 1 : numbers.length));
  return squares !== "algebraic" && fromOne > fromZero ? 1 : 0;
}

function inferFor(sample: Sample, request: Request): Notation {
  const { kind, alphabet, offset = 0, padZeros } = request;
  const boards = sample.boards.slice(0, Math.max(3, MOST_CELLS / (spell(sample.boards[0], kind)?.tokens.length ?? 1)));
  const seen =
    sample.shape && kind === "sudoku"
      ? undefined
      : consensus(boards.map((board) => glance(board, { ...request, shape: undefined })));
  const shape = request.shape ?? (seen?.squares ? seen.shape : (sample.shape ?? seen?.shape));
  if (!shape) {
    const found = seen
      ? `a list of ${seen.cellCount} squares fills no square board`
      : "the size of these boards is unclear";
    throw new GridcheckError("ambiguous", `${found}: give it with --size ${kind === "tour" ? "RxC" : "N"}`);
  }
  const ownShapes = Boolean(sample.ownShapes) && !request.shape && !request.oneShape;
  const common = { kind, shape: withinLimit(kind, shape), ownShapes, packed: sample.packed };
  if (kind === "sudoku") {
    if (alphabet && alphabet.length < shape.rows)
      refuse(`the alphabet has ${alphabet.length} symbols, too few for a ${shapeName(shape)} board`);
    return { ...common, alphabet: alphabet ?? inferAlphabet(boards, shape), offset, padZeros };
  }
  const squares = seen?.squares;
  const offsetFound = squares === "algebraic" ? 0 : (request.base ?? inferBase(boards, squares));
  const inForm = (form: Form): Notation => ({ ...common, form, squares, offset: offsetFound });
  const named = squares || sample.namesMoves ? "path" : "grid";
  if (request.isReference && !squares) {
    // Reading these in the wrong form would hide every overlap, so the form in which they are tours wins.
    return bestBy([request.form ?? named, ...forms].map(inForm), (notation) =>
      countOf(boards, (board) => isTour(board, notation)),
    )!;
  }
  if (squares && request.form === "grid" && !request.isReference)
    refuse("these tours name their squares, so they are paths: leave out --form grid");
  return inForm(squares ? "path" : (request.form ?? named));
}

function isTour(raw: unknown, notation: Notation): boolean {
  const shape = shapeOf(raw, notation);
  const cells = new Int32Array(areaOf(shape));
  return (
    !decodeBoard(raw, notation, shape, cells) &&
    !ruleFault(cells, rulesFor("tour", { form: notation.form, start: "any" }, shape))
  );
}

function isDistinct(values: readonly number[]): boolean {
  return new Set(values).size === values.length;
}

/** Whether a board has the marks of its kind: no repeat in a tour, and none along the rows of a Sudoku with some clues. */
function isTypical(raw: unknown, notation: Notation): boolean {
  const { kind, shape } = notation;
  const cells = newCells(areaOf(shape), areaOf(shape));
  if (decodeBoard(raw, notation, shape, cells) || cells.length < 12) return false;
  if (kind === "tour") return isDistinct([...cells]);
  const rows = inRows(cells, shape.columns).map((row) => row.filter((digit) => digit !== 0));
  return rows.flat().length >= shape.rows && rows.every(isDistinct);
}

const MOST_INSPECTED = 5;

/** The kind of which the first boards are typical, if that is the kind asked for. */
export function isOfKind(sample: Sample, request: Request): boolean {
  try {
    const boards = sample.boards.slice(0, MOST_INSPECTED);
    const notation = inferFor({ ...sample, boards }, request);
    return boards.some((board) => isTypical(board, notation));
  } catch (error) {
    if (error instanceof GridcheckError) return false;
    throw error;
  }
}

export function otherKind({ kind, layout }: Request): Request {
  return { kind: kind === "tour" ? "sudoku" : "tour", layout };
}

export function wrongKind(found: KindName): GridcheckError {
  const boards = found === "tour" ? "knight's tours, not Sudoku boards" : "Sudoku boards, not knight's tours";
  return new GridcheckError("no-boards", `this holds ${boards}: use gridcheck ${found}`);
}

export function inferNotation(sample: Sample, request: Request): Notation {
  const other = otherKind(request);
  if (!isOfKind(sample, request) && isOfKind(sample, other)) throw wrongKind(other.kind);
  return inferFor(sample, request);
}
