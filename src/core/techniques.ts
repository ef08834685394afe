// The techniques that a rating can name. docs/difficulty.md says what each one is.

/** Stands for the rating and the technique of a record that has none. */
export const UNRATED = 255;

/** The last rung's rating, in tenths. */
export const HARDEST = 100;

/** The ratings below 4.0, where the scale has gaps. */
const EASY_RUNGS = [0, 10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38];

export function hasRatingWithin(least: number, most: number): boolean {
  return (most >= 40 && least <= HARDEST) || EASY_RUNGS.some((tenths) => tenths >= least && tenths <= most);
}

/** In the ladder's order. assembly/rating/techniques.ts has the same list. */
export const techniques = Object.freeze([
  "none",
  "last-cell",
  "hidden-single",
  "direct-pointing",
  "direct-hidden-pair",
  "naked-single",
  "direct-hidden-triple",
  "pointing",
  "claiming",
  "naked-pair",
  "x-wing",
  "hidden-pair",
  "naked-triple",
  "swordfish",
  "hidden-triple",
  "skyscraper",
  "two-string-kite",
  "turbot-crane",
  "grouped-strong-links",
  "xy-wing",
  "xyz-wing",
  "unique-rectangle",
  "unique-loop",
  "naked-quad",
  "jellyfish",
  "hidden-quad",
  "three-strong-links",
  "wxyz-wing",
  "bivalue-grave",
  "vwxyz-wing",
  "aligned-pair",
  "x-chain",
  "xy-cycle",
  "forcing-chain",
  "nishio",
  "cell-chain",
  "region-chain",
  "dynamic-chain",
  "trial-and-error",
] as const);

export type Technique = (typeof techniques)[number];
