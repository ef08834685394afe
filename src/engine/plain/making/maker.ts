import type { Maker } from "../../maker.js";
import { boxedGrids } from "./grids.js";
import { thinOut } from "./thin.js";
import { splicedTours } from "./tours.js";

export const plainMaker: Maker = {
  grids: boxedGrids,
  thinner: (thinning, random) => (puzzle) => thinOut(thinning, random, puzzle),
  tours: splicedTours,
};
