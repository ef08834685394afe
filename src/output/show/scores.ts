// The tables of scores, shared by the terminal and the report.
import { levelNames } from "../../core/difficulty.js";
import { groupBy, sum } from "../../core/lists.js";
import { textOf } from "../../core/values.js";
import { formatCount, plural } from "../../core/words.js";
import { addTally, type Score } from "../../run/scores.js";
import type { FieldScore, GroupSummary, Summary } from "../../run/summary.js";
import { percentage } from "./phrases.js";

export interface ScoreTable {
  heading: string[];
  /** How many of the first columns are text. */
  labels: number;
  /** `share` is from 0 to 1, for a bar. */
  rows: { cells: string[]; share?: number }[];
  /** What the bars show. */
  measure?: string;
  note?: string;
}

/** A score, and the records that it is out of. */
type Marked = FieldScore & { records: number };
type Column = [heading: string, cell: (score: Marked) => string];

function share(part: number, whole: number): string {
  return `${formatCount(part)} (${percentage(part, whole)})`;
}

/** Those that any of the scores has. */
function columnsFor(scores: readonly Score[]): Column[] {
  const accuracy: Column[] = [
    ["exact", ({ exact = 0, compared = 0 }) => share(exact, compared)],
    ["cells", ({ cellsRight = 0, cells = 0 }) => percentage(cellsRight, cells)],
    ["blanks", ({ blanksRight = 0, blanks = 0 }) => percentage(blanksRight, blanks)],
  ];
  const ks = [...new Set(scores.flatMap(({ passAt = {} }) => Object.keys(passAt).map(Number)))].sort((a, b) => a - b);
  // Where groups have different numbers of samples, a column for each would be mostly empty.
  const shown = ks.filter(
    (k) => Number.isInteger(Math.log2(k)) || scores.every(({ passAt }) => !passAt || k in passAt),
  );
  const sampled: Column[] = [
    ["samples", ({ samples }) => (samples === undefined ? "-" : formatCount(samples))],
    ...shown.map((k): Column => [`pass@${k}`, ({ passAt = {} }) => (k in passAt ? percentage(passAt[k]!, 1) : "-")]),
    [
      "majority",
      ({ majorityCorrect, records }) => (majorityCorrect === undefined ? "-" : percentage(majorityCorrect, records)),
    ],
  ];
  const areSampled = scores.every(({ passAt }) => passAt);
  return [
    [areSampled ? "all correct" : "correct", ({ correct, records }) => share(correct, records)],
    ...(ks.length > 0 ? sampled : []),
    ...(scores.some(({ cells }) => cells !== undefined) ? accuracy : []),
  ];
}

/** One field's scores in several inputs. Pass@k is known for the k that all of them have. */
function total(scores: readonly Marked[]): Marked {
  const records = sum(scores.map((each) => each.records));
  const counts = { correct: 0 };
  for (const { field: _, records: __, passAt: ___, ...own } of scores) addTally(counts, own);
  const ks = Object.keys(scores[0]!.passAt ?? {})
    .map(Number)
    .filter((k) => scores.every(({ passAt = {} }) => k in passAt));
  const mean = (k: number): number => sum(scores.map((each) => each.passAt![k]! * each.records)) / records;
  return {
    ...counts,
    field: scores[0]!.field,
    records,
    passAt: ks.length > 0 ? Object.fromEntries(ks.map((k) => [k, mean(k)])) : undefined,
  };
}

function marked(solutions: GroupSummary["solutions"], all: number): Marked[] {
  return solutions
    .map(({ records = all, ...score }) => ({ ...score, records: records - (score.missing ?? 0) }))
    .filter(({ records }) => records > 0);
}

/** A row for each solution field, over all the inputs that have it. Undefined without solutions. */
export function scoreTableOf({ inputs }: Summary): ScoreTable | undefined {
  const all = inputs.flatMap(({ records, solutions = [] }) => marked(solutions, records));
  const totals = Array.from(groupBy(all, ({ field }) => field).values(), total);
  if (totals.length === 0) return undefined;
  const columns = columnsFor(totals);
  return {
    heading: ["field", "records", ...columns.map(([heading]) => heading)],
    labels: 1,
    rows: totals.map((score) => ({
      cells: [score.field, formatCount(score.records), ...columns.map(([, cell]) => cell(score))],
    })),
  };
}

const MAX_GROUPS_SHOWN = 100;
const LONGEST_VALUE = 40;

function labelOf({ value }: GroupSummary): string {
  const characters = Array.from(textOf(value) || "(none)");
  return characters.length > LONGEST_VALUE
    ? `${characters.slice(0, LONGEST_VALUE - 3).join("")}...`
    : characters.join("");
}

/** Levels and numbers have an order of their own, in which a trend shows. */
function inOwnOrder(groups: readonly GroupSummary[]): readonly GroupSummary[] {
  const levelPlace = (value: unknown): number => (levelNames as readonly unknown[]).indexOf(value) + 1 || NaN;
  for (const place of [levelPlace, (value: unknown) => Number(textOf(value))]) {
    const placeOf = ({ value }: GroupSummary): number => (value === null ? Number.MAX_VALUE : place(value));
    if (!groups.map(placeOf).includes(NaN)) return groups.toSorted((a, b) => placeOf(a) - placeOf(b));
  }
  return groups;
}

/** A row for each group, or for each of its solution fields. */
export function groupTableOf({ by, groups: all = [] }: Summary): ScoreTable | undefined {
  if (all.length === 0) return undefined;
  const groups = inOwnOrder(all).slice(0, MAX_GROUPS_SHOWN);
  const scores = groups.map(({ solutions, records }) => marked(solutions, records));
  const fields = new Set(scores.flat().map(({ field }) => field));
  const columns = fields.size > 0 ? columnsFor(scores.flat()) : [];
  const levels = groups[0]!.levels ? levelNames : [];
  // With one field, the records that are valid are mostly those where it is correct.
  const showsValid = fields.size !== 1 || groups.some(({ valid }, at) => valid !== scores[at]![0]?.correct);
  const rows = groups.flatMap((group, at): ScoreTable["rows"] => {
    const { records, valid } = group;
    const own = [
      formatCount(records),
      ...(showsValid ? [share(valid, records)] : []),
      ...levels.map((level) => formatCount(group.levels![level])),
    ];
    return (scores[at]!.length > 0 ? scores[at]! : [undefined]).map((score, nth) => ({
      cells: [
        nth === 0 ? labelOf(group) : "",
        ...(fields.size > 1 ? [score?.field ?? ""] : []),
        ...own.map((cell) => (nth === 0 ? cell : "")),
        ...columns.map(([, cell]) => (score ? cell(score) : "-")),
      ],
      share: score
        ? (score.passAt?.[1] ?? score.correct / score.records)
        : fields.size > 0
          ? undefined
          : valid / records,
    }));
  });
  const labels = [by!, ...(fields.size > 1 ? ["field"] : [])];
  return {
    heading: [
      ...labels,
      "records",
      ...(showsValid ? ["valid"] : []),
      ...levels,
      ...columns.map(([heading]) => heading),
    ],
    labels: labels.length,
    rows,
    measure: fields.size > 0 ? "answers correct" : "records valid",
    note:
      all.length > groups.length
        ? `... and ${plural(all.length - groups.length, "more group")}: the command's --json lists all`
        : undefined,
  };
}
