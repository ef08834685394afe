// Remembers the boards of the files that a run is compared against.
import { GridcheckError } from "../boards/errors.js";
import { faultCode, isMalformed } from "../boards/verdicts.js";
import type { Source } from "../input/source.js";
import { type Request, secondInputRequest } from "../plan/request.js";
import { type Account, summarizeInput } from "./account.js";
import { explainRecord } from "./results.js";
import { judgedBatches, type Workplace } from "./judged-batches.js";
import type { SeenBoards } from "./seen.js";
import { type InputSummary, originName } from "./summary.js";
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

export async function rememberAgainst(
  source: Source,
  request: Request,
  surroundings: Surroundings,
  seen: SeenBoards,
  workplace: Workplace,
): Promise<InputSummary[]> {
  const { engine, task } = workplace;
  const accounts: Account[] = [];
  for await (const event of walk(
    source,
    { ...secondInputRequest(request), field: request.field, base: undefined, isReference: true },
    surroundings,
    (file) => ({
      file,
      batches: judgedBatches(file, workplace),
    }),
  )) {
    if ("error" in event) throw fatal(event.name, event.error);
    if ("file" in event) {
      seen.beginInput(event.file.name);
      accounts.push({ file: event.file, records: 0, correct: [] });
    }
    if (!("batch" in event)) continue;
    const { batch, of: file } = event;
    const records = batch.records!;
    const account = accounts.at(-1)!;
    const index = batch.verdicts.findIndex(isMalformed);
    if (index >= 0) {
      const origin = { input: file.name, line: records.line(index), record: account.records + index + 1 };
      const record = { origin, fields: records.fields(index), code: faultCode(batch.verdicts[index]!) };
      const { code, message } = explainRecord(engine, rulesOf(task, file.notation, batch.shape), file, record).finding;
      throw new GridcheckError(
        "damaged",
        `${originName(origin)}: ${code}: ${message}; a malformed record could hide an overlap`,
      );
    }
    seen.mark(batch, records, account.records, true);
    account.records += batch.count;
  }
  return accounts.map((account) => summarizeInput(account, task));
}
