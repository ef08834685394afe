// Boards found by the form of those before them, against the finder with no such help.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Damage } from "../src/core/codec.js";
import { inRows, range, sum } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { carefulSection, firstSection } from "../src/find/candidates.js";
import { Finder } from "../src/find/finder.js";
import { Forms } from "../src/find/forms.js";
import { asUtf8 } from "../src/io/bytes.js";
import { puzzles } from "../src/puzzles/index.js";
import { sudokusAmid } from "./support/amid.js";
import { sudokus, text } from "./support/boards.js";
import { boardsIn, check, faultsIn } from "./support/streams.js";

const rowsOf = (board, blank, glue) => inRows(board, 9).map((row) => row.map((digit) => digit || blank).join(glue));
const RULE = "+-------+-------+-------+";
const ruled = (board, blank) => [
  ...rowsOf(board, blank, " ").flatMap((row, at) => [
    ...(at % 3 === 0 ? [RULE] : []),
    row.replace(/(.{5}) (.{5}) (.{5})/, "| $1 | $2 | $3 |"),
  ]),
  RULE,
];
const grids = {
  "spaced rows": (board) => rowsOf(board, 0, " "),
  "bare rows": (board) => rowsOf(board, ".", ""),
  bands: (board) => rowsOf(board, ".", " ").flatMap((row, at) => (at === 3 || at === 6 ? ["", row] : row)),
  "ruled rows": (board) => ruled(board, "."),
};
const writers = {
  ...sudokusAmid,
  ...grids,
  "spaces for blanks": (board) => ruled(board, " "),
  "an open frame, with no spaces at the ends": (board) =>
    ruled(board, " ")
      .slice(1, -1)
      .map((line) => line.slice(2, -2).trimEnd()),
};

const CAPTIONS = [
  "",
  "",
  "Solved in 12 ms.",
  "INFO worker b: row 3 still lacks a 4, and only column 5 has room",
  "2024-05-01 12:00:03,123 INFO next puzzle",
  "seed 48213",
  "48213 nodes",
  "id 534678912",
  "17",
  "Grille n° 4 — très difficile",
  "```",
  "----------",
  "Row 1: 5 3 4 6",
  "1 2 3 foo 4 5 foo 6 7",
  "null null null null null null null null null",
  "oo oo 5 oo oo oo oo oo oo",
  "<td>5</td><td>3</td><td>4</td><td>6</td>",
  "5 3 4 6 7 8 9 1 2",
  "a few words. ".repeat(90),
];

const [solution] = sudokus(1, { clues: 81 });
const inOrder = solution.map((digit) => solution.indexOf(digit) + 1);
const usual = [...sudokus(12), ...sudokus(6, { clues: 19 }), ...sudokus(6, { clues: 81 })];
const odd = [
  inOrder,
  inOrder.map((digit, cell) => (cell % 4 === 0 && cell > 8 ? 0 : digit)),
  range(81).map((cell) => inOrder[(cell % 9) * 9 + Math.floor(cell / 9)]),
  solution.with(40, 0),
  solution.with(3, solution[4]),
  solution.map((digit, cell) => (cell < 9 ? 0 : digit)),
  solution.map((digit, cell) => (cell % 9 === 0 ? 7 : digit)),
  solution.map((digit) => digit % 2),
  range(81).map((cell) => (cell % 9) + 1),
  range(81).fill(0),
];

const finderOf = () => new Finder(puzzles.sudoku, { shape: { rows: 9, columns: 9 } });

function cellsOf({ value }) {
  return value instanceof Damage
    ? value.code
    : [value]
        .flat(2)
        .map((cell) => cell || ".")
        .join("");
}

/** The boards that a way of cutting finds, each with its line and its section's text. */
function found(sectionAt, content, known) {
  const [finder, boards] = [finderOf(), []];
  for (let at = 0, section; at < content.length; at += section.end) {
    section = sectionAt(content.slice(at), true, finder, known);
    const { candidate, end } = section;
    const line = candidate && content.slice(0, at + candidate.parts[0].start).split("\n").length;
    if (candidate)
      boards.push({
        cells: cellsOf(candidate),
        line,
        own: content.slice(at, at + end),
        isByForm: "rules" in candidate,
      });
  }
  return boards;
}

const placed = (boards) => boards.map(({ line, cells }) => `${line} ${cells}`);

function agrees(write, known) {
  const record = fc.tuple(
    fc.array(fc.constantFrom(...CAPTIONS), { maxLength: 3 }),
    fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 4 }, fc.constantFrom(...odd)),
  );
  const edit = fc.tuple(fc.nat(4000), fc.nat(2), fc.constantFrom("", "0", "7", ".", " ", "\n", "x y"));
  const property = fc.property(fc.array(record, { minLength: 5, maxLength: 9 }), edit, (records, [at, lost, added]) => {
    const clean = asUtf8(text(records.flatMap(([captions, board]) => [...captions, ...write(board, 1)])));
    expect(placed(found(firstSection, clean, { ...known }))).toEqual(placed(found(carefulSection, clean, known)));
    // Damage may spoil the board before it for the finder alone. A record must still read the same by itself, to be explained.
    const damaged = clean.slice(0, at) + added + clean.slice(at + lost);
    for (const { cells, own } of found(firstSection, damaged, { ...known }).filter(({ isByForm }) => isByForm))
      expect(found(carefulSection, own, known).map((board) => board.cells)).toEqual([cells]);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 6) });
}

describe("a form finds what the finder does", () => {
  test.each(Object.keys(writers))("in %s", (name) => {
    agrees(writers[name], {});
    agrees(writers[name], { hasLookalikes: true });
  });

  test.each(Object.keys(grids))("in %s of a known dialect", (name) => {
    const innerGap = { bands: 3, "ruled rows": 1 }[name] ?? 0;
    const style = { rows: 9, columns: 9, blankMarks: ".0", hasEmptyCells: false, hasIndex: false, spacerRows: 0 };
    for (const title of [undefined, "worded"]) agrees(grids[name], { ...style, innerGap, isUnbroken: !title, title });
  });
});

test.each([undefined, "text"])("nearly every grid in a log is found by its form, as layout %s", async (layout) => {
  const learn = vi.spyOn(Forms.prototype, "learn");
  onTestFinished(() => learn.mockRestore());
  const boards = sudokus(900);
  const log = boards.flatMap((board, at) => [
    `2024-05-01 12:00:03,${100 + at} INFO ${"still working ".repeat(1 + (at % 4))}`,
    ...rowsOf(board, 0, " "),
    ...range(at % 3).map((step) => `solved step ${step} in ${at} ms`),
  ]);
  expect(await boardsIn(text(log), { layout })).toEqual(boards);
  // Most of these are for the sample.
  expect(learn.mock.calls.length).toBeLessThan(boards.length / 4);
});

test("the scanner takes ruled grids with spaces for blanks, but not those that the finder might read otherwise", async () => {
  const scan = vi.spyOn(WasmScanner.prototype, "scan");
  onTestFinished(() => scan.mockRestore());
  const boards = [...sudokus(100), ...odd.flatMap((board) => [board, ...sudokus(12)])];
  const content = text(boards.flatMap((board) => [...ruled(board, " "), ""]));
  const summary = await check(content);
  expect(sum(scan.mock.results.map(({ value }) => value))).toBeGreaterThan(150);
  expect(summary).toEqual(await check(content, { engine: "ts" }));
  expect(summary).toMatchObject({ records: boards.length, malformed: 0 });
});

test("a board with bars and spaces for blanks is read however sparse or faulty it is", async () => {
  const random = new Random(3);
  for (const trial of range(60)) {
    const [side, down, across] = [
      [4, 2, 2],
      [6, 2, 3],
      [9, 3, 3],
    ][trial % 3];
    const border = trial % 2 ? "|" : "";
    const boards = sudokus(5, { size: side, complete: true, seed: trial }).map((grid, at) =>
      inRows(
        grid.map((digit) => (random.below(100) < (at === 3 ? 10 : 50) ? digit : " ")),
        side,
      ),
    );
    boards[3][random.below(side)].fill(1, 0, 2);
    const drawn = boards.map((rows, at) => {
      const lines = rows.map(
        (row) =>
          `${border} ${inRows(row, across)
            .map((box) => box.join(" "))
            .join(" | ")} ${border}`,
      );
      const bands = inRows(lines, down).map((band) => text(band.map((line) => line.trimEnd())));
      if (at === 1) bands[0] += text([lines[0]]);
      return `Puzzle ${300 + at}\n${bands.join(trial % 5 ? `${"-".repeat(lines[0].length)}\n` : "\n")}`;
    });
    const summary = await check(drawn.join("\n"));
    expect([summary.records, faultsIn(summary)]).toEqual([5, ["2 wrong-length", "4 duplicate-digit"]]);
  }
});

test("bare spaces for blanks get a hint", async () => {
  const rows = inRows(
    sudokus(1)[0].map((digit) => digit || " "),
    9,
  );
  const content = text(rows.map((row) => row.join("")));
  const advice = await check(content).then(
    ({ hints }) => hints[0].message,
    ({ message }) => message,
  );
  expect(advice).toContain("--blank ' '");
  expect(await check(content, { blank: " " })).toMatchObject({ records: 1, valid: 1 });
});
