// What never changes on a classic board. Digits count from 0, and a candidate is cell * 9 + digit.
// A need is something that exactly one of nine candidates must meet: a house needs each digit, and a cell some digit.
import { range } from "../../../core/lists.js";
import type { Searched } from "../search.js";

export type Cell = number;
export type HouseKind = "box" | "column" | "row";

export interface House {
  kind: HouseKind;
  /** Such as "box 1". */
  name: string;
  /** In reading order. A cell's place here is its slot. */
  cells: Cell[];
}

export interface Need {
  index: number;
  kind: HouseKind | "cell";
  /** Absent for a cell's. */
  house?: House;
  candidates: number[];
}

export interface Geometry {
  rules: Searched;
  houses: House[];
  /** For each cell: its box, column and row. */
  housesOf: House[][];
  peersOf: Cell[][];
  sees: boolean[][];
  needs: Need[];
  /** For each candidate: the needs of its cell, row, column and box. */
  needsOf: Need[][];
}

export const ALL_DIGITS = 0x1ff;

export function cellOf(candidate: number): Cell {
  return Math.floor(candidate / 9);
}

export function bitsOf(mask: number): number[] {
  const bits: number[] = [];
  for (let bit = 0; bit < 9; bit++) if ((mask >> bit) & 1) bits.push(bit);
  return bits;
}

/** The items whose places are the bits of `mask`. */
export function pick<Item>(items: readonly Item[], mask: number): Item[] {
  return items.filter((_, index) => (mask >> index) & 1);
}

export function union(masks: readonly number[]): number {
  return masks.reduce((all, mask) => all | mask, 0);
}

function housesOfKind(kind: HouseKind, numberOf: (row: number, column: number) => number): House[] {
  const houses = range(9).map((at): House => ({ kind, name: `${kind} ${at + 1}`, cells: [] }));
  for (const cell of range(81)) houses[numberOf(Math.floor(cell / 9), cell % 9)]!.cells.push(cell);
  return houses;
}

function build(): Geometry {
  const cells = range(81);
  const houses = [
    ...housesOfKind("box", (row, column) => row - (row % 3) + Math.floor(column / 3)),
    ...housesOfKind("column", (_, column) => column),
    ...housesOfKind("row", (row) => row),
  ];
  const housesOf = cells.map((cell) => houses.filter((house) => house.cells.includes(cell)));
  const sees = cells.map((a) => cells.map((b) => a !== b && housesOf[a]!.some((house) => house.cells.includes(b))));
  const needs = [
    ...houses.flatMap((house) =>
      range(9).map((digit) => ({ kind: house.kind, house, candidates: house.cells.map((cell) => cell * 9 + digit) })),
    ),
    ...cells.map((cell) => ({ kind: "cell" as const, candidates: range(9).map((digit) => cell * 9 + digit) })),
  ].map((need, index) => ({ ...need, index }));
  const needsOf = range(81 * 9).map((): Need[] => []);
  for (const need of needs) for (const candidate of need.candidates) needsOf[candidate]!.unshift(need);
  const peersOf = sees.map((seen) => cells.filter((cell) => seen[cell]));
  const rules = {
    cellCount: 81,
    highest: 9,
    forSearch: () => ({ groups: houses.map((house) => ({ cells: house.cells })), conditions: [] }),
  };
  return { rules, houses, housesOf, peersOf, sees, needs, needsOf };
}

let built: Geometry | undefined;

export function geometry(): Geometry {
  return (built ??= build());
}
