// Scoring: results in each format, a join, and answers in prose. Every answer here is right.
import { generateSudokus } from "gridcheck";
import { inRows, range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { formatCount } from "../src/core/words.js";
import { digitLines } from "./boards.js";
import { asFile, gridcheck, inScratch, writeInput } from "./commands.js";
import { type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

const BLOCK = 20_000;

function inProse(solution: string): string {
  const rows = inRows(solution.split(""), 9).map((row) => row.join(" "));
  return `${"I look for a cell that only one digit fits, and fill it in. ".repeat(14)}So:\n${rows.join("\n")}`;
}

export function raceScoring({ boards, rounds }: Settings): Race[] {
  const pairs = inRows(digitLines(generateSudokus({ count: BLOCK, seed: 8, withSolution: true })), 2);
  function time(title: string, path: string, count: number, variants: Record<string, string[]>): Race {
    const entrants = Object.entries(variants).map(([name, args]) =>
      gridcheck(name, ["sudoku", path, ...args], count, count),
    );
    return race(`${title}, ${formatCount(count)} records`, entrants, rounds);
  }

  const copies = Math.ceil((2.5 * boards) / BLOCK);
  const table = writeInput("puzzle,solution\n", asFile(pairs.map(String)), copies);
  const results = time("Results", table, copies * BLOCK, {
    none: [],
    ...Object.fromEntries(
      ["npy", "csv", "jsonl", "parquet"].map((ending) => [ending, ["--results", inScratch(`results.${ending}`)]]),
    ),
  });

  const ids = range(Math.ceil(boards / 2));
  const withIds = (name: string, column: number, order: readonly number[]): string =>
    writeInput(`id,${name}\n`, asFile(order.map((id) => `${id},${pairs[id % BLOCK]![column]}`)), 1, name);
  const join = time("Answers in another file", withIds("puzzle", 0, ids), ids.length, {
    "by position": ["--solution-file", withIds("solution", 1, ids)],
    "--join, shuffled": ["--solution-file", withIds("answer", 1, new Random(8).order(ids.length)), "--join", "id"],
  });

  const replies = pairs.map(([puzzle, solution]) => JSON.stringify({ puzzle, completion: inProse(solution!) }));
  const prose = time("Answers in 1 KB of prose", writeInput("", asFile(replies), 1), BLOCK, {
    "--extract": ["--extract"],
  });
  return [results, join, prose];
}
