import { countBits, range } from "../../../core/lists.js";
import type { Cells } from "../../../core/shape.js";
import { findSolutions } from "../search.js";
import { ALL_DIGITS, type Cell, cellOf, geometry, type Geometry, type House, type Need } from "./geometry.js";

/** The pencil marks of a puzzle with one solution. A cell that is filled has none. */
export class Grid {
  readonly geometry: Geometry = geometry();
  readonly #puzzle: Cells;
  readonly #digits = new Uint16Array(81).fill(ALL_DIGITS);
  #solution: Uint8Array | undefined;

  constructor(puzzle: Cells) {
    this.#puzzle = puzzle;
    puzzle.forEach((clue, cell) => {
      if (clue !== 0) this.place(cell * 9 + clue - 1);
    });
  }

  copy(): Grid {
    const copy = new Grid(this.#puzzle);
    copy.#digits.set(this.#digits);
    copy.#solution = this.#solution;
    return copy;
  }

  get isFull(): boolean {
    return this.#digits.every((digits) => digits === 0);
  }

  digitsOf(cell: Cell): number {
    return this.#digits[cell]!;
  }

  allows(cell: Cell, digit: number): boolean {
    return ((this.digitsOf(cell) >> digit) & 1) === 1;
  }

  /** The slots of a house where the digit is a candidate, as a mask. */
  spotsOf({ cells }: House, digit: number): number {
    let spots = 0;
    for (let slot = 0; slot < 9; slot++) if (this.allows(cells[slot]!, digit)) spots |= 1 << slot;
    return spots;
  }

  placesAmong(cells: readonly Cell[], digit: number): Cell[] {
    return cells.filter((cell) => this.allows(cell, digit));
  }

  blanksOf({ cells }: House): Cell[] {
    return cells.filter((cell) => this.digitsOf(cell) !== 0);
  }

  optionsOf({ candidates }: Need): number[] {
    return candidates.filter((candidate) => this.allows(cellOf(candidate), candidate % 9));
  }

  candidates(): number[] {
    return range(81 * 9).filter((candidate) => this.allows(cellOf(candidate), candidate % 9));
  }

  bivalueCells(): Cell[] {
    return range(81).filter((cell) => countBits(this.digitsOf(cell)) === 2);
  }

  /** The digit's places that see every one of `cells`. */
  placesSeeing(cells: readonly Cell[], digit: number): Cell[] {
    const { peersOf, sees } = this.geometry;
    return peersOf[cells[0]!]!.filter((peer) => this.allows(peer, digit) && cells.every((cell) => sees[cell]![peer]));
  }

  /** Whether the solution has the candidate. Only chains ask, so most puzzles are never searched. */
  isTrue(candidate: number): boolean {
    const limits = { limit: 1, maxGuesses: Infinity };
    this.#solution ??= findSolutions(this.geometry.rules, this.#puzzle, limits).solutions[0]!;
    return this.#solution[cellOf(candidate)] === (candidate % 9) + 1;
  }

  eliminate(candidate: number): void {
    this.#digits[cellOf(candidate)]! &= ~(1 << (candidate % 9));
  }

  place(candidate: number): void {
    this.#digits[cellOf(candidate)] = 0;
    for (const peer of this.geometry.peersOf[cellOf(candidate)]!) this.eliminate(peer * 9 + (candidate % 9));
  }
}
