import { inRows, range } from "../../src/core/lists.js";
import { isKnightMove } from "../../src/core/tour.js";
import { generateSudokus, generateTours } from "../../src/index.js";

export const TOUR_5 = [
  [0, 11, 16, 5, 20],
  [17, 4, 19, 10, 15],
  [12, 1, 8, 21, 6],
  [3, 18, 23, 14, 9],
  [24, 13, 2, 7, 22],
];

export const lineOf = (board) => board.map((digit) => digit || ".").join("");
export const text = (lines, end = "\n") => lines.map((line) => line + end).join("");
export const sudokus = (count, options = {}) =>
  inRows(generateSudokus({ count, seed: 1, ...options }), (options.size ?? 9) ** 2);
export const lines = (count, options) => sudokus(count, options).map(lineOf);
export const tours = (count, [rows, columns] = [8, 8], options = {}) =>
  inRows(generateTours({ count, seed: 1, size: [rows, columns], ...options }), rows * columns);
export const pairs = (count, options) => inRows(lines(count, { ...options, withSolution: true }), 2);
export const spoil = (line) => `11${line.slice(2)}`;

/** Every tour of a board, as a path, by plain backtracking. */
export function allPaths(rows, columns, starts = range(rows * columns)) {
  const squares = range(rows * columns);
  const moves = squares.map((from) => squares.filter((to) => isKnightMove(from, to, columns)));
  const [found, path, visited] = [[], [], squares.map(() => false)];
  function visit(square) {
    visited[square] = true;
    if (path.push(square) === squares.length) found.push([...path]);
    for (const next of moves[square]) if (!visited[next]) visit(next);
    visited[path.pop()] = false;
  }
  starts.forEach(visit);
  return found;
}

export function allLatinSquares() {
  const orders = (left) =>
    left.length === 0
      ? [[]]
      : left.flatMap((first) => orders(left.filter((other) => other !== first)).map((rest) => [first, ...rest]));
  const rows = orders([1, 2, 3, 4]);
  const fits = (above, row) => above.every((digit, at) => digit !== row[at % 4]);
  return range(4).reduce(
    (squares) => squares.flatMap((above) => rows.filter((row) => fits(above, row)).map((row) => [...above, ...row])),
    [[]],
  );
}

/** The board under a random symmetry. */
export function disguise(board, [boxRows, boxColumns], random) {
  const side = boxRows * boxColumns;
  const order = (size) =>
    random.order(side / size).flatMap((bundle) => random.order(size).map((line) => bundle * size + line));
  const [rows, columns, names] = [
    order(boxRows),
    order(boxColumns),
    [0, ...random.order(side).map((digit) => digit + 1)],
  ];
  const isTransposed = boxRows === boxColumns && random.below(2) === 1;
  return rows.flatMap((row) =>
    columns.map((column) => names[board[isTransposed ? column * side + row : row * side + column]]),
  );
}
