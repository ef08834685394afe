// Totals and scores for each value of a field.
import { canonical, withoutExact } from "../../core/canonical.js";
import { type Level, levelOf, noLevels } from "../../core/difficulty.js";
import { GridcheckError } from "../../core/errors.js";
import { groupBy, range } from "../../core/lists.js";
import { areaOf } from "../../core/shape.js";
import { rates } from "../../core/sudoku.js";
import { UNRATED } from "../../core/techniques.js";
import { mapValues, textOf } from "../../core/values.js";
import { VALID } from "../../core/verdicts.js";
import { formatCount, quote } from "../../core/words.js";
import { chosenField } from "../../detect/chosen.js";
import { asFlags } from "../../options/mentions.js";
import type { FieldChoice } from "../../options/types.js";
import type { BoardFile } from "../../run/board-file.js";
import { EVERY_VERDICT, Results, type Sink } from "../../run/results.js";
import { addTally, scoreOf, type ScoreTally, tallyOf } from "../../run/scores.js";
import type { GroupSummary, Summary } from "../../run/summary.js";
import { type Measure, measureFor, type Task } from "../../run/task.js";

const MAX_GROUPS = 10_000;

interface Group extends Required<Omit<GroupSummary, "solutions">> {
  fields: Map<string, { records: number; tally: ScoreTally }>;
}

/** As JSON can hold it. */
function plain(value: unknown): unknown {
  const own = withoutExact(value);
  if (typeof own === "bigint" && Number.isSafeInteger(Number(own))) return Number(own);
  return typeof own === "bigint" || own instanceof Uint8Array || own === Infinity || own === -Infinity
    ? textOf(own)
    : own;
}

function levelAt({ ratings }: Results, index: number): Level | undefined {
  const tenths = ratings?.tenths[index] ?? UNRATED;
  return tenths === UNRATED ? undefined : levelOf(tenths);
}

const measures: Record<Measure, (results: Results, index: number) => unknown> = {
  clues: ({ clues }, index) => (clues![index]! < 0 ? undefined : clues![index]),
  level: levelAt,
};

export class GroupsSink implements Sink {
  readonly wanted = EVERY_VERDICT;
  readonly #choice: FieldChoice;
  readonly #groups = new Map<string, Group>();
  #name: string;
  #valuesAt!: (results: Results, indices: number[]) => unknown[];

  constructor(choice: FieldChoice) {
    [this.#choice, this.#name] = [choice, String(choice)];
  }

  begin({ plan }: BoardFile): void {
    const measure = measureFor(plan, this.#choice);
    const fields = measure ? [] : [chosenField(plan, this.#choice)];
    this.#name = measure ?? fields[0]!.name;
    this.#valuesAt = (results, indices) =>
      measure ? indices.map((index) => measures[measure](results, index)) : results.records.pick(fields, indices)[0]!;
  }

  #groupOf(value: unknown): Group {
    const key = canonical(value);
    const known = this.#groups.get(key);
    if (known) return known;
    if (this.#groups.size === MAX_GROUPS)
      throw new GridcheckError(
        "past-limit",
        `${quote(this.#name)} has more than ${formatCount(MAX_GROUPS)} values, which is the limit for groups: copy it into the results with ${asFlags({ keep: this.#choice })}, and group those`,
      );
    const group = {
      value: key === "" ? null : mapValues(value, plain),
      records: 0,
      valid: 0,
      levels: noLevels(),
      fields: new Map(),
    };
    // A piece of a line would keep its whole batch of text alive.
    this.#groups.set(structuredClone(key), Object.assign(group, { value: structuredClone(group.value) }));
    return group;
  }

  take(results: Results): void {
    const { count, verdicts, marks, input, shape } = results;
    const { references, solutions } = input.fields;
    const values = this.#valuesAt(results, range(count));
    for (const [group, indices] of groupBy(range(count), (index) => this.#groupOf(values[index]))) {
      group.records += indices.length;
      for (const index of indices) {
        if (verdicts[index] === VALID) group.valid++;
        const level = levelAt(results, index);
        if (level) group.levels[level]++;
      }
      solutions.forEach(({ name }, at) => {
        const total = group.fields.get(name) ?? { records: 0, tally: { correct: 0 } };
        total.records += indices.length;
        addTally(total.tally, tallyOf(marks[references.length + at]!, indices, areaOf(shape)));
        group.fields.set(name, total);
      });
    }
  }

  summarize({ rules }: Task): Pick<Summary, "by" | "groups"> {
    const groups = Array.from(this.#groups.values(), ({ fields, levels, ...totals }) => ({
      ...totals,
      solutions: Array.from(fields, ([field, { records, tally }]) => ({
        field,
        ...(records < totals.records && { records }),
        ...scoreOf(tally),
      })),
      ...(rates(rules) && { levels }),
    }));
    return { by: this.#name, groups };
  }
}
