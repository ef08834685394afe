// What has been counted of one input.
import type { BoardFile } from "./board-file.js";
import { describeNotation } from "../kinds/sudoku/symbols.js";
import { describeFields } from "../plan/roles.js";
import type { InputSummary } from "./summary.js";
import { rulesOf, type Task } from "./task.js";

export interface Account {
  file: BoardFile;
  records: number;
  /** For each solution field. */
  correct: number[];
}

export function summarizeInput({ file, records, correct }: Account, task: Task): InputSummary {
  const { name, layout, notation, fields, place } = file;
  const reading = [...file.description, ...describeNotation(notation), ...describeFields(fields)].join(", ");
  return {
    name,
    layout,
    description: `${rulesOf(task, notation, notation.shape).description}; ${reading}`,
    records,
    skippedLines: place.skippedLines,
    ...(correct.length > 0 && { solutions: correct.map((count, at) => ({ field: fields[at + 1]!, correct: count })) }),
  };
}
