// What a valid verdict proves. A valid puzzle may have no solution.
import { LONGEST_SEARCH_SIDE } from "../../core/sudoku.js";
import type { Results } from "../../run/results.js";

/** A sentence, or none where valid means just what it seems to. */
export function scopeOf({ rules, clues, count, input }: Results): string | undefined {
  if (rules.kind === "tour")
    return rules.partial && input.fields.solutions.length === 0
      ? "An unfinished tour was checked as far as it goes, so it may have no way to finish."
      : undefined;
  if (
    rules.kind !== "sudoku" ||
    rules.complete ||
    !clues?.subarray(0, count).some((each) => each >= 0 && each < rules.cellCount)
  )
    return undefined;
  if (rules.unique) return "Each puzzle was searched, and a valid one has exactly one solution.";
  const offer = rules.highest <= LONGEST_SEARCH_SIDE ? " To search, use --unique" : "";
  return input.fields.solutions.length > 0
    ? `Each solution was checked against its puzzle, which may have other solutions too.${offer}`
    : `Only the digits that are filled in were checked, so a puzzle may have no solution, or several.${offer}`;
}
