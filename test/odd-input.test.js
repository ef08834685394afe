// Work stays bounded on odd input. The heap given here is a fraction of what keeping any of it would take.
import { expect, test } from "vitest";
import { lines, pairs, text } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { run, write } = workspace();
const [board] = lines(1);
const grids = `${text(board.match(/.{9}/g))}\n`.repeat(1000);
const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=128" };

test.each([
  ["blank lines between grids", () => grids + "\n".repeat(17e6) + grids, 0, /2,000 valid/],
  ["blank lines between lines", () => text([board, board, board]) + "\r\n".repeat(9e6) + board, 0, /4 valid/],
  ["a log between grids", () => grids + "solver: 3 left to try\n".repeat(2e5) + grids, 0, /2,000 valid/],
  ["comments between lines", () => text(lines(999)) + "# still thinking\n".repeat(1e6) + board, 0, /1,000 valid/],
  ["one long line of cells", () => `${"1,".repeat(7e6)}\n`, 2, /more fields than the limit/],
  ["a long line of cells after others", () => `${text(lines(999))}${"1,".repeat(7e6)}\n`, 1, /1 malformed/],
  ["brackets in a note", () => `puzzle,note\n${board},${"[,".repeat(3e5)}${"]".repeat(3e5)}x\n`, 0, /1 valid/],
  ["a row of many tabs", () => `${text(lines(9))},${"\t".repeat(999)}x\n`, 1, /1 malformed/],
  ["nothing but prose", () => "Nothing in this line is a board.\n".repeat(6e5), 2, /no records/],
])("%s", (_, content, status, said) => {
  write("odd", content());
  const result = run("sudoku odd", { env });
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(said)]);
});

test.each([
  ["puzzle", 1],
  ["solution", 1],
  ["cages", 1],
  ["extra", 0],
])("a key named toString within %s is a key like any other", (key, status) => {
  const [[puzzle, solution]] = pairs(1);
  const check = (name) => {
    const odd = { puzzle, solution, [key]: [{ [name]: 1.5 }, 2, 3, 4, 5] };
    write("keys.jsonl", text([{ puzzle, solution }, odd].map((each) => JSON.stringify(each))));
    return run("sudoku keys.jsonl --quiet").status;
  };
  expect([check("toString"), check("other")]).toEqual([status, status]);
});
