// Counts results, and makes the summary of them.
import { sum } from "../boards/lists.js";
import { addCounts, isMalformed, totalsOf, VALID, verdictCodes } from "../boards/verdicts.js";
import { describePlan } from "../plan/describe.js";
import type { Counted } from "../run/against.js";
import type { BoardFile } from "../run/board-file.js";
import type { Results, Sink } from "../run/results.js";
import type { RunReport } from "../run/run.js";
import type { Hint, InputSummary, Summary } from "../run/summary.js";
import { rulesOf, type Task } from "../run/task.js";

type Account = Counted & { correct?: number[] };

function summarizeInput({ input, records, correct = [] }: Account, task: Task): InputSummary {
  const { name, plan, place } = input;
  const solutions = input.fields.solutions.map((field) => field.name);
  const fromFiles = solutions.slice(plan.fields.filter(({ role }) => role === "solution").length);
  const reading = [...input.description, ...describePlan(plan, solutions)].join(", ");
  return {
    name,
    layout: plan.format.layout,
    description: `${rulesOf(task, plan.notation, plan.size).description}; ${reading}`,
    fields: [...plan.fields, ...fromFiles.map((file) => ({ name: file, role: "solution" }) as const)].map((field) => ({
      name: field.name,
      role: field.role,
    })),
    records,
    skippedLines: place.skippedLines,
    ...(solutions.length > 0 && { solutions: solutions.map((field, at) => ({ field, correct: correct[at] ?? 0 })) }),
  };
}

export class SummarySink implements Sink {
  readonly #accounts: Required<Account>[] = [];
  readonly #counts: number[] = [];
  readonly #clues: Record<number, number> = {};

  begin(input: BoardFile): void {
    this.#accounts.push({ input, records: 0, correct: [] });
  }

  take({ count, counts, correct, verdicts, clues }: Results): void {
    const account = this.#accounts.at(-1)!;
    account.records += count;
    addCounts(account.correct, correct);
    addCounts(this.#counts, counts);
    for (let index = 0; clues && index < count; index++) {
      if (!isMalformed(verdicts[index]!)) this.#clues[clues[index]!] = (this.#clues[clues[index]!] ?? 0) + 1;
    }
  }

  summarize({ task, against, errors, complete, skippedFiles, ...pace }: RunReport, hints: Hint[]): Summary {
    const counts = this.#counts;
    const faults = verdictCodes.flatMap((code, verdict) =>
      verdict !== VALID && counts[verdict] ? [[code, counts[verdict]]] : [],
    );
    return {
      kind: task.kind,
      records: sum(counts),
      ...totalsOf(counts),
      codes: Object.fromEntries(faults) as Summary["codes"],
      hints,
      errors,
      complete,
      inputs: this.#accounts.map((account) => summarizeInput(account, task)),
      ...(against.length > 0 && { against: against.map((account) => summarizeInput(account, task)) }),
      skippedFiles,
      ...(task.stats && { clues: this.#clues }),
      ...pace,
    };
  }
}
