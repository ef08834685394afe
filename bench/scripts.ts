// What someone might write for one file, in place of using a checker. Each script knows its file's layout, trusts it, says
// nothing of why a record is wrong, and prints how many are right. Usage: node scripts.js NAME PATH...
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const BOXES = Array.from({ length: 81 }, (_, cell) => 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3));
const [rows, columns, boxes] = [new Uint16Array(9), new Uint16Array(9), new Uint16Array(9)];

function breaksNoRule(cells: string): boolean {
  for (const house of [rows, columns, boxes]) house.fill(0);
  for (let cell = 0; cell < 81; cell++) {
    const code = cells.charCodeAt(cell);
    if (code < 49) continue;
    const bit = 1 << (code - 49);
    const row = Math.floor(cell / 9);
    if ((rows[row]! | columns[cell % 9]! | boxes[BOXES[cell]!]!) & bit) return false;
    rows[row]! |= bit;
    columns[cell % 9]! |= bit;
    boxes[BOXES[cell]!]! |= bit;
  }
  return cells.length === 81;
}

function isSolution(answer: string, puzzle?: string): boolean {
  for (let cell = 0; puzzle && cell < 81; cell++)
    if (puzzle[cell]! > "0" && puzzle[cell] !== answer[cell]) return false;
  return /^[1-9]+$/.test(answer) && breaksNoRule(answer);
}

function textOf(path: string): string {
  return readFileSync(path, "latin1");
}

function linesOf(path: string): string[] {
  return textOf(path).split("\n").slice(0, -1);
}

function csvOf(path: string): string[][] {
  return linesOf(path)
    .slice(1)
    .map((line) => line.split(","));
}

function gridsIn(text: string): string[] {
  return (text.match(/^(?:\d(?: \d){8}\n){9}/gm) ?? []).map((grid) => grid.replace(/\s/g, ""));
}

const scripts: Record<string, (path: string, other: string) => boolean[]> = {
  extract: (path) =>
    linesOf(path).map((line) => {
      const { puzzle, completion } = JSON.parse(line) as { puzzle: string; completion: string };
      return isSolution(gridsIn(completion).at(-1)!, puzzle);
    }),
  log: (path) => gridsIn(textOf(path)).map(breaksNoRule),
  ruled: (path) =>
    textOf(path)
      .split("\n\n")
      .slice(0, -1)
      .map((grid) => breaksNoRule(grid.replace(/\| (.) (.) (.) (?:\|(?:\n|$))?/g, "$1$2$3"))),
  folder: (path) => readdirSync(path).map((name) => breaksNoRule(textOf(`${path}/${name}`).replace(/\s/g, ""))),
  killers: (path) =>
    linesOf(path).map((line) => {
      const { cages, solution } = JSON.parse(line) as { cages: { sum: number; cells: number[] }[]; solution: string };
      const left = cages.map(({ sum, cells }) => cells.reduce((rest, cell) => rest - Number(solution[cell]), sum));
      return isSolution(solution) && !left.some(Boolean);
    }),
  table(path) {
    const seen = new Set<string>();
    return csvOf(path).map((row) => seen.size < seen.add(row.slice(0, 3).join().toLowerCase()).size);
  },
  join(path, other) {
    const answers = new Map(csvOf(other) as [string, string][]);
    return csvOf(path).map(([id, puzzle]) => isSolution(answers.get(id!)!, puzzle));
  },
  keep(path, output) {
    const records = csvOf(path);
    const verdicts = records.map(([, puzzle]) => breaksNoRule(puzzle!));
    writeFileSync(output, records.map(([id], at) => `${at + 1},${verdicts[at]},${id}\n`).join(""));
    return verdicts;
  },
};

const [name = "", path = "", other = ""] = process.argv.slice(2);
console.log(scripts[name]!(path, other).filter(Boolean).length);
