// The second phase, for every format alike: the fields of the sample's records, which hold boards, and of what size.
import { isChat, isDialogue } from "../core/chat.js";
import { Damage } from "../core/codec.js";
import { isBoardName, isReplyName, namesAnswer, namesScores } from "../core/field-names.js";
import { type Field, isContainer, nameOf, type Path, SOLE_FIELD, valueAt, valueOf } from "../core/fields.js";
import { bestBy, countOf, groupBy, sum } from "../core/lists.js";
import { areaOf } from "../core/shape.js";
import { ownRuleNames } from "../core/sudoku.js";
import { isList } from "../core/values.js";
import { type ClassesShown, classesShown } from "../find/classes.js";
import { boardIn } from "../find/extract.js";
import type { Finder } from "../find/finder.js";
import { locate, MAX_ITEMS } from "../find/locate.js";
import { numberedColumns } from "../find/numbered.js";
import { givensGrid } from "../find/objects.js";
import { hasReasoningPart } from "../find/replies.js";
import type { Likeness, Match } from "../puzzles/recognizer.js";
import { meaningOf, ruleRoleOf } from "../puzzles/sudoku/rule-fields/field-kinds.js";
import { asRecords, isGivensOfLink, isSolutionOfFPuzzle, withGivens } from "./f-puzzle-fields.js";
import { type FieldSurvey, isNamedBy } from "./roles.js";
import { type SampleClues, sampledBoard, withSampledFields } from "./sampled-fields.js";

export interface Table extends SampleClues {
  /** Boards with a column for each cell that no header shows. */
  spreads?: readonly Path[];
}

export interface Survey {
  fields: FieldSurvey[];
  size: Match;
  /** For each record, how surely it holds a board. */
  weights: number[];
}

/** A stub counts only where there is nothing else. */
const VOTES: Record<Likeness, number> = { whole: 1, empty: 0.6, damaged: 0.4, stub: 0.01 };
/** For a list that fills no square, as does a path that lost or gained a square, or one line of a longer path. */
const SHAPELESS_VOTE = 0.3;
/** The share of records with a board that makes a field a board field. A model's answers may be mostly unreadable. */
const MIN_BOARD_SHARE = 0.1;
/** Keys past this many, as when ids are keys, are left to the guard. */
export const MAX_KEYS = 1024;

export function voteOf(seen: Match | undefined): number {
  return seen ? VOTES[seen.likeness] * (seen.shape ? 1 : SHAPELESS_VOTE) : 0;
}

/** The size that most agree on. Among equals the larger wins, since small things pass for boards more easily. */
export function consensus(matches: readonly (Match | undefined)[]): Match | undefined {
  const seen = matches.filter((each) => each !== undefined).toSorted((a, b) => b.cellCount - a.cellCount);
  const parties = groupBy(seen, ({ cellCount, shape, squares }) => `${cellCount} ${shape?.rows} ${squares}`);
  return bestBy(parties.values(), (party) => sum(party.map(voteOf)))?.[0];
}

type Spot = Omit<Field, "name"> & { stem?: string };

/** Numbered keys are the cells of a board, unless they are boards themselves or too few for one. */
function spreadsAmong(
  values: readonly unknown[],
  keys: Path,
  names: readonly string[],
  finder: Finder,
): { stem: string; cells: Path }[] {
  const groups = numberedColumns(names).map(({ stem, columns }) => ({ stem, cells: columns.map((at) => keys[at]!) }));
  return groups.filter(
    ({ cells }) =>
      !values.some(
        (value) => isContainer(valueAt(value, [cells[0]!])) || finder.likeness(valueAt(value, [cells[0]!])) === "whole",
      ) &&
      (cells.length >= finder.bounds.minCells ||
        values.some((value) => finder.isBoard(valueOf(value, { path: [], cells })))),
  );
}

/**
 * Whether what lies at a place is one field or has fields within it, where its boards do not decide that. Prose may lie at any
 * depth of a field, so the caller's names say where a field ends. A chat is one, unless it holds both sides.
 */
function proseDivision(
  values: readonly unknown[],
  path: Path,
  { header, choices = [] }: Table,
): "whole" | "parts" | undefined {
  const name = nameOf(path, header);
  const within = path.length > 0 ? choices.filter((choice) => isNamedBy(name, choice)) : [];
  if (within.length > 0) return within.some((choice) => choice.length > name.length) ? "parts" : "whole";
  if (!values.some(isChat)) return path.length > 0 && values.some(hasReasoningPart) ? "whole" : undefined;
  return values.some(isDialogue) && !namesAnswer(name) ? "parts" : "whole";
}

function placesUnder(
  values: readonly unknown[],
  path: Path,
  keys: Path,
  spreads: readonly { stem?: string; cells: Path }[],
  finder: Finder,
  table: Table,
): Spot[] {
  const owners = new Map(
    spreads.flatMap((spread) => {
      const place = { ...spread, path };
      return spread.cells.map((key) => [key, place] as const);
    }),
  );
  const below = (key: string | number): Spot[] =>
    placesIn(
      values.map((value) => valueAt(value, [key])),
      [...path, key],
      finder,
      table,
    );
  return [...new Set(keys.flatMap((key) => owners.get(key) ?? below(key)))];
}

/** Only a name tells logits from other measurements, such as an embedding, unless the caller chose the field. */
function classesAt(values: readonly unknown[], path: Path, { header, choices = [] }: Table): ClassesShown | undefined {
  const name = nameOf(path, header);
  const isChosen = path.length > 0 && choices.some((choice) => isNamedBy(name, choice));
  if (!isChosen && !namesScores(name) && !namesAnswer(name)) return undefined;
  return values.map((value) => classesShown(value, namesScores(name))).find(Boolean);
}

/** The places at or below `path` that hold a value. A list is one value, unless there are boards within it. */
function placesIn(written: readonly unknown[], path: Path, finder: Finder, table: Table): Spot[] {
  const classes = finder.kind.hasBlanks && classesAt(written, path, table);
  if (classes) return [{ path, ...classes }];
  const values = asRecords(written);
  const containers = values.filter(isContainer).filter((value) => !(value instanceof Damage));
  const division = finder.clues.extract ? proseDivision(containers, path, table) : undefined;
  const isRule =
    finder.kind.withOwnRules &&
    containers.some((each) => isList(each) && ruleRoleOf(String(path.at(-1)), each) === "rules");
  if (containers.length === 0 || division === "whole" || isRule) return [{ path }];
  if (division && containers.some(isDialogue))
    return ["prompt", "completion"].map((side) => ({ path: [...path, side] }));
  const located = values.map((value) => locate(value, finder).filter(({ likeness }) => likeness !== "stub"));
  const cellKeys = located.flat().flatMap((each) => (each.path.length === 0 && each.cellKey) || []);
  if (cellKeys.length > 0)
    return [...groupBy(cellKeys, (each) => each.path.join()).values()].map(([each]) => ({
      ...each,
      path: [...path, ...each!.path],
      ...(cellKeys.some(({ givens }) => givens) &&
        each!.positions && { givens: givensGrid(values, each!.positions, finder) }),
    }));
  const depths = located.map(([first]) => first?.path.length);
  const [here, deeper] = [countOf(depths, (depth) => depth === 0), countOf(depths, Boolean)];
  const all = containers.flatMap((each): Path =>
    isList(each) ? [...each.slice(0, MAX_ITEMS).keys()] : Object.keys(each),
  );
  if (all.length === 0 || (!division && deeper <= here && (here > 0 || containers.some(isList)))) return [{ path }];
  const keys = [...new Set(all)].slice(0, MAX_KEYS);
  const names = keys.map((key) => (typeof key === "string" ? key : ""));
  return placesUnder(values, path, keys, spreadsAmong(values, keys, names, finder), finder, table);
}

function listFields(table: Table, finder: Finder): Field[] {
  const { records, header, spreads } = table;
  const columns = [...(header?.keys() ?? [])];
  const places = header
    ? placesUnder(
        records,
        [],
        columns,
        spreads?.map((cells) => ({ cells })) ?? spreadsAmong(records, columns, header, finder),
        finder,
        table,
      )
    : placesIn(records, [], finder, table);
  return withGivens(places, records, header).map(({ stem, path, cells, ...place }: Spot) => {
    const isAlone = places.length === 1 && header?.[0] === "";
    if (!cells) return { name: isAlone ? SOLE_FIELD : nameOf(path, header), path, ...place };
    return {
      name: nameOf(
        stem ? [...path, stem] : stem === "" || isAlone ? path : cells.slice(0, 1),
        stem === undefined ? [] : header,
      ),
      path,
      cells,
    };
  });
}

/** Short numbers and flags, as in a count of solutions. */
const COUNT_OR_FLAG = /^(?:true|false|yes|no|[\d.-]{1,11})$/i;
/** Too long for an id's usual digits, as a board is after a spreadsheet has had it. */
const LONG_NUMBER = /^[\d.e+]{12,}$/i;

/**
 * A field so named is a board even when the sample's are all damaged, unless it holds counts or flags. Prose is a model's
 * failure to answer, but in place of a puzzle it is the prompt.
 */
function isBoardByName(name: string, values: readonly unknown[], matches: readonly (Match | undefined)[]): boolean {
  const isAnswer = namesAnswer(name.split(".").at(-1)!);
  if (isAnswer && !/mask/i.test(name) && countOf(matches, Boolean) * 2 > values.length) return true;
  const isSpoilt = (text: string): boolean => (isAnswer ? !COUNT_OR_FLAG.test(text) : LONG_NUMBER.test(text));
  const isDamaged = (value: unknown): boolean =>
    (value ?? "") === "" || (isList(value) ? value.length === 0 : typeof value === "string" && isSpoilt(value));
  return isBoardName(name) && values.every(isDamaged);
}

/** With the size and the field given, a sample of nothing but refusals will do. */
function toldSize({ choices = [] }: Table, { clues: { extract, shape } }: Finder): Match | undefined {
  return extract && shape && choices.length > 0 ? { likeness: "stub", cellCount: areaOf(shape), shape } : undefined;
}

/** Undefined when nothing in the sample could be a board. */
export function survey(table: Table, finder: Finder): Survey | undefined {
  const { records } = table;
  const fields = withSampledFields(listFields(table, finder), table, finder);
  const values = fields.map((field) => records.map((record) => sampledBoard(record, field, finder)));
  const rules = fields.map(({ name }, at) => {
    const roles =
      finder.kind.withOwnRules && meaningOf(name) ? values[at]!.map((value) => ruleRoleOf(name, value)) : [];
    return ownRuleNames.find((role) => roles.includes(role));
  });
  const matchesBy = (by: Finder): (Match | undefined)[][] => {
    // Where each cell is a field there are thousands of values, and few different ones.
    const distinct = new Map(Array.from(new Set(values.flat()), (value) => [value, by.classify(boardIn(value, by))]));
    return values.map((column, at) => column.map((value) => (rules[at] === "rules" ? undefined : distinct.get(value))));
  };
  const unsized = matchesBy(finder);
  // Each record has one vote, so that small lookalikes beside a board do not outvote it.
  const votes = records.map((_, at) =>
    bestBy(
      unsized.map((column) => column[at]),
      (seen) => (seen?.isCages ? VOTES.stub : voteOf(seen)) * (seen?.cellCount ?? 0),
    ),
  );
  const size = consensus(votes) ?? toldSize(table, finder);
  if (!size) return undefined;
  const matches = size.shape && !finder.clues.shape ? matchesBy(finder.sized(size.shape)) : unsized;
  const weights = matches.map((column) =>
    column.map((seen) => (seen?.cellCount === size.cellCount ? voteOf(seen) : 0)),
  );
  const main = bestBy(weights, sum)!;
  // Only beside the main field does a board show a further one. Elsewhere it shows a record whose fields have slipped.
  const isCommon = (column: readonly number[]): boolean =>
    column === main ||
    column.filter((weight, at) => weight > VOTES.stub && main[at]).length >= countOf(main, Boolean) * MIN_BOARD_SHARE;
  const isReply = (name: string, column: readonly unknown[]): boolean =>
    finder.clues.extract === true &&
    column.some((value) =>
      isChat(value)
        ? isReplyName(name.split(".").at(-1)!)
        : isReplyName(name) && typeof value === "string" && !COUNT_OR_FLAG.test(value),
    );
  const areLinked = fields.map((field) => isGivensOfLink(field, records));
  const areOptional = fields.map((field) => isSolutionOfFPuzzle(field, records, table.header));
  return {
    size,
    fields: fields.map((field, at) => ({
      ...field,
      holdsRule: field.name === SOLE_FIELD && size.isCages ? "cages" : rules[at],
      isFull:
        (areLinked.includes(true) || fields.some(({ givens }) => givens)) &&
        !values[at]!.some((value) => finder.hasBlank(value)),
      isLinked: areLinked[at],
      isOptional: areOptional[at] || undefined,
      isCages: matches[at]!.some((seen) => seen?.isCages),
      holdsBoards:
        isCommon(weights[at]!) ||
        areOptional[at] ||
        (field.hasClasses && matches[at]!.some((seen) => seen?.cellCount === size.cellCount)) ||
        (field.hasSamples && namesAnswer(field.name)) ||
        isReply(field.name, values[at]!) ||
        isBoardByName(field.name, values[at]!, matches[at]!),
    })),
    weights: records.map((_, at) => weights.reduce((most, column) => Math.max(most, column[at]!), 0)),
  };
}
