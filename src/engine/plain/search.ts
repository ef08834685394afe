// Backtracking, always on the choice with the fewest candidates, unless there have been more failures elsewhere.
import { range } from "../../core/lists.js";
import type { Condition, Primitives } from "../../core/primitives.js";
import { Random } from "../../core/random.js";
import type { Cells } from "../../core/shape.js";
import type { SudokuRules } from "../../core/sudoku.js";
import type { VerdictCode } from "../../core/verdicts.js";
import type { SearchLimits, SearchResult } from "../engine.js";
import { candidatesInUse } from "./conditions.js";

/** As much of the rules as a search needs. */
export type Searched = Pick<SudokuRules, "cellCount" | "highest" | "forSearch">;

type Placement = readonly [cell: number, digit: number];

/** Guesses after which a search that has found nothing starts again, and how that number grows. */
const [FIRST_PATIENCE, PATIENCE_GROWTH] = [500, 2];

const knownPeers = new WeakMap<Searched, number[][]>();

/** For each cell, the cells that share a group with it. */
function peersOf(rules: Searched): number[][] {
  let peers = knownPeers.get(rules);
  if (!peers) {
    const sets = range(rules.cellCount).map(() => new Set<number>());
    for (const { cells } of rules.forSearch().groups)
      for (const cell of cells) for (const peer of cells) sets[cell]!.add(peer);
    peers = sets.map((set) => [...set]);
    knownPeers.set(rules, peers);
  }
  return peers;
}

/** A board that knows which digits each blank may still take. */
class Position {
  readonly board: Uint8Array;
  readonly #primitives: Primitives;
  readonly #side: number;
  readonly #peers: number[][];
  /** For each cell and digit, how many placed cells and conditions forbid it. */
  readonly #bans: Uint16Array;
  readonly #candidateCounts: Uint8Array;
  /** For each cell, one more than the failures that it had a part in. */
  readonly #trouble: Float64Array;

  constructor(rules: Searched, clues: Cells) {
    this.board = new Uint8Array(rules.cellCount);
    this.#primitives = rules.forSearch();
    this.#side = rules.highest;
    this.#peers = peersOf(rules);
    this.#bans = new Uint16Array(rules.cellCount * rules.highest);
    this.#candidateCounts = new Uint8Array(rules.cellCount).fill(rules.highest);
    this.#trouble = new Float64Array(rules.cellCount).fill(1);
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

  #candidatesOf(cell: number): number[] {
    const digits: number[] = [];
    for (let digit = 1; digit <= this.#side; digit++) if (this.#allows(cell, digit)) digits.push(digit);
    return digits;
  }

  #ban([cell, digit]: Placement, change: 1 | -1): void {
    this.#bans[(digit - 1) * this.board.length + cell]! += change;
    this.#candidateCounts[cell]! -= change;
  }

  /** Every placement made since they were banned must have been removed. */
  allowAgain(banned: readonly Placement[]): void {
    for (const placement of banned) this.#ban(placement, -1);
  }

  #blame(cells: readonly number[]): void {
    for (const cell of cells) this.#trouble[cell]!++;
  }

  #narrowBy(condition: Condition, banned: Placement[]): boolean {
    const candidates = condition.cells.map((cell) =>
      this.board[cell] ? [this.board[cell]] : this.#candidatesOf(cell),
    );
    const inUse = candidatesInUse(condition, candidates);
    if (!inUse) return false;
    condition.cells.forEach((cell, at) => {
      for (const digit of candidates[at]!) {
        if (inUse[at]!.includes(digit) || !this.#allows(cell, digit)) continue;
        this.#ban([cell, digit], 1);
        banned.push([cell, digit]);
      }
    });
    return true;
  }

  /**
   * Bans what some condition cannot use, and adds it to `banned`. False if one cannot be met. `options` holds how many each
   * had when it was last examined on the way here, which is more than it has now unless nothing has changed.
   */
  narrow(options: number[], banned: Placement[]): boolean {
    const optionsOf = ({ cells }: Condition): number =>
      cells.reduce((count, cell) => count + (this.board[cell] === 0 ? this.#candidateCounts[cell]! + 1 : 0), 0);
    for (let before = -1; before < banned.length;) {
      before = banned.length;
      for (const [at, condition] of this.#primitives.conditions.entries()) {
        if (optionsOf(condition) === options[at]) continue;
        if (!this.#narrowBy(condition, banned)) {
          this.#blame(condition.cells);
          return false;
        }
        options[at] = optionsOf(condition);
      }
    }
    return true;
  }

  /** A digit that a full group has at most one place for. */
  #corneredDigit(): Placement[] | undefined {
    const [{ groups }, highest] = [this.#primitives, this.#side];
    for (const { cells } of groups) {
      for (let digit = 1; digit <= highest && cells.length === highest; digit++) {
        let places = 0;
        for (let at = 0; at < highest && places < 2; at++) {
          if (this.board[cells[at]!] === digit) places = Infinity;
          else if (this.#allows(cells[at]!, digit)) places++;
        }
        if (places === 0) this.#blame(cells);
        if (places < 2) return cells.filter((cell) => this.#allows(cell, digit)).map((cell) => [cell, digit]);
      }
    }
    return undefined;
  }

  /** Placements of which exactly one is in any solution. Undefined when the board is full. */
  tightestChoice(): Placement[] | undefined {
    const counts = this.#candidateCounts;
    let [best, least] = [-1, Infinity];
    for (let cell = 0; cell < counts.length; cell++) {
      const cost = counts[cell]! < 2 ? counts[cell]! - 1 : counts[cell]! / this.#trouble[cell]!;
      if (this.board[cell] === 0 && cost < least) [best, least] = [cell, cost];
    }
    if (best < 0) return undefined;
    if (counts[best] === 0) this.#blame([best]);
    const cornered = counts[best]! > 1 ? this.#corneredDigit() : undefined;
    return cornered ?? this.#candidatesOf(best).map((digit) => [best, digit]);
  }
}

export function findSolutions(
  rules: Searched,
  clues: Cells,
  { limit, maxGuesses, seed, kept = 2 }: SearchLimits,
): SearchResult {
  const position = new Position(rules, clues);
  let random = seed ? new Random(seed) : undefined;
  const result: SearchResult = { count: 0, gaveUp: false, solutions: [] };
  let [guesses, restartAt] = [0, FIRST_PATIENCE];
  const mustRestart = (): boolean => guesses > restartAt && result.count === 0;

  function explore(options: number[]): void {
    const banned: Placement[] = [];
    if (position.narrow(options, banned)) branch(options);
    position.allowAgain(banned);
  }

  function branch(options: readonly number[]): void {
    const choice = position.tightestChoice();
    if (!choice) {
      if (result.count++ < kept) result.solutions.push(position.board.slice());
      return;
    }
    random?.shuffle(choice);
    for (const placement of choice) {
      // The last option left is no guess.
      if (placement !== choice.at(-1) && ++guesses > maxGuesses) result.gaveUp = true;
      if (result.gaveUp || mustRestart()) return;
      position.place(placement);
      explore([...options]);
      position.remove(placement);
      if (result.count >= limit) return;
    }
  }
  explore([]);
  // An early guess that leaves no solution can take very long to disprove, where another order ends at once.
  while (mustRestart() && !result.gaveUp) {
    restartAt *= PATIENCE_GROWTH;
    random ??= new Random(1);
    explore([]);
  }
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
