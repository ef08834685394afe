// Hints: the first failures of each code are tried again under other readings. They fail all the same.
import { GridcheckError } from "../boards/errors.js";
import { countOf } from "../boards/lists.js";
import type { RuleOptions } from "../boards/rules.js";
import { areaOf, type Shape, shapeName } from "../boards/shape.js";
import { boxesOf } from "../boards/sudoku.js";
import { type FaultCode, verdictOf } from "../boards/verdicts.js";
import type { Notation } from "../kinds/sudoku/symbols.js";
import { readFields } from "../run/explain.js";
import type { Hint } from "../run/summary.js";
import { rulesOf, type Task } from "../run/task.js";

interface Reading {
  option: string;
  /** The one code that it can cure, where it might hide others by chance. */
  cures?: FaultCode;
  rules?: RuleOptions;
  notation?: Partial<Notation>;
}

interface Specimen {
  fields: unknown[];
  notations: Notation[];
  shape: Shape;
}

const CURABLE: FaultCode[] = ["wrong-length", "bad-cell", "duplicate-digit", "wrong-start", "illegal-move"];
const MOST_SPECIMENS = 32;
/** Large boards make fewer specimens. */
const MOST_CELLS = 50_000;

/** The simplest first. Readings that change nothing cure nothing, so they need not be left out. */
function otherReadings({ kind }: Task, { shape, notations }: Specimen): Reading[] {
  if (kind === "sudoku") {
    const boxes = boxesOf(shape.rows).filter(({ rows, columns }) => rows > 1 && columns > 1);
    return [
      { option: "--pad-zeros", notation: { padZeros: true } },
      { option: "--offset 1", cures: "bad-cell", notation: { offset: 1 } },
      ...boxes.map((box): Reading => ({ option: `--box ${shapeName(box)}`, rules: { box: [box.rows, box.columns] } })),
    ];
  }
  const { form, offset, squares } = notations[0]!;
  const anyStart: Reading = { option: "--start any", rules: { start: "any" } };
  const otherForm = form === "path" ? "grid" : "path";
  const singles: Reading[] = [
    ...(squares ? [] : [{ option: `--form ${otherForm}`, notation: { form: otherForm } } as const]),
    { option: `--base ${1 - offset}`, notation: { offset: 1 - offset } },
  ];
  return [
    anyStart,
    ...singles,
    ...singles.map((single) => ({ ...anyStart, ...single, option: `${single.option} ${anyStart.option}` })),
  ];
}

function passes(task: Task, { fields, notations, shape }: Specimen, reading: Reading): boolean {
  const changed = notations.map((notation) => ({ ...notation, ...reading.notation }));
  try {
    const rules = rulesOf({ ...task, rules: { ...task.rules, ...reading.rules } }, changed[0]!, shape);
    return readFields(fields, changed, rules).every(({ fault }) => !fault);
  } catch (error) {
    // The reading does not combine with the caller's other options.
    if (error instanceof GridcheckError) return false;
    throw error;
  }
}

export class Hints {
  readonly #specimens = new Map(CURABLE.map((code) => [code, [] as Specimen[]]));
  /** A bit for each verdict of which more specimens are wanted. */
  wanted = CURABLE.reduce((bits, code) => bits | (1 << verdictOf(code)), 0);

  add(code: FaultCode, specimen: Specimen): void {
    const held = this.#specimens.get(code)!.push(specimen);
    if (held === MOST_SPECIMENS || held * areaOf(specimen.shape) > MOST_CELLS) this.wanted &= ~(1 << verdictOf(code));
  }

  /** For each code, the reading that cures the most, if that is half or more. A few may pass any reading by chance. */
  list(task: Task): Hint[] {
    const hints = new Map<string, Hint>();
    for (const [code, specimens] of this.#specimens) {
      let most = 0;
      let best: Reading | undefined;
      for (const reading of specimens[0] ? otherReadings(task, specimens[0]) : []) {
        if ((reading.cures ?? code) !== code) continue;
        const cured = countOf(specimens, (specimen) => passes(task, specimen, reading));
        if (cured > most) [most, best] = [cured, reading];
      }
      if (!best || most * 2 < specimens.length || hints.has(best.option)) continue;
      const share =
        specimens.length === 1 ? `the ${code} record` : `${most} of the first ${specimens.length} ${code} records`;
      hints.set(best.option, { option: best.option, message: `${share} would pass with ${best.option}` });
    }
    return [...hints.values()];
  }
}
