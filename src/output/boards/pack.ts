// A pack of levels: a line of JSON for each, with all that it takes to play it or to check it.
import { distinctNames, inRows, range } from "../../core/lists.js";
import { toJson } from "../../core/values.js";
import { VALID } from "../../core/verdicts.js";
import type { Engine } from "../../engine/engine.js";
import { cellsIn } from "../../engine/workspace.js";
import { addToKeys, boardKeys } from "../../puzzles/keys.js";
import { Collector } from "../../puzzles/sudoku/rule-fields/collector.js";
import { collectRules } from "../../puzzles/sudoku/rule-fields/reader.js";
import { asFields } from "../../puzzles/sudoku/written-rules.js";
import { type Playable, playablesOf } from "./playable.js";
import type { BoardOutput, BoardWriter } from "./writer.js";

/** With no vowel and no digit, an id spells no word, and passes for no number or board. */
const ID_LETTERS = "bcdfghjklmnpqrstvwyz";
const LETTERS_PER_WORD = 7;

/** From the key by which `--distinct` would compare it as it is written, so that packs can be joined. */
function idOf(engine: Engine, { puzzle, rules }: Playable, fields: object): string {
  const { spare, verdicts } = engine.workspace;
  const board = cellsIn(spare, rules.highest, puzzle.length);
  board.set(puzzle);
  const key = boardKeys(engine, rules, board, verdicts.subarray(0, 1).fill(VALID), false);
  addToKeys(key, [collectRules(fields, new Collector(rules.highest), {}).finish()]);
  const { length } = ID_LETTERS;
  return [key[0]!, key[1]!]
    .flatMap((word) => range(LETTERS_PER_WORD).map((at) => ID_LETTERS[Math.floor(word / length ** at) % length]))
    .join("");
}

/** A board in rows states its own size, so one pack may mix sizes. */
function lineOf(engine: Engine, playable: Playable): string {
  const ruleFields = asFields(playable.rules);
  const {
    puzzle,
    solution,
    rules,
    ruleset,
    rating,
    kept: { id = idOf(engine, playable, ruleFields), ...kept },
  } = playable;
  const own = Object.entries({
    id,
    puzzle: inRows(puzzle, rules.highest),
    solution: solution && inRows(solution, rules.highest),
    clues: puzzle.filter(Boolean).length,
    ...ruleFields,
    ruleset,
    rating: rating && rating.tenths / 10,
    technique: rating?.technique,
  }).filter(([, value]) => value !== undefined);
  const fields = [...own, ...Object.entries(kept)];
  const names = distinctNames(fields.map(([name]) => name));
  return `${toJson(Object.fromEntries(fields.map(([, value], at) => [names[at], value])))}\n`;
}

export function packWriter(output: BoardOutput): BoardWriter {
  return {
    write(records) {
      for (const playable of playablesOf(records, output)) output.destination.add(lineOf(output.engine, playable));
    },
  };
}
