import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { rulesFor } from "../src/puzzles/index.js";
import { square } from "../src/core/shape.js";
import { invert } from "../src/core/tour.js";
import { checkFiles } from "../src/node/index.js";
import { disguise, lines, pairs, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { load, plain, wasmEngines } from "./support/engines.js";
import { check, faultsIn } from "./support/streams.js";

const { write } = workspace();

function keysOf(engine, rules, boards, symmetry) {
  const { cells, verdicts } = load(engine, rules, boards);
  engine.writeKeys(rules, cells, verdicts, symmetry, engine.workspace.keys);
  return inRows(engine.workspace.keys.subarray(0, 3 * boards.length), 3).map(String);
}

/** For each board, the index of the first that has its key. */
function classesOf(engine, rules, boards) {
  const keys = keysOf(engine, rules, boards, true);
  return keys.map((key) => keys.indexOf(key));
}

describe.each(wasmEngines)("the %s build", (_, engine) => {
  test("keys are the plain engine's", () => {
    const unfinished = tours(9).map((grid) => grid.map((step) => (step < 40 ? step + 1 : 0)));
    for (const [rules, boards, symmetries] of [
      ...[4, 9, 16].map((size) => [rulesFor("sudoku", { size }), sudokus(9, { size }), [false]]),
      [rulesFor("tour", { size: [6, 5] }), tours(9, [6, 5]), [false, true]],
      [rulesFor("tour", { size: 20, form: "path" }), tours(3, [20, 20], { form: "path" }), [false, true]],
      [rulesFor("tour", { size: 8, partial: true }), unfinished, [false, true]],
    ])
      for (const symmetry of symmetries)
        expect(keysOf(engine, rules, boards, symmetry)).toEqual(keysOf(plain, rules, boards, symmetry));
  });

  test("a disguised board keeps its key, however full or regular it is", () => {
    const cyclic = range(81).map((cell) => ((Math.floor(cell / 9) * 3 + Math.floor(cell / 27) + cell) % 9) + 1);
    fc.assert(
      fc.property(fc.constantFrom([2, 2], [2, 3], [3, 2], [3, 3], [3, 3]), fc.nat(), (box, seed) => {
        const [size, random] = [box[0] * box[1], new Random(seed)];
        const clues = [0, 1, 2, 3, size, 2 * size, size * size - 1, size * size];
        const boards = clues.map((count) => sudokus(1, { size, box, clues: count, seed })[0]);
        if (size === 9)
          boards.push(
            cyclic,
            cyclic.map((digit) => (digit <= seed % 9 ? digit : 0)),
          );
        const classes = classesOf(engine, rulesFor("sudoku", { box }, square(size)), [
          ...boards,
          ...boards.map((board) => disguise(board, box, random)),
        ]);
        expect(classes.slice(boards.length)).toEqual(classes.slice(0, boards.length));
      }),
    );
  });

  test.each([
    [4, 4, 300],
    [4, 7, 300],
    [6, 3, 150],
    [6, 36, 80],
    [9, 3, 12],
  ])("side %i with %i clues falls into the classes that trying everything finds", (size, clues, count) => {
    const [rules, boards] = [rulesFor("sudoku", {}, square(size)), sudokus(count, { size, clues })];
    const expected = classesOf(plain, rules, boards);
    expect(classesOf(engine, rules, boards)).toEqual(expected);
    expect(new Set(expected).size).toBeGreaterThan(1);
    expect(new Set(expected).size).toBeLessThan(count);
  });

  test("the seen-set agrees with a Map as it grows, and says when it is full", () => {
    const random = new Random(1);
    const [ours, theirs] = [engine.createSeenSet(30_000), plain.createSeenSet(30_000)];
    const entries = (bound) =>
      Uint32Array.from(range(1000).flatMap((at) => [random.below(bound) * 104_729, 7, random.below(2), at, at + 1]));
    for (const round of range(40)) {
      const batch = entries(14_000);
      expect([...ours.lookUp(batch, round % 5 > 0)]).toEqual([...theirs.lookUp(batch, round % 5 > 0)]);
    }
    expect(ours.origin(12_345)).toEqual(theirs.origin(12_345));
    for (const set of [ours, theirs])
      expect(() => range(30).forEach(() => set.lookUp(entries(2 ** 30), true))).toThrow(/full.*30,000/);
  });
});

describe.each(["wasm", "ts"])("%s", (engine) => {
  test("a repeat names the earlier record, and only valid records count", async () => {
    const [a, b] = lines(2);
    const bad = `11${a.slice(2)}`;
    const result = await check(text(["# top", a, b, bad, bad, a.replaceAll(".", "0")]), { engine, distinct: true });
    expect(faultsIn(result)).toEqual(["3 duplicate-digit", "4 duplicate-digit", "5 repeated"]);
    expect(result.findings[2].earlier).toEqual({ input: "stream", line: 2, record: 1 });
  });

  test("tours compare across files, forms, bases and, with symmetry, orientations", async () => {
    const [a, b, c] = tours(3, [5, 6]);
    const turned = range(30).map((at) => 29 - c[(at % 5) * 6 + Math.floor(at / 5)]);
    const against = [
      write(
        "train.jsonl",
        text([
          JSON.stringify(
            inRows(
              a.map((step) => step + 1),
              6,
            ),
          ),
          JSON.stringify(
            inRows(
              turned.map((step) => step + 1),
              5,
            ),
          ),
        ]),
      ),
    ];
    const pathOf = (grid) => [...invert(grid)].map((at) => `(${Math.floor(at / 6)},${at % 6})`).join(" ");
    const paths = [write("one.txt", text([a, b, c].map(pathOf))), write("two.jsonl", JSON.stringify(inRows(b, 6)))];
    const codes = async (options) => (await checkFiles(paths, { kind: "tour", engine, against, ...options })).codes;
    expect(await codes({})).toEqual({ overlap: 1 });
    expect(await codes({ distinct: true })).toEqual({ overlap: 1, repeated: 1 });
    expect(await codes({ symmetry: true })).toEqual({ overlap: 2 });
  });

  test("a file to compare against is read in its own form, and by the chosen field if it has that", async () => {
    const [grids, paths] = ["grid", "path"].map((form) => write(form, text(tours(5, [6, 6], { form }).map(String))));
    expect((await checkFiles([grids], { kind: "tour", engine, against: [paths] })).codes).toEqual({ overlap: 5 });
    expect((await checkFiles([paths], { kind: "tour", engine, form: "path", against: [grids] })).codes).toEqual({
      overlap: 5,
    });
    const both = write("both.csv", text(pairs(3).map(String)));
    const summary = await checkFiles([both], {
      kind: "sudoku",
      engine,
      field: 2,
      against: [write("other", text(lines(2, { seed: 9 }))), both],
    });
    expect(summary).toMatchObject({ codes: { overlap: 3 }, against: [{ records: 2 }, { records: 3 }] });
  });

  test("a malformed record in a file to compare against is an error", async () => {
    const against = [write("broken.txt", text([...lines(3), "12345"]))];
    await expect(checkFiles([write("test.txt", text(lines(1)))], { kind: "sudoku", engine, against })).rejects.toThrow(
      /broken.txt:4: wrong-length.*hide an overlap/,
    );
  });

  test("symmetry refuses other rules and sizes", async () => {
    const options = { engine, distinct: true, symmetry: true };
    await expect(check(text(lines(3)), { ...options, variants: ["diagonal"] })).rejects.toThrow(
      /classic 4x4, 6x6 and 9x9/,
    );
    await expect(check(text(lines(3, { size: 8 })), options)).rejects.toThrow(/not 8x8/);
  });
});
