// Gathers the rules of one record, and whatever it says of rules that cannot be applied.
import type { Constraint, StatedRules, Unapplied } from "../../../core/constraint.js";
import { GridcheckError, tried } from "../../../core/errors.js";
import { quote } from "../../../core/words.js";
import { asFlags } from "../../../options/mentions.js";
import { notUnderstood } from "../rules/notation.js";
import { ruleOf } from "../rules/registry.js";
import { namesOneOf, saidIn } from "./prose.js";

/** Masks of digits in relations and automata have so many bits. */
const LONGEST_SIDE = 16;

/** A field's name, and the shortest that waives it. */
export interface Place {
  field: string;
  choice: string;
}

function unapplied({ field, choice }: Place, reason: string): Unapplied {
  return { field, message: `${reason}: ${asFlags({ ignore: choice })} passes over it` };
}

export class Collector {
  readonly side: number;
  /** Such a record has rules of its own, be they only the usual ones. */
  isFPuzzle = false;
  readonly #constraints: Constraint[] = [];
  #seen: Set<string> | undefined;
  #field: string | undefined;
  #unreadable: Unapplied | undefined;
  #unknown: Unapplied | undefined;
  /** What can be judged only once all the rules are known. */
  readonly #claims: { place: Place; holds: (rules: ReadonlySet<string>) => boolean; reason: string }[] = [];
  #doubt: StatedRules["doubt"];
  readonly #waived: string[] = [];

  constructor(side: number) {
    this.side = side;
  }

  #withinLimits(constraints: Constraint[]): Constraint[] {
    for (const { lower, longestSide = LONGEST_SIDE } of this.side > LONGEST_SIDE ? constraints.map(ruleOf) : [])
      if (lower && this.side > longestSide) notUnderstood(`it is limited to ${longestSide}x${longestSide} boards`);
    return constraints;
  }

  /** A rule that is stated twice counts once. Cages and regions are spared the test, which would slow large sets of them. */
  #isNew({ rule, cells, value, digits }: Constraint): boolean {
    if (rule === "cage" || rule === "region") return true;
    const key = `${rule} ${value} ${digits?.join()} ${cells.join()}`;
    return !(this.#seen ??= new Set()).has(key) && Boolean(this.#seen.add(key));
  }

  /** `read` throws as a rule's does. */
  add(place: Place, read: () => Constraint[]): void {
    const found = tried(() => this.#withinLimits(read()));
    if (!(found instanceof GridcheckError)) {
      for (const each of found) if (this.#isNew(each)) this.#constraints.push(each);
      if (found.length > 0) this.#field ??= place.choice;
    } else if (found.code === "unsupported") {
      this.unknown(place, `this rule is not applied, since ${found.message}`);
    } else {
      this.#unreadable ??= { field: place.field, message: found.message };
    }
  }

  unreadable(place: Place, reason: string): void {
    this.#unreadable ??= unapplied(place, reason);
  }

  unknown(place: Place, reason: string): void {
    this.#unknown ??= unapplied(place, reason);
  }

  /** What is said or drawn of a rule that is waived is no fault. */
  waive(rule: string): void {
    this.#waived.push(rule);
  }

  /** The record has an unknown rule unless this holds of the rules that it carries. */
  claim(place: Place, holds: (rules: ReadonlySet<string>) => boolean, reason: string): void {
    this.#claims.push({ place, holds, reason });
  }

  requireRule(place: Place, words: string): void {
    this.claim(place, (rules) => namesOneOf(words, rules), `this names the rule ${quote(words)}, which is not applied`);
  }

  prose(place: Place, text: string): void {
    const { more, names } = saidIn(text);
    for (const words of new Set(names)) this.requireRule(place, words);
    if (more === undefined) return;
    this.claim(place, ({ size }) => size > 0, `this states a rule that is not applied, ${quote(more)}`);
    const reason = "there are several solutions under the rules that are applied, but this text may state more";
    const earlier = this.#doubt;
    this.#doubt = earlier ? { ...earlier, text: `${earlier.text}\n${text}` } : { ...unapplied(place, reason), text };
  }

  /** Undefined where the record has only the usual rules. */
  finish(): StatedRules | undefined {
    const constraints = this.#constraints;
    if (this.#claims.length > 0) {
      const rules = new Set([...constraints.map(({ rule }) => rule), ...this.#waived]);
      for (const { place, holds, reason } of this.#claims) if (!holds(rules)) this.unknown(place, reason);
    }
    const doubt = this.#doubt;
    if (!this.isFPuzzle && constraints.length === 0 && !(this.#unreadable ?? this.#unknown ?? doubt)) return undefined;
    return { constraints, field: this.#field, unreadable: this.#unreadable, unknown: this.#unknown, doubt };
  }
}
