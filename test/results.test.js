import { createInterface } from "node:readline";
import { parquetReadObjects } from "hyparquet";
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import { invert } from "../src/core/tour.js";
import { verdictCodes } from "../src/index.js";
import { npy, parquet } from "./support/binary.js";
import { lines, spoil, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { csv, jsonl, marksOf, models, parsed } from "./support/models.js";
import { check } from "./support/streams.js";

const { run, start, write, read } = workspace();
const rows = models(24);
write("models.csv", csv(rows));
const results = (args) => parsed(run(`${args} --results -`).stdout);
const parquetRows = (name) => parquetReadObjects({ file: new Uint8Array(read(name, null)).buffer });

const expected = rows.map((row, at) => {
  const codes = {
    good: at % 3 === 1 ? "duplicate-digit" : "valid",
    poor: ["valid", "wrong-length", "incomplete", "bad-cell"][at % 4],
  };
  const answers = Object.entries(codes).flatMap(([field, code]) =>
    Object.entries({ code, ...marksOf(row, row[field]) }).map(([key, value]) => [`${field}_${key}`, value]),
  );
  const code = verdictCodes.slice(1).find((each) => Object.values(codes).includes(each)) ?? "valid";
  const place = { input: "models.csv", record: at + 1, line: at + 2 };
  return { ...place, code, label_code: "valid", ...Object.fromEntries(answers), clues: 30, id: row.id };
});

describe("each format has the same rows", () => {
  const save = (name) => run(`sudoku models.csv --reference label --stats --keep id --results ${name}`).status;

  test("JSON Lines and CSV", () => {
    expect([save("r.txt"), read("r.txt")]).toEqual([1, jsonl(expected)]);
    expect([save("r.CSV"), read("r.CSV")]).toEqual([1, csv(expected)]);
  });

  test("Parquet", async () => {
    save("r.parquet");
    const stored = expected.map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([key, value]) => [key, typeof value === "number" ? BigInt(value) : value]),
      ),
    );
    expect(await parquetRows("r.parquet")).toEqual(stored);
  });

  test(".npy", () => {
    run("sudoku models.csv --results r.npy");
    const bytes = read("r.npy", null);
    expect(bytes.toString("latin1", 0, 128)).toContain("'|u1', 'fortran_order': False, 'shape': (24,)");
    expect([...bytes.subarray(128)].map((verdict) => verdictCodes[verdict])).toEqual(expected.map(({ code }) => code));
  });

  test("the library's arrays, which outlive their batches", async () => {
    const batches = [];
    await check(
      csv(rows),
      { reference: "label", stats: true, keep: "id", onResults: (batch) => batches.push(batch) },
      [700],
    );
    const joined = (name) => batches.flatMap(({ columns }) => [...columns[name]]);
    for (const name of Object.keys(expected[0]).slice(1)) {
      const stored = (value) =>
        name.endsWith("code") ? verdictCodes.indexOf(value) : name === "id" ? value : Number(value);
      expect(joined(name)).toEqual(expected.map((row) => stored(row[name])));
    }
    expect(batches[0]).toMatchObject({ input: "stream", columns: { code: expect.any(Uint8Array) } });
  });
});

test("a file that threads share has every row, in order", async () => {
  const boards = lines(1000).map((line, at) => (at % 7 === 3 ? spoil(line) : line));
  write("large.txt", `# boards\n${text(boards).repeat(130)}`);
  const all = range(130_000).map((at) => ({
    input: "large.txt",
    record: at + 1,
    line: at + 2,
    code: (at % 1000) % 7 === 3 ? "duplicate-digit" : "valid",
  }));
  run("sudoku large.txt --results large.csv --threads 2");
  expect(read("large.csv") === csv(all)).toBe(true);
  run("sudoku large.txt --results large.parquet");
  expect(csv(await parquetRows("large.parquet")) === csv(all)).toBe(true);
});

test("a faulty puzzle is no fault of the answer, and an unreadable answer leaves the clues known", () => {
  const [{ puzzle, label }] = rows;
  write("faulty.csv", csv([...rows, { puzzle: puzzle.slice(1), label }, { puzzle, label: "" }], ["puzzle", "label"]));
  expect(results("sudoku faulty.csv --stats").slice(24)).toMatchObject([
    { label_code: "wrong-length", clues: null },
    { label_code: "bad-record", clues: 30 },
  ]);
});

test("equal boards have equal keys, and a board that fails has none", () => {
  const [first, second] = lines(2);
  write("twice.txt", text([first, second, spoil(first), first]));
  const keys = results("sudoku twice.txt --distinct").map(({ key }) => key);
  expect(keys).toEqual([expect.stringMatching(/^[\da-f]{24}$/), expect.not.stringContaining(keys[0]), null, keys[0]]);
});

test("steps are the squares reached before the first fault", () => {
  const [grid] = tours(1);
  const path = [...invert(grid)];
  const stepsOf = (flags, ...all) => (
    write("tours.jsonl", jsonl(all)),
    results(`tour tours.jsonl ${flags}`).map(({ steps }) => steps)
  );
  const faulty = [
    path.with(10, path[11]).with(11, path[10]),
    path.with(20, path[18]),
    path.with(30, 64),
    path.toReversed(),
    path.slice(1),
  ];
  expect(stepsOf("--form path", path, ...faulty)).toEqual([64, 10, 20, 30, 0, 0]);
  expect(stepsOf("--form path --partial --size 8", path, path.slice(0, 17))).toEqual([64, 17]);
  expect(stepsOf("--size 8", inRows(grid, 8), inRows(grid.with(path[40], 25), 8))).toEqual([64, 25]);
});

describe("--keep", () => {
  const [{ puzzle }] = rows;
  const notes = ["=1+2", "-A1", "@x", 'a "b", c', "two\nlines", "cr\rhere", "é\u001b[31m", "-1.5", "007"];

  test("text stays text", () => {
    write("notes.jsonl", jsonl(notes.map((note) => ({ "+note": note, puzzle }))));
    run("sudoku notes.jsonl --keep +note --results notes.csv");
    const written = ["'=1+2", "'-A1", "'@x", '"a ""b"", c"', '"two\nlines"', '"cr\rhere"', notes[6], "-1.5", "007"];
    expect(read("notes.csv")).toBe(
      text([
        "input,record,line,code,'+note",
        ...written.map((note, at) => `notes.jsonl,${at + 1},${at + 1},valid,${note}`),
      ]),
    );
    const { stdout } = run("sudoku notes.jsonl --keep 1 --results -");
    expect(stdout).not.toContain("\u001b");
    expect(parsed(stdout).map((row) => row["+note"])).toEqual(notes);
  });

  test("nested fields, long ids, taken names, and records that lack them", async () => {
    const record = `{"id":1152921504606846977,"input":"${puzzle}","info":{"level":2.5,"tags":["a"]}}`;
    write("nested.jsonl", text([record, record, `{"input":"${puzzle}"}`, "{broken"]));
    const args = "sudoku nested.jsonl --keep id --keep input --keep info --keep info.level --results";
    const written = run(`${args} -`).stdout.split("\n");
    expect(written[0]).toContain(
      `"id":1152921504606846977,"input.1":"${puzzle}","info":{"level":2.5,"tags":["a"]},"info.level":2.5}`,
    );
    expect(written[3]).toContain('"code":"bad-record","id":null,"input.1":null');
    run(`${args} nested.parquet`);
    expect((await parquetRows("nested.parquet")).slice(1, 3)).toMatchObject([
      { id: 1152921504606846977n, info: '{"level":2.5,"tags":["a"]}', "info.level": 2.5 },
      { id: null, info: null },
    ]);
  });

  test("long ids that round to one float keep their own digits", () => {
    const record = `{"note":"see \\"1234567890123456702\\"","parent":1234567890123456700,"id":1234567890123456701,"puzzle":"${puzzle}"}`;
    write("twins.jsonl", text([record]));
    expect(run("sudoku twins.jsonl --keep id --keep parent --results -").stdout).toContain(
      '"id":1234567890123456701,"parent":1234567890123456700}',
    );
  });

  test("a Parquet column is read for it, even when waived", () => {
    write("in.parquet", parquet({ id: rows.map(({ id }) => id), puzzle: rows.map((row) => row.puzzle) }));
    expect(results("sudoku in.parquet --ignore id --keep id --unique").map(({ id }) => id)).toEqual(
      rows.map(({ id }) => id),
    );
  });

  test.each([
    ["--keep id", /needs --results/],
    ["--keep di --results r.csv", /no field "di": the fields are id, puzzle/],
    ["--keep id --results r.npy", /verdicts alone/],
  ])("%s is refused", (flags, message) => {
    expect(run(`sudoku models.csv ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

test("a table has the first input's columns, and never drops a later score", () => {
  write("boards.npy", npy(sudokus(1).flat(), [1, 81]));
  run("sudoku models.csv boards.npy --results both.csv");
  expect(read("both.csv")).toMatch(
    /^input,record,line,code,label_code,good_code,poor_code\n[^]*\nboards.npy,1,,valid,,,\n$/,
  );
  expect(run("sudoku boards.npy models.csv --results both.csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"label_code"'),
  });
});

describe("a pipe that stays open gets each answer at once", () => {
  const boards = rows.slice(0, 8);
  const poorCodes = expected.slice(0, 8).map((row) => row.poor_code);
  const grid = (line) => text(line.match(/.{9}/g));
  const spoilt = boards.map(({ label }, at) => (at % 2 ? label : spoil(label)));
  const spoiltCodes = boards.map((_, at) => (at % 2 ? "valid" : "duplicate-digit"));
  write("sample.jsonl", jsonl(rows, ["puzzle", "poor"]));
  write("plan.json", run("sniff sudoku sample.jsonl").stdout);

  test.each([
    ["--layout lines --size 9", boards.map(({ puzzle, poor }) => `${puzzle},${poor}\n`), poorCodes],
    ["--layout lines --size 9 --unique --distinct", spoilt.map((line) => `${line}\r\n`), spoiltCodes],
    ["--layout grids --size 9", spoilt.map((line) => `${grid(line)}\n`), spoiltCodes],
    [
      "--layout json --size 9 --solution poor",
      boards.slice(1).map((row) => jsonl([row], ["puzzle", "poor"])),
      poorCodes.slice(1),
    ],
    [
      "--layout json --size 9",
      [rows[0].label, "so ".repeat(200_000), rows[0].label].map((answer) =>
        jsonl([{ ...rows[0], answer }], ["puzzle", "answer"]),
      ),
      ["valid", "wrong-length", "valid"],
    ],
    [
      "--plan plan.json",
      ["{}\n", "oops\n", jsonl([rows[0]], ["puzzle", "poor"])],
      ["bad-record", "bad-record", "valid"],
    ],
  ])(
    "%s",
    async (flags, records, codes) => {
      const child = start(`sudoku ${flags} --quiet --results -`);
      const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
      for (const [at, record] of records.entries()) {
        child.stdin.write(record);
        expect(JSON.parse((await answers.next()).value)).toMatchObject({ record: at + 1, code: codes[at] });
      }
      child.stdin.end();
      expect((await answers.next()).done).toBe(true);
    },
    20_000,
  );
});
