import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { inRows, range, sum } from "../src/core/lists.js";
import { checkStream } from "../src/index.js";
import { checkFiles, sniffFile } from "../src/node/index.js";
import { npy, parquet, zip } from "./support/binary.js";
import { lines, pairs, spoil, sudokus, text } from "./support/boards.js";
import { binary, workspace } from "./support/command.js";
import { chunked } from "./support/streams.js";

const { path, write, read, run, json, shell } = workspace();
const puzzles = lines(6, { unique: true });
const content = text(puzzles);
const solved = sudokus(40, { complete: true });
const csv = (rows) => text(["id,puzzle", ...rows.map((row, at) => `${at},${row}`)]);
const names = (list) => list.map((each) => each.name ?? each.input);

function folder(name, files) {
  mkdirSync(path(name));
  for (const [file, bytes] of Object.entries(files)) {
    mkdirSync(dirname(path(`${name}/${file}`)), { recursive: true });
    write(`${name}/${file}`, bytes);
  }
  return name;
}

test("every file is read, at any depth and in order of name, and one that fails stops no other", () => {
  folder("mixed", {
    "z.gz": gzipSync(text(puzzles.map(spoil))),
    "b/c/cut.gz": gzipSync(content).subarray(0, 30),
    "b/inner.zip": zip({ "one.txt": content }),
    "a.parquet": parquet({ puzzle: puzzles }),
  });
  const summary = json("sudoku mixed/");
  expect(summary).toMatchObject({ valid: 12, invalid: 6, errors: [{ input: "mixed/b/c/cut.gz", code: "damaged" }] });
  expect(names(summary.inputs)).toEqual(["mixed/a.parquet", "mixed/b/inner.zip/one.txt", "mixed/z.gz"]);
});

test("every command takes a folder", async () => {
  folder("plain", { "README.md": "Boards.", "a.txt": content, "b.txt": content });
  write("test.txt", text([puzzles[0], ...lines(1, { seed: 99 })]));
  expect(json("sudoku test.txt --against plain")).toMatchObject({ valid: 1, codes: { overlap: 1 } });
  expect(run("convert sudoku plain --to line").stdout).toBe(content + content);
  expect(run("solve plain").stdout).toMatch(/^(\d{81}\n){12}$/);
  expect(JSON.parse(run("sniff sudoku plain").stdout)).toEqual(
    await sniffFile(path("plain/a.txt"), { kind: "sudoku" }),
  );
});

test.each([{}, { "README.md": "Boards.", "part-0.csv": csv([]) }])("a folder with no boards says so %#", (files) => {
  const name = folder(`none-${Object.keys(files).length}`, files);
  expect(run(["sudoku", name])).toMatchObject({ status: 2, stderr: expect.stringMatching(/no file in the folder/) });
});

describe("Spark's layout", () => {
  const shard = parquet({ puzzle: puzzles });
  const footer = Buffer.concat([Buffer.from("PAR1"), shard.subarray(-8 - shard.readUInt32LE(shard.length - 8))]);
  const paperwork = { _SUCCESS: "", "._SUCCESS.crc": "crc\0\0\0\x02\0", "level=1/part-1": "" };
  folder("csv", { ...paperwork, "level=1/part-0.csv": csv([]), "level=2/part-0.csv": csv(puzzles) });
  folder("parquet", { ...paperwork, _metadata: footer, "level=2/part-0.parquet": shard });

  test.each(["csv", "csv --field puzzle", "csv --layout lines", "parquet", "parquet --layout parquet"])(
    "%s",
    (args) => {
      const summary = json(`sudoku ${args}`);
      expect([summary.valid, summary.errors, summary.skippedFiles.length]).toEqual([6, [], 4]);
    },
  );

  test.each(["csv", "parquet"])("%s by a plan", (name) => {
    write("plan.json", run(`sniff sudoku ${name}`).stdout);
    expect(json(`sudoku ${name} --plan plan.json`)).toMatchObject({ valid: 6, records: 6, complete: true });
  });

  test("what a failed job left is no data", () => {
    folder("failed", {
      "part-0.txt": content,
      "_temporary/0/part-1.txt": content,
      "_temporary/0/part-2.parquet": shard,
    });
    expect(json("sudoku failed")).toMatchObject({ records: 6, errors: [], skippedFiles: ["failed/_temporary/"] });
  });
});

test("Hugging Face's layout: links are followed, and the history is not read", () => {
  const blob = write("blob", parquet({ puzzle: puzzles }));
  folder("hub", {
    ".gitattributes": "*.parquet filter=lfs\n",
    ".git/lfs/objects/ab": read("blob", null),
    ".cache/huggingface/download/train.metadata": `${"3f".repeat(20)}\n1712345678.25\n`,
    "dataset_info.json": '{"features": {"puzzle": {"dtype": "string"}}}',
    "load.py": "import datasets\n",
  });
  symlinkSync(blob, path("hub/train.parquet"));
  const summary = json("sudoku hub");
  expect([summary.records, summary.complete, summary.skippedFiles.length]).toEqual([6, true, 5]);
});

test.each([
  ["shard.parquet", "version https://git-lfs.github.com/spec/v1\n", /LFS pointer/],
  ["data.arrow", Buffer.from("ffffffff78000000", "hex"), /Arrow data is truncated/],
  ["zeros.parquet", Buffer.alloc(500), /named as data/],
  ["wide.csv", Buffer.from(content, "utf16le"), /named as data/],
  ["part.csv", "<!DOCTYPE html>\n<html><body>Not Found</body></html>", /HTML page/],
  ["part.tsv", '<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>', /HTML page/],
  ["part.json.gz", gzipSync("<html>Too many requests</html>"), /HTML page/],
  ["README.md", `For example: ${puzzles[0]}\n`, /holds a board/],
])("%s is an error, unless waived", (file, bytes, reason) => {
  const name = folder(`with-${file}`, { "a.txt": content, [file]: bytes });
  expect(json(["sudoku", name])).toMatchObject({ valid: 6, errors: [{ message: expect.stringMatching(reason) }] });
  for (const choice of [file, `${name}/${file}`]) expect(run(["sudoku", name, "--ignore", choice]).status).toBe(0);
});

test("arrays named like puzzles and their answers are paired, if they are as long", () => {
  const arrayOf = (boards) =>
    npy(
      boards.flatMap((board) => Array.from(board, (cell) => Number(cell) || 0)),
      [boards.length, 81],
    );
  const [own, others] = [1, 2].map((seed) => [0, 1].map((at) => pairs(6, { seed }).map((pair) => pair[at])));
  folder("trainer", {
    "test/all__inputs.npy": arrayOf(own[0]),
    "test/all__labels.npy": arrayOf(own[1]),
    "test/few__inputs.npy": arrayOf(own[0]),
    "test/few__labels.npy": arrayOf(others[1].slice(1)),
    "train/all__inputs.npy": arrayOf(own[0]),
    "train/all__labels.npy": arrayOf(others[1]),
  });
  const { inputs } = json("sudoku trainer");
  expect(inputs.map(({ solutions }) => solutions?.[0].correct)).toEqual([6, undefined, undefined, 0]);
  expect(json("sudoku trainer --solution none")).toMatchObject({ valid: 35, records: 35 });
});

test("loops, pipes and broken links are named", () => {
  folder("odd", { "sub/a.txt": content });
  shell("cd odd && mkfifo pipe && ln -s .. sub/up && ln -s self self && ln -s missing broken");
  const { valid, errors } = json("sudoku odd");
  expect([valid, names(errors)]).toEqual([6, ["odd/broken", "odd/pipe", "odd/self", "odd/sub/up"]]);
});

test("links that multiply the files meet the limit", () => {
  for (const level of range(20)) mkdirSync(path(`maze-${level}`));
  for (const level of range(19))
    for (const link of "ab") symlinkSync(path(`maze-${level + 1}`), path(`maze-${level}/${link}`));
  expect(json("sudoku maze-0").errors).toMatchObject([{ code: "past-limit" }]);
});

test("an output within an input folder is not read, and replaces nothing", () => {
  folder("own", { "a.txt": content });
  expect(json("sudoku own --valid own/valid.txt")).toMatchObject({ records: 6, complete: true, skippedFiles: [] });
  expect(run("sudoku own --invalid own/a.txt")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/also an input/),
  });
  expect(shell(`"${process.execPath}" "${binary}" convert sudoku own --to line > own/z.txt`).status).toBe(0);
  expect([read("own/a.txt"), read("own/z.txt"), readdirSync(path("own")).length]).toEqual([
    content,
    content + content,
    3,
  ]);
});

test("progress runs through the whole folder", async () => {
  const seen = [];
  folder("steps", { "a.txt": content, "b.txt": content });
  await checkFiles([path("steps")], { kind: "sudoku", onProgress: (progress) => seen.push(progress) });
  expect(seen).toEqual(
    [1, 2].map((files) => ({ records: 6 * files, bytes: content.length * files, totalBytes: content.length * 2 })),
  );
});

test("a zip's files may have any name, which is printed as inert text", () => {
  write("names.zip", zip({ "../a": content, "/etc/b": content, "C:\\c": content, "\x1b[2Jd": content }));
  const { status, stdout } = run("sudoku names.zip");
  expect([status, stdout.includes("24 valid"), stdout.includes("\x1b")]).toEqual([0, true, false]);
});

test.each([true, false])("the portable library opens a zip, and verifies it (stored: %s)", async (isStored) => {
  const archive = zip({ empty: "", "a.txt": content.repeat(5000) }, isStored);
  expect((await checkStream(chunked(archive), { kind: "sudoku" })).valid).toBe(30_000);
  archive[archive.lastIndexOf("PK\x01\x02") + 16] ^= 1;
  await expect(checkStream(chunked(archive), { kind: "sudoku" })).rejects.toThrow(/CRC/);
});

test.each([
  ["grids", (board) => text(inRows(board, 9).map((row) => row.join(" ")))],
  ["JSON", (board, at) => JSON.stringify({ id: at * 37, puzzle: board.join("") })],
  [
    "two boards",
    (board, at) =>
      text([board.join(""), (at % 3 ? board.map((digit, cell) => digit || solved[at][cell]) : board).join("")]),
  ],
])("small files of %s that look alike are each read as they would be alone", async (name, writeFile) => {
  const boards = solved.map((grid, at) => {
    const kinds = [
      grid.map((digit, cell) => (cell % 3 === at % 2 ? 0 : digit)),
      grid.map((digit, cell) => (cell % 2 ? 0 : digit)),
      grid,
      grid.with(1, grid[0]),
      grid.map((digit) => digit - 1),
    ];
    return kinds[at < 12 ? 0 : at % kinds.length];
  });
  const files = Object.fromEntries(boards.map((board, at) => [`${100 + at}.txt`, writeFile(board, at)]));
  const together = await checkFiles([path(folder(name, files))], { kind: "sudoku" });
  const alone = [];
  for (const file of Object.keys(files)) alone.push(await checkFiles([path(`${name}/${file}`)], { kind: "sudoku" }));
  for (const key of ["inputs", "errors"]) expect(together[key]).toEqual(alone.flatMap((summary) => summary[key]));
  for (const key of ["valid", "invalid"]) expect(together[key]).toBe(sum(alone.map((summary) => summary[key])));
  expect(together.invalid).toBeGreaterThan(0);
});

test("a file is not like an earlier one if a number in a key differs", () => {
  const file = (key) => JSON.stringify({ puzzle: puzzles[0], [key]: "x" });
  folder("keys", { "a.json": file("note2"), "b.json": file("note3") });
  expect(run("sudoku keys --keep note2 --results -")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no field "note2"'),
  });
});
