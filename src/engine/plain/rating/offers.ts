// A technique changes nothing itself. It offers every elimination it sees, each at a price, and the cheap ones are then
// taken together. So a rating does not depend on the order in which a technique looks.
import { techniques } from "../../../core/techniques.js";
import { bitsOf, type Cell } from "./geometry.js";
import type { Grid } from "./grid.js";

export type Technique = (typeof techniques)[number];

/** A price is tenths * TENTH + technique, so that of two with one rating the later technique is the dearer. */
export const TENTH = 256;

export function priceOf(tenths: number, technique: Technique): number {
  return tenths * TENTH + techniques.indexOf(technique);
}

/** The same rating under another technique's name. */
export function renamed(price: number, technique: Technique): number {
  return priceOf(Math.floor(price / TENTH), technique);
}

/** A technique at work. `price` is that of its cheapest step. */
export type Look = (grid: Grid, offers: Offers, price: number) => void;

export class Offers {
  readonly #grid: Grid;
  readonly #prices = new Map<number, number>();
  #cheapest = Infinity;

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  get isEmpty(): boolean {
    return this.#cheapest === Infinity;
  }

  /** For singles, which are placed at once since one never spoils another. */
  charge(price: number): void {
    this.#cheapest = Math.min(this.#cheapest, price);
  }

  /** Offers whichever of the `digits` the cells still have. */
  add(cells: readonly Cell[], digits: number, price: number): void {
    for (const cell of cells) {
      for (const digit of bitsOf(digits & this.#grid.digitsOf(cell))) {
        const candidate = cell * 9 + digit;
        this.#prices.set(candidate, Math.min(price, this.#prices.get(candidate) ?? Infinity));
        this.charge(price);
      }
    }
  }

  /** Takes the cheapest, and any that cost no more than has been `paid` before. Returns the dearest price so far. */
  take(paid: number): number {
    const dearest = Math.max(paid, this.#cheapest);
    for (const [candidate, price] of this.#prices) if (price <= dearest) this.#grid.eliminate(candidate);
    return dearest;
  }
}
