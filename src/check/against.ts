// Remembers the boards of the files that a run is compared against.
import { GridcheckError } from "../boards/errors.js";
import { faultCode, isMalformed } from "../boards/verdicts.js";
import type { Source } from "../read/input.js";
import type { Request } from "../read/options.js";
import { explainRecord } from "./failure.js";
import { judgedBatches, type Workplace } from "./judged-batches.js";
import type { SeenBoards } from "./seen.js";
import { originName } from "./summary.js";
import { rulesOf, type Task } from "./task.js";
import { fatal, type Surroundings, walk } from "./walk.js";

/**
 * A board that breaks a rule of position equals no valid board, so it can be passed over. Every other demand is lifted:
 * a tour that starts elsewhere may still be a valid one turned round.
 */
export function againstTask(task: Task): Task {
  const lifted =
    task.kind === "tour"
      ? ({ start: "any", closed: false } as const)
      : { complete: false, unique: false, minimal: false };
  return { ...task, rules: { ...task.rules, ...lifted }, stats: false };
}

/** Fields are detected afresh, since these files may be laid out quite differently. */
export function againstRequest(request: Request): Request {
  return { ...request, layout: undefined, field: undefined, solution: "none" };
}

export async function rememberAgainst(
  source: Source,
  request: Request,
  surroundings: Surroundings,
  seen: SeenBoards,
  workplace: Workplace,
): Promise<void> {
  const { engine, task } = workplace;
  let before = 0;
  for await (const event of walk(source, request, surroundings, (file) => ({
    file,
    batches: judgedBatches(file, workplace),
  }))) {
    if ("error" in event) throw fatal(event.name, event.error);
    if ("file" in event) {
      seen.beginInput(event.file.name);
      before = 0;
    }
    if (!("batch" in event)) continue;
    const { batch, of: file } = event;
    const records = batch.records!;
    const index = batch.verdicts.findIndex(isMalformed);
    if (index >= 0) {
      const origin = { input: file.name, line: records.line(index), record: before + index + 1 };
      const record = { origin, fields: records.fields(index), code: faultCode(batch.verdicts[index]!) };
      const { code, message } = explainRecord(engine, rulesOf(task, file.notation, batch.shape), file, record).finding;
      throw new GridcheckError(
        "damaged",
        `${originName(origin)}: ${code}: ${message}; a malformed record could hide an overlap`,
      );
    }
    seen.mark(batch, records, before, true);
    before += batch.count;
  }
}
