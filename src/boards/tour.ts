// Knight's tour options, resolved into rules for one size of board.
import { areaOf, type Cells, newCells, type Shape, shapeName, type Size, withinLimit } from "./shape.js";
import { oneOf } from "./validate.js";

export const forms = ["grid", "path"] as const;
export type Form = (typeof forms)[number];
export const starts = ["top-left", "any"] as const;

export interface TourRuleOptions {
  size?: Size;
  /** A grid holds each square's step. A path lists the squares in order, each as row * columns + column. */
  form?: Form;
  /** The number of the first step or square. */
  base?: 0 | 1;
  start?: (typeof starts)[number];
  /** Require a knight's move from the last square to the first. */
  closed?: boolean;
}

export interface TourRules {
  readonly kind: "tour";
  readonly shape: Shape;
  readonly cellCount: number;
  readonly highest: number;
  readonly form: Form;
  /** For messages alone: cells reach the rules counted from 0. */
  readonly base: number;
  readonly anyStart: boolean;
  readonly closed: boolean;
  readonly description: string;
}

export function tourRules(
  { form = "grid", base = 0, start = "top-left", closed = false }: TourRuleOptions,
  shape: Shape,
): TourRules {
  const cellCount = areaOf(withinLimit("tour", shape));
  const anyStart = oneOf("start", start, starts) === "any";
  return {
    kind: "tour",
    shape,
    cellCount,
    highest: cellCount - 1,
    form: oneOf("form", form, forms),
    base: oneOf("base", base, [0, 1]),
    anyStart,
    closed,
    description: `${shapeName(shape)} ${closed ? "closed " : ""}tours from ${anyStart ? "any square" : "the top left"}`,
  };
}

export function isKnightMove(from: number, to: number, columns: number): boolean {
  const down = Math.floor(to / columns) - Math.floor(from / columns);
  return Math.abs(down * ((to % columns) - (from % columns))) === 2;
}

/** Turns a grid into its path, or a path into its grid. The tour must repeat no value. */
export function invert(tour: ArrayLike<number>): Cells {
  const inverse = newCells(tour.length - 1, tour.length);
  for (let index = 0; index < tour.length; index++) inverse[tour[index]!] = index;
  return inverse;
}
