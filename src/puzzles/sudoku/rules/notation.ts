// The parts that rules are written with.
import type { Constraint, Point } from "../../../core/constraint.js";
import { GridcheckError } from "../../../core/errors.js";
import { rowAndColumn } from "../../../core/fault.js";
import { square } from "../../../core/shape.js";
import { refuse } from "../../../core/validate.js";
import { isList, isObject } from "../../../core/values.js";
import { quote } from "../../../core/words.js";
import type { Rule, Unnamed } from "./rule.js";

/** In one line or list. No published rule comes near it, and some take room by the square of their length. */
const MAX_CELLS_IN_LIST = 512;

export type Item = Partial<Record<string, unknown>>;

/** For what may be sound, but is not known here. */
export function notUnderstood(reason: string): never {
  throw new GridcheckError("unsupported", reason);
}

/** NaN for what is no whole number. */
export function wholeOf(value: unknown): number {
  const isNumeral = typeof value === "bigint" || (typeof value === "string" && /^\d+$/.test(value));
  const number = isNumeral ? Number(value) : value;
  return Number.isInteger(number) && (number as number) >= 0 ? (number as number) : NaN;
}

/** Undefined where a clue is left open. */
export function clueIn({ value }: Item): number | undefined {
  const written = typeof value === "string" ? value.trim() : (value ?? "");
  if (written === "" || written === "?") return undefined;
  return Number.isNaN(wholeOf(written)) ? notUnderstood(`${quote(value)} is no whole number`) : wholeOf(written);
}

const CELL_NAME = /^\s*r(\d+)c(\d+)\s*$/i;

/** Undefined for what is not written like "R1C1". */
export function pointNamed(name: unknown): Point | undefined {
  const found = typeof name === "string" ? CELL_NAME.exec(name) : null;
  return found ? [Number(found[1]) - 1, Number(found[2]) - 1] : undefined;
}

export function nameOfPoint([row, column]: Point): string {
  return `R${row + 1}C${column + 1}`;
}

export function namesOf(cells: readonly number[], side: number): string[] {
  return cells.map((cell) => nameOfPoint(rowAndColumn(cell, square(side))));
}

/** Writes a constraint as an item of the list under `key`, which is the rule's name unless it is given. */
export function asItem(
  item: (names: string[], constraint: Constraint, side: number) => Item,
  key?: string,
): Rule["write"] {
  return (constraint, { side }) => ({
    [key ?? constraint.rule]: [item(namesOf(constraint.cells, side), constraint, side)],
  });
}

/** f-puzzles has each clue as text, and none where the rule's usual one holds. */
export function clueOf(value: number | undefined, usual?: number): Item {
  return value === usual ? {} : { value: String(value) };
}

export function isOnBoard([row, column]: Point, side: number): boolean {
  return row >= 0 && row < side && column >= 0 && column < side;
}

export function pointIn(name: unknown): Point {
  if (name === undefined) notUnderstood('one has no "cell"');
  return pointNamed(name) ?? notUnderstood(`${quote(name)} is not a cell's name, such as "R1C1"`);
}

export function cellIn(name: unknown, side: number): number {
  const point = pointIn(name);
  if (!isOnBoard(point, side)) refuse(`${quote(name)} is no cell of a ${side}x${side} board`);
  return point[0] * side + point[1];
}

export function listIn(item: Item, key: string): readonly unknown[] {
  return isList(item[key]) ? item[key] : notUnderstood(`${quote(item)} lists no "${key}"`);
}

export function cellsIn(names: unknown, side: number): number[] {
  if (!isList(names)) notUnderstood(`${quote(names)} is no list of cells`);
  if (names.length > MAX_CELLS_IN_LIST) refuse(`one lists more than ${MAX_CELLS_IN_LIST} cells`);
  return names.map((name) => cellIn(name, side));
}

/** In reading order, and each once. */
export function asSet(cells: readonly number[]): number[] {
  return [...new Set(cells)].sort((a, b) => a - b);
}

/** Reads a list of objects. A constraint with no cells demands nothing. */
export function eachItem(
  read: (item: Item, side: number) => Unnamed | Unnamed[],
): (value: unknown, side: number) => Unnamed[] {
  return (value, side) => {
    if (!isList(value) || !value.every(isObject)) notUnderstood(`${quote(value)} is no list of objects`);
    return value.flatMap((item) => read(item, side)).filter(({ cells }) => cells.length > 0);
  };
}

export function isOn(value: unknown): boolean {
  return typeof value === "string"
    ? /^(?:t|true|y|yes|1|1\.0)$/i.test(value)
    : value === true || value === 1 || value === 1n;
}

/** Reads a rule that holds for the whole board. */
export function wholeBoard(value: unknown): Unnamed[] {
  return isOn(value) ? [{ cells: [] }] : notUnderstood(`${quote(value)} is neither true nor false`);
}

export const SWITCH: Pick<Rule, "isSwitch" | "read" | "write"> = {
  isSwitch: true,
  read: wholeBoard,
  write: ({ rule }) => ({ [rule.replace("-", "")]: true }),
};

/** The entry that a word of the input names, if any. */
export function entryFor<Entry>(table: Readonly<Record<string, Entry>>, word: unknown): Entry | undefined {
  return typeof word === "string" && Object.hasOwn(table, word) ? table[word] : undefined;
}
