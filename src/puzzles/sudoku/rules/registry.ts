// Every rule, by the name that a finding gives it. Unless it lists others, that is its f-puzzles key too.
import type { Constraint } from "../../../core/constraint.js";
import { cage } from "./cages.js";
import { cellRules } from "./cells.js";
import { edgeRules } from "./edges.js";
import { groupingRules } from "./groups.js";
import { lineRules } from "./lines.js";
import { outsideRules } from "./outside.js";
import type { Rule, Unnamed } from "./rule.js";

export const registry: ReadonlyMap<string, Rule> = new Map(
  Object.entries({ ...groupingRules, cage, ...cellRules, ...edgeRules, ...lineRules, ...outsideRules }),
);

let latest = { name: "cage", rule: cage };

/** A board's constraints come rule by rule, and a large set of boards asks for each of them. */
export function ruleOf({ rule: name }: Constraint): Rule {
  if (name !== latest.name) latest = { name, rule: registry.get(name)! };
  return latest.rule;
}

export function ofRule(rule: string, all: readonly Unnamed[]): Constraint[] {
  return all.map(({ number, cells, value, digits, origin }) => ({ rule, number, cells, value, digits, origin }));
}

export interface Key {
  rule: string;
  read: (value: unknown, side: number) => Unnamed[];
}

/** In lower case, without spaces, underscores or inner hyphens. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[\s_]|-(?!$)/g, "");
}

const keys = new Map<string, Key>(
  [...registry].flatMap(([rule, { read, keys: own = [rule] }]) =>
    read
      ? own.map((key): [string, Key] => [plainKey(key), { rule, read: (value, side) => read(value, side, key) }])
      : [],
  ),
);

export function keyNamed(key: string): Key | undefined {
  return keys.get(plainKey(key));
}
