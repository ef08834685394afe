// What a valid verdict proves. A valid puzzle may have no solution.
import { LONGEST_SEARCH_SIDE } from "../../core/sudoku.js";
import type { Results } from "../../run/results.js";

/** No sentence where valid means just what it seems to. */
export function scopeOf({ rules, clues, count, input }: Results): string[] {
  const hasSolutions = input.fields.solutions.length > 0;
  if (rules.kind === "tour" && rules.partial && !hasSolutions)
    return ["An unfinished tour was checked as far as it goes, so it may have no way to finish."];
  if (rules.kind !== "sudoku" || rules.complete) return [];
  if (!clues?.subarray(0, count).some((each) => each >= 0 && each < rules.cellCount)) return [];
  if (rules.unique) return ["Each puzzle was searched, and a valid one has exactly one solution."];
  return [
    hasSolutions
      ? "Each solution was checked against its puzzle, which may have other solutions too."
      : "Only the digits that are filled in were checked, so a puzzle may have no solution, or several.",
    ...(rules.highest <= LONGEST_SEARCH_SIDE ? ["To search, use --unique"] : []),
  ];
}
