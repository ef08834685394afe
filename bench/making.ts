// Puzzle making: ratings, killers, jigsaws, other variants and orders. Every record here is valid.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { checkSudokus, generateSudokus } from "gridcheck";
import { inRows, range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { formatCount } from "../src/core/words.js";
import { designNames } from "../src/options/types.js";
import { digitLines } from "./boards.js";
import { cagesOver } from "./cages.js";
import { asFile, gridcheck, output, writeInput } from "./commands.js";
import { type Race, race } from "./race.js";
import type { Settings } from "./settings.js";
import { variantPuzzle } from "./variants.js";

const KILLERS = 200;
const JIGSAW = "112222333111122333111222333444455666445555666444555666777888889777889999777889999";

/** With no givens and one solution. */
function killers(): string[] {
  const [random, found] = [new Random(9), [] as string[]];
  for (let seed = 0; found.length < KILLERS; seed++) {
    const grid = Array.from(generateSudokus({ count: 1, seed, complete: true }));
    const cages = cagesOver(grid, random);
    if (checkSudokus(new Uint8Array(81), { cages, unique: true }).valid)
      found.push(JSON.stringify({ cages, solution: grid.join("") }));
  }
  return found;
}

export function raceMaking({ boards, rounds, variants }: Settings): Race[] {
  function time(title: string, args: string, header: string, lines: readonly string[], wanted: number): Race {
    const copies = Math.ceil(wanted / lines.length);
    const command = [...args.split(" "), writeInput(header, asFile(lines), copies)];
    const count = copies * lines.length;
    return race(`${title}, ${formatCount(count)} records`, [gridcheck("gridcheck", command, count, count)], rounds);
  }
  function order(flags: string, count: number): Race {
    const args = ["dist/cli.cjs", ...`generate sudoku --seed 1 --count ${count} ${flags}`.split(" ")];
    const run = (): number => new Set(output(process.execPath, args).stdout.trim().split("\n")).size;
    return race(
      `generate ${flags}, ${formatCount(count)} puzzles`,
      [{ name: "gridcheck", boards: count, answer: count, isOurs: true, run }],
      rounds,
    );
  }

  const rated = (difficulty: "0-4.9" | "diabolical"): string[] =>
    digitLines(generateSudokus({ count: 1000, seed: 9, difficulty }));
  const caged = killers();
  const random = new Random(9);
  const mixed = range(Math.min(KILLERS, Math.ceil(boards / 1000))).map((seed) => variantPuzzle(seed, random));
  const jigsaws = inRows(digitLines(generateSudokus({ count: 200, seed: 9, regions: JIGSAW, withSolution: true })), 2);
  return [
    time("--rate below 5.0", "sudoku --rate", "", rated("0-4.9"), boards / 20),
    time("--rate from 5.0", "sudoku --rate", "", rated("diabolical"), boards / 200),
    time("Killers with no givens, --unique", "sudoku --unique", "", caged, boards / 1000),
    time("Thermometers, arrows, lines and dots, --unique", "sudoku --unique", "", mixed, boards / 1000),
    ...variants.map((path) =>
      time(
        `${basename(path)}, --unique on one thread`,
        "sudoku --unique --threads 1",
        "",
        readFileSync(path, "latin1").trim().split("\n"),
        1,
      ),
    ),
    time(
      "Jigsaws with their maps and solutions",
      "sudoku",
      "puzzle,solution,regions\n",
      jigsaws.map((pair) => `${pair.join()},${JIGSAW}`),
      boards / 10,
    ),
    order("--difficulty hard --pattern rotate180", Math.ceil(boards / 1000)),
    ...designNames.map((name) => order(`--make ${name}`, Math.ceil(boards / 4000))),
  ];
}
