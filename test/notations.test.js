// Other blanks, mixed sizes, alternating solutions, and tours as solvers print them.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inRows, sum } from "../src/core/lists.js";
import { invert } from "../src/core/tour.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { explainKnightTour, isValidKnightTour, isValidSudoku, sniffStream } from "../src/index.js";
import { parquet } from "./support/binary.js";
import { lineOf, lines, pairs, spoil, sudokus, text, tours } from "./support/boards.js";
import { sudokuLayouts, tourLayouts } from "./support/layouts.js";
import { boardsIn, check, chunked, faultsIn } from "./support/streams.js";

const json = (value) => JSON.stringify(value);
const hintsIn = ({ hints }) => hints.map(({ option }) => option);

describe("blanks", () => {
  const boards = sudokus(6);

  describe.each(["?", "+", "#", "·", "□"])("%s", (mark) => {
    test.each(["plain", "csv", "spaced cells", "JSON Lines", "ruled grids"])("is found in %s", async (layout) => {
      const content = text(sudokuLayouts[layout](boards, mark));
      expect(await boardsIn(content)).toEqual(boards);
      expect(await boardsIn(content, { blank: mark, engine: "ts" })).toEqual(boards);
    });

    test("is found in one board", () => {
      const line = lineOf(boards[0]).replaceAll(".", mark);
      expect([isValidSudoku(line), isValidSudoku(spoil(line))]).toEqual([true, false]);
    });
  });

  test("a mark beside a usual blank is damage", async () => {
    const content = text(lines(6).map((line, at) => (at === 1 ? line.replaceAll(".", "?") : line)));
    expect(faultsIn(await check(content))).toEqual(["2 bad-cell"]);
  });

  test("a letter is a blank only when it is named, which is hinted", async () => {
    const content = text(sudokuLayouts.plain(boards, "o"));
    expect(hintsIn(await check(content))).toEqual(["--blank o"]);
    expect(await boardsIn(content, { blank: "o" })).toEqual(boards);
  });

  test("a space is a blank in a run only when it is named", async () => {
    expect(
      await boardsIn(text(boards.map((board) => json({ puzzle: lineOf(board).replaceAll(".", " ") }))), { blank: " " }),
    ).toEqual(boards);
    expect(await boardsIn(text(sudokuLayouts.plain(boards, " ")), { blank: " " })).toEqual(boards);
  });

  test.each(["12", "5", ",", ""])("%j is refused", (blank) => {
    expect(() => isValidSudoku(lines(1)[0], { blank })).toThrow("the blank must be one character");
  });

  test.each([" ", "\u00a0", "\u2003", "\u3000"])("cells padded with %j are trimmed", async (space) => {
    const padded = boards.map((board) => board.map((digit) => `${space}${digit || ""}${space}`));
    for (const rows of [
      padded.map(String),
      padded.map(json),
      padded.flatMap((cells) => inRows(cells, 9).map((row) => row.join("\t"))),
    ])
      expect(await boardsIn(text(rows))).toEqual(boards);
  });

  test("the scanner learns the blank", async () => {
    const scan = vi.spyOn(WasmScanner.prototype, "scan");
    onTestFinished(() => scan.mockRestore());
    expect(await check(text(sudokuLayouts.plain(sudokus(100), "?")))).toMatchObject({ valid: 100 });
    expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(90);
  });
});

describe("mixed sizes", () => {
  const boards = [9, 9, 4, 16, 6, 9, 9].map((size, seed) => sudokus(1, { size, seed })[0]);

  test.each(["plain", "csv", "spaced cells", "flat JSON Lines", "ruled grids"])(
    "in %s are hinted, and read with --size any",
    async (layout) => {
      const content = text(sudokuLayouts[layout](boards, "."));
      expect(hintsIn(await check(content))).toContain("--size any");
      expect(await boardsIn(content, { size: "any" })).toEqual(boards);
    },
  );

  test("a board that fills no square is still wrong", async () => {
    const content = text([...sudokuLayouts.plain(boards, "."), lines(1)[0].slice(1)]);
    expect(faultsIn(await check(content, { size: "any" }))).toEqual(["8 wrong-length"]);
  });

  test("paths bring their own shapes", async () => {
    const shapes = [
      [5, 5],
      [6, 6],
      [5, 6],
    ];
    const grids = shapes.map((shape) => tours(1, shape)[0]);
    const paths = grids.map((grid, at) =>
      json(Array.from(invert(grid), (square) => [Math.floor(square / shapes[at][1]), square % shapes[at][1]])),
    );
    expect(await boardsIn(text(paths), { kind: "tour", size: "any" })).toEqual(grids);
  });

  test("a lone number among algebraic paths is a bad record", async () => {
    const paths = tourLayouts.algebraic(tours(40, [5, 5]), 5).map((path) => path.replaceAll(" ", "-"));
    expect(faultsIn(await check(text([...paths, "7"]), { kind: "tour", size: "any" }))).toEqual(["41 bad-cell"]);
  });

  test("rules for one size are refused", async () => {
    await expect(check(text(lines(2)), { size: "any", box: [3, 3] })).rejects.toThrow("leave out --size any");
  });
});

describe.each(["wasm", "ts"])("alternating boards on %s", (engine) => {
  const records = pairs(40).map(([puzzle, solution], at) => [
    puzzle,
    at === 7 ? pairs(1, { seed: 5 })[0][1] : at === 20 ? solution.slice(1) : solution,
  ]);
  const content = text(records.flat());

  test.each([undefined, [82], [100, 333]])("are pairs, in chunks of %j", async (lengths) => {
    const result = await check(content, { alternate: true, engine }, lengths);
    expect(faultsIn(result)).toEqual(["8 clue-changed", "21 wrong-length"]);
    expect(result).toMatchObject({
      records: 40,
      findings: [{ line: 15, field: "solution" }, { line: 41 }],
      inputs: [{ solutions: [{ correct: 38 }] }],
    });
  });

  test("a last puzzle with no solution fails", async () => {
    expect(faultsIn(await check(text(pairs(3).flat().slice(0, -1)), { alternate: true, engine }))).toEqual([
      "3 bad-record",
    ]);
  });

  test("are hinted, and a plan remembers them", async () => {
    expect(hintsIn(await check(content, { engine }))).toContain("--alternate");
    const plan = await sniffStream(chunked(content), { kind: "sudoku", alternate: true });
    expect(await check(content, { plan, engine })).toMatchObject({ records: 40 });
  });

  test("records that have solutions are refused", async () => {
    await expect(check(text(pairs(4).map(String)), { alternate: true, engine })).rejects.toThrow("has a solution");
  });
});

describe("a row for each move", () => {
  const grids = tours(3, [6, 6]);
  const moves = grids.flatMap((grid, tour) =>
    Array.from(invert(grid), (square, step) => ({ tour, step, square, row: Math.floor(square / 6), col: square % 6 })),
  );
  const name = ({ row, col }) => `${"abcdef"[col]}${6 - row}`;
  const table = (header, write, rows = moves) => text([header, ...rows.flatMap(write)]);
  const bySquare = moves.toSorted((a, b) => a.tour - b.tour || a.square - b.square);

  test.each([
    ["numbered", table("step,row,col", ({ step, row, col }) => `${step + 1},${row + 1},${col + 1}`)],
    [
      "with ids, under a title",
      table("My tours\ntour_id;x;y;degree", ({ tour, row, col }) => `t${tour};${col};${row};3`),
    ],
    [
      "in the order of the squares",
      table("tour\trow\tcol\tstep", ({ tour, step, row, col }) => [tour, row, col, step].join("\t"), bySquare),
    ],
    ["with named squares", table("move,square", (move) => `${move.step},${name(move)}`)],
    ["with numbered squares", table("step,cell", ({ step, square }) => `${step},${square}`)],
    [
      "from and to",
      table("move,from,to", (move, at) => (move.step > 0 ? `${move.step},${name(moves[at - 1])},${name(move)}` : [])),
    ],
    [
      "in Markdown",
      table("| step | row | col |\n|---|---|---|", ({ step, row, col }) => `| ${step} | ${row} | ${col} |`),
    ],
    [
      "as Parquet",
      parquet(Object.fromEntries(["tour", "step", "row", "col"].map((key) => [key, moves.map((move) => move[key])]))),
    ],
    ["as JSON Lines", text(moves.map(({ tour, step, row, col }) => json({ tour, step, row, col })))],
  ])("%s", async (_, content) => {
    expect(await boardsIn(content, { kind: "tour" })).toEqual(grids);
    const plan = await sniffStream(chunked(content), { kind: "tour" });
    expect(await boardsIn(content, { kind: "tour", plan }, [37])).toEqual(grids);
  });

  test.each([
    [
      "a step twice",
      "step,row,col",
      ({ tour, step, row, col }) => `${tour === 1 && step === 9 ? 8 : step},${row},${col}`,
      "bad-record",
    ],
    [
      "steps that skip",
      "step,row,col",
      ({ tour, step, row, col }) => `${tour === 1 && step > 9 ? step + 3 : step},${row},${col}`,
      "wrong-length",
    ],
    [
      "a wrong tour whose id starts with #",
      "tour,row,col",
      ({ tour, step, row, col }) =>
        `${tour === 1 ? "#" : ""}${tour},${tour === 1 && step === 4 ? "0,0" : [row, col].join()}`,
      "repeated-value",
    ],
    [
      "another tour in other columns",
      "step,row,col,a,b",
      ({ tour, step, row, col }) => [step, row, col, ...(tour === 1 ? [col, row] : [0, 0])].join(),
      "bad-record",
    ],
  ])("%s fails", async (_, header, write, code) => {
    expect(faultsIn(await check(table(header, write), { kind: "tour" }))).toEqual([`2 ${code}`]);
  });

  test("whole tours beside the row and column of their start are no moves", async () => {
    const many = tours(36, [6, 6], { start: "any" });
    const content = table("row,col,grid", (grid, at) => `${Math.floor(at / 6)},${at % 6},${grid.join(" ")}`, many);
    expect(await boardsIn(content, { kind: "tour" })).toEqual(many);
  });

  test("a lost row spoils only its own tour", async () => {
    const content = table("step,row,col", ({ step, row, col }) => `${step},${row},${col}`, moves.toSpliced(50, 1));
    expect(faultsIn(await check(content, { kind: "tour" }))).toEqual(["2 wrong-length"]);
  });
});

describe("paths", () => {
  const pairsOf = (grid) => Array.from(invert(grid), (square) => [Math.floor(square / 6), square % 6]);
  const [closed] = tours(1, [6, 6], { closed: true });
  const open = tours(9, [6, 6]).find((grid) => !isValidKnightTour(grid, { closed: true }));

  test("one that names its first square again is one closed tour, if it can get there", () => {
    const back = (grid) => [...pairsOf(grid), pairsOf(grid)[0]];
    expect(isValidKnightTour(back(closed), { closed: true })).toBe(true);
    expect(explainKnightTour(back(open)).code).toBe("not-closed");
  });

  test.each([
    ["row", "col"],
    ["r", "c"],
  ])("squares may be {%s, %s}", async (down, across) => {
    const content = json(
      [open, closed].map((grid) => pairsOf(grid).map(([row, column]) => ({ [down]: row, [across]: column }))),
    );
    expect(await boardsIn(content, { kind: "tour" })).toEqual([open, closed]);
  });

  test.each([
    ["-1", (step) => (step < 20 ? step : -1)],
    ["0, counted from 1", (step) => (step < 20 ? step + 1 : 0)],
  ])("a grid with %s for the rest is hinted, and passes with --partial", async (_, write) => {
    const content = text(
      [open, closed].flatMap((grid) => [...inRows(grid.map(write), 6).map((row) => row.join(" ")), ""]),
    );
    expect(hintsIn(await check(content, { kind: "tour" }))[0]).toContain("--partial");
    expect(await check(content, { kind: "tour", partial: true })).toMatchObject({ records: 2, valid: 2 });
  });

  test.each(["wasm", "ts"])("unfinished tours are compared up to symmetry on %s", async (engine) => {
    const upTo = (steps) =>
      inRows(
        open.map((step) => (step < steps ? step : -1)),
        6,
      );
    const content = text([upTo(20), upTo(21), upTo(20).toReversed()].map(json));
    const options = { kind: "tour", engine, partial: true, start: "any", distinct: true };
    expect(faultsIn(await check(content, options))).toEqual([]);
    expect(faultsIn(await check(content, { ...options, symmetry: true }))).toEqual(["3 repeated"]);
  });

  test("unfinished grids that run on are taken to be square", async () => {
    const rows = [open, closed].flatMap((grid) =>
      inRows(
        grid.map((step) => (step < 20 ? step : -1)),
        6,
      ),
    );
    expect(await check(text(rows.map((row) => row.join(" "))), { kind: "tour", partial: true })).toMatchObject({
      records: 2,
      valid: 2,
    });
  });

  test("the steps of an unfinished tour must be the first ones", () => {
    const without = (isLost) =>
      inRows(
        open.map((step) => (isLost(step) ? -1 : step)),
        6,
      );
    const codeOf = (isLost) => explainKnightTour(without(isLost), { partial: true })?.code;
    expect([codeOf((step) => step > 9), codeOf((step) => step === 5), codeOf((step) => step < 2)]).toEqual([
      undefined,
      "illegal-move",
      "wrong-start",
    ]);
  });
});
