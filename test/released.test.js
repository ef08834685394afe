// What was written with or against a release keeps working. Release 0.1.0 wrote the files in fixtures/released/.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { workspace } from "./support/command.js";

const cwd = resolve("test/fixtures/released");
const { run } = workspace();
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
