import { mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Random } from "../src/core/random.js";
import { checkSudokuAttempt } from "../src/index.js";
import { sniffFile } from "../src/node/index.js";
import { npy, parquet, zip } from "./support/binary.js";
import { pairs, text } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { csv, jsonl, marksOf, models, parsed, scoreOf } from "./support/models.js";
import { check } from "./support/streams.js";

const { run, json, write, read, path } = workspace();
const rows = models(60);
const column = (name, from = rows) => from.map((row) => row[name]);
const scores = ["good", "poor"].map((field) => ({ field, ...scoreOf(rows, field) }));
const digits = (name) => Array.from(column(name).join(""), (cell) => Number(cell) || 0);
write("models.csv", csv(rows));
write("asked.csv", csv(rows, ["id", "puzzle"]));

describe("a reference", () => {
  const files = {
    CSV: csv(rows),
    "JSON Lines": jsonl(rows),
    Parquet: parquet(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, column(name)]))),
  };
  test.each(Object.keys(files).flatMap((name) => ["wasm", "ts"].map((engine) => [name, engine])))(
    "in %s, on %s",
    async (name, engine) => {
      const [{ solutions, fields }] = (await check(files[name], { reference: "label", engine }, [4001])).inputs;
      expect(solutions).toEqual(scores);
      expect(fields.map(({ role }) => role)).toEqual(["ignored", "board", "reference", "solution", "solution"]);
    },
  );

  test("in a large file that threads share", () => {
    const repeats = 600;
    write(
      "large.csv",
      csv(rows, ["puzzle", "label", "good"]).replace(/\n[^]*/, (body) => `\n${body.slice(1).repeat(repeats)}`),
    );
    const expected = Object.entries(scoreOf(rows, "good")).map(([key, count]) => [key, count * repeats]);
    expect(json("sudoku large.csv --reference 2").inputs[0].solutions).toMatchObject([Object.fromEntries(expected)]);
  });

  test("in a file of its own, or an array of an archive", () => {
    write("labels.txt", text(column("label")));
    write("good.npy", npy(digits("good"), [60, 81]));
    const [{ solutions, fields }] = json(
      "sudoku asked.csv --solution-file good.npy --reference-file labels.txt",
    ).inputs;
    expect(solutions).toEqual([{ ...scores[0], field: "good.npy" }]);
    expect(fields).toContainEqual({ name: "labels.txt", role: "reference" });
    write(
      "all.npz",
      zip(
        Object.fromEntries(["puzzle", "good", "label"].map((name) => [`${name}.npy`, npy(digits(name), [60, 9, 9])])),
      ),
    );
    expect(json("sudoku all.npz --field puzzle --solution good --reference label").inputs[0].solutions).toEqual([
      scores[0],
    ]);
  });

  test("is kept in a plan, and flags override it", async () => {
    write("plan.json", JSON.stringify(await sniffFile(path("models.csv"), { kind: "sudoku", reference: "label" })));
    const scored = (flags) => json(`sudoku models.csv --plan plan.json ${flags}`).inputs[0].solutions;
    expect(scored("--ignore id")).toEqual(scores);
    expect(scored("--solution poor")).toEqual([scores[1]]);
    expect(scored("--solution label")).toEqual([{ field: "label", correct: 60 }]);
    expect(scored("--reference good").map(({ field, exact }) => [field, exact])).toEqual([
      ["label", 40],
      ["poor", 10],
    ]);
  });

  test("is checked too, and another right answer is correct but not exact", async () => {
    const [[, one], [, other]] = pairs(2);
    const records = [
      { puzzle: ".".repeat(81), label: one, answer: other },
      { puzzle: one, label: other, answer: one },
    ];
    const { inputs, findings } = await check(csv(records), { reference: "label" });
    expect(inputs[0].solutions).toMatchObject([{ correct: 2, exact: 0, blanks: 81 }]);
    expect(findings).toMatchObject([{ record: 2, field: "label", code: "clue-changed" }]);
  });

  test("--fail-fast scores the records up to the first failure", () => {
    expect(json("sudoku models.csv --reference label --solution good --fail-fast").inputs[0].solutions).toEqual([
      { field: "good", ...scoreOf(rows.slice(0, 2), "good") },
    ]);
  });

  test("the summary and the report lead with the scores of all inputs", () => {
    write("marked.csv", csv(rows).replace("good", "<i>"));
    const { stdout } = run("sudoku marked.csv marked.csv --reference label --show 0 --html r.html");
    expect(stdout.split("\n", 3).map((line) => line.split(/ {2,}/))).toEqual([
      ["field", "records", "correct", "exact", "cells", "blanks"],
      ["<i>", "120", "80 (66.6%)", "80 (66.6%)", "99.5%", expect.stringMatching(/^99\.\d%$/)],
      ["poor", "120", "30 (25%)", "30 (25%)", "58.9%", "49.6%"],
    ]);
    expect(read("r.html")).toMatch(
      /<div class="report"><section class="card"><h2>Scores<.*"label">&#60;i&#62;<\/th><td data-heading="records">120</,
    );
  });

  test.each([
    ["models.csv --reference label --solution label", /"label" is chosen twice/],
    ["models.csv --reference truth", /no field "truth"/],
    ["asked.csv --reference-file models.csv", /only one reference/],
    ["models.csv --reference label --reference-file asked.csv", /cannot be used with/],
  ])("%s is refused", (args, message) => {
    expect(run(`sudoku ${args}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

describe("--join", () => {
  const shuffled = new Random(1).order(rows.length).map((at) => rows[at]);
  write("good.jsonl", jsonl(shuffled, ["id", "good"]));
  write("labels.csv", csv(shuffled.toReversed(), ["label", "id"]));

  test.each(["--engine wasm", "--engine ts", "--against labels.csv --symmetry"])("pairs by id, with %s", (flags) => {
    const { inputs } = json(
      `sudoku asked.csv --join id --solution-file good.jsonl --reference-file labels.csv ${flags}`,
    );
    expect(inputs[0].solutions).toEqual([{ ...scores[0], field: "good.jsonl" }]);
  });

  test("is hinted for answers in another order, and not for poor ones", () => {
    expect(json("sudoku asked.csv --solution-file good.jsonl").hints).toMatchObject([{ option: "--join id" }]);
    write("poor.csv", csv(rows, ["id", "poor"]));
    expect(json("sudoku asked.csv --solution-file poor.csv").hints).toEqual([]);
    write("fewer.jsonl", jsonl(rows.slice(0, -1), ["id", "good"]));
    expect(run("sudoku asked.csv --solution-file fewer.jsonl").stderr).toMatch(/unequal lengths.*--join id/);
  });

  test("shards of puzzles meet shards of answers, and a puzzle with none is bad-record", () => {
    const writeShards = (folder, names, all) => {
      mkdirSync(path(folder));
      for (const at of [0, 30]) {
        const shard = all.slice(at, at + 30);
        write(`${folder}/${at}.parquet`, parquet(Object.fromEntries(names.map((name) => [name, column(name, shard)]))));
      }
    };
    writeShards("puzzles", ["id", "puzzle"], rows);
    writeShards(
      "answers",
      ["id", "label"],
      shuffled.filter(({ id }) => id !== "q41"),
    );
    const { status, stdout } = run("sudoku puzzles --solution-file answers --join id --report -");
    expect([status, parsed(stdout)]).toMatchObject([
      1,
      [
        {
          input: "puzzles/30.parquet",
          record: 12,
          field: "answers",
          code: "bad-record",
          message: 'no answer has id "q41"',
        },
      ],
    ]);
  });

  test("numbers equal their text, and 64-bit ids keep every digit", () => {
    const ids = rows.map((_, at) => 2n ** 60n + BigInt(at));
    write("big.csv", csv(rows.map(({ puzzle }, at) => ({ id: ids[at], puzzle }))));
    write("big.jsonl", text(rows.map(({ label }, at) => `{"id":${ids[at]},"answer":"${label}"}`).toReversed()));
    expect(json("sudoku big.csv --join id --solution-file big.jsonl")).toMatchObject({ valid: 60, errors: [] });
  });

  test("a board beside an answer is guarded, unless it is the answer's own puzzle", () => {
    const prompted = shuffled.map(({ id, label, puzzle }) => ({
      id,
      prompt: `Solve ${id === "q5" ? rows[0].puzzle : puzzle}`,
      label,
    }));
    write("prompted.jsonl", jsonl(prompted));
    expect(parsed(run("sudoku asked.csv --join id --solution-file prompted.jsonl --report -").stdout)).toMatchObject([
      { record: 6, code: "bad-record", field: "prompted.jsonl:prompt" },
    ]);
  });

  test.each([
    [rows, [...rows, rows[3]], /id "q3" occurs twice, again at b.csv:62/],
    [[...rows, rows[3]], rows, /id "q3" occurs twice, again at a.csv:62/],
    [[...rows, rows[3]], rows.slice(4), /id "q3" occurs twice/],
    [rows.slice(2), rows, /no puzzle has id "q0".*b.csv:2.*2 answers/],
    [rows, rows.with(4, { ...rows[4], id: "" }), /answer at b.csv:6 has no id/],
  ])("ids that do not pair are status 2 (%#)", (puzzles, answers, message) => {
    write("a.csv", csv(puzzles, ["id", "puzzle"]));
    write("b.csv", csv(answers, ["id", "label"]));
    const result = run("sudoku a.csv --join id --solution-file b.csv");
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  test("needs a file, and the field in each", () => {
    expect(run("sudoku models.csv --join id").stderr).toMatch(/needs --solution-file/);
    expect(run("sudoku asked.csv --join label --solution-file labels.csv").stderr).toMatch(
      /asked.csv: there is no field "label"/,
    );
  });
});

describe("checkSudokuAttempt", () => {
  test.each(["wasm", "ts"])("scores as a file does, on %s", async (engine) => {
    const { findings } = await check(csv(rows, ["puzzle", "label", "poor"]), { reference: "label" });
    for (const [at, row] of rows.entries()) {
      const { exact, cells, blanks } = marksOf(row, row.poor);
      const { finding, ...score } = checkSudokuAttempt(row.puzzle, row.poor, { reference: row.label, engine });
      expect(score).toEqual({ correct: exact, exact, cellsRight: cells, cells: 81, blanksRight: blanks, blanks: 51 });
      expect(finding?.message).toBe(findings.find(({ record }) => record === at + 1)?.message);
    }
  });

  test("names the board at fault, and takes any value for an attempt", () => {
    const [{ puzzle, label }, other] = rows;
    expect(checkSudokuAttempt(puzzle, Uint8Array.from(label))).toEqual({ correct: true });
    expect(checkSudokuAttempt(puzzle, other.label).finding).toMatchObject({ field: "attempt", code: "clue-changed" });
    expect(checkSudokuAttempt(puzzle, label, { reference: other.label })).toMatchObject({
      correct: true,
      finding: { field: "reference" },
    });
    expect(checkSudokuAttempt(".".repeat(81), label, { unique: true }).finding).toMatchObject({
      field: "puzzle",
      code: "multiple-solutions",
    });
    for (const attempt of [null, undefined, 5, {}, "", "I give up", "1234341221434321", [[]]])
      expect(checkSudokuAttempt(puzzle, attempt)).toMatchObject({ correct: false, finding: { field: "attempt" } });
    expect(() => checkSudokuAttempt(puzzle, label, { referense: label })).toThrow(/no option referense/);
  });
});

describe("an answer key is never scored as the model", () => {
  const some = models(6);
  const table = (name, pick) => write(name, csv(some.map(pick)));

  test("in a file of solutions, even with ids that became floats", () => {
    table("keyed.csv", ({ puzzle, label }, id) => ({ id, puzzle, label }));
    table("predicted.csv", ({ label, good }, id) => ({ id: `${id}.0`, label, prediction: good }));
    const { inputs } = json("sudoku keyed.csv --solution label --solution-file predicted.csv --join id");
    expect(inputs[0].solutions.map(({ correct }) => correct)).toEqual([6, 4]);
  });
});

test.each(["wasm", "ts"])("a record with no reference leaves the accuracy alone, on %s", (engine) => {
  write(
    "gaps.csv",
    csv(rows.map((row, at) => (at % 2 ? { ...row, label: ["", row.puzzle, row.poor.slice(1)][at % 3] } : row))),
  );
  const command = `sudoku gaps.csv --reference label --solution good --engine ${engine}`;
  const { correct: _, ...accuracy } = scoreOf(
    rows.filter((row, at) => at % 2 === 0),
    "good",
  );
  expect(json(command).inputs[0].solutions[0]).toMatchObject(accuracy);
  const results = parsed(run(`${command} --results - -q`).stdout);
  expect(results[3]).toMatchObject({ good_exact: null, good_cells: null, good_blanks: null });
  expect(results[0]).toMatchObject({ good_exact: true, good_cells: 81 });
});

test.each(["--threads 1", "--threads 2", "--engine ts"])(
  "a puzzle is rated whatever its answers are, with %s",
  (how) => {
    const games = pairs(6, { unique: true }).map(([puzzle, answer]) => ({ puzzle, answer }));
    const wrong = games.map(({ puzzle, answer }, at) => ({ puzzle, answer: [answer, "no idea", puzzle][at % 3] }));
    wrong.push({ puzzle: ".".repeat(81), answer: "" }, { puzzle: "1".repeat(81), answer: games[0].answer });
    write("right.jsonl", jsonl(games));
    write("wrong.jsonl", jsonl(wrong));
    const [all, some] = ["right", "wrong"].map((name) => `sudoku ${name}.jsonl --rate --stats ${how}`);
    const [due, found] = [all, some].map((command) => parsed(run(`${command} --results - -q`).stdout));
    const about = ({ rating, technique, clues }) => [rating, technique, clues];
    expect(found.map(about)).toEqual([...due.map(about), [null, null, 0], [null, null, 81]]);
    expect(found.slice(0, 3).map(({ code }) => code)).toEqual(["valid", "wrong-length", "incomplete"]);
    expect(json(some)).toMatchObject({ levels: json(all).levels, clues: { ...json(all).clues, 0: 1, 81: 1 } });
  },
);

describe("where no field holds puzzles", () => {
  const bare = rows.map(({ good, label }) => ({ "model-a": good, "model-b": label, label }));
  const { correct, cellsRight } = scoreOf(rows, "good");
  const scoresIn = (command) => json(command).inputs[0].solutions;
  write("bare.csv", csv(bare));

  test("the answer key stands as the puzzle, wherever it lies", () => {
    expect(scoresIn("sudoku bare.csv")).toEqual([
      { field: "model-a", correct },
      { field: "model-b", correct: 60 },
    ]);
  });

  test("so does the reference, also through a plan", () => {
    write("bare.plan", run("sniff sudoku bare.csv --reference label").stdout);
    for (const how of ["--reference label", "--plan bare.plan"]) {
      const [input] = json(`sudoku bare.csv ${how}`).inputs;
      expect(input.solutions).toMatchObject([
        { field: "model-a", correct, cellsRight },
        { field: "model-b", correct: 60, exact: 60 },
      ]);
      expect(input.fields.map(({ role }) => role)).toEqual(["solution", "solution", "reference"]);
    }
  });

  test("and a reference in another file or array", () => {
    write("guesses.txt", text(column("good")));
    write("truth.txt", text(column("label")));
    write(
      "both.npz",
      zip({ "preds.npy": npy(digits("good"), [60, 81]), "labels.npy": npy(digits("label"), [60, 81]) }),
    );
    for (const command of ["guesses.txt --reference-file truth.txt", "both.npz --reference labels"])
      expect(scoresIn(`sudoku ${command}`)).toMatchObject([{ correct, cellsRight }]);
  });

  test("a few full boards at the top do not make answers of the puzzles", () => {
    write("top.csv", csv(rows.map(({ puzzle, label }, at) => ({ grid: at < 9 ? label : puzzle, solution: label }))));
    expect(json("sudoku top.csv")).toMatchObject({ valid: 60 });
  });

  test("a field named solution must be complete, but may be solved", () => {
    write("lone.csv", csv([rows[0].label, rows[1].puzzle, "0".repeat(81)].map((solution, id) => ({ id, solution }))));
    expect(json("sudoku lone.csv").codes).toEqual({ incomplete: 2 });
    expect(run("solve lone.csv").stdout).not.toContain("incomplete");
  });
});
