// Knight's tour options, resolved into rules for one size of board.
import { areaOf, type Cells, newCells, type Shape, shapeName, type Size, withinLimit } from "./shape.js";
import { slabBoard } from "./slab.js";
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
  /** Allow a tour to stop early. A grid marks the squares that it has not reached with -1, or 0 if it counts from 1. */
  partial?: boolean;
}

export interface TourRules {
  readonly kind: "tour";
  readonly shape: Shape;
  readonly cellCount: number;
  readonly highest: number;
  readonly form: Form;
  /** For messages alone: cells reach the rules counted from 0. */
  readonly base: 0 | 1;
  readonly anyStart: boolean;
  readonly closed: boolean;
  /** Cells then reach the rules counted from 1, with 0 for a square not visited or a step not made. */
  readonly partial: boolean;
  readonly description: string;
}

export function tourRules(
  { form = "grid", base = 0, start = "top-left", closed = false, partial = false }: TourRuleOptions,
  shape: Shape,
): TourRules {
  const cellCount = areaOf(withinLimit("tour", shape));
  const anyStart = oneOf("start", start, starts) === "any";
  return {
    kind: "tour",
    shape,
    cellCount,
    highest: cellCount - Number(!partial),
    form: oneOf("form", form, forms),
    base: oneOf("base", base, [0, 1]),
    anyStart,
    closed,
    partial,
    description: `${shapeName(shape)} ${closed ? "closed " : ""}tours from ${anyStart ? "any square" : "the top left"}${partial ? ", finished or not" : ""}`,
  };
}

export function isKnightMove(from: number, to: number, columns: number): boolean {
  const down = Math.floor(to / columns) - Math.floor(from / columns);
  return Math.abs(down * ((to % columns) - (from % columns))) === 2;
}

/** No step, or no square. */
export const NONE = -1;

/** A tour that repeats no value, in either form and counted from 0. An unfinished one has NONE for the rest. */
export function inForm(wanted: Form, tour: Cells, { form, partial }: Pick<TourRules, "form" | "partial">): Int32Array {
  const entries = slabBoard(tour.length).fill(NONE);
  for (let index = 0; index < tour.length; index++) {
    const value = tour[index]! - Number(partial);
    if (wanted === form) entries[index] = value;
    else if (value !== NONE) entries[value] = index;
  }
  return entries;
}

/** Turns grids into their paths, or paths into their grids. No tour may repeat a value. */
export function invert(tours: ArrayLike<number>, squares = tours.length): Cells {
  const inverse = newCells(squares - 1, tours.length);
  for (let first = 0; first < tours.length; first += squares)
    for (let index = 0; index < squares; index++) inverse[first + tours[first + index]!] = index;
  return inverse;
}
