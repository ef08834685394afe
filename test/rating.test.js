import { describe, expect, onTestFinished, test, vi } from "vitest";
import { range } from "../src/core/lists.js";
import { Random } from "../src/core/random.js";
import { square } from "../src/core/shape.js";
import { techniques, UNRATED } from "../src/core/techniques.js";
import { Grid } from "../src/engine/plain/rating/grid.js";
import { rulesFor } from "../src/puzzles/index.js";
import { disguise, sudokus } from "./support/boards.js";
import { load, plain, wasmEngines } from "./support/engines.js";

// From the generator. The hidden quad and the last are too rare, so they are its puzzles with clues changed at random.
const examples = `
918542673735196284462738951124853796893671542657924138586417329271389465349265817 0.0 none
.185426737.519628446.738951124.537968936.154265792.138586417.292713894.534926581. 1.0 last-cell
4...7..2....59.78..........71......85.2.........3.6.....5...243.2...9.....81.3... 1.2 hidden-single
6..9.........2..7.45.8..1...3..5.86.76..4.2.32.............2.8..4......7..7..6.3. 1.5 hidden-single
.7..9..2.3..4.5.....1.3.....6......7...36.8..93....2.4...5..1..2..1....5..5.7.... 1.7 direct-pointing
..85..6..73.1...8....73....1.........9....5..6...24..8....1.3.9...3.9465......... 2.0 direct-hidden-pair
.......9..9..2...5.4.6.1....3...4..7....1.4........13696..7.324..5.........86.... 2.3 naked-single
..4....5..7..23..9......1.25..2...7..23.4.....8.5.9.3.8.1...52.........4.5.....18 2.5 direct-hidden-triple
.9.78....84....2..6....3....1.8.........4.7.127.....4.....7.3.......5..816...24.7 2.6 pointing
.......3....2..67.2...35....7.3.1......9.....1.9.72........6....86...41..57.4.2.. 2.8 claiming
9.3....5.4..1.........546....9......7..34.2...3...6.7..1.....37..85.......46..1.. 3.0 naked-pair
76.9......2....5...8...3.91...........2.6.......8.7.59.16.5.........8.758.....1.. 3.2 x-wing
.....1..5....6....6.4....79.2.....9......5..8.9.8.4..23.95....7....8....2.84....3 3.4 hidden-pair
....2..8.3...174.9..8.....527..3.....9.1..2...............7.1....6....3.8..9....6 3.6 naked-triple
..7..3.1.42..8......194...71.43.........7..3.....28..4...4..56...96.2.......9...1 3.8 swordfish
6.9.....3..........5...72.....1.3..443..2.......4.68....258.9.6..53.17..........8 4.0 hidden-triple
..4...1.8.78..5..912...8....932.7...7...3....2..5.1.....1...2.6.8...9.4.....1..9. 4.0 skyscraper
.....2.65.34..8......1.....5...4.1..9.72.....84..73.........2.4.....45....25....8 4.1 two-string-kite
8...5.6219.....5...5.3......62..3..4...........741..8.....8.........517..9..37... 4.2 turbot-crane
....3..5..9......4...97.2.....89...22..4..67...3..6.4.8.65.....4..3.8........94.. 4.3 grouped-strong-links
....8.1..8731.2......3.....5.87..3..7......9.93.6...75.4............8.423...9.... 4.2 xy-wing
.4.8...35....51.........9..2.6.7..1.75.13..2.......7......1..9.67...2...3.4.8.5.. 4.4 xyz-wing
9.1..5.7...7.6.......1....6.8...953...2....6....7.1..8......89..9...4...2...1...5 4.5 unique-rectangle
....759...57.9.8.24....6....8..............48621..4..7.3.............5....5...413 4.7 unique-rectangle
..5.6.9....6.2.5.77..3....8....85.3.87..9.4....2....7....4...9.6......1.1.......4 4.6 unique-loop
9...38.....6....94.24.....1....74.6.........9...5....33..8961...8...3...6....14.. 4.7 unique-loop
......2..47.......31.....857..5.........4165..81.3...7...1...2....2..5....6.9..4. 5.0 naked-quad
...8..5...1...7..38.....19.43...1..99....2.7.....5......4238.....2..9....9......1 5.2 jellyfish
..3..4....8...2.79.7..6.....285..7.................238.5.4...1.9...5....6...31.8. 5.4 hidden-quad
..14.....8....9........53....9.......8..9..7.4..7.6.2..75....14......9.3.3.1.8.6. 5.4 three-strong-links
..25...8.69......7......9.61....4.....6..5..1...2.6.9..5..2...837...........78.4. 5.7 three-strong-links
5......43..1.3...28..6..15.1.2.6.......5.....975.........17...8..6...2.......459. 5.5 wxyz-wing
..3...2.9..4....6.95.....4...9..561..2.3...5..7...1.......3.5..7..2.8...6...7.1.. 5.6 wxyz-wing
......35.6.57...1..2..6...7....9..252583.6....9..............7.3...4...8.8.13.... 5.6 bivalue-grave
69........7.....5...3628......4..6......6.7.3...2...1852..89..........91...5..... 5.7 bivalue-grave
.......6.5....1.92....87.............6.4...1.27.95......8..2...7.5.1..4334....... 5.9 bivalue-grave
..487..2..361..........6.1...8427..3.....1....7.3..............94.....72.5.93.6.. 6.2 vwxyz-wing
.2..4.763.......9...36...1.....89..21.5......7..3.1....6.8.......8.57..42........ 6.4 vwxyz-wing
...5....9.8........239.....6....93......27.45...3...8.214..6...8....5.74..6...... 6.2 aligned-pair
...3.2...4....8.6...6.....9.93.8...18.......46...5.8...1......23..41..5........8. 6.6 x-chain
1..39.............9.75.831..9..8.5..3.24....7..5....3.51.7..84....1...53........2 6.8 x-chain
............61.2.4275.4...1.56..3.9.1.3...4........8..7..82...........7..3.9.6... 6.7 xy-cycle
.1.87.......3....53...498..8...2463......8.9...9.....8......3...54......1..79...4 7.0 forcing-chain
6.39..7.....7.1.92.....6...7..8...2..42...8...5...3..157.1....4.2.49............. 7.3 forcing-chain
49.........7.3.2.4....7..1...135..7.9.3.......4...6.......9784.8....16.....4....1 7.8 nishio
4...6...1.3...2..9679.....4......3....8.5....9..84....1...3.......6..4....79...16 8.3 cell-chain
1....58.9..8.3...4.3..6...1....2.1.6.7.......5..........41..5.3..........6.3...2. 8.2 region-chain
6.......892.46...3..57..4.641.6.........1....3.6............38.2.738...5.....9.2. 9.0 dynamic-chain
7.6..3...3......1..9284.......4.86....7..6.2.....5...9.5.........123..6.......4.. 10.0 trial-and-error`
  .trim()
  .split("\n")
  .map((line) => line.split(" "))
  .map(([puzzle, rating, technique]) => ({
    board: Array.from(puzzle, (symbol) => Number(symbol) || 0),
    expected: { rating: Number(rating), technique },
  }));
const exampleBoards = examples.map(({ board }) => board);

const rules = rulesFor("sudoku", {}, square(9));
const engines = [...wasmEngines, ["plain", plain]];
const generated = [...sudokus(500, { minimal: true, seed: 2 }), ...sudokus(50, { unique: true, clues: 45 })];

function rate(engine, boards, ceiling) {
  const { cells, verdicts } = load(engine, rules, boards);
  const rated = engine.rate(cells, verdicts, ceiling);
  return boards.map((_, index) => ({
    rating: rated.tenths[index] / 10,
    technique: techniques[rated.techniques[index]],
  }));
}

test("every technique has an example", () => {
  expect([...new Set(examples.map(({ expected }) => expected.technique))]).toEqual(techniques);
});

describe.each(engines)("the %s engine", (name, engine) => {
  test("rates the examples", () => {
    expect(rate(engine, exampleBoards)).toEqual(examples.map(({ expected }) => expected));
  });

  test("a ceiling changes no rating up to it, and leaves the others past it", () => {
    for (const ceiling of name === "plain" ? [0, 14, 42, 45, 56, 66, 72] : range(102)) {
      const capped = (result) => (result.rating > ceiling / 10 ? "past" : result);
      expect(rate(engine, exampleBoards, ceiling).map(capped)).toEqual(
        examples.map(({ expected }) => capped(expected)),
      );
    }
  });

  test("skips invalid boards, and changes none", () => {
    const boards = [exampleBoards[2], range(81).fill(1), exampleBoards[3]];
    const { cells, verdicts } = load(engine, rules, boards);
    engine.check(rules, cells, verdicts);
    const rated = engine.rate(cells, verdicts);
    expect([...rated.tenths]).toEqual([12, UNRATED, 15]);
    expect(rated.techniques[1]).toBe(UNRATED);
    expect([...cells]).toEqual(boards.flat());
  });
});

const plainRatings = rate(plain, generated);

// The debug build traps on any step that goes against the solution.
describe.each(wasmEngines)("the %s build", (_, engine) => {
  test("rates generated puzzles as the plain engine does", () => {
    const ours = rate(engine, generated);
    expect(ours).toEqual(plainRatings);
    expect(new Set(ours.map(({ technique }) => technique)).size).toBeGreaterThan(20);
  });

  test("a rating does not depend on the boards before it", () => {
    const twice = generated.flatMap((board) => [board, board]).reverse();
    expect(rate(engine, twice).reverse()).toEqual(plainRatings.flatMap((result) => [result, result]));
  });

  test("up to the forcing chains, a puzzle rates the same in any disguise", () => {
    const random = new Random(1);
    const isStatic = (_, index) => plainRatings[index].rating < 7.5;
    const disguised = generated.filter(isStatic).map((board) => disguise(board, [3, 3], random));
    expect(rate(engine, disguised)).toEqual(plainRatings.filter(isStatic));
  });
});

test("the plain engine removes no digit of the solution", () => {
  const eliminate = vi.spyOn(Grid.prototype, "eliminate");
  onTestFinished(() => eliminate.mockRestore());
  for (const board of exampleBoards) {
    const [solution] = plain.findSolutions(rules, Uint8Array.from(board), { limit: 1, maxGuesses: 1e6 }).solutions;
    eliminate.mockClear();
    rate(plain, [board]);
    const removed = eliminate.mock.calls.flat();
    expect(removed).not.toEqual([]);
    expect(removed.filter((candidate) => solution[Math.floor(candidate / 9)] === (candidate % 9) + 1)).toEqual([]);
  }
});
