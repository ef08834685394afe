// Solving paths, and lists of solutions.
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import {
  generateSudokus,
  listSolutions,
  isValidSudoku,
  nextStep,
  rateSudoku,
  solveSteps,
  solveSudoku,
} from "../src/index.js";
import { solvingPath } from "../src/engine/plain/rating/steps.js";
import { allLatinSquares } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { run } = workspace();
const made = (count, difficulty) => inRows(generateSudokus({ count, seed: 5, difficulty }), 81);
const nameOf = ([row, column]) => `r${row + 1}c${column + 1}`;
const sees = ([r, c], [row, column]) =>
  r === row ||
  c === column ||
  (Math.floor(r / 3) === Math.floor(row / 3) && Math.floor(c / 3) === Math.floor(column / 3));
const PLACES = range(81).map((cell) => [Math.floor(cell / 9), cell % 9]);

/** Plays the steps on pencil marks of its own, and hands each to `inspect` with the marks as they are before it. */
function play(puzzle, inspect) {
  const marks = PLACES.map(() => new Set(range(9).map((at) => at + 1)));
  const board = Array(81).fill(0);
  function place([row, column, digit]) {
    board[row * 9 + column] = digit;
    marks[row * 9 + column].clear();
    PLACES.forEach((other, cell) => sees(other, [row, column]) && marks[cell].delete(digit));
  }
  puzzle.forEach((digit, cell) => digit && place([...PLACES[cell], digit]));
  const { steps } = solveSteps(puzzle);
  for (const step of steps) {
    inspect(step, marks);
    for (const [row, column, digit] of step.eliminations) marks[row * 9 + column].delete(digit);
    step.placements.forEach(place);
  }
  return { steps, board };
}

describe("a solving path", () => {
  const puzzles = [
    ...made(6, "0-2.4"),
    ...made(30, "2.5-4.9"),
    ...made(12, "5-6.4"),
    ...made(12, "6.5-8.4"),
    ...made(2, "8.5-9.9"),
  ];

  test("is sound, ends in the solution, and has the puzzle's rating as its dearest step", () => {
    const used = new Set();
    for (const puzzle of puzzles) {
      const { solution } = solveSudoku(puzzle);
      const { steps, board } = play(puzzle, ({ placements, eliminations, message, cells, technique }, marks) => {
        used.add(technique);
        expect(Math.min(placements.length + eliminations.length, cells.length)).toBeGreaterThan(0);
        for (const each of [...placements, ...eliminations]) {
          const [row, column, digit] = each;
          expect([marks[row * 9 + column].has(digit), solution[row][column] === digit], message).toEqual([
            true,
            placements.includes(each),
          ]);
          expect(message.split(", so ").at(-1)).toContain(nameOf(each));
        }
      });
      expect(board).toEqual(solution.flat());
      expect(Math.max(...steps.map(({ rating }) => rating))).toBe(rateSudoku(puzzle).rating);
      expect(nextStep(puzzle).step).toEqual(steps[0]);
    }
    expect(used.size).toBeGreaterThan(24);
  });

  test("lists a chain's links, each of which follows from the marks and the links before it", () => {
    let links = 0;
    const housesNamed = {
      row: (number) => PLACES.filter(([row]) => row === number - 1),
      column: (number) => PLACES.filter(([, column]) => column === number - 1),
      box: (number) => PLACES.filter(([row, column]) => row - (row % 3) + Math.floor(column / 3) === number - 1),
    };
    for (const puzzle of puzzles.slice(-14))
      play(puzzle, ({ technique, message }, marks) => {
        if (!/chain|cycle|nishio/.test(technique)) return;
        const claims = [...message.split(". ")[0].matchAll(/r(\d)c(\d) is (not )?(\d)(?: \((\w+) (\d)\))?/g)];
        const known = new Map();
        for (const [at, [, r, c, not, digit, kind, number]] of claims.entries()) {
          const own = `r${r}c${c}=${digit}`;
          const options = kind
            ? housesNamed[kind](number)
                .filter(([row, column]) => marks[row * 9 + column].has(+digit))
                .map((place) => `${nameOf(place)}=${digit}`)
            : [...marks[(r - 1) * 9 + (c - 1)]].map((each) => `r${r}c${c}=${each}`);
          const rivals = options.filter((option) => option !== own);
          const follows = not
            ? rivals.some((rival) => known.has(`+${rival}`))
            : rivals.every((rival) => known.has(`-${rival}`));
          expect(at === 0 || follows, `${own} in ${message}`).toBe(true);
          known.set((not ? "-" : "+") + own);
          links++;
        }
      });
    expect(links).toBeGreaterThan(500);
  });

  test("ends with the rater's own order if no other has the rating", () => {
    for (const puzzle of puzzles.slice(30, 40)) {
      const steps = solvingPath(Uint8Array.from(puzzle), -1);
      const placed = steps.flatMap(({ placements }) => placements).length;
      expect([Math.max(...steps.map(({ rating }) => rating)), placed]).toEqual([
        rateSudoku(puzzle).rating,
        puzzle.filter((digit) => !digit).length,
      ]);
    }
  });

  test("says why a digit leaves a cell", () => {
    const { steps } = solveSteps(made(1, "2.6")[0]);
    expect(steps.find(({ technique }) => technique === "pointing").message).toMatch(
      /^\d can only be in r\dc\d(, r\dc\d)? or r\dc\d in box \d, so it leaves r\dc\d/,
    );
  });

  test("goes on by trial where the ladder ends", () => {
    // Arto Inkala's puzzle of 2012.
    const hardest = Array.from(
      "800000000003600000070090200050007000000045700000100030001000068008500010090000400",
      Number,
    );
    const { steps, board } = play(hardest, () => {});
    expect(steps.filter(({ rating }) => rating === 10).map(({ technique }) => technique)).toContain("trial-and-error");
    expect(board).toEqual(solveSudoku(hardest).solution.flat());
  });

  test("is empty for a full grid, and a code for a board without one solution", () => {
    const { solution } = solveSudoku(puzzles[0]);
    expect([solveSteps(solution), nextStep(solution)]).toEqual([{ steps: [] }, { step: undefined }]);
    expect(nextStep(".".repeat(81))).toEqual({ code: "multiple-solutions" });
    expect(solveSteps("11".padEnd(81, "."))).toEqual({ code: "duplicate-digit" });
    expect(() => solveSteps("1..4.41..14.4..1")).toThrow("classic 9x9");
  });

  test("comes from the command too", () => {
    const [puzzle] = puzzles.slice(10);
    const { stdout, status } = run("solve --steps", { input: `${puzzle.join("")}\n${"0".repeat(81)}\n` });
    expect([status, ...stdout.trim().split("\n").map(JSON.parse)]).toEqual([
      1,
      { record: 1, rating: rateSudoku(puzzle).rating, ...solveSteps(puzzle) },
      { record: 2, code: "multiple-solutions" },
    ]);
  });
});

describe.each(["wasm", "ts"])("a list of solutions on the %s engine", (engine) => {
  const fours = allLatinSquares()
    .filter((grid) => isValidSudoku(grid))
    .map((grid) => String(grid.join("")));
  const texts = (boards) => boards.map((rows) => rows.flat().join("")).sort();

  test("has each solution once, under the board's rules, up to the limit", () => {
    expect(texts(listSolutions(".".repeat(16), { engine }))).toEqual(fours.toSorted());
    const rules = { thermometer: [{ lines: [["R1C1", "R1C2", "R1C3"]] }] };
    expect(texts(listSolutions(".".repeat(16), { engine, rules }))).toEqual(
      fours.filter((grid) => grid[0] < grid[1] && grid[1] < grid[2]).sort(),
    );
    const nines = listSolutions(".".repeat(81), { engine, limit: 50 });
    expect([new Set(texts(nines)).size, nines.every((grid) => isValidSudoku(grid, { complete: true }))]).toEqual([
      50,
      true,
    ]);
    expect(listSolutions("11".padEnd(16, "."), { engine })).toEqual([]);
  });

  test("is never cut short in silence", () => {
    expect(() => listSolutions(".".repeat(16), { engine, maxGuesses: 20 })).toThrow(
      /with \d+ solutions found so far.*--max-guesses/,
    );
    expect(() => listSolutions("123", { engine })).toThrow("wrong-length");
  });

  test("is a line of the command's, or a code", () => {
    const input = ["12.4.41..14.4..1", "12..34..........", "12....3.........", "11.............."].join("\n");
    const { stdout, status } = run(`solve --list 3 --engine ${engine}`, { input });
    const [one, three, ...codes] = stdout.trim().split("\n");
    expect([status, one, codes]).toEqual([1, "1234341221434321", ["no-solution", "duplicate-digit"]]);
    expect(fours.filter((grid) => /^12..34/.test(grid) && three.split(" ").includes(grid))).toHaveLength(3);
  });

  test.each(["--count", "--list"])("%s says how far it got when it gives up", (flag) => {
    const { stdout, stderr, status } = run(`solve ${flag} 1000 --max-guesses 90 --engine ${engine}`, {
      input: ".".repeat(81),
    });
    expect([status, stdout]).toEqual([1, "undecided\n"]);
    expect(stderr).toMatch(/:1: undecided: .* 90 guesses, with \d+ solutions found so far.*--max-guesses/);
  });
});

test("a list past the limit is refused", () => {
  expect(() => listSolutions(".".repeat(81))).toThrow("at most 49,382 solutions");
  expect(run("solve --list 50000", { input: ".".repeat(81) })).toMatchObject({ status: 2, stdout: "" });
});
