// The keys of assembly/keys.ts, which says why they are made so. Users store them, so the hash must not change.
import type { BoardRules } from "../../core/rules.js";
import type { Cells } from "../../core/shape.js";
import { inForm, NONE } from "../../core/tour.js";
import { leastSudoku, leastTour } from "./symmetry.js";

/** The same cells and number for all boards that count as equal. */
function representative(board: Cells, rules: BoardRules, symmetry: boolean): [cells: Cells, shape: number] {
  const { rows, columns } = rules.shape;
  if (rules.kind === "sudoku") return [symmetry ? Uint8Array.from(leastSudoku(board, rules.box!)) : board, rows];
  const grid = inForm("grid", board, rules).map((step) => (step === NONE ? rules.cellCount : step));
  if (!symmetry) return [grid, (rows << 16) | columns];
  const [minRows, ...least] = leastTour(grid, rules.shape);
  return [Int32Array.from(least), (minRows! << 16) | Math.max(rows, columns)];
}

function scramble(value: bigint): bigint {
  value = BigInt.asUintN(64, value);
  value = BigInt.asUintN(64, (value ^ (value >> 32n)) * 0xd6e8feb86659fd93n);
  value = BigInt.asUintN(64, (value ^ (value >> 32n)) * 0xd6e8feb86659fd93n);
  return value ^ (value >> 32n);
}

export function keyOf(board: Cells, rules: BoardRules, symmetry: boolean): number[] {
  const [cells, shape] = representative(board, rules, symmetry);
  const words = new BigUint64Array(Math.ceil(cells.byteLength / 8));
  new Uint8Array(words.buffer).set(new Uint8Array(cells.buffer, cells.byteOffset, cells.byteLength));
  let [firstSalt, secondSalt] = [scramble(BigInt(shape) + 1n), scramble(~BigInt(shape))];
  let [first, second] = [0n, 0n];
  for (const word of words) {
    first += scramble(word ^ (firstSalt += 0x9e3779b97f4a7c15n));
    second += scramble(((word << 29n) | (word >> 35n)) + (secondSalt += 0xc2b2ae3d27d4eb4fn));
  }
  return [first, first >> 32n, second].map((part) => Number(BigInt.asUintN(32, part)));
}
