// Backtracking, always on the choice with the fewest candidates.
import { range } from "../../boards/lists.js";
import { Random } from "../../boards/random.js";
import type { Cells } from "../../boards/shape.js";
import type { SudokuRules } from "../../boards/sudoku.js";
import type { VerdictCode } from "../../boards/verdicts.js";
import type { SearchLimits, SearchResult } from "../engine.js";

type Placement = readonly [cell: number, digit: number];

const knownPeers = new WeakMap<SudokuRules, number[][]>();

/** For each cell, the cells that share a group with it. */
function peersOf(rules: SudokuRules): number[][] {
  let peers = knownPeers.get(rules);
  if (!peers) {
    const sets = range(rules.cellCount).map(() => new Set<number>());
    for (const { cells } of rules.groups) for (const cell of cells) for (const peer of cells) sets[cell]!.add(peer);
    peers = sets.map((set) => [...set]);
    knownPeers.set(rules, peers);
  }
  return peers;
}

/** A board that knows which digits each blank may still take. */
class Position {
  readonly board: Uint8Array;
  readonly #rules: SudokuRules;
  readonly #peers: number[][];
  /** For each cell and digit, how many placed cells forbid it. */
  readonly #bans: Uint16Array;
  readonly #candidateCounts: Uint8Array;

  constructor(rules: SudokuRules, clues: Cells) {
    this.board = new Uint8Array(rules.cellCount);
    this.#rules = rules;
    this.#peers = peersOf(rules);
    this.#bans = new Uint16Array(rules.cellCount * rules.highest);
    this.#candidateCounts = new Uint8Array(rules.cellCount).fill(rules.highest);
    clues.forEach((digit, cell) => {
      if (digit !== 0) this.place([cell, digit]);
    });
  }

  place([cell, digit]: Placement): void {
    this.board[cell] = digit;
    const bans = (digit - 1) * this.board.length;
    for (const peer of this.#peers[cell]!) if (this.#bans[bans + peer]!++ === 0) this.#candidateCounts[peer]!--;
  }

  remove([cell, digit]: Placement): void {
    this.board[cell] = 0;
    const bans = (digit - 1) * this.board.length;
    for (const peer of this.#peers[cell]!) if (--this.#bans[bans + peer]! === 0) this.#candidateCounts[peer]!++;
  }

  #allows(cell: number, digit: number): boolean {
    return this.board[cell] === 0 && this.#bans[(digit - 1) * this.board.length + cell] === 0;
  }

  /** A digit that a full group has at most one place for. */
  #corneredDigit(): Placement[] | undefined {
    const { groups, highest } = this.#rules;
    for (const { cells } of groups) {
      for (let digit = 1; digit <= highest && cells.length === highest; digit++) {
        let places = 0;
        for (let at = 0; at < highest && places < 2; at++) {
          if (this.board[cells[at]!] === digit) places = Infinity;
          else if (this.#allows(cells[at]!, digit)) places++;
        }
        if (places < 2) return cells.filter((cell) => this.#allows(cell, digit)).map((cell) => [cell, digit]);
      }
    }
    return undefined;
  }

  /** Placements of which exactly one is in any solution. Undefined when the board is full. */
  tightestChoice(): Placement[] | undefined {
    const counts = this.#candidateCounts;
    let best = -1;
    for (let cell = 0; cell < counts.length; cell++) {
      if (this.board[cell] === 0 && (best < 0 || counts[cell]! < counts[best]!)) best = cell;
    }
    if (best < 0) return undefined;
    const cornered = counts[best]! > 1 ? this.#corneredDigit() : undefined;
    return (
      cornered ??
      range(this.#rules.highest)
        .filter((index) => this.#allows(best, index + 1))
        .map((index) => [best, index + 1])
    );
  }
}

export function findSolutions(
  rules: SudokuRules,
  clues: Cells,
  { limit, maxGuesses, seed }: SearchLimits,
): SearchResult {
  const position = new Position(rules, clues);
  const random = seed ? new Random(seed) : undefined;
  const result: SearchResult = { count: 0, gaveUp: false, solutions: [] };
  let guesses = 0;

  function explore(): void {
    const choice = position.tightestChoice();
    if (!choice) {
      if (result.count++ < 2) result.solutions.push(position.board.slice());
      return;
    }
    random?.shuffle(choice);
    for (const placement of choice) {
      // The last option left is no guess.
      if (placement !== choice.at(-1) && ++guesses > maxGuesses) result.gaveUp = true;
      if (result.gaveUp) return;
      position.place(placement);
      explore();
      position.remove(placement);
      if (result.count >= limit) return;
    }
  }
  explore();
  return result;
}

export function judgeUnique(rules: SudokuRules, board: Cells): { code: VerdictCode; solution?: Uint8Array } {
  const limits = { limit: 2, maxGuesses: rules.maxGuesses };
  const { count, gaveUp, solutions } = findSolutions(rules, board, limits);
  if (gaveUp) return { code: "undecided" };
  if (count !== 1) return { code: count === 0 ? "no-solution" : "multiple-solutions" };
  for (let cell = 0; rules.minimal && cell < board.length; cell++) {
    if (board[cell] === 0) continue;
    const without = findSolutions(rules, board.with(cell, 0), limits);
    if (without.gaveUp) return { code: "undecided" };
    if (without.count === 1) return { code: "not-minimal" };
  }
  return { code: "valid", solution: solutions[0] };
}
