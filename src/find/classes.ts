// A field of a record that gives each cell a score for each digit, as a model's logits and one-hot labels do.
import type { Field } from "../core/fields.js";
import { inRows, range } from "../core/lists.js";
import { MIN_SIDE } from "../core/shape.js";
import { isRow } from "../core/values.js";
import { cellOfClasses, type ItemType } from "../engine/items.js";
import { embedded } from "../io/json/embedded.js";
import { isFraction, numberOf } from "../puzzles/tokens.js";

/** Besides the digits, a model's tokens may have a blank, padding and a mask. */
export const MAX_OTHER_CLASSES = 3;

const DOUBLE: ItemType = { family: "float", bytes: 8, bigEndian: false };

interface Scores {
  numbers: number[];
  side: number;
  classes: number;
}

/** Masks and flags hold only 0 and 1, and measurements are mostly fractions. */
export function couldBeCells(numbers: readonly number[]): boolean {
  let [whole, fractions] = [0, 0];
  for (const number of numbers) {
    if (Number.isInteger(number)) whole += Number(Math.abs(number) > 1);
    else fractions += Number(Number.isFinite(number));
  }
  return whole > 0 && whole >= fractions;
}

function lengthsOf(value: unknown): number[] {
  return isRow(value) ? [value.length, ...lengthsOf(value[0])] : [];
}

/** False unless every list is as long as `lengths` says, and holds numbers at the bottom. */
function gather(value: unknown, lengths: readonly number[], depth: number, numbers: number[]): boolean {
  if (depth === lengths.length) {
    numbers.push(typeof value === "boolean" ? Number(value) : numberOf(value));
    return !isRow(value) && typeof value !== "string";
  }
  if (!isRow(value) || value.length !== lengths[depth]) return false;
  for (let at = 0; at < value.length; at++) if (!gather(value[at], lengths, depth + 1, numbers)) return false;
  return true;
}

/** A flat list does not show how many classes it has, but its length allows only one count that is near the side. */
function sideOf(lengths: readonly number[]): number | undefined {
  const [first = 0, second] = lengths;
  if (lengths.length === 3) return first === second ? first : undefined;
  if (lengths.length === 2) return Math.sqrt(first);
  return lengths.length === 1
    ? range(MAX_OTHER_CLASSES + 1)
        .map((fewer) => Math.floor(Math.cbrt(first)) - fewer)
        .find((side) => first % side ** 2 === 0 && first / side ** 2 - side <= MAX_OTHER_CLASSES)
    : undefined;
}

function scoresIn(value: unknown): Scores | undefined {
  const lengths = lengthsOf(value);
  const [side = 0, numbers] = [sideOf(lengths), [] as number[]];
  if (!Number.isInteger(side) || side < MIN_SIDE || !gather(value, lengths, 0, numbers)) return undefined;
  const classes = numbers.length / side ** 2;
  return classes >= side ? { numbers, side, classes } : undefined;
}

/** Those of each answer, where the value lists several. */
function scoresOfEach(value: unknown): Scores[] | undefined {
  const samples = isRow(value) ? Array.from(value, scoresIn) : [];
  return samples.length > 0 && samples.every((each) => each !== undefined) ? samples : undefined;
}

export type ClassesShown = Pick<Field, "hasClasses" | "hasSamples">;

/** `areScores` says that the field's name leaves no doubt, so that any numbers and any count of classes will do. */
export function classesShown(written: unknown, areScores: boolean): ClassesShown | undefined {
  const value = embedded(written);
  const own = scoresIn(value);
  const [scores] = own ? [own] : (scoresOfEach(value) ?? []);
  if (!scores) return undefined;
  const { numbers, side, classes } = scores;
  const isMarked = numbers.includes(1) || numbers.some(isFraction);
  const hasAxis = lengthsOf(value).length > (own ? 1 : 2);
  const isShown = areScores || (hasAxis && classes - side <= MAX_OTHER_CLASSES && isMarked && !couldBeCells(numbers));
  return isShown ? { hasClasses: true, ...(!own && { hasSamples: true }) } : undefined;
}

/** As many classes as digits are the digits, whatever the offset. */
export function lowestClass(classes: number, side: number, offset = 0): number {
  return classes === side ? 1 + offset : 0;
}

/** The board that the scores stand for. Any other value comes back as it is. */
export function boardOfClasses(value: unknown, offset: number | undefined): unknown {
  const scores = scoresIn(embedded(value));
  if (!scores) return value;
  const { numbers, side, classes } = scores;
  const lowest = lowestClass(classes, side, offset);
  const view = new DataView(Float64Array.from(numbers).buffer);
  const cells = range(side ** 2).map((cell) => cellOfClasses(view, cell, DOUBLE, { count: classes, lowest }));
  return inRows(cells, side);
}
