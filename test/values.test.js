// A value comes out as it went in, and has one spelling in every format.
import { cpSync } from "node:fs";
import { parquetMetadata } from "hyparquet";
import { describe, expect, test } from "vitest";
import { canonical } from "../src/core/canonical.js";
import { distinctNames } from "../src/core/lists.js";
import { exactNumber } from "../src/core/values.js";
import { checkFiles } from "../src/node/index.js";
import { pairs, spoil, text } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { write, read, run, json, path, folder } = workspace();
cpSync("test/fixtures/values", folder, { recursive: true });
const [[puzzle, solution], [otherPuzzle, otherSolution]] = pairs(2);

test.each([
  [1, 1n, "1", "1.0", " 1.00 ", exactNumber("1.0"), exactNumber("10e-1")],
  [1e21, 10n ** 21n, "1e+21", "1000000000000000000000"],
  [1e-7, "1e-07", "0.0000001"],
  [1.1, "1.1", exactNumber("1.10")],
  [0, "-0.0", exactNumber("-0")],
  ["9:00", "09:00:00", "9:00 AM", "09:00:00.000"],
  ["0:30", "12:30 am"],
  ["25:10", "25:10:00", "1 days 01:10:00"],
  ["2027-01-04 9:00", "2027-01-04T09:00:00.000000", "2027-01-04T09:00Z", "2027-01-04 10:30:00+01:30"],
  ["2027-01-04", "2027-01-04 00:00:00", "2027-01-03T19:00:00-0500"],
  [
    [1, { at: "9:00" }],
    [exactNumber("1.0"), { at: "09:00:00" }],
  ],
  ["", null, undefined, NaN, " "],
])("%s has one spelling", (...values) => expect(new Set(values.map((value) => canonical(value))).size).toBe(1));

test.each([
  ["01", "1"],
  ["1.10", "1.1"],
  ["1e5", "100000"],
  ["1:10", "25:10"],
  ["9:00-10:00", "19:00"],
  ["09:00:00.000000001", "09:00:00.000000002"],
  [exactNumber("10000000000000000000"), exactNumber("10000000000000000001")],
  [exactNumber("0.10000000000000000001"), 0.1],
  [Uint8Array.of(0), new TextEncoder().encode("0x00")],
])("%s is not %s", (one, other) => expect(canonical(one)).not.toBe(canonical(other)));

describe("Parquet", () => {
  const columns = {
    id: ["10000000000000000000", "10000000000000000001"],
    price: ["-0.05", "1.10"],
    hash: ["18446744073709551615", "18446744073709551614"],
    micros: ['"2027-01-04T09:00:00.000001"', '"1969-12-31T23:59:59.999999"'],
    nanos: ['"2027-01-04T09:00:00.000000001Z"', '"2027-01-04T09:00:00.000000002Z"'],
    day: ['"2027-01-04"', "null"],
    start: ['"09:00:00.000000"', '"09:00:00.000005"'],
    loss: ["1.0", "1e999"],
    single: ["0.1", "3.0"],
    bytes: ['"0x0041"', '"0x0061"'],
    nested: ['{"ids":[10000000000000000000]}', '{"ids":[10000000000000000001]}'],
  };
  const names = Object.keys(columns);
  const keep = names.map((name) => `--keep ${name}`).join(" ");
  const endings = [0, 1].map((row) => `${names.map((name) => `"${name}":${columns[name][row]}`).join()}}`);
  const endingsIn = (lines) => lines.match(/"id":.*/g);

  test("is exact in kept columns, and in a split as JSON Lines", () => {
    expect(endingsIn(run(`sudoku exact.parquet ${keep} --results - -q`).stdout)).toEqual(endings);
    expect(endingsIn(run("sudoku exact.parquet --ignore * --valid - -q").stdout)).toEqual(endings);
    expect(run("sudoku int96.parquet --keep nanos --results - -q").stdout).toContain("09:00:00.000000002");
  });

  test("has durations, maps with dates for keys, and boards in bytes", () => {
    expect(JSON.parse(run("sudoku rare.parquet --valid - -q").stdout)).toEqual({
      game: { puzzle: expect.arrayContaining([1, 9]) },
      departs: "25:10:00.000",
      seats: { "2027-01-04": 4, "2027-01-05": 5 },
    });
  });

  test("keeps its types in results that are Parquet", () => {
    expect(run(`sudoku exact.parquet ${keep} --results rows.parquet`).status).toBe(0);
    const typesIn = (file) =>
      parquetMetadata(Uint8Array.from(read(file, null)).buffer)
        .schema.filter(({ name }) => names.includes(name) && name !== "nested" && name !== "hash")
        .map(({ type, logical_type }) => [type, logical_type]);
    expect(typesIn("rows.parquet")).toEqual(typesIn("exact.parquet"));
    const flat = (ending) => ending.replace(/,"nested".*/, "");
    expect(endingsIn(run("table rows.parquet --key id --valid - -q").stdout).map(flat)).toEqual(endings.map(flat));
  });

  test.each(["id", "hash", "nanos", "start", "bytes", "nested.ids"])(
    "values of %s that are close do not clash",
    (key) => {
      expect(json(`table exact.parquet --key ${key}`)).toMatchObject({ valid: 2, errors: [] });
    },
  );

  test("its values clash with their text", () => {
    write(
      "same.csv",
      "id,day,start,loss,single,nanos\n10000000000000000000,2027-01-04,9:00,1,0.1,2027-01-04 10:00:00.000000001+01:00\n",
    );
    expect(json("table exact.parquet same.csv --key id,day,start,loss,single,nanos --allow-empty day").codes).toEqual({
      repeated: 1,
    });
  });

  test("reaches the library in JavaScript's own types", async () => {
    let kept;
    await checkFiles([path("exact.parquet")], {
      kind: "sudoku",
      keep: names,
      onResults: (batch) => (kept = batch.columns),
    });
    expect(kept).toMatchObject({
      id: [10n ** 19n, 10n ** 19n + 1n],
      price: [-0.05, 1.1],
      day: ["2027-01-04", null],
      bytes: [Uint8Array.of(0, 65), Uint8Array.of(0, 97)],
      nested: [{ ids: [10n ** 19n] }, { ids: [10n ** 19n + 1n] }],
    });
  });
});

test("JSON's numbers keep their digits at any depth", () => {
  const kept = '{"ids":[12345678901234567890123,1.10,1e400,-0,0.12345678901234567890],"plain":[3,0.5]}';
  write("deep.jsonl", `{"puzzle":"${puzzle}","more":${kept}}\n`);
  expect(run("sudoku deep.jsonl --keep more --results - -q").stdout).toContain(`"more":${kept}}`);
});

test("--join pairs long ids by every digit, and times by their value", () => {
  for (const [first, second, ...answered] of [
    ["10000000000000000000", "10000000000000000001", "10000000000000000000.0", "10000000000000000001"],
    ['"2027-01-04T09:00:00"', '"2027-01-04T09:00:00.000001"', "2027-01-04 9:00", "2027-01-04 09:00:00.000001"],
  ]) {
    write("asked.jsonl", text([`{"id":${first},"puzzle":"${puzzle}"}`, `{"id":${second},"puzzle":"${otherPuzzle}"}`]));
    write("said.csv", text(["id,answer", `${answered[1]},${otherSolution}`, `${answered[0]},${solution}`]));
    expect(json("sudoku asked.jsonl --solution-file said.csv --join id")).toMatchObject({ valid: 2, errors: [] });
  }
});

describe("two fields of one name are two fields", () => {
  const scores = [
    { field: "answer", correct: 1 },
    { field: "answer.1", correct: 0 },
  ];
  write("twins.csv", text(["puzzle,answer,answer", [puzzle, solution, spoil(solution)].join()]));
  write("twins.jsonl", `{"puzzle":"${puzzle}","answer":"${solution}","answer":"${spoil(solution)}"}\n`);

  test.each(["twins.csv", "twins.jsonl"])("in %s", (file) => {
    expect(json(`sudoku ${file}`).inputs[0].solutions).toEqual(scores);
    expect(json(`sudoku ${file} --solution answer.1`).inputs[0].solutions).toEqual([scores[1]]);
  });

  test("also under a plan that gives both the one name", () => {
    write("twins.plan", run("sniff sudoku twins.csv").stdout.replace("answer.1", "answer"));
    expect(json("sudoku twins.csv --plan twins.plan").inputs[0].solutions).toEqual(scores);
  });

  test("and no other field loses its name", () => {
    expect(distinctNames(["a", "a", "a.1", "a"])).toEqual(["a", "a.2", "a.1", "a.3"]);
  });
});
