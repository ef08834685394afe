import { sum } from "../../src/core/lists.js";

export { cagesOver } from "../../bench/cages.js";

export function obeys(grid, { sum: total, cells }) {
  const digits = cells.map((cell) => grid[cell]);
  return new Set(digits).size === digits.length && sum(digits) === total;
}
