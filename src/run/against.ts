// Remembers the boards of the files that a run is compared against.
import { GridcheckError } from "../core/errors.js";
import { isMalformed } from "../core/verdicts.js";
import { type AnyRequest, secondInputRequest } from "../detect/request.js";
import type { Source } from "../io/source.js";
import { puzzleOf } from "../puzzles/index.js";
import type { BoardFile } from "./board-file.js";
import { judgedBatches, type Workplace } from "./judged-batches.js";
import { Results } from "./results.js";
import type { SeenBoards } from "./seen.js";
import { originName } from "./summary.js";
import { fatal, type Surroundings, walk } from "./walk.js";

export interface Counted {
  input: BoardFile;
  records: number;
}

/** A board that breaks a rule of position equals no valid board, so it can be passed over. Every other demand is lifted. */
export async function rememberAgainst(
  source: Source,
  request: AnyRequest,
  surroundings: Surroundings,
  seen: SeenBoards,
  usual: Workplace,
): Promise<Counted[]> {
  const task = {
    ...usual.task,
    rules: { ...usual.task.rules, ...puzzleOf(request.kind.name)?.leniency },
    stats: false,
  };
  const workplace = { ...usual, task };
  const asked = {
    ...secondInputRequest(request),
    solution: "none",
    field: request.field,
    regionsField: request.regionsField,
    cagesField: request.cagesField,
    base: undefined,
    join: undefined,
    isAgainst: true,
  };
  const counted: Counted[] = [];
  for await (const event of walk(source, asked, surroundings, (file) => ({
    file,
    batches: judgedBatches(file, workplace),
  }))) {
    if ("error" in event) throw fatal(event.name, event.error);
    if ("file" in event) {
      seen.beginInput(event.file);
      counted.push({ input: event.file, records: 0 });
    }
    if (!("batch" in event)) continue;
    const { batch } = event;
    const own = counted.at(-1)!;
    const index = batch.verdicts.findIndex(isMalformed);
    if (index >= 0) {
      const { finding } = new Results(batch, own.input, own.records, workplace).explain(index);
      throw new GridcheckError(
        "damaged",
        `${originName(finding)}: ${finding.code}: ${finding.message}; a malformed record could hide an overlap`,
      );
    }
    seen.mark(batch, batch.records!, own.records, true);
    own.records += batch.count;
  }
  return counted;
}
