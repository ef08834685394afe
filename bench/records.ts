// The files that model builders and app makers have, each beside a script that reads only that file. Every record is valid.
import { mkdirSync, writeFileSync } from "node:fs";
import { inRows, range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { formatCount } from "../src/core/words.js";
import { generateSudokus } from "../src/index.js";
import { digitLines } from "./boards.js";
import { cagesOver } from "./cages.js";
import { asFile, gridcheck, inScratch, shell, writeInput } from "./commands.js";
import { type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

const BLOCK = 20_000;

function rowsOf(line: string): string[] {
  return inRows(line.split(""), 9).map((row) => row.join(" "));
}

function ruled(puzzle: string): string {
  const rows = rowsOf(puzzle.replaceAll("0", " ")).map((row) =>
    row.replace(/(.{5}) (.{5}) (.{5})/, "| $1 | $2 | $3 |"),
  );
  return `${rows.join("\n")}\n`;
}

function thought(at: number): string {
  return `Box ${1 + (at % 9)} has ${["one place", "just one cell", "no other room"][at % 3]} for a ${1 + (at % 8)}, so I write it in and go on.`;
}

export function raceRecords({ boards, rounds }: Settings): Race[] {
  const cells = generateSudokus({ count: BLOCK, seed: 8, withSolution: true });
  const pairs = inRows(digitLines(cells), 2).map((pair) => pair.map((line) => line.replaceAll(".", "0")));
  const [many, some, few] = [2, 20, 200].map((share) => range(Math.ceil(boards / share))) as [
    number[],
    number[],
    number[],
  ];
  const [puzzleAt, solutionAt] = [(at: number) => pairs[at % BLOCK]![0]!, (at: number) => pairs[at % BLOCK]![1]!];
  const saved = (lines: readonly string[], header = "", name?: string): string =>
    writeInput(header, asFile(lines), 1, name);

  function time(title: string, count: number, args: readonly string[], ...script: string[]): Race {
    const peer = shell(`a script=${process.execPath} build/bench/scripts.js ${script.join(" ")}`, "", count, count);
    return race(`${title}, ${formatCount(count)} records`, [gridcheck("gridcheck", args, count, count), peer], rounds);
  }
  function timeText(title: string, script: string, lines: readonly string[], ...flags: string[]): Race {
    const path = saved(lines);
    return time(title, lines.length, ["sudoku", path, ...flags], script, path);
  }

  const random = new Random(8);
  const killers = range(BLOCK).map((at) =>
    JSON.stringify({ cages: cagesOver(Array.from(solutionAt(at), Number), random), solution: solutionAt(at) }),
  );
  const reply = (at: number): string => {
    const thoughts = range(15).map((step) => thought(at + step));
    return `${thoughts.join(" ")}\n${rowsOf(solutionAt(at)).join("\n")}\nThat is all.`;
  };
  const entry = (at: number): string =>
    [`INFO ${thought(at).slice(0, 30 + (at % 30))}`, ...rowsOf(puzzleAt(at)), `took ${at % 900} ms`].join("\n");
  const races = [
    timeText(
      "--extract from 1 KB of prose",
      "extract",
      some.map((at) => JSON.stringify({ puzzle: puzzleAt(at), completion: reply(at) })),
      "--extract",
    ),
    timeText("Grids in a log", "log", some.map(entry)),
    timeText(
      "Ruled grids with spaces for blanks",
      "ruled",
      some.map((at) => ruled(puzzleAt(at))),
    ),
    timeText(
      "Killers with their solutions",
      "killers",
      some.map((at) => killers[at % BLOCK]!),
    ),
  ];

  const folder = inScratch("folder");
  mkdirSync(folder);
  for (const at of few) writeFileSync(`${folder}/${at}.txt`, asFile(rowsOf(puzzleAt(at))));
  const bookings = many.map(
    (at) => `Day ${Math.floor(at / 400)},${Math.floor(at / 50) % 8},Teacher ${(at * 7) % 50},Room ${at % 50}`,
  );
  const table = saved(bookings, "day,period,teacher,room\n");
  const puzzles = saved(
    many.map((at) => `p${at},${puzzleAt(at)}`),
    "id,puzzle\n",
    "puzzles",
  );
  const answers = saved(
    random.order(many.length).map((at) => `p${at},${solutionAt(at)}`),
    "id,answer\n",
    "answers",
  );
  const results = inScratch("results.csv");
  return [
    ...races,
    time("A folder with a file for each grid", few.length, ["sudoku", folder], "folder", folder),
    time("A table", many.length, ["table", table, "--key", "day,period,teacher"], "table", table),
    time(
      "--join, shuffled",
      many.length,
      ["sudoku", puzzles, "--solution-file", answers, "--join", "id"],
      "join",
      puzzles,
      answers,
    ),
    time(
      "--keep id, to CSV",
      many.length,
      ["sudoku", puzzles, "--keep", "id", "--results", results],
      "keep",
      puzzles,
      results,
    ),
  ];
}
