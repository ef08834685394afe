// How a plan reads the rules that records bring with them.
import { Damage, readBoard } from "../core/codec.js";
import type { Constraint } from "../core/constraint.js";
import { coverageOf } from "../core/coverage.js";
import { GridcheckError, tried } from "../core/errors.js";
import { GIVENS } from "../core/f-puzzles.js";
import { asChoice, type Field, nameOf, type Path, valueOf } from "../core/fields.js";
import { inRows } from "../core/lists.js";
import { areaOf } from "../core/shape.js";
import { isList } from "../core/values.js";
import { quote } from "../core/words.js";
import { embedded } from "../io/json/embedded.js";
import { parse } from "../io/json/syntax.js";
import { asFlags } from "../options/mentions.js";
import type { Notation } from "../puzzles/notation.js";
import { cagesFit, shapeCovered } from "../puzzles/sudoku/rule-fields/cage-lists.js";
import { Collector } from "../puzzles/sudoku/rule-fields/collector.js";
import { isNumeral, isSwitch, mayBeCages, meaningOf } from "../puzzles/sudoku/rule-fields/field-kinds.js";
import { collectRules, listedRules } from "../puzzles/sudoku/rule-fields/reader.js";
import { cagesInText } from "../puzzles/sudoku/rules/cage-text.js";
import { isBlankWord } from "../puzzles/tokens.js";
import { type BoardField, boardOf, type Setup } from "../read/setup.js";
import { headerOf, type Plan, type PlanField, ruleFields } from "./plan.js";
import { isNamedBy, numberOfField } from "./roles.js";

/** A record with cages and no board has an empty one. Where records may differ in size, cages that cover a board give theirs. */
export function withEmptyBoards(board: BoardField, field: Field, { ownSizes, anySize }: Notation): BoardField {
  const { shape } = board.codec;
  const empty = ".".repeat(areaOf(shape));
  const emptyUnder = (cages: unknown): unknown => {
    const covered = (ownSizes ?? anySize) && isList(cages) ? shapeCovered(cages) : undefined;
    const isOther = covered && covered.rows !== shape.rows && cagesFit(cages, covered.rows);
    return isOther ? inRows(new Uint8Array(areaOf(covered)), covered.rows) : empty;
  };
  const extract: BoardField["extract"] = (value, record, puzzle) => {
    const own = board.path.length === 0 && !board.cells && !(value instanceof Damage) ? undefined : value;
    if (!isBlankWord(own)) return board.extract ? board.extract(own, record, puzzle) : own;
    const cages = valueOf(record, field);
    return mayBeCages(cages) ? emptyUnder(anySize ? embedded(cages) : cages) : own;
  };
  return { ...board, extract };
}

/** Whether the caller named the place, or its key alone. To choose among the solutions is not to give up a rule. */
function isRuleWaived({ ignore, format, fields }: Plan, path: Path): boolean {
  const [name, number] = [nameOf(path, headerOf(format)), numberOfField({ path }, fields)];
  return path.length > 0 && ignore.some((choice) => isNamedBy(choice, name, number) || path.includes(choice));
}

export function ruleLists(plan: Plan): PlanField[] {
  return ruleFields(plan.fields).filter(({ role }) => role !== "rules");
}

/** For the records that the scanner takes, which say the same of other rules as their model did. */
export function scannedRulesReader(lists: readonly PlanField[]): Setup["scannedRules"] {
  if (lists.length === 0 || lists.some(({ cells }) => cells)) return undefined;
  const field = asChoice(lists[0]!.name);
  return {
    count: lists.length,
    read(values, record, { rows: side }) {
      let constraints: Constraint[] = [];
      for (const [at, { role, name, base }] of lists.entries()) {
        const own =
          (role === "cages" && cagesInText(values.textAt(record, at), side, base)) ||
          tried(() => listedRules(role, name, values.at(record, at), side, base));
        if (own instanceof GridcheckError || own.length === 0) return undefined;
        constraints = at === 0 ? own : constraints.concat(own);
      }
      return { constraints, field };
    },
  };
}

/** Maps and cages are read from the plan's fields, whatever their names. The other rules are found by theirs. */
export function ownRulesReader(plan: Plan, board: BoardField): NonNullable<Setup["ownRules"]> {
  const lists = ruleLists(plan);
  const around = {
    header: headerOf(plan.format),
    isPuzzleRow: board.name === `grid.${GIVENS}` && typeof board.path[0] === "number",
    read: coverageOf(plan.fields.filter(({ role, cells }) => (role !== "ignored" && role !== "rules") || cells)),
    isWaived: (path: Path) => isRuleWaived(plan, path),
  };
  return (record, { rows: side }) => {
    if (record instanceof Damage || (around.read === true && lists.length === 0)) return undefined;
    const found = new Collector(side);
    for (const { name, role, base, ...place } of lists) {
      const value = valueOf(record, place);
      if (!isBlankWord(value))
        found.add({ field: name, choice: asChoice(name) }, () => listedRules(role, name, value, side, base));
    }
    const own = collectRules(record, found, around).finish();
    // A set may mix killers with plain puzzles, but a board with no clue has lost its cages.
    const lost = own ? undefined : lists.find((field) => field.role === "cages" && isBlankWord(valueOf(record, field)));
    if (!lost || (readBoard(board.codec, boardOf(record, board))?.cells.some(Boolean) ?? true)) return own;
    return {
      constraints: [],
      unreadable: { field: lost.name, message: "the cages are missing, and the record has no clues" },
    };
  };
}

/** Whether another value at this place could bring a rule. A number can only if it is a switch's. */
export function pinsValue(plan: Plan, path: Path, value: string): boolean {
  const header = headerOf(plan.format);
  const mayBeRule = (key: string | number, depth: number): boolean => {
    const named = meaningOf(typeof key === "string" ? key : depth === 0 ? (header?.[key] ?? "") : "");
    return named !== undefined && (depth < path.length - 1 || !isNumeral(value) || isSwitch(named.key));
  };
  const isListed = ({ role, path: own }: PlanField): boolean =>
    role !== "rules" && own.every((key, depth) => key === path[depth]);
  return ruleFields(plan.fields).some(isListed) || (path.some(mayBeRule) && !isRuleWaived(plan, path));
}

/** For a part of a document beside its records: why it stops the run, if it does. `text` may have its key, and need not be whole. */
export function rulesBesideRecords(text: string, name: string, side: number): string | undefined {
  const key = name.split(".").find((each) => meaningOf(each));
  if (!key) return undefined;
  const json = text.replace(/^[\s,{]*"[^"]*"\s*:|(?<![\s,}])[\s,}]*$/g, "");
  const value = parse(json) ?? parse(`${json}}`);
  const holdsRules =
    value === undefined
      ? /\d/.test(json) && /[[{]/.test(json)
      : collectRules({ [key]: value }, new Collector(side), {}).finish();
  const option = meaningOf(key)!.list?.role ?? "rules";
  return holdsRules
    ? `${quote(name)} holds ${option} that belong to no one record: give them with --${option}, and ${asFlags({ ignore: name })}`
    : undefined;
}
