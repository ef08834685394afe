// Jigsaw maps and killer cages in a record's fields: what they look like, and how a plan reads them.
import { Damage, readBoard } from "../core/codec.js";
import { tried } from "../core/errors.js";
import { mentions, namesAnswer } from "../core/field-names.js";
import { type Field, isContainer, valueOf } from "../core/fields.js";
import type { Group } from "../core/groups.js";
import { inRows } from "../core/lists.js";
import { areaOf, MIN_SIDE, SMALLEST_AREA, squareOf } from "../core/shape.js";
import { type OwnRule, ownRuleNames } from "../core/sudoku.js";
import type { Notation } from "../puzzles/notation.js";
import { cagesFit, classifyCages, shapeCovered } from "../puzzles/sudoku/cage-lists.js";
import { cagesIn, marksIn, ownRuleReaders } from "../puzzles/sudoku/rule-values.js";
import { isBlankWord, isList } from "../puzzles/tokens.js";
import { type BoardField, boardOf, type Setup, type Unchecked } from "../read/setup.js";

/** In any notation, even one that cannot be read. A count or a flag is none. */
function mayBeCages(value: unknown): boolean {
  if (typeof value === "string") return /\d\D+\d+\D+\d/.test(value);
  return isContainer(value) && Object.keys(value).length > 0;
}

/** Likewise. A word, or a few names of places, is none. */
function mayBeMap(value: unknown): boolean {
  if (isList(value) && value.some(isContainer)) return value.length >= MIN_SIDE;
  const marks = marksIn(value) ?? [];
  return marks.length >= SMALLEST_AREA && new Set(marks).size <= 2 * Math.sqrt(marks.length);
}

function isMap(value: unknown): boolean {
  const shape = squareOf(marksIn(value)?.length ?? 0);
  return shape !== undefined && shape.rows >= MIN_SIDE && isList(tried(() => ownRuleReaders.regions(value, shape)));
}

/** Unlike a full grid, which also has each mark equally often, it has runs of them. */
export function isPlainlyMap(value: unknown): boolean {
  const marks = isMap(value) ? marksIn(value)! : [];
  return marks.filter((mark, at) => mark === marks[at + 1]).length * 3 > marks.length;
}

/** Under a `sure` name, whatever may be the rule must be read or refused. Under one that only mentions it, the value must show it. */
const ruleTests: Record<
  OwnRule,
  { words: string; sure: RegExp; mayBe: (value: unknown) => boolean; is: (value: unknown) => boolean }
> = {
  regions: { words: "regions?(?:map)?", sure: /^(?:jigsaw)?region(?:s|map|ids|grid)$/, mayBe: mayBeMap, is: isMap },
  cages: {
    words: "(?:killer)?cages?",
    sure: /^(?:killer)?cage(?:s|map|ids|grid|sums|list)$/,
    mayBe: mayBeCages,
    is: (value) => classifyCages(value, undefined) !== undefined,
  },
};

export const MAY_NAME_RULE = /cage|region/i;

function lastPart(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function ruleSurelyNamed(name: string): OwnRule | undefined {
  return ownRuleNames.find((rule) =>
    ruleTests[rule].sure.test(
      lastPart(name)
        .toLowerCase()
        .replace(/[^a-z]/g, ""),
    ),
  );
}

/** The rule that both a field's name and its value suggest. */
export function ruleIn(name: string, value: unknown): OwnRule | undefined {
  if (!MAY_NAME_RULE.test(name) || namesAnswer(lastPart(name))) return undefined;
  const sure = ruleSurelyNamed(name);
  if (sure) return ruleTests[sure].mayBe(value) ? sure : undefined;
  return ownRuleNames.find((rule) => mentions(lastPart(name), ruleTests[rule].words) && ruleTests[rule].is(value));
}

type RuleField = Field & { role: OwnRule };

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
    return mayBeCages(cages) ? emptyUnder(anySize ? cagesIn(cages) : cages) : own;
  };
  return { ...board, extract };
}

export function ownGroupsReader(fields: readonly RuleField[], board: BoardField): NonNullable<Setup["ownGroups"]> {
  const unreadable = ({ name }: Field, message: string): Unchecked => ({ field: name, message });
  return (record, shape) => {
    const groups: Group[] = [];
    for (const field of record instanceof Damage ? [] : fields) {
      const value = valueOf(record, field);
      const own = tried(() => ownRuleReaders[field.role](value, shape));
      if (!isList(own)) return unreadable(field, own.message);
      // A set may mix killers with plain puzzles, but a board with no clue has lost its cages.
      if (isBlankWord(value) && !readBoard(board.codec, boardOf(record, board))?.cells.some(Boolean))
        return unreadable(field, "the cages are missing, and the record has no clues");
      groups.push(...own);
    }
    return groups;
  };
}
