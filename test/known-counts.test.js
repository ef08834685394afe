import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { invert } from "../src/core/tour.js";
import { checkSudokus, checkTours, countSolutions } from "../src/index.js";
import { allLatinSquares, allPaths, lineOf, text } from "./support/boards.js";
import { check } from "./support/streams.js";

const squares = allLatinSquares();
const fives = allPaths(5, 5);
const grids = (paths) => Uint8Array.from(paths.flatMap((path) => [...invert(path)]));

describe.each(["wasm", "ts"])("%s", (engine) => {
  test("288 of the 576 4x4 Latin squares are Sudoku grids, in 2 classes", async () => {
    const cells = Uint8Array.from(squares.flat());
    expect(checkSudokus(cells, { size: 4, engine })).toMatchObject({ valid: 288, invalid: 288 });
    expect(checkSudokus(cells, { size: 4, variants: ["latin"], engine }).valid).toBe(576);
    expect(await check(text(squares.map(lineOf)), { engine, distinct: true, symmetry: true })).toMatchObject({
      valid: 2,
      codes: { repeated: 286 },
    });
  });

  test("the search counts the same grids", () => {
    const empty = ".".repeat(16);
    expect(
      [{}, { variants: ["latin"] }, { variants: ["diagonal"] }].map((rules) =>
        countSolutions(empty, { ...rules, engine }),
      ),
    ).toEqual([288, 576, 48]);
  });

  test("5x5 has 1,728 tours, 304 from a corner, in 112 classes", async () => {
    expect(checkTours(grids(fives), { size: 5, engine })).toMatchObject({ valid: 304, invalid: 1424 });
    expect(checkTours(grids(fives), { size: 5, start: "any", engine }).valid).toBe(1728);
    const options = { kind: "tour", form: "path", start: "any", distinct: true, engine };
    const file = text(fives.map((path) => path.join(" ")));
    expect((await check(file, options)).valid).toBe(1728);
    expect((await check(file, { ...options, symmetry: true })).valid).toBe(112);
  });

  test.each([
    [3, 4, 16],
    [3, 7, 104],
    [4, 5, 164],
  ])("%ix%i has %i tours", (rows, columns, count) => {
    const paths = allPaths(rows, columns);
    const options = { size: [rows, columns], start: "any", engine };
    expect(checkTours(grids(paths), options)).toMatchObject({ valid: count, invalid: 0 });
    expect(checkTours(Int32Array.from(paths.flat()), { ...options, form: "path" }).valid).toBe(count);
    expect(
      checkTours(grids(paths.map((path) => range(path.length).map((at) => path[at < 2 ? 1 - at : at]))), options).valid,
    ).toBe(0);
  });

  test("3x10 has 16 closed tours, each met in both directions from a corner", () => {
    expect(checkTours(grids(allPaths(3, 10, [0])), { size: [3, 10], closed: true, engine }).valid).toBe(2 * 16);
  });
});
