import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import * as library from "../src/index.js";
import { lines, spoil, sudokus, text, TOUR_5, tours } from "./support/boards.js";
import { check, chunked } from "./support/streams.js";

const {
  checkGroups,
  checkStream,
  checkSudokus,
  checkTours,
  explainKnightTour,
  explainSudoku,
  GridcheckError,
  isValidKnightTour,
  isValidSudoku,
} = library;
const withDigit = (digit, ...cells) => range(81).map((cell) => (cells.includes(cell) ? digit : 0));

test("verdict bytes keep their meaning", () => {
  expect(library.verdictCodes.slice(0, 17).join(" ")).toBe(
    "valid bad-record wrong-length bad-cell duplicate-digit incomplete clue-changed no-solution multiple-solutions undecided not-minimal repeated-value wrong-start illegal-move not-closed overlap repeated",
  );
});

describe.each(["wasm", "ts"])("%s", (engine) => {
  test("a Sudoku may be a string, or rows of strings or numbers", () => {
    const [line] = lines(1);
    const forms = (board) => [
      board,
      inRows(board, 9),
      inRows(
        Array.from(board, (symbol) => Number(symbol) || 0),
        9,
      ),
      board.match(/.{9}/g),
    ];
    expect(forms(line).map((board) => isValidSudoku(board, { engine }))).toEqual([true, true, true, true]);
    expect(forms(spoil(line)).map((board) => explainSudoku(board, { engine }).cells)).toEqual(
      Array(4).fill([
        [0, 0],
        [0, 1],
      ]),
    );
    expect(isValidSudoku(`G${".".repeat(254)}G`, { engine })).toBe(true);
  });

  test("one board may use any notation of a file, and a doubtful 0 is a blank", () => {
    const starting = (cells, area) => isValidSudoku(cells.padEnd(area, "."), { engine });
    expect([
      starting("009F", 256),
      starting("019F", 256),
      starting("AP", 256),
      starting("AA", 81),
      starting("001", 81),
    ]).toEqual([false, true, true, false, true]);
    expect(isValidSudoku(withDigit(-1, 3, 4), { engine })).toBe(true);
    const fromOne = TOUR_5.map((row) => row.map((step) => step + 1));
    expect([isValidKnightTour(fromOne, { engine }), isValidKnightTour(fromOne, { base: 0, engine })]).toEqual([
      true,
      false,
    ]);
    expect(isValidKnightTour("a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1", { engine })).toBe(true);
  });

  test("a board that cannot be completed is still valid", () => {
    expect(isValidSudoku(`12345678${".".repeat(9)}9${".".repeat(63)}`, { engine })).toBe(true);
  });

  test.each([
    [null, "bad-record"],
    [7, "bad-record"],
    [{}, "bad-record"],
    [[], "wrong-length"],
    ["123", "wrong-length"],
    [inRows(withDigit(0), 9).slice(1), "wrong-length"],
    [inRows(withDigit(0), 27), "wrong-length"],
    [withDigit(10, 3), "bad-cell"],
    [withDigit(-2, 3), "bad-cell"],
    [Int32Array.from(withDigit(-1, 3)), "bad-cell"],
    [withDigit(1.5, 3), "bad-cell"],
    [withDigit(261, 3), "bad-cell"],
    [withDigit(Infinity, 3), "bad-cell"],
    [withDigit(true, 3), "bad-cell"],
    [withDigit("q", 3), "bad-cell"],
  ])("a bad board is a verdict: %#", (board, code) => {
    expect([isValidSudoku(board, { engine }), explainSudoku(board, { engine }).code]).toEqual([false, code]);
  });

  test.each([
    [[0, 19], {}, "box", "digit 5 twice in box 1: r1c1 and r3c2"],
    [[2, 9, 11], {}, "box", "digit 5 twice in box 1: r1c3 and r2c1"],
    [[4, 27, 31], {}, "row", "digit 5 twice in row 4: r4c1 and r4c5"],
    [[8, 72], { variants: ["diagonal"] }, "diagonal", "digit 5 twice in diagonal 2: r1c9 and r9c1"],
    [[10, 30], { variants: ["windoku"] }, "windoku", "digit 5 twice in windoku window 1: r2c2 and r4c4"],
    [
      [2, 13],
      { variants: ["anti-knight"] },
      "anti-knight",
      "digit 5 twice a knight's move apart (anti-knight): r1c3 and r2c5",
    ],
    [[2, 12], { variants: ["anti-king"] }, "anti-king", "digit 5 twice a king's move apart (anti-king): r1c3 and r2c4"],
    [
      [0, 50],
      {
        groups: [
          [1, 2],
          [50, 0],
        ],
      },
      "group",
      "digit 5 twice in group 2: r1c1 and r6c6",
    ],
  ])("a finding names the first repeat and its rule: %j", (cells, rules, rule, message) => {
    expect(explainSudoku(withDigit(5, ...cells), { ...rules, engine })).toMatchObject({
      code: "duplicate-digit",
      rule,
      message,
    });
  });

  test("tours", () => {
    expect([isValidKnightTour(TOUR_5, { engine }), isValidKnightTour([[0]], { engine })]).toEqual([true, true]);
    expect(
      explainKnightTour(
        [
          [0, 3, 6],
          [5, 8, 1],
          [2, 7, 4],
        ],
        { engine },
      ),
    ).toEqual({
      code: "illegal-move",
      message: "step 7 to 8, r3c2 to r2c2, is not a knight's move",
      cells: [
        [2, 1],
        [1, 1],
      ],
    });
    const codes = [
      [
        [2, 0],
        [1, 3],
      ],
      [
        [0, 0],
        [1, 3],
      ],
      [
        [0, 4],
        [1, 3],
      ],
      [[0, 1], [2]],
      [],
    ].map((tour) => explainKnightTour(tour, { engine }).code);
    expect(codes).toEqual(["wrong-start", "repeated-value", "bad-cell", "wrong-length", "wrong-length"]);
    expect(explainKnightTour(TOUR_5, { closed: true, engine }).code).toBe("not-closed");
    expect(
      isValidKnightTour(
        TOUR_5.map((row) => row.map((step) => step + 1)),
        { base: 1, engine },
      ),
    ).toBe(true);
  });

  test("a long batch of Int32 keeps every verdict in its place", () => {
    const cells = Int32Array.from(sudokus(2001).flat());
    const faults = { 0: -1, 399: 261, 400: 65_536, 2000: 10 };
    for (const [index, value] of Object.entries(faults)) cells[index * 81 + 80] = value;
    const result = checkSudokus(cells, { engine });
    checkSudokus(new Uint8Array(81 * 3000), { engine });
    expect([...result.verdicts.keys()].filter((index) => result.verdicts[index] !== 0)).toEqual([0, 399, 400, 2000]);
    expect(result).toMatchObject({ valid: 1997, invalid: 0, malformed: 4 });
    expect([result.explain(399).message, result.explain(1)]).toEqual([
      "r9c9 holds 261, which is not a blank or a digit from 1 to 9",
      undefined,
    ]);
  });

  test("256 squares fit a Uint8Array, and a million an Int32Array", () => {
    expect(checkTours(Uint8Array.from(tours(2, [16, 16]).flat()), { size: 16, engine }).valid).toBe(2);
    const cells = new Int32Array(1e6).map((_, at) => at);
    expect(checkTours(cells, { size: 1000, engine }).explain(0).code).toBe("illegal-move");
  });
});

test.each([
  [() => checkSudokus(new Uint8Array(80)), "bad-array", /not a whole number of boards/],
  [() => checkSudokus([]), "bad-array", /Uint8Array/],
  [() => checkSudokus(new Uint8Array(81), { size: 9, box: [2, 3] }), "bad-option", /does not tile/],
  [() => checkSudokus(new Uint8Array(), { size: 256 }), "past-limit", /255/],
  [() => checkSudokus(new Uint8Array(), { size: 9, regions: "AABB" }), "bad-option", /81 cells/],
  [() => checkSudokus(new Uint8Array(), { regions: "AAAB" }), "bad-option", /region "A" has 3/],
  [() => checkSudokus(new Uint8Array(), { groups: [[0, 81]] }), "bad-option", /cells are 0 to 80$/],
  [() => checkSudokus(new Uint8Array(), { groups: [[0, -1]] }), "bad-option", /cells are 0 to 80$/],
  [() => checkSudokus(new Uint8Array(), { size: 4, groups: [[0, 1e6]] }), "bad-option", /cells are 0 to 15$/],
  [() => checkSudokus(new Uint8Array(), { variants: ["killer"] }), "bad-option", /killer/],
  [() => checkSudokus(new Uint8Array(), { closed: true }), "bad-option", /does not apply/],
  [() => checkSudokus(new Uint8Array(), { engine: "gpu" }), "bad-option", /gpu/],
  [() => checkSudokus(new Uint8Array(), { distinct: true }), "bad-option", /does not apply/],
  ...[
    { failFast: true },
    { stats: true },
    { onFinding() {} },
    { signal: AbortSignal.abort() },
    { limit: 2 },
    { field: 2 },
  ].map((ignored) => [() => checkSudokus(new Uint8Array(), ignored), "bad-option", /does not apply to checkSudokus/]),
  [() => checkSudokus(new Uint8Array(), { kind: "tour" }), "bad-option", /kind must be one of sudoku, not tour/],
  [() => isValidSudoku("", { variant: "diagonal" }), "bad-option", /no option variant/],
  [() => checkTours(new Uint8Array(), {}), "bad-option", /size/],
  [() => checkTours(new Uint8Array(), { size: [3, 1001] }), "past-limit", /1,000/],
  [() => checkGroups(new Uint8Array(), { cellCount: 3, symbols: 2, groups: [[1, 1]] }), "bad-option", /twice/],
])("bad options throw: %#", (call, code, message) => {
  expect(call).toThrow(GridcheckError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});

test("the options that made boards may check them", () => {
  const options = { count: 3, seed: 1, clues: 9, corrupt: 1, size: 4 };
  expect(checkSudokus(library.generateSudokus(options), options).invalid).toBe(3);
});

test("a detached array is an error, not an empty batch", async () => {
  const cells = Uint8Array.from(withDigit(5, 0, 1));
  const result = checkSudokus(cells);
  structuredClone(cells, { transfer: [cells.buffer] });
  const detached = expect.objectContaining({ code: "bad-array" });
  for (const call of [checkSudokus, isValidSudoku, () => checkTours(cells, { size: 5 }), () => result.explain(0)])
    expect(() => call(cells)).toThrow(detached);
  async function* chunks() {
    yield* [Buffer.from(text(lines(1))), cells];
  }
  await expect(checkStream(chunks(), { kind: "sudoku" })).rejects.toEqual(detached);
});

describe("streams", () => {
  const file = text(lines(3000, { corrupt: 0.01 }));

  test("overlap with each other and with calls from their callbacks", async () => {
    const alone = await check(file);
    const other = text(tours(300).map((tour) => JSON.stringify(inRows(tour, 8))));
    const onProgress = () => expect(isValidKnightTour(TOUR_5)).toBe(true);
    const results = await Promise.all([
      check(file, { onProgress }, [7000]),
      check(other, { kind: "tour" }, [999]),
      check(file, {}, [4099]),
    ]);
    expect([results[0], results[1].valid, results[2]]).toEqual([alone, 300, alone]);
  });

  test("take a ReadableStream, gzip, and a producer that reuses its buffer", async () => {
    const { valid } = await check(file);
    expect((await checkStream(new Blob([gzipSync(file)]).stream(), { kind: "sudoku" })).valid).toBe(valid);
    await expect(checkStream(chunked(gzipSync(file).subarray(0, -9)), { kind: "sudoku" })).rejects.toMatchObject({
      code: "damaged",
    });
    async function* reusing() {
      const buffer = new Uint8Array(1000);
      for await (const chunk of chunked(file, [1000])) yield (buffer.set(chunk), buffer.subarray(0, chunk.length));
    }
    expect((await checkStream(reusing(), { kind: "sudoku" })).valid).toBe(valid);
  });

  test("abort while the producer is silent", async () => {
    const controller = new AbortController();
    async function* stalling() {
      yield Buffer.from(file);
      await new Promise(() => {});
    }
    const onProgress = ({ records }) => records === 3000 && setTimeout(() => controller.abort(new Error("enough")));
    await expect(checkStream(stalling(), { kind: "sudoku", signal: controller.signal, onProgress })).rejects.toThrow(
      "enough",
    );
  });

  test("pass on a producer's error and a callback's", async () => {
    async function* failing() {
      yield Buffer.from(file);
      throw new Error("cable cut");
    }
    await expect(checkStream(failing(), { kind: "sudoku" })).rejects.toMatchObject({
      code: "unreadable",
      message: expect.stringMatching(/cable cut/),
    });
    await expect(check(file, { onFinding: () => JSON.parse("{") })).rejects.toThrow(SyntaxError);
    await expect(check(file, { onFinding: async () => JSON.parse("{") })).rejects.toThrow(SyntaxError);
  });

  test("pass on a rejection from onProgress, and from an earlier onFinding", async () => {
    await expect(check(file, { onProgress: () => Promise.reject(new Error("no room")) })).rejects.toThrow("no room");
    let calls = 0;
    const onFinding = () => (calls++ === 0 ? Promise.reject(new Error("first")) : JSON.parse("{"));
    await expect(check(file, { onFinding })).rejects.toThrow(SyntaxError);
  });

  test.each(["onFinding", "onProgress"])("abort while %s is pending", async (callback) => {
    const controller = new AbortController();
    const never = () => new Promise(() => setTimeout(() => controller.abort(new Error("enough"))));
    await expect(check(file, { signal: controller.signal, [callback]: never })).rejects.toThrow("enough");
  });

  test("count clues only when asked", async () => {
    const content = text([...lines(3, { clues: 20 }), ...lines(2, { clues: 31 }), "12"]);
    expect([(await check(content, { stats: true })).clues, (await check(content)).clues]).toEqual([
      { 20: 3, 31: 2 },
      undefined,
    ]);
  });
});
