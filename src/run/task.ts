// Options, checked and resolved into what a run needs.
import { impliedShape, type RuleOptions, type Rules, rulesFor } from "../boards/rules.js";
import { type KindName, type Shape, shapeName, square } from "../boards/shape.js";
import { validateSudokuOptions } from "../boards/sudoku.js";
import { refuse } from "../boards/validate.js";
import { ruleOptionNames } from "../options/table.js";
import type { CheckOptions } from "../options/types.js";
import type { Notation } from "../kinds/sudoku/symbols.js";
import type { Request } from "../plan/request.js";

/** What to do to each batch. Plain data, so it can be sent to another thread. */
export interface Task {
  kind: KindName;
  rules: RuleOptions;
  /** Whether each valid board needs a key. */
  keys: boolean;
  symmetry: boolean;
  stats: boolean;
  /** Whether to keep each board's solution. */
  solve: boolean;
}

export function rulesOf(
  { kind, rules, symmetry }: Task,
  { form, offset }: Pick<Notation, "form" | "offset">,
  shape: Shape,
): Rules {
  const resolved = rulesFor(kind, kind === "tour" ? { ...rules, form, base: offset as 0 | 1 } : rules, shape);
  if (!symmetry || resolved.kind === "tour") return resolved;
  const { classic, box } = resolved;
  if (classic && [4, 6, 9].includes(shape.rows) && box!.rows > 1 && box!.columns > 1) return resolved;
  return refuse(
    `symmetry is for classic 4x4, 6x6 and 9x9 Sudoku, not ${classic ? `${shapeName(shape)} with ${shapeName(box!)} boxes` : resolved.description}`,
  );
}

/** Refuses every option that makes no sense whatever the data. `compares` is whether there are boards to compare against. */
export function resolveOptions(options: CheckOptions, compares: boolean): { task: Task; request: Request } {
  const { kind } = options;
  if (Array.isArray(options.solution) && options.solution.length > 1 && options.solution.includes("none"))
    refuse('the solution "none" does not combine with other solutions');
  const { layout, field, solution, alphabet, offset, padZeros, form, base, symmetry = false, stats = false } = options;
  const keys = compares || (options.distinct ?? false);
  if (symmetry && !keys) refuse("symmetry says how boards are compared, so it needs --distinct or --against");
  const rules = Object.fromEntries(ruleOptionNames.map((name) => [name, options[name]])) as RuleOptions;
  const task = { kind, rules, keys, symmetry, stats, solve: false };

  if (kind === "sudoku") validateSudokuOptions(rules);
  const implied = impliedShape(kind, options) ?? (kind === "tour" ? square(8) : undefined);
  if (implied) rulesOf(task, { form, offset: base ?? 0 }, implied);
  const shape = options.size === undefined ? undefined : implied;
  const oneShape = (symmetry && kind === "sudoku") || (rules.box ?? rules.regions ?? rules.groups) !== undefined;
  return { task, request: { kind, shape, oneShape, layout, field, solution, alphabet, offset, padZeros, form, base } };
}
