// What could be a board, and what could not.
import fc from "fast-check";
import { expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import { square } from "../src/core/shape.js";
import { mayHoldBoard } from "../src/engine/pattern.js";
import { instantiate } from "../src/engine/wasm/module.js";
import { WasmEngine } from "../src/engine/wasm/engine.js";
import { puzzles } from "../src/puzzles/index.js";
import { searchValue } from "../src/find/search.js";
import { Finder } from "../src/find/finder.js";
import { pairs, sudokus, tours } from "./support/boards.js";
import { debugModule } from "./support/engines.js";

const finderOf = (kind, side) => new Finder(puzzles[kind], { shape: square(side) });
const finds = (value, kind = "sudoku", side = 9) => [...searchValue(value, [], finderOf(kind, side))];
const [[puzzle, solution]] = pairs(1);
const rows = inRows(solution, 9);
const [tour] = tours(1, [6, 6]);

test.each([
  [puzzle, "whole"],
  [rows, "whole"],
  [".".repeat(81), "empty"],
  [puzzle.slice(1), "damaged"],
  [puzzle.replaceAll(".", "o"), "damaged"],
  ["4.3E+78", "damaged"],
  [Number(solution), "damaged"],
  [puzzle.slice(0, 20), "stub"],
  [puzzle.slice(0, 9), undefined],
  ["2024-03-01 10:15:59", undefined],
])("%s is %s", (value, likeness) => {
  expect(finderOf("sudoku", 9).likeness(value)).toBe(likeness);
});

test.each([
  ["amid prose", `I get ${solution}, I think.`],
  ["in a link", `https://example.org/?p=${puzzle}&level=2`],
  ["stuck to a word", `easy${puzzle}`],
  ["cut to half", solution.slice(0, 45)],
  ["in rows", `Here:\n${rows.map((row) => row.join(" ")).join("\n")}\nDone.`],
  ["in labelled rows", rows.map((row, at) => `Row ${at + 1}: ${row.join(", ")}`).join(" ")],
  ["in a numbered list", rows.map((row, at) => `${at + 1}. ${row.join(" ")}`).join("\n")],
  [
    "as a printed data frame",
    [`  ${range(9).join(" ")}`, ...rows.map((row, at) => `${at} ${row.join(" ")}`)].join("\n"),
  ],
  ["in a labelled table", rows.map((row, at) => `| R${at + 1} | ${row.join(" | ")} |`).join("\n")],
  ["with a remark after each row", rows.map((row, at) => `${at + 1}) ${row.join(" ")} (sum is 45)`).join("\n")],
  ["in LaTeX", rows.map((row) => `${row.join(" & ")} \\\\ \\hline`).join("\n")],
  ["in HTML", rows.map((row) => `<tr><td class="cell">${row.join("</td><td>")}</td></tr>`).join("")],
  ["in a tag", `<game level="easy" data="${puzzle}">`],
  ["partly in bold", rows.map((row) => row.map((cell, at) => (at % 2 ? `**${cell}**` : cell)).join(" ")).join("\n")],
  ["with escaped line ends", rows.map((row) => row.join("")).join("\\n")],
  ["deep in a value", { a: [{ b: [1, { c: rows }] }] }],
  ["with a key for each row", Object.fromEntries(rows.map((row, at) => [`r${at}`, row]))],
  [
    "with a name for each cell",
    Object.fromEntries(Array.from(solution, (digit, at) => ["ABCDEFGHI"[at % 9] + Math.ceil((at + 1) / 9), digit])),
  ],
  ["with an object for each cell", rows.map((row, at) => row.map((value, col) => ({ row: at, col, value })))],
  ["of another size, in rows", inRows(sudokus(1, { size: 6 })[0], 6)],
  ["as a key", { [puzzle]: true }],
])("a Sudoku is found %s", (_, value) => {
  expect(finds(value)).toHaveLength(1);
});

test.each([
  ["as a list", tour],
  [
    "with most steps missing",
    inRows(
      tour.map((step) => (step < 14 ? step : -1)),
      6,
    ),
  ],
  ["in reading order", inRows(range(36), 6)],
  ["as objects", tour.map((each) => ({ row: Math.floor(each / 6), col: each % 6 }))],
  [
    "as chess moves",
    `Tour 2: ${tour.map((each, at) => `${at + 1}. N${"abcdef"[each % 6]}${Math.floor(each / 6) + 1}`).join(" ")}`,
  ],
  [
    "in a labelled table",
    inRows(tour, 6)
      .map((row, at) => `| rank ${"ABCDEF"[at]} | ${row.join(" | ")} |`)
      .join("\n"),
  ],
  ["amid prose", `Found ${tour.join(" ")} at last`],
  ["as pairs", `path: ${tour.map((each) => `(${Math.floor(each / 6)}, ${each % 6})`).join(" -> ")}`],
  ["as squares", `moves ${tour.map((each) => "abcdef"[each % 6] + (Math.floor(each / 6) + 1)).join(" ")}`],
])("a tour is found %s", (_, value) => {
  expect(finds(value, "tour", 6)).toHaveLength(1);
});

test.each([
  ["a long id", (3n ** 160n).toString()],
  ["a hash", "165275fafcc10a14bfac1fbb32ddaa234b973b96e777fbff163c67f2504e5405"],
  [
    "dates",
    range(9)
      .map((day) => `2024-03-0${day + 1} 10:15:59.123456`)
      .join(" "),
  ],
  ["prose", "Put a 5 in row 3, column 4, since box 2 has no other place for it. ".repeat(30)],
  [
    "ids as long as a row",
    range(9)
      .map((at) => `seed ${(3n ** BigInt(40 + at)).toString().slice(0, 9)}`)
      .join("\n"),
  ],
  ["a rule", "-".repeat(81)],
  ["a mask", sudokus(1)[0].map(Math.sign)],
  ["coordinates", range(40).map((at) => [at % 9, at % 7])],
  [
    "coordinates as text",
    range(40)
      .map((at) => `(${at % 9}, ${at % 7})`)
      .join(", "),
  ],
  ["rewards", range(47).map((at) => (at % 7 === 0 ? 1 : -(at % 2)))],
  [
    "fractions as text",
    range(81)
      .map((at) => (((at * 37) % 100) / 101).toFixed(3))
      .join(" "),
  ],
  ["an index", range(200).join()],
  ["ratings", range(100).map((at) => 1 + ((at * at) % 5))],
  [
    "probabilities",
    inRows(
      range(81).map((at) => at / 83),
      9,
    ),
  ],
])("%s is no board of any size", (_, value) => {
  for (const side of [6, 9]) expect(finds(value, "sudoku", side)).toEqual([]);
});

test.each([
  [4, "0123456789abcdef"],
  [6, "01234563-2100-4123-a456-426614000000"],
])("an id as long as a board of side %i is none", (side, id) => {
  expect(finds(id, "sudoku", side)).toEqual([]);
});

test("the scanner stops at just the text that the plain test does not clear", () => {
  const { scanner, workspace } = new WasmEngine(instantiate(debugModule));
  const steps = [{ type: "text", floor: 14, stops: "", isGuarded: true }, { type: "line-end" }].map((token) => ({
    literal: "",
    token,
  }));
  const words = fc.array(fc.stringMatching(/^(?:[0-9.x ]{0,30}|[a-zA-Z@[`{]{1,9})$/), { maxLength: 12, size: "max" });
  const seen = new Set();
  fc.assert(
    fc.property(words, fc.constantFrom(4, 9, 16), (parts, side) => {
      const text = parts.join("");
      const { bounds } = finderOf("sudoku", side);
      const pattern = { steps, bounds, symbols: new Map(), blank: "", offset: 0, cellWidth: 1, cellCount: 1, lines: 1 };
      workspace.text.set(Buffer.from(`${text}\n`));
      const scanned = scanner.scan(
        pattern,
        0,
        text.length + 1,
        workspace.cells.subarray(0, 1),
        workspace.spans,
        0,
        workspace.fieldSpans,
      );
      seen.add(scanned);
      expect(scanned === 0).toBe(mayHoldBoard(text, bounds));
    }),
    { numRuns: 2000 },
  );
  expect(seen.size).toBe(2);
});
