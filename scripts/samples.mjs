// Writes data/ with the project's own generator.
import { execFileSync } from "node:child_process";

const samples = {
  "puzzles.txt": "sudoku --count 200 --seed 1 --unique --corrupt 0.025",
  "pairs.csv": "sudoku --count 100 --seed 2 --unique --clues 32 --with-solution --corrupt 0.03",
  "grids-16x16.txt": "sudoku --count 4 --seed 3 --size 16 --to grid --corrupt 0.25",
  "puzzles.npy": "sudoku --count 100 --seed 4 --to npy --corrupt 0.05",
  "tours.jsonl": "tour --count 100 --seed 5 --corrupt 0.03",
};

for (const [name, options] of Object.entries(samples)) {
  execFileSync(process.execPath, ["dist/cli.cjs", "generate", ...options.split(" "), "-o", `data/${name}`], {
    stdio: "inherit",
  });
}
