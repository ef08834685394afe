// Demands on a puzzle alone, as checks and as orders to the generator.
import { describe, expect, test } from "vitest";
import { countOf, inRows } from "../src/core/lists.js";
import {
  checkSudokus,
  countSolutions,
  explainKnightTour,
  explainSudoku,
  findConflicts,
  generateSudokus,
  isValidKnightTour,
  isValidSudoku,
  rateSudoku,
  solveSudoku,
} from "../src/index.js";
import { lineOf, lines, pairs, spoil, sudokus, text, TOUR_5, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { check, faultsIn } from "./support/streams.js";

const { write, read, run, json } = workspace();

const transposed = (rows) => rows.map((_, column) => rows.map((row) => row[column]));
const mirrored = (rows) => rows.map((row) => row.toReversed());
const moves = {
  rotate180: (rows) => mirrored(rows).toReversed(),
  rotate90: (rows) => mirrored(transposed(rows)),
  mirror: mirrored,
  flip: (rows) => rows.toReversed(),
  diagonal: transposed,
};
function hasPattern(board, pattern) {
  const places = inRows(board.map(Boolean), Math.sqrt(board.length));
  return String(moves[pattern](places)) === String(places);
}

describe.each(Object.keys(moves))("the pattern %s", (pattern) => {
  test.each([6, 9])("is checked at size %i", (size) => {
    const boards = Object.keys(moves).flatMap((other) => sudokus(3, { size, pattern: other }));
    const result = checkSudokus(Uint8Array.from(boards.flat()), { size, pattern });
    expect(boards.map((_, at) => result.explain(at)?.code)).toEqual(
      boards.map((board) => (hasPattern(board, pattern) ? undefined : "asymmetric")),
    );
    expect(new Set(result.verdicts).size).toBe(2);
  });

  test("is made to order", () => {
    for (const board of sudokus(4, { pattern, unique: true, clues: 33 }))
      expect([hasPattern(board, pattern), countOf(board, Boolean), countSolutions(board)]).toEqual([true, 33, 1]);
    const [minimal] = sudokus(1, { pattern, size: 6, minimal: true });
    expect(hasPattern(minimal, pattern) && isValidSudoku(minimal, { minimal: true })).toBe(true);
  });
});

test("a pattern is checked after the rules and before any search", async () => {
  const [[puzzle, solution]] = pairs(1);
  const content = text(["puzzle,solution", `${puzzle},${solution}`, `${puzzle},${spoil(solution)}`]);
  expect(faultsIn(await check(content, { pattern: "flip", unique: true }))).toEqual([
    "1 asymmetric",
    "2 duplicate-digit",
  ]);
  expect(explainSudoku("1...............", { pattern: "mirror" })).toEqual({
    code: "asymmetric",
    message: "r1c1 is a clue, but mirror takes it to r1c4, which is blank",
    cells: [[0, 0]],
  });
});

describe("difficulty", () => {
  const puzzles = lines(120, { unique: true });
  const ratings = puzzles.map(rateSudoku).map(({ rating }) => rating);
  const within = (least, below) => countOf(ratings, (rating) => rating >= least && rating < below);
  write("puzzles.txt", text([...puzzles, spoil(puzzles[0]), ".".repeat(81)]));

  test("is reported by level, and for each record", () => {
    const levels = { easy: within(0, 1.5), medium: within(1.5, 2.5), hard: within(2.5, 5), diabolical: within(5, 99) };
    expect(json("sudoku puzzles.txt --rate --results rows.csv --html report.html")).toMatchObject({
      valid: 120,
      levels,
      codes: { "multiple-solutions": 1 },
    });
    const rows = read("rows.csv")
      .trim()
      .split("\n")
      .map((row) => row.split(",").slice(-2).join());
    expect(rows).toEqual([
      "rating,technique",
      ...puzzles.map(rateSudoku).map(({ rating, technique }) => `${rating},${technique}`),
      ",",
      ",",
    ]);
    expect(read("report.html")).toContain(`diabolical</th><td>${levels.diabolical}<`);
  });

  test.each([
    ["easy", 0, 1.5],
    ["hard", 2.5, 5],
    ["diabolical", 5, 99],
    ["2-2.6", 2, 2.65],
    ["2.3", 2.3, 2.35],
  ])("%s is demanded, and made to order", (difficulty, least, below) => {
    expect(json(`sudoku puzzles.txt --difficulty ${difficulty}`)).toMatchObject({
      valid: within(least, below),
      codes: { "wrong-difficulty": 120 - within(least, below) },
    });
    for (const { rating } of lines(5, { difficulty }).map(rateSudoku))
      expect(rating >= least && rating < below, `${rating}`).toBe(true);
  });

  test("has its own finding, after those of the search", () => {
    const [easy] = lines(1, { difficulty: "1.2" });
    expect(explainSudoku(easy, { difficulty: "hard" }).message).toBe(
      "rated 1.2 (hidden-single), which is easy and not hard",
    );
    expect(explainSudoku(easy, { difficulty: "hard", minimal: true }).code).toBe("not-minimal");
    expect(rateSudoku(".".repeat(81))).toEqual({ code: "multiple-solutions" });
    expect(rateSudoku("123")).toEqual({ code: "wrong-length" });
  });

  test.each([
    ["--difficulty tricky", /one of easy, medium, hard, diabolical, or a range/],
    ["--difficulty 4-3", /no rating lies within 4-3/],
    ["--rate --variant diagonal", /ratings are for classic 9x9 Sudoku/],
  ])("%s is refused", (flags, reason) => {
    expect(run(`sudoku puzzles.txt ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  });
});

test.each(["sudoku --count 150 --difficulty 2.6-3.4 --pattern rotate180 --distinct", "tour --count 3000"])(
  "generate %s is the same on any number of threads",
  (order) => {
    const [alone, shared] = [1, 3].map((threads) => run(`generate ${order} --seed 3 --threads ${threads}`).stdout);
    expect(new Set(alone.trim().split("\n")).size).toBe(Number(/\d+/.exec(order)));
    expect(shared).toBe(alone);
  },
);

test("the library makes the command's boards, and a longer order starts with a shorter one", () => {
  const made = run("generate sudoku --count 600 --seed 1 --unique").stdout;
  expect(text(lines(600, { unique: true }))).toBe(made);
  expect(made.startsWith(text(lines(300, { unique: true })))).toBe(true);
});

test("distinct boards are made as long as there are any", () => {
  const options = { size: 4, complete: true, distinct: true };
  expect(new Set(sudokus(288, options).map(lineOf)).size).toBe(288);
  expect(() => sudokus(289, options)).toThrow(/gave up after 288 distinct boards/);
  expect(() => sudokus(3, { ...options, symmetry: true })).toThrow(/gave up after 2 distinct boards/);
  expect(new Set(tours(304, [5, 5], { distinct: true, base: 1 }).map(String)).size).toBe(304);
});

test.each([
  [{ pattern: "rotate90", clues: 30 }, /the nearest below is 29/],
  [{ difficulty: "hard", size: 6 }, /ratings are for classic 9x9/],
  [{ difficulty: "hard", clues: 79 }, /gave up after [\d,]+ grids/],
  [{ difficulty: "1.3-1.4" }, /no technique is rated 1.3-1.4/],
  [{ difficulty: "11-12" }, /no technique is rated/],
  [{ symmetry: true }, /needs --distinct/],
])("the order %j cannot be met", (options, reason) => {
  expect(() => generateSudokus({ count: 1, seed: 1, ...options })).toThrow(reason);
});

test.each(["wasm", "ts"])("solve --count counts up to its limit on %s", (engine) => {
  const input = text([
    "1234341221434321",
    "1234............",
    "................",
    "11..............",
    "123....4........",
    "12",
  ]);
  expect(run(`solve --count 100 --engine ${engine}`, { input })).toMatchObject({
    status: 1,
    stdout: text([1, 12, 100, 0, 0, "wrong-length"]),
  });
  expect(run(`solve --count 300 --engine ${engine}`, { input: "................" })).toMatchObject({
    status: 0,
    stdout: "288\n",
  });
  expect(run(`solve --count 300 --max-guesses 5 --engine ${engine}`, { input: "................" })).toMatchObject({
    status: 1,
    stdout: "undecided\n",
  });
});

test("the calls on one board are callbacks too", () => {
  const [puzzle] = lines(1, { unique: true });
  const boards = [spoil(puzzle), puzzle];
  expect(boards.filter(isValidSudoku)).toEqual([puzzle]);
  for (const call of [explainSudoku, countSolutions, solveSudoku, rateSudoku, findConflicts])
    expect(boards.map(call)).toEqual(boards.map((board) => call(board)));
  expect([TOUR_5, TOUR_5.toReversed()].map(isValidKnightTour)).toEqual([true, false]);
  expect([TOUR_5].map(explainKnightTour)).toEqual([undefined]);
});

test.each([
  [{ difficulty: "easy" }, { difficulty: "medium" }],
  [{ clues: 32 }, { clues: 28 }],
  [{}, { unique: true }],
  [{ pattern: "mirror" }, { pattern: "flip" }],
])("one seed gives unrelated grids for %j and %j", (...both) => {
  const grids = both.flatMap((options) => pairs(20, options).map(([, solution]) => solution));
  expect(new Set(grids).size).toBe(40);
});
