// The arrays of a .npz, or of any folder or archive, as fields that the options can name.
import { namesAnswer, namesPuzzle, namesScores, withoutRole } from "../core/field-names.js";
import { type ByRole, mapRoles, SOLE_FIELD } from "../core/fields.js";
import { countOf, groupBy } from "../core/lists.js";
import { refuse } from "../core/validate.js";
import { toJson } from "../core/values.js";
import { listed } from "../core/words.js";
import type { Entry } from "../io/source.js";
import { arrayName, isPaperwork, isWaived } from "./paperwork.js";
import { byRole } from "./plan.js";
import type { Request } from "./request.js";
import { assignRoles, isNamedBy } from "./roles.js";

function namesAnswers(name: string): boolean {
  return namesAnswer(name) || namesScores(name);
}

function arraysAmong(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ path }) => arrayName(path) !== undefined && !isPaperwork(path));
}

/**
 * Arrays of one length that are named like puzzles and their answers, and otherwise alike, as all__inputs and all__labels
 * are. `boardsIn` counts an array's boards.
 */
export async function pairArrays(
  entries: readonly Entry[],
  { kind, field, solution, alternate, answers: isAnswers, ignore }: Request,
  boardsIn: (entry: Entry) => Promise<number | undefined>,
): Promise<ByRole<Entry>[]> {
  if (!kind.hasBlanks || isAnswers || alternate || (field ?? solution) !== undefined) return [];
  const arrays = arraysAmong(entries).filter((entry) => !isWaived(entry, ignore));
  const pairs: ByRole<Entry>[] = [];
  for (const group of groupBy(arrays, ({ path }) => withoutRole(path)).values()) {
    const named = (test: (name: string) => boolean): Entry[] =>
      group.filter(({ path }) => test(path.replace(/^.*\//s, "")));
    const [[board, rival], answers] = [named(namesPuzzle), named(namesAnswers)];
    const count = board && !rival && answers.length > 0 ? await boardsIn(board) : undefined;
    const solutions: Entry[] = [];
    for (const entry of count ? answers : []) if ((await boardsIn(entry)) === count) solutions.push(entry);
    if (solutions.length > 0) pairs.push({ board: board!, references: [], solutions });
  }
  return pairs;
}

/** Undefined when the options name no array, and so each is an input of its own. */
export async function chooseArrays(
  entries: readonly Entry[],
  request: Request,
  holdsBoards: (entry: Entry) => Promise<boolean>,
): Promise<ByRole<Entry> | undefined> {
  const { field, solution = "none", reference, isAgainst } = request;
  const arrays = arraysAmong(entries);
  const names = arrays.map(({ path }) => arrayName(path)!);
  const plain = (choice: string | number): string => arrayName(String(choice)) ?? String(choice);
  const choices = [field ?? [], solution, reference ?? []]
    .flat()
    .filter((choice) => choice !== "none")
    .map(plain);
  const grouping = names.find((name) => name === request.by);
  if (grouping)
    refuse(
      `groups go by a field of a table, and ${toJson(grouping)} is an array: save the records as Parquet to group by it`,
    );
  const namesAnArray = choices.some((choice) => names.some((name) => name.toLowerCase() === choice.toLowerCase()));
  // Any one array has a single field, and an option that names that applies to each.
  const mustNameAnArray =
    !isAgainst &&
    arrays.length > 0 &&
    choices.some((choice) => choice !== SOLE_FIELD && choice !== "1") &&
    arrays.length === countOf(entries, ({ path }) => !isPaperwork(path));
  if (!namesAnArray && !mustNameAnArray) return undefined;

  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) refuse(`two arrays are named ${toJson(twice)}`);
  // A reference is there to score the others against.
  const isScored = (name: string, entry: Entry): boolean =>
    reference !== undefined &&
    request.solution === undefined &&
    namesAnswers(name) &&
    !choices.some((choice) => isNamedBy(choice, name)) &&
    !isWaived(entry, request.ignore);
  const fields = [];
  const scored: string[] = [];
  for (const [at, name] of names.entries()) {
    const mayScore = isScored(name, arrays[at]!);
    const holds = (field === undefined || mayScore) && (await holdsBoards(arrays[at]!));
    fields.push({ name, path: [at], holdsBoards: field !== undefined || holds });
    if (mayScore && holds) scored.push(name);
  }
  // With no puzzles, the first of them takes their place.
  if (
    field === undefined &&
    !fields.some((each) => each.holdsBoards && !namesAnswers(each.name) && !choices.includes(each.name))
  )
    scored.shift();
  const asked = {
    field: field && plain(field),
    solution: [...scored, ...[solution].flat().map(plain)],
    reference: reference && plain(reference),
  };
  const roles = byRole(
    assignRoles(fields, { ...request, ...asked })?.fields ??
      refuse(`none of these arrays holds boards: ${listed(names)}`),
  );
  return mapRoles(roles, ({ path: [at] }) => arrays[at as number]!);
}
