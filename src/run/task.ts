// Options, resolved into what a run needs.
import { isSolutionName } from "../core/field-names.js";
import { keepingLast } from "../core/memo.js";
import type { RuleOptions, Rules } from "../core/rules.js";
import type { KindName, Shape } from "../core/shape.js";
import { isClassicNine, rates } from "../core/sudoku.js";
import { refuse } from "../core/validate.js";
import { fieldIfThere } from "../detect/chosen.js";
import { byRole, type Plan, ruleFields } from "../detect/plan.js";
import type { AnyRequest } from "../detect/request.js";
import { flagOf, ruleOptionNames } from "../options/table.js";
import type { CheckOptions, FieldChoice } from "../options/types.js";
import { puzzleOf, puzzles, rulesFor } from "../puzzles/index.js";
import { rulesObject } from "../puzzles/sudoku/rule-fields/option.js";
import { tableRules } from "../table/index.js";
import { checkers } from "./checkers.js";

export interface PlanOptions {
  /** Reads by this plan, with no detection. The other reading options override it. */
  plan?: Plan;
}

/** What to do to each batch. Plain data, so it can be sent to another thread. */
export interface Task {
  kind: KindName;
  rules: RuleOptions;
  /** Whether each valid board needs a key. */
  keys: boolean;
  symmetry: boolean;
  stats: boolean;
  steps?: boolean;
  /** Whether each puzzle with one solution is rated, though the rules demand no such thing. */
  findsLevels?: boolean;
  /** Whether results carry the cells of invalid records. */
  keepsFailed?: boolean;
  /** Whether results carry their boards, and if so whether solved. */
  boards?: "read" | "solved";
  /** Counts each valid board's solutions, up to this many. */
  maxSolutions?: number;
}

/** What records can be grouped by, though no field holds it. */
export type Measure = "clues" | "level";

export function measureFor(plan: Plan, by: FieldChoice | undefined): Measure | undefined {
  return (by === "clues" || by === "level") && plan.kind === "sudoku" && !fieldIfThere(plan, by) ? by : undefined;
}

/** With whatever one input needs worked out to be grouped. */
export function taskFor(task: Task, plan: Plan, by: FieldChoice | undefined): Task {
  const measure = measureFor(plan, by);
  if (measure === "clues") return { ...task, stats: true };
  if (measure !== "level" || rates(task.rules)) return task;
  const rules = rulesOf(task, plan, plan.size);
  if (rules.kind !== "sudoku" || !isClassicNine(rules))
    refuse(`there is no field "level", and one can be worked out only for classic 9x9, not ${rules.description}`);
  return { ...task, findsLevels: true };
}

function resolveRules(
  { kind, rules, symmetry }: Task,
  { notation, fields }: Pick<Plan, "notation" | "fields">,
  shape: Shape,
): Rules {
  if (kind === "table") return tableRules(shape);
  const { form, base, partial } = notation;
  const own = ruleFields(fields).map(({ role }) => role);
  const complete = rules.complete ?? (puzzles[kind].hasBlanks && isSolutionName(byRole(fields).board.name));
  const resolved = rulesFor(kind, { ...rules, complete, form, base, partial }, shape, own);
  if (symmetry) puzzles[kind].requireSymmetry?.(resolved);
  return resolved;
}

/** The files of a folder ask for the same, one after another. */
export const rulesOf = keepingLast(resolveRules);

/** Refuses every option that makes no sense whatever the data. `compares` is whether there are boards to compare against. */
export async function resolveOptions(
  options: CheckOptions & PlanOptions,
  compares: boolean,
): Promise<{ task: Task; request: AnyRequest }> {
  const [kind, puzzle] = [checkers[options.kind], puzzleOf(options.kind)];
  const { solution, ignore = [], symmetry = false, stats = false } = options;
  if (Array.isArray(solution) && solution.length > 1 && solution.includes("none"))
    refuse('the solution "none" does not combine with other solutions');
  if (options.blank !== undefined && options.alphabet?.includes(options.blank))
    refuse("the blank is one of the alphabet's symbols");
  if (!puzzle && [options.key ?? [], options.each ?? []].flat().length === 0)
    refuse("say what may not be repeated, with --key NAMES or --each");
  // A tour that another continues is unfinished.
  const partial = (puzzle?.hasBlanks === false && [solution ?? "none"].flat()[0] !== "none") || options.partial;
  const keys = compares || Boolean(options.distinct) || !puzzle;
  if (symmetry && !keys) refuse("symmetry says how boards are compared, so it needs --distinct or --against");
  const rules = Object.fromEntries(ruleOptionNames.map((name) => [name, options[name]])) as RuleOptions;
  if (rules.rules)
    rules.rules = Object.fromEntries(
      Object.entries(rulesObject(rules.rules)).filter(([key]) => ![ignore].flat().includes(key)),
    );
  const task = { kind: kind.name, rules, keys, symmetry, stats };

  const oneShape = puzzle?.validate(rules, symmetry);
  const anySize = options.size === "any" || undefined;
  if (anySize && oneShape) {
    const culprit = Object.keys(rules).find((name) =>
      puzzle!.validate({ [name]: options[name as keyof RuleOptions] }, false),
    );
    refuse(`these rules suit boards of one size: leave out ${flagOf(culprit ?? "symmetry")}, or leave out --size any`);
  }
  const size = options.size === "any" ? undefined : options.size;
  const implied = puzzle?.impliedShape({ ...options, size });
  if (implied) rulesOf(task, { notation: options, fields: [] }, implied);
  const shape = size === undefined ? undefined : implied;
  const plan = options.plan === undefined ? undefined : (await import("../detect/schema.js")).parsePlan(options.plan);
  return {
    task,
    request: { ...options, partial, kind, shape, anySize, oneShape, plan, ignore: [ignore].flat().map(String) },
  };
}
