import type { Random } from "../../../core/random.js";
import type { Cells } from "../../../core/shape.js";
import type { TourRules } from "../../../core/tour.js";
import { Cover } from "./cover.js";

/** Squares visited for one tour, over all attempts. */
const MAX_WORK = 300_000_000;

/** On an odd board both ends have the corners' colour. On an even one their colours differ. */
export function pickEnds(
  { shape: { columns }, cellCount, anyStart }: TourRules,
  random: Random,
): [start: number, end: number] {
  const colourOf = (cell: number): number => (Math.floor(cell / columns) + (cell % columns)) % 2;
  for (;;) {
    const [start, end] = [anyStart ? random.below(cellCount) : 0, random.below(cellCount)];
    if (cellCount % 2 === 0 ? colourOf(start) !== colourOf(end) : colourOf(start) + colourOf(end) === 0)
      return [start, end];
  }
}

function findTour(cover: Cover, rules: TourRules, random: Random, grid: Cells): boolean {
  for (cover.work = 0; cover.work < MAX_WORK;) {
    const ends = pickEnds(rules, random);
    if (!cover.begin(rules.closed ? [] : ends)) continue;
    let pieces = cover.splice();
    // Shaking starts again from nothing once it has stopped helping.
    for (let idle = 0; pieces > 1 && idle < rules.cellCount && cover.work < MAX_WORK; idle++) {
      const before = pieces;
      pieces = cover.shake(pieces);
      if (pieces < before) idle = 0;
    }
    if (pieces > 1) continue;
    cover.writeGrid(ends[0], grid);
    return true;
  }
  return false;
}

export function splicedTours(rules: TourRules, random: Random): (grid: Cells) => boolean {
  const cover = new Cover(rules.shape, random);
  return (grid) => findTour(cover, rules, random, grid);
}
