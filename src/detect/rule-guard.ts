// The guard for cages and maps that a plan leaves unread. Without them a board would pass for a plain one.
import { cellsOfCage } from "../core/cages.js";
import { asChoice, isContainer, nameOf, type Path } from "../core/fields.js";
import { SMALLEST_AREA } from "../core/shape.js";
import type { OwnRule } from "../core/sudoku.js";
import { quote } from "../core/words.js";
import type { TextBounds } from "../engine/pattern.js";
import { asFlags } from "../options/mentions.js";
import { isList } from "../puzzles/tokens.js";
import type { Unchecked } from "../read/setup.js";
import type { Covered } from "./coverage.js";
import { MAY_NAME_RULE, ruleIn, ruleSurelyNamed } from "./own-rules.js";
import { headerOf, type Plan } from "./plan.js";

const CAGES_IN_TEXT = /^\s*\[\s*\{[^{]*["']sum["']\s*:|["']cages["']\s*:\s*\[\s*\{/;

/** Under any name. With a `value` in place of the sum, they could be a solver's steps. */
function holdsCages(value: unknown): boolean {
  if (typeof value === "string") return value.includes("{") && CAGES_IN_TEXT.test(value);
  return isList(value) && cellsOfCage(value[0]) !== undefined && Object.hasOwn(value[0] as object, "sum");
}

type Test = (name: string, value: unknown) => OwnRule | undefined;

const holdsRule: Test = (name, value) => ruleIn(name, value) ?? (holdsCages(value) ? "cages" : undefined);
const namesRule: Test = (name) => (MAY_NAME_RULE.test(name) ? ruleSurelyNamed(name) : undefined);
const mentionsRule: Test = (name) => (MAY_NAME_RULE.test(name) ? "regions" : undefined);

export class RuleGuard {
  readonly #plan: Plan;
  readonly #header: readonly string[];
  readonly #read: Covered | true;
  readonly #isWaived: (path: Path) => boolean;

  constructor(plan: Plan, read: Covered | true, isWaived: (path: Path) => boolean) {
    [this.#plan, this.#header, this.#read, this.#isWaived] = [plan, headerOf(plan.format) ?? [], read, isWaived];
  }

  /** The rule at the first unread place that passes the test. `path` is left leading there. */
  #find(value: unknown, read: Covered | true | undefined, path: (string | number)[], test: Test): OwnRule | undefined {
    // Below the top, a list of numbers or words is one value.
    if (read === true || !isContainer(value) || (path.length > 0 && isList(value) && !isContainer(value[0])))
      return undefined;
    for (const key of isList(value) ? value.keys() : Object.keys(value)) {
      const within = read?.get(key);
      if (within === true) continue;
      const name = typeof key === "string" ? key : path.length === 0 ? (this.#header[key] ?? "") : "";
      path.push(key);
      const own = within ? undefined : test(name, value[key]);
      const found = own ? (this.#isWaived(path) ? undefined : own) : this.#find(value[key], within, path, test);
      if (found) return found;
      path.pop();
    }
    return undefined;
  }

  inRecord(record: unknown): Unchecked | undefined {
    const path: (string | number)[] = [];
    const rule = this.#find(record, this.#read, path, holdsRule);
    if (!rule) return undefined;
    const field = nameOf(path, this.#header);
    const choice = asChoice(field);
    const { fields } = this.#plan;
    const other = fields.find(({ role }) => role === rule)?.name;
    const reason = other
      ? `those in ${quote(other)} are`
      : fields.some(({ name }) => name === field)
        ? `${asFlags({ [`${rule}Field`]: choice })} reads them`
        : "the first records have no such field";
    return {
      field,
      message: `this field holds ${rule} that are not checked: ${reason}, and ${asFlags({ ignore: choice })} passes over them`,
    };
  }

  /**
   * A later record could have a rule in a place that this one leaves empty. Under a sure name that may be any text. Under
   * one that only mentions a rule, such as `region`, it takes the length of the smallest map.
   */
  boundsFor(record: unknown, usual: TextBounds): TextBounds | undefined {
    if (!this.#find(record, this.#read, [], mentionsRule)) return usual;
    if (this.#find(record, this.#read, [], namesRule)) return undefined;
    return { ...usual, minBytes: SMALLEST_AREA, minRun: 0 };
  }

  /** For a part of a document beside its records. */
  inText(text: string, name: string): string | undefined {
    const rule = namesRule(name, text);
    if (!rule || !(rule === "cages" ? /[[{][^]*\d/ : /(?:\w\W{0,9}){16}/).test(text)) return undefined;
    return `${quote(name)} holds ${rule} that belong to no one record: give them with --${rule}, and ${asFlags({ ignore: name })}`;
  }
}
