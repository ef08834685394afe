// The last phase: how the boards write their cells, whatever layout they came in.
import { countOf } from "../core/lists.js";
import { areaOf, type Shape } from "../core/shape.js";
import type { Notation } from "../puzzles/notation.js";
import type { NotationSample } from "../puzzles/recognizer.js";
import type { Request } from "./request.js";

/** Enough to settle an alphabet or a base. */
const ENOUGH_CELLS = 2500;
const ENOUGH_BOARDS = 3;

/** For tours of which each is a grid or a path, and counts from 0 or 1, as it shows by itself. */
export const OWN_FORMS: Notation = { ownForms: true, form: "path", squares: undefined };

/** The likeliest first. */
export function notationsFor(sample: NotationSample, request: Request, ask: (question: string) => void): Notation[] {
  const boards = sample.boards.slice(0, Math.max(ENOUGH_BOARDS, ENOUGH_CELLS / areaOf(sample.shape)));
  return request.kind.recognizer.notations({ ...sample, boards, isAgainst: request.isAgainst }, request, ask);
}

/** Whether these are written a character a cell, rather than as arrays of numbers. */
export function areText(boards: readonly unknown[], shape: Shape, { kind }: Request): boolean {
  return boards.some((board) => typeof kind.codec.tokenize(board, areaOf(shape))?.tokens === "string");
}

/** Whether the boards that have the right length can be read with no offset, and leave no doubt about it. */
export function fitWithoutOffset(boards: readonly unknown[], shape: Shape, request: Request): boolean {
  let isClear = true;
  const [notation] = notationsFor({ boards, shape }, { ...request, offset: undefined }, () => (isClear = false));
  const cells = new Int32Array(areaOf(shape));
  const codes = boards.map((board) => request.kind.decode(board, notation!, shape, cells)?.code);
  return isClear && countOf(codes, (code) => code === "bad-cell") < countOf(codes, (code) => !code);
}
