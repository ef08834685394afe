// How rules are found in records: f-puzzles objects and links, keys beside a board, names and text.
import lzString from "lz-string";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import {
  checkSudokuAttempt,
  countSolutions,
  explainSudoku,
  isValidSudoku,
  rateSudoku,
  sniffStream,
  solveSudoku,
} from "../src/index.js";
import { lineOf, lines, sudokus, text } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { asPuzzle, definitions, rulesKeptBy } from "./support/rules.js";
import { check, chunked, faultsIn } from "./support/streams.js";

const { write, read, run, json } = workspace();
const jsonLines = (records) => text(records.map((record) => JSON.stringify(record)));
const packed = (value) => lzString.compressToBase64(JSON.stringify(value));
const quoted = (value) => `"${JSON.stringify(value).replaceAll('"', '""')}"`;
const codeOf = async (record, options) => (await check(JSON.stringify(record), options)).findings[0]?.code ?? "valid";

const [grid] = sudokus(1, { complete: true, seed: 4 });
const [solution, puzzle] = [lineOf(grid), lineOf(grid.map((digit, cell) => (cell % 3 ? digit : 0)))];
const rising = grid[0] < grid[1] ? ["R1C1", "R1C2"] : ["R1C2", "R1C1"];
const [kept, broken] = [rising, rising.toReversed()].map((cells) => ({ thermometer: [{ lines: [cells] }] }));
const blank = (rules, size = 9) => asPuzzle(Array(size * size).fill(0), rules);
const objects = [kept, {}, broken, kept].map((rules, at) =>
  blank({ title: `No. ${at}`, ...rules, ...(at < 3 && { solution: grid }) }),
);

describe.each([
  ["JSON Lines", jsonLines(objects)],
  ["a document", JSON.stringify({ puzzles: objects }, null, 1)],
  ["wrapped objects", jsonLines(objects.map((data, id) => ({ id, data })))],
  ["links", text(objects.map((each) => `https://f-puzzles.com/?load=${packed(each)}`))],
  [
    "encoded links",
    text(objects.map((each) => `https://sudokupad.app/fpuzzles${encodeURIComponent(packed(each))}?setting=1`)),
  ],
  ["bare links in a list", JSON.stringify(objects.map(packed))],
  ["links in CSV", text(["name,link", ...objects.map((each, at) => `n${at},fpuz${packed(each)}`)])],
  ["objects in CSV", text(["name,data", ...objects.map((each, at) => `n${at},${quoted(each)}`)])],
])("f-puzzles as %s", (_, content) => {
  test.each(["wasm", "ts"])("are checked with their solutions, which one may lack, on %s", async (engine) => {
    const summary = await check(content, { engine });
    expect([summary.records, ...faultsIn(summary), summary.inputs[0].solutions[0].correct]).toEqual([
      4,
      "3 broken-rule",
      2,
    ]);
  });

  test("read the same by their plan", async () => {
    const plan = JSON.parse(JSON.stringify(await sniffStream(chunked(content), { kind: "sudoku" })));
    expect(faultsIn(await check(content, { plan }))).toEqual(["3 broken-rule"]);
  });
});

test.each([4, 6, 9, 16])("an empty grid of side %i with every rule is one record", async (size) => {
  const [full] = sudokus(1, { size, complete: true });
  const rules = rulesKeptBy(full, Object.keys(definitions(full)), 2, new Random(size));
  for (const more of [{}, { solution: full }])
    expect(await check(JSON.stringify(blank({ ...rules, ...more }, size), null, 1))).toMatchObject({
      records: 1,
      valid: 1,
    });
});

test("a grid's cells bring givens, pencil marks and regions, and a solver's digits are none of those", async () => {
  const small = asPuzzle([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 0, 0, 4, 3, 0, 0]);
  small.grid[2][2] = { value: 1 };
  expect(solveSudoku(small).solution[2]).toEqual([2, 1, 4, 3]);
  small.grid[2][2] = { givenPencilMarks: [1, 3] };
  expect(countSolutions(small)).toBe(0);
  [small.grid[2][2], small.grid[0][1].region, small.grid[0][2].region] = [{}, 1, 0];
  expect(explainSudoku(small)).toMatchObject({ code: "duplicate-digit", rule: "region" });
  const ofAnApp = { size: 4, grid: range(4).map(() => range(4).map((at) => ({ value: at + 1 }))) };
  expect(await codeOf(ofAnApp)).toBe("duplicate-digit");
});

test("a link that is damaged, or unpacks past the limit, is a malformed record", async () => {
  const links = [
    packed(objects[0]),
    packed(objects[0]).slice(0, -30),
    packed({ ...objects[0], title: "a".repeat(2 ** 20) }),
    packed({ ...objects[0], title: "a".repeat(2 ** 20 - 2000) }),
  ];
  const { findings } = await check(text(links.map((link) => `https://f-puzzles.com/?load=${link}`)));
  expect(findings.map(({ record, code, message }) => [record, code, /damaged|limit/.exec(message)?.[0]])).toEqual([
    [2, "bad-record", "damaged"],
    [3, "bad-record", "limit"],
  ]);
});

test("a solution is checked in a late link, where no earlier one has any", async () => {
  const wrong = blank({ ...broken, solution: grid });
  const summary = await check(
    text([...Array(100).fill(packed(blank(kept))), `https://f-puzzles.com/?load=${packed(wrong)}`]),
  );
  expect([faultsIn(summary), summary.inputs[0].solutions[0]]).toMatchObject([
    ["101 broken-rule"],
    { correct: 0, missing: 100 },
  ]);
});

test("a run that stops at a failure scores only the solutions that it met", async () => {
  const bare = Array(3).fill(blank(kept));
  const records = [blank({ ...kept, solution: grid }), ...bare, blank({ ...broken, solution: grid }), ...bare];
  const summary = await check(jsonLines(records), { failFast: true });
  expect([faultsIn(summary), summary.inputs[0].solutions[0]]).toMatchObject([
    ["5 broken-rule"],
    { correct: 1, missing: 3 },
  ]);
});

test("the keys of an object may be a table's columns, with a null for whatever a cell lacks", async () => {
  const filledIn = ({ grid: rows }) =>
    rows.map((row) => row.map((cell) => ({ value: null, given: null, region: null, ...cell })));
  const twiceInBox = asPuzzle(range(81).map((cell) => (cell === 0 || cell === 10 ? 1 : 0)));
  const pencilled = blank();
  pencilled.grid[0][0] = pencilled.grid[0][1] = { value: 1 };
  const rows = [
    [twiceInBox, []],
    [pencilled, []],
    [pencilled, [{ cells: ["R1C1"], value: "99" }]],
  ];
  const content = text([
    "size,grid,cage",
    ...rows.map(([each, cage]) => `9,${quoted(filledIn(each))},${quoted(cage)}`),
  ]);
  expect(faultsIn(await check(content))).toEqual(["1 duplicate-digit", "3 unknown-rule"]);
});

test("a rule that does not suit one record's board fails that record alone", async () => {
  const records = ["windoku", "classic"].map((variant) => ({ puzzle: lines(1, { size: 6 })[0], variant }));
  expect(await check(jsonLines(records))).toMatchObject({ valid: 1, codes: { "unknown-rule": 1 } });
});

test("a link beside a board brings its rules", async () => {
  expect(await codeOf({ board: solution, encoded_puzzle: `fpuz${packed(blank(broken))}` })).toBe("broken-rule");
});

test.each([
  [{ lockout: [{ lines: [rising] }] }, "unknown-rule"],
  [{ lockout: [], author: "someone", disabledlogic: ["a"], fogofwar: ["R1C1"] }, "valid"],
  [{ circle: [{ cells: ["R1C1"] }] }, "unknown-rule"],
  [{ cage: [{ cells: ["R1C1"], value: "99" }] }, "unknown-rule"],
  [{ ...kept, line: [{ lines: [rising], fromConstraint: "Thermometer" }] }, "valid"],
  [{ ...kept, line: [{ lines: [rising], fromConstraint: "Renban" }] }, "unknown-rule"],
  [{ killercage: [{ cells: ["R1C1"], value: "<5" }] }, "unknown-rule"],
  [{ negative: ["quadruple"] }, "unknown-rule"],
  [{ odd: [{ cell: "R10C1" }] }, "bad-record"],
  [{ negative: ["constructor"] }, "unknown-rule"],
  [{ quadruple: [{ cells: rising, values: [1, 2, 3, 4, 5] }] }, "bad-record"],
  [{ ...broken, lockout: [{}, { lines: [rising] }] }, "broken-rule"],
  [{ ...kept, ruleset: "Digits rise along thermos. An X joins two that sum to 10." }, "valid"],
  [{ ...kept, ruleset: "Digits rise along thermos, and add up along arrows." }, "unknown-rule"],
])("an f-puzzles object with %j is %s", async (rules, code) => {
  const object = asPuzzle(grid, rules);
  expect([await codeOf(object), explainSudoku(object)?.code ?? "valid"]).toEqual([code, code]);
});

test.each([
  [broken, "broken-rule"],
  [{ rules: broken }, "broken-rule"],
  [{ thermometer: JSON.stringify(broken.thermometer) }, "broken-rule"],
  [{ diagonal: true }, "duplicate-digit"],
  [{ is_anti_knight: "True" }, "duplicate-digit"],
  [{ variant: "Sudoku X" }, "duplicate-digit"],
  [{ constraints: ["standard", "anti_knight"] }, "duplicate-digit"],
  [{ variant: "classic", diagonal: false, thermos: [], visual_elements: "[]" }, "valid"],
  [{ ratio: 0.4, minimum: [1, 2], text: "a note", line: 3, arrows: 2, variant: "prompt B" }, "valid"],
  [
    {
      rules:
        "Fill each row, column and 3x3 box with the digits 1-9, without repetition. Empty cells are marked with 0. Have fun!",
    },
    "valid",
  ],
  [{ ...kept, variant: "thermo" }, "valid"],
  [{ metadata: JSON.stringify(broken) }, "broken-rule"],
  [{ diagonal: "1.0" }, "duplicate-digit"],
  [{ variant: { name: "anti-knight" } }, "duplicate-digit"],
  [{ "constraints.0": "anti-knight" }, "duplicate-digit"],
  [{ type: "sudoku-x" }, "duplicate-digit"],
  [{ note: `[play it](https://f-puzzles.com/?load=${packed(blank(broken))})` }, "broken-rule"],
  [{ type: "diagonal", symmetry: { diagonal: true }, has_skyscraper: true, variant: "row_swap" }, "valid"],
  [{ variant: "constructor", constraints: { min_clues: 17 }, rules: "Empty cells are shown as 0." }, "valid"],
  [{ type: "killer" }, "unknown-rule"],
  [{ odd: ["R1C3"] }, "unknown-rule"],
  [{ maximum: [[0, 0]] }, "unknown-rule"],
  [{ rules: "Marked cells contain the same digit." }, "unknown-rule"],
  [{ variant: "thermo" }, "unknown-rule"],
  [{ thermos: [[0, 1]] }, "unknown-rule"],
  [{ thermometer: [[0, 1]] }, "unknown-rule"],
  [{ has_kropki: true }, "unknown-rule"],
  [{ constraints: [{ type: "thermo" }] }, "unknown-rule"],
  [{ constraints: { lockout: [1] } }, "unknown-rule"],
  [{ rules: "Cells that touch at a corner differ." }, "unknown-rule"],
  [{ rules: "Normal rules do not apply." }, "unknown-rule"],
  [{ rules: "Ziffern auf grauen Feldern sind gerade." }, "unknown-rule"],
])("a board beside %j is %s", async (rules, code) => {
  expect(await codeOf({ puzzle, solution, ...rules })).toBe(code);
  expect(await codeOf({ puzzle, solution, ...rules }, { ignore: Object.keys(rules) })).toBe("valid");
});

test.each(["wasm", "ts"])("a column of variants is read in every row, on %s", async (engine) => {
  const rows = lines(3000, { complete: true }).map(
    (line, at) => `${at},${line},${{ 2000: "diagonal", 2500: "killer" }[at] ?? "classic"}`,
  );
  expect(faultsIn(await check(text(["id,puzzle,variant", ...rows]), { engine }))).toEqual([
    "2001 duplicate-digit",
    "2501 unknown-rule",
  ]);
});

test("under an unknown rule nothing is searched, and no answer is correct, though it may be exact", async () => {
  const record = { puzzle: ".".repeat(81), solution, guess: solution, kropki: "r1c1" };
  const summary = await check(JSON.stringify(record), { reference: "solution", unique: true });
  expect(summary).toMatchObject({ malformed: 1, findings: [{ code: "unknown-rule", field: "kropki" }] });
  expect(summary.inputs[0].solutions).toMatchObject([{ correct: 0, exact: 1, cellsRight: 81 }]);
  const object = asPuzzle(grid, { lockout: [1] });
  expect([isValidSudoku(object), countSolutions(object), solveSudoku(object).code, rateSudoku(object).code]).toEqual([
    false,
    undefined,
    "unknown-rule",
    "unknown-rule",
  ]);
  expect(checkSudokuAttempt(object, solution)).toMatchObject({ correct: false, finding: { code: "unknown-rule" } });
});

test("text beside rules may hold more of them, so it leaves several solutions in doubt", async () => {
  const object = blank({ ...kept, ruleset: "Digits rise along the line." });
  expect(await codeOf(object, { unique: true })).toBe("unknown-rule");
  expect(await codeOf(object, { unique: true, ignore: "ruleset" })).toBe("multiple-solutions");
  expect(run("solve --count 5", { input: JSON.stringify(object) }).stdout).toBe("unknown-rule\n");
  expect(solveSudoku(object).code).toBe("unknown-rule");
});

test("rules beside the records of a document stop the run, unless they are the usual ones", async () => {
  const withHead = (head) => JSON.stringify({ ...head, boards: lines(12) }, null, 1);
  for (const head of [{ variant: "anti-knight" }, { diagonal: true }, kept, { rules: { antiking: true } }])
    await expect(check(withHead(head))).rejects.toThrow(/belong to no one record/);
  expect((await check(withHead({ variant: "classic", rules: "Normal rules apply.", ratio: 0.5 }))).valid).toBe(12);
});

test("pairs in cages count from 0 in every record, if they do in one", async () => {
  const withCage = (first, spell) => ({
    solution,
    cages: [{ sum: grid[first * 10] + grid[first * 10 + 1], cells: [spell(first, first), spell(first, first + 1)] }],
  });
  for (const spell of [(...pair) => pair, (...pair) => pair.join("-")])
    expect((await check(jsonLines([3, 0, 4].map((first) => withCage(first, spell))))).valid).toBe(3);
});

test("a record's rules are part of what is compared, and a line with no direction is the same both ways", async () => {
  const [forth, back] = [rising, rising.toReversed()].map((cells) => [{ lines: [cells] }]);
  const all = [
    {},
    { thermometer: forth },
    { thermometer: back },
    { renban: forth },
    { renban: back },
    { nabner: forth },
    { antiking: true },
    { variant: "anti-king", antiking: true },
  ];
  expect(
    faultsIn(await check(jsonLines(all.map((rules) => ({ puzzle: ".".repeat(81), ...rules }))), { distinct: true })),
  ).toEqual(["5 repeated", "8 repeated"]);
});

describe("the command", () => {
  write("board.txt", `${solution}\n`);

  test("takes rules for all records, as an object or a link", () => {
    for (const content of [JSON.stringify(broken), `https://f-puzzles.com/?load=${packed(blank(broken))}\n`])
      expect(json(["sudoku", "board.txt", "--rules", write("rules.json", content)]).codes).toEqual({
        "broken-rule": 1,
      });
    write("rules.json", JSON.stringify({ lockout: [1] }));
    expect(json("sudoku board.txt --rules rules.json").codes).toEqual({ "unknown-rule": 1 });
    expect(json("sudoku board.txt --rules rules.json --ignore lockout").valid).toBe(1);
  });

  test.each([
    [[], /must be an f-puzzles object/],
    [blank({}, 6), /for 6x6 boards, not 9x9/],
    [{ odd: [{ cell: "R1C10" }] }, /"odd" cannot be read: "R1C10" is no cell/],
  ])("refuses the rules %#", (rules, reason) => {
    expect(run(["sudoku", "board.txt", "--rules", write("rules.json", JSON.stringify(rules))])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
  });

  test("draws every rule, and marks the one that is broken", () => {
    const rules = rulesKeptBy(grid, Object.keys(definitions(grid)), 1, new Random(2));
    write("all.json", JSON.stringify(asPuzzle(grid, { ...rules, ...broken })));
    expect(run("sudoku all.json --html report.html").stdout).toMatch(new RegExp(`\\[${grid[0]}].?\\[${grid[1]}]`));
    const figures = read("report.html").match(/<g class="rule.*?<\/g>/g);
    expect(figures).toHaveLength(Object.values({ ...rules, ...broken }).flat().length);
    expect(figures.filter((figure) => figure.includes("broken"))).toEqual([expect.stringContaining("thermometer")]);
    expect(figures.filter((figure) => !/<(?:path|rect|text)/.test(figure) || /NaN|undefined/.test(figure))).toEqual([]);
  });
});

describe("a link that does not stand alone", () => {
  const [link, other] = objects.map((each) => `https://f-puzzles.com/?load=${packed(each)}`);
  const [right, wrong] = [solution, "1".repeat(81)];

  test.each([" ", ",", "\t"])("has the board beside it checked, after %j", async (separator) => {
    for (const inOrder of [(board) => [link, board], (board) => [board, link]]) {
      expect(await check(inOrder(right).join(separator))).toMatchObject({ records: 1, valid: 1 });
      expect(await check(inOrder(wrong).join(separator))).toMatchObject({ records: 1, valid: 0 });
    }
  });

  test("does not hide a board or another link in its own field", async () => {
    const records = [link, `${link} ${wrong}`, `${link} ${other}`, `My puzzle: ${link} (2027)`];
    expect(faultsIn(await check(text(records.map((url) => JSON.stringify({ url })))))).toEqual([
      "2 bad-record",
      "3 bad-record",
    ]);
  });

  test.each([
    ["a link", link],
    ["a link in a comment", `# ${link}`],
    ["rules", '{"thermometer":[{"lines":[["R1C1","R1C2"]]}]}'],
    ["a switch", '{"antiking":true}'],
  ])("%s above a board is no title, until it is waived", async (_, top) => {
    await expect(check(text([top, right]))).rejects.toThrow(/holds a link or rules/);
    expect(await check(text([top, right]), { ignore: "comments" })).toMatchObject({ records: 1, valid: 1 });
  });

  test.each([
    ["cut", link.slice(0, 80), /cut short/],
    ["short", "https://f-puzzles.com/?id=abc123", /short link/],
  ])("is no header if it is %s, and is named if there is nothing else", async (_, broken, reason) => {
    expect(faultsIn(await check(text([broken, link])))).toEqual(["1 bad-record"]);
    await expect(check(broken)).rejects.toThrow(reason);
  });
});
