// The puzzles by name, and what is done in the same way for each.
import type { Codec } from "../core/codec.js";
import type { OwnRules, StatedRules } from "../core/constraint.js";
import { memo } from "../core/memo.js";
import type { RuleOptions, Rules } from "../core/rules.js";
import { type BoardKindName, type KindName, type Shape, withinLimit } from "../core/shape.js";
import type { OwnRule } from "../core/sudoku.js";
import { isList, isRow, toJson } from "../core/values.js";
import type { RulesOfEach } from "../engine/engine.js";
import { ruleOptionNames } from "../options/table.js";
import type { Notation } from "./notation.js";
import type { Drawn, Picture } from "./picture.js";
import type { Puzzle } from "./puzzle.js";
import { sudoku } from "./sudoku/index.js";
import { withDots } from "./tokens.js";
import { tour } from "./tour/index.js";

export const puzzles: Readonly<Record<BoardKindName, Puzzle>> = { sudoku, tour };

/** Undefined for a table. */
export function puzzleOf(kind: KindName): Puzzle | undefined {
  return kind === "table" ? undefined : puzzles[kind];
}

const remembered = memo<string, Rules>(32);

/** Equal options give the same object, which spares building the groups again and lets an engine keep its tables. */
export function rulesFor<Of extends BoardKindName>(
  kind: Of,
  options: RuleOptions,
  shape: Shape = puzzles[kind].impliedShape(options) ?? puzzles[kind].usualShape,
  own: readonly OwnRule[] = [],
): Rules & { kind: Of } {
  const values = ruleOptionNames.map((name) => options[name]);
  const key = ((options.cages ?? options.rules) ? toJson : JSON.stringify)([
    kind,
    shape.rows,
    shape.columns,
    options.form,
    options.base,
    options.partial,
    values,
    own,
  ]);
  return remembered(key, () => puzzles[kind].rules(options, shape, own)) as Rules & { kind: Of };
}

/** The rules for one record, which may bring some of its own. */
export function rulesWith<Of extends Rules>(rules: Of, own: StatedRules | undefined): Of {
  return own ? (puzzleOf(rules.kind)!.withOwnRules!(rules, own) as Of) : rules;
}

/** Undefined where no record of a batch brings rules. */
export function rulesOfEach(rules: Rules, own: OwnRules | undefined): RulesOfEach | undefined {
  return rules.kind === "sudoku" ? own?.map((each) => rulesWith(rules, each)) : undefined;
}

function ownShape(kind: Puzzle, raw: unknown): Shape | undefined {
  if (!isList(raw) || !isRow(raw[0])) return undefined;
  const shape = { rows: raw.length, columns: raw[0].length };
  const isEven = shape.columns > 0 && raw.every((row) => isRow(row) && row.length === shape.columns);
  return isEven && kind.codec.allows(shape) ? withinLimit(kind.name, shape) : undefined;
}

function shapeOf(kind: Puzzle, raw: unknown, notation: Notation): Shape | undefined {
  if (!notation.anySize) return notation.ownSizes ? ownShape(kind, raw) : undefined;
  const tokenized = kind.codec.tokenize(withDots(raw, notation.blank));
  const shape = tokenized && kind.codec.filledBy(tokenized, notation);
  return shape && kind.codec.allows(shape) ? withinLimit(kind.name, shape) : undefined;
}

/** How one board of an input is written. */
export function notationAt(kind: Puzzle | undefined, notation: Notation, shape: Shape): Notation {
  return (notation.anySize && kind?.codec.notationAt?.(notation, shape)) || notation;
}

export function codecOf(kind: Puzzle, notation: Notation, shape: Shape): Codec {
  return {
    shape,
    shapeOf: (raw) => shapeOf(kind, raw, notation) ?? shape,
    highest: (own) => kind.codec.highest(own, notation),
    decode: (raw, own, board) => kind.decode(raw, notationAt(kind, notation, own), own, board),
    bulk: kind.codec.bulk(notation),
  };
}

/** None when the record has no board to show. */
export function picturesOf(drawn: Drawn): Picture[] {
  const { code } = drawn.fault;
  return code === "bad-record" || code === "wrong-length" ? [] : (puzzleOf(drawn.rules.kind)?.pictures(drawn) ?? []);
}
