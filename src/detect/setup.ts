// From a plan to what a format reads under.
import { type Board, Damage, LEFT_OUT, readBoard } from "../core/codec.js";
import { fPuzzleIn } from "../core/f-puzzles.js";
import { namesPrompt } from "../core/field-names.js";
import { answersOf, distinctPaths, everyRole, type Field, mapRoles, valueAt, valueOf } from "../core/fields.js";
import { keepingLast, once } from "../core/memo.js";
import { firstSample, MAX_SAMPLES, Samples, tooManySamples } from "../core/samples.js";
import { isObject, toJson } from "../core/values.js";
import { quote } from "../core/words.js";
import { boardOfClasses } from "../find/classes.js";
import { extractAnswer, extractBoard } from "../find/extract.js";
import { Finder } from "../find/finder.js";
import { samplesIn, showsSamples } from "../find/samples.js";
import { embedded } from "../io/json/embedded.js";
import { codecOf, puzzleOf } from "../puzzles/index.js";
import { type BoardField, boardOf, type BoardSetup, type Setup } from "../read/setup.js";
import { PlanGuard } from "./guard.js";
import { scannedRulesReader, ownRulesReader, ruleLists, withEmptyBoards } from "./own-rules.js";
import { byRole, notationOf, type Plan, type PlanField, ruleFields } from "./plan.js";

type Extractor = NonNullable<BoardField["extract"]>;

function isBlank(value: unknown): boolean {
  return /^(?:null|[\W0])*$/.test(toJson(value ?? ""));
}

/** An f-puzzles object may have a solution of blanks alone. A plain record among such objects must have its own. */
function optional({ path }: Field): Extractor {
  return (value, record) => {
    if (!isBlank(value)) return value;
    const holder = valueAt(record, path.slice(0, -1));
    return isObject(holder) && !fPuzzleIn(holder) ? value : LEFT_OUT;
  };
}

const NO_SAMPLES = new Damage("bad-record", "the list of answers is empty");
const BROKEN_SAMPLES = new Damage("bad-record", "the list of answers is broken or cut short");
const LATE_SAMPLES = new Damage(
  "bad-record",
  "this is a list of answers, unlike the first records: --samples reads it",
);

/** `extract` takes each answer's board out of prose. */
function sampled({ name }: Field, finder: Finder, extract: Extractor | undefined): Extractor {
  return (value, ...asked) => {
    if ((value ?? "") === "" || (value instanceof Damage && value.code === "bad-record")) return value;
    const listed = samplesIn(value, finder);
    if (!listed && typeof value === "string" && /^\s*\[\s*["']/.test(value) && embedded(value) === value)
      return BROKEN_SAMPLES;
    const answers = listed ?? [value];
    if (answers.length > MAX_SAMPLES) throw tooManySamples(`a record's ${quote(name)}`);
    return answers.length === 0
      ? NO_SAMPLES
      : new Samples(extract ? answers.map((each) => extract(each, ...asked)) : answers);
  };
}

export function boardSetup(plan: Plan): BoardSetup {
  const kind = puzzleOf(plan.kind)!;
  const usual = codecOf(kind, plan.notation, plan.size);
  const finder = new Finder(kind, { ...plan.notation, shape: plan.size });
  const roles = byRole(plan.fields);
  const isPrompt = (field: Field): boolean =>
    field === roles.board && !plan.answersOnly && (answersOf(roles).length > 0 || namesPrompt(field.name));
  const ownPuzzle = (record: unknown): Board | undefined =>
    isPrompt(roles.board) ? readBoard(board.codec, boardOf(record, board)) : undefined;
  const inProse = new Finder(kind, { ...finder.clues, extract: plan.extract });
  const fromProse = (field: Field): Extractor =>
    isPrompt(field)
      ? (value) => extractBoard(value, finder, true)
      : (value, record, puzzle) =>
          // Taken for one reply, the list would stand or fall by its last answer.
          showsSamples(value, inProse) ? LATE_SAMPLES : extractAnswer(value, finder, () => puzzle ?? ownPuzzle(record));
  const extractor = (field: PlanField): Extractor | undefined => {
    if (plan.mayLackSolutions && !plan.extract && field !== roles.board && !field.hasSamples && !field.hasClasses)
      return (value) => (isBlank(value) ? LEFT_OUT : value);
    if (field.isOptional) return optional(field);
    const fromClasses: Extractor = (value) => boardOfClasses(value, notationOf(plan, field).offset);
    const mayBeProse = plan.extract && !field.cells && !field.positions;
    const each = field.hasClasses ? fromClasses : mayBeProse ? fromProse(field) : undefined;
    const all = field.hasSamples ? sampled(field, inProse, each) : each;
    // The batch and the guard each ask for a record's board.
    return all && keepingLast(all);
  };
  const written = mapRoles(roles, (field) => ({
    ...field,
    codec: field.offset === undefined ? usual : codecOf(kind, notationOf(plan, field), plan.size),
    extract: extractor(field),
  }));
  const otherFields = ruleFields(plan.fields);
  const cages = otherFields.find(({ role }) => role === "cages");
  const board: BoardField = cages ? withEmptyBoards(written.board, cages, plan.notation) : written.board;
  const fields = { ...written, board };
  const ownRules = kind.withOwnRules && ownRulesReader(plan, board);
  const showsRecord: Setup["showsRecord"] = (value, mayBeStub) =>
    (typeof board.path[0] === "string" && valueOf(value, board) !== undefined) ||
    everyRole(fields).some((field) => {
      const likeness = finder.likeness(firstSample(boardOf(value, field)));
      return likeness !== undefined && (mayBeStub || likeness !== "stub");
    });
  const lists = ruleLists(plan);
  const scannedRules = scannedRulesReader(lists);
  const picked = distinctPaths([...(scannedRules ? lists.map(({ path }) => path) : []), ...(plan.picked ?? [])]);
  return {
    fields,
    otherFields,
    picked,
    ownRules,
    scannedRules,
    showsRecord,
    finder,
    guard: new PlanGuard(plan, fields, finder),
  };
}

/** The same object for the same plan, so that its readers share what they learn. */
export const boardSetupOf = once(boardSetup);
