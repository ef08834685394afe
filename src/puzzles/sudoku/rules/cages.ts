// Killer cages: how people write them, and what their sums allow.
import type { Constraint, Point } from "../../../core/constraint.js";
import { sum } from "../../../core/lists.js";
import { refuse } from "../../../core/validate.js";
import { plural, quote } from "../../../core/words.js";
import { nameAt } from "./geometry.js";
import { asItem, clueIn, clueOf, isOnBoard, type Item, pointNamed, wholeOf } from "./notation.js";
import type { Rule } from "./rule.js";

export const MAX_CAGED_CELLS = 100_000;

export function cellsOfCage(written: unknown): unknown[] | undefined {
  const cells = (written as Item | null)?.cells ?? (written as Item | null)?.indices;
  return Array.isArray(cells) ? cells : ArrayBuffer.isView(cells) ? Array.from(cells as Uint8Array) : undefined;
}

export function sumOfCage(written: unknown): unknown {
  return (written as Item).sum ?? (written as Item).value ?? (written as Item).result;
}

/** Undefined for a cell that is no pair. */
function pairOf(cell: unknown): Point | undefined {
  if (typeof cell === "string") return /^\d+[-,]\d+$/.test(cell) ? pairOf(cell.split(/\D/)) : undefined;
  if (Array.isArray(cell)) return cell.length === 2 ? [wholeOf(cell[0]), wholeOf(cell[1])] : undefined;
  if (typeof cell !== "object" || cell === null) return undefined;
  const { row, r, col, column, c } = cell as Item;
  return [wholeOf(row ?? r), wholeOf(col ?? column ?? c)];
}

/** What the first row and column are called in these cages. Undefined if no cell is a pair. */
export function baseOfCages(cages: readonly unknown[]): 0 | 1 | undefined {
  let base: 1 | undefined;
  for (const written of cages) {
    for (const cell of cellsOfCage(written) ?? []) {
      const pair = pairOf(cell);
      if (pair?.includes(0)) return 0;
      if (pair) base = 1;
    }
  }
  return base;
}

/** NaN for what names no cell of the board. */
function indexOf(cell: unknown, base: number, side: number): number {
  const pair = pairOf(cell);
  const point: Point | undefined = pair ? [pair[0] - base, pair[1] - base] : pointNamed(cell);
  if (!point) return wholeOf(cell) < side * side ? wholeOf(cell) : NaN;
  return isOnBoard(point, side) ? point[0] * side + point[1] : NaN;
}

/** For a few cells this is far quicker than `sort`. False if the cell was there already. */
export function insertSorted(cells: number[], cell: number): boolean {
  let at = cells.length;
  for (; at > 0 && cells[at - 1]! > cell; at--) cells[at] = cells[at - 1]!;
  cells[at] = cell;
  return at === 0 || cells[at - 1] !== cell;
}

function cageCells(written: readonly unknown[], title: () => string, base: number, side: number): number[] {
  const cells: number[] = [];
  for (const each of written) {
    const cell = indexOf(each, base, side);
    if (Number.isNaN(cell)) {
      const counting = pairOf(each) ? ` counted from ${base}` : "";
      refuse(
        `${title()} lists ${quote(each)}, which is no cell of a ${side}x${side} board${counting}: a cell is an index, [row, column], {row, col} or "r1c1"`,
      );
    }
    if (!insertSorted(cells, cell)) refuse(`${title()} lists ${quote(each)} twice`);
  }
  return cells;
}

export interface CageNotation {
  /** Without it, the cages settle it themselves. */
  base?: number;
  /** What a message calls each. */
  noun?: string;
  /** As in f-puzzles, where a cage need not have a sum, and another clue means another rule. */
  isSumOptional?: boolean;
}

function cageIn(
  written: unknown,
  number: number,
  side: number,
  { base = 0, noun = "cage", isSumOptional }: CageNotation,
): Constraint {
  const title = (): string => `${noun} ${number}`;
  const cells = cellsOfCage(written);
  if (!cells?.length) refuse(`${title()} is ${quote(written)}, which lists no "cells"`);
  const stated = sumOfCage(written);
  const value = isSumOptional ? clueIn({ value: stated }) || undefined : wholeOf(stated);
  if (stated === undefined && !isSumOptional) refuse(`${title()} has no "sum", "value" or "result"`);
  if (Number.isNaN(value)) refuse(`${title()} has ${quote(stated)} for its "sum"`);
  const { op, operation, operator = op ?? operation } = written as Item;
  if (operator !== undefined && cells.length > 1 && !/^"(?:\+|add|sum|plus)|^null$/i.test(quote(operator)))
    refuse(`${title()} has the operation ${quote(operator)}, and only sums can be checked`);
  return { rule: "cage", number, cells: cageCells(cells, title, base, side), value };
}

export function validateCages(cages: unknown): asserts cages is readonly unknown[] {
  if (!Array.isArray(cages)) refuse(`the cages must be a list of {sum, cells}, not ${quote(cages)}`);
  if (cages.reduce((count: number, each) => count + (cellsOfCage(each)?.length ?? 0), 0) > MAX_CAGED_CELLS)
    refuse("the cages list more than 100,000 cells in all");
}

export function listedCages(cages: unknown, side: number, notation: CageNotation = {}): Constraint[] {
  validateCages(cages);
  const own = { ...notation, base: notation.base ?? baseOfCages(cages) };
  return cages.map((each, at) => cageIn(each, at + 1, side, own));
}

/** Where cages cover a board once, their sums must add up to its digits. Returns both totals if they do not. */
export function unequalTotals(
  constraints: readonly Constraint[],
  side: number,
): { stated: number; due: number } | undefined {
  const cages = constraints.filter(({ rule, value }) => rule === "cage" && value !== undefined);
  const cellCount = side * side;
  if (cages.reduce((count, { cells }) => count + cells.length, 0) !== cellCount) return undefined;
  const [stated, due] = [cages.reduce((total, { value }) => total + value!, 0), (cellCount * (side + 1)) / 2];
  const coverOnce = (): boolean => new Set(cages.flatMap(({ cells }) => cells)).size === cellCount;
  return stated !== due && coverOnce() ? { stated, due } : undefined;
}

export const cage: Rule = {
  noun: "killer cage",
  words: "killer(?:.?cage)?|cage",
  keys: ["killercage"],
  longestSide: 36,
  read: (value, side) => listedCages(value, side, { isSumOptional: true }),
  write: asItem((cells, { value }) => ({ cells, ...clueOf(value) }), "killercage"),
  statement: () => "No digit repeats in a cage, and its digits add up to the number in its corner.",
  within: ({ number }) => `in cage ${number}`,
  lower: ({ cells, value }) => (value === undefined ? [] : [{ kind: "sum", cells, total: value, areDistinct: true }]),
  explain({ number, cells, value }, board, side) {
    const digits = cells.map((cell) => board[cell]!).filter(Boolean);
    const blanks = cells.length - digits.length;
    const reason =
      blanks === 0
        ? `but ${digits.length === 1 ? "holds" : `${digits.join(" + ")} is`} ${sum(digits)}`
        : digits.length === 0
          ? `which ${blanks === 1 ? "no digit makes" : `no ${blanks} different digits make`}`
          : `which it cannot reach from ${digits.join(" + ")} with ${plural(blanks, "more different digit")}`;
    return `cage ${number} at ${nameAt(cells[0]!, side)} must add up to ${value}, ${reason}`;
  },
  draw: ({ cells, value }) => [{ shape: "cage", cells, text: String(value ?? "") }],
};
