// Puzzles made with rules of their own, and the formats that hold them.
import lzString from "lz-string";
import { describe, expect, test } from "vitest";
import { groupBy, range, sum } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { countSolutions, rateSudoku, solveSudoku } from "../src/index.js";
import { sudokus } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { asPuzzle, definitions, rulesKeptBy } from "./support/rules.js";

const { run, json, write, read } = workspace();
const KINDS = ["killer", "jigsaw", "thermo", "kropki", "arrow"];
const linesOf = (text) => text.trim().split("\n");
const recordsOf = (text) => linesOf(text).map((line) => JSON.parse(line));
const asLines = (records) => records.map((each) => `${JSON.stringify(each)}\n`).join("");
const unpacked = (link) => JSON.parse(lzString.decompressFromBase64(link.split("?load=")[1]));

function output(args, input) {
  const { status, stdout, stderr } = run(args, { input });
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

function isConnected(cells, side) {
  const reached = new Set([cells[0]]);
  const touch = (a, b) => Math.abs(a - b) === side || (Math.abs(a - b) === 1 && Math.max(a, b) % side !== 0);
  for (const cell of reached) for (const other of cells) if (touch(cell, other)) reached.add(other);
  return reached.size === cells.length;
}

function expectApart(items) {
  const lines = items.map(({ lines: [names] }) => names.map((name) => name.match(/\d/g).map(Number)));
  const steps = lines.flatMap((line) => line.slice(1).map((to, at) => [line[at], to]));
  expect(steps.every(([[a, b], [c, d]]) => Math.max(Math.abs(a - c), Math.abs(b - d)) === 1)).toBe(true);
  const points = [...lines.flat().map(String), ...steps.map(([[a, b], [c, d]]) => `${(a + c) / 2},${(b + d) / 2}`)];
  expect(new Set(points).size).toBe(points.length);
}

const looks = {
  killer({ cages, clues, solution }, side) {
    expect(cages.flatMap(({ cells }) => cells).sort((a, b) => a - b)).toEqual(range(side * side));
    expect(
      cages.filter(
        (cage) => !isConnected(cage.cells, side) || sum(cage.cells.map((cell) => solution.flat()[cell])) !== cage.sum,
      ),
    ).toEqual([]);
    expect([clues, cages.filter(({ cells }) => cells.length === 1).length < 2]).toEqual([0, true]);
  },
  jigsaw({ regions }, side) {
    const all = [...groupBy(range(side * side), (cell) => regions.flat()[cell]).values()];
    expect(all.map((cells) => isConnected(cells, side) && cells.length)).toEqual(Array(side).fill(side));
    const inOneBox = (cells) =>
      Math.max(
        ...[...groupBy(cells, (cell) => `${Math.floor(cell / 27)} ${Math.floor((cell % 9) / 3)}`).values()].map(
          ({ length }) => length,
        ),
      );
    if (side === 9) expect(sum(all.map(inOneBox))).toBeLessThan(65);
  },
  thermo: ({ thermometer }) => expectApart(thermometer),
  arrow: ({ arrow }) => expectApart(arrow),
  kropki: (level) => expect(level).toMatchObject({ nonconsecutive: true, negative: ["ratio"] }),
};

describe.each(KINDS)("--make %s", (kind) => {
  test.each([4, 5, 6, 9])("gives sound puzzles of side %i that need their rules", (side) => {
    const pack = output(`generate sudoku --make ${kind} --size ${side} --count 10 --seed 2`);
    expect(json(`check --unique --distinct --engine ${side < 9 ? "ts" : "wasm"}`, { input: pack })).toMatchObject({
      records: 10,
      valid: 10,
    });
    for (const level of recordsOf(pack)) {
      const { puzzle, solution, clues } = level;
      looks[kind](level, side);
      for (const [key, rule] of Object.entries(definitions(solution.flat())))
        expect((level[key] ?? []).filter((item) => !rule.holds(item))).toEqual([]);
      expect(solveSudoku(puzzle)).not.toEqual({ solution });
      expect(clues).toBe(puzzle.flat().filter(Boolean).length);
    }
  });

  test("is the same on any number of threads", () => {
    const args = `generate sudoku --make ${kind} --size 6 --count 150 --seed 4 --threads`;
    expect(output(`${args} 3`)).toBe(output(`${args} 1`));
  });

  test("obeys other options, and writes their rules too", () => {
    const pack = output(
      `generate sudoku --make ${kind} --size 7 --count 3 --seed 1 --variant diagonal --clues 10 --pattern rotate180`,
    );
    expect(recordsOf(pack)).toMatchObject(Array(3).fill({ clues: 10, "diagonal+": true, "diagonal-": true }));
    expect(json("check --unique --pattern rotate180", { input: pack }).valid).toBe(3);
    expect(
      json("check --minimal", {
        input: output(`generate sudoku --make ${kind} --size 6 --count 3 --minimal --engine ts --seed 1`),
      }).valid,
    ).toBe(3);
  });
});

test.each([
  ["sudoku --make killer --size 16", "4x4 to 9x9"],
  ["sudoku --make killer --difficulty hard", "no --difficulty"],
  ["sudoku --make thermo --to line", "no room for the rules"],
  ["sudoku --make jigsaw --box 3x3", "draws its own regions"],
  ["sudoku --make jigsaw --clues 3", "at least 8"],
  ["sudoku --make kropki --size 4 --clues 15", "needed its rules"],
  ["sudoku --make kropki --size 4 --count 90000", "no more"],
  ["sudoku --to html --count 5001", "at most 5,000"],
  ["tour --to pack", "for Sudoku"],
])("generate %s is refused", (args, reason) => {
  const { status, stderr } = run(`generate ${args}${args.includes("--count") ? "" : " --count 1"} --seed 1`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
});

describe("a pack", () => {
  const mixed = () =>
    [...KINDS.map((kind, at) => `--make ${kind} --size ${4 + at}`), "--to pack"]
      .map((args) => output(`generate sudoku --count 2 --seed 1 ${args}`))
      .join("");

  test("of classic puzzles has one solution each, and their ratings", () => {
    const levels = recordsOf(output("generate sudoku --count 5 --seed 1 --to pack"));
    for (const level of levels)
      expect(level).toMatchObject({ ...rateSudoku(level.puzzle), ...solveSudoku(level.puzzle) });
    expect(new Set(levels.map(({ id }) => id)).size).toBe(5);
  });

  test("of mixed kinds and sizes is checked with no option, and comes back from links as it was", () => {
    const pack = mixed();
    expect(json("check", { input: pack })).toMatchObject({ records: 12, valid: 12 });
    expect(output("convert sudoku --to pack", output("convert sudoku --to link", pack))).toBe(pack);
    const [first, ...rest] = recordsOf(pack);
    const spoilt = {
      ...first,
      cages: first.cages.map((cage, at) => ({ ...cage, sum: cage.sum + [1, -1, 0][Math.min(at, 2)] })),
    };
    expect(json("check", { input: asLines([...rest, spoilt]) }).codes).toEqual({ "wrong-sum": 1 });
  });

  test("gives a board another id under other regions, however they are stated", () => {
    const idUnder = (flags) => JSON.parse(output(`convert sudoku --to pack ${flags}`, "1...............")).id;
    const [usual, ...latin] = ["--box 2x2", "--variant latin", "--box 1x4", "--regions aaaabbbbccccdddd"].map(idUnder);
    expect([new Set(latin).size, latin.includes(usual)]).toEqual([1, false]);
  });

  test("keeps a title through a link, and an id through Parquet", () => {
    const input = asLines([{ id: 7, puzzle: "12.4.41..14.4..1", title: "One", author: "A model" }]);
    expect(JSON.parse(output("convert sudoku --to pack", output("convert sudoku --to link", input)))).toMatchObject({
      title: "One",
      author: "A model",
    });
    output("convert sudoku --keep id -o ids.parquet", input);
    expect(JSON.parse(output("convert sudoku ids.parquet --to pack")).id).toBe(7);
  });

  test("has no room for two maps of regions", () => {
    const input = output("generate sudoku --make jigsaw --size 4 --count 1");
    expect(run("convert sudoku --to pack --regions 1122112233443344", { input })).toMatchObject({
      status: 2,
      stdout: "",
    });
  });

  test("keeps ids, titles, a record's own solution and kept fields, and rates only what is unique", () => {
    const [grid] = sudokus(1, { complete: true });
    const open = grid.join("").replace(/[12]/g, ".");
    write("own.csv", `id,title,puzzle,solution,clues\n007,First,${open},${grid.join("")},many\n,,${open},,\n`);
    const [first, second] = recordsOf(output("convert sudoku own.csv --to pack --keep clues"));
    expect({ ...first, solution: first.solution.flat() }).toEqual({
      id: "007",
      title: "First",
      puzzle: expect.any(Array),
      solution: [...grid],
      clues: 63,
      "clues.1": "many",
    });
    expect(Object.keys(second)).toEqual(["id", "puzzle", "solution", "clues"]);
  });
});

describe.each(["pack", "link"])("as a %s", (format) => {
  const converted = (records, flags = "") => output(`convert sudoku --to ${format}${flags}`, asLines(records));
  const counts = (input, flags = "") => linesOf(run(`solve --count 2000${flags}`, { input }).stdout);

  test("every rule means what it did", () => {
    const [grid] = sudokus(1, { size: 6, complete: true, seed: 3 });
    const puzzle = grid.map((digit, cell) => (cell % 7 < 1 ? digit : 0));
    const kept = Object.entries(rulesKeptBy(grid, Object.keys(definitions(grid)), 2, new Random(2))).filter(
      ([, items]) => items.length > 0,
    );
    const switches = ["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive"].map(
      (key) => [key, true],
    );
    const records = [...kept, ...switches, ["negative", ["ratio"]], ["negative", ["xv"]]].map(([key, value]) =>
      asPuzzle(
        puzzle
          .map((digit, cell) => (cell % 2 ? 0 : digit))
          .with(1, grid[1])
          .with(8, grid[8])
          .with(17, grid[17]),
        { [key]: value },
      ),
    );
    const marked = asPuzzle(puzzle);
    marked.grid[0][1] = { givenPencilMarks: [grid[1]], region: null };
    write("all.jsonl", asLines([...records, marked]));
    const written = converted([...records, marked]);
    expect(kept.length).toBeGreaterThan(24);
    expect(counts(written)).toEqual(counts(read("all.jsonl")));
    expect(new Set(counts(written)).size).toBeGreaterThan(20);
  });

  test.each(["--variant latin", "--variant windoku,anti-king", "--box 4x1", "--regions 1112132233244344"])(
    "%s is written into each puzzle",
    (flags) => {
      const input = "1...............\n";
      expect(counts(output(`convert sudoku --to ${format} ${flags}`, input))).toEqual(counts(input, ` ${flags}`));
    },
  );

  test("cells in no region stay so, on a board with no clue", () => {
    const record = asPuzzle(Array(16).fill(0));
    record.grid.flat().forEach((cell, at) => (at % 4) + Math.floor(at / 4) > 2 && (cell.region = null));
    record.grid[2][0].region = record.grid[0][2].region = null;
    expect(counts(converted([record]))).toEqual(counts(asLines([record])));
  });

  test("pencil marks from the record and from --rules both hold", () => {
    const markedWith = (digits) => ({
      ...asPuzzle(Array(16).fill(0)),
      grid: asPuzzle(Array(16).fill(0)).grid.with(0, [{ givenPencilMarks: digits }, {}, {}, {}]),
    });
    write("marks.json", JSON.stringify(markedWith([2, 3])));
    expect(counts(converted([markedWith([1, 2])], " --rules marks.json"))).toEqual(["72"]);
  });

  test("a search that gives up is not taken for a puzzle with no solution", () => {
    const { status, stderr } = run(`convert sudoku --to ${format} --max-guesses 0`, { input: "1..............." });
    expect([status, stderr]).toEqual([2, expect.stringContaining("--max-guesses")]);
  });

  test("text on the rules is kept, and a rule that is not understood is not dropped", () => {
    const said = asPuzzle(Array(16).fill(0), { antiking: true, ruleset: "Grey cells are prime." });
    expect(
      json("check --unique", { input: converted([{ ...said, antiking: false, "diagonal+": true }]) }).codes,
    ).toEqual({ "unknown-rule": 1 });
    const { status, stdout, stderr } = run(`convert sudoku --to ${format}`, {
      input: asLines([{ ...said, lockout: [{ lines: [["R1C1", "R1C2"]] }] }]),
    });
    expect([status, stdout, stderr]).toEqual([1, "", expect.stringContaining("unknown-rule")]);
  });
});

test("a link is an f-puzzles object with its solution, and states its rules", () => {
  const [link] = linesOf(output("generate sudoku --make killer --size 4 --count 1 --seed 1 --to link"));
  const { size, grid, killercage, solution, ruleset } = unpacked(link);
  expect([size, grid.flat().length, solution.length, typeof killercage[0].value]).toEqual([4, 16, 16, "string"]);
  expect(ruleset).toContain("cage");
  expect(countSolutions(link)).toBe(1);
});

describe("a sheet", () => {
  test("has each puzzle with its rules, and then the solutions", () => {
    output("generate sudoku --make thermo --size 6 --count 3 --seed 1 -o sheet.html");
    const [puzzles, solutions] = read("sheet.html").split("Solutions");
    const count = (text, pattern) => text.match(pattern).length;
    expect([
      count(puzzles, /<svg/g),
      count(puzzles, /must rise from its bulb/g),
      count(solutions, /class="digit/g),
    ]).toEqual([3, 3, 108]);
  });

  test("says which of the numbers outside is which", () => {
    const clues = { xsum: [{ cell: "R1C0", value: "1" }], skyscraper: [{ cell: "R0C4", value: "1" }] };
    const sheet = output("convert sudoku --to html", asLines([{ puzzle: "12.4.41..14.4..1", ...clues }]));
    expect(sheet).toMatch(/first of them says. This holds for r1c1 to r1c4.*before them. This holds for r1c4 to r4c4/);
  });

  test("leaves out what has not one solution, and keeps text as text", () => {
    const input = asLines([{ title: "<img src=x>", puzzle: "12.4.41..14.4..1" }, { puzzle: "1..............." }]);
    const { status, stdout, stderr } = run("convert sudoku --to html", { input });
    expect([status, stdout.match(/<svg/g).length, stdout.includes("<img"), stdout.includes("img src")]).toEqual([
      1,
      2,
      false,
      true,
    ]);
    expect(stderr).toMatch(/:2: multiple-solutions: .*not written/);
  });
});

test.each([
  ["--to line", "--to pack keeps them"],
  ["--to pack --augment 1", "copies would not keep"],
  ["--to line --variant diagonal", "no room for --variant"],
])("convert %s does not drop rules", (flags, reason) => {
  const input = output("generate sudoku --make killer --size 4 --count 1");
  expect(run(`convert sudoku ${flags}`, { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});
