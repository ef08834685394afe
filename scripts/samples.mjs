// Writes data/ with the project's own generator.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { generateSudokus } from "gridcheck";

const samples = {
  "puzzles.txt": "sudoku --count 200 --seed 1 --unique --corrupt 0.025",
  "pairs.csv": "sudoku --count 100 --seed 2 --unique --clues 32 --with-solution --corrupt 0.03",
  "grids-16x16.txt": "sudoku --count 4 --seed 3 --size 16 --to grid --corrupt 0.25",
  "puzzles.npy": "sudoku --count 100 --seed 4 --to npy --corrupt 0.05",
  "one-puzzle.txt": "sudoku --count 1 --seed 13 --difficulty 2.6-4.2 --pattern rotate180 --to grid",
  "link.txt": "sudoku --count 1 --seed 14 --make thermo --to link",
  "tours.jsonl": "tour --count 100 --seed 5 --corrupt 0.03",
};

for (const [name, options] of Object.entries(samples)) {
  execFileSync(process.execPath, ["dist/cli.cjs", "generate", ...options.split(" "), "-o", `data/${name}`], {
    stdio: "inherit",
  });
}

// The answers of two made-up models: one sometimes swaps two digits, and the other often gives up or guesses.
const digits = generateSudokus({ count: 100, seed: 6, unique: true, clues: 32, withSolution: true }).join("");
const games = Array.from(digits.matchAll(/.{162}/g), ([pair], at) => {
  const [puzzle, solution] = [pair.slice(0, 81), pair.slice(81)];
  const swapped = solution.replace(/(.)(.)$/, "$2$1");
  const guessed = puzzle.replace(/0/g, (_, cell) => (cell < 45 ? solution.charAt(cell) : "5"));
  const hasty = at % 10 === 3 ? "no idea" : at % 4 === 0 ? guessed : solution;
  return [`p${at + 1}`, puzzle, solution, at % 12 === 8 ? swapped : solution, hasty].join();
});
writeFileSync("data/models.csv", `id,puzzle,solution,careful,hasty\n${games.join("\n")}\n`);

// Four answers to each puzzle from a made-up model, which slips more often the harder the puzzle is.
const sampled = /** @type {const} */ (["easy", "medium", "hard"]).flatMap((difficulty, level) => {
  const made = generateSudokus({ count: 10, seed: 12, difficulty, withSolution: true }).join("");
  return Array.from(made.matchAll(/.{162}/g), ([pair], at) => {
    const solution = pair.slice(81);
    const slipped = (/** @type {number} */ sample) => solution.replace(new RegExp(`(.)(.)(?=.{${sample}}$)`), "$2$1");
    const responses = [0, 1, 2, 3].map((sample) =>
      (at * 7 + sample * 2) % 11 < 1 + 4 * level ? slipped(sample) : solution,
    );
    return JSON.stringify({
      id: 10 * level + at + 1,
      source: at % 3 ? "book" : "app",
      puzzle: pair.slice(0, 81),
      responses,
    });
  });
});
writeFileSync("data/samples.jsonl", `${sampled.join("\n")}\n`);

// Killers whose cages are upright pairs and triples. The first has a wrong sum.
const killers = [7, 8, 9].map((seed, at) => {
  const grid = generateSudokus({ count: 1, seed, size: 6, complete: true });
  const cages = [...grid.keys()].flatMap((cell) => {
    const height = 2 + (((cell % 6) + at) % 2);
    const cells = Array.from({ length: height }, (_, down) => cell + 6 * down);
    return Math.floor(cell / 6) % height === 0
      ? { sum: cells.reduce((sum, each) => sum + Number(grid[each]), 0), cells }
      : [];
  });
  const pair = generateSudokus({ count: 1, seed, size: 6, cages, unique: true, withSolution: true }).join("");
  if (at === 0) for (const cage of cages.slice(2, 3)) cage.sum++;
  return JSON.stringify({ puzzle: pair.slice(0, 36), solution: pair.slice(36), cages });
});
writeFileSync("data/killers.jsonl", `${killers.join("\n")}\n`);

// A thermometer, an arrow and a dot, each with a puzzle of its own. The first solution has its thermometer backwards.
const variants = [
  { thermometer: [{ lines: [["R1C2", "R1C3", "R1C4", "R2C4"]] }], antiking: true },
  { arrow: [{ cells: ["R3C3"], lines: [["R3C3", "R4C4", "R4C5"]] }] },
  { ratio: [{ cells: ["R5C1", "R6C1"] }], renban: [{ lines: [["R2C2", "R3C2", "R4C2"]] }] },
].map((rules, at) => {
  const pair = generateSudokus({ count: 1, seed: 11, size: 6, rules, unique: true, withSolution: true }).join("");
  rules.thermometer?.forEach(({ lines }) => lines.forEach((line) => line.reverse()));
  const puzzle = at === 0 ? "0".repeat(36) : pair.slice(0, 36);
  return JSON.stringify({ puzzle, solution: pair.slice(36), ...rules });
});
writeFileSync("data/variants.jsonl", `${variants.join("\n")}\n`);

// A Latin square gives each class its teacher in each period. One teacher is then booked twice.
const teachers = generateSudokus({ count: 1, seed: 10, size: 4, variants: ["latin"], complete: true });
teachers.copyWithin(3, 0, 1);
const templates = Array.from(teachers, (teacher, at) =>
  [at < 8 ? "Mon" : "Tue", 1 + ((at >> 2) % 2), `7${"ABCD"[at % 4]}`, `T${teacher}`, `R${1 + (at % 4)}`].join(),
);
writeFileSync("data/timetable.csv", `Day,Period,Class,Teacher,Room\n${templates.join("\n")}\n`);
