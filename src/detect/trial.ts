// A plan, tried on its sample.
import { type Board, readBoard } from "../core/codec.js";
import { GridcheckError } from "../core/errors.js";
import { everyRole } from "../core/fields.js";
import { MIN_WORD } from "../find/grid-lines.js";
import { hasWord } from "../find/words.js";
import { codecOf, puzzleOf } from "../puzzles/index.js";
import { boardOf } from "../read/setup.js";
import { TextError } from "../read/text/reader.js";
import { readerFor, type TextFormat } from "../read/text/records.js";
import { readTop } from "../read/text/top.js";
import { UnreadText } from "../read/text/unread.js";
import type { Plan } from "./plan.js";
import { boardSetup } from "./setup.js";

export type PlanOfText = Plan & { format: TextFormat };

export interface Trial {
  /** The boards that have every cell. A sound one also looks like its kind. */
  whole: (Board & { isSound: boolean })[];
  /** Records that are malformed, and faults that would stop the run. */
  broken: number;
  /** Whether there are words in any of those. */
  hasCaptions: boolean;
  /** How far it read. */
  end: number;
}

export function soundIn(boards: Trial["whole"]): number {
  return boards.filter(({ isSound }) => isSound).length;
}

/** Amid other text, a board of another size or an unfinished one counts as whole, since one more option would read it. */
export function tryOut(plan: PlanOfText, text: string, ended: boolean, maxRecords = Infinity): Trial {
  const setup = boardSetup(plan);
  const lenient =
    plan.format.layout === "text"
      ? codecOf(puzzleOf(plan.kind)!, { ...plan.notation, anySize: true, partial: true }, plan.size)
      : undefined;
  const reader = readerFor(plan.format, setup);
  const unread = new UnreadText(setup.guard);
  const trial: Trial = { whole: [], broken: 0, hasCaptions: false, end: 0 };
  const attempt = <Result>(step: () => Result): Result | undefined => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof GridcheckError || error instanceof TextError)) throw error;
      [trial.broken, trial.hasCaptions] = [trial.broken + 1, true];
      return undefined;
    }
  };

  let at = attempt(() => readTop(text, ended, plan.format, setup))?.place.offset ?? 0;
  for (
    let segment, left = maxRecords;
    left > 0 && (segment = attempt(() => reader.next(text, at, ended)));
    at = segment.end
  ) {
    const { record, unread: name } = segment;
    const own = text.slice(at, segment.end);
    attempt(() => (record ? unread.settle() : unread.add(own, name, 0)));
    if (!record) continue;
    const boards = everyRole(setup.fields).map((field) => {
      const value = boardOf(record.value, field);
      return attempt(() => readBoard(field.codec, value) ?? (lenient && readBoard(lenient, value)));
    });
    for (const board of boards)
      if (board)
        trial.whole.push({
          ...board,
          isSound: puzzleOf(plan.kind)!.recognizer.typicality(board.cells, board.shape) > 0,
        });
    if (boards.includes(undefined) || setup.guard.inRecord(record)) {
      trial.broken++;
      trial.hasCaptions ||= hasWord(own, MIN_WORD);
    }
    left--;
  }
  attempt(() => unread.settle());
  return { ...trial, end: at };
}
