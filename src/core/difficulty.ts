// Levels of difficulty. Ratings are counted in tenths, so that they are whole numbers.
import { UNRATED } from "./techniques.js";
import { refuse } from "./validate.js";
import { asWritten } from "./words.js";

export const levelNames = ["easy", "medium", "hard", "diabolical"] as const;
export type Level = (typeof levelNames)[number];

/** A level, or ratings such as "2.6-3.4". */
export type Difficulty = Level | `${number}-${number}` | `${number}`;

/** Where each level starts, and where the last ends. */
const STARTS = [0, 15, 25, 50, UNRATED];

export function levelOf(tenths: number): Level {
  return levelNames[STARTS.findLastIndex((start) => tenths >= start)]!;
}

export interface RatingRange {
  readonly least: number;
  readonly most: number;
  /** As it was asked for. */
  readonly name: string;
}

export function ratingRange(difficulty: unknown): RatingRange {
  const name = String(difficulty);
  const level = levelNames.indexOf(name as Level);
  if (level >= 0) return { least: STARTS[level]!, most: STARTS[level + 1]! - 1, name };
  const [, from, to = from] =
    /^(\d+(?:\.\d+)?)(?:-(\d+(?:\.\d+)?))?$/.exec(name) ??
    refuse(
      `the difficulty must be one of ${levelNames.join(", ")}, or a range such as 2.6-3.4, not ${asWritten(name)}`,
    );
  // An exponent moves the point without rounding.
  const [least, most] = [Math.ceil(Number(`${from}e1`)), Math.min(Math.floor(Number(`${to}e1`)), UNRATED - 1)];
  return least <= most ? { least, most, name } : refuse(`no rating lies within ${name}`);
}

export function ratingName(tenths: number): string {
  return (tenths / 10).toFixed(1);
}

/** A count for each level. */
export function noLevels(): Record<Level, number> {
  return { easy: 0, medium: 0, hard: 0, diabolical: 0 };
}
