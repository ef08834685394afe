// What a field's name and value say of the rules in it.
import { tried } from "../../../core/errors.js";
import { isGrid } from "../../../core/f-puzzles.js";
import { mentions, namesAnswer } from "../../../core/field-names.js";
import { asChoice, isContainer, SOLE_FIELD } from "../../../core/fields.js";
import { memo } from "../../../core/memo.js";
import { MIN_SIDE, SMALLEST_AREA, squareOf } from "../../../core/shape.js";
import type { OwnRule } from "../../../core/sudoku.js";
import { isList, isObject, toJson } from "../../../core/values.js";
import { embedded } from "../../../io/json/embedded.js";
import { isOn } from "../rules/notation.js";
import { type Key, keyNamed, registry } from "../rules/registry.js";
import { classifyCages } from "./cage-lists.js";
import { marksIn, regionsIn } from "./maps.js";
import { RULE_WORDS } from "./prose.js";

/** Whether the value could be cages, in any notation, even one that cannot be read. A count or a flag is none. */
export function mayBeCages(value: unknown): boolean {
  if (typeof value === "string") return /\d\D+\d+\D+\d/.test(value);
  return isContainer(value) && Object.keys(value).length > 0;
}

/** Whether the value could be a map, in any notation. A word, or a few names of places, is none. */
function mayBeMap(value: unknown): boolean {
  if (isList(value) && value.some(isContainer)) return value.length >= MIN_SIDE;
  const marks = marksIn(value) ?? [];
  return marks.length >= SMALLEST_AREA && new Set(marks).size <= 2 * Math.sqrt(marks.length);
}

function isMap(value: unknown): boolean {
  const side = squareOf(marksIn(value)?.length ?? 0)?.rows ?? 0;
  return side >= MIN_SIDE && isList(tried(() => regionsIn(value, side)));
}

/** Unlike a full grid, which also has each mark equally often, it has runs of them. */
export function isPlainlyMap(value: unknown): boolean {
  const marks = isMap(value) ? marksIn(value)! : [];
  return marks.filter((mark, at) => mark === marks[at + 1]).length * 3 > marks.length;
}

/** Under a `sure` name, whatever may be the rule must be read or refused. Under one that only mentions it, the value must show it. */
const LISTS = [
  {
    role: "regions",
    words: "regions?(?:map)?",
    sure: /^(?:jigsaw)?region(?:s|map|ids|grid)$/,
    mayBe: mayBeMap,
    is: isMap,
  },
  {
    role: "cages",
    words: "(?:killer)?cages?",
    sure: /^(?:killer)?cage(?:s|map|ids|grid|sums|list)$/,
    mayBe: mayBeCages,
    is: (value: unknown) => classifyCages(value, undefined) !== undefined,
  },
] as const;

const TEXT_NAME =
  /^(?:(?:active|extra|special|additional|puzzle|sudoku|variant) )?(?:rules|rule ?sets?|variants?|constraints?|rule(?= ))(?: (?:name|text|description|list|type)s?)?$/;
/** Such a field says what a record is in any respect, so it counts only if it names a rule. */
const TYPE_NAME = /^(?:(?:puzzle|sudoku|game) )?(?:type|mode|kind)$/;
/** Words that name a rule in a field's name or a label, but not in a sentence. */
const OTHER_NAMES =
  "visual elements|inequalit(?:y|ies)|greater.than|comparison|consecutive|nonconsec|parity|miracle|nrc|diag|latin|dots|underlays|overlays";
const RULE_NAME = new RegExp(
  `^(${RULE_WORDS}|${OTHER_NAMES})(?:e?s)?(?:[ -]?(?:line|dot|clue|cell|constraint|sum|pair|mark|marker|path|sudoku)s?)?$`,
);
/** Within such a field, a rule's name tells of something else, as in `symmetry.diagonal`. */
const NOT_OF_RULES = /symmetr|technique|strateg|augment|transform|violat|errors|checks|stats/i;

/** What a field's name tells by itself. */
export interface FieldMeaning {
  key?: Key;
  /** It holds names of rules, text on them, or an object of them. */
  isText?: boolean;
  isType?: boolean;
  /** Its words that name a rule, known or not. */
  words?: string;
  list?: { role: OwnRule; holds: (value: unknown) => boolean };
}

/** What a name or a label comes to, in words. */
function wordsIn(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\s_]+/g, " ")
    .trim()
    .toLowerCase()
    .replace(/^(?:has|is|uses?) /, "");
}

function ofOnePart(name: string): FieldMeaning | undefined {
  const words = wordsIn(name);
  const sure = LISTS.find((each) => each.sure.test(words.replace(/[^a-z]/g, "")));
  const list = sure ?? (namesAnswer(name) ? undefined : LISTS.find((each) => mentions(name, each.words)));
  const meaning = {
    key: keyNamed(words),
    isText: TEXT_NAME.test(words),
    isType: TYPE_NAME.test(words),
    words: RULE_NAME.exec(words)?.[1],
    list: list && { role: list.role, holds: sure ? list.mayBe : list.is },
  };
  return Object.values(meaning).some(Boolean) ? meaning : undefined;
}

export function isNotOfRules(name: string): boolean {
  return NOT_OF_RULES.test(name);
}

/** A name with dots is that of a field within others, or of a column that such a field was flattened to. */
function study(name: string): FieldMeaning | undefined {
  // The usual names are told without the patterns, which take a millisecond to compile.
  if (asChoice(name) !== name || ["", SOLE_FIELD, "puzzle", "solution"].includes(name)) return undefined;
  const parts = name.split(".");
  if (parts.slice(0, -1).some(isNotOfRules)) return undefined;
  const own = ofOnePart(parts.at(-1)!);
  const outer = parts
    .slice(0, -1)
    .map(ofOnePart)
    .find((each) => each?.isText || (each?.key && !isEveryday(each.key)));
  if (!outer || (own && !own.isType)) return own;
  return outer.isText && /^(?:\d+|name|type|text)$/.test(parts.at(-1)!) ? outer : { words: name };
}

const studied = memo<string, FieldMeaning | undefined>(4096);

/** Undefined where no value could make the field a rule. Every key of every record that is read with care comes here. */
export function meaningOf(name: string): FieldMeaning | undefined {
  return studied(name, study);
}

export function isEmpty(value: unknown): boolean {
  if (typeof value === "string")
    return /^(?:|\[\s*\]|\{\s*\}|f|false|n|no|none|null|nan|n\/a|-|0|0\.0)$/i.test(value.trim());
  if (isList(value)) return value.every((item) => item !== 0 && isEmpty(item));
  return isContainer(value) ? Object.values(value).every(isEmpty) : !value;
}

export function isSwitch(key: Key | undefined): boolean {
  return key !== undefined && registry.get(key.rule)!.isSwitch === true;
}

function isEveryday(key: Key): boolean {
  return registry.get(key.rule)!.isEveryday === true;
}

export function isNumeral(value: unknown): boolean {
  return typeof value === "string"
    ? /^[+-]?[\d.]{1,20}(?:e[+-]?\d+)?$/i.test(value)
    : typeof value === "number" || typeof value === "bigint";
}

/** In any notation, as a flat list of numbers does not. */
function listsCells(value: unknown): boolean {
  return /\br\d+c\d|"cells?":|^\[\[\d+,\d+\]|^\[?"(?:ratio|xv)"/i.test(toJson(embedded(value)));
}

/** Where a field's value is the labels of rules: for each, its words without "sudoku". */
export function labelsIn(text: string): string[] {
  return text.split(/[,;+&/|]| and /).map((label) => wordsIn(label).replace(/[ -]?sudoku[ -]?/, ""));
}

/** By itself such a label as "diagonal" may be a type of symmetry, or of anything else. */
function namesVariant(value: unknown): boolean {
  const labels = typeof value === "string" ? labelsIn(value) : [];
  const isVariant = (label: string): boolean =>
    /sudoku/i.test(value as string)
      ? label === "x" || meaningOf(label)?.words !== undefined
      : /^(?:killer|jigsaw|thermo|kropki|windoku|anti.?k)/.test(label);
  return labels.length > 0 && labels.every(isVariant);
}

/** The role of a field beside a board, if it says anything of the rules. A number is a count, or some other measure. */
export function ruleRoleOf(name: string, value: unknown): OwnRule | undefined {
  const meaning = meaningOf(name);
  if (!meaning) return undefined;
  const { key, isText, isType, words, list } = meaning;
  if (list?.holds(value)) return list.role;
  // In a grid, a null or a 0 for a cell's region says something.
  if (isText && isObject(value) && isGrid(value.grid)) return "rules";
  if (isEmpty(value) || (isNumeral(value) && !(isSwitch(key) && isOn(value)))) return undefined;
  // It is the name of a solving technique too.
  if (key?.rule === "skyscraper" && isOn(value)) return undefined;
  const isRule = key && isEveryday(key) ? listsCells(value) : isType ? namesVariant(value) : (key ?? (isText || words));
  return isRule ? "rules" : undefined;
}
