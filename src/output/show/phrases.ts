// The summary in words, shared by the terminal and the report.
import { range, sum } from "../../core/lists.js";
import { formatCount, listed, plural } from "../../core/words.js";
import { checkers } from "../../run/checkers.js";
import type { InputSummary, RecordFinding, Summary } from "../../run/summary.js";

/** Empty where the record has one board. */
export function fieldAtFault({ field = "", sample }: RecordFinding): string {
  return sample === undefined ? field : `${field}, sample ${sample}`;
}

export function verdictLine({ records, valid, invalid, malformed, complete }: Summary): string {
  const counts = `${formatCount(valid)} valid, ${formatCount(invalid)} invalid, ${formatCount(malformed)} malformed`;
  return `${plural(records, "record")}: ${counts}${complete ? "" : " (not everything was read)"}`;
}

export function describeRate({ records, seconds, engine, threads }: Summary): string {
  const rate = records / seconds;
  const perSecond =
    rate >= 1e6 ? `${(rate / 1e6).toFixed(1)} million` : rate < 10 ? rate.toPrecision(2) : formatCount(rate);
  return `${seconds.toFixed(seconds < 1 ? 3 : 1)} s, ${perSecond} records a second (${engine}, ${plural(threads, "thread")})`;
}

/** The mean of many fractions may fall just short of a round figure, which rounding down would show. */
const ROUNDING_ERROR = 1e-12;

/** Rounded down, so that 100% means every one. 0% means none. */
export function percentage(part: number, whole: number): string {
  if (whole === 0) return "-";
  const tenths = Math.floor((part / whole + ROUNDING_ERROR) * 1000);
  return tenths === 0 && part > 0 ? "<0.1%" : `${tenths / 10}%`;
}

/** A lone input's records and scores are those of the whole run, and are told there. */
export function inputFacts(
  { records, skippedLines, exempt, fields, solutions = [] }: InputSummary,
  isOneOfMany: boolean,
): string[] {
  const counts = [
    ...(isOneOfMany ? [plural(records, "record")] : []),
    ...(skippedLines > 0 ? [`${plural(skippedLines, "line")} skipped`] : []),
    ...(exempt ? [`${plural(exempt, "row")} exempt from a key, for an empty part`] : []),
  ];
  const scores = (isOneOfMany ? solutions : []).map(
    ({ field, correct, missing = 0 }) =>
      `${field}: ${formatCount(correct)} of ${formatCount(records - missing)} correct (${percentage(correct, records - missing)})`,
  );
  const ignored = fields.filter(({ role }) => role === "ignored").map(({ name }) => name);
  return [counts.join(", "), ignored.length > 0 ? `ignored: ${listed(ignored)}` : "", ...scores].filter(Boolean);
}

export function whySkipped(kind: Summary["kind"]): string {
  return `skipped, ${kind === "table" ? "no table with these columns" : `not a file of ${checkers[kind].plural}`}`;
}

export function againstFact({ name, records, description }: InputSummary): string {
  return `compared against ${plural(records, "record")} of ${name}: ${description}`;
}

const MAX_BARS = 32;

/** Records by their number of clues, in ranges when the spread is wide. */
export function clueSpread(clues: Readonly<Record<number, number>>): [label: string, records: number][] {
  const counts = Object.keys(clues).map(Number);
  if (counts.length === 0) return [];
  const [least, most] = [counts[0]!, counts.at(-1)!];
  const step = Math.ceil((most - least + 1) / MAX_BARS);
  return range(Math.ceil((most - least + 1) / step)).map((bar) => {
    const first = least + bar * step;
    const last = Math.min(most, first + step - 1);
    return [last === first ? String(first) : `${first}-${last}`, sum(range(step).map((at) => clues[first + at] ?? 0))];
  });
}
