// The scanner against the readers, which the plain engine uses alone. It runs here on the debug build.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { range, sum } from "../src/core/lists.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { plainValues, separators, splitLine, valuesOf } from "../src/read/lines/split.js";
import { useWasmModule } from "../src/index.js";
import { sudokus, text, tours } from "./support/boards.js";
import { debugModule } from "./support/engines.js";
import { sudokuLayouts, tourLayouts } from "./support/layouts.js";
import { boardsIn, check } from "./support/streams.js";

useWasmModule(debugModule);

const sudokuAs = (name, size) => [
  `${size}x${size} Sudoku as ${name}`,
  "sudoku",
  (count) => sudokuLayouts[name](sudokus(count, { size }), "."),
];
const toursAs = (name, side, base) => [
  `${side}x${side} tours as ${name}`,
  "tour",
  (count) => tourLayouts[name](tours(count, [side, side]), side, base),
];
const solved = (count) =>
  sudokus(count, { clues: 81 }).map((grid) => `${grid.join("").replace(/[1-5]/g, "0")},${grid.join("")}`);
const withEmpty = (board, separator) => board.map((digit) => digit || "").join(separator);
const emptyFields = (name, size, write) => [
  `empty fields ${name}`,
  "sudoku",
  (count) => sudokus(count, { size }).map((board, at) => write(board, at)),
];
const squares = (name, [rows, columns], write) => [
  `${rows}x${columns} squares ${name}`,
  "tour",
  (count) => tourLayouts.algebraic(tours(count, [rows, columns]), columns).map((line) => write(line.split(" "))),
];

describe.each([
  ...["plain", "spaced cells", "minus one for a blank", "ruled grids", "JSON Lines", "flat JSON Lines"].map((name) =>
    sudokuAs(name, 9),
  ),
  sudokuAs("plain", 4),
  sudokuAs("plain", 16),
  sudokuAs("JSON Lines", 16),
  ["pairs", "sudoku", solved],
  toursAs("JSON Lines", 8, 0),
  toursAs("JSON Lines", 12, 0),
  toursAs("flat lists", 9, 1),
  toursAs("flat and zero-padded", 6, 0),
  toursAs("ragged grids", 6, 1),
  toursAs("grids", 6, 0),
  emptyFields("between commas", 9, (board) => withEmpty(board, ",")),
  emptyFields("between tabs, beside others", 9, (board, at) => `no. ${at}\t${withEmpty(board, "\t")}\teasy`),
  emptyFields("among numbers of two digits", 16, (board) => withEmpty(board, ";")),
  squares("between spaces", [8, 8], (path) => path.join(" ")),
  squares("in capitals", [5, 6], (path) => path.join(",").toUpperCase()),
  squares("in a run", [5, 5], (path) => path.join("")),
  squares("between dashes", [10, 10], (path) => path.join("-")),
  squares("between arrows", [5, 5], (path) => `7,${path.join(" -> ")}`),
  squares("as numbered moves", [5, 5], (path) =>
    JSON.stringify({ tour: path.map((square, at) => `${at + 1}. N${square}`).join(" ") }),
  ),
  squares("in JSON", [6, 6], (path) => JSON.stringify(path)),
])("%s", (_, kind, write) => {
  test("the scanner takes nearly every record", async () => {
    const scan = vi.spyOn(WasmScanner.prototype, "scan");
    onTestFinished(() => scan.mockRestore());
    expect(await check(text(write(100)), { kind })).toMatchObject({ records: 100, valid: 100 });
    expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(90);
  });

  test("a byte changed, added or lost at any place is read as the reader reads it", async () => {
    const record = text(write(1));
    const edits = ["", "0", "1", "00", "12", ".", "/", ":", " ", ",", "\x85", "a", "B", "i"];
    // Every byte of a record is a place. Each edit comes round to every kind of place, and whole records in between keep
    // the pattern alive.
    const edited = range(record.length).flatMap((at) =>
      range(record.length > 400 ? 1 : 3).map(
        (turn) => record.slice(0, at) + edits[(at * 3 + turn) % edits.length] + record.slice(at + ((at + turn) % 2)),
      ),
    );
    const content = Buffer.from(text(write(40)) + edited.join(record.repeat(3)), "latin1");
    const read = await check(content, { kind, engine: "ts" });
    expect(read.malformed).toBeGreaterThan(0);
    expect(await check(content, { kind })).toEqual(read);
    expect(await boardsIn(content, { kind })).toEqual(await boardsIn(content, { kind, engine: "ts" }));
  });
});

test("a row of nothing but empty fields is no record, even amid boards that have some", async () => {
  const rows = sudokuLayouts["empty fields"](sudokus(50));
  const summary = await check(text([...rows, ",".repeat(80), ...rows]));
  expect([summary.records, summary.inputs[0].skippedLines]).toEqual([100, 1]);
});

test("a line that needs no care is cut as the careful split cuts it", () => {
  const character = fc.oneof(
    { arbitrary: fc.constantFrom(..."a1.,;|: \t".split("")), weight: 9 },
    fc.constantFrom(...'"[]\\\x1a\xa0'.split("")),
  );
  const line = fc.string({ unit: character, minLength: 1, maxLength: 8 });
  const agrees = (content, separator) => {
    const values = plainValues(content, separator, 3);
    if (values) expect(values).toEqual(valuesOf(splitLine(content, 0, separator, true, 3)));
  };
  fc.assert(fc.property(line, fc.constantFrom(...Object.keys(separators)), agrees), { numRuns: 5000 });
});

test.each(["", '"'])("a header that numbers its columns is passed over where files were joined (%s)", async (quote) => {
  const scan = vi.spyOn(WasmScanner.prototype, "scan");
  onTestFinished(() => scan.mockRestore());
  const table = [
    `${quote}id${quote},${range(25).join()}`,
    ...tours(50, [5, 5]).map((grid, id) => `${quote}${id}${quote},${grid.join()}`),
  ];
  expect(await check(text(table).repeat(2), { kind: "tour" })).toMatchObject({ records: 100, valid: 100 });
  expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(90);
});
