// Boards that language models wrote amid prose.
import { once } from "node:events";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inRows, range } from "../src/core/lists.js";
import { checkSudokuAttempt } from "../src/index.js";
import { parquet } from "./support/binary.js";
import { lineOf, pairs, sudokus, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";
import { closings, gridStyles, openings, pathStyles, sudokuStyles } from "./support/replies.js";
import "./support/seed.js";
import { boardsIn, check, faultsIn } from "./support/streams.js";

const { write, run, json, start } = workspace();
const extract = { extract: true };
const spaced = gridStyles["plain rows"];
const REFUSAL = "I am sorry, but I cannot solve this one.";

const gamesOf = (count, size = 9) =>
  inRows(sudokus(count, { size, withSolution: true }), 2).map((pair) => pair.map((board) => inRows(board, size)));
const games = gamesOf(12);
const lineFrom = (rows) => lineOf(rows.flat());
const swapped = (rows) => rows.with(-1, rows.at(-1).toSpliced(-2, 2, ...rows.at(-1).slice(-2).toReversed()));
const tagged = (answer) => `<answer>\n${answer}\n</answer>`;
const jsonLines = (records) => text(records.map((record) => JSON.stringify(record)));
const csv = (records) =>
  text([Object.keys(records[0]).join(), ...records.map((record) => Object.values(record).map(quoted).join())]);
const quoted = (value) => (/[\n",]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
const anyOf = (table) => fc.constantFrom(...Object.values(table));

/** The code of one completion, between two plain ones. */
async function codeOf(puzzle, completion) {
  const plain = { puzzle: lineFrom(games[0][0]), completion: lineFrom(games[0][1]) };
  const records = [plain, { puzzle: lineFrom(puzzle), completion }, plain];
  const { findings, records: count } = await check(jsonLines(records), { ...extract, solution: "completion" });
  expect(count).toBe(records.length);
  return findings[0]?.code ?? "valid";
}

const settings = fc.record({
  game: fc.constantFrom(...games),
  opening: anyOf(openings),
  closing: anyOf(closings),
  count: fc.integer({ min: 1, max: 8 }),
  wrap: fc.constantFrom(String, tagged),
});
const fewRuns = { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 20) };

describe("which board counts", () => {
  test.each(Object.entries(sudokuStyles))("%s, whatever comes before and after", (_, style) =>
    fc.assert(
      fc.asyncProperty(settings, async ({ game: [puzzle, right], opening, closing, count, wrap }) => {
        const reply = (draft, answer) => opening(puzzle, draft, count) + wrap(style(answer)) + closing(answer);
        expect(await codeOf(puzzle, reply(swapped(right), right))).toBe("valid");
        expect(await codeOf(puzzle, reply(right, swapped(right)))).toMatch(/duplicate-digit|clue/);
      }),
      fewRuns,
    ),
  );

  test.each(
    Object.entries({
      "lacks a row": (rows) => rows.slice(0, 8),
      "lacks four rows": (rows) => rows.slice(0, 5),
      "has a row more": (rows) => [...rows, rows[3]],
      "has a short row": (rows) => rows.with(4, rows[4].slice(1)),
      "has a long row": (rows) => rows.with(8, [...rows[8], 5]),
      "is ragged": (rows) => rows.map((row, at) => row.slice(0, 9 - (at % 4))),
      "has marks for cells": (rows) => rows.map((row, at) => row.with(at, "?")),
      "is all ones": (rows) => rows.map((row) => row.map(() => 1)),
    }),
  )("a right draft does not pass for a last board that %s", (_, damage) =>
    fc.assert(
      fc.asyncProperty(settings, anyOf(sudokuStyles), async ({ game: [puzzle, right], closing, wrap }, style) => {
        const reply = openings["a draft"](puzzle, right) + wrap(style(damage(right))) + closing(right);
        expect(await codeOf(puzzle, reply)).not.toBe("valid");
      }),
      { numRuns: 2 * fewRuns.numRuns },
    ),
  );

  test("nor does a draft or the puzzle pass for a board in which the text breaks off", () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...games),
        fc.constantFrom(openings["a draft"], openings["the puzzle"]),
        fc.constantFrom("", "<answer>"),
        anyOf(sudokuStyles),
        fc.integer({ min: 35, max: 70 }),
        async ([puzzle, right], opening, tag, style, percent) => {
          const board = style(right);
          const reply = opening(puzzle, right) + tag + board.slice(0, (board.length * percent) / 100);
          expect(await codeOf(puzzle, reply)).toMatch(/wrong-length|bad-cell/);
        },
      ),
    ));

  const [puzzle, right] = games[1];
  const [good, bad] = [spaced(right), spaced(swapped(right))];
  const filled = (cellAt) => spaced(right.map((row) => row.map((_, at) => cellAt(at))));
  const columns = range(9).map((at) => right.map((row) => row[at]));
  const boxes = range(9).map((at) =>
    right.slice(at - (at % 3), at - (at % 3) + 3).flatMap((row) => row.slice((at % 3) * 3, (at % 3) * 3 + 3)),
  );
  const listed = (rows, end = "") => text(rows.map((row, at) => `- Row ${at + 1}: ${row.join(", ")}${end}`));
  const assigned = (rows) => rows.flatMap((row, y) => row.map((cell, x) => `r${y + 1}c${x + 1}=${cell}`)).join(", ");
  const message = (role, content, more) => ({ role, content, ...more });
  test.each([
    ["tags outrank what follows", `${tagged(good)}\nAt first I had\n${bad}`, true],
    ["also when they hold a wrong board", `${tagged(bad)}\nOr else:\n${good}`, false],
    ["the last tags count", `${tagged(good)}\nNo.\n${tagged(bad)}`, false],
    ["so do tags with no board", `${good}\n<answer>see above</answer>`, false],
    ["even after tags with one", `${tagged(good)}\n<answer>I do not know</answer>`, false],
    ["but not talk of them", `${tagged(good)}\nIt is in <answer></answer> tags.`, true],
    ["reasoning is no answer", `<think>${good}</think>I give up.`, false],
    ["nor are tags within it", `<think>${tagged(good)}</think>`, false],
    ["nor is all that follows an open tag", `<think>So:\n${good}`, false],
    ["nor all that precedes a lone closing one", `${good}\n</think>\nNo idea.`, false],
    ["nor a message's reasoning", [message("assistant", "No idea.", { reasoning_content: good })], false],
    ["nor a part of that type", [message("assistant", [{ type: "thinking", text: good }])], false],
    ["nor a part that is a thought", [{ thought: true, text: good }, { text: "No idea." }], false],
    ["nor text in other tags for it", `<reasoning>${good}</reasoning>[THINK]${good}[/THINK]No idea.`, false],
    ["later reasoning spoils nothing", `${good}\n<thinking>${bad}`, true],
    ["nor does the puzzle", `${good}\nIt keeps the clues of\n${spaced(puzzle)}`, true],
    ["nor do its rows", `${good}\nThe clues:\n${spaced(puzzle.slice(0, 5))}`, true],
    ["nor the answer's rows", `${good}\nTo check:\n${spaced(right.slice(0, 2))}\nand so on.`, true],
    ["nor most of them", `${good}\nTo check:\n${spaced(right.slice(2))}`, true],
    ["nor its columns", `${good}\nBy columns:\n${spaced(columns)}`, true],
    ["nor its columns and then its boxes", `${good}\nDown:\n${spaced(columns)}\nIn squares:\n${spaced(boxes)}`, true],
    [
      "nor boxes as squares",
      `${good}\nSquares:\n${boxes
        .slice(0, 3)
        .map((box) => spaced(inRows(box, 3)))
        .join("\n\n")}`,
      true,
    ],
    [
      "nor each row beside its digits in order",
      `${good}\nCheck:\n${listed(right, " → sorted: 1 2 3 4 5 6 7 8 9")}`,
      true,
    ],
    ["nor beside their set", `${good}\nCheck:\n${listed(right, " = {1,2,3,4,5,6,7,8,9}")}`, true],
    ["nor its sums", `${good}\nRow sums: ${"45, ".repeat(9)}\nBox sums: ${"45, ".repeat(9)}`, true],
    ["nor each row's clues", `${good}\nClues:\n${listed(puzzle.map((row) => row.filter(Boolean)))}`, true],
    [
      "nor what was filled in",
      `${good}\nNew:\n${listed(right.map((row, y) => row.filter((_, x) => !puzzle[y][x])))}`,
      true,
    ],
    ["nor the values of its cells", `${good}\nThat is:\n${assigned(right)}`, true],
    ["but other values do", `${good}\nThat is:\n${assigned(right.toReversed())}`, false],
    ["a wrong board stays wrong after its right rows", `${bad}\nTo check:\n${spaced(right.slice(0, 3))}`, false],
    ["a changed row is a new board", `${good}\nFinally:\n${spaced(swapped(right).slice(6))}`, false],
    ["and so are the rows in another order", `${good}\nFinally:\n${spaced(right.toReversed())}`, false],
    ["and a few cells in tags", `${good}\n<answer>${right[0].join("")}</answer>`, false],
    ["so does a bare row at the end", `${good}\nFinally:\n${right[0].slice(0, 5).join(" ")}`, false],
    ["an empty grid is an answer", `${good}\nFinally:\n${filled(() => 0)}`, false],
    ["rows in order are one in tags", `${good}\n${tagged(filled((at) => at + 1))}`, false],
    ["and a check outside them", `${good}\nSorted, the rows are:\n${filled((at) => at + 1)}`, true],
    ["the last message counts", [message("assistant", good), message("assistant", bad)], false],
    ["a user's message does not", [message("assistant", bad), message("user", good)], false],
    ["nor does a tool's", [message("assistant", bad), message("tool", good)], false],
    [
      "columns that are checked are no board",
      `${good}\nColumns:\n${text(range(9).map((at) => `C${at + 1}: ${right.map((row) => row[at]).join(" ")}`))}`,
      true,
    ],
    ["content outranks reasoning", [message("assistant", bad, { reasoning: good })], false],
    ["content may have parts", [message("assistant", [{ type: "text", text: `So:\n${good}` }])], true],
    ["a board may be no text at all", right, true],
  ])("%s", async (_, completion, isValid) => {
    expect((await codeOf(puzzle, completion)) === "valid").toBe(isValid);
    expect(checkSudokuAttempt(puzzle, completion, extract).correct).toBe(isValid);
  });

  test.each(["", " --join id"])("answers in another file may quote their puzzles%s", (how) => {
    const quoting = (end) =>
      games.map(([each, answer], id) => ({
        id,
        first: `<think>${spaced(answer)}`,
        second: `${spaced(answer)}\nwhich fits\n${spaced(each.slice(0, end))}\nBy columns:\n${spaced(answer.map((_, at) => answer.map((row) => row[at])))}`,
      }));
    write("asked.jsonl", jsonLines(games.map(([each], id) => ({ id, puzzle: lineFrom(each) }))));
    for (const end of [9, 6]) {
      write("said.jsonl", jsonLines(quoting(end)));
      const { inputs } = json(`sudoku asked.jsonl --solution-file said.jsonl --extract${how}`);
      expect(inputs[0].solutions.map(({ correct }) => correct)).toEqual([0, games.length]);
    }
  });

  test.each([[REFUSAL], [""], [null], [[]], [[message("assistant", REFUSAL)]], ["<answer>42</answer>"]])(
    "%j has no board",
    async (completion) => {
      expect(await codeOf(puzzle, completion)).toBe("bad-record");
    },
  );

  test("a prompt's template is not its puzzle", async () => {
    const prompts = games.map(([each]) => ({
      prompt: `Solve\n${spaced(each)}\nReply so:\n${tagged(filled(() => 0))}`,
    }));
    expect(await boardsIn(jsonLines(prompts), extract)).toEqual(games.map(([each]) => each.flat()));
  });
});

const styles = Object.values(sudokuStyles);
/** The third is wrong, and the fifth a refusal. */
const records = games.map(([puzzle, right], at) => ({
  id: `game-${at}`,
  prompt: `Solve this Sudoku, in which 0 is a blank:\n${spaced(puzzle)}\nThink first.`,
  completion:
    at === 4
      ? REFUSAL
      : `<think>Say, "this":\n${spaced(right)}\n</think>\nI get:\n${styles[at](at === 2 ? swapped(right) : right)}\nDone.`,
}));
const pick = (keys, from = records) => from.map((each) => Object.fromEntries(keys.map((key) => [key, each[key]])));
const withPuzzles = records.map((record, at) => ({ ...record, puzzle: lineFrom(games[at][0]) }));
const scored = { records: 12, valid: 10, invalid: 1, malformed: 1 };
const answers = write("answers.jsonl", jsonLines(records));

describe("inputs", () => {
  const chat = ({ prompt, completion }) => [
    { role: "system", content: "You solve puzzles." },
    { role: "user", content: prompt },
    { role: "assistant", content: completion },
  ];
  test.each(
    Object.entries({
      "lines.jsonl": jsonLines(records),
      "list.json": JSON.stringify(records, null, 2),
      "nested.json": JSON.stringify({ model: "m", results: records }),
      "chats.jsonl": jsonLines(records.map((record) => ({ messages: chat(record) }))),
      "table.csv": csv(records),
      "windows.csv": csv(records).replaceAll("\n", "\r\n"),
      "table.parquet": parquet(
        Object.fromEntries(Object.keys(records[0]).map((key) => [key, records.map((record) => record[key])])),
      ),
    }),
  )("%s, by detection and by its plan", (name, content) => {
    write(name, content);
    expect(json(`sudoku ${name} --extract`)).toMatchObject(scored);
    const { stdout } = run(`sniff sudoku ${name} --extract`);
    expect(JSON.parse(stdout).extract).toBe(true);
    write("plan.json", stdout);
    expect(json(`sudoku ${name} --plan plan.json`)).toMatchObject(scored);
  });

  test("solutions and references in other files, by position or by id", () => {
    const truths = records.map(({ id }, at) => ({ id, answer: `The solution is\n${spaced(games[at][1])}` }));
    write("prompts.jsonl", jsonLines(pick(["id", "prompt"])));
    write("replies.jsonl", jsonLines(pick(["id", "completion"])));
    write("shuffled.csv", csv(pick(["id", "completion"]).toReversed()));
    write("truths.jsonl", jsonLines(truths));
    write("all.jsonl", jsonLines(records.map((record, at) => ({ ...record, ...truths[at] }))));
    for (const args of [
      "prompts.jsonl --solution-file replies.jsonl --reference-file truths.jsonl",
      "prompts.jsonl --solution-file shuffled.csv --reference-file truths.jsonl --join id",
      "all.jsonl --reference answer",
    ]) {
      const summary = json(`sudoku ${args} --extract`);
      expect(summary, args).toMatchObject(scored);
      expect(summary.inputs[0].solutions.at(-1), args).toMatchObject({
        correct: 10,
        exact: 10,
        cellsRight: 11 * 81 - 2,
      });
    }
  });

  test("the engines agree, also where the same prose comes round other cells", async () => {
    const alike = range(120).map((at) => {
      const [puzzle, right] = games[at % games.length];
      const [first, last] = at % 50 === 49 ? [right, swapped(right)] : [swapped(right), right];
      return { puzzle: lineFrom(puzzle), completion: `Not ${lineFrom(first)} but ${lineFrom(last)}` };
    });
    const [wasm, plain] = await Promise.all(
      ["wasm", "ts"].map((engine) => check(jsonLines(alike), { ...extract, engine })),
    );
    expect(wasm.findings.map(({ record }) => record)).toEqual([50, 100]);
    expect(plain).toEqual(wasm);
  });

  test("threads agree", () => {
    const long = records.map((record) => ({ ...record, notes: "Nothing to see. ".repeat(2000) }));
    write("many.csv", csv(range(30).flatMap(() => long)));
    const [one, several] = [1, 3].map((threads) => run(`sudoku many.csv --extract --report - --threads ${threads}`));
    const findings = ({ stdout }) => stdout.trim().split("\n");
    expect(findings(one)).toHaveLength(60);
    expect(findings(several)).toEqual(findings(one));
  });

  test("a pipe is judged from its first line, even if that is a refusal", async () => {
    const child = start("sudoku - --layout json --size 9 --solution completion --extract --report -");
    const findingOf = async (record) => {
      child.stdin.write(jsonLines([record]));
      return JSON.parse((await once(child.stdout, "data"))[0]);
    };
    expect(await findingOf(records[4])).toMatchObject({ record: 1, code: "bad-record" });
    expect(await findingOf(records[2])).toMatchObject({ record: 2, field: "completion" });
    child.stdin.end(jsonLines(records.slice(5)));
    child.stdout.resume();
    expect(await once(child, "exit")).toEqual([1, null]);
  });
});

test("checkSudokuAttempt takes its boards out of prose as a file's are", () => {
  const results = records.map(({ prompt, completion }, at) =>
    checkSudokuAttempt(prompt, [{ role: "assistant", content: completion }], {
      ...extract,
      reference: Uint8Array.from(games[at][1].flat()),
    }),
  );
  expect(results.filter(({ correct, exact }) => correct && exact)).toHaveLength(10);
  expect(results[2]).toMatchObject({ cellsRight: 79, finding: { field: "attempt", code: "duplicate-digit" } });
  expect(results[4]).toMatchObject({ cellsRight: 0, finding: { field: "attempt", code: "bad-record" } });
  expect(checkSudokuAttempt(REFUSAL, records[0].completion, extract).finding.field).toBe("puzzle");
  expect(checkSudokuAttempt("1..4.41..14.4..1", "So:\n1234\n3412\n2143\n4321\nDone.", extract).correct).toBe(true);
});

describe("detection", () => {
  test.each([4, 6, 16])("finds the size %i and the roles", async (size) => {
    const replies = gamesOf(4, size).map(([puzzle, right], at) => ({
      reply: `Here it is:\n${spaced(at === 1 ? swapped(right) : right)}\nEnjoy.`,
      question: `Fill in the grid.\n${spaced(puzzle)}`,
    }));
    const summary = await check(jsonLines(replies), extract);
    expect(summary).toMatchObject({ records: 4, valid: 3, findings: [{ record: 2, field: "reply" }] });
  });

  test("finds the notation", async () => {
    const spell = (rows) => rows.map((row) => row.map((cell) => (cell ? "0123456789ABCDEF"[cell - 1] : ".")));
    const replies = gamesOf(4, 16).map(([puzzle, right]) => ({
      prompt: `Solve it:\n${spaced(spell(puzzle))}`,
      response: `Sure:\n${spaced(spell(right))}\nThat is all.`,
    }));
    expect(await check(jsonLines(replies), extract)).toMatchObject({ records: 4, valid: 4 });
  });

  test.each([
    ["JSON", jsonLines],
    ["CSV", csv],
  ])("a named field of %s may start with more refusals than the sample holds", async (_, format) => {
    const refused = range(40).map(() => ({ ...records[0], completion: `${REFUSAL} `.repeat(60) }));
    const summary = await check(format([...refused, ...records]), { ...extract, solution: "completion" });
    expect(summary).toMatchObject({ records: 52, valid: 10, invalid: 1, malformed: 41 });
  });
});

describe("tours", () => {
  const grids = tours(4).map((tour) =>
    inRows(
      tour.map((step) => step + 1),
      8,
    ),
  );
  const reply = (draft, answer) => ({
    response: `A first try:\n${draft}\nThat fails. Here is the tour:\n${answer}\nDone.`,
  });
  const all = Object.entries({ ...gridStyles, ...pathStyles });

  test.each(all)("as %s", async (_, style) => {
    const [right, wrong] = [style(grids[0]), style(swapped(grids[0]))];
    const cut = { response: `${right}\nOnce more:\n${style(grids[1]).slice(0, right.length / 2)}` };
    const replies = [reply(wrong, right), reply(right, wrong), cut, { response: REFUSAL }, reply(wrong, right)];
    const faults = faultsIn(await check(jsonLines(replies), { ...extract, kind: "tour" }));
    expect(faults).toEqual([expect.stringMatching(/^2 /), expect.stringMatching(/^3 /), "4 bad-record"]);
  });

  test("each in a style of its own", () => {
    write("tours.jsonl", jsonLines(all.map(([, style], at) => reply("a1 b3", style(grids[at % grids.length])))));
    expect(json("tour tours.jsonl --extract")).toMatchObject({ records: all.length, valid: all.length });
  });
});

describe("what the command says", () => {
  test("a finding draws the board that was taken", () => {
    const { stdout } = run(["sudoku", answers, "--extract"]);
    expect(stdout).toContain("boards taken out of prose");
    expect(stdout.replace(/[^\d\n]/g, "")).toContain(swapped(games[2][1]).at(-1).join(""));
    expect(stdout).not.toContain("--extract");
  });

  const said = (name, content, args = "") => {
    write(name, content);
    const { stdout, stderr } = run(`sudoku ${name} ${args}`.trim());
    return stdout + stderr;
  };
  const plain = games.map(([puzzle, right]) => ({ puzzle: lineFrom(puzzle), completion: lineFrom(right) }));

  test.each([
    ["the guard stops answers", "a.jsonl", jsonLines(pick(["puzzle", "completion"], withPuzzles))],
    ["they are named", "b.jsonl", jsonLines(withPuzzles), "--solution completion"],
    ["every board is in prose", "c.jsonl", jsonLines(records)],
    ["they are in a table", "d.csv", csv(records)],
    ["a few are in prose", "e.jsonl", jsonLines(plain.with(7, { ...plain[7], completion: records[7].completion }))],
  ])("--extract is hinted where %s", (_, ...input) => {
    expect(said(...input)).toContain("--extract");
  });

  test.each([
    ["an answer is wrong", "f.jsonl", jsonLines(plain.with(1, { ...plain[1], completion: plain[0].completion }))],
    ["one is cut", "g.jsonl", jsonLines(plain.with(1, { ...plain[1], completion: plain[1].completion.slice(9) }))],
    ["one is a refusal", "h.jsonl", jsonLines(plain.with(1, { ...plain[1], completion: REFUSAL }))],
    ["there are no boards", "i.jsonl", jsonLines(plain.map(() => ({ completion: REFUSAL })))],
    ["the prose is in no field", "j.txt", records[0].completion],
  ])("and not where %s", (_, ...input) => {
    expect(said(...input)).not.toContain("--extract");
  });
});

test("in another alphabet, an answer that is cut short still outranks a right draft", () => {
  const alphabet = "ABCDEFGHI";
  const [puzzle, solution] = games[0].map((rows) => rows.map((row) => row.map((cell) => alphabet[cell - 1] ?? ".")));
  const attempt = (reply) => checkSudokuAttempt(puzzle.flat().join(""), reply, { alphabet, extract: true }).correct;
  const rows = solution.map((row) => row.join(" "));
  const draft = `My draft:\n${rows.join("\n")}\n`;
  expect(
    [
      draft,
      `${draft}That was wrong, so here it is again:\n${solution
        .slice(0, 2)
        .map((row) => row.toReversed().join(" "))
        .join("\n")}`,
    ].map(attempt),
  ).toEqual([true, false]);
});

describe("a chat with both sides", () => {
  const chatOf = (...turns) => turns.map(([role, content]) => ({ role, content }));
  const [examplePuzzle, exampleSolution] = games[0].map(spaced);
  const shapes = {
    "a system message in some": (puzzle, answer, at) =>
      chatOf(...(at % 2 ? [["system", "Solve it."]] : []), ["user", puzzle], ["assistant", answer]),
    "a worked example": (puzzle, answer) =>
      chatOf(["user", examplePuzzle], ["assistant", exampleSolution], ["user", puzzle], ["assistant", answer]),
    "an example of the format": (puzzle, answer) =>
      chatOf(["user", `${puzzle}\nAnswer like this:\n${tagged(exampleSolution)}`], ["assistant", answer]),
    "a second try": (puzzle, answer) =>
      chatOf(
        ["user", puzzle],
        ["assistant", exampleSolution],
        ["user", `This is wrong:\n${exampleSolution}`],
        ["assistant", answer],
      ),
  };
  const scoreOf = (chats) => check(jsonLines(chats.map((messages) => ({ messages }))), extract);

  test.each(Object.entries(shapes))("is scored on the model's last board, with %s", async (_, shape) => {
    const chats = games
      .slice(1, 7)
      .map(([puzzle, right], at) => shape(spaced(puzzle), spaced(at === 4 ? swapped(right) : right), at));
    const { inputs, findings } = await scoreOf(chats);
    expect(inputs[0].solutions).toMatchObject([{ field: "messages.completion", correct: 5 }]);
    expect(findings.map(({ record }) => record)).toEqual([5]);
  });

  test("fails when the model always refuses", async () => {
    const chats = games.map(([puzzle]) => chatOf(["user", spaced(puzzle)], ["assistant", REFUSAL]));
    expect(await scoreOf(chats)).toMatchObject({ records: games.length, valid: 0 });
  });
});

test("reasoning is not taken for the field of answers", async () => {
  const response = (right) => [
    { type: "reasoning", summary: [{ text: spaced(right) }] },
    { type: "message", content: [{ text: REFUSAL }] },
  ];
  const records = games.map(([puzzle, right]) => ({ puzzle: lineFrom(puzzle), response: response(right) }));
  expect(await check(jsonLines(records), extract)).toMatchObject({ valid: 0, malformed: games.length });
});

test.each([
  ["So it is done.\n", "valid"],
  ["5 3 4 6 7 8 9 1 2 done\n", "wrong-length"],
])("a solution at the end of a reply, below %j, is %s with or without its puzzle", async (above, code) => {
  const [[clues, grid]] = pairs(1);
  const rows = inRows(grid.split(""), 9).map((row) => row.join(" "));
  const response = `${above}${text(rows)}That is all.`;
  const clean = JSON.stringify({ puzzle: clues, response: `Here:\n${grid}` });
  for (const puzzle of [clues, ".".repeat(81)]) {
    const summary = await check(text([clean, clean, clean, JSON.stringify({ puzzle, response })]), { extract: true });
    expect(summary.findings[0]?.code ?? "valid").toBe(code);
  }
});
