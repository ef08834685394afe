// A report explains failures from the cells that were judged. The terminal reads each record again.
import { expect, test } from "vitest";
import { lines, pairs, spoil, text, tours } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { run, write, read } = workspace();
const solved = pairs(60, { clues: 30 });
const mistakes = [
  ([puzzle, solution]) => [puzzle, solution],
  ([puzzle, solution]) => [spoil(puzzle), solution],
  ([puzzle, solution]) => [puzzle, spoil(solution)],
  ([puzzle, solution]) => [puzzle, `.${solution.slice(1)}`],
  ([puzzle]) => [puzzle, solved[0][1]],
  ([puzzle, solution]) => [puzzle, solution.slice(3)],
];
const asJson = (boards) => boards.map((board) => JSON.stringify(board));

test.each([
  ["lines", "sudoku", lines(60, { corrupt: 0.5 })],
  ["searches", "sudoku --unique --distinct", [...lines(30, { clues: 24 }), ...lines(9, { clues: 24 })]],
  ["pairs", "sudoku", ["puzzle,solution", ...solved.map((pair, at) => mistakes[at % mistakes.length](pair).join())]],
  ["tours", "tour --closed", asJson(tours(60, [8, 8], { corrupt: 0.5 }))],
  ["large tours", "tour", asJson(tours(20, [20, 20], { corrupt: 0.5 }))],
])("a report and the terminal say the same of %s", (_, command, records) => {
  write("in.txt", text(records));
  const shown = run(`${command} in.txt --show 1000`).stdout.match(/^in\.txt:\d+: .*/gm);
  run(`${command} in.txt --quiet --report report.jsonl`);
  const reported = read("report.jsonl").trimEnd().split("\n").map(JSON.parse);
  expect(shown.length).toBeGreaterThan(3);
  expect(
    reported.map(({ line, code, field, message }) =>
      [`in.txt:${line}`, code, field, message].filter(Boolean).join(": "),
    ),
  ).toEqual(shown);
});

test.each(["plain", 'a "quote" and a \\', "caf\xe9 \u{1f600}", "\x1b[31m\x7f\x9b\u202e\n"])(
  "a finding is one line of JSON, safe for a terminal, with the name %j",
  (name) => {
    write(name, text(lines(1).map(spoil)));
    const { stdout } = run(["sudoku", name, "--quiet", "--report", "-"]);
    expect(stdout).toMatch(/^[^\p{Cc}\u202e]+\n$/u);
    expect(JSON.parse(stdout)).toMatchObject({ input: name, line: 1, record: 1, code: "duplicate-digit" });
  },
);
