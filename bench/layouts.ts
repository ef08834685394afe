// Other layouts and other checks, the slow ones included. Every board here is valid.
import { gzipSync } from "node:zlib";
import { generateSudokus, generateTours } from "gridcheck";
import { inRows, range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { formatCount } from "../src/core/words.js";
import { digitLines } from "./boards.js";
import { gridcheck, writeInput } from "./commands.js";
import { type Race, race } from "./race.js";
import type { Settings } from "./settings.js";

const BLOCK = 20_000;

function asFile<Board>(boards: readonly Board[], write: (board: Board) => string): Buffer {
  return Buffer.from(boards.map((board) => `${write(board)}\n`).join(""));
}

function algebraic(square: number): string {
  return `${"abcdefgh"[square % 8]}${8 - (square >> 3)}`;
}

/** Each line many times over, with its digits renamed at random. A few may come out the same. */
function renamed(lines: readonly string[], times: number): string[] {
  const random = new Random(7);
  return range(times).flatMap(() => {
    const names = random.order(9).map((digit) => digit + 1);
    return lines.map((line) => line.replace(/\d/g, (digit) => String(names[Number(digit) - 1])));
  });
}

export function raceLayouts({ boards, rounds }: Settings): Race[] {
  const cells = generateSudokus({ count: BLOCK, seed: 6 });
  const [lists, lines] = [inRows(cells, 81), digitLines(cells)];
  const paths = inRows(generateTours({ count: BLOCK, seed: 6, form: "path" }), 64);
  const times = Math.ceil(boards / BLOCK);
  const few = Math.ceil(times / 10);

  function time(
    title: string,
    args: string,
    block: Uint8Array,
    copies: number,
    count = copies * BLOCK,
    valid = count,
  ): Race {
    const command = [...args.split(" "), writeInput("", block, copies)];
    return race(`${title}, ${formatCount(count)} boards`, [gridcheck("gridcheck", command, count, valid)], rounds);
  }
  const grid = (board: number[]): string =>
    inRows(board, 9)
      .map((row) => `${row.join(" ")}\n`)
      .join("");
  const varied = renamed(lines, times);
  return [
    time(
      "One cell a column",
      "sudoku",
      asFile(lists, (board) => board.join()),
      times,
    ),
    time(
      "JSON Lines",
      "sudoku",
      asFile(lists, (board) => JSON.stringify(inRows(board, 9))),
      times,
    ),
    time("Grids", "sudoku", asFile(lists, grid), times),
    time(
      "XML",
      "sudoku",
      asFile(lines, (line) => `<game id="${line.indexOf("1")}" data="${line}"/>`),
      times,
    ),
    time("Lines in gzip", "sudoku", gzipSync(asFile(lines, String)), times),
    time(
      "Empty fields for blanks",
      "sudoku",
      asFile(lists, (board) => board.map((digit) => digit || "").join()),
      times,
    ),
    time(
      "Algebraic tours",
      "tour",
      asFile(paths, (path) => path.map(algebraic).join(" ")),
      times,
    ),
    time("--distinct", "sudoku --distinct", asFile(varied, String), 1, varied.length, new Set(varied).size),
    time("--distinct --symmetry", "sudoku --distinct --symmetry", asFile(lines, String), few, few * BLOCK, BLOCK),
  ];
}
