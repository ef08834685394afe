// A puzzle's solving path, from the ladder that rates it.
import { rowAndColumn } from "../../../core/fault.js";
import { bestBy, countBits, groupBy, range } from "../../../core/lists.js";
import { Random } from "../../../core/random.js";
import { type Cells, square } from "../../../core/shape.js";
import { HARDEST, type Technique, techniques } from "../../../core/techniques.js";
import { joined } from "../../../core/words.js";
import { claimText, on } from "./claims.js";
import { bitsOf, cellOf } from "./geometry.js";
import { Grid } from "./grid.js";
import { type Offer, priceOf, TENTH } from "./offers.js";
import { findOffers } from "./rate.js";
import { cellNames, digitNames, nameOfCell } from "./wording.js";

/** Rows and columns count from 0, and digits from 1. */
type Candidate = [row: number, column: number, digit: number];

export interface Step {
  technique: Technique;
  rating: number;
  placements: Candidate[];
  eliminations: Candidate[];
  /** Those that the reasoning rests on. */
  cells: [row: number, column: number][];
  message: string;
}

const NINE = square(9);

/** Where the ladder ends, the solution settles the cell with the fewest candidates. */
function trial(grid: Grid): Offer {
  const blanks = range(81).filter((cell) => grid.digitsOf(cell) !== 0);
  const cell = bestBy(blanks, (blank) => -countBits(grid.digitsOf(blank)))!;
  const digits = grid.digitsOf(cell);
  return {
    price: priceOf(HARDEST, "trial-and-error"),
    candidates: bitsOf(digits)
      .map((digit) => cell * 9 + digit)
      .filter((candidate) => grid.isTrue(candidate)),
    isPlacement: true,
    why: () => ({
      cells: [cell],
      text: `no technique helps here. Of ${digitNames(digits, "and")} at ${nameOfCell(cell)}, a search finds that only one leads to a solution`,
    }),
  };
}

/** Such as "2 and 7 leave r1c1, and 5 leaves r1c2". A digit that the reason starts with is "it". */
function eliminationsText(candidates: readonly number[], reason: string): string {
  const places = [...groupBy(candidates, (candidate) => candidate % 9)].sort(([a], [b]) => a - b);
  const clauses = [...groupBy(places, ([, own]) => cellNames(own.map(cellOf), "and"))].map(([cells, group]) => {
    const digits = joined(
      group.map(([digit]) => digit + 1),
      "and",
    );
    return `${reason.startsWith(`${digits} `) ? "it" : digits} ${group.length > 1 ? "leave" : "leaves"} ${cells}`;
  });
  return clauses.join(", and ");
}

function stepOf({ price, why, isPlacement }: Offer, candidates: readonly number[]): Step {
  const { cells, text } = why();
  const listed = candidates.map((each): Candidate => [...rowAndColumn(cellOf(each), NINE), (each % 9) + 1]);
  const outcome = isPlacement ? claimText(on(candidates[0]!)) : eliminationsText(candidates, text);
  return {
    technique: techniques[price % TENTH]!,
    rating: Math.floor(price / TENTH) / 10,
    placements: isPlacement ? listed : [],
    eliminations: isPlacement ? [] : listed,
    cells: [...new Set(cells)].map((cell) => rowAndColumn(cell, NINE)),
    message: `${text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase())}, so ${outcome}`,
  };
}

const CHEAPEST = (offers: Offer[]): Offer[] => offers.slice(0, 1);

/** After the offers that `choose` picks, it starts at the foot of the ladder again. */
function* walk(board: Cells, choose: (offers: Offer[]) => Offer[]): Generator<Step> {
  const grid = new Grid(board);
  for (let paid = priceOf(0, "none"); !grid.isFull;) {
    // The reasons speak of the grid as it was when they were found, so they get one that stays so.
    const found = findOffers(grid.copy(), paid);
    const offers = found.length > 0 ? choose(found) : [trial(grid)];
    for (const offer of offers) {
      const left = offer.candidates.filter((candidate) => grid.allows(cellOf(candidate), candidate % 9));
      if (left.length > 0)
        yield stepOf(
          offer,
          left.sort((a, b) => a - b),
        );
      for (const candidate of left) {
        if (offer.isPlacement) grid.place(candidate);
        else grid.eliminate(candidate);
      }
    }
    paid = Math.max(paid, offers[0]!.price);
  }
}

/** For a board with one solution. Undefined if it is full. */
export function firstStep(board: Cells): Step | undefined {
  const [step] = walk(board, CHEAPEST);
  return step;
}

const MAX_DETOURS = 12;

/**
 * For a board with one solution, and its rating. A person takes one step and then looks for an easier one, where the rater
 * takes all that a technique offers. If that changes the dearest step, other orders are tried, and last the rater's own.
 */
export function solvingPath(board: Cells, tenths: number): Step[] {
  const random = new Random(1);
  for (let detours = 0; detours <= MAX_DETOURS; detours++) {
    let taken = 0;
    // The first step stays the one that `firstStep` gives.
    const steps = [
      ...walk(board, (offers) => (detours === 0 || taken++ === 0 ? CHEAPEST(offers) : [random.pick(offers)])),
    ];
    if (Math.max(0, ...steps.map(({ rating }) => rating)) === tenths / 10) return steps;
  }
  return [...walk(board, (offers) => offers)];
}
