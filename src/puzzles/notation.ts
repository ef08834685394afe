import type { Columns } from "../core/table.js";
import type { Form } from "../core/tour.js";
import type { NotationOptions } from "../options/types.js";

/** How an input writes its cells. */
export interface Notation extends NotationOptions {
  /** Whether a nested list may bring a size of its own. */
  ownSizes?: boolean;
  /** Whether every board does, however it is written. */
  anySize?: boolean;
  /** A packed array of numbers, where only 0 is a blank. Elsewhere -1 is one too. */
  packed?: boolean;
  form?: Form;
  base?: 0 | 1;
  partial?: boolean;
  /** How a path names a square, if not by its number. */
  squares?: "algebraic" | "coordinates";
  /** Whether grids and paths of either sort stand side by side, each with its own base. */
  ownForms?: boolean;
  /** A table's. */
  columns?: Columns;
}
