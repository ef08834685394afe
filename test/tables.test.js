// Tables as data frames save them: by columns, by rows, and under headers of their own making.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { checkStream, sniffStream } from "../src/node/main-entry.js";
import { npy } from "./support/binary.js";
import { pairs, spoil, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { boardsIn, check, chunked, faultsIn } from "./support/streams.js";

const { run, json, write, read } = workspace();
const all = pairs(1000);
const [allPuzzles, allSolutions] = [0, 1].map((at) => all.map((pair) => pair[at]));
const [puzzles, solutions] = [allPuzzles.slice(0, 4), allSolutions.slice(0, 4)];
const swapped = solutions.with(2, solutions[3]);
const keyed = (items, stem = "k") => Object.fromEntries(items.map((item, at) => [stem + at, item]));
const checkJson = (value, options) => check(JSON.stringify(value), options);
const faults = async (value, options) => faultsIn(await checkJson(value, options));
const namesOf = ({ inputs }) => inputs[0].fields.flatMap(({ name, role }) => (role === "ignored" ? [] : name));

const FOLDER = "test/fixtures/pandas";
test.each(readdirSync(FOLDER).filter((name) => name !== "write.py"))("pandas' %s", async (name) => {
  const content = readFileSync(`${FOLDER}/${name}`);
  const result = await check(content, {}, [7]);
  expect([result.records, faultsIn(result)]).toEqual([5, ["3 duplicate-digit"]]);
  if (/^pairs-(?!values)/.test(name)) expect(namesOf(result)).toEqual(["puzzle", "solution"]);
  const plan = await sniffStream(chunked(content), { kind: "sudoku" });
  expect(await check(content, { plan, engine: "ts" })).toEqual(result);
});

describe("columns", () => {
  test("are paired by position, in any order and under any names", async () => {
    for (const table of [
      { puzzles, solutions: swapped },
      { version: 2, answers: swapped, tags: ["x"], boards: puzzles },
      { in: puzzles, out: swapped },
    ])
      expect(await faults(table)).toEqual(["3 clue-changed"]);
    expect(await faults({ puzzles, solutions: Array(4).fill(null) })).toHaveLength(4);
  });

  test("are paired by key, in whatever order the keys come", async () => {
    const reversed = Object.fromEntries(Object.entries(keyed(swapped)).reverse());
    expect(await faults({ puzzle: keyed(puzzles), solution: reversed })).toEqual(["3 clue-changed"]);
  });

  test.each([
    ["short", { puzzles, solutions: solutions.slice(1) }, /"solutions" has 3 items where "puzzles" has 4/],
    ["long", { puzzles: puzzles.slice(1), solutions }, /cannot be paired/],
    ["empty", { puzzles, solutions: [] }, /has 0 items/],
    ["short and unnamed", { in: puzzles, out: solutions.slice(0, 3) }, /cannot be paired/],
    ["keyed otherwise", { puzzle: keyed(puzzles), solution: keyed(solutions, "") }, /lacks the key "k0"/],
    ["keyed and not", { puzzles, solutions: keyed(solutions) }, /has keys/],
    ["short of its index", { columns: ["puzzle"], index: [0, 1], data: [[puzzles[0]]] }, /"index" has 2 items/],
    ["beside another board", { puzzles, solutions, extra: { a: { b: allPuzzles[9] } } }, /solutions|extra/],
    ["beside a board in a note", { puzzles, solutions, note: `See ${allPuzzles[9]}` }, /--ignore note/],
  ])("never pass when one is %s", async (_, table, reason) => {
    await expect(checkJson(table)).rejects.toThrow(reason);
  });

  test("never pass when cut or broken", async () => {
    const whole = JSON.stringify({ puzzles, solutions });
    for (const content of [whole.slice(0, -1), whole.replace("]}", '],"solutions":[]}')])
      await expect(check(content)).rejects.toThrow();
    expect(await faults({ columns: ["id", "puzzle"], data: [[1, puzzles[0]], [2, puzzles[1], "x"], null] })).toEqual([
      "2 bad-record",
      "3 bad-record",
    ]);
  });

  test("stand apart with --solution none, and levels always do", async () => {
    expect(await checkJson({ puzzles, solutions: swapped }, { solution: "none" })).toMatchObject({ valid: 8 });
    expect(await checkJson({ puzzles, solutions: [] }, { ignore: "solutions" })).toMatchObject({ valid: 4 });
    expect(await checkJson({ easy: puzzles, hard: puzzles })).toMatchObject({ valid: 8 });
  });

  test("are not one record's parts, nor a level of stubs", async () => {
    const [[puzzle, solution]] = all;
    for (const game of [
      { puzzle, solutions: [solution, solution], hints: [1, 2] },
      { puzzle: { grid9: puzzle, level: "easy" }, solution: { grid9: solution, seconds: 3 } },
    ])
      expect(await checkJson(game)).toMatchObject({ records: 1, valid: 1 });
    expect(await faults({ easy: puzzles, hard: puzzles.map((each) => each.slice(0, 20)) })).toHaveLength(4);
  });

  test.each([16, 64, 81])("of cells are told from %i boards keyed by id", async (count) => {
    for (const [kind, boards] of Object.entries({ sudoku: sudokus(count), tour: tours(count) })) {
      const byColumns = boards[0].map((_, cell) =>
        keyed(
          boards.map((board) => board[cell]),
          "",
        ),
      );
      for (const frame of [byColumns, boards.map((board) => keyed(board, "")), boards])
        expect(await boardsIn(JSON.stringify(keyed(frame, "")), { kind })).toEqual(boards);
    }
  });

  test("give one result from a pipe that pauses", async () => {
    const content = Buffer.from(JSON.stringify({ puzzles, solutions: swapped }));
    async function* pausing() {
      yield content.subarray(0, 300);
      await setTimeout(700);
      yield content.subarray(300);
    }
    expect(await checkStream(pausing(), { kind: "sudoku" })).toMatchObject({ records: 4, invalid: 1 });
  });

  test("of any length are read from a file, a pipe, gzip and UTF-16", () => {
    const many = (items) => range(110).flatMap(() => items);
    const content = JSON.stringify({
      id: keyed(range(110_000), ""),
      puzzle: keyed(many(allPuzzles), ""),
      solution: keyed(many(allSolutions).with(-1, allSolutions[0]), ""),
    });
    write("frame.json", content);
    write("frame.json.gz", gzipSync(content, { level: 1 }));
    write("wide.json", Buffer.from(`\ufeff${content}`, "utf16le"));
    for (const input of ["frame.json", "-", "frame.json.gz", "wide.json"])
      expect(json(`sudoku ${input}`, input === "-" ? { input: content } : {})).toMatchObject({
        records: 110_000,
        invalid: 1,
      });
  });

  test("are split into JSON Lines, and their findings name no line", () => {
    write("two.json", JSON.stringify({ puzzles, solutions: swapped }, undefined, 1));
    expect(run("sudoku two.json --invalid bad.jsonl --report found.jsonl").status).toBe(1);
    expect(JSON.parse(read("bad.jsonl"))).toEqual({ puzzles: puzzles[2], solutions: solutions[3] });
    expect(JSON.parse(read("found.jsonl"))).not.toHaveProperty("line");
  });
});

test("rows of JSON may spread a puzzle and its solution beside an id", async () => {
  const cells = (line) => Array.from(line, (cell) => Number(cell) || 0);
  expect(await faults(puzzles.map((puzzle, at) => [100 + at, ...cells(puzzle), ...cells(swapped[at])]))).toEqual([
    "3 clue-changed",
  ]);
});

describe.each(["wasm", "ts"])("%s", (engine) => {
  test("NaN is a blank wherever numbers are cells", async () => {
    const boards = sudokus(40);
    const spelled = (blank) => boards.map((board) => board.map((digit) => digit || blank));
    for (const content of [
      text(spelled("NaN").map((board) => `[${board.join()}]`)),
      text(spelled("NaN").map(String)),
      text(spelled("nan").map((board) => `7,"[${board.map((cell) => (cell > 0 ? `${cell}.0` : cell)).join(" ")}]"`)),
      npy(spelled(NaN).flat(), [40, 81], "<f4"),
    ])
      expect(await boardsIn(content, { engine })).toEqual(boards);
  });

  test.each([
    String.raw`"the \"best\", by far"`,
    String.raw`"5\""`,
    String.raw`"5\", or so"`,
    String.raw`"a \"b\" \\"`,
    String.raw`"C:\boards\"`,
    String.raw`"{""a"": ""\""b\"", c""}"`,
    `"two \\"short\\"\nlines"`,
  ])("a field may be quoted as %s, however late", async (note) => {
    const rows = allPuzzles.map(
      (puzzle, at) => `${at < 990 ? '"plain"' : note},${at === 995 ? spoil(puzzle) : puzzle},"x"`,
    );
    const result = await check(text(["note,puzzle,tag", ...rows]), { engine });
    expect([result.records, faultsIn(result)]).toEqual([1000, ["996 duplicate-digit"]]);
  });
});

test("a header one name short lacks the first column's or the last's", async () => {
  const rows = (row) => puzzles.map((puzzle, at) => row(at + 1, puzzle, solutions[at]));
  const fromR = ['"start" "end"', ...rows((id, puzzle, solution) => `"${id}" "${puzzle}" "${solution}"`)];
  expect(await check(text([...fromR, ...fromR]))).toMatchObject({ records: 8, valid: 8 });
  expect(namesOf(await check(text(fromR)))).toEqual(["start", "end"]);
  expect(namesOf(await check(text(["id,start", ...rows((id, puzzle) => `${id},${puzzle},easy`)])))).toEqual(["start"]);
});
