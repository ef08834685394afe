// No board goes unread while the run passes.
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inRows, sum } from "../src/core/lists.js";
import { WasmScanner } from "../src/engine/wasm/scanner.js";
import { GridcheckError } from "../src/index.js";
import { checkFiles } from "../src/node/index.js";
import { sudokusAmid, toursAmid } from "./support/amid.js";
import { parquet, zip } from "./support/binary.js";
import { lines, pairs, spoil, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { sudokuLayouts, tourLayouts } from "./support/layouts.js";
import { check, faultsIn } from "./support/streams.js";

const { write } = workspace();
const json = (value) => JSON.stringify(value);
const puzzles = lines(1200);
const [[, stray]] = pairs(1, { seed: 9 });
const strayRows = inRows(stray, 9).map((row) => row.join(" "));
/** Past the sample, where the scanner has taken over. */
const LATE = 1100;

describe.each(["wasm", "ts"])("%s", (engine) => {
  const late = (write, early = "none") => puzzles.map((puzzle, at) => write(puzzle, at === LATE ? stray : early));

  test.each([
    ["a column", text(["puzzle,guess", ...late((puzzle, extra) => `${puzzle},${extra}`)]), "guess"],
    ["a quoted note", text(["note,puzzle", ...late((puzzle, extra) => `"I get ${extra}, say",${puzzle}`)]), "note"],
    [
      "a word before the board",
      text(late((puzzle, extra) => `${extra === stray ? `x=${extra}` : extra} ${puzzle}`)),
      "field 1",
      1,
    ],
    ["a remark", text(late((puzzle, extra) => `${puzzle} see ${extra}`)), "field 3", 3],
    ["a key", text(late((puzzle, guess) => json({ puzzle, guess }))), "guess"],
    ["a number", text(late((puzzle, guess) => `{"puzzle":"${puzzle}","guess":${guess}}`, 0)), "guess"],
    ["a nested key", json(late((puzzle, content) => ({ puzzle, log: [{ content }] }))), "log"],
    [
      "a list of numbers",
      text(
        late(
          (puzzle, cells) => json({ puzzle, tokens: Array.from(cells, (cell) => Number(cell) || 500) }),
          "-".repeat(81),
        ),
      ),
      "tokens",
    ],
    ["a Parquet column", parquet({ puzzle: puzzles, guess: late((_, extra) => extra) }), "guess"],
  ])("a board that turns up late in %s fails its record, unless waived", async (_, content, field, choice = field) => {
    const { findings } = await check(content, { engine });
    expect(findings).toMatchObject([
      { record: LATE + 1, code: "bad-record", field, message: expect.stringContaining(`--ignore ${choice}`) },
    ]);
    for (const waiver of [{ ignore: choice }, { solution: "none" }])
      expect(faultsIn(await check(content, { engine, ...waiver }))).toEqual([]);
  });

  test("two records on one line fail even with a solution named", async () => {
    const rows = pairs(50).map((pair, id) => `${id},${pair.join()},2.5`);
    const content = text(["id,puzzle,solution,level", ...rows.toSpliced(40, 2, rows[40] + rows[41])]);
    expect(faultsIn(await check(content, { engine, solution: "solution" }))).toEqual(["41 bad-record"]);
  });

  test.each([
    ["a comment", text([...puzzles, `# was ${stray}`]), 1201, "comments"],
    [
      "a grid in comments",
      text(puzzles.toSpliced(LATE, 0, ...strayRows.map((row) => `# ${row}`))),
      LATE + 1,
      "comments",
    ],
    [
      "a grid above the header",
      text([...strayRows, "id,puzzle", ...puzzles.map((puzzle, id) => `${id},${puzzle}`)]),
      1,
      "comments",
    ],
    [
      "a list at another depth",
      `{"easy": {"boards": ${json(puzzles)}},\n"hard": ${json(inRows(Array.from(stray, Number), 9))}}`,
      2,
      "hard",
    ],
  ])("a board in %s stops the run, unless waived", async (_, content, line, ignore) => {
    await expect(check(content, { engine })).rejects.toThrow(new RegExp(`^line ${line}: .* --ignore ${ignore} `));
    expect(await check(content, { engine, ignore })).toMatchObject({ records: 1200, valid: 1200 });
  });

  test.each([
    ["a null among keyed boards", json({ p1: puzzles[0], p2: null, p3: puzzles[1], p4: puzzles[2] }), "2 bad-record"],
    [
      "a stub among keyed boards",
      json({ p1: "TODO", p2: puzzles[0], p3: puzzles[1], p4: puzzles[2] }),
      "1 wrong-length",
    ],
    ["an empty field in a lone column", text(["puzzle", puzzles[0], '""', puzzles[1]]), "2 bad-record"],
    [
      "an error among ids that start with #",
      text([`#9,${puzzles[0]}`, "#10,ERROR", `#11,${puzzles[1]}`]),
      "2 wrong-length",
    ],
    [
      "a first board with one blank",
      text([stray.replace(/^(.)(.{40})./, "$1$2.").replace(/^../, "55"), ...puzzles.slice(0, 3)]),
      "1 duplicate-digit",
    ],
    [
      "a first board of ones and zeros",
      text(["1".repeat(10).padEnd(81, "0"), ...puzzles.slice(0, 3)]),
      "1 duplicate-digit",
    ],
    [
      "a key that comes twice",
      text([
        ...puzzles.slice(0, 2).flatMap((puzzle) => Array(10).fill(json({ puzzle }))),
        `{"puzzle":"${puzzles[1]}","puzzle":"${spoil(stray)}"}`,
      ]),
      "21 bad-record",
    ],
    [
      "a cell too many after lines with notes",
      text(sudokus(40).map((board, at) => board + (at === 39 ? ",7" : at > 30 ? ",note" : ""))),
      "40 wrong-length",
    ],
    ["a first line in letters", text([puzzles[0].replaceAll(".", "o"), ...puzzles.slice(1, 5)]), "1 bad-cell"],
    [
      "a grid in letters",
      text([0, 1, 2].flatMap((at) => [...puzzles[at].replaceAll(".", at === 1 ? "o" : ".").match(/.{9}/g), ""])),
      "2 bad-cell",
    ],
  ])("%s is a failing record", async (_, content, fault) => {
    expect(faultsIn(await check(content, { engine }))).toEqual([fault]);
  });
});

test("a prompt may quote its own record's boards, and no other", async () => {
  const prompted = (shown) =>
    pairs(3).map(([puzzle, solution]) =>
      json({
        prompt: `Solve:\n${inRows(shown(puzzle), 9)
          .map((row, at) => `${at + 1} | ${row.join(" ").replaceAll(".", "_")}`)
          .join("\n")}`,
        puzzle,
        solution,
      }),
    );
  expect((await check(text(prompted((puzzle) => puzzle)))).valid).toBe(3);
  expect((await check(text(prompted(spoil)))).malformed).toBe(3);
});

test("a header outweighs the boards that spaces would cut out of a sentence", async () => {
  const table = (header, rest) => text([header, ...pairs(5).map((pair) => [...pair, ...rest(...pair)].join())]);
  const prompted = await check(table("puzzle,solution,prompt", (puzzle) => [`Solve this: ${puzzle}`]));
  expect(prompted).toMatchObject({ valid: 5, inputs: [{ solutions: [{ field: "solution", correct: 5 }] }] });
  const failed = await check(table("puzzle,solution,why,prediction", (_, solution) => [`It is ${solution}`, "ERROR"]));
  expect(failed).toMatchObject({
    valid: 0,
    inputs: [{ solutions: [{ correct: 5 }, { field: "prediction", correct: 0 }] }],
  });
});

test("a field named like a prompt may repeat the puzzle, but an answer may not", async () => {
  const repeating = (name, shown = (puzzle) => puzzle) =>
    text(pairs(5).map(([puzzle, solution], at) => json({ puzzle, [name]: shown(puzzle, at, solution), solution })));
  const asRows = (puzzle) =>
    inRows(
      Array.from(puzzle, (cell) => Number(cell) || 0),
      9,
    );
  expect((await check(repeating("puzzle_grid", asRows))).valid).toBe(5);
  expect((await check(repeating("prompt", (puzzle) => `Solve: ${json(asRows(puzzle))}`))).valid).toBe(5);
  expect(faultsIn(await check(repeating("prompt", (puzzle, at) => (at === 1 ? stray : puzzle))))).toEqual([
    "2 bad-record",
  ]);
  expect((await check(repeating("model_a"))).codes).toEqual({ incomplete: 5 });
});

test("a file of solutions may repeat each record's puzzle, and no other", async () => {
  const path = write("puzzles", text(pairs(5).map(([puzzle]) => puzzle)));
  for (const [name, before] of [
    ["puzzle", ""],
    ["prompt", "Solve this: "],
  ]) {
    const rows = pairs(5).map(([puzzle, prediction], at) =>
      json({ [name]: before + (at === 3 ? stray : puzzle), prediction }),
    );
    const [solutionFile, findings] = [write("answers", text(rows)), []];
    const { inputs } = await checkFiles([path], {
      kind: "sudoku",
      solutionFile,
      onFinding: (each) => findings.push(each),
    });
    expect(inputs[0].solutions).toEqual([{ field: solutionFile, correct: 5 }]);
    expect(findings).toMatchObject([{ record: 4, code: "bad-record", field: `${solutionFile}:${name}` }]);
    expect(findings[0].message).not.toContain("--solution");
  }
});

test("the options offered for a field are those that can read it", async () => {
  const advice = async (note) =>
    (await check(text(puzzles.map((puzzle, at) => json({ puzzle, note: at === LATE ? note : "" }))))).findings[0]
      .message;
  expect(await advice(stray)).toContain("--solution note");
  expect(await advice(stray)).not.toContain("--extract");
  expect(await advice(`I get ${stray}`)).toContain("--extract --solution note");
});

test("a prompt with labelled rows is no larger board, and nor are moves or timings", async () => {
  const [[puzzle, solution]] = pairs(1);
  const prompt = inRows(puzzle, 9)
    .map((row, at) => `Row ${at + 1}: ${row.join(" ")}`)
    .join("\n");
  expect((await check(text([json({ prompt: `Solve:\n${prompt}`, puzzle, solution })]))).valid).toBe(1);
  const moves = [...Array(8).keys()].map((at) => [at % 4, at >> 1, 1 + (at % 3)]);
  expect((await check(text([json({ board: sudokus(1, { size: 4 })[0], moves })]))).valid).toBe(1);
  const [tour] = tours(1);
  expect((await check(text([json({ tour, times: tour.map((step) => step + 0.25) })]), { kind: "tour" })).valid).toBe(1);
});

test("boards of two sizes in one document are all records", async () => {
  const document = json({ easy: lines(2, { size: 4 }), hard: puzzles.slice(0, 5) });
  expect(faultsIn(await check(document))).toEqual(["1 wrong-length", "2 wrong-length"]);
});

test("ids, hashes and prose are named as ignored, and leave the scanner its records", async () => {
  const scan = vi.spyOn(WasmScanner.prototype, "scan");
  onTestFinished(() => scan.mockRestore());
  const note = "A long remark about where this puzzle came from, and why it was kept in the end, twice over";
  const rows = puzzles.map(
    (puzzle, id) => `${6240950951032732282n + BigInt(id)},${"165275fafcc10a14".repeat(4)},${puzzle},"${note}"`,
  );
  const { valid, inputs } = await check(text(["id,sha,puzzle,note", ...rows]));
  expect(inputs[0].fields.map(({ name, role }) => `${name} ${role}`)).toEqual([
    "id ignored",
    "sha ignored",
    "puzzle board",
    "note ignored",
  ]);
  expect([valid, sum(scan.mock.results.map(({ value }) => value)) > 1190]).toEqual([1200, true]);
});

test.each([
  ["doubles", (number) => String(number), ", "],
  ["singles", (number) => Math.abs(number).toFixed(7), ","],
  ["rounded numbers", (number) => Math.abs(9 * number).toFixed(2), " "],
  ["NumPy's columns", (number, at) => number.toFixed(8).padStart(11) + (at % 6 === 5 ? "\n" : ""), " "],
])("a vector of %s in a field is no board, unless one follows it", async (_, spell, separator) => {
  const vector = (row) => Array.from({ length: 300 }, (__, at) => spell(Math.sin(300 * row + at), at)).join(separator);
  const rows = puzzles.slice(0, 20).map((puzzle, row) => `${puzzle},"[${vector(row)}]"`);
  expect(await check(text(["puzzle,embedding", ...rows]))).toMatchObject({ records: 20, valid: 20 });
  const hidden = rows.with(19, `${puzzles[19]},"[${vector(0)}] ${puzzles[20]}"`);
  expect(await check(text(["puzzle,embedding", ...hidden]))).toMatchObject({ valid: 19, malformed: 1 });
});

test.each(["README.md", "notes.txt"])("a board in an archive's %s is not passed over, unless waived", async (name) => {
  const archive = write(
    "archive.zip",
    zip({
      "data.txt": text(puzzles),
      [name]: text(["For example:", ...strayRows.slice(0, 5).map((row) => `row 1: ${row}`)]),
    }),
  );
  expect((await checkFiles([archive], { kind: "sudoku" })).errors).toMatchObject([
    { message: expect.stringContaining(`--ignore ${name}`) },
  ]);
  expect(await checkFiles([archive], { kind: "sudoku", ignore: name })).toMatchObject({ valid: 1200, complete: true });
});

describe("a wrong board planted anywhere never passes", () => {
  const samples = {
    sudoku: {
      layouts: sudokuLayouts,
      boards: (count, seed) => sudokus(count, { seed }),
      write: (layout, boards) => layout(boards, "."),
    },
    tour: {
      layouts: tourLayouts,
      boards: (count, seed) => tours(count, [6, 6], { seed }),
      write: (layout, boards) => layout(boards, 6, 0),
    },
  };
  const wrongs = {
    sudoku: (board) => board.with(0, 5).with(1, 5),
    tour: (tour) => tour.with(1, tour[2]).with(2, tour[1]),
  };
  /** Each takes the lines of a valid file, those of a file with a wrong board, and a place from 0 to 1. */
  const plantings = {
    "as lines of its own": (host, guest, place) => host.toSpliced(Math.round(place * host.length), 0, ...guest),
    "as comments": (host, guest, place) =>
      host.toSpliced(Math.round(place * host.length), 0, ...guest.map((line) => `# ${line}`)),
    "at the end of a line": (host, guest, place) => {
      const at = Math.round(place * (host.length - 1));
      return host.with(at, `${host[at]} ${guest.join(" ")}`);
    },
  };

  test.each(Object.entries(samples).flatMap(([kind, { layouts }]) => Object.keys(layouts).map((name) => [kind, name])))(
    "%s as %s",
    async (kind, name) => {
      const { layouts, boards, write } = samples[kind];
      const guests = Object.keys(layouts).filter((each) => !/savetxt|empty fields/.test(each));
      const cases = [
        fc.constantFrom(...guests),
        fc.constantFrom(...Object.keys(plantings)),
        fc.constantFrom(0, 0.3, 0.5, 0.9, 1),
        fc.constantFrom(3, 60),
        fc.nat(),
      ];
      await fc.assert(
        fc.asyncProperty(...cases, async (guest, planting, place, count, seed) => {
          const [wrong, ...valid] = boards(count + 1, seed);
          const content = text(
            plantings[planting](write(layouts[name], valid), write(layouts[guest], [wrongs[kind](wrong)]), place),
          );
          const outcome = await check(content, { kind }).catch((error) =>
            error instanceof GridcheckError ? { valid: -1 } : Promise.reject(error),
          );
          expect(outcome.valid).not.toBe(outcome.records);
        }),
        { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 10) },
      );
    },
  );
});

describe.each([
  ...Object.entries(sudokusAmid).map(([name, writer]) => [name, "sudoku", writer, sudokus(40)]),
  ...Object.entries(toursAmid).map(([name, writer]) => [name, "tour", writer, tours(40, [6, 6])]),
])("a board written as %s", (_, kind, writer, [other, ...boards]) => {
  const note = (at) => (at === 30 ? text(writer(other, 0)) : "none");
  const quoted = (value) => `"${value.replaceAll('"', '""')}"`;
  test.each([
    ["a key", text(boards.map((board, at) => json({ board, note: note(at) })))],
    ["a nested key", text(boards.map((board, at) => json({ board, note: [{ text: note(at) }] })))],
    ["a column", text(["board,note", ...boards.map((board, at) => `${board.join(" ")},${quoted(note(at))}`)])],
    ["a Parquet column", parquet({ board: boards.map(String), note: boards.map((__, at) => note(at)) })],
  ])("is found in %s", async (__, content) => {
    expect(faultsIn(await check(content, { kind }))).toEqual(["31 bad-record"]);
  });
});
