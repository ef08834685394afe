// Seeded boards for the benchmarks, with the number of valid ones known from how they were made.
import { generateSudokus, generateTours } from "gridcheck";
import { inRows } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";

export type Kind = "sudoku" | "tour";
export const CELLS = { sudoku: 81, tour: 64 };

/** Far more than a branch predictor can learn, and quick to make. */
const POOL = 20_000;
/** One board in this many is wrong. */
const FAULT_PERIOD = 1000;

const made: Partial<Record<Kind, (Uint8Array | Int32Array)[]>> = {};

/** Draws `count` boards from a pool in random order. Every FAULT_PERIOD-th has a planted fault. */
export function makeBoards(kind: Kind, count: number): { cells: Uint8Array; valid: number } {
  const generate = kind === "sudoku" ? generateSudokus : generateTours;
  const pools = (made[kind] ??= [
    generate({ count: POOL, seed: 1 }),
    generate({ count: POOL / 100, seed: 2, corrupt: 1 }),
  ]);
  const size = CELLS[kind];
  const random = new Random(3);
  const cells = new Uint8Array(count * size);
  for (let index = 0; index < count; index++) {
    const pool = pools[Number((index + 1) % FAULT_PERIOD === 0)]!;
    const from = random.below(pool.length / size) * size;
    cells.set(pool.subarray(from, from + size), index * size);
  }
  return { cells, valid: validAmong(count) };
}

export function validAmong(count: number): number {
  return count - Math.floor(count / FAULT_PERIOD);
}

export function digitLines(cells: Uint8Array): string[] {
  return Buffer.from(cells.map((digit) => (digit === 0 ? 46 : 48 + digit)))
    .toString("latin1")
    .match(/.{81}/g)!;
}

/** One board a line for Sudoku, and JSON Lines for tours. */
export function asText(kind: Kind, cells: Uint8Array): Buffer {
  const lines =
    kind === "sudoku" ? digitLines(cells) : inRows(cells, 64).map((grid) => JSON.stringify(inRows(grid, 8)));
  return Buffer.from(`${lines.join("\n")}\n`);
}
