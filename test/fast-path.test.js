// The one-board calls without options, against the general path, which any options object selects.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sudokuFastPath, tourFastPath } from "../src/api/fast-path.js";
import { inRows } from "../src/core/lists.js";
import { isValidKnightTour, isValidSudoku } from "../src/index.js";
import { lineOf, sudokus, tours } from "./support/boards.js";

function outcome(call) {
  try {
    return call();
  } catch (error) {
    return String(error);
  }
}

const oddValue = fc.oneof(
  fc.integer({ min: -2, max: 70 }),
  fc.string({ maxLength: 2 }),
  fc.constantFrom(
    ..."0./:*xA\u0131".split(""),
    "10",
    null,
    undefined,
    NaN,
    -0,
    1.5,
    2 ** 32 + 1,
    1n,
    true,
    [1],
    {},
    Symbol(""),
  ),
);

/** Each changes a list of cells in place. */
const slip = fc.oneof(
  fc.tuple(fc.nat(), fc.nat()).map(([to, from]) => (cells) => {
    cells[to % cells.length] = cells[from % cells.length];
  }),
  fc.tuple(fc.nat(), fc.nat()).map(([one, other]) => (cells) => {
    const [a, b] = [one % cells.length, other % cells.length];
    [cells[a], cells[b]] = [cells[b], cells[a]];
  }),
  fc.tuple(fc.nat(), oddValue).map(([at, value]) => (cells) => {
    cells[at % cells.length] = value;
  }),
);

const joined = (cells) => cells.map(String).join("");
const changedRow = (change) => (rows, at) => rows.with(at % rows.length, change(rows[at % rows.length]));
const usualOr = (usual, ...others) => fc.oneof(fc.constant(usual), fc.constantFrom(...others));

const arrangement = usualOr(
  (rows) => rows,
  (rows) => rows.flat(),
  (rows) => joined(rows.flat()),
  (rows) => rows.map(joined),
  (rows) => rows.slice(1),
  (rows) => [...rows, rows[0]],
  (rows) => rows.map((row) => row.slice(0, 2)),
  (rows) => Object.assign({ length: rows.length }, rows),
  changedRow(joined),
  changedRow((row) => row.slice(1)),
  changedRow((row) => [...row, row[0]]),
  changedRow((row) => Uint8Array.from(row, (cell) => Number(String(cell)))),
  changedRow(() => null),
);

function written(boards, spelling) {
  return fc
    .tuple(fc.constantFrom(...boards), spelling, fc.array(slip, { maxLength: 2 }), arrangement, fc.nat())
    .map(([[board, columns], spell, slips, arrange, at]) => {
      const cells = board.map(spell);
      for (const each of slips) each(cells);
      return arrange(inRows(cells, columns), at);
    });
}

const someSudoku = written(
  [{ clues: 17 }, { clues: 40 }, { clues: 81 }, { size: 4 }].flatMap((options) =>
    sudokus(3, options).map((board) => [board, Math.sqrt(board.length)]),
  ),
  usualOr(
    (digit) => lineOf([digit]),
    String,
    Number,
    (digit) => digit || null,
    (digit) => digit - 1,
  ),
);
const someTour = written(
  [
    [1, 1],
    [3, 4],
    [4, 3],
    [5, 5],
    [7, 7],
    [5, 8],
    [3, 34],
  ].flatMap((shape) => tours(2, shape).map((grid) => [grid, shape[1]])),
  usualOr(
    Number,
    String,
    (step) => step + 1,
    (step, _, { length }) => length - step,
  ),
);

describe.each([
  ["Sudoku", isValidSudoku, sudokuFastPath, someSudoku],
  ["tour", isValidKnightTour, tourFastPath, someTour],
])("a %s", (_, isValid, atAGlance, boards) => {
  test("gets the same answer or error without options as with none set", () => {
    const answers = new Set();
    const agrees = (board) => {
      const general = outcome(() => isValid(board, {}));
      expect([outcome(() => isValid(board)), outcome(() => isValid(board, 3))]).toEqual([general, general]);
      answers.add(atAGlance(board));
    };
    const numRuns = 20 * fc.readConfigureGlobal().numRuns;
    fc.assert(fc.property(fc.oneof({ arbitrary: boards, weight: 9 }, fc.anything()), agrees), { numRuns });
    expect(answers).toEqual(new Set([true, false, undefined]));
  });
});

test("a digit twice in any two cells is seen exactly where they share a group", () => {
  for (let first = 0; first < 81; first++) {
    for (let second = 0; second < first; second++) {
      const board = Array(81)
        .fill(0)
        .with(first, 1 + (second % 9))
        .with(second, 1 + (second % 9));
      expect(sudokuFastPath(board)).toBe(isValidSudoku(board, {}));
    }
  }
});

test("options are heeded, and bad ones refused, on a board that needs none", () => {
  const [[puzzle], [grid]] = [sudokus(1), tours(1, [5, 5])];
  expect([isValidSudoku(puzzle), isValidSudoku(puzzle, { complete: true })]).toEqual([true, false]);
  expect(isValidKnightTour(inRows(grid, 5), { closed: true })).toBe(false);
  expect(() => isValidSudoku(puzzle, null)).toThrow(TypeError);
  expect(() => isValidKnightTour(inRows(grid, 5), { clsoed: true })).toThrow("there is no option clsoed");
});
