// Fields whose values come from where the scanner found them, against the readers, which the plain engine uses alone.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { range, sum } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { useWasmModule } from "../src/index.js";
import { hashOfText } from "../src/io/hash.js";
import { cagesInText } from "../src/puzzles/sudoku/rules/cage-text.js";
import { listedCages } from "../src/puzzles/sudoku/rules/cages.js";
import { Rereadable } from "../src/read/batch.js";
import { lines, sudokus, text } from "./support/boards.js";
import { debugModule } from "./support/engines.js";
import { cagesOver } from "./support/killers.js";
import { check, faultsIn } from "./support/streams.js";

useWasmModule(debugModule);

const puzzles = lines(20);
const grids = sudokus(20, { complete: true });
const puzzleAt = (at) => puzzles[at % puzzles.length];
const CELLS = {
  indices: (cell) => cell,
  pairs: (cell) => [Math.floor(cell / 9), cell % 9],
  names: (cell) => `R${Math.floor(cell / 9) + 1}C${(cell % 9) + 1}`,
};
const cagesAt = (at, cellAs = CELLS.indices) =>
  cagesOver(grids[at % grids.length], new Random(at)).map((cage) => ({ sum: cage.sum, cells: cage.cells.map(cellAs) }));
const killer = (at, cellAs) =>
  JSON.stringify({ solution: grids[at % grids.length].join(""), cages: cagesAt(at, cellAs) });
const MAP = range(81).map((cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3));
const mapAt = (at) => MAP.map((region) => (region + at) % 9).join("");
const table = (options) => ({ kind: "table", key: "day,time,name", ...options });
const booking = (at) => [`Day ${at % 7}`, `${at % 5}:30`, `Zoë ${Math.floor(at / 35)}`, `R${at % 3}`];

async function outcome(content, options) {
  const kept = [];
  const onResults = ({ columns }) =>
    kept.push(
      ...[options.keep ?? []]
        .flat()
        .flatMap((name) =>
          columns[name].map(
            (value, at) => `${columns.record[at]} ${name} ${typeof value} ${JSON.stringify(String(value))}`,
          ),
        ),
    );
  const summary = await check(content, { ...options, onResults }).catch(({ message }) => ({ message }));
  return { ...summary, kept: kept.toSorted((a, b) => a.localeCompare(b)) };
}

describe.each([
  ["ids in CSV", { keep: ["id", "note"] }, ["id,puzzle,note"], (at) => `p${at},${puzzleAt(at)},"né, ${at}"`],
  ["ids between spaces", { keep: "id" }, ["id puzzle"], (at) => `p${at} ${puzzleAt(at)}`],
  [
    "ids in JSON",
    { keep: ["id", "n"], by: "n" },
    [],
    (at) => JSON.stringify({ id: `p${at}`, puzzle: puzzleAt(at), n: (at % 4) + 0.5 }),
  ],
  ["a table", table({ keep: "room" }), ["day,time,name,room"], (at) => booking(at).join()],
  ["a table in quotes", table(), ["day;time;name;room"], (at) => `"${booking(at).join('";"')}"`],
  ["a table with no value twice in a row", table({ each: "row" }), ["day,time,name,room"], (at) => booking(at).join()],
  [
    "a table in JSON",
    table(),
    [],
    (at) => JSON.stringify({ day: at % 7, time: `${at % 5}:30`, name: `N${Math.floor(at / 35)}` }),
  ],
  ["killers", {}, [], (at) => killer(at)],
  ["killers with pairs for cells", {}, [], (at) => killer(at, CELLS.pairs)],
  [
    "killers with clues",
    {},
    [],
    (at) =>
      `{"puzzle":"${grids[at % grids.length].join("").replace(/[3-9]/g, ".")}",${killer(at, CELLS.names).slice(1)}`,
  ],
  ["killers with a null for their clues", {}, [], (at) => `{"puzzle":null,${killer(at).slice(1)}`],
  [
    "killers in CSV",
    {},
    ["solution,cages"],
    (at) => `${grids[at % grids.length].join("")},"${JSON.stringify(cagesAt(at)).replaceAll('"', "'")}"`,
  ],
  ["jigsaws", { keep: "id" }, ["id,puzzle,regions"], (at) => `${at},${puzzleAt(at)},${mapAt(at)}`],
])("%s", (_, options, header, write) => {
  test("the scanner takes nearly every record, and few are read again", async () => {
    const [scan, reread] = [vi.spyOn(WasmScanner.prototype, "scan"), vi.spyOn(Rereadable.prototype, "pick")];
    onTestFinished(() => vi.restoreAllMocks());
    const content = text([...header, ...range(200).map(write)]);
    const scanned = await outcome(content, options);
    expect(scanned).toMatchObject({ records: 200, valid: 200 });
    expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(190);
    expect(sum(reread.mock.calls.map(([fields, indices]) => fields.length && indices.length))).toBeLessThan(10);
    expect(scanned).toEqual(await outcome(content, { ...options, engine: "ts" }));
  });

  test("a byte changed, added or lost at any place is read as the reader reads it", async () => {
    const edits = [
      "",
      "0",
      "9",
      " ",
      "\t",
      ",",
      ";",
      '"',
      "'",
      "'=",
      "[",
      "]",
      "}",
      "\\",
      "\u00a0",
      "#N/A",
      ".0",
      "e",
      "D",
    ];
    const { length } = write(1);
    const places = range(length).filter((at) => length < 200 || at % 4 === 0);
    const edited = places.flatMap((at) =>
      edits
        .filter((_edit, turn) => length < 60 || (turn + at) % 6 === 0)
        .map((edit, turn) => (record) => record.slice(0, at) + edit + record.slice(at + ((at + turn) % 2))),
    );
    const records = edited.flatMap((edit, at) => [edit(write(100 + 3 * at)), write(101 + 3 * at), write(102 + 3 * at)]);
    // An open quote would take in the records after it.
    const closed = records.filter((record) => header.length === 0 || record.split('"').length % 2 === 1);
    const content = text([...header, ...range(100).map(write), ...header, ...closed, ...range(50).map(write)]);
    const read = await outcome(content, { ...options, engine: "ts" });
    expect(read.records).toBeGreaterThan(closed.length);
    expect(read.valid).toBeLessThan(read.records);
    expect(await outcome(content, options)).toEqual(read);
  }, 30_000);
});

test("cages that are taken straight from their text are those that parsing gives", () => {
  const edit = fc.tuple(fc.nat(400), fc.nat(1), fc.constantFrom("", "0", "1", "9", " ", ",", "]", "}"));
  fc.assert(
    fc.property(
      fc.nat(99),
      fc.constantFrom(...Object.values(CELLS)),
      fc.boolean(),
      edit,
      (seed, cellAs, isSpaced, [at, lost, added]) => {
        const json = JSON.stringify(
          cagesAt(seed, cellAs).map(({ sum: total, cells }, cage) =>
            cage % 2 ? { cells, sum: total } : { sum: total, cells },
          ),
        );
        const clean = isSpaced ? json.replace(/[,:]/g, "$& ") : json;
        expect(cagesInText(clean, 9, 0)).toEqual(listedCages(JSON.parse(clean), 9, { base: 0 }));
        const damaged = clean.slice(0, at) + added + clean.slice(at + lost);
        const cages = cagesInText(damaged, 9, 0);
        if (cages) expect(cages).toEqual(listedCages(JSON.parse(damaged), 9, { base: 0 }));
      },
    ),
    { numRuns: 500 },
  );
});

test("a repeated key is two fields, though the first is null", async () => {
  const content = text(range(40).map((at) => `{"k":null,"k":${at % 20},"puzzle":"${puzzleAt(at)}"}`));
  const { kept } = await outcome(content, { keep: "k" });
  expect(kept).toEqual(
    range(40)
      .map((at) => `${at + 1} k object "null"`)
      .toSorted((a, b) => a.localeCompare(b)),
  );
});

test("values that differ have different hashes, be they short or half an emoji", async () => {
  const rows = ["pa", "璐M", "a\ud83d", "a\ud83e", "a\ufffd"].map((k) => JSON.stringify({ k }));
  expect(await check(text(rows), { kind: "table", key: "k" })).toMatchObject({ valid: 5 });
  expect(hashOfText("pa")).not.toEqual(hashOfText("qa\0"));
});

test("cages that cover a smaller board imply that one, among killers with no clues", async () => {
  const small = JSON.stringify({
    solution: grids[0].join(""),
    cages: range(4).map((row) => ({ sum: 10, cells: range(4).map((at) => 4 * row + at) })),
  });
  const content = text([...range(100).map((at) => killer(at)), small, killer(1)]);
  expect(faultsIn(await check(content))).toEqual(["101 wrong-length"]);
});
