// Where the records hold only answers, the reference is also their puzzle, so that every other field gets a score.
import { type ByRole, SOLE_FIELD } from "../core/fields.js";
import { type Records, recordsLike } from "../read/batch.js";
import type { BoardFile } from "./board-file.js";

function recast<Each>({ board, references, solutions }: ByRole<Each>): ByRole<Each> {
  return { board: references[0]!, references, solutions: [board, ...solutions] };
}

function recastRecords(records: Records): Records {
  return recordsLike(records, {
    values: (index) => recast(records.values(index)),
    keep: () => recastRecords(records.keep()),
  });
}

export function withReferenceAsPuzzle(file: BoardFile): BoardFile {
  const { plan, fields } = file;
  if (!plan.answersOnly || fields.references.length === 0) return file;
  const board = fields.board.name === SOLE_FIELD ? { ...fields.board, name: file.name } : fields.board;
  return {
    ...file,
    plan: {
      ...plan,
      fields: plan.fields.map((field) => (field.role === "board" ? { ...field, role: "solution" } : field)),
    },
    fields: recast({ ...fields, board }),
    divisible: undefined,
    async *batches(...asked) {
      for await (const batch of file.batches(...asked))
        yield { ...batch, ...recast(batch), records: recastRecords(batch.records) };
    },
  };
}
