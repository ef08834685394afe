// How the caller names a table's columns: by heading, or by number.
import { GridcheckError, tried } from "../core/errors.js";
import { refuse } from "../core/validate.js";
import { asWritten, quote } from "../core/words.js";
import type { AnyRequest } from "../detect/request.js";
import { folded } from "./values.js";

export function keysOf({ key = [] }: Pick<AnyRequest, "key">): string[][] {
  return (typeof key === "string" ? [key] : key).map((names) =>
    (typeof names === "string" ? names.split(",") : names).map(
      (name) => name.trim() || refuse("a key has an empty name"),
    ),
  );
}

function onOneLine(heading: string): string {
  return heading.replace(/\s+/g, " ");
}

/** For a message. */
export function headingOf(column: number, names: readonly string[]): string {
  return asWritten(onOneLine(names[column]!));
}

/** A heading may be broken over lines, which nobody would type. */
export function foldedName(name: string): string {
  return folded(onOneLine(name));
}

/** From 0, for `3` or `column 3`. Else NaN. */
export function columnNumbered(name: string): number {
  return Number(/^(?:column )?([1-9]\d*)$/.exec(foldedName(name))?.[1]) - 1;
}

/** A name is matched against the headings first, and then read as a number. */
export function columnNamed(name: string, names: readonly string[]): number | undefined {
  const alike = (fold: typeof folded): number[] =>
    [...names.keys()].filter((column) => fold(names[column]!) === fold(name));
  const found = alike(folded).length > 0 ? alike(folded) : alike(foldedName);
  if (found.length > 1)
    throw new GridcheckError(
      "ambiguous",
      `columns ${found.map((column) => column + 1).join(" and ")} are each named ${quote(name)}: give the number of one`,
    );
  return found[0] ?? (columnNumbered(name) < names.length ? columnNumbered(name) : undefined);
}

/** What names just this column in a key. Its heading is best, since other sheets may have it in another place. */
export function choiceFor(column: number, names: readonly string[]): string {
  const choices = [onOneLine(names[column]!).trim(), `column ${column + 1}`];
  const isClear = (choice: string): boolean =>
    !choice.includes(",") && tried(() => columnNamed(choice, names)) === column;
  return choices.find(isClear) ?? String(column + 1);
}
