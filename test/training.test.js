// Pairs for trainers, their copies, and the reward function.
import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { inRows } from "../src/core/lists.js";
import { lines, pairs, spoil, text, tours } from "./support/boards.js";
import { binary, EXIT_AT_ONCE, isInstalled, workspace } from "./support/command.js";
import { csv, jsonl, parsed } from "./support/models.js";
import { boardsIn } from "./support/streams.js";

const { run, json, write, read, shell, path, folder } = workspace();
const python = process.env.PYTHON ?? "python3";
const games = pairs(30, { unique: true }).map(([question, answer], at) => ({ id: `q${at}`, question, answer }));
write("in.csv", csv(games));

describe("pairs", () => {
  test.each(["csv", "parquet", "npz"])("as %s are read back whole, from convert and generate", (format) => {
    expect(run(`convert sudoku in.csv -o out.${format}`).status).toBe(0);
    expect(run(`convert sudoku out.${format} --to csv`).stdout).toBe(
      text(["puzzle,solution", ...games.map(({ question, answer }) => `${question},${answer}`)]),
    );
    const generate = "generate sudoku --count 70000 --size 4 --seed 1 --with-solution";
    run(`${generate} --to ${format} -o made`);
    expect(run("convert sudoku made --to line --with-solution").stdout === run(generate).stdout).toBe(true);
  });

  test.each(["csv", "parquet"])("as %s keep fields, and tours of any shape", async (format) => {
    run(`convert sudoku in.csv --keep id --augment 1 -o out.${format}`);
    run(`sudoku out.${format} --keep id --results rows.jsonl`);
    expect(parsed(read("rows.jsonl")).map(({ id }) => id)).toEqual(games.flatMap(({ id }) => [id, id]));
    const boards = tours(3, [3, 4]);
    boards[1][0] = 10;
    write("tours.jsonl", jsonl(boards.map((board) => inRows(board, 4))));
    run(`convert tour tours.jsonl -o out.${format}`);
    expect(await boardsIn(read(`out.${format}`, null), { kind: "tour", size: [3, 4], form: "grid" })).toEqual(boards);
  });

  test.skipIf(!isInstalled(`${python} -c "import pandas, pyarrow"`))("are what pandas and NumPy load", () => {
    for (const args of ["--keep id -o out.parquet", "-o out.npz"]) run(`convert sudoku in.csv ${args}`);
    const script = `import numpy, pandas; arrays = numpy.load('out.npz'); print(*pandas.read_parquet('out.parquet').iloc[-1], arrays['inputs'].shape, *arrays['labels'][-1], sep='')`;
    const { id, question, answer } = games.at(-1);
    expect(shell(`${python} -c "${script}${EXIT_AT_ONCE}"`).stdout).toBe(
      `${question}${answer}${id}(30, 81)${answer}\n`,
    );
  });

  test("a record that cannot be read is named, and takes its fields with it", () => {
    write("odd.csv", csv(games.slice(0, 3).with(1, { ...games[1], answer: "none" })));
    const { status, stdout, stderr } = run("convert sudoku odd.csv --to csv --keep id");
    expect([status, stdout.match(/q\d/g)]).toEqual([1, ["q0", "q2"]]);
    expect(stderr).toMatch(/odd.csv:3: wrong-length.*not written/);
  });

  write("bare.txt", text(lines(3)));
  write("two.csv", csv(games.map((game) => ({ ...game, guess: game.answer }))));
  write("lists.jsonl", jsonl(games.map(({ question, answer }) => ({ question, answers: [answer, answer] }))));
  write("six.txt", text(lines(5, { size: 6, box: [3, 2], complete: true })));
  test.each([
    ["two.csv --to csv", /--solution NAME/],
    ["bare.txt --to line --with-solution", /has no solutions/],
    ["in.csv bare.txt --to npz", /only one of/],
    ["lists.jsonl --to csv", /several answers/],
    ["in.csv --to npz --keep id", /no room for --keep/],
    ["in.csv --to csv --seed 1", /--augment/],
    ["six.txt --to line --augment 1", /--box/],
  ])("convert sudoku %s is refused", (args, reason) => {
    expect(run(`convert sudoku ${args} -o refused`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
  });
});

describe("copies", () => {
  test.each([
    ["sudoku", "--unique --with-solution", "--with-solution", "--symmetry"],
    ["sudoku", "--box 3x2 --with-solution", "--with-solution --box 3x2", "--box 3x2 --symmetry"],
    ["sudoku", "--size 7", "", ""],
    ["sudoku", "--size 16", "", ""],
    ["tour", "--size 6", "", "--start any --symmetry"],
    ["tour", "--size 5x8", "", "--start any --symmetry"],
    ["tour", "--size 18", "", "--start any --symmetry"],
  ])("of %s %s are the same on both engines, valid, and all different", (kind, made, flags, checked) => {
    const words = (line) => line.split(" ").filter(Boolean);
    run(words(`generate ${kind} --count 5 --seed 1 ${made} -o base.txt`));
    const copies = (more) => run(words(`convert ${kind} base.txt --to line --augment 7 ${flags} ${more}`)).stdout;
    write("more.txt", copies("--seed 1"));
    expect(copies("--seed 1 --engine ts")).toBe(read("more.txt"));
    expect(copies("--seed 2")).not.toBe(read("more.txt"));
    expect(json(words(`${kind} more.txt --distinct ${checked.replace("--symmetry", "")}`)).valid).toBe(40);
    if (checked) expect(json(words(`${kind} more.txt --distinct ${checked}`)).valid).toBe(5);
  });

  test("follow their record however many they are, and a wrong board stays wrong", () => {
    const boards = [games[0].question, spoil(games[1].question)];
    write("two.txt", text(boards));
    const { stdout } = run("convert sudoku two.txt --to line --augment 30000 --seed 1");
    expect([0, 30_001].map((at) => stdout.split("\n")[at])).toEqual(boards);
    expect(json("sudoku --distinct", { input: stdout })).toMatchObject({
      valid: 30_001,
      codes: { "duplicate-digit": 30_001 },
    });
  });
});

test.skipIf(!isInstalled("command -v python3"))(
  "the reward function takes a batch of any length, and of mixed sizes",
  () => {
    symlinkSync(binary, path("gridcheck"));
    const [[small, solved]] = pairs(1, { size: 4 });
    const [{ question, answer }] = games;
    const script = `
from reward import sudoku_reward
rows = [("${question}", "${answer}", [{"role": "assistant", "content": "So: ${answer}"}]), ("${small}", "${solved}", "No idea.")] * 5000
puzzle, solution, completions = zip(*rows)
for known in [solution, None]:
    rewards = sudoku_reward(prompts=puzzle, completions=completions, completion_ids=[], puzzle=puzzle, solution=known)
    print(rewards[:2], sum(rewards))`;
    const env = {
      ...process.env,
      PATH: `${folder}:${process.env.PATH}`,
      PYTHONPATH: resolve("examples"),
      PYTHONDONTWRITEBYTECODE: "1",
    };
    expect(shell("python3 -", { input: script, env })).toMatchObject({
      stdout: "[1.0, 0.0] 5000.0\n".repeat(2),
      stderr: "",
    });
  },
);
