// Properties of the readers. The scanner runs here on the debug build, with its assertions.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { GridcheckError, useWasmModule } from "../src/index.js";
import { sudokus, text, tours } from "./support/boards.js";
import { debugModule } from "./support/engines.js";
import { sudokuLayouts, tourLayouts } from "./support/layouts.js";
import { boardsIn, check } from "./support/streams.js";

useWasmModule(debugModule);

const chunkings = fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1, maxLength: 4 });
const encodings = {
  utf8: (content) => Buffer.from(content),
  marked: (content) => Buffer.from(`\ufeff${content}`),
  latin1: (content) => Buffer.from(content, "latin1"),
  utf16: (content) => Buffer.from(`\ufeff${content}`, "utf16le"),
  utf16be: (content) => Buffer.from(`\ufeff${content}`, "utf16le").swap16(),
};
const dresses = fc.record({
  end: fc.constantFrom("\n", "\r\n", "\r"),
  encoding: fc.constantFrom(...Object.keys(encodings)),
  isFinished: fc.boolean(),
});
const dress = (lines, { end, encoding, isFinished }) => encodings[encoding](lines.join(end) + (isFinished ? end : ""));
const runs = { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 25) };

test.each(Object.keys(sudokuLayouts))("Sudoku written as %s read back", async (name) => {
  const cases = [
    fc.constantFrom(4, 6, 9, 9, 16),
    fc.integer({ min: 1, max: 30 }),
    fc.constantFrom("0", ".", "_", "*", "x"),
    fc.nat(),
    dresses,
    chunkings,
  ];
  await fc.assert(
    fc.asyncProperty(...cases, async (size, count, blank, seed, style, lengths) => {
      const boards = sudokus(count, { size, seed, clues: Math.ceil(size * size * 0.6) });
      const options = size === 16 && blank === "0" ? { alphabet: "123456789ABCDEFG" } : {};
      expect(await boardsIn(dress(sudokuLayouts[name](boards, blank), style), options, lengths)).toEqual(boards);
    }),
    runs,
  );
});

test.each(Object.keys(tourLayouts))("tours written as %s read back", async (name) => {
  const cases = [
    fc.constantFrom([3, 4], [5, 5], [8, 8], [4, 9], [12, 6], [16, 16]),
    fc.integer({ min: 1, max: 20 }),
    fc.constantFrom(0, 1),
    fc.nat(),
    dresses,
    chunkings,
  ];
  await fc.assert(
    fc.asyncProperty(...cases, async (shape, count, base, seed, style, lengths) => {
      const grids = tours(count, shape, { seed, start: "any" });
      const size = /flat|move/.test(name) && shape[0] !== shape[1] ? shape : undefined;
      expect(
        await boardsIn(dress(tourLayouts[name](grids, shape[1], base), style), { kind: "tour", size }, lengths),
      ).toEqual(grids);
    }),
    runs,
  );
});

const files = [
  ...Object.entries(sudokuLayouts).map(([name, write]) => [
    `Sudoku as ${name}`,
    "sudoku",
    (count) => write(sudokus(count, { corrupt: 0.1 }), "."),
  ]),
  ...["JSON Lines", "spaced cells", "unbroken grids", "ruled grids"].map((name) => [
    `16x16 Sudoku as ${name}`,
    "sudoku",
    (count) => sudokuLayouts[name](sudokus(count, { size: 16, corrupt: 0.1 }), "."),
  ]),
  ...Object.entries(tourLayouts).map(([name, write]) => [
    `tours as ${name}`,
    "tour",
    (count) => write(tours(count, [6, 6], { corrupt: 0.1 }), 6, 0),
  ]),
];

describe.each(files)("%s", (_, kind, write) => {
  // Past the sample, chunks reach the reader as they come.
  const SAMPLE_BYTES = 64 * 1024;

  test("a chunk may end at any offset", async () => {
    const recordBytes = Math.floor((text(write(16), "\r\n").length - text(write(8), "\r\n").length) / 8);
    const content = text(write(Math.ceil(SAMPLE_BYTES / recordBytes) + 60), "\r\n");
    // A file within the sample would arrive whole, and be compared with itself.
    expect(content.length).toBeGreaterThan(SAMPLE_BYTES + 8 * recordBytes);
    const whole = await check(content, { kind });
    expect(whole.invalid).toBeGreaterThan(0);
    expect(await check(content, { kind }, [SAMPLE_BYTES, ...Array(4 * recordBytes).fill(1), Infinity])).toEqual(whole);
    expect(await check(content, { kind }, [SAMPLE_BYTES, ...Array(500).fill(recordBytes + 7)])).toEqual(whole);
  });

  test("under mutation nothing crashes, every record is counted, and the scanner agrees with the reader", async () => {
    const original = [...Buffer.from(text(write(60)))];
    const strangers = [...Buffer.from('\n\r\t ,;|:"[]{}#/-.0159x\\'), 0, 0x7f, 0x85, 0xff];
    await fc.assert(
      fc.asyncProperty(fc.nat(), chunkings, async (seed, lengths) => {
        const random = new Random(seed);
        const bytes = [...original];
        for (const __ of range(1 + random.below(12))) {
          bytes.splice(
            random.below(bytes.length),
            random.pick([0, 1, 1, 1, 50]),
            ...range(random.below(3)).map(() => random.pick(strangers)),
          );
        }
        const outcome = (engine, cuts) =>
          check(bytes, { kind, engine }, cuts).catch((error) => {
            if (!(error instanceof GridcheckError)) throw error;
            return { error: error.message, records: 0, valid: 0, invalid: 0, malformed: 0, findings: [] };
          });
        const [scanned, read] = [await outcome("wasm", lengths), await outcome("ts")];
        expect(scanned).toEqual(read);
        expect(read.valid + read.invalid + read.malformed).toBe(read.records);
        expect(read.findings).toHaveLength(read.invalid + read.malformed);
      }),
      runs,
    );
  });
});
