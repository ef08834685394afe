// Killer cages as people write them, and what their sums allow.
import type { Group } from "./groups.js";
import { range } from "./lists.js";
import { refuse } from "./validate.js";
import { quote } from "./words.js";

/** An index from 0, "r1c1", or a row and a column. Those count from 1 if no 0 occurs among a board's cages. */
export type CageCell = number | string | readonly [row: number, column: number] | { row: number; col: number };

export type Cage = ({ sum: number } | { value: number } | { result: number }) &
  ({ cells: readonly CageCell[] } | { indices: readonly CageCell[] });

/** Cells whose digits add up to `sum`. */
export interface Sum {
  readonly cells: readonly number[];
  readonly sum: number;
  /** False only for a sum that the cages imply. */
  readonly areDistinct: boolean;
}

export type CageGroup = Group & Sum;

const MAX_CAGED_CELLS = 100_000;

type Keyed = Partial<Record<string, unknown>>;

function wholeOf(value: unknown): number {
  const isNumeral = typeof value === "bigint" || (typeof value === "string" && /^\d+$/.test(value));
  const number = isNumeral ? Number(value) : value;
  return Number.isInteger(number) && (number as number) >= 0 ? (number as number) : NaN;
}

export function cellsOfCage(cage: unknown): unknown[] | undefined {
  const cells = (cage as Keyed | null)?.cells ?? (cage as Keyed | null)?.indices;
  return Array.isArray(cells) ? cells : ArrayBuffer.isView(cells) ? Array.from(cells as Uint8Array) : undefined;
}

export function sumOfCage(cage: unknown): unknown {
  return (cage as Keyed).sum ?? (cage as Keyed).value ?? (cage as Keyed).result;
}

/** Undefined for a cell that is no pair. */
function pairOf(cell: unknown): [row: number, column: number] | undefined {
  if (Array.isArray(cell)) return cell.length === 2 ? [wholeOf(cell[0]), wholeOf(cell[1])] : undefined;
  if (typeof cell !== "object" || cell === null) return undefined;
  const { row, r, col, column, c } = cell as Keyed;
  return [wholeOf(row ?? r), wholeOf(col ?? column ?? c)];
}

/** NaN for what names no cell of the board. */
function indexOf(cell: unknown, base: number, side: number): number {
  const named = typeof cell === "string" ? /^r(\d+)c(\d+)$/i.exec(cell.trim()) : null;
  const pair = named ? [Number(named[1]), Number(named[2])] : pairOf(cell);
  if (!pair) return wholeOf(cell) < side * side ? wholeOf(cell) : NaN;
  const [row, column] = [pair[0]! - (named ? 1 : base), pair[1]! - (named ? 1 : base)];
  return row >= 0 && row < side && column >= 0 && column < side ? row * side + column : NaN;
}

function cageGroup(cage: unknown, number: number, noun: string, base: number, side: number): CageGroup {
  const written = cellsOfCage(cage);
  if (!written?.length) refuse(`${noun} ${number} is ${quote(cage)}, which lists no "cells"`);
  const sum = wholeOf(sumOfCage(cage));
  if (sumOfCage(cage) === undefined) refuse(`${noun} ${number} has no "sum", "value" or "result"`);
  if (Number.isNaN(sum)) refuse(`${noun} ${number} has ${quote(sumOfCage(cage))} for its "sum"`);
  const { op, operation, operator = op ?? operation ?? "+" } = cage as Keyed;
  if (written.length > 1 && !/^(?:\+|add|sum|plus)/i.test(String(operator)))
    refuse(`${noun} ${number} has the operation ${quote(operator)}, and only sums can be checked`);
  const cells = written.map((cell) => indexOf(cell, base, side));
  const stray = cells.findIndex(Number.isNaN);
  if (stray >= 0)
    refuse(
      `${noun} ${number} lists ${quote(written[stray])}, which is no cell of a ${side}x${side} board: a cell is an index, [row, column], {row, col} or "r1c1"`,
    );
  const twice = cells.findIndex((cell, at) => cells.indexOf(cell) < at);
  if (twice >= 0) refuse(`${noun} ${number} lists ${quote(written[twice])} twice`);
  return { rule: "cage", number, cells: cells.sort((a, b) => a - b), sum, areDistinct: true };
}

export function validateCages(cages: unknown): asserts cages is readonly unknown[] {
  if (!Array.isArray(cages)) refuse(`the cages must be a list of {sum, cells}, not ${quote(cages)}`);
  if (cages.reduce((count: number, cage) => count + (cellsOfCage(cage)?.length ?? 0), 0) > MAX_CAGED_CELLS)
    refuse("the cages list more than 100,000 cells in all");
}

/** `noun` is what a message calls each. */
export function cageGroups(cages: unknown, side: number, noun = "cage"): CageGroup[] {
  validateCages(cages);
  const hasZero = cages.some((cage) => cellsOfCage(cage)?.some((cell) => pairOf(cell)?.includes(0)));
  return cages.map((cage, at) => cageGroup(cage, at + 1, noun, hasZero ? 0 : 1, side));
}

/** Whether further, different digits in the blanks can bring a cage with no repeat to its sum. */
export function canReachSum(board: ArrayLike<number>, { cells, sum }: Sum, side: number): boolean {
  const held = cells.map((cell) => board[cell]!).filter(Boolean);
  const left = held.reduce((rest, digit) => rest - digit, sum);
  if (left < 0 || left > side * side) return false;
  // For each number of digits, a bit for each total that so many can make.
  const totals = range(cells.length - held.length + 1).map((count) => BigInt(count === 0));
  for (let digit = 1; digit <= side; digit++) {
    if (held.includes(digit)) continue;
    for (let count = totals.length - 1; count > 0; count--) totals[count]! |= totals[count - 1]! << BigInt(digit);
  }
  return ((totals.at(-1)! >> BigInt(left)) & 1n) === 1n;
}

/** Where cages cover a board once, their sums must add up to its digits. Returns both totals if they do not. */
export function unequalTotals(cages: readonly Sum[], side: number): { stated: number; due: number } | undefined {
  const cellCount = side * side;
  if (cages.reduce((count, { cells }) => count + cells.length, 0) !== cellCount) return undefined;
  const [stated, due] = [cages.reduce((total, cage) => total + cage.sum, 0), (cellCount * (side + 1)) / 2];
  const coverOnce = (): boolean => new Set(cages.flatMap(({ cells }) => cells)).size === cellCount;
  return stated !== due && coverOnce() ? { stated, due } : undefined;
}
