// Scoring: results in each format, answers in another file or in prose, samples and logits.
import { generateSudokus } from "gridcheck";
import { inRows, range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { formatCount } from "../src/core/words.js";
import { byteString } from "../src/io/bytes.js";
import { npyHeader } from "../src/read/npy/header.js";
import { digitLines } from "./boards.js";
import { asFile, gridcheck, inScratch, writeInput } from "./commands.js";
import { type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

const BLOCK = 20_000;

/** It changes a clue, so the reasoning above it must be searched for a board that it restates. */
function wrongInProse(solution: string): string {
  const rows = inRows(solution.split("").reverse(), 9).map((row) => row.join(" "));
  return `${"I look for a cell that only one digit fits, and fill it in. ".repeat(14)}\n${rows[0]}\nSo:\n${rows.join("\n")}`;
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

  const aligned = Math.ceil(copies / 5);
  const column = (at: number): string =>
    writeInput("", asFile(pairs.map((pair) => pair[at]!)), aligned, `column ${at}`);
  const apart = time("Answers in another file", column(0), aligned * BLOCK, {
    "by position": ["--solution-file", column(1)],
  });

  const replies = pairs.map(([puzzle, solution]) => JSON.stringify({ puzzle, completion: wrongInProse(solution!) }));
  const args = ["sudoku", writeInput("", asFile(replies), 1), "--extract"];
  const prose = race(
    `Wrong answers in 1 KB of prose, ${formatCount(BLOCK)} records`,
    [gridcheck("--extract", args, BLOCK, 0)],
    rounds,
  );

  const lists = pairs.map(([puzzle, solution]) => JSON.stringify({ puzzle, responses: Array(8).fill(solution) }));
  const samples = time("Lists of eight answers", writeInput("", asFile(lists), 5), 5 * BLOCK, {
    "pass@k": [],
    "--by clues": ["--by", "clues"],
  });

  const logits = new Float32Array(BLOCK * 81 * 9);
  const random = new Random(8);
  logits.forEach((_, at) => (logits[at] = random.fraction()));
  pairs.forEach(([, solution], board) =>
    range(81).forEach((cell) => (logits[9 * (81 * board + cell) + Number(solution![cell]) - 1] = 2)),
  );
  const header = byteString(npyHeader({ description: "<f4", dimensions: [10 * BLOCK, 81, 9] }));
  const classes = time("Logits as float32", writeInput(header, new Uint8Array(logits.buffer), 10), 10 * BLOCK, {
    "the largest class": [],
  });
  return [results, apart, prose, samples, classes];
}
