// Detection, and plans that take its place. Drop an input into fixtures/plans/ beside its plan, and it is a test.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { inRows } from "../src/core/lists.js";
import { sniffFile } from "../src/node/index.js";
import { checkStream, sniffStream } from "../src/node/main-entry.js";
import { npy, parquet } from "./support/binary.js";
import { lines, pairs, spoil, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { check, chunked, faultsIn } from "./support/streams.js";

const { run, json, write } = workspace();
const FOLDER = "test/fixtures/plans";
const sniff = (content, options) => sniffStream(chunked(content), { kind: "sudoku", ...options });
const [[puzzle, solution], [other]] = pairs(2);

test.each(readdirSync(FOLDER).filter((name) => !name.endsWith(".plan")))("%s has its plan", async (name) => {
  const [kind] = name.split("-");
  const content = readFileSync(`${FOLDER}/${name}`);
  const plan = JSON.parse(readFileSync(`${FOLDER}/${name}.plan`, "utf8"));
  expect(await sniffFile(`${FOLDER}/${name}`, { kind })).toEqual(plan);
  const planned = await check(content, { kind, plan });
  expect(planned).toEqual(await check(content, { kind }));
  expect(planned.valid).toBe(planned.records);
});

describe("a plan", () => {
  const csv = (header, ...rows) => text([header, ...rows]);
  const whole = csv("in,out", `${puzzle},${solution}`);

  test("holds where detection would differ, with or without the header", async () => {
    const plan = await sniff(whole);
    for (const content of [csv("in,out", `${puzzle},timeout`), text([`${puzzle},timeout`])]) {
      expect(faultsIn(await check(content))).toEqual([]);
      expect(faultsIn(await check(content, { plan }))).toEqual(["1 wrong-length"]);
    }
  });

  test("gives way to options", async () => {
    const plan = await sniff(whole);
    const wrong = csv("in,out", `${puzzle},${spoil(solution)}`);
    for (const options of [{ solution: "none" }, { ignore: "out" }])
      expect((await check(wrong, { plan, ...options })).valid).toBe(1);
    expect(faultsIn(await check(whole, { plan, size: 4 }))).toEqual(["1 wrong-length"]);
  });

  test("finds Parquet columns by their names", async () => {
    const plan = await sniff(parquet({ in: [puzzle], out: [solution] }));
    const { findings } = await check(parquet({ id: [1], out: [spoil(solution)], in: [puzzle] }), { plan });
    expect(findings).toMatchObject([{ field: "out", code: "duplicate-digit" }]);
  });

  test.each([
    ["another header", whole, csv("in,guess", `${puzzle},${solution}`), /"out" as field 2/],
    ["too few columns", whole, text([puzzle]), /no field "out"/],
    ["other keys", JSON.stringify({ a: puzzle }), JSON.stringify({ b: puzzle }), /no field "a": the fields are b/],
    ["other Parquet columns", parquet({ a: [puzzle] }), parquet({ b: [puzzle] }), /no field "a"/],
    ["another format", whole, npy(sudokus(1)[0], [1, 81]), /given as lines, but this is npy/],
  ])("refuses an input with %s", async (_, sample, content, reason) => {
    await expect(check(content, { plan: await sniff(sample) })).rejects.toThrow(reason);
  });

  test.each([
    [{ version: 2 }, /version is 2/],
    [{ size: 9 }, /faulty at size/],
    [{ fields: [] }, /one board field/],
    [{ fields: [{ name: "nope", role: "board", path: [0] }] }, /no field "nope"/],
    [{ kind: "tour" }, /is for gridcheck tour/],
  ])("is refused with %j", async (change, reason) => {
    await expect(check(whole, { plan: { ...(await sniff(whole)), ...change } })).rejects.toThrow(reason);
  });

  test("goes through the command", () => {
    write("whole.csv", whole);
    write("plan.json", run("sniff sudoku whole.csv").stdout);
    expect(json("sudoku --plan plan.json", { input: csv("in,out", `${other},none`) })).toMatchObject({ malformed: 1 });
    expect(run("sudoku whole.csv --plan plan.json --valid plan.json").stderr).toMatch(/also an input/);
    expect(run("sniff tour whole.csv")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/use gridcheck sudoku/),
    });
  });
});

describe("a pipe that pauses", () => {
  async function* pausing(before, after) {
    yield Buffer.from(before);
    await setTimeout(600);
    yield Buffer.from(after);
  }
  const slowly = (before, after) => checkStream(pausing(before, after), { kind: "sudoku" });

  test.concurrent("passes what the whole file passes", async () => {
    expect(await slowly(text([puzzle]), text(lines(2000)))).toMatchObject({ records: 2001, valid: 2001 });
  });

  test.concurrent.each([
    ["a column that looked like notes", text([`${puzzle},timeout`]), text([`${puzzle},${puzzle}`]).repeat(9)],
    [
      "a 0 that looked like a blank",
      text(["1".padEnd(81, "0")]),
      text(lines(9).map((line) => line.replaceAll("9", "0"))),
    ],
  ])("does not pass %s", async (_, before, after) => {
    const passes = (run) =>
      run.then(
        ({ valid, records }) => valid === records,
        () => false,
      );
    expect([
      await passes(check(before)),
      await passes(check(before + after)),
      await passes(slowly(before, after)),
    ]).toEqual([true, false, false]);
  });
});

describe("what only looks like Sudoku is named", () => {
  const fromZero = sudokus(3, { complete: true }).map((board) => board.map((digit) => digit - 1));
  const candidates = [...puzzle].map((digit) =>
    digit === "." ? "123456789" : "123456789".replace(new RegExp(`[^${digit}]`, "g"), "."),
  );

  test.each([
    ["digits from 0", npy(fromZero.flat(), [3, 81]), /--offset -1/],
    ["0 beside another blank", text([puzzle.replaceAll("9", "0")]), /--alphabet 012345678/],
    ["pencil marks", text([candidates.join("")]), /pencil marks/],
    ["a GIF", `GIF89a${text(lines(3))}`, /GIF image/],
    ...[5, 6].flatMap((side) => [
      [
        `${side}x${side} tours in lines`,
        text(tours(side * side, [side, side], { base: 1 }).map(String)),
        /use gridcheck tour/,
      ],
      [
        `${side}x${side} tours in grids`,
        text(tours(2, [side, side]).flatMap((tour) => [...inRows(tour, side).map((row) => row.join(" ")), ""])),
        /use gridcheck tour/,
      ],
    ]),
  ])("%s", async (_, content, reason) => {
    await expect(check(content)).rejects.toThrow(reason);
  });

  test("but an option settles what 0 is, and a sparse puzzle may lack a digit", async () => {
    expect((await check(npy(fromZero.flat(), [3, 81]), { offset: -1, complete: true })).valid).toBe(3);
    expect((await check(text([puzzle.replace(/[9.]/g, "0")]))).valid).toBe(1);
  });
});
