// One text in any encoding, and in chunks of any length.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { lines, text } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { parsed } from "./support/models.js";
import { check, faultsIn } from "./support/streams.js";

const { write, read, run, json } = workspace();
const NAMES = ["O\u2019Neil", "\u0160\u00e1rka", "\u20ac5"];
const HIGH = { "\u2019": "\x92", "\u0160": "\x8a", "\u20ac": "\x80" };
const inWindows = (content) =>
  Buffer.from(
    content.replace(/[\u2019\u0160\u20ac]/g, (mark) => HIGH[mark]),
    "latin1",
  );
const boards = lines(3);
const games = (names) => text(["id,puzzle", ...names.map((name, at) => `${name},${boards[at % 3]}`)]);
const encodings = {
  "UTF-8": (content) => Buffer.from(content),
  "Windows-1252": inWindows,
  "UTF-16": (content) => Buffer.from(`\ufeff${content}`, "utf16le"),
};

test.each(Object.entries(encodings))("%s gives the same text, however late it leaves ASCII", async (_, encode) => {
  const names = [...Array(2000).fill("plain"), ...NAMES];
  write("in.csv", encode(games(names)));
  write("in.csv.gz", gzipSync(encode(games(names))));
  for (const file of ["in.csv", "in.csv.gz"])
    expect(parsed(run(`sudoku ${file} --keep id --results - -q`).stdout).map(({ id }) => id)).toEqual(names);
  for (const lengths of [[1], [2, 3], [Infinity]]) {
    const rota = await check(
      encode(`day,name\n1,${NAMES[1]}\n1,${NAMES[1].toUpperCase()}`),
      { kind: "table", key: "name" },
      lengths,
    );
    expect(rota.findings.map(({ message }) => message)).toEqual(["rows 2 and 3 both have name \u0160\u00c1RKA"]);
  }
});

test("a replacement character is one like any other", async () => {
  const rota = "name,note\nZo\u00eb,\ufffd\nZo\u00eb,fine\n";
  expect(faultsIn(await check(rota, { kind: "table", key: "name" }))).toEqual(["2 repeated"]);
});

test("a split of one input keeps its encoding, and one of several has only UTF-8", () => {
  write("old.csv", inWindows(games(NAMES)));
  write("new.csv", games(["\u5c71\u7530"]));
  run("sudoku old.csv --valid one.csv");
  expect(read("one.csv", "hex")).toBe(read("old.csv", "hex"));
  run("sudoku old.csv new.csv --valid both.csv");
  expect(read("both.csv")).toBe(games([...NAMES, "\u5c71\u7530"]));
});

test.each([0, 1])("two encodings in one file are refused where the text counts (%i)", (first) => {
  const parts = [Buffer.from(games(["\u00c9mile"])), inWindows(games(["\u00c9mile"]))];
  write("joined.csv", Buffer.concat([parts[first], parts[1 - first]]));
  expect(json("table joined.csv --key id").errors).toMatchObject([
    { message: expect.stringContaining("reads as UTF-8") },
  ]);
  expect(json("sudoku joined.csv")).toMatchObject({ valid: 2, errors: [] });
});

test("UTF-16 with half a character is damaged", () => {
  write("half.csv", Buffer.from(`\ufeff${games(["\ud800x"])}`, "utf16le"));
  expect(json("sudoku half.csv").errors).toMatchObject([{ code: "damaged" }]);
});

test("a blank past ASCII is decoded however late it comes", () => {
  write("late.txt", inWindows(text([...Array(1000).fill(boards[0]), boards[1].replaceAll(".", "\u00b7")])));
  expect(json("sudoku late.txt --blank \u00b7")).toMatchObject({ valid: 1001 });
});
