// gridcheck table
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { npy, parquet as parquetOf, zip } from "./support/binary.js";
import { text } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { check, faultsIn } from "./support/streams.js";

const { write, read, run, json, path } = workspace();
const table = (content, options, lengths) => check(content, { kind: "table", ...options }, lengths);
const clashes = ({ findings }) => findings.map(({ record, earlier }) => `${earlier?.record}-${record}`);
const workbook = (name) => resolve(`test/fixtures/workbooks/${name}.xlsx`);

const names = ["Day", "Period", "Teacher", "Room"];
const rows = [
  ["Mon", 1, "Müller", "R1"],
  ["Mon", 1, "T2", ""],
  ["Mon", 1, "T3", ""],
  ["mon", 1, " MÜLLER ", "Hall, east"],
  ["Mon", 1, "T4", "hall, east"],
  ["Mon", 11, "T5", "R"],
  ["Mon", 1, "#6", "1R"],
];
const key = ["day,period,teacher", ["DAY", " period", "room"]];
const csv = (separator = ",", end = "\n") =>
  text(
    [names, ...rows].map((row) =>
      row.map((cell) => (String(cell).includes(separator) ? `"${cell}"` : cell)).join(separator),
    ),
    end,
  );
const objects = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] === "" ? null : row[at]])));
const parquet = Buffer.from(
  parquetWriteBuffer({ columnData: names.map((name) => ({ name, data: objects.map((row) => row[name]) })) }),
);

test.each(
  Object.entries({
    CSV: csv(),
    "CSV with titles": `Timetable, spring,,\n,,,\nBy day and teacher\n${csv()},,,\n`,
    "semicolons with a mark and CRLF": `\ufeffsep=;\r\n${csv(";", "\r\n")}`,
    "tabs in UTF-16": Buffer.from(`\ufeff${csv("\t", "\r\n")}`, "utf16le"),
    "Latin-1": Buffer.from(csv(";"), "latin1"),
    "a header on each page": csv().replace("\nMon,11", `\n\n${names.join()}\nMon,11`),
    "JSON Lines": text(objects.map((row) => JSON.stringify(row))),
    "JSON Lines that spell names anew": text(
      objects.map((row, at) => JSON.stringify(row).replace("Teacher", at > 1 ? "teacher " : "$&")),
    ),
    "a JSON list": JSON.stringify(objects),
    "a wrapped JSON list": JSON.stringify({ term: 2, rooms: [{ id: 1 }], templates: objects }, null, 1),
    Parquet: parquet,
    gzip: gzipSync(csv()),
    zip: zip({ "README.md": "Day and night", "notes.txt": "nothing here\n", "week.csv": csv() }),
  }),
)("a timetable as %s has the same clashes", async (_, content) => {
  for (const engine of ["wasm", "ts"]) {
    const summary = await table(content, { key, engine }, [37]);
    expect([summary.records, summary.codes, ...clashes(summary)]).toEqual([7, { repeated: 2 }, "1-4", "4-5"]);
  }
});

test("a finding quotes the values, in rows as a spreadsheet numbers them", async () => {
  const { findings } = await table('Week 1\nDay,Period,Teacher,Note\nMon,1,T1,"two\nlines"\n\n# x,1,T1\nMon,1,T1\n', {
    key: "day,period,teacher",
  });
  expect(findings).toEqual([
    {
      input: "stream",
      line: 6,
      record: 3,
      code: "repeated",
      message: "rows 3 and 6 both have Day Mon, Period 1, Teacher T1",
      cells: [
        [0, 0],
        [0, 1],
        [0, 2],
      ],
      earlier: { input: "stream", line: 3, record: 1 },
    },
  ]);
});

test("keys and grids agree with a plain search", async () => {
  const cell = fc.constantFrom("", "a", "A ", "b", "ab", "1");
  const same = (a, b) => a !== "" && a.trim().toLowerCase() === b.trim().toLowerCase();
  const codes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 8 }), async (all) => {
      const content = text(["id,x,y,z", ...all.map((row, at) => [at, ...row].join())]);
      const expected = (code, fails) =>
        all.flatMap((row, at) => (fails(row, all.slice(0, at)) ? `${at + 1} ${code}` : []));
      const agree = (row, other, columns) => columns.every((column) => same(row[column], other[column]));
      const demands = [
        [
          { key: ["x,y", "3,z"], allowEmpty: ["x", "y", 4] },
          expected("repeated", (row, above) =>
            above.some((other) => agree(row, other, [0, 1]) || agree(row, other, [1, 2])),
          ),
        ],
        [{ each: "row" }, expected("repeated-value", ([x, y, z]) => same(x, y) || same(x, z) || same(y, z))],
        [
          { each: "column" },
          expected("repeated-value", (row, above) =>
            above.some((other) => range(3).some((column) => agree(row, other, [column]))),
          ),
        ],
      ];
      for (const [options, faults] of demands) {
        expect(faultsIn(await table(content, options))).toEqual(faults);
        if (faults.length > 0) codes.add(JSON.stringify(options));
      }
    }),
    { numRuns: 40 },
  );
  expect(codes.size).toBe(3);
});

test("a grid's header and first column are left out, under any title", async () => {
  const summary = await table("Week 12,,,\n,7A,7B,\nT1,T1,T2,\nT1,T2,T3,T2\n", { each: "row" });
  expect(summary.records).toBe(2);
  expect(summary.findings).toMatchObject([
    { record: 2, code: "repeated-value", message: "T2 twice in the row of T1: under 7A and column 4" },
  ]);
});

test.each([
  ["a header with one heading", "Row,,,\nA,Ann,Bob,Ann\nB,Cy,Di,Ed\n"],
  ["wider rows below", "Slot,7A,7B\nMon,Ng,Ng\nTue,a,b,c,d,e\nWed,a,b,c,d,e\nThu,a,b,c,d,e\n"],
  ["JSON with numbers for names", '{"slot":"Mon","101":"Ng","102":"Ng"}\n'],
  ["a margin", ",,7A,7B\n,Mon,Ng,Ng\n,Li,Li,Al\n"],
  [
    "pandas' index, which comes last",
    Buffer.from(
      parquetWriteBuffer({
        columnData: Object.entries({ a: ["Ng", "Li"], b: ["Ng", "Al"], slot: ["Mon", "Al"] }).map(([name, data]) => ({
          name,
          data,
        })),
        kvMetadata: [{ key: "pandas", value: '{"index_columns": ["slot"]}' }],
      }),
    ),
  ],
])("a grid with %s has its first row checked, and not its labels", async (_, content) => {
  expect(faultsIn(await table(content, { each: "row" }))).toEqual(["1 repeated-value"]);
});

test("a column that is ignored is no part of a grid", async () => {
  expect((await table("Day,Period,7A,7B\nMon,1,1,2\n", { each: "row", ignore: "period" })).valid).toBe(1);
});

test("a first row that would clash is not taken for the header in silence", async () => {
  const content = "A1,Ann\nA2,Bob\nA1,Cy\n";
  await expect(table(content, { key: "1" })).rejects.toThrow(/--header 1, or --header 0/);
  expect(clashes(await table(content, { key: "1", header: 0 }))).toEqual(["1-3"]);
  expect(await table(content, { key: "1", header: 1 })).toMatchObject({ records: 2, valid: 2 });
});

test("a later header with its columns moved is malformed", async () => {
  expect(
    faultsIn(
      await table("Day,Period,Teacher\nMon,1,T1\nTeacher,Day,Period\nT1,Mon,1\n", { key: "day,period,teacher" }),
    ),
  ).toEqual(["2 bad-record"]);
});

test("rows that are exempt are counted, and text made inert is the same text", async () => {
  const summary = await table("a,b\n+44,1\n,1\n'+44,1\n,\n＋44,1\n", { key: "a,b" });
  expect([summary.inputs[0].exempt, ...clashes(summary)]).toEqual([1, "1-3", "1-4"]);
});

test("what is no row is malformed", async () => {
  expect(faultsIn(await table("a,b\n1,2\n3\n4,5,6\n7,8,,\n", { key: "a,b" }))).toEqual([
    "2 wrong-length",
    "3 wrong-length",
  ]);
  expect(faultsIn(await table("a,b\n1,#N/A\n#REF!,2\n#3,4\n#NV,5\n#GO!,6\n", { key: "a" }))).toEqual([
    "2 bad-cell",
    "4 bad-cell",
  ]);
  expect(faultsIn(await table('{"a":1}\n{"a":2}\n{"a":\n[1]\n{"a":3}\n{"a":4}\n', { key: "a" }))).toEqual([
    "3 bad-record",
    "4 bad-record",
  ]);
});

test("a nested key is named by its path", async () => {
  expect(clashes(await table('{"who":{"name":"A"}}\n{"who":{"name":"a"}}\n', { key: "who.name" }))).toEqual(["1-2"]);
});

describe("a day that is written once", () => {
  const content = 'day,teacher,note\nMon,T1,\n"",T2,"a, b"\n,T1,\n"=Tue, late",T1,\n ,T2,\n';
  const cells = [
    ["Mon", "T1"],
    [null, "T2"],
    [null, "T1"],
    ["=Tue, late", "T1"],
    [null, "T2"],
  ];
  const files = {
    "once.csv": content,
    "once.jsonl": text(cells.map(([day, teacher]) => JSON.stringify({ day: day ?? undefined, teacher }))),
    "once.parquet": parquetOf({ day: cells.map(([day]) => day), teacher: cells.map(([, teacher]) => teacher) }),
  };

  test.each(Object.keys(files))("is refused in %s, until it is filled down or allowed", (name) => {
    const command = `table ${write(name, files[name])} --key day,teacher`;
    expect(run(command)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/3 of 5 rows.*--fill-down day.*--allow-empty day/),
    });
    expect(json(`${command} --allow-empty day`)).toMatchObject({ valid: 5, inputs: [{ exempt: 3 }] });
    expect(run(`${command} --fill-down day --valid good`).stdout).toContain("both have day Mon, teacher T1");
    const days = run("table good --key day,teacher --keep day --results - -q").stdout.match(/"day":".*?"/g);
    expect(days).toEqual(["Mon", "Mon", "=Tue, late", "=Tue, late"].map((day) => `"day":"${day}"`));
  });

  test("is written into a split as it was written above", () => {
    write("phones.csv", `phone,id\n+44,1\n,2\n"'+45",3\n,4\n`);
    expect(run("table phones.csv --key id --fill-down phone --valid - -q").stdout).toBe(
      `phone,id\n+44,1\n+44,2\n"'+45",3\n"'+45",4\n`,
    );
  });

  test("is filled down across batches", async () => {
    const summary = await table(content, { key: "day,teacher", fillDown: "day" }, [5]);
    expect(clashes(summary)).toEqual(["1-3"]);
  });
});

test("a table with other headings is not passed over, but a note is", async () => {
  const among = (other) => zip({ "a.csv": "day,teacher\nMon,T1\n", "b.csv": other });
  await expect(table(among("Tag,Lehrer\nMon,T1\n"), { key: "day,teacher" })).rejects.toThrow("--ignore b.csv");
  for (const note of ["Ask first\nThen change it\n", "Ask, then change it\n"])
    expect((await table(among(note), { key: "day,teacher" })).skippedFiles).toHaveLength(1);
});

test("Parquet's columns come from its schema, its range index and its folders", async () => {
  const schema = [
    { name: "root", num_children: 1 },
    { name: "who", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "name", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" },
  ];
  const data = [null, { name: "A" }, { name: "a" }];
  const nested = Buffer.from(parquetWriteBuffer({ schema, columnData: [{ name: "who", data }] }));
  expect(clashes(await table(nested, { key: "who.name" }))).toEqual(["2-3"]);

  const index = { index_columns: [{ kind: "range", name: "period", start: 3, stop: 4, step: 1 }] };
  const columnData = ["7A", "7B"].map((name) => ({ name, data: ["T1"] }));
  const grid = Buffer.from(
    parquetWriteBuffer({ columnData, kvMetadata: [{ key: "pandas", value: JSON.stringify(index) }] }),
  );
  expect((await table(grid, { each: "row" })).findings[0].message).toBe("T1 twice in the row of 3: under 7A and 7B");
  const days = zip({ "day=Mon/0.parquet": grid, "day=Tue/0.parquet": grid, "day=Tue/1.parquet": grid });
  expect((await table(days, { key: "day,period,7A" })).findings).toMatchObject([{ input: "stream/day=Tue/1.parquet" }]);
  const seats = parquetOf({ row: ["A", "B"], left: ["Al", "Bo"] });
  expect((await table(zip({ "day=Mon/0.parquet": seats }), { each: "column" })).valid).toBe(2);
});

describe("a workbook", () => {
  test("has its dates, times and merged cells read", () => {
    const { stdout } = run(["table", workbook("merged"), "--key", "day,start,teacher", "--invalid", "bad.csv"]);
    expect(stdout).toContain(
      "merged.xlsx:7: repeated: rows 5 and 7 both have Day 2027-01-04, Start 09:00, Teacher t1\n",
    );
    expect(stdout).toContain("4 records: 3 valid, 1 invalid");
    expect(read("bad.csv")).toBe(",Day,Start,Teacher,Note\n,2027-01-04,09:00,t1 ,'@home\n");
  });

  test("has keys shared between its sheets", () => {
    const summary = json(["table", workbook("sheets"), "--key", "day,teacher", "--report", "found.jsonl"]);
    expect(summary).toMatchObject({ records: 4, invalid: 1, skippedFiles: [expect.stringMatching(/Notes$/)] });
    expect(JSON.parse(read("found.jsonl")).message).toMatch(/^row 3 of .*7A and row 3 both have Day Tue, Teacher T2$/);
    expect(run(["table", workbook("sheets"), "--key", "day,teacher", "--ignore", "7A"]).status).toBe(0);
  });

  test("counts a merged cell in each row and column that it spans, and as no repeat of itself", async () => {
    const bytes = readFileSync(workbook("grid"));
    expect(faultsIn(await table(bytes, { each: "column" }))).toEqual(["2 repeated-value"]);
    expect(faultsIn(await table(bytes, { each: "row" }))).toEqual(["4 repeated-value"]);
    await expect(table(bytes, { each: ["row", "column"] })).rejects.toThrow(/one at a time/);
  });

  test("that is damaged is refused", async () => {
    const bytes = readFileSync(workbook("merged"));
    bytes[bytes.indexOf("sheet1.xml") + 200] ^= 4;
    await expect(table(bytes, { key: "day" })).rejects.toMatchObject({ code: "damaged" });
  });
});

describe("the command", () => {
  write("week.csv", csv());
  const keys = "--key day,period,teacher --key day,period,room";

  test("writes every output", async () => {
    const { status } = run(
      `table week.csv ${keys} --valid good.csv --invalid bad.csv --results rows.csv --keep teacher --html report.html`,
    );
    const [header, ...lines] = csv().trim().split("\n");
    expect([status, read("good.csv"), read("bad.csv")]).toEqual([
      1,
      text([header, ...lines.toSpliced(3, 2)]),
      text([header, ...lines.slice(3, 5)]),
    ]);
    expect(read("rows.csv").split("\n")[5]).toBe("week.csv,5,6,repeated,T4");
    expect(read("report.html")).toContain("rows 5 and 6 both have Day Mon, Period 1, Room hall, east");
    write("week.parquet", parquet);
    run(`table week.parquet ${keys} --invalid bad.parquet`);
    expect(await parquetReadObjects({ file: new Uint8Array(readFileSync(path("bad.parquet"))).buffer })).toEqual(
      objects.slice(3, 5),
    );
  });

  test("finds a clash far into a file that is read in ranges", () => {
    const row = (at) => `${at},"${"a line\nand more ".repeat(12)}"`;
    write("long.csv", text(["id,note", ...range(50_000).map(row), row(7)]));
    expect(run("table long.csv --key id --threads 2").stdout).toMatch(
      /^long.csv:50002: repeated: rows 9 and 50002 both have id 7\n/,
    );
  });

  test.each([
    ["week.csv --key day,tutor", /no column "tutor": the columns are Day, Period, Teacher, Room$/m],
    ["week.csv --key tutor", /no column "tutor": the columns are Day, Period, Teacher, Room$/m],
    ["week.csv --key day,", /empty name/],
    ["week.csv", /--key NAMES or --each/],
    ["week.csv --key day --unique", /unknown option/],
    [`${write("twice.csv", "a,A\n1,2\n")} --key a`, /columns 1 and 2 are each named "a"/],
    [`${write("columns.json", '{"a":[1,1],"b":[2,2]}')} --key a,b`, /must be a list of objects/],
    [`${write("none.csv", "a,b\n")} --key a`, /no records/],
    [`${write("array.npy", npy([1, 2], [1, 2]))} --key a`, /NumPy array/],
  ])("refuses %s", (args, reason) => {
    expect(run(`table ${args}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  });
});

test("under --each, a nested column that the first rows lack fails its row", async () => {
  const rows = [...Array(9000).keys()].map((slot) => ({ slot, rooms: { A: "first of them", B: "second" } }));
  const content = text([...rows, { slot: -1, rooms: { A: "q", C: "q" } }].map((row) => JSON.stringify(row)));
  expect(await check(content, { kind: "table", each: "row" })).toMatchObject({
    valid: 9000,
    findings: [{ message: 'the first rows have no column "rooms.C"' }],
  });
});
