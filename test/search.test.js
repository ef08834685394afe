import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { rulesFor } from "../src/puzzles/index.js";
import { square } from "../src/core/shape.js";
import { checkSudokus, countSolutions, explainSudoku, isValidSudoku, solveSudoku } from "../src/index.js";
import { lineOf, lines, sudokus } from "./support/boards.js";
import { load, plain, verdictsOf, wasmEngines } from "./support/engines.js";

const classic = rulesFor("sudoku", {}, square(9));

const setups = [
  [9, {}],
  [9, {}],
  [9, {}],
  [4, {}],
  [6, {}],
  [6, { box: [3, 2] }],
  [5, { variants: ["latin"] }],
  [9, { variants: ["diagonal"] }],
  [9, { variants: ["anti-knight"] }],
];

/** Puzzles near the edge of uniqueness: a few clues dropped, and sometimes a wrong one added. */
const puzzles = fc.tuple(fc.constantFrom(...setups), fc.nat()).map(([[size, options], seed]) => {
  const random = new Random(seed);
  const rules = rulesFor("sudoku", options, square(size));
  let [board] = sudokus(1, { size, ...options, unique: true, seed });
  for (const _ of range(random.below(5))) board[random.below(board.length)] = 0;
  for (const _ of range(random.below(3))) {
    const changed = board.with(random.below(board.length), 1 + random.below(size));
    if (verdictsOf(plain, rules, [changed])[0] === 0) board = changed;
  }
  return { options, rules, board };
});

describe.each(wasmEngines)("the %s build", (_, engine) => {
  test("counts as the plain solver does, and shows true solutions", () => {
    const counts = new Set();
    fc.assert(
      fc.property(puzzles, ({ rules, board }) => {
        const [ours, theirs] = [engine, plain].map((each) =>
          each.findSolutions(rules, Uint8Array.from(board), { limit: 40, maxGuesses: 1e6 }),
        );
        expect([ours.count, ours.gaveUp]).toEqual([theirs.count, false]);
        expect(new Set(ours.solutions.map(String)).size).toBe(Math.min(ours.count, 2));
        for (const solution of ours.solutions) {
          expect(verdictsOf(plain, rules, [solution])).toEqual([0]);
          expect(solution.every((digit, cell) => digit > 0 && [0, digit].includes(board[cell]))).toBe(true);
        }
        counts.add(Math.min(ours.count, 2));
      }),
    );
    expect(counts.size).toBe(3);
  });

  test("judges minimality as the plain solver does", () => {
    fc.assert(
      fc.property(puzzles, ({ options, rules: { shape }, board }) => {
        const rules = rulesFor("sudoku", { ...options, minimal: true }, shape);
        const [ours, theirs] = [engine, plain].map((each) => {
          const { cells, verdicts } = load(each, rules, [board]);
          each.checkUnique(rules, cells, verdicts, false);
          return [verdicts[0], ...cells];
        });
        expect(ours).toEqual(theirs);
      }),
      { numRuns: 25 },
    );
  });

  test("counts classic boards of any fullness, right or wrong, as the plain solver does", () => {
    const random = new Random(3);
    const counts = new Set();
    for (const grid of sudokus(300, { complete: true, seed: 3 })) {
      const board = Uint8Array.from(grid);
      for (const cell of random.order(81).slice(0, random.below(60))) board[cell] = 0;
      for (const _ of range(random.below(30))) {
        const changed = board.with(random.below(81), 1 + random.below(9));
        if (verdictsOf(plain, classic, [changed])[0] === 0) board.set(changed);
      }
      const [ours, theirs] = [engine, plain].map(
        (each) => each.findSolutions(classic, board, { limit: 200, maxGuesses: 1e6 }).count,
      );
      expect(ours, lineOf([...board])).toBe(theirs);
      counts.add(ours);
    }
    expect([...counts]).toEqual(expect.arrayContaining([0, 1, 2, 200]));
  });

  test("needs no guess for a classic puzzle where the plain solver needs none", () => {
    const solves = (each, board) =>
      !each.findSolutions(classic, Uint8Array.from(board), { limit: 2, maxGuesses: 0 }).gaveUp;
    const easy = sudokus(200, { unique: true, seed: 4 }).filter((board) => solves(plain, board));
    expect(easy.length).toBeGreaterThan(50);
    expect(easy.filter((board) => !solves(engine, board))).toEqual([]);
  });

  test("two cells of a row that both need the same digit end the search", () => {
    // In row 1 only 8 and 9 are missing, and a 9 below forbids both blanks one of them.
    const board = Uint8Array.from(
      `.12.34567${"9".padEnd(18, ".")}${"...9".padEnd(54, ".")}`,
      (symbol) => Number(symbol) || 0,
    );
    expect(engine.findSolutions(classic, board, { limit: 2, maxGuesses: 1000 })).toMatchObject({
      count: 0,
      gaveUp: false,
    });
  });
});

describe.each(["wasm", "ts"])("the library on %s", (engine) => {
  const [puzzle, solution] = lines(1, { unique: true, withSolution: true });

  test("solves", () => {
    expect(lineOf(solveSudoku(puzzle, { engine }).solution.flat())).toBe(solution);
    expect(solveSudoku(".".repeat(81), { engine })).toEqual({
      code: "multiple-solutions",
      solution: expect.any(Array),
    });
    expect(solveSudoku(`11${".".repeat(79)}`, { engine })).toEqual({ code: "duplicate-digit" });
    expect(solveSudoku(`12345678${".".repeat(9)}9${".".repeat(63)}`, { engine })).toEqual({ code: "no-solution" });
  });

  test("every search is bounded", () => {
    expect(countSolutions(".".repeat(81), { engine, maxGuesses: 500 })).toBeUndefined();
    expect(countSolutions(".".repeat(81), { engine, limit: 7 })).toBe(7);
    expect(explainSudoku(".".repeat(81), { engine, unique: true, maxGuesses: 3 }).code).toBe("undecided");
    expect(
      checkSudokus(new Uint8Array(36 * 36), { engine, size: 36, unique: true, maxGuesses: 50 }).explain(0).code,
    ).toBe("undecided");
    expect(() => countSolutions(range(49 * 49).fill(0), { engine })).toThrow(/36x36/);
  });

  test("shows two solutions and where they differ", () => {
    const { code, cells, solutions } = explainSudoku(puzzle.replace(/\d/, "."), { engine, unique: true });
    expect(code).toBe("multiple-solutions");
    const differing = range(81).filter((cell) => solutions[0].flat()[cell] !== solutions[1].flat()[cell]);
    expect(cells.map(([row, column]) => row * 9 + column)).toEqual(differing);
  });

  test("names a clue that can go", () => {
    const blank = puzzle.indexOf(".");
    const board = puzzle.split("").with(blank, solution[blank]);
    const { code, cells } = explainSudoku(board, { engine, minimal: true });
    expect(code).toBe("not-minimal");
    expect(isValidSudoku(board.with(cells[0][0] * 9 + cells[0][1], "."), { engine, unique: true })).toBe(true);
    expect(isValidSudoku(puzzle, { engine, minimal: true })).toBe(true);
  });
});
