// The scanner against the readers, which the plain engine uses alone. It runs here on the debug build.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { range, sum } from "../src/boards/lists.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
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
])("%s", (_, kind, write) => {
  test("the scanner takes nearly every record", async () => {
    const scan = vi.spyOn(WasmScanner.prototype, "scan");
    onTestFinished(() => scan.mockRestore());
    expect(await check(text(write(100)), { kind })).toMatchObject({ records: 100, valid: 100 });
    expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(90);
  });

  test("a byte changed, added or lost at any place is read as the reader reads it", async () => {
    const record = text(write(1));
    const edits = ["", "0", "1", "00", "12", ".", "/", ":", " ", ",", "\x85"];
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
