// Finds the rules in a record, at any depth. They go by their fields' names, so records with and without them may be mixed.
import { Damage } from "../../../core/codec.js";
import type { Constraint } from "../../../core/constraint.js";
import type { Covered } from "../../../core/coverage.js";
import { DRAWINGS, type FPuzzle, fPuzzleIn, GIVENS, gridIn } from "../../../core/f-puzzles.js";
import { namesAnswer } from "../../../core/field-names.js";
import { asChoice, isContainer, nameOf, type Path } from "../../../core/fields.js";
import { isList, isObject } from "../../../core/values.js";
import { quote } from "../../../core/words.js";
import { embedded } from "../../../io/json/embedded.js";
import { asFlags } from "../../../options/mentions.js";
import { cellsOfCage, listedCages } from "../rules/cages.js";
import { entryFor, isOn, type Item } from "../rules/notation.js";
import { type Key, keyNamed, ofRule, plainKey } from "../rules/registry.js";
import { Collector, type Place } from "./collector.js";
import {
  type FieldMeaning,
  isEmpty,
  isNotOfRules,
  isNumeral,
  isSwitch,
  labelsIn,
  meaningOf,
  ruleRoleOf,
} from "./field-kinds.js";
import { rulesInGrid, unknownCellKeys } from "./grid.js";
import { regionsIn } from "./maps.js";
import { namesOneOf, saidIn } from "./prose.js";

/** Keys that demand nothing, where every other must be a rule. Fog hides clues from a solver, and changes no solution. */
const HARMLESS =
  /^(?:size|title|name|author|setter|id|puzzleid|source|url|link|licen[cs]e|date|version|difficulty|rating|level|tags|highlightconflicts|disabledlogic|truecandidatesoptions|successmessage|fogofwar|foglight|rows?|col(?:umn)?s?|box(?:es)?|subgrids?|blocks?)$/;
/** Other names of rules for the whole board. */
const ALIASES: Record<string, string> = {
  x: "diagonal",
  hyper: "windoku",
  knight: "antiknight",
  king: "antiking",
  disjoint: "disjointgroups",
};
const CAGES_IN_TEXT = /^\s*\[\s*\{[^{]*["']sum["']\s*:/;
/** The keys of an object of rules that hold its text. */
const TEXT_KEY = /^(?:name|type|text|description)$/;

/** Under any name. With a `value` in place of the sum, they could be a solver's steps. */
function looksLikeCages(value: unknown): boolean {
  if (typeof value === "string") return value.includes("{") && CAGES_IN_TEXT.test(value);
  return isList(value) && cellsOfCage(value[0]) !== undefined && Object.hasOwn(value[0] as object, "sum");
}

/** Text that is an object is read as one, if a key in it may be a rule's. */
function withRulesIn(value: unknown): unknown {
  if (typeof value !== "string" || !value.startsWith("{")) return value;
  return Array.from(value.matchAll(/["']([\w+ -]{1,40})["']\s*:/g)).some(([, key]) => meaningOf(key!))
    ? embedded(value)
    : value;
}

function constraintsOf({ rule, read }: Key, value: unknown, side: number): Constraint[] {
  return ofRule(rule, read(embedded(value), side));
}

/** For a field that is known to hold a map or cages. `base` is what the cages count from, if that is known. */
export function listedRules(role: string, name: string, value: unknown, side: number, base?: number): Constraint[] {
  if (role === "regions") return regionsIn(value, side);
  return listedCages(embedded(value), side, { base, isSumOptional: meaningOf(name)?.key?.rule === "cage" });
}

/** What is known of a record besides its fields. */
export interface Surroundings {
  header?: readonly string[];
  /** What is read as something else. */
  read?: Covered | true;
  /** Whether its columns are the keys of an f-puzzles object. */
  isPuzzleRow?: boolean;
  isWaived?: (path: Path) => boolean;
  /** Whether it is no record but the `rules` option. Then each key must be a rule, and the givens in a grid are rules too. */
  isOption?: boolean;
}

class Walk {
  readonly #found: Collector;
  readonly #around: Surroundings;
  readonly #path: (string | number)[] = [];

  constructor(found: Collector, around: Surroundings) {
    [this.#found, this.#around] = [found, around];
  }

  /** Undefined if it is waived. */
  #place(...keys: string[]): Place | undefined {
    const path = [...this.#path, ...keys];
    if (this.#around.isWaived?.(path)) return undefined;
    const [field, last] = [nameOf(path, this.#around.header), path.at(-1)];
    return { field, choice: typeof last === "string" ? last : asChoice(field) };
  }

  #grid(grid: FPuzzle["grid"]): void {
    const found = this.#found;
    const place = this.#place();
    if (place) found.add(place, () => rulesInGrid(grid, found.side, this.#around.isOption === true));
    for (const key of unknownCellKeys(grid)) {
      const own = this.#place(key);
      if (own) found.unknown(own, `the cells have the key ${quote(key)}, which is no known rule`);
    }
  }

  /** A tool that adds a rule to f-puzzles draws it too, for tools that lack the rule, and marks the drawing. */
  #drawings(place: Place, items: unknown): void {
    for (const item of [embedded(items)].flat() as Item[]) {
      const { fromConstraint: label, cells, lines } = isObject(item) ? item : ({ cells: item } as Item);
      if (isEmpty(cells) && isEmpty(lines)) continue;
      const name = typeof label === "string" ? label : "";
      const [key, words] = [keyNamed(name), saidIn(name).names[0]];
      const isMarked = Object.keys(Object(item) as object).some((each) => /^is\w+Constraint$/.test(each) && item[each]);
      this.#found.claim(
        place,
        (rules) => (key ? rules.has(key.rule) : words ? namesOneOf(words, rules) : isMarked && rules.size > 0),
        "this drawing may stand for a rule that is not applied",
      );
    }
  }

  /** Names of rules, or else prose. A lone word such as `row_swap` states nothing, unless it names a rule. */
  #text(place: Place, text: string): void {
    const found = this.#found;
    const labels = labelsIn(text);
    const keys = labels.map((label) => keyNamed(entryFor(ALIASES, label) ?? label));
    if (!labels.every((label, at) => keys[at] ?? meaningOf(label)?.words ?? label === "")) {
      if (!/^[\w,-]+$/.test(text)) return found.prose(place, text);
      return saidIn(text).names.forEach((words) => found.requireRule(place, words));
    }
    labels.forEach((label, at) => {
      const words = meaningOf(label)?.words ?? label;
      if (isSwitch(keys[at])) found.add(place, () => constraintsOf(keys[at]!, true, found.side));
      else if (words) found.requireRule(place, words);
    });
  }

  /** In an object of rules, a number is a setting. */
  #object(place: Place, value: Record<string, unknown>, read: Covered | undefined): void {
    const rules = Object.entries(value).filter(([key, item]) => {
      const isText = TEXT_KEY.test(key) && typeof item === "string";
      if (isText) this.#text(place, item);
      return !isText && (!isNumeral(item) || meaningOf(key));
    });
    this.within(Object.fromEntries(rules), read, true);
  }

  #rule(place: Place, { key, isText, isType, words }: FieldMeaning, written: unknown, read: Covered | undefined): void {
    const [found, value] = [this.#found, embedded(written)];
    const texts = [value].flat();
    if (isOn(value) && !isSwitch(key) && words) found.requireRule(place, words);
    else if (key) found.add(place, () => constraintsOf(key, value, found.side));
    else if ((isText || isType) && texts.every((each) => typeof each === "string"))
      for (const text of texts) this.#text(place, text);
    else if (isText && isObject(value)) this.#object(place, value, read);
    else found.unknown(place, "this field is named like a rule, but holds none that can be applied");
  }

  /** Returns whether the field was understood, so that there is no more to find in it. */
  #field(name: string, value: unknown, read: Covered | undefined, isStrict: boolean): boolean {
    const found = this.#found;
    const grid = isStrict && name === "grid" && gridIn(value);
    if (grid) {
      this.#grid(grid);
      return true;
    }
    const isDrawing = isStrict && DRAWINGS.includes(name);
    const role = isDrawing
      ? undefined
      : (ruleRoleOf(name, value) ?? (isStrict && !isEmpty(value) && meaningOf(name)?.key ? "rules" : undefined));
    const isStray =
      !role &&
      !read &&
      (isStrict ? !isEmpty(value) && !HARMLESS.test(plainKey(name)) && !namesAnswer(name) : looksLikeCages(value));
    if (!role && !isStray) return isStrict && !read;
    const place = this.#place();
    if (!place)
      found.waive(
        role === "cages" ? "cage" : role === "regions" ? "region" : (meaningOf(name)?.key?.rule ?? plainKey(name)),
      );
    else if (role === "rules") this.#rule(place, meaningOf(name)!, value, read);
    else if (role) found.add(place, () => listedRules(role, name, value, found.side));
    else if (isDrawing) this.#drawings(place, value);
    else if (isStrict) found.unknown(place, `${quote(name)} is no known rule`);
    else
      found.unreadable(
        place,
        `this field holds cages that are not checked, unless ${asFlags({ cagesField: asChoice(place.field) })} names it`,
      );
    return true;
  }

  /** Where it `isStrict`, as in an f-puzzles object, a key that is not known is a rule that is not applied. */
  within(written: unknown, read: Covered | undefined, isStrict: boolean): void {
    const path = this.#path;
    const puzzle = fPuzzleIn(written);
    const place = puzzle && this.#place();
    if (puzzle && !place) return;
    // If the link is the record's board, that is what fails.
    if (puzzle instanceof Damage && read?.has(GIVENS)) return;
    if (place && puzzle instanceof Damage) return this.#found.unreadable(place, puzzle.message);
    this.#found.isFPuzzle ||= puzzle !== undefined;
    const value: unknown = puzzle ?? withRulesIn(written);
    // Below the top, a list of numbers or words is one value.
    const isFlat = path.length > 0 && isList(value) && !isContainer(value[0]) && !fPuzzleIn(value[0]);
    if (!isContainer(value) || isFlat) return;
    for (const key of isList(value) ? value.keys() : Object.keys(value)) {
      const inner = read?.get(key);
      if (inner === true) continue;
      const name = typeof key === "string" ? key : path.length === 0 ? (this.#around.header?.[key] ?? "") : "";
      path.push(key);
      if (
        !this.#field(name, value[key], inner, isStrict || puzzle !== undefined) &&
        !(isContainer(value[key]) && isNotOfRules(name))
      )
        this.within(value[key], inner, false);
      path.pop();
    }
  }
}

/** Adds the record's rules to those that were `found` already. */
export function collectRules(record: unknown, found: Collector, around: Surroundings): Collector {
  const isPuzzle = around.isPuzzleRow === true;
  found.isFPuzzle ||= isPuzzle;
  if (around.read !== true) new Walk(found, around).within(record, around.read, isPuzzle || around.isOption === true);
  return found;
}
