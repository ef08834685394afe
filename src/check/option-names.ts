// An option that is ignored would pass boards that the caller meant to fail.
import type { Kind } from "../boards/shape.js";
import { refuse } from "../boards/validate.js";

export const RULE_OPTIONS = {
  sudoku: ["box", "variants", "regions", "groups", "complete", "unique", "minimal", "maxGuesses"],
  tour: ["form", "base", "start", "closed"],
} as const;
const SUDOKU_ONLY = [
  ...RULE_OPTIONS.sudoku,
  "solution",
  "alphabet",
  "offset",
  "padZeros",
  "stats",
  "clues",
  "withSolution",
];

/** What only checkFiles can do, and what only it and checkStream can. */
export const FILE_DEMANDS = ["against", "solutionFile"];
export const RUN_DEMANDS = [...FILE_DEMANDS, "distinct", "symmetry", "solution", "alphabet", "offset", "padZeros"];

const KNOWN = new Set([
  ...SUDOKU_ONLY,
  ...RULE_OPTIONS.tour,
  ...RUN_DEMANDS,
  ..."size engine limit cellCount symbols count seed corrupt".split(" "),
  ..."kind layout field failFast threads name signal onFinding onProgress".split(" "),
]);

function firstGiven(options: object, test: (name: string) => boolean): string | undefined {
  return Object.entries(options).find(([name, value]) => value !== undefined && value !== false && test(name))?.[0];
}

/** Refuses a misspelt option, and any of `unsupported`. One object may still serve several calls. */
export function refuseIgnored(caller: string, options: object, unsupported: readonly string[] = []): void {
  if (typeof options !== "object" || options === null) refuse(`${caller} needs its options as an object`);
  const given = firstGiven(options, (name) => !KNOWN.has(name) || unsupported.includes(name));
  if (given)
    refuse(KNOWN.has(given) ? `the option ${given} does not apply to ${caller}` : `there is no option ${given}`);
}

export function refuseOtherKindsOptions(kind: Kind, options: object): void {
  const foreign: readonly string[] = kind === "sudoku" ? RULE_OPTIONS.tour : SUDOKU_ONLY;
  const given = firstGiven(options, (name) => foreign.includes(name));
  if (given) refuse(`the option ${given} does not apply to ${kind === "sudoku" ? "Sudoku" : "tours"}`);
}

/** For the calls that take or make boards in memory. */
export function validateBoardOptions(kind: Kind, options: object): void {
  refuseIgnored("boards in memory", options, RUN_DEMANDS);
  refuseOtherKindsOptions(kind, options);
}
