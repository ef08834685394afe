// Answers that lie in the order of their puzzles, read a batch at a time.
import { GridcheckError } from "../../core/errors.js";
import { plural } from "../../core/words.js";
import { sharedField } from "../../detect/chosen.js";
import { borrowEngine, returnEngine } from "../../engine/index.js";
import { asFlags } from "../../options/mentions.js";
import type { Batch } from "../../read/batch.js";
import type { BoardFile } from "../board-file.js";
import { areOutOfOrder } from "./order.js";
import type { Matcher, AnswerInput } from "./pairing.js";

function matcherOf(
  answerInput: AnswerInput,
  file: BoardFile,
  ...[puzzles, engine, maxRecords]: Parameters<AnswerInput["match"]>
): Matcher {
  const shared = sharedField(puzzles.plan, file.plan);
  const option = shared && asFlags({ join: shared });
  const remedy = `${option} pairs them by that field`;
  // Only a second workspace, for the answers to be read in.
  const reader = borrowEngine({ engine: engine.name });
  const source = file.batches(reader, maxRecords)[Symbol.asyncIterator]();
  let current: Batch | undefined;
  /** Records before each side's latest batch. */
  let [answersBefore, puzzlesBefore] = [0, 0];
  let asked: Batch | undefined;

  const batchHolding = async (record: number): Promise<Batch | undefined> => {
    if (current && record < answersBefore + current.count) return current;
    answersBefore = record;
    const next = await source.next().catch((error: unknown) => {
      throw error instanceof GridcheckError ? new GridcheckError(error.code, `${file.name}: ${error.message}`) : error;
    });
    return (current = next.done ? undefined : next.value);
  };
  const unequal = (shorter: BoardFile, longer: BoardFile, records: number): GridcheckError =>
    new GridcheckError(
      "damaged",
      `unequal lengths: ${shorter.name} ends after ${plural(records, "record")}, but ${longer.name} has more${option ? `; ${remedy}` : ""}`,
    );

  return {
    async answersFrom(batch, first) {
      if (first === 0) [puzzlesBefore, asked] = [puzzlesBefore + (asked?.count ?? 0), batch];
      const record = puzzlesBefore + first;
      const answers = await batchHolding(record);
      if (!answers) throw unequal(file, puzzles, record);
      if (option && !answerInput.hint && areOutOfOrder(batch, first, answers, record - answersBefore))
        answerInput.hint = { option, message: `answers in ${file.name} seem to belong to other puzzles: ${remedy}` };
      return { batch: answers, first: record - answersBefore };
    },
    async finish() {
      const records = puzzlesBefore + (asked?.count ?? 0);
      if (await batchHolding(records)) throw unequal(puzzles, file, records);
      returnEngine(reader);
    },
  };
}

export function byPosition(file: BoardFile, isReference: boolean): AnswerInput {
  const { name, fields } = file;
  const answerInput: AnswerInput = {
    name,
    fields,
    isReference,
    isProse: file.plan.extract,
    match: (...asked) => matcherOf(answerInput, file, ...asked),
  };
  return answerInput;
}
