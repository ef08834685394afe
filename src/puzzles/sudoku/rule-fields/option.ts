// The `rules` option, which holds for every board.
import { Damage } from "../../../core/codec.js";
import type { StatedRules } from "../../../core/constraint.js";
import { fPuzzleIn, isGrid } from "../../../core/f-puzzles.js";
import { refuse } from "../../../core/validate.js";
import { isObject } from "../../../core/values.js";
import { quote } from "../../../core/words.js";
import { Collector } from "./collector.js";
import { collectRules } from "./reader.js";

export function rulesObject(rules: unknown): Record<string, unknown> {
  const puzzle = fPuzzleIn(rules) ?? rules;
  if (puzzle instanceof Damage) refuse(`the rules cannot be read: ${puzzle.message}`);
  return isObject(puzzle) ? puzzle : refuse(`the rules must be an f-puzzles object or link, not ${quote(rules)}`);
}

export function sideOfRules(rules: unknown): number | undefined {
  const { size, grid } = rulesObject(rules ?? {});
  return typeof size === "number" ? size : isGrid(grid) ? grid.length : undefined;
}

export function givenRules(rules: unknown, side: number): StatedRules {
  const [found, own = side] = [new Collector(side), sideOfRules(rules)];
  if (own !== side) refuse(`the rules are for ${own}x${own} boards, not ${side}x${side}`);
  collectRules(rulesObject(rules ?? {}), found, { isOption: true });
  const stated = found.finish() ?? { constraints: [] };
  return stated.unreadable
    ? refuse(`the rules' ${quote(stated.unreadable.field)} cannot be read: ${stated.unreadable.message}`)
    : stated;
}
