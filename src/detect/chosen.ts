// The fields that options name for their values as they are, whatever their roles.
import { GridcheckError, tried } from "../core/errors.js";
import { asChoice, type Field, nameOf, type Path } from "../core/fields.js";
import type { FieldChoice } from "../options/types.js";
import { byRole, headerOf, type Plan } from "./plan.js";
import type { AnyRequest } from "./request.js";
import { isNamedBy, lookUp, noSuchField } from "./roles.js";

/** Whole columns and objects come before what lies within them. A header is believed over a plan made for another file. */
function placesOf({ fields, format }: Plan): Field[] {
  const header = headerOf(format);
  const outer = ({ path }: Field): Path[] => path.map((_, at) => path.slice(0, at + 1)).slice(0, -1);
  const paths = [...(header?.map((_, at) => [at]) ?? []), ...fields.flatMap(outer)];
  return [...paths.map((path) => ({ name: nameOf(path, header), path })), ...fields];
}

export function fieldIfThere(plan: Plan, choice: FieldChoice): Field | undefined {
  const places = placesOf(plan);
  return lookUp(headerOf(plan.format) ? places : plan.fields, choice) ?? lookUp(places, choice);
}

export function chosenField(plan: Plan, choice: FieldChoice): Field {
  const names = (): string[] => (headerOf(plan.format) ? placesOf(plan) : plan.fields).map(({ name }) => name);
  return fieldIfThere(plan, choice) ?? noSuchField(choice, [...new Set(names())]);
}

function choicesOfValues({ keep, by, join }: AnyRequest): FieldChoice[] {
  return [keep ?? [], by ?? [], join ?? []].flat();
}

/** The places of the fields that `keep`, `by` and `join` name. Whatever needs one says if it is not there. */
export function pickedPaths(plan: Plan, request: AnyRequest): Path[] {
  return choicesOfValues(request).flatMap((choice) => {
    const field = tried(() => fieldIfThere(plan, choice));
    return field && !(field instanceof GridcheckError) ? [field.path] : [];
  });
}

/** Whether `keep`, `by` or `join` needs this column of a table, or something within it. */
export function isChosen(request: AnyRequest, header: readonly string[], column: number): boolean {
  const name = header[column]!;
  return choicesOfValues(request).some((choice) => Number(choice) === column + 1 || isNamedBy(name, String(choice)));
}

const ID_NAME = /(?:^|[^a-z])(?:u?u?id|idx|index|key|name)$/i;

/** A field by which the answers might be joined to the puzzles, as an option would name it. */
export function sharedField(puzzles: Plan, answers: Plan): string | undefined {
  const names = answers.fields
    .filter(({ name, role }) => role === "ignored" && puzzles.fields.some((field) => field.name === name))
    .map(({ name }) => name);
  const shared = names.find((name) => ID_NAME.test(name)) ?? names[0];
  return shared && asChoice(shared);
}

/** One that is named twice is kept once. */
export function keptFields(plan: Plan, keep: AnyRequest["keep"] = []): Field[] {
  return [...new Set([keep].flat())].map((choice) => chosenField(plan, choice));
}

/** The field of this name, or else this key beside the board, as in an f-puzzles object or link. */
export function fieldOfPuzzle(plan: Plan, key: string): Field | undefined {
  const { path } = byRole(plan.fields).board;
  const found = fieldIfThere(plan, key)?.path ?? (typeof path.at(-1) === "string" ? path.with(-1, key) : undefined);
  return found && { name: key, path: found };
}
