// What was written with or against a release keeps working. In fixtures/released/, release 0.1.0 wrote the boards,
// findings and summaries, 0.2.0 the plans and results, and 0.3.0 the pack.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { describe, expect, test } from "vitest";
import { workspace } from "./support/command.js";

const cwd = resolve("test/fixtures/released");
const { run, json, path } = workspace();
const stored = (name, encoding = "utf8") => readFileSync(`${cwd}/${name}`, encoding);
/** Wording and timing may change. */
const stable = (json) =>
  JSON.parse(json, (key, value) => (["message", "description", "seconds"].includes(key) ? undefined : value));
const names = JSON.parse(stored("names.json"));

test.each(Object.entries(names.flags))("%s keeps its flags", (command, flags) => {
  expect(run(`${command} --help`).stdout.match(/--[a-z-]+/g)).toEqual(expect.arrayContaining(flags.split(" ")));
});

test.each(Object.entries(names.exports))("%s keeps its exports", async (entry, exported) => {
  expect(Object.keys(await import(entry))).toEqual(expect.arrayContaining(exported.split(" ")));
});

describe.each(["sudoku", "tour"])("%s", (kind) => {
  test.each(["line", "grid", "jsonl", "npy"])("boards stored as %s open whole, and are still written so", (format) => {
    expect(run(`convert ${kind} ${kind}.${format} --to jsonl`, { cwd }).stdout).toBe(stored(`${kind}.jsonl`));
    expect(run(`convert ${kind} ${kind}.jsonl --to ${format}`, { cwd, encoding: "latin1" }).stdout).toBe(
      stored(`${kind}.${format}`, "latin1"),
    );
  });

  test("the summary, the findings and the status keep their meaning", () => {
    const { status, stdout, stderr } = run(`${kind} ${kind}.jsonl --json --report -`, { cwd });
    const findings = (jsonLines) => jsonLines.trim().split("\n").map(stable);
    expect([status, stable(stderr), findings(stdout)]).toMatchObject([
      1,
      stable(stored(`${kind}.summary`)),
      findings(stored(`${kind}.findings`)),
    ]);
  });
});

test.each([
  ["sudoku", "models.csv", "--reference solution"],
  ["sudoku", "sudoku.grid", ""],
  ["sudoku", "sudoku.npy", ""],
  ["tour", "tour.jsonl", ""],
])("a stored plan for %s reads %s as detection does", (kind, file, flags) => {
  const [planned, detected] = [`--plan ${file}.plan`, flags].map((more) =>
    json(`${kind} ${file} ${more}`.trim(), { cwd }),
  );
  expect(planned.records).toBeGreaterThan(0);
  expect(stable(JSON.stringify(planned))).toEqual(stable(JSON.stringify(detected)));
});

test("a stored pack opens whole under every rule in it, and is still written so", () => {
  const records = stored("pack.jsonl").trim().split("\n").map(stable);
  // Only with its rules does each puzzle have just one solution.
  expect(json("check pack.jsonl --unique", { cwd })).toMatchObject({ valid: records.length, errors: [] });
  expect(run("solve pack.jsonl", { cwd }).stdout.trim().split("\n")).toEqual(
    records.map(({ solution }) => solution.flat().join("")),
  );
  expect(run("convert sudoku pack.jsonl --to pack", { cwd }).stdout.trim().split("\n").map(stable)).toMatchObject(
    records,
  );
});

const rowsIn = {
  jsonl: (bytes) => String(bytes).trim().split("\n").map(stable),
  csv(bytes) {
    const [header, ...rows] = String(bytes)
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
  },
  parquet: (bytes) => parquetReadObjects({ file: Uint8Array.from(bytes).buffer }),
  npy: (bytes) => [...bytes],
};

test.each(Object.keys(rowsIn))("results as %s keep their columns and values", async (format) => {
  const name = `results.${format}`;
  const more = format === "npy" ? "" : " --rate --stats --distinct --keep id";
  run(`sudoku models.csv --reference solution --results ${path(name)}${more}`, { cwd });
  // A puzzle with a wrong answer may have been stored without its rating.
  const rated = (row) =>
    format === "npy" || row.rating ? row : { ...row, rating: expect.anything(), technique: expect.any(String) };
  const rows = await rowsIn[format](stored(name, null));
  expect(await rowsIn[format](readFileSync(path(name)))).toMatchObject(rows.map(rated));
});
