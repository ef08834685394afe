// The plan that explains the most of a sample wins, whatever is faulty in it.
import { describe, expect, test } from "vitest";
import { inRows } from "../src/core/lists.js";
import { invert } from "../src/core/tour.js";
import { lines, pairs, spoil, sudokus, text, TOUR_5, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { boardsIn, check, faultsIn } from "./support/streams.js";

const { run, json, write, shell } = workspace();
const spaced = (board) => inRows(board, Math.sqrt(board.length)).map((row) => row.join(" "));
const swapped = (cells, a, b) => cells.with(a, cells[b]).with(b, cells[a]);
const hintsOf = async (...asked) => (await check(...asked)).hints.map(({ option }) => option);
const boards = sudokus(12);
const grids = tours(4, [6, 6]);
const paths = grids.map((grid) => [...invert(grid)]);
const named = (square) => "abcdef"[square % 6] + (6 - Math.floor(square / 6));

describe("a faulty board keeps its kind", () => {
  const faulty = {
    sudoku: ["duplicate-digit", text(spaced(boards[0].with(0, 5).with(1, 5)))],
    tour: ["repeated-value", text(spaced(tours(1)[0].with(9, 0)))],
  };
  test.each(Object.entries(faulty))("%s", (kind, [code, input]) => {
    const expected = { kind, records: 1, codes: { [code]: 1 } };
    expect(json(["check", write("faulty.txt", input)])).toMatchObject(expected);
    expect(json("check", { input })).toMatchObject(expected);
    const { status, stderr } = run(kind === "tour" ? "sudoku" : "tour", { input });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`use gridcheck ${kind}`)]);
  });

  test("a flag of one kind settles it, and flags of both are refused", () => {
    const input = faulty.tour[1];
    expect(run("check --unique", { input }).stderr).toContain("use gridcheck tour");
    expect(run("check --unique --closed", { input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("others for tours"),
    });
  });

  test("check reads all of a long pipe", () => {
    expect(json("check", { input: text(lines(1000)).repeat(30) })).toMatchObject({ kind: "sudoku", valid: 30_000 });
  });
});

test("a flat list is a path if its moves say so, even where none is a tour", async () => {
  const content = text(paths.map((path) => swapped(path, 20, 30).join(", ")));
  const { findings } = await check(content, { kind: "tour" });
  expect(findings.map(({ message }) => message)).toEqual(paths.map(() => expect.stringMatching(/^step 19 to 20/)));
  expect((await check(content, { kind: "tour", form: "grid" })).inputs[0].description).toContain("grids counted");
});

describe.each([" ", ",", ";", "\t", " -> "])("unfinished paths split by %j", (separator) => {
  const unfinished = [
    paths[0].slice(0, 3),
    swapped(paths[1], 1, 8).slice(0, 20),
    paths[2].slice(0, 1),
    paths[3].slice(0, 30),
  ];
  test.each([
    ["as squares", (path) => path.map(named).join(separator)],
    ["as numbers", (path) => path.join(separator)],
    ["after an id", (path, at) => `t${at}x,${path.map(named).join(separator)}`],
  ])("are read whole %s", async (_, lineOf) => {
    const result = await check(text(unfinished.map(lineOf)), { kind: "tour", partial: true, size: 6 });
    expect([result.records, faultsIn(result)]).toEqual([4, ["2 illegal-move"]]);
  });
});

test.each([1, 10_001, 100_000_001])("titles may count from %i", async (first) => {
  const content = text(
    boards.flatMap((board, at) => [`Grid ${first + at}`, ...inRows(board.join(""), 9).map((row) => row.join(""))]),
  );
  for (const layout of [undefined, "text"]) expect(await boardsIn(content, { layout })).toEqual(boards);
});

test("a caption before every board is no record, but words in place of a board are", async () => {
  const captioned = paths.flatMap((path, at) => [`From square (${at},0) to (1,2)`, path.map(named).join("")]);
  expect(await boardsIn(text(captioned), { kind: "tour" })).toEqual(grids);
  const failed = lines(6).toSpliced(2, 0, "ERROR timed out").toSpliced(5, 0, "ERROR timed out");
  expect(faultsIn(await check(text(["Results", ...failed])))).toEqual(["3 wrong-length", "6 wrong-length"]);
});

test("text may stand beside a frame, and blank lines between the bands of spaces", async () => {
  const row = (cells, blank) =>
    inRows(
      cells.map((cell) => cell || blank),
      3,
    )
      .map((box) => box.join(" "))
      .join(" | ");
  const keys = ["Keys", "h - left", "1-9 - enter", "", "Time 12:30", "", "Q - quit", "", ""];
  const [board] = boards;
  expect(await boardsIn(text(inRows(board, 9).map((cells, at) => `| ${row(cells, ".")} |    ${keys[at]}`)))).toEqual([
    board,
  ]);
  const banded = (each) => inRows(each, 27).flatMap((band) => [...inRows(band, 9).map((cells) => row(cells, " ")), ""]);
  for (const some of [[board], boards]) expect(await boardsIn(text(some.flatMap(banded)))).toEqual(some);
});

test("a quoted note may have line ends", async () => {
  const rows = pairs(6).map(
    ([puzzle, solution], at) => `"one\ntwo ${at}",${puzzle},${at === 3 ? spoil(solution) : solution}`,
  );
  expect(await check(text(["note,puzzle,solution", ...rows]))).toMatchObject({
    records: 6,
    findings: [{ record: 4, line: 8 }],
  });
});

test("nested lists under like captions are all records", async () => {
  const lists = [
    TOUR_5,
    [
      [0, 0],
      [1, 1],
    ],
    [
      [0, 3, 6],
      [5, 8, 1],
      [2, 7, 4],
    ],
  ];
  const content = text(["moves = [[1,2],[2,1]]", ...lists.map((list) => `steps = ${JSON.stringify(list)}`)]);
  expect(faultsIn(await check(content, { kind: "tour" }))).toEqual(["2 repeated-value", "3 illegal-move"]);
});

test("one record with lists in it is no table", async () => {
  const [givens, solution] = sudokus(1, { withSolution: true }).map((board) => inRows(board, 9));
  const mask = (digit) => solution.map((row) => row.map((cell) => Number(cell === digit)));
  const record = { id: "a", solution, givens, masks: { a: mask(1), b: mask(2), c: mask(3) } };
  expect(await check(JSON.stringify(record, null, 1))).toMatchObject({ records: 1, valid: 1 });
});

test.each([
  ["in columns", (cells) => text(spaced(cells))],
  [
    "as lists",
    (cells) =>
      JSON.stringify(
        inRows(
          cells.map((cell) => Array.from(String(cell), Number)),
          9,
        ),
      ),
  ],
])("candidates %s are named as pencil marks", async (_, writer) => {
  await expect(check(writer(boards[0].map((digit, at) => digit || [12, 459, 3678][at % 3])))).rejects.toThrow(
    "pencil marks",
  );
});

test("a hint is for a plan that did better, and not for one that passes over damage", async () => {
  const some = lines(8);
  expect(await hintsOf(text(some.with(3, some[3].slice(0, 20))))).toEqual([]);
  expect(await hintsOf(text(some.with(3, `found ${some[3]} today`).with(5, `here it is <${some[5]}>`)))).toEqual([
    "--layout text",
  ]);
  const unrelated = pairs(8).flatMap(([puzzle], at, all) => [puzzle, all.at(at - 1)[1]]);
  expect(await hintsOf(text(unrelated))).toEqual([]);
});

test("sniff --explain lists the winner first, and leaves the plan as it is", () => {
  const input = text(boards.flatMap((board) => [...spaced(board).map((row, at) => `${"ABCDEFGHI"[at]} ${row}`), ""]));
  const { stdout, stderr } = run("sniff sudoku --explain", { input });
  expect(stdout).toBe(run("sniff sudoku", { input }).stdout);
  expect(stderr).toMatch(/^ +score.*\n.*amid other text\n.*grids/);
  expect(run("sniff tour --explain", { input }).stderr).toMatch(/^ +score.*\n.*9x9 sudoku.*refused: this holds Sudoku/);
});

test.each([
  [
    "under a title",
    [
      "results",
      ...lines(6)
        .flatMap((line) => ["No solution", line])
        .slice(1),
    ],
    5,
  ],
  ["that starts the file", ["FAILED", ...lines(6).toSpliced(2, 0, "FAILED")], 1],
])("a failure %s is neither a caption nor a header", async (_, content, malformed) => {
  expect(await check(text(content))).toMatchObject({ valid: 6, malformed });
});

test.each([
  ["sudoku", ["1,...3.1.6.", ...lines(3).map((line, at) => `${at + 2},${line}`)]],
  ["tour", ["1,a6 b4 a2 c1 e2", ...paths.map((path, at) => `${at + 2},${path.map(named).join(" ")}`)]],
  [
    "tour",
    ["Case 1: [[0, 1], [2, 3]]", ...grids.map((grid, at) => `Case ${at + 2}: ${JSON.stringify(inRows(grid, 6))}`)],
  ],
])("a short first %s is no header: %#", async (kind, content) => {
  expect(await check(text(content), { kind })).toMatchObject({
    records: content.length,
    findings: [{ record: 1 }],
  });
});

test("no hint would pass over a board that is cut short", async () => {
  const cases = ["...3.1.6", ...lines(3)].map((line, at) => `Case ${at + 1}: ${line}`);
  expect(await check(text(cases))).toMatchObject({ malformed: 1, hints: [] });
});

test("two digits between the commas of a list are not one cell", async () => {
  const lists = boards.map(
    (board, at) => `"${JSON.stringify(board.with(0, 0)).replace("[0", at === 5 ? "[0 2" : "[0")}",a`,
  );
  expect(faultsIn(await check(text(["board,note", ...lists])))).toEqual(["6 bad-cell"]);
});

test("captions may have any words, also above JSON", async () => {
  const names = ["Easy one", "Harder", "From the paper", "Last"];
  expect(
    await boardsIn(text(grids.flatMap((grid, at) => [names[at], JSON.stringify(inRows(grid, 6))])), { kind: "tour" }),
  ).toEqual(grids);
});

test("a path that lost a square does not set the size", async () => {
  const lists = [paths[0], [...paths[1], 0, 1]].map((path, at) => `board${at} = ${path.map(named).join(" ")}`);
  expect(faultsIn(await check(text(lists), { kind: "tour" }))).toEqual(["2 wrong-length"]);
});

test.each([
  ["its candidates", "sudoku", boards, (board) => board.map((digit) => digit || 129).join(" ")],
  [
    "a prompt from Python",
    "sudoku",
    boards,
    (board) => `Solve this:\n${JSON.stringify(inRows(board, 9)).replaceAll("0", "None")}`,
  ],
  ["a prompt", "tour", grids, (grid) => `Is this right? ${[...invert(grid)].map(named).join(" ")}`],
])("a board may have %s beside it", async (_, kind, all, noteOf) => {
  const records = all.map((board) => JSON.stringify({ board, prompt: noteOf(board) }));
  expect(await check(text(records), { kind })).toMatchObject({ valid: all.length, malformed: 0 });
});

test("check passes over no file of the other kind in a folder", () => {
  run("generate tour --count 3 --to npy -o c.npy");
  shell("mkdir mixed && mv c.npy mixed");
  write("mixed/a.txt", text(lines(3)));
  write("mixed/b.txt", text(grids.map(String)));
  expect(json("check mixed").errors.map(({ input }) => input)).toEqual(["mixed/b.txt", "mixed/c.npy"]);
  expect(json("sudoku mixed")).toMatchObject({ valid: 3, errors: [] });
});

test("a list of lists after the usual caption is a board of its own size", async () => {
  const content = [JSON.stringify(inRows(grids[0], 6)), "[[2,0],[1,3]]"].map((list) => `steps = ${list}`);
  expect(faultsIn(await check(text(content), { kind: "tour" }))).toEqual(["2 wrong-start"]);
});
