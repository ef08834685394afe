// A failing record, explained for a report.
import { type Fault, toFinding } from "../boards/fault.js";
import type { Rules } from "../boards/rules.js";
import type { FaultCode } from "../boards/verdicts.js";
import type { Engine } from "../engine/engine.js";
import { type BoardFile, notationsOf } from "./board-file.js";
import { explain, readFields } from "./explain.js";
import { type Origin, originName, type RecordFinding } from "./summary.js";

/** A finding, and what it takes to draw it. */
export interface Failure {
  finding: RecordFinding;
  fault: Fault;
  /** The board at fault, negative where a cell cannot be read. */
  board: Int32Array;
  rules: Rules;
  alphabet: string | undefined;
}

export interface FailingRecord {
  origin: Origin;
  fields: unknown[];
  code: FaultCode;
  /** For a repeat or an overlap: the record with the same board, and whether only up to symmetry. */
  match?: { earlier: Origin; symmetry: boolean };
}

export function explainRecord(
  engine: Engine,
  rules: Rules,
  file: BoardFile,
  { origin, fields, code, match }: FailingRecord,
): Failure {
  const notations = notationsOf(file);
  const readings = readFields(fields, notations, rules);
  const sameAs = ({ earlier, symmetry }: NonNullable<typeof match>): string =>
    `the same board${symmetry ? ", up to symmetry," : ""} as record ${earlier.record} (${originName(earlier)})`;
  const { fault, field } = match
    ? { fault: { code, message: sameAs(match) }, field: 0 }
    : explain(engine, rules, readings, code, file.notation.alphabet);
  // Spreading several objects into one takes V8 as long as all the rest.
  const finding = Object.assign(
    { ...origin },
    notations.length > 1 ? { field: file.fields[field]! } : {},
    toFinding(fault, rules.shape),
    match ? { earlier: match.earlier } : {},
  );
  return { finding, fault, board: readings[field]!.board, rules, alphabet: notations[field]!.alphabet };
}
