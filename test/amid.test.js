// Boards amid other text.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inRows, sum } from "../src/core/lists.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { sniffStream } from "../src/index.js";
import { sudokusAmid, toursAmid } from "./support/amid.js";
import { lines, pairs, sudokus, text, tours } from "./support/boards.js";
import { boardsIn, check, chunked, faultsIn } from "./support/streams.js";

const cases = [
  ...Object.entries(sudokusAmid).map(([name, write]) => [name, "sudoku", write, (count) => sudokus(count)]),
  ...Object.entries(toursAmid).map(([name, write]) => [name, "tour", write, (count) => tours(count, [6, 6])]),
];
const outcome = (...given) =>
  check(...given).then(
    ({ records, findings, errors }) => ({ records, findings, errors }),
    ({ code, message }) => ({ findings: [], errors: [{ code, message }] }),
  );

describe.each(cases)("%s", (_, kind, write, make) => {
  test.each([1, 5])("%i read as they were written", async (count) => {
    const boards = make(count);
    const content = text(boards.flatMap(write));
    expect(await boardsIn(content, { kind, layout: "text" })).toEqual(boards);
    expect(await boardsIn(content.replaceAll("\n", "\r\n"), { kind, layout: "text" })).toEqual(boards);
  });

  test.each([1, 5])("%i need no option, or get the hint", async (count) => {
    const boards = make(count);
    const content = text(boards.flatMap(write));
    const { hints } = await check(content, { kind });
    const layout = hints.some(({ option }) => option === "--layout text") ? "text" : undefined;
    expect(await boardsIn(content, { kind, layout })).toEqual(boards);
  });

  test("sparse boards and tours from any square read as they were written", async () => {
    const boards = kind === "sudoku" ? sudokus(70, { clues: 19, seed: 3 }) : tours(20, [6, 6], { start: "any" });
    expect(await boardsIn(text(boards.flatMap(write)), { kind, layout: "text" })).toEqual(boards);
  });

  test("damage gives one answer, whatever the engine and the chunks", async () => {
    const clean = text(make(6).flatMap(write));
    const plan = await sniffStream(chunked(clean), { kind, layout: "text" });
    const edits = fc.tuple(
      fc.nat(clean.length),
      fc.nat(3),
      fc.constantFrom("", "0", "7", ".", " ", "\n", "\n\n", "x y", "]"),
    );
    await fc.assert(
      fc.asyncProperty(edits, fc.integer({ min: 1, max: 400 }), async ([at, lost, added], chunk) => {
        const content = clean.slice(0, at) + added + clean.slice(at + lost);
        const whole = await outcome(content, { kind, plan });
        expect(await outcome(content, { kind, plan, engine: "ts" }, [chunk])).toEqual(whole);
        expect(whole.errors.map(({ code }) => code)).not.toContain("damaged");
        if (whole.findings.length + whole.errors.length === 0) expect(whole.records).toBe(6);
      }),
      { numRuns: Number(process.env.RUNS ?? 4) },
    );
  });
});

test.each([
  "an XML attribute",
  "XML rows",
  "a link",
  "a log",
  "an exercise",
  "Java",
  "labels in letters",
  "ranks and files",
  "an assignment",
])("the scanner takes nearly every record of %s", async (name) => {
  const [, kind, write, make] = cases.find(([each]) => each === name);
  const scan = vi.spyOn(WasmScanner.prototype, "scan");
  onTestFinished(() => scan.mockRestore());
  expect(await check(text(make(100).flatMap(write)), { kind, layout: "text" })).toMatchObject({ valid: 100 });
  expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(90);
});

test.each([" ", "."])("ruled boards with %j for a blank may run on with no gap", async (blank) => {
  const boards = [...sudokus(150, { clues: 24 }), ...sudokus(3).map((board) => board.fill(0, 0, 9).fill(0, 72))];
  const line = (row) =>
    `| ${inRows(row, 3)
      .map((box) => box.map((digit) => digit || blank).join(" "))
      .join(" | ")} |`;
  expect(await boardsIn(text(boards.flatMap((board) => inRows(board, 9).map(line))), { layout: "text" })).toEqual(
    boards,
  );
});

test("a cut board is wrong-length, and captions are skipped", async () => {
  const boards = lines(4).map((line, at) => (at === 2 ? line.slice(0, 60) : line));
  const result = await check(text(boards.flatMap((line, at) => [`Run ${at}`, line, "accuracy = 40/81"])), {
    layout: "text",
  });
  expect(faultsIn(result)).toEqual(["3 wrong-length"]);
  expect(result).toMatchObject({ records: 4, findings: [{ line: 8 }] });
});

test.each(["é", "&", "\n"])("a run with %j in its middle is still a record", async (stray) => {
  const boards = lines(4).map((line, at) => (at === 2 ? line.slice(0, 40) + stray + line.slice(41) : line));
  const result = await check(text(boards.map((line) => `found ${line} today`)), { layout: "text" });
  expect(result).toMatchObject({ records: 4, malformed: 1 });
});

test("captions that fail among bare boards bring a hint, and no pass", async () => {
  const { malformed, hints } = await check(text(lines(6).flatMap((line) => [line, "I cannot solve this"])));
  expect({ malformed, hint: hints[0].option }).toEqual({ malformed: 6, hint: "--layout text" });
});

test("a nested list has its own size, and a run needs --size any", async () => {
  const [small, large] = [sudokus(1, { size: 4 })[0], sudokus(2)];
  const nested = [large[0], small, large[1]].map(
    (board) => `board = ${JSON.stringify(inRows(board, Math.sqrt(board.length)))}`,
  );
  expect(await boardsIn(text(nested), { layout: "text" })).toEqual([large[0], small, large[1]]);
  const runs = text([large[0], small, large[1]].map((board) => `<a href="?b=${board.join("")}">`));
  expect(await check(runs)).toMatchObject({ malformed: 1, hints: [{ option: "--size any" }] });
  expect(await boardsIn(runs, { size: "any" })).toEqual([large[0], small, large[1]]);
});

test("a tour given as a grid and as a path is two records", async () => {
  const [grid] = tours(1, [6, 6]);
  const content = text([
    ...toursAmid["ranks and files"](grid),
    ...toursAmid["wrapped arrows"](grid),
    ...toursAmid["numbered pairs"](grid),
  ]);
  expect(await boardsIn(content, { kind: "tour" })).toEqual([grid, grid, grid]);
});

test.each(["numbered pairs", "bare pairs", "from and to"])(
  "a tour that stops early in %s is a record",
  async (name) => {
    const written = tours(3, [6, 6]).map((grid, at) => toursAmid[name](grid).slice(0, at === 1 ? 14 : undefined));
    expect(faultsIn(await check(text(written.flat()), { kind: "tour", layout: "text" }))).toEqual(["2 wrong-length"]);
    expect(await check(text(written.flat()), { kind: "tour", partial: true })).toMatchObject({ records: 3, valid: 3 });
  },
);

test("the guard of another layout sees what text would read", async () => {
  const [first, second] = tours(2, [6, 6]);
  const content = text([...inRows(first, 6).map((row) => row.join(" ")), "", ...toursAmid["named pairs"](second)]);
  const { errors } = await outcome(content, { kind: "tour", layout: "grids" });
  expect(errors[0].message).toContain("holds a board that is not checked");
});

test("a table of a board's shape that is no tour is passed over", async () => {
  const degrees = inRows(
    Array.from({ length: 36 }, (_, at) => 2 + (at % 3) * 2),
    6,
  );
  const [grid] = tours(1, [6, 6]);
  const content = text([
    `degrees = ${JSON.stringify(degrees)}`,
    "for move in moves:",
    ...toursAmid["an assignment"](grid),
  ]);
  expect(await boardsIn(content, { kind: "tour", layout: "text" })).toEqual([grid]);
});

test("boards side by side fail, rather than being mixed", async () => {
  const rows = pairs(1)[0].map((line) => inRows(line, 9).map((row) => row.join(" ")));
  const content = text([`first: ${lines(1)[0]}`, ...rows[0].map((row, at) => `${row}  gives  ${rows[1][at]}`)]);
  expect(await check(content, { layout: "text" })).toMatchObject({ valid: 1, invalid: 0, malformed: 1 });
});

test("JSON that is cut short is never read as text unasked", async () => {
  const [[puzzle, solution]] = pairs(1);
  await expect(check(`{"puzzle":"${puzzle}","solution":"${solution.slice(0, 20)}`)).rejects.toThrow("truncated");
});
