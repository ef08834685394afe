// Checking Parquet files of pairs, beside the time that pyarrow takes only to read them.
import { generateSudokus } from "gridcheck";
import { inRows } from "../src/core/lists.js";
import { formatCount } from "../src/core/words.js";
import { digitLines } from "./boards.js";
import { asFile, inScratch, oneThreadAndAll, output, writeInput } from "./commands.js";
import { type Entrant, type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

const PEER = "bench/pyarrow_peer.py";

/** Its time is taken inside Python, and leaves out the start of that and the imports. */
function pyarrow(python: string, path: string, rows: number): Entrant {
  let milliseconds = NaN;
  const run = (): number => {
    const [took, read] = output(python, [PEER, "read", path]).stdout.split(" ").map(Number);
    milliseconds = took!;
    return read!;
  };
  return { name: "pyarrow, reading alone", boards: rows, answer: rows, run, ownTime: () => milliseconds };
}

export function raceParquet({ boards, rounds, python }: Settings): Race[] {
  if (output(python, ["-c", "import numpy, pyarrow"]).status !== 0) {
    console.log(`\n${python} has no pyarrow, which writes the Parquet files, so they are left out.`);
    return [];
  }
  const count = 10 * Math.ceil(boards / 20);
  const pairs = inRows(digitLines(generateSudokus({ count, seed: 10, withSolution: true })), 2);
  const lines = asFile(pairs.map((pair) => pair.join().replaceAll(".", "0")));
  output(python, [PEER, "write", writeInput("puzzle,solution\n", lines, 1), inScratch("")]);
  const files = [
    ["snappy", "strings in Snappy, one row group", count],
    ["zstd", "strings in zstd, row groups of 1,000", count],
    ["lists", "lists of int64, one row group", (3 * count) / 10],
  ] as const;
  return files.map(([name, title, rows]) => {
    const path = inScratch(`${name}.parquet`);
    const entrants = [...oneThreadAndAll(["sudoku", path], rows, rows), pyarrow(python, path, rows)];
    return race(`Parquet, ${formatCount(rows)} pairs: ${title}`, entrants, rounds);
  });
}
