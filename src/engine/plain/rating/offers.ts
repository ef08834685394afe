// A technique changes nothing itself. It offers every elimination it sees, each at a price, and the cheap ones are then
// taken together. So a rating does not depend on the order in which a technique looks.
import { type Technique, techniques } from "../../../core/techniques.js";
import { bitsOf, type Cell } from "./geometry.js";
import type { Grid } from "./grid.js";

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

/** What a step rests on. A step's message is the text, then "so", then what follows. */
export interface Reason {
  cells: readonly Cell[];
  text: string;
}

/** Only a solving path asks. It reads the grid, which must still be as it was when the offer was made. */
export type Why = () => Reason;

/** All that follows from one pattern. */
export interface Offer {
  price: number;
  why: Why;
  candidates: number[];
  /** Otherwise the candidates go. */
  isPlacement: boolean;
}

export class Offers {
  readonly #grid: Grid;
  readonly #offers = new Map<Why, Offer>();
  #cheapest = Infinity;

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  get isEmpty(): boolean {
    return this.#offers.size === 0;
  }

  #offerFor(why: Why, price: number, isPlacement: boolean): Offer {
    if (!this.#offers.has(why)) this.#offers.set(why, { price, why, candidates: [], isPlacement });
    this.#cheapest = Math.min(this.#cheapest, price);
    return this.#offers.get(why)!;
  }

  /** For singles, which are placed at once since one never spoils another. */
  place(candidate: number, price: number, why: Why): void {
    this.#grid.place(candidate);
    this.#offerFor(why, price, true).candidates.push(candidate);
  }

  /** Offers whichever of the `digits` the cells still have. What has the same `why` must have the same price. */
  add(cells: readonly Cell[], digits: number, price: number, why: Why): void {
    for (const cell of cells)
      for (const digit of bitsOf(digits & this.#grid.digitsOf(cell)))
        this.#offerFor(why, price, false).candidates.push(cell * 9 + digit);
  }

  /** The cheapest, and any that cost no more than has been `paid` before, from the cheapest on. */
  affordable(paid: number): Offer[] {
    const dearest = Math.max(paid, this.#cheapest);
    return [...this.#offers.values()].filter(({ price }) => price <= dearest).sort((a, b) => a.price - b.price);
  }
}
