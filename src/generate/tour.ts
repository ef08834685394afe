import { GridcheckError } from "../core/errors.js";
import type { Random } from "../core/random.js";
import { type Cells, type Shape, shapeName } from "../core/shape.js";
import { invert, type TourRuleOptions, type TourRules } from "../core/tour.js";
import { refuse } from "../core/validate.js";
import type { Engine } from "../engine/engine.js";
import { rulesFor } from "../puzzles/index.js";
import { tourFault } from "../puzzles/tour/faults.js";
import { type GenerateOptions, type Generator, randomsFor } from "./options.js";

export interface GenerateTourOptions extends GenerateOptions, TourRuleOptions {}

const SQUARES_PER_CHUNK = 2 ** 15;

/** Which boards have tours is known in full. For closed ones it is Schwenk's theorem. */
function whyNoTour({ rows, columns }: Shape, closed: boolean): string | undefined {
  const [short, long] = [Math.min(rows, columns), Math.max(rows, columns)];
  if (closed && (short * long) % 2 === 1)
    return "moves alternate colours, so a closed tour needs an even number of squares";
  if (long === 1) return undefined;
  if (short < 3) return "the board is too narrow";
  if (closed && short === 4) return "no board four squares wide has one";
  const tooShort = short === 3 ? (closed ? [4, 6, 8] : [3, 5, 6]) : short === 4 ? [4] : [];
  return tooShort.includes(long) ? "the board is too small" : undefined;
}

/** Swaps two cells, and again if the tour happens to survive that. */
function plantFault(tour: Cells, rules: TourRules, random: Random): void {
  while (!tourFault(tour, rules)) {
    const [a, b] = [1 + random.below(tour.length - 1), 1 + random.below(tour.length - 1)];
    [tour[a], tour[b]] = [tour[b]!, tour[a]!];
  }
}

export function tourGenerator(options: GenerateTourOptions, engine: Engine): Generator {
  const { boards: random, faults, isCorrupt } = randomsFor(options);
  const rules = rulesFor("tour", options);
  const { shape, closed, cellCount } = rules;
  const reason = whyNoTour(shape, closed);
  if (reason) refuse(`there is no ${closed ? "closed " : ""}${shapeName(shape)} tour: ${reason}`);
  if (options.corrupt && cellCount === 1) refuse("a 1x1 board has no room for a fault");
  const findTour = engine.maker.tours(rules, random);
  return {
    rules,
    chunkSize: Math.ceil(SQUARES_PER_CHUNK / cellCount),
    attempt(tour) {
      if (!findTour(tour)) throw new GridcheckError("gave-up", `gave up looking for one of the ${rules.description}`);
      if (rules.form === "path") tour.set(invert(tour));
      if (isCorrupt()) plantFault(tour, rules, faults);
      return true;
    },
  };
}
