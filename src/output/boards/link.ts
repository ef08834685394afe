// An f-puzzles link for each puzzle.
import { packLink } from "../../core/links.js";
import { textOf } from "../../core/values.js";
import { asFPuzzle, rulesInWords } from "../../puzzles/sudoku/written-rules.js";
import { type Playable, playablesOf } from "./playable.js";
import type { BoardOutput, BoardWriter } from "./writer.js";

function linkOf({ puzzle, solution, isUnique, rules, ruleset, kept: { title, author } }: Playable): string {
  // Text on the rules makes several solutions an unknown rule, so ours is added only where there is one.
  const text = ruleset ?? (isUnique && !rules.classic ? rulesInWords(rules) : undefined);
  const about = { title: textOf(title) || undefined, author: textOf(author) || undefined, ruleset: text };
  // A solver's tool takes any other solution for a mistake.
  return packLink(
    JSON.stringify({ ...asFPuzzle(puzzle, rules), ...about, solution: isUnique ? [...solution!] : undefined }),
  );
}

export function linkWriter(output: BoardOutput): BoardWriter {
  return {
    write(records) {
      for (const playable of playablesOf(records, output)) output.destination.add(`${linkOf(playable)}\n`);
    },
  };
}
