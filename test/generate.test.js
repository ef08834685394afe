import { expect, test } from "vitest";
import { checkSudokus, checkTours, generateSudokus, generateTours } from "../src/index.js";
import { lines, sudokus, text } from "./support/boards.js";
import { check } from "./support/streams.js";

test.each([
  {},
  { size: 1 },
  { size: 7 },
  { box: [3, 2] },
  { size: 25 },
  { size: 100 },
  { size: 40, variants: ["latin"] },
  { variants: ["diagonal", "windoku"] },
  { variants: ["anti-knight", "anti-king"] },
  { size: 16, variants: ["diagonal"] },
  { regions: "AAABBBAACBBBACCCDDECCDDDEEEFFDEEFFFF" },
  { groups: [[0, 40, 80]] },
])("full grids obey %j", (rules) => {
  const options = { ...rules, complete: true };
  expect(checkSudokus(generateSudokus({ count: 3, seed: 1, ...options }), { ...options, engine: "ts" })).toMatchObject({
    valid: 3,
    invalid: 0,
  });
});

test("a seed gives the same boards on both engines, and another seed others", () => {
  const make = (options) => generateSudokus({ count: 3, seed: 5, unique: true, ...options });
  expect(make({ engine: "ts" })).toEqual(make());
  expect(make({ seed: 6 })).not.toEqual(make());
  expect(generateTours({ count: 3, seed: 5, engine: "ts" })).toEqual(generateTours({ count: 3, seed: 5 }));
});

test("grids are not shuffles of a few", async () => {
  expect(new Set(lines(20_000, { size: 4, complete: true })).size).toBe(288);
  expect((await check(text(lines(500, { complete: true })), { distinct: true, symmetry: true })).valid).toBe(500);
});

test("the grids of a long order are valid, and no less varied", async () => {
  const last = lines(5000, { complete: true }).slice(-500);
  expect((await check(text(last), { complete: true, distinct: true, symmetry: true })).valid).toBe(500);
});

test.each([
  { clues: 25, unique: true },
  { clues: 24, minimal: true },
  { size: 16, clues: 130, unique: true },
])("puzzles have what was asked: %j", (options) => {
  const boards = sudokus(4, options);
  expect(boards.map((board) => board.filter(Boolean).length)).toEqual(Array(4).fill(options.clues));
  expect(checkSudokus(Uint8Array.from(boards.flat()), options).valid).toBe(4);
});

test.each([
  [[1, 1]],
  [[3, 4]],
  [[7, 3]],
  [[4, 5]],
  [[4, 31]],
  [[5, 5]],
  [[3, 101]],
  [[9, 9]],
  [[100, 77]],
  [[3, 10], true],
  [[5, 6], true],
  [[8, 8], true],
  [[60, 3], true],
  [[64, 65], true],
])("tours of %j (closed: %s)", (size, closed = false) => {
  for (const rules of [
    { size, closed },
    { size, closed, start: "any", form: "path", base: 1 },
  ]) {
    expect(checkTours(generateTours({ count: 2, seed: 1, ...rules }), { ...rules, engine: "ts" })).toMatchObject({
      valid: 2,
      invalid: 0,
    });
  }
});

test("corrupting fails the records it touches, and changes no other", () => {
  expect(checkSudokus(generateSudokus({ count: 300, seed: 1, clues: 3, corrupt: 1 })).invalid).toBe(300);
  expect(checkTours(generateTours({ count: 300, seed: 1, size: [3, 4], corrupt: 1 }), { size: [3, 4] }).invalid).toBe(
    300,
  );
  const [clean, some] = [sudokus(1000), sudokus(1000, { corrupt: 0.1 })];
  const { verdicts, invalid } = checkSudokus(Uint8Array.from(some.flat()));
  expect(Math.abs(invalid - 100)).toBeLessThan(35);
  expect(some.filter((_, at) => verdicts[at] === 0)).toEqual(clean.filter((_, at) => verdicts[at] === 0));
});

test.each([
  [generateTours, { size: 5, closed: true }, /even number of squares/],
  [generateTours, { size: 4 }, /no 4x4 tour/],
  [generateTours, { size: [4, 20], closed: true }, /four squares wide/],
  [generateSudokus, { clues: 16, unique: true }, /at least 17/],
  [generateSudokus, { clues: 82 }, /from 0 to 81/],
  [generateSudokus, { size: 4, variants: ["anti-king"] }, /no grid obeys/],
  [generateSudokus, { size: 8, clues: 7, unique: true, maxGuesses: 10 }, /gave up/],
  [generateSudokus, { corrupt: 2 }, /from 0 to 1/],
])("an impossible request is refused: %#", (generate, options, reason) => {
  expect(() => generate({ count: 1, seed: 1, ...options })).toThrow(reason);
});
