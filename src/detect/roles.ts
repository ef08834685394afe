// The third phase: which field is the board, which are its solutions and their reference, and which are waived.
import { GridcheckError } from "../core/errors.js";
import { GIVENS } from "../core/f-puzzles.js";
import { namesAnswer, namesAnswerKey, namesPrompt, namesPuzzle } from "../core/field-names.js";
import { asChoice, type Field, SOLE_FIELD } from "../core/fields.js";
import type { OwnRule } from "../core/sudoku.js";
import { refuse } from "../core/validate.js";
import { toJson } from "../core/values.js";
import { asWritten, listed } from "../core/words.js";
import { MAX_FIELDS } from "../engine/workspace.js";
import { asFlags } from "../options/mentions.js";
import type { FieldChoice } from "../options/types.js";
import type { Plan, PlanField, Role } from "./plan.js";
import type { Request } from "./request.js";

export interface FieldSurvey extends Field {
  holdsBoards: boolean;
  /** Whether those are lists of cages, under whatever name. */
  isCages?: boolean;
  /** Beside a link or a list of givens: whether they have no blanks. */
  isFull?: boolean;
  /** Whether it is the givens in a link. */
  isLinked?: boolean;
  /** The rule that both its name and its values suggest. */
  holdsRule?: OwnRule;
}

/** In `ignore`: every field that is not read. Comments and surplus fields are still looked at. */
export const EVERY_FIELD = "*";

/** Its column, or the place of its outermost key among the record's, from 1. */
export function numberOfField({ path, cells }: Omit<Field, "name">, fields: readonly Field[]): number {
  const outermost = (field: Omit<Field, "name">): string | number | undefined => field.path[0] ?? field.cells?.[0];
  if (path.length === 0 && typeof cells?.[0] === "number")
    return (cells as number[]).reduce((a, b) => Math.min(a, b)) + 1;
  const key = outermost({ path, cells });
  return typeof key === "number" ? key + 1 : [...new Set(fields.map(outermost))].indexOf(key) + 1;
}

/** A choice also names whatever lies within its field. */
export function isNamedBy(choice: string, name: string, number?: number): boolean {
  return choice === String(number) || `${name}.`.toLowerCase().startsWith(`${choice}.`.toLowerCase());
}

export function lookUp<Each extends Partial<FieldSurvey> & Field>(
  fields: readonly Each[],
  choice: FieldChoice | undefined,
): Each | undefined {
  const numbered = fields.filter((field) => String(numberOfField(field, fields)) === String(choice));
  return (
    numbered.find(({ holdsBoards }) => holdsBoards) ??
    numbered[0] ??
    fields.find(({ name }) => name === choice) ??
    fields.find(({ name }) => name.toLowerCase() === String(choice).toLowerCase()) ??
    fields.find(({ name, holdsBoards }) => holdsBoards && name === `${choice}.${GIVENS}`)
  );
}

/** The fields that the caller named to be read. */
export function choicesOf({ field, solution, reference, regionsField, cagesField }: Request): string[] {
  return [field ?? [], solution ?? [], reference ?? [], regionsField ?? [], cagesField ?? []]
    .flat()
    .flatMap((choice) => (choice === "none" ? [] : String(choice)));
}

export function noSuchField(choice: FieldChoice, names: readonly string[]): never {
  return refuse(`there is no field ${toJson(choice)}: the fields are ${listed(names)}`);
}

function pickBoard(candidates: readonly FieldSurvey[], { answers, solution }: Request): FieldSurvey | undefined {
  // Where one field is read from a file of attempts, the answer key beside them must not be scored in their place.
  const wantsAttempt = answers === "solutions" && solution !== undefined;
  const tests = [
    (name: string) => wantsAttempt && !namesAnswerKey(name),
    namesPuzzle,
    (name: string) => !namesAnswer(name),
    namesAnswerKey,
    () => true,
  ];
  return tests.flatMap((test) => candidates.filter(({ name }) => test(name)))[0];
}

function fieldNamed(fields: readonly FieldSurvey[], choice: FieldChoice): FieldSurvey {
  return (
    lookUp(fields, choice) ??
    noSuchField(
      choice,
      fields.map(({ name }) => name),
    )
  );
}

/** For maps and for cages, the field that was named, or else one among those that are `free`. The others go by their names. */
function pickRules(
  fields: readonly FieldSurvey[],
  free: readonly FieldSurvey[],
  request: Request,
): Map<FieldSurvey, OwnRule> {
  const rules = new Map<FieldSurvey, OwnRule>();
  for (const rule of ["regions", "cages"] as const) {
    const choice = request[`${rule}Field`];
    const isTold = choice !== undefined && (!request.isAgainst || lookUp(fields, choice));
    const found = free.filter(({ holdsRule }) => holdsRule === rule);
    const field = isTold ? fieldNamed(fields, choice) : (found.find(({ isCages }) => isCages) ?? found[0]);
    if (field && rules.has(field)) refuse(`the field ${toJson(field.name)} is chosen twice`);
    if (field) rules.set(field, rule);
  }
  for (const field of free) if (field.holdsRule && !rules.has(field)) rules.set(field, "rules");
  return rules;
}

const EMPTY_BOARD: FieldSurvey = { name: SOLE_FIELD, path: [], holdsBoards: true };

/** Undefined when no field holds boards. */
export function assignRoles(
  fields: readonly FieldSurvey[],
  request: Request,
): Pick<Plan, "fields" | "ignore"> | undefined {
  const { kind, solution, reference, ignore, isAgainst } = request;
  const find = (choice: FieldChoice): FieldSurvey => fieldNamed(fields, choice);
  const isIgnored = (field: FieldSurvey): boolean =>
    ignore.some((choice) => isNamedBy(choice, field.name, numberOfField(field, fields)));
  const given =
    request.field === undefined || (isAgainst && !lookUp(fields, request.field)?.holdsBoards)
      ? undefined
      : find(request.field);
  const named = [solution ?? []]
    .flat()
    .filter((choice) => choice !== "none")
    .map(find);
  const references = reference === undefined ? [] : [find(reference)];
  const isFree = (each: FieldSurvey): boolean => ![given, ...named, ...references].includes(each) && !isIgnored(each);
  const rules = pickRules(fields, fields.filter(isFree), request);
  const hasCages = [...rules.values()].includes("cages");
  const holders = fields.filter(
    (each) => each.holdsBoards && !each.isCages && !each.holdsRule && !rules.has(each) && isFree(each),
  );
  // Beside a puzzle, a link or a list of cells with their places repeats its givens, or holds a solver's moves.
  const hasPuzzle =
    given !== undefined ||
    holders.some(({ givens, isLinked, isFull, name }) => !givens && !isLinked && !isFull && !namesAnswer(name));
  const unnamed = holders.filter(({ givens, isLinked }) => !(givens ?? isLinked) || !hasPuzzle);
  const answers = unnamed.filter(({ name }) => !namesPrompt(name));
  const candidates = request.answers && answers.length > 0 ? answers : unnamed;
  // Beside cages, an answer does not stand as the puzzle: the empty board does.
  const mayBeBoard = candidates.filter(({ hasSamples }) => !hasSamples || request.answers);
  const picked = given ?? mayBeBoard.find(({ givens }) => givens) ?? pickBoard(mayBeBoard, request);
  const isImplied = hasCages && !given && !request.answers && (!picked || namesAnswer(picked.name));
  const board = isImplied ? EMPTY_BOARD : picked;
  const unnamedCages = fields.find((each) => each.isCages && !isIgnored(each));
  if (!board && unnamedCages)
    refuse(
      `no field holds a board, but ${toJson(unnamedCages.name)} looks like killer cages: ${asFlags({ cagesField: asChoice(unnamedCages.name) })} reads them`,
    );
  if (!board && named.length + references.length > 0)
    refuse("every field with boards is named as a solution: name the puzzle with --field NAME");
  if (!board && fields.some(({ holdsBoards }) => holdsBoards)) refuse("every field with boards is ignored");
  if (!board) return undefined;

  const listOfBoards = [...(request.answers ? [] : [board]), ...references].find(({ hasSamples }) => hasSamples);
  if (listOfBoards)
    refuse(
      `${toJson(listOfBoards.name)} lists several boards, which only a solution may: name one, as in ${asWritten(`${listOfBoards.name}.0`)}`,
    );

  const others = candidates.filter((each) => each !== board);
  const follows = (each: FieldSurvey): boolean =>
    each.hasClasses ||
    namesAnswer(each.name) ||
    (fields.indexOf(each) > fields.indexOf(board) && !namesPuzzle(each.name));
  const solutions =
    solution !== undefined || !kind.hasBlanks ? named : others.filter((each) => !given || follows(each));
  const chosen = [board, ...references, ...solutions, ...rules.keys()];
  const twice = chosen.find((each, at) => chosen.indexOf(each) < at);
  if (twice) refuse(`the field ${toJson(twice.name)} is chosen twice`);
  if (chosen.length - rules.size > MAX_FIELDS)
    throw new GridcheckError(
      "past-limit",
      `a record holds ${chosen.length - rules.size} boards, past the limit of ${MAX_FIELDS}: pick some with --field NAME and --solution NAME`,
    );

  // To name one board among those that the sample shows is to pass over the rest.
  const passedOver = given ? others.filter((each) => !solutions.includes(each)).map(({ name }) => name) : [];
  // It is the puzzle's rules that an answer must obey.
  const repeated = request.answers ? [...rules.keys()].map(({ name }) => name) : [];
  const roleOf = (candidate: FieldSurvey): Role => {
    if (candidate === board) return "board";
    if (solutions.includes(candidate)) return "solution";
    if (references.includes(candidate)) return "reference";
    return (!request.answers && rules.get(candidate)) || "ignored";
  };
  const withRole = (candidate: FieldSurvey): PlanField => {
    const { holdsBoards: _, isCages: __, holdsRule: ___, isFull: ____, isLinked: _____, name, ...place } = candidate;
    const role = roleOf(candidate);
    const isAnswer = request.answers ? request.answers === "solutions" && role !== "ignored" : role === "solution";
    // Under --join it is mostly the ids that repeat, and only prose could hide a list.
    const isTold = request.samples && (request.join === undefined || request.extract) && isAnswer && !place.cells;
    return { name, role, ...place, ...(isTold && { hasSamples: true }) };
  };
  // Solutions that were named are scored in the order given.
  const queue = [...solutions];
  return {
    fields: fields.map((each) => withRole(solutions.includes(each) ? queue.shift()! : each)),
    ignore: [...new Set([...ignore, ...repeated, ...(solution === undefined ? passedOver : [EVERY_FIELD])])],
  };
}
