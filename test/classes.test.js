// Logits and one-hot arrays.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import { npy, zip } from "./support/binary.js";
import { sudokus } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { plain, wasmEngines } from "./support/engines.js";
import { csv, jsonl } from "./support/models.js";
import { boardsIn, check, faultsIn } from "./support/streams.js";

const { run, json, write, read } = workspace();
const [puzzles, grids] = [sudokus(3), sudokus(3, { complete: true })];
const marks = (boards, count, lowest) =>
  boards.flat().flatMap((cell) => range(count).map((each) => Number(each + lowest === cell)));
const logits = (...asked) => marks(...asked).map((mark, at) => 3 * mark - 1 - (at % 7) / 8);

describe.each(wasmEngines)("the %s build", (_, engine) => {
  const TYPES = ["float 2", "float 4", "float 8", "int 1", "int 2", "int 4", "int 8", "uint 1"];
  const ODD = { 2: [0, 0x8000, 0x3c00, 0x7c00, 0xfc00, 0x7e00, 1], 4: [0, -0, 1, Infinity, -Infinity, NaN] };

  test.each(TYPES)("finds the plain engine's classes in %s", (name) => {
    const [family, bytes] = [name.split(" ")[0], Number(name.at(-1))];
    const Items =
      family === "float"
        ? { 2: Uint16Array, 4: Float32Array, 8: Float64Array }[bytes]
        : { 1: Int8Array, 2: Int16Array, 4: Int32Array, 8: BigInt64Array }[bytes];
    const odd = family === "float" ? ODD[Math.min(bytes, 4)] : [0, 1, -1];
    const score = fc.oneof(
      fc.constantFrom(0, 0, 0, odd[2]),
      fc.constantFrom(...odd),
      fc.integer({ min: -40_000, max: 40_000 }),
    );
    fc.assert(
      fc.property(
        fc.array(score, { minLength: 120, maxLength: 120 }),
        fc.constantFrom(2, 3, 10),
        fc.integer({ min: -2, max: 2 }),
        (scores, count, lowest) => {
          const stored = new Uint8Array(Items.from(scores, Items === BigInt64Array ? BigInt : Number).buffer);
          const [own, expected] = [engine, plain].map((each) => {
            const [items, cells] = [
              each.workspace.text.subarray(0, stored.length),
              each.workspace.cells.subarray(0, 120 / count),
            ];
            items.set(stored);
            each.unpackClasses(items, { family, bytes, bigEndian: false }, { count, lowest }, cells);
            return [...cells];
          });
          expect(own).toEqual(expected);
        },
      ),
    );
  });
});

test.each([
  ["logits", grids, npy(logits(grids, 9, 1), [3, 81, 9], "<f4"), {}],
  ["logits of grids, whatever the offset", grids, npy(logits(grids, 9, 1), [3, 9, 9, 9], ">f8"), { offset: 1 }],
  ["logits of tokens", puzzles, npy(logits(puzzles, 11, -1), [3, 81, 11], "<f4", true), { offset: 1 }],
  ["one-hot cells with a class for the blank", puzzles, npy(marks(puzzles, 10, 0), [3, 9, 9, 10]), {}],
  ["booleans with no mark for the blank", puzzles, npy(marks(puzzles, 9, 1), [3, 81, 9], "|b1"), {}],
  ["one-hot cells under any name in a .npz", puzzles, zip({ "y.npy": npy(marks(puzzles, 10, 0), [3, 81, 10]) }), {}],
  ["logits that are named so in a .npz", grids, zip({ "logits.npy": npy(logits(grids, 9, 1), [3, 81, 9], "<f4") }), {}],
])("%s are read", async (_, boards, content, options) => {
  for (const engine of ["wasm", "ts"]) expect(await boardsIn(content, { ...options, engine }, [1000])).toEqual(boards);
});

test("two marks or a NaN are no digit", async () => {
  const scores = marks(grids, 9, 1)
    .fill(1, 0, 2)
    .with(729 + 9, NaN);
  const { findings } = await check(npy(scores, [3, 81, 9], "<f4"));
  expect(findings.map(({ code, message }) => `${code} ${message.split(",")[0]}`)).toEqual([
    'bad-cell r1c1 holds "several classes"',
    'bad-cell r1c2 holds "not a number"',
  ]);
});

test("a split keeps the scores", () => {
  const content = npy(marks(grids, 9, 1), [3, 81, 9], "|b1");
  write("in.npy", content);
  run("sudoku in.npy --valid out.npy");
  expect(read("out.npy", "latin1")).toMatch(/'\|b1'.*\(3, 81, 9\)/);
  expect(read("out.npy", null).subarray(128)).toEqual(content.subarray(128));
  write(
    "in.npz",
    zip({ "inputs.npy": npy(grids.flat(), [3, 81]), "logits.npy": npy(logits(grids, 9, 1), [3, 81, 9], "<f4") }),
  );
  run("sudoku in.npz --valid out.jsonl");
  expect(JSON.parse(read("out.jsonl").split("\n")[0]).logits.flat()).toEqual(logits(grids, 9, 1).slice(0, 729));
});

describe("in a field of a record", () => {
  const wrong = grids.with(1, grids[1].with(80, grids[1][79]));
  const each = (numbers, ...lengths) => lengths.reduceRight((items, length) => inRows(items, length), numbers);
  const records = (name, values) =>
    values.map((value, at) => ({ puzzle: grids[at].with(0, 0).join(""), [name]: value }));
  const asText = ([key, value]) => [key, Array.isArray(value) ? `"${JSON.stringify(value)}"` : value];
  const asFiles = (rows) => [jsonl(rows), csv(rows.map((row) => Object.fromEntries(Object.entries(row).map(asText))))];

  test.each([
    ["logits", "logits", each(logits(wrong, 9, 1), 81, 9), {}],
    ["a flat list with a class for the blank", "probs", each(logits(wrong, 10, 0), 810), {}],
    ["a cube", "prediction", each(logits(wrong, 9, 1), 9, 9, 9), {}],
    ["marks", "labels", each(marks(wrong, 9, 1), 9, 9, 9), {}],
    ["booleans", "labels", each(marks(wrong, 9, 1).map(Boolean), 81, 9), {}],
    ["a field that is chosen", "y", each(logits(wrong, 9, 1), 81, 9), { solution: "y" }],
    ["samples", "logits", each(logits(wrong, 9, 1), 81, 9).map((one) => [one, one]), {}],
  ])("%s are read as their largest", async (_, name, values, options) => {
    for (const content of asFiles(records(name, values)))
      expect((await check(content, options)).findings).toMatchObject([
        { record: 2, code: "duplicate-digit", field: expect.stringContaining(name) },
      ]);
  });

  test("a score that is missing, or no number, fails its record", async () => {
    const [first, second, third] = each(logits(grids, 9, 1), 81, 9);
    const values = [first, second.with(5, second[5].slice(1)), third.with(5, third[5].with(0, null))];
    expect(faultsIn(await check(jsonl(records("logits", values))))).toEqual(["2 wrong-length", "3 bad-cell"]);
  });

  test.each([
    ["output_hidden", each(logits(grids, 64, 1), 81, 64)],
    ["output_embedding", each(range(3 * 4096).map(Math.sin), 4096)],
    ["attention", each(logits(wrong, 9, 1), 81, 9)],
  ])("%s is passed over", async (name, values) => {
    for (const content of asFiles(records(name, values)))
      expect(await check(content)).toMatchObject({ valid: 3, inputs: [{ fields: [{}, { name, role: "ignored" }] }] });
  });

  test("they are read by a plan, and from a split", () => {
    write("scores.jsonl", jsonl(records("logits", each(logits(wrong, 9, 1), 81, 9))));
    write("plan.json", run("sniff sudoku scores.jsonl").stdout);
    expect(json("sudoku scores.jsonl --plan plan.json --invalid wrong.jsonl")).toMatchObject({ valid: 2, invalid: 1 });
    expect(json("sudoku wrong.jsonl")).toMatchObject({ records: 1, invalid: 1 });
  });
});

test("among arrays, a reference scores the answers, and other measurements are passed over", () => {
  const arrays = {
    "inputs.npy": npy(Array(243).fill(0).with(0, grids[0][0]), [3, 81]),
    "labels.npy": npy(grids.flat(), [3, 81]),
    "probs.npy": npy(logits(grids.toReversed(), 9, 1), [3, 81, 9], "<f4"),
    "output_hidden.npy": npy(logits(grids, 64, 1), [3, 81, 64], "<f4"),
    "target_candidates.npy": npy(Array(3 * 729).fill(1), [3, 81, 9], "|b1"),
  };
  write("in.npz", zip(arrays));
  expect(json("sudoku in.npz --reference labels").inputs[0].solutions).toMatchObject([{ field: "probs", exact: 1 }]);
  expect(json("sudoku in.npz").inputs[0].solutions.map(({ field }) => field)).toEqual(["labels", "probs"]);
});

describe("axes that could be read in two ways", () => {
  write("asked.npy", npy(grids.flat(), [3, 81]));
  const repeated = (times) => grids.flatMap((grid) => Array(times).fill(grid));
  const score = (content, more = "") => (
    write("in.npy", content),
    json(`sudoku asked.npy --solution-file in.npy${more}`).inputs[0].solutions[0]
  );

  test("are settled by their values", () => {
    expect(score(npy(repeated(9).flat(), [3, 9, 9, 9]))).toMatchObject({ samplesCorrect: 27 });
    expect(score(npy(repeated(16).flat(), [3, 16, 81]))).toMatchObject({ samplesCorrect: 48 });
    expect(score(npy(logits(repeated(2), 9, 1), [3, 2, 81, 9], "<f4"))).toMatchObject({ samplesCorrect: 6 });
    expect(score(npy(repeated(81).flat(), [3, 81, 81]), " --size 9")).toMatchObject({ samplesCorrect: 243 });
  });

  test.each([
    [
      "whole logits",
      npy(
        logits(grids, 9, 1).map((each) => each * 24),
        [3, 9, 9, 9],
        "|i1",
      ),
      /9 classes a cell \(save it as \(N, 81, 9\)\), or 9 samples .*\(--samples\)/,
    ],
    ["81 samples", npy(repeated(81).flat(), [3, 81, 81]), /81x81 board \(--size 81\).*81 samples/],
    [
      "a cube with its classes first",
      npy(
        grids.flatMap((grid) => range(9).flatMap((each) => grid.map((cell) => Number(cell === each + 1) - 0.5))),
        [3, 9, 9, 9],
        "<f4",
      ),
      /moveaxis/,
    ],
    ["classes first", npy(logits(grids, 9, 1), [3, 9, 81], "<f4"), /moveaxis/],
  ])("or name the choice: %s", (_, content, reason) => {
    write("in.npy", content);
    expect(run("sudoku asked.npy --solution-file in.npy")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
  });

  test("samples with no puzzles are refused", () =>
    expect(check(npy(repeated(4).flat(), [3, 4, 81]))).rejects.toThrow("--solution-file"));
});
