// Killer cages for the benchmarks and the tests.
import { range, sum } from "../src/core/lists.js";
import type { Random } from "../src/core/random.js";

/** Connected cages of different digits that cover a full grid. */
export function cagesOver(grid: readonly number[], random: Random, most = 4): { sum: number; cells: number[] }[] {
  const side = Math.sqrt(grid.length);
  const isFree = grid.map(() => true);
  const beside = (cell: number): number[] =>
    [
      cell - side,
      cell + side,
      ...(cell % side > 0 ? [cell - 1] : []),
      ...(cell % side < side - 1 ? [cell + 1] : []),
    ].filter((each) => isFree[each]);
  return range(grid.length).flatMap((first) => {
    if (!isFree[first]) return [];
    const cells: number[] = [];
    for (let next = [first], size = 2 + random.below(most - 1); next.length > 0 && cells.length < size;) {
      cells.push(random.pick(next));
      isFree[cells.at(-1)!] = false;
      next = cells.flatMap(beside).filter((cell) => cells.every((held) => grid[held] !== grid[cell]));
    }
    return { sum: sum(cells.map((cell) => grid[cell]!)), cells };
  });
}
