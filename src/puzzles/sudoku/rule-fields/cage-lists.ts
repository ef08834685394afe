// A list of killer cages, which shows the size of its board.
import { tried } from "../../../core/errors.js";
import { sum } from "../../../core/lists.js";
import { areaOf, MIN_SIDE, type Shape, square, squareOf } from "../../../core/shape.js";
import { isList } from "../../../core/values.js";
import { embedded } from "../../../io/json/embedded.js";
import type { Match } from "../../recognizer.js";
import { cellsOfCage, listedCages, sumOfCage } from "../rules/cages.js";

const SIDES_OF_KILLERS = [9, 16];

export function shapeCovered(cages: readonly unknown[]): Shape | undefined {
  const shape = squareOf(sum(cages.map((cage) => cellsOfCage(cage)?.length ?? 0)));
  return shape && shape.rows >= MIN_SIDE ? shape : undefined;
}

export function cagesFit(cages: unknown, side: number): boolean {
  return isList(tried(() => listedCages(cages, side)));
}

/** Cages that cover a board show its size. Others are taken for those of the first usual size that they fit. */
function shapeUnder(cages: readonly unknown[]): Shape {
  const sides = [shapeCovered(cages)?.rows ?? [], SIDES_OF_KILLERS].flat();
  return square(sides.find((side) => cagesFit(cages, side)) ?? sides[0]!);
}

/** A list of cages stands for an empty board. */
export function classifyCages(value: unknown, known: Shape | undefined): Match | undefined {
  const cages = typeof value === "string" && !/^\s*\[\s*\{/.test(value) ? undefined : embedded(value);
  if (!isList(cages) || !cellsOfCage(cages[0]) || sumOfCage(cages[0]) === undefined) return undefined;
  const shape = known ?? shapeUnder(cages);
  return { likeness: "whole", cellCount: areaOf(shape), shape, isCages: true };
}
