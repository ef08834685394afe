import type { Maker } from "../../maker.js";
import { boxedGrids } from "./grids.js";
import { thinner } from "./thin.js";
import { splicedTours } from "./tours.js";

export const plainMaker: Maker = {
  grids: boxedGrids,
  thinner,
  tours: splicedTours,
};
