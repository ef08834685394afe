import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { inRows } from "../src/core/lists.js";
import { lineOf, lines, pairs, spoil, sudokus, text, TOUR_5, tours } from "./support/boards.js";
import { binary, isInstalled, workspace } from "./support/command.js";
import { boardsIn } from "./support/streams.js";

const { run, json, write, read, shell } = workspace();
const [a, b, c] = lines(3);
write("good.txt", text([a, b]));
write("bad.txt", text([a, spoil(b), c.slice(1), spoil(c)]));
write("empty.txt", "");

test("a finding has its place, its reason and its board, marked without colour", () => {
  const { status, stdout } = run("sudoku", { input: "1..4.41..14.4..1\n1..4.11....3....\n" });
  expect(status).toBe(1);
  expect(stdout).toContain(
    text([
      "stdin:2: duplicate-digit: digit 1 twice in box 1: r1c1 and r2c2",
      "    [1] . | .  4",
      "     . [1]| 1  .",
      "    ------+------",
      "     .  . | .  3",
    ]),
  );
  expect(stdout).toContain("2 records: 1 valid, 1 invalid, 0 malformed");
  expect(run("tour", { input: "[[0,3,6],[5,8,1],[2,7,4]]" }).stdout).toContain(
    text(["     0  3  6", "     5 [8] 1", "     2 [7] 4"]),
  );
});

test("--json prints one object, and --report every finding", () => {
  const { status, stdout, stderr } = run("sudoku good.txt bad.txt --json --report findings --show 1");
  expect([status, stderr]).toEqual([1, ""]);
  expect(JSON.parse(stdout)).toMatchObject({
    kind: "sudoku",
    records: 6,
    valid: 3,
    invalid: 2,
    malformed: 1,
    codes: { "duplicate-digit": 2, "wrong-length": 1 },
    errors: [],
    complete: true,
    inputs: [
      { name: "good.txt", layout: "lines", records: 2, skippedLines: 0 },
      { name: "bad.txt", records: 4 },
    ],
    engine: "wasm",
    threads: 1,
  });
  const findings = read("findings")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(findings).toMatchObject([
    {
      input: "bad.txt",
      line: 2,
      record: 2,
      cells: [
        [0, 0],
        [0, 1],
      ],
    },
    { line: 3, code: "wrong-length" },
    { line: 4 },
  ]);
});

test("--show, --quiet and --fail-fast", () => {
  expect(run("sudoku bad.txt --show 1").stdout).toMatch(/^bad.txt:2:[^]*2 more findings/);
  expect(run("sudoku bad.txt --quiet")).toMatchObject({ status: 1, stdout: "", stderr: "" });
  expect(run("sudoku good.txt --quiet").status).toBe(0);
  expect(json("sudoku bad.txt good.txt --fail-fast")).toMatchObject({ records: 2, valid: 1, complete: false });
  write("last.txt", text([a, spoil(b)]));
  expect(json("sudoku last.txt --fail-fast")).toMatchObject({ records: 2, complete: true });
});

test("an unreadable file does not stop the others", () => {
  const { status, stdout, stderr } = run("sudoku missing.txt good.txt --json");
  expect([status, stderr]).toEqual([2, "gridcheck: missing.txt: cannot read: no such file or directory\n"]);
  expect(JSON.parse(stdout)).toMatchObject({
    valid: 2,
    complete: false,
    errors: [{ input: "missing.txt", code: "unreadable" }],
  });
});

test.each([
  ["sudoku empty.txt", /empty/],
  ["sudoku good.txt --frobnicate", /frobnicate/],
  ["sudoku good.txt --size 400", /255/],
  ["sudoku good.txt --box 2x3", /box does not tile/],
  ["sudoku good.txt --variant killer", /killer/],
  ["sudoku good.txt --threads 0", /threads/],
  ["sudoku good.txt --groups good.txt", /groups as JSON/],
  ["sudoku good.txt --symmetry", /--distinct/],
  ["sudoku good.txt --fail-fast --valid x", /cannot be used with/],
  ["tour good.txt --unique", /unique/],
  ["sudoku good.txt --valid --unique", /Give a file's name/],
  ["sudoku - -", /only once/],
  ["convert sudoku good.txt", /--to/],
  ["generate tour --count 1 --size 5 --closed", /no closed 5x5/],
])("%s is a one-line error", (args, reason) => {
  const { status, stdout, stderr } = run(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^gridcheck: [^\n]+\n$/);
  expect(stderr).toMatch(reason);
});

test("--help has examples, and --version the package's", () => {
  expect(run("tour --help")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Examples:\n {2}gridcheck tour/),
  });
  expect(run("--version").stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  expect(run([]).status).toBe(2);
});

test.each(["", "sudoku", "tour", "table", "solve", "generate sudoku", "generate tour"])(
  "the help for %j starts with one screen, where -h stops",
  (command) => {
    const [brief, whole] = ["-h", "--help"].map((flag) => run(`${command} ${flag}`.trim()).stdout);
    expect(brief.split("\n").length).toBeLessThanOrEqual(24);
    expect(brief).not.toMatch(/^.{81}/m);
    const flagsIn = (help) => help.match(/^ {2}-\S+/gm);
    expect(flagsIn(whole).slice(0, flagsIn(brief).length)).toEqual(flagsIn(brief));
  },
);

test("text from an input stays text", () => {
  const name = "<b>\x1b[2J.csv";
  const [[puzzle, solution]] = pairs(1);
  write(name, text(["puzzle,<script>\x1b\u009b", `${puzzle},${solution}`, `${puzzle},<${solution.slice(1)}`]));
  for (const flags of [["--html", "report.html"], ["--json"]])
    expect(run(["sudoku", name, ...flags]).stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(read("report.html")).not.toMatch(/<script|<b>|https?:/);
  expect(read("report.html")).toContain("&#60;script&#62;");
});

test.skipIf(!isInstalled("script --version"))("a terminal gets colour and a progress bar", () => {
  write("more.txt", text(lines(1000)));
  const command = `(cat more.txt; sleep 1; cat bad.txt) | ${process.execPath} ${binary} sudoku`;
  const { stdout } = shell(`script -qec '${command}' /dev/null`, { env: { PATH: process.env.PATH, TERM: "xterm" } });
  expect(stdout).toContain("\x1b[31m");
  expect(stdout).toMatch(/1,00\d records[^:]/);
});

test("solve prints a solution or a code for each record", () => {
  const [[puzzle, solution]] = pairs(1, { unique: true });
  expect(run("solve", { input: text([puzzle, ".".repeat(81), spoil(puzzle), "123"]) })).toMatchObject({
    status: 1,
    stdout: text([solution, "multiple-solutions", "duplicate-digit", "wrong-length"]),
  });
});

describe.each(["line", "grid", "jsonl", "npy"])("%s", (format) => {
  const written = (args, input) =>
    run(`${args} --to ${format}`, { input: input && Buffer.from(input), encoding: "buffer" }).stdout;

  test.each([4, 9, 16, 36])("holds Sudoku of side %i", async (size) => {
    const boards = sudokus(3, { size });
    expect(
      await boardsIn(written("convert sudoku", text(boards.map((board) => JSON.stringify(inRows(board, size)))))),
    ).toEqual(boards);
    expect(await boardsIn(written(`generate sudoku --count 3 --seed 1 --size ${size}`))).toEqual(boards);
  });

  test.each([
    [5, 5],
    [17, 16],
  ])("holds %ix%i tours", async (rows, columns) => {
    const paths = text(tours(3, [rows, columns], { form: "path", base: 1 }).map(String));
    expect(
      await boardsIn(written(`convert tour --form path --size ${rows}x${columns}`, paths), { kind: "tour" }),
    ).toEqual(tours(3, [rows, columns]));
  });
});

test("convert writes invalid boards, and names those it cannot write", () => {
  expect(run("convert sudoku bad.txt --to line")).toMatchObject({
    status: 1,
    stdout: text([a, spoil(b), spoil(c)]),
    stderr: expect.stringMatching(/^bad.txt:3: wrong-length.*not written\n$/),
  });
  expect(
    run("convert tour --to npy -o mixed.npy", { input: text([JSON.stringify(TOUR_5), "[[0,1],[2,3]]"]) }).stderr,
  ).toMatch(/2x2 board does not fit/);
  expect(json("tour mixed.npy")).toMatchObject({ records: 1, valid: 1 });
});

const python = process.env.PYTHON ?? "python3";
test.skipIf(!isInstalled(`${python} -c "import numpy"`))("NumPy loads what we write", () => {
  run("convert sudoku good.txt --to npy -o boards.npy");
  run("generate tour --count 2 --seed 1 --size 20 --to npy -o tours.npy");
  const { stdout } = shell(
    `${python} -c "import numpy; print([numpy.load(n).reshape(2, -1).tolist() for n in ('boards.npy', 'tours.npy')])"`,
  );
  expect(JSON.parse(stdout)).toEqual([sudokus(2), tours(2, [20, 20])]);
});

test.each(["line", "grid", "jsonl", "npy"])("tours generated from 1 as %s read back", (format) => {
  expect(run(`generate tour --size 10 --base 1 --count 3 --seed 1 --to ${format} -o from-one`).status).toBe(0);
  expect(json("tour from-one --base 1")).toMatchObject({ records: 3, valid: 3 });
});

test("solve spells a board that is larger than the alphabet in digits", () => {
  const [small, large] = [4, 9].map((size) => sudokus(1, { size, complete: true })[0]);
  const input = text(
    [small, small, small, large].map((board) => JSON.stringify(inRows(board, Math.sqrt(board.length)))),
  );
  expect(run("solve --alphabet 1234", { input }).stdout).toBe(text([small, small, small, large].map(lineOf)));
});
