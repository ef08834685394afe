// A batch to its verdicts.
import type { Rules } from "../boards/rules.js";
import { type Cells, sameShape, type Shape } from "../boards/shape.js";
import { isClassicNine } from "../boards/sudoku.js";
import { VALID } from "../boards/verdicts.js";
import { type Engine } from "../engine/engine.js";
import { KEY_WORDS, cellsIn } from "../engine/workspace.js";
import type { Batch } from "../formats/batch.js";
import type { Notation } from "../kinds/sudoku/symbols.js";
import { rulesOf, type Task } from "./task.js";

/** Plain data. `verdicts` may be a view of the workspace, good until the next batch. */
export interface Judged {
  count: number;
  shape: Shape;
  verdicts: Uint8Array;
  /** Records by verdict. */
  counts: number[];
  /** For each solution field, its correct boards. */
  correct: number[];
  clues?: Uint16Array;
  keys?: Uint32Array;
  /** The boards, with each valid one solved. */
  solutions?: Cells;
}

export function countVerdicts(engine: Engine, verdicts: Uint8Array): number[] {
  const counts: number[] = [];
  for (let left = verdicts.length; left > 0; left -= counts.at(-1)!)
    counts.push(engine.countVerdict(verdicts, counts.length));
  return counts;
}

function countClues(boards: Cells, count: number): Uint16Array {
  const cellCount = boards.length / count;
  const clues = new Uint16Array(count);
  for (let index = 0, at = 0; index < count; index++) {
    let filled = 0;
    for (const end = at + cellCount; at < end; at++) filled += -boards[at]! >>> 31;
    clues[index] = filled;
  }
  return clues;
}

/** Every check that needs no search. With `puzzles`, the boards are checked as their solutions. */
export function checkRules(engine: Engine, rules: Rules, boards: Cells, verdicts: Uint8Array, puzzles?: Cells): void {
  engine.check(rules, boards, verdicts);
  if (rules.kind === "sudoku" && (puzzles || rules.complete))
    engine.checkSolutions(rules, puzzles ?? boards, boards, verdicts);
}

/** The same, on each field. The verdicts are left in the workspace. */
export function checkFields(
  engine: Engine,
  rules: Rules,
  { count, boards, damage }: Pick<Batch, "count" | "boards" | "damage">,
): { verdicts: Uint8Array; correct: number[] } {
  const verdicts = engine.workspace.verdicts.subarray(0, count);
  const checkField = (field: number): Uint8Array => {
    const own = field === boards.length - 1 ? verdicts : engine.workspace.fieldVerdicts.subarray(0, count);
    checkRules(engine, rules, boards[field]!, own, field > 0 ? boards[0] : undefined);
    for (const each of damage) if (each.field === field) own[each.index] = each.verdict;
    if (own !== verdicts) engine.mergeVerdicts(verdicts, own);
    return own;
  };
  const correct: number[] = [];
  for (let field = boards.length - 1; field > 0; field--)
    correct.unshift(engine.countVerdict(checkField(field), VALID));
  // A correct solution proves its puzzle valid, so a batch of them spares checking the puzzles.
  if (!correct.includes(count) || (rules.kind === "sudoku" && rules.complete)) checkField(0);
  return { verdicts, correct };
}

export function judge(engine: Engine, rules: Rules, batch: Batch, { stats }: Task): Judged {
  const { count, shape, boards } = batch;
  const { verdicts, correct } = checkFields(engine, rules, batch);
  const clues = stats ? countClues(boards[0]!, count) : undefined;
  return { count, shape, verdicts, counts: countVerdicts(engine, verdicts), correct, clues };
}

export type Audited = Pick<Judged, "verdicts" | "counts" | "keys" | "solutions">;

/** The work that costs far more than reading: searches and keys. The arrays may come from anywhere. */
export function audit(
  engine: Engine,
  rules: Rules,
  { keys, symmetry, solve }: Task,
  source: Cells,
  earlier: Uint8Array,
): Audited {
  const { workspace } = engine;
  const boards = cellsIn(workspace.spare, rules.highest, source.length);
  const verdicts = workspace.verdicts.subarray(0, earlier.length);
  boards.set(source);
  verdicts.set(earlier);
  if (rules.kind === "sudoku" && rules.unique) engine.checkUnique(rules, boards, verdicts, solve);
  if (keys) engine.writeKeys(rules, boards, verdicts, symmetry, workspace.keys);
  return {
    verdicts: verdicts.slice(),
    counts: countVerdicts(engine, verdicts),
    keys: keys ? workspace.keys.slice(0, verdicts.length * KEY_WORDS) : undefined,
    solutions: solve ? boards.slice() : undefined,
  };
}

/** Does the whole task to each batch of one input. */
export function batchJudge(engine: Engine, task: Task, notation: Notation): (batch: Batch) => Judged {
  let rules = rulesOf(task, notation, notation.shape);
  return (batch) => {
    if (!sameShape(batch.shape, rules.shape)) rules = rulesOf(task, notation, batch.shape);
    const judged = judge(engine, rules, batch, task);
    return task.keys || isHeavy(task)
      ? Object.assign(judged, audit(engine, rules, task, batch.boards[0]!, judged.verdicts))
      : judged;
  };
}

/** `verdicts` has a bit for each verdict. */
export function holdsAny({ counts }: Judged, verdicts: number): boolean {
  return counts.some((count, verdict) => count > 0 && verdicts & (1 << verdict));
}

/** Whether a board costs so much that reading it does not count. */
export function isHeavy({ rules, symmetry }: Task): boolean {
  return Boolean(rules.unique || rules.minimal) || symmetry;
}

/** Heavy work comes in batches of some milliseconds, which share out evenly and let an abort through. */
export function heavyBatchRecords(engine: Engine, rules: Rules): number {
  const records = rules.kind === "tour" ? 1024 : isClassicNine(rules) ? 1024 : 1024 / rules.cellCount;
  const slowdown = (engine.name === "ts" ? 64 : 1) * (rules.kind === "sudoku" && rules.minimal ? 16 : 1);
  return Math.ceil(records / slowdown);
}
