// Several answers to a puzzle, scores by group, and tours that continue a prompt.
import { describe, expect, test } from "vitest";
import { range, sum } from "../src/core/lists.js";
import { checkFiles } from "../src/node/index.js";
import { npy, parquet, zip } from "./support/binary.js";
import { lines, pairs, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { csv, jsonl, parsed } from "./support/models.js";
import { check, faultsIn } from "./support/streams.js";

const { run, json, write, read, path } = workspace();

const swapped = (line, at) => line.slice(0, at) + line[at + 1] + line[at] + line.slice(at + 2);
/** R is right, a and b are two wrong answers, and x cannot be read. */
const PATTERNS = ["RRRR", "aRRa", "abRR", "xxxR", "Raab", "abab", "RaRa"];
const games = pairs(PATTERNS.length, { clues: 30 }).map(([puzzle, label], at) => {
  const answers = { R: label, a: swapped(label, 0), b: swapped(label, 9), x: `!${label.slice(1)}` };
  return { id: `q${at}`, puzzle, label, responses: Array.from(PATTERNS[at], (letter) => answers[letter]) };
});
const SCORE = { correct: 1, samples: 28, samplesCorrect: 12, majorityCorrect: 4 };
const PASS_AT = { 1: 12 / 28, 2: (1 + 3 * (5 / 6) + 2 * (1 / 2)) / 7, 4: 6 / 7 };
const closeTo = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 12)]));

const digits = (line) => Array.from(line, (cell) => (cell === "!" ? 77 : Number(cell) || 0));
const inProse = (board) => `<think>Hm.</think> It is <answer>${board}</answer>`;
const withAnswers = (change) =>
  jsonl(games.map(({ puzzle, responses }) => ({ puzzle, responses: responses.map(change) })));
const asRows = (change) =>
  jsonl(range(4).flatMap((at) => games.map(({ id, responses }) => ({ id, answer: change(responses[at]) }))));
const puzzleArray = npy(
  games.flatMap(({ puzzle }) => digits(puzzle)),
  [7, 81],
);
const sampleCells = games.flatMap(({ responses }) => responses.flatMap(digits));
write("asked.csv", csv(games, ["id", "puzzle"]));

describe("samples", () => {
  test.each([
    ["strings", "in", withAnswers(String)],
    ["lists of cells", "in", withAnswers(digits)],
    ["lists of rows", "in", withAnswers((board) => board.match(/.{9}/g))],
    ["objects", "in", withAnswers((board) => ({ text: board, logprob: -1.5 }))],
    ["prose", "in --extract", withAnswers(inProse)],
    ["chats", "in --extract", withAnswers((board) => [{ role: "assistant", content: inProse(board) }])],
    [
      "a list as pandas writes it in CSV",
      "in",
      text(["puzzle,gens", ...games.map(({ puzzle, responses }) => `${puzzle},"['${responses.join("', '")}']"`)]),
    ],
    [
      "Parquet",
      "in",
      parquet({ puzzle: games.map((game) => game.puzzle), responses: games.map((game) => game.responses) }),
    ],
    [
      "a list as NumPy prints it",
      "in --extract",
      text([
        "puzzle,responses",
        ...games.map(
          ({ puzzle, responses }) =>
            `${puzzle},"['${responses.map((board) => `It\\'s (\\xe9): ${inProse(board)}`).join("'\n '")}']"`,
        ),
      ]),
    ],
    [
      "a data frame in JSON",
      "in",
      JSON.stringify({
        puzzle: Object.fromEntries(games.map((game, at) => [at, game.puzzle])),
        responses: Object.fromEntries(games.map((game, at) => [at, game.responses])),
      }),
    ],
    [
      "a list within a list",
      "in --extract --solution resps",
      jsonl(games.map(({ puzzle, responses }) => ({ puzzle, resps: [responses.map(inProse)] }))),
    ],
    ["lists in another file", "asked.csv --solution-file in", jsonl(games, ["responses"])],
    [
      "lists in another order",
      "asked.csv --solution-file in --join id",
      jsonl(games.toReversed(), ["id", "responses"]),
    ],
    ["repeated ids", "asked.csv --solution-file in --join id --samples", asRows(String)],
    [
      "repeated ids and prose",
      "asked.csv --solution-file in --join id --samples --extract",
      asRows((board) => `${inProse(board)}`),
    ],
    ["an array", "asked.csv --solution-file in", npy(sampleCells, [7, 4, 81])],
    ["an array of grids in Fortran order", "asked.csv --solution-file in", npy(sampleCells, [7, 4, 9, 9], "<i4", true)],
    ["a .npz", "in", zip({ "inputs.npy": puzzleArray, "predictions.npy": npy(sampleCells, [7, 4, 81]) })],
  ])("as %s get one score", (_, args, content) => {
    write("in", content);
    for (const engine of ["wasm", "ts"]) {
      const { inputs } = json(`sudoku ${args} --engine ${engine} --report report.jsonl`);
      expect(inputs[0].solutions).toEqual([{ field: expect.any(String), ...SCORE, passAt: closeTo(PASS_AT) }]);
      expect(parsed(read("report.jsonl")).map(({ record, sample }) => [record, sample])).toEqual([
        [2, 1],
        [3, 1],
        [4, 1],
        [5, 2],
        [6, 1],
        [7, 2],
      ]);
    }
  });

  test("reach the results, the text and the report, and are compared with the reference", () => {
    write("in.jsonl", jsonl(games));
    const { stdout } = run("sudoku in.jsonl --reference label --show 1 --results rows.jsonl --html r.html");
    expect(
      parsed(read("rows.jsonl"))
        .map((row) => [row.responses_samples, row.responses_correct, row.responses_exact, row.responses_cells])
        .slice(0, 4),
    ).toEqual([
      [4, 4, true, 324],
      [4, 2, false, 320],
      [4, 2, false, 320],
      [4, 1, false, 321],
    ]);
    expect(stdout).toContain("responses, sample 1: digit");
    expect(stdout).toMatch(
      /pass@1 +pass@2 +pass@4 +majority.*\nresponses +7 +1 \(14.2%\) +28 +42.8% +64.2% +85.7% +57.1%/,
    );
    expect(read("r.html")).toMatch(/"pass@4">85.7%</);
  });

  test("a record with none fails at every k, and the others set the largest", async () => {
    const [{ puzzle, label }] = games;
    const rows = [[label, label, puzzle], [], null, Array(5).fill(label)].map((answers) => ({ puzzle, answers }));
    const result = await check(jsonl(rows));
    expect(result.inputs[0].solutions[0]).toMatchObject({
      samples: 8,
      passAt: closeTo({ 1: 5 / 12, 2: 1 / 2, 3: 1 / 2 }),
    });
    expect(faultsIn(result)).toEqual(["1 incomplete", "2 bad-record", "3 bad-record"]);
  });

  test.each([
    ["lines", jsonl, "in", ["board", "gens"]],
    ["a document", JSON.stringify, "in", ["board", "gens"]],
    ["lines of answers", jsonl, "asked.csv --solution-file in --join id", ["id", "responses"]],
    ["a document of answers", JSON.stringify, "asked.csv --solution-file in", ["id", "responses"]],
  ])("a long list is no collection of records: %s", (_, format, args, names) => {
    const long = (list) => Array(4).fill(list).flat();
    write(
      "in",
      format(
        games.map(({ id, puzzle, responses }) => ({
          id,
          board: puzzle,
          gens: long(responses),
          responses: long(responses),
        })),
        names,
      ),
    );
    expect(json(`sudoku ${args}`)).toMatchObject({
      records: 7,
      inputs: [{ solutions: [{ samples: 112, samplesCorrect: 48 }] }],
    });
  });

  test("may be as many as a board has cells, missing at first, or never a board", async () => {
    const scoreOf = async (content, options) => (await check(content, options)).inputs[0].solutions;
    const [[puzzle, label]] = pairs(1, { size: 4 });
    expect(await scoreOf(jsonl(Array(3).fill({ puzzle, answers: Array(16).fill(label) })))).toMatchObject([
      { samplesCorrect: 48 },
    ]);
    const [game] = games;
    expect(await scoreOf(`puzzle,answers\n${game.puzzle},"[None, '${game.label}']"\n`)).toMatchObject([
      { samples: 2, samplesCorrect: 1 },
    ]);
    const hopeless = jsonl(Array(3).fill({ puzzle: game.puzzle, responses: ["No idea.", "Too hard."] }));
    expect(await scoreOf(hopeless, { extract: true, samples: true })).toMatchObject([
      { samples: 6, samplesCorrect: 0 },
    ]);
  });

  test("in a list that is cut short are none, and the last does not stand for them", async () => {
    const [{ puzzle, label }] = games;
    const content = text([
      "puzzle,answers",
      ...["']", ""].map((end) => `${puzzle},"['.${label.slice(1)}', '${label}${end}"`),
    ]);
    expect(faultsIn(await check(content, { extract: true }))).toEqual(["1 incomplete", "2 bad-record"]);
  });

  test("are not the parts of one reply", async () => {
    const parts = (label) => ["Let me think.", label].map((each) => ({ type: "text", text: each }));
    const content = jsonl(games.map(({ puzzle, label }) => ({ puzzle, response: parts(label) })));
    for (const extract of [false, true]) expect((await check(content, { extract })).valid).toBe(7);
  });

  test("an empty list is none, by position and by id alike", () => {
    write("in", jsonl(games.with(0, { id: "q0", responses: [] }), ["id", "responses"]));
    for (const join of ["", " --join id"])
      expect(json(`sudoku asked.csv --solution-file in${join}`).inputs[0].solutions).toMatchObject([
        { samples: 24, passAt: { 4: 5 / 7 } },
      ]);
  });

  test("--fail-fast scores only as far as the first failure", async () => {
    const { inputs } = await check(withAnswers(String), { failFast: true });
    expect(inputs[0].solutions[0]).toMatchObject({ samples: 8, samplesCorrect: 6, passAt: { 1: 0.75 } });
  });

  test("are the same on any number of threads, and across batches", async () => {
    write("long.jsonl", withAnswers(String).repeat(3000));
    const scores = await Promise.all(
      [1, 3].map(
        async (threads) => (await checkFiles([path("long.jsonl")], { kind: "sudoku", threads })).inputs[0].solutions,
      ),
    );
    expect(scores[0]).toEqual(scores[1]);
    expect(scores[0][0]).toMatchObject({ samplesCorrect: 36_000, majorityCorrect: 12_000, passAt: closeTo(PASS_AT) });
  });

  test("are checked under their record's rules", async () => {
    const [{ puzzle, label }] = games;
    const parity = label[0] % 2 ? ["odd", "even"] : ["even", "odd"];
    const rows = parity.map((key) => ({ puzzle, [key]: [{ cell: "R1C1" }], answers: [label, label] }));
    expect((await check(jsonl(rows))).inputs[0].solutions[0]).toMatchObject({ correct: 1, samplesCorrect: 2 });
  });

  test("one item can be named, and a list that comes late does not pass by its last answer", async () => {
    expect((await check(withAnswers(String), { solution: "responses.0" })).inputs[0].solutions).toEqual([
      { field: "responses.0", correct: 3 },
    ]);
    const [{ puzzle, label }] = games;
    const late = jsonl([
      ...Array(400).fill({ puzzle, answer: inProse(label) }),
      { puzzle, answer: [inProse(puzzle), inProse(label)] },
    ]);
    const asText = late.replace(/\[.*]/, (list) => JSON.stringify(list));
    for (const content of [late, asText])
      expect((await check(content, { extract: true })).findings).toMatchObject([
        { record: 401, message: expect.stringContaining("--samples") },
      ]);
    expect((await check(late, { extract: true, samples: true })).inputs[0].solutions[0]).toMatchObject({
      samples: 402,
      samplesCorrect: 401,
    });
  });

  test.each([
    ["a list", "in", jsonl([{ puzzle: games[0].puzzle, answers: Array(1025).fill(games[0].label) }])],
    [
      "repeated ids",
      "asked.csv --solution-file in --join id --samples",
      csv(Array(1025).fill(games[0]), ["id", "label"]),
    ],
    ["an array", "asked.csv --solution-file in", npy(Array(1025).fill(digits(games[0].label)).flat(), [1, 1025, 81])],
  ])("past the limit are refused: %s", (_, args, content) => {
    write("in", content);
    expect(run(`sudoku ${args}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("more than 1,024 samples"),
    });
  });

  test("repeated ids need --samples, which the error names", () => {
    write("in", asRows(String));
    expect(run("sudoku asked.csv --solution-file in --join id")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--samples"),
    });
  });
});

describe("groups", () => {
  const values = ["b", 1, null, "b", "1.0", "", "<i>"];
  const grouped = jsonl(games.map(({ puzzle, responses }, at) => ({ source: values[at], puzzle, responses })));

  test("come in order of first appearance, compare by value, and add up to the whole", async () => {
    const { by, groups } = await check(grouped, { by: "source" });
    expect([by, groups.map(({ value, records, valid }) => [value, records, valid])]).toEqual([
      "source",
      [
        ["b", 2, 1],
        [1, 2, 0],
        [null, 2, 0],
        ["<i>", 1, 0],
      ],
    ]);
    for (const [key, total] of Object.entries(SCORE))
      expect(sum(groups.map(({ solutions }) => solutions[0][key]))).toBe(total);
    expect(groups[0].solutions[0].passAt).toEqual({ 1: 5 / 8, 2: 3 / 4, 4: 1 });
  });

  test("get a row in the text and a bar in the report, and their names stay text", () => {
    write("in.jsonl", grouped);
    expect(run("sudoku in.jsonl --by source --show 0 --html r.html").stdout).toMatch(
      /^b +2 +1 \(50%\) .* 62.5% .*\n1 .*\n\(none\) /m,
    );
    expect(read("r.html")).toMatch(/By source.*width:62.5%.*&#60;i&#62;/);
  });

  test("levels are worked out without changing a verdict, unless a field has the name", async () => {
    const boards = [
      ...lines(2, { difficulty: "easy" }),
      ...lines(1, { difficulty: "hard" }),
      ...lines(1, { clues: 10 }),
    ];
    const { valid, groups } = await check(text(boards), { by: "level" });
    expect([valid, groups.map(({ value, records }) => [value, records])]).toEqual([
      4,
      [
        ["easy", 2],
        ["hard", 1],
        [null, 1],
      ],
    ]);
    const labelled = await check(jsonl(boards.map((puzzle) => ({ puzzle, level: "mine" }))), {
      by: "level",
      rate: true,
    });
    expect(labelled.groups).toEqual([
      { value: "mine", records: 4, valid: 3, solutions: [], levels: { easy: 2, medium: 0, hard: 1, diabolical: 0 } },
    ]);
    expect((await check(text(lines(3, { clues: 25 })), { by: "clues" })).groups).toMatchObject([
      { value: 25, records: 3 },
    ]);
  });

  test("keep a long id's digits, and are refused past the limit or for a missing field", async () => {
    const [board] = lines(1);
    expect((await check(`{"id":9007199254740993,"puzzle":"${board}"}\n`, { by: "id" })).groups[0].value).toBe(
      "9007199254740993",
    );
    const many = csv(range(10_001).map((id) => ({ id, puzzle: board })));
    await expect(check(many, { by: "id" })).rejects.toMatchObject({ code: "past-limit" });
    await expect(check(many, { by: "source" })).rejects.toThrow('no field "source"');
  });
});

describe.each(["wasm", "ts"])("a tour's continuation on %s", (engine) => {
  const [first, second] = tours(2, [6, 6], { form: "path" });
  const asGrid = (squares) => range(36).map((square) => squares.indexOf(square));
  const parting = first.findIndex((square, step) => square !== second[step]);
  const stumbling = [...first.slice(0, 34), first[35], first[34]];
  const cases = [first, second, first.slice(0, 20), stumbling, [...second.slice(0, 34), second[35], second[34]]];

  test.each([
    ["paths", (squares) => squares, "path"],
    ["grids", asGrid, "grid"],
  ])("must be whole and begin with its prompt: %s", async (_, written, form) => {
    const rows = cases.map((completion) => ({
      prompt: written(first.slice(0, parting + 2)),
      completion: written(completion),
    }));
    const result = await check(jsonl(rows), {
      kind: "tour",
      field: "prompt",
      solution: "completion",
      form,
      size: 6,
      engine,
    });
    expect(faultsIn(result)).toEqual(["2 clue-changed", "3 incomplete", "4 illegal-move", "5 clue-changed"]);
    expect(result.findings[0].message).toMatch(
      new RegExp(`^step ${parting} is at r.c. in the prompt, but at r.c. in its continuation`),
    );
    expect(result.inputs[0].solutions).toEqual([{ field: "completion", correct: 1 }]);
  });

  test("may have samples, and needs no size or form", async () => {
    const content = jsonl([{ prompt: first.slice(0, parting + 2), completions: cases }]);
    const { inputs } = await check(content, { kind: "tour", field: "prompt", solution: "completions", engine });
    expect(inputs[0].solutions[0]).toMatchObject({ samples: 5, samplesCorrect: 1 });
  });

  test("does not excuse a prompt that skips a step", async () => {
    const content = jsonl([{ prompt: asGrid(first.slice(0, 9)).with(first[4], -1), completion: asGrid(first) }]);
    const options = { kind: "tour", field: "prompt", solution: "completion", form: "grid", size: 6, engine };
    expect(faultsIn(await check(content, options))).toEqual(["1 illegal-move"]);
  });
});
