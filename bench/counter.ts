// Proving that puzzles have one solution, and doing so on more threads.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { checkSudokus, generateSudokus } from "gridcheck";
import { range } from "../src/core/lists.js";
import { formatCount } from "../src/core/words.js";
import { asText, digitLines } from "./boards.js";
import { gridcheck, shell, writeInput } from "./commands.js";
import { type Entrant, type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

function puzzleSets({ puzzles, boards }: Settings): [name: string, cells: Uint8Array][] {
  if (puzzles.length === 0)
    return [["generated puzzles", generateSudokus({ count: Math.ceil(boards / 400), seed: 5, unique: true })]];
  return puzzles.map((path) => {
    const lines = readFileSync(path, "latin1").match(/[\d.]{81}/g) ?? [];
    return [basename(path), Uint8Array.from(lines.join(""), (symbol) => Number(symbol) || 0)];
  });
}

interface Qqwing {
  setPuzzle(cells: number[]): void;
  countSolutions(): number;
}

/** It is GPL, so the project does not depend on it. It counts every solution, and gets only the first few puzzles. */
function npmSolver(cells: Uint8Array, { peers }: Settings): Entrant[] {
  let Solver: new () => Qqwing;
  try {
    Solver = createRequire(resolve(peers, "package.json"))("qqwing") as typeof Solver;
  } catch {
    return [];
  }
  const few = cells.subarray(0, 81 * 40);
  const isUnique = (line: string): boolean => {
    const solver = new Solver();
    solver.setPuzzle(Array.from(line, (symbol) => Number(symbol) || 0));
    return solver.countSolutions() === 1;
  };
  const answer = checkSudokus(few, { unique: true }).valid;
  return [
    { name: "qqwing from npm", boards: few.length / 81, answer, run: () => digitLines(few).filter(isUnique).length },
  ];
}

/** A command's start-up must not count for much, so a small set is repeated. */
const MIN_PUZZLES = 4000;

export function raceCounter(settings: Settings): Race[] {
  return puzzleSets(settings).map(([name, set]) => {
    const copies = Math.ceil(Math.min(MIN_PUZZLES, settings.boards / 400) / (set.length / 81));
    const cells = Buffer.concat(range(copies).map(() => set));
    const boards = cells.length / 81;
    const run = (): number => checkSudokus(cells, { unique: true }).valid;
    const answer = run();
    const path = writeInput("", asText("sudoku", cells), 1);
    const peers = [...npmSolver(cells, settings), ...settings.solver.map((peer) => shell(peer, path, boards, answer))];
    return race(
      `One solution or not: ${name}`,
      [...peers, { name: "gridcheck", isOurs: true, boards, run, answer }],
      settings.rounds,
    );
  });
}

export function raceThreads(settings: Settings): Race[] {
  const [name, cells] = puzzleSets(settings)[0]!;
  const times = Math.ceil(settings.boards / 5 / (cells.length / 81));
  const boards = (times * cells.length) / 81;
  const answer = times * checkSudokus(cells, { unique: true }).valid;
  const path = writeInput("", asText("sudoku", cells), times);
  const counts = range(Math.ceil(Math.log2(availableParallelism())) + 1).map((power) =>
    Math.min(2 ** power, availableParallelism()),
  );
  const entrants = counts.map((threads) =>
    gridcheck(`--threads ${threads}`, ["sudoku", path, "--unique", "--threads", String(threads)], boards, answer),
  );
  return [race(`--unique on ${formatCount(boards)} puzzles, from ${name}`, entrants, settings.rounds)];
}
