// Hints: the first failures of each code, and valid records beside them, are tried again under other readings.
import { GridcheckError } from "../boards/errors.js";
import type { Group } from "../boards/groups.js";
import { bestBy, countOf } from "../boards/lists.js";
import { areaOf, sameShape, SMALLEST_AREA } from "../boards/shape.js";
import { type FaultCode, faultCode, isMalformed, VALID, verdictOf } from "../boards/verdicts.js";
import { readBoard } from "../formats/codec.js";
import { asChoice, everyRole } from "../formats/fields.js";
import { codecOf, kinds, rulesWith } from "../kinds/index.js";
import type { OtherReading } from "../kinds/kind.js";
import { asFlags } from "../options/mentions.js";
import { extractBoard } from "../plan/finder/extract.js";
import { Finder } from "../plan/finder/finder.js";
import { isPlainlyMap } from "../plan/own-rules.js";
import { byRole, hasFields } from "../plan/plan.js";
import type { BoardFile } from "../run/board-file.js";
import { reread, type Written } from "../run/explain.js";
import { holdsAny } from "../run/judge.js";
import type { Results, Sink } from "../run/results.js";
import type { Hint } from "../run/summary.js";

interface Specimen {
  written: Written[];
  ownGroups: Group[] | undefined;
  /** Only for its rules, since its records are gone. */
  from: Results;
  /** It fails for a board that is not read, which no other reading cures. */
  isUnchecked: boolean;
}

const CURABLE: FaultCode[] = [
  "bad-record",
  "wrong-length",
  "bad-cell",
  "duplicate-digit",
  "repeated-value",
  "wrong-start",
  "illegal-move",
];
const MOST_SPECIMENS = 32;
/** Large boards make fewer specimens. */
const MOST_CELLS = 50_000;

const ANY_SIZE = { options: { size: "any" }, cures: "wrong-length" } as const;
type Reading = OtherReading | typeof ANY_SIZE;

/** Whether each board is whole at the size that the first one fills. It may still break the rules. */
function isOfOtherSize({ written, from }: Specimen): boolean {
  const kind = kinds[from.input.plan.kind];
  const shapes = written.map(
    ({ value, notation }) => readBoard(codecOf(kind, { ...notation, anySize: true }, from.shape), value)?.shape,
  );
  return shapes.every((shape) => shape && areaOf(shape) >= SMALLEST_AREA && sameShape(shape, shapes[0]!));
}

function passes(specimen: Specimen, { options }: Reading): boolean {
  const { written, ownGroups, from, isUnchecked } = specimen;
  if (isUnchecked) return false;
  try {
    if (options.size === "any") return isOfOtherSize(specimen);
    const changed = written.map(({ value, notation }) => ({ value, notation: { ...notation, ...options } }));
    return reread(changed, rulesWith(from.rulesUnder(options), ownGroups)).every(({ fault }) => !fault);
  } catch (error) {
    // The reading does not combine with the caller's other options.
    if (error instanceof GridcheckError) return false;
    throw error;
  }
}

/** Some of the records with one verdict. */
interface Sample {
  specimens: Specimen[];
  total: number;
}

/** These replace a setting, where the other readings only allow more. */
const EXCLUSIVE = ["form", "base", "offset", "box"];

/** About how many records of the sample's sort would pass. */
function passing({ specimens, total }: Sample, reading: Reading): number {
  if (specimens.length === 0) return EXCLUSIVE.some((name) => name in reading.options) ? 0 : total;
  return (countOf(specimens, (specimen) => passes(specimen, reading)) / specimens.length) * total;
}

/** The reading that cures the most, if that is half or more, and more than it spoils. A few may pass any reading by chance. */
function hintFor(code: FaultCode, { specimens, total }: Sample, valid: Sample): Hint | undefined {
  const { input, shape } = specimens[0]!.from;
  const others = kinds[input.plan.kind].otherReadings(input.plan.notation, shape, specimens[0]!.written[0]!.value);
  const readings = [ANY_SIZE, ...others].filter(({ cures = code }) => cures === code);
  const trials = readings.map((reading) => ({
    reading,
    cured: countOf(specimens, (specimen) => passes(specimen, reading)),
  }));
  const best = bestBy(trials, ({ cured }) => cured);
  if (!best || best.cured * 2 < specimens.length) return undefined;
  if ((best.cured / specimens.length) * total <= valid.total - passing(valid, best.reading)) return undefined;
  const option = asFlags(best.reading.options);
  const share =
    specimens.length === 1 ? `the ${code} record` : `${best.cured} of the first ${specimens.length} ${code} records`;
  return { option, message: `${share} would ${best.reading === ANY_SIZE ? "be whole" : "pass"} with ${option}` };
}

/** Whether taking the boards out of prose makes a malformed one whole. */
function isInProse({ written, from: { input, shape } }: Specimen): boolean {
  if (input.plan.extract || !hasFields(input.plan.format)) return false;
  const kind = kinds[input.plan.kind];
  return written.some(({ value, notation }) => {
    const finder = new Finder(kind, { ...notation, shape });
    const board = extractBoard(value, finder);
    return board !== value && finder.sight(board)?.likeness === "whole" && !finder.isBoard(value);
  });
}

/** As an option would name it: a field that was read as a board beside others, and is a jigsaw's map. */
function mapAmong({ written, from: { input } }: Specimen): string | undefined {
  const fields = everyRole(byRole(input.plan.fields));
  const field = fields.length > 1 ? fields.find((_, at) => isPlainlyMap(written[at]!.value)) : undefined;
  return field && asChoice(field.name);
}

function mapAdvice(regionsField: string): Hint {
  const option = asFlags({ regionsField });
  return { option, message: `a field holds jigsaw maps, and ${option} checks each record under its own` };
}

const EXTRACT: Hint = {
  option: "--extract",
  message: "records that fail have boards amid prose, and --extract takes those out",
};

function specimenAt(results: Results, index: number, isUnchecked = false): Specimen {
  return { written: results.written(index), ownGroups: results.records.ownGroups?.(index), from: results, isUnchecked };
}

function isFull({ specimens }: Sample, { shape }: Results): boolean {
  return specimens.length >= MOST_SPECIMENS || specimens.length * areaOf(shape) > MOST_CELLS;
}

export class HintsSink implements Sink {
  readonly #failed = new Map(CURABLE.map((code): [FaultCode, Sample] => [code, { specimens: [], total: 0 }]));
  readonly #valid: Sample = { specimens: [], total: 0 };
  wanted = CURABLE.reduce((bits, code) => bits | (1 << verdictOf(code)), 0);

  readonly #advice: Hint[] = [];

  begin({ advice }: BoardFile): void {
    if (advice) this.#advise(advice);
  }

  #advise(advice: Hint): void {
    if (!this.#advice.some(({ option }) => option === advice.option)) this.#advice.push(advice);
  }

  take(results: Results): void {
    this.#valid.total += results.counts[VALID] ?? 0;
    for (const [code, sample] of this.#failed) sample.total += results.counts[verdictOf(code)] ?? 0;
    // Only a batch with a failure is sure to have its records, and a file with none pays nothing.
    if (holdsAny(results, this.wanted))
      for (const index of results.indices(() => (isFull(this.#valid, results) ? 0 : 1 << VALID)))
        this.#valid.specimens.push(specimenAt(results, index));
    for (const index of results.indices(() => this.wanted)) {
      const verdict = results.verdicts[index]!;
      const code = faultCode(verdict);
      const unchecked = code === "bad-record" ? results.records.unchecked(index) : undefined;
      const specimen = specimenAt(results, index, unchecked !== undefined);
      if (unchecked?.isInProse || (isMalformed(verdict) && isInProse(specimen))) this.#advise(EXTRACT);
      const map = code === "duplicate-digit" ? mapAmong(specimen) : undefined;
      if (map) this.#advise(mapAdvice(map));
      const sample = this.#failed.get(code)!;
      sample.specimens.push(specimen);
      if (isFull(sample, results)) this.wanted &= ~(1 << verdict);
    }
  }

  list(): Hint[] {
    const hints = [...this.#failed]
      .flatMap(([code, sample]) => (sample.specimens.length > 0 && hintFor(code, sample, this.#valid)) || [])
      .concat(this.#advice);
    return hints.filter((hint, at) => hints.findIndex(({ option }) => option === hint.option) === at);
  }
}
