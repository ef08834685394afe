// The shapes that JSON gives to boards: keyed, nested, as Python writes them, and a cell an object.
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import { sniffStream } from "../src/node/main-entry.js";
import { parquet } from "./support/binary.js";
import { lines, pairs, spoil, sudokus, text } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { boardsIn, check, chunked, faultsIn } from "./support/streams.js";

const { run, write } = workspace();
const faults = async (value, options) => faultsIn(await check(JSON.stringify(value), options));
const keyed = (items, stem = "") => Object.fromEntries(items.map((item, at) => [stem + at, item]));

/** The same by detection, and by its plan in small chunks on the other engine. */
async function checkBothWays(content, options) {
  const result = await check(content, options);
  const plan = await sniffStream(chunked(content), { kind: "sudoku", ...options });
  expect(await check(content, { plan, engine: "ts" }, [97])).toEqual(result);
  return [result.records, faultsIn(result)];
}

describe.each(
  Object.entries({
    boards: ([puzzle]) => puzzle,
    records: ([puzzle, solution]) => ({ puzzle, solution }),
    "unnamed records": ([start, end]) => ({ start, end }),
    pairs: (pair) => pair,
  }),
)("%s", (_, recordOf) => {
  describe.each([6, 24])("%i of them", (count) => {
    const records = pairs(count).map(([puzzle, solution], at) =>
      recordOf([at === 2 ? spoil(puzzle) : puzzle, solution]),
    );
    test.each(
      Object.entries({
        id: keyed(records, "puzzle_"),
        level: { easy: records.slice(0, 1), hard: records.slice(1) },
        "level and id": { easy: { first: records[0] }, hard: keyed(records.slice(1)) },
        "many levels and id": keyed(
          inRows(records, 2).map((level) => keyed(level)),
          "level ",
        ),
        "two levels": { v: 1, sets: keyed(inRows(records, 6).map((set) => keyed(inRows(set, 3), "part "))) },
      }),
    )("keyed by %s", async (_by, value) => {
      expect(await checkBothWays(JSON.stringify(value))).toEqual([count, ["3 duplicate-digit"]]);
    });
  });
});

test("a missing board is a record, even first in a later level", async () => {
  const [a, b, c] = lines(3);
  expect(await faults({ easy: [a, b], hard: [null, c] })).toEqual(["3 bad-record"]);
  expect(await faults({ easy: { a, b }, hard: { x: null, y: "12", c } })).toContain("3 bad-record");
  await expect(faults({ easy: [a, b], hard: [...Array(9000).fill(null), c] })).rejects.toThrow(/missing/);
  expect(await faults({ easy: [a, b], tags: [null, "x"] })).toEqual([]);
});

test("Python's numbers, fences and values run together are read", async () => {
  const boards = sudokus(3);
  const records = boards.map(
    (board) => `{"low": -Infinity, "note": "NaN \\" NaN", "grille\\u00e9": [${board.join()}], "r": NaN}`,
  );
  for (const content of [
    text(records),
    records.join(""),
    boards.map((board) => `[${board.join()}]`).join(""),
    text(["```json", `[${records.join(",\n")}]`, "```"]),
  ])
    expect(await boardsIn(content, {}, [5])).toEqual(boards);
  await expect(check(text([`[${records.join()}]`, `# ${lines(4)[3]}`]))).rejects.toThrow(/--ignore comments/);
});

describe("cells as objects", () => {
  const boards = sudokus(30);
  const [, solution] = sudokus(1, { withSolution: true });
  const cellsOf = (board, more = () => ({})) =>
    board.map((digit, at) => ({ value: digit || null, given: digit > 0, notes: digit ? [] : [1, 2], ...more(at) }));
  const place = (at) => ({ row: Math.floor(at / 9), col: at % 9 });
  const givensOf = (board) => cellsOf(board, place).filter(({ value }) => value);

  test.each(
    Object.entries({
      "in rows": (board) => ({ board: inRows(cellsOf(board), 9) }),
      "in no order": (board) => ({ board: cellsOf(board, place).sort((a, b) => a.value - b.value) }),
      "with no key for a blank": (board) => board.map((digit) => ({ digit: digit || undefined })),
      "in rows that are objects": (board) => ({ rows: inRows(cellsOf(board), 9).map((cells) => ({ cells })) }),
    }),
  )("%s", async (_, recordOf) => {
    const content = JSON.stringify(boards.map(recordOf));
    expect(await boardsIn(content)).toEqual(boards);
    expect(await checkBothWays(content)).toEqual([30, []]);
  });

  test("in Parquet, and named by their path", async () => {
    const records = boards.map((board) => ({ board: cellsOf(board) }));
    expect(await boardsIn(parquet({ board: records.map(({ board }) => board) }))).toEqual(boards);
    write("cells.json", JSON.stringify(records));
    expect(run("sudoku cells.json --field board.value")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("board.value"),
    });
  });

  test("show the guard their other keys, and fail when the digits are elsewhere", async () => {
    const late = [
      cellsOf(boards[0], (at) => (at > 0 ? { answer: solution[at] } : {})),
      boards[0].map((digit) => ({ renamed: digit })),
      range(81).map(() => ({})),
    ];
    const content = text([...boards.map((board) => cellsOf(board)), ...late].map((board) => JSON.stringify({ board })));
    expect(faultsIn(await check(content))).toEqual([31, 32, 33].map((record) => `${record} bad-record`));
    expect(faultsIn(await check(content, { ignore: "board.answer" }))).toHaveLength(2);
  });

  test.each([0, 1])("may be only the givens, counted from %i", async (base) => {
    const shifted = (board) =>
      givensOf(board).map(({ row, col, value }) => ({ row: row + base, col: col + base, value }));
    // The first board alone would not show that rows count from 0.
    const all = [boards[0].map((digit, at) => (at < 9 || at % 9 === 0 ? 0 : digit)), ...boards];
    const records = all.map((board) => ({ givens: shifted(board) }));
    expect(await boardsIn(JSON.stringify(records))).toEqual(all);
    expect(await checkBothWays(JSON.stringify(records))).toEqual([31, []]);
    expect(await faults(records.map((record, at) => ({ ...record, puzzle: all[at] })))).toEqual([]);
    const [first, ...rest] = records[1].givens;
    const spoilt = [
      [first, first, ...rest],
      [{ ...first, row: 9 + base }, ...rest],
    ].map((givens) => ({ givens }));
    expect(await faults([...records, ...spoilt])).toEqual(["32 bad-record", "33 bad-record"]);
  });

  test("or lists of notes are blanks", async () => {
    const noted = (board) => board.map((digit) => digit || [1, 2]);
    for (const recordOf of [
      noted,
      (board) => inRows(noted(board), 9),
      (board) => noted(board).map((entry) => ({ entry })),
    ])
      expect(await boardsIn(text(boards.map((board) => JSON.stringify({ board: recordOf(board) }))))).toEqual(boards);
  });
});
