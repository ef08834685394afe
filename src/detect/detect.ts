// From a sample to a plan, in four phases: the layout (layouts/), the fields and their size, the roles, and the notation.
import { readBoard } from "../core/codec.js";
import { GridcheckError, tried } from "../core/errors.js";
import { everyRole, SOLE_FIELD, valueOf } from "../core/fields.js";
import { countOf } from "../core/lists.js";
import { areaOf, type Shape, withinLimit } from "../core/shape.js";
import { listed, quote } from "../core/words.js";
import { boardIn } from "../find/extract.js";
import { Finder } from "../find/finder.js";
import { codecOf, puzzleOf, puzzles } from "../puzzles/index.js";
import type { Notation } from "../puzzles/notation.js";
import type { Puzzle } from "../puzzles/puzzle.js";
import { withAnswerKey } from "./answer-key.js";
import { type Survey, survey, type Table } from "./fields.js";
import { areText, fitWithoutOffset, notationFor, OWN_FORMS } from "./notation.js";
import { byRole, type Format, hasFields, type Plan, PLAN_VERSION, type PlanField, ruleFields } from "./plan.js";
import type { Request } from "./request.js";
import { assignRoles, choicesOf, namesAnswer, namesPrompt } from "./roles.js";
import { boardSetup } from "./setup.js";

/** What the first phase makes of a sample. */
export interface Layout extends Table {
  format: Format;
  /** The shape that the layout itself implies. Each record is then a board. */
  shape?: Shape;
  /** What the layout itself tells of the notation. */
  notation?: Notation;
}

interface Draft {
  plan: Plan;
  boards: unknown[];
  /** Why the plan must not be used, if it must not. */
  question?: string;
}

/** The first phase, for whichever kind is asked. */
export type FirstPhase = (finder: Finder, request: Request) => Layout | undefined;

function surveyOf(layout: Layout, finder: Finder, request: Request): Survey | undefined {
  const { shape, records } = layout;
  if (!shape) return survey({ ...layout, choices: choicesOf(request) }, finder);
  // Rows of two may be the squares of a path.
  const seen = finder.recognizer.takesCoordinates ? survey({ records }, finder.sized(undefined))?.size : undefined;
  const size = seen?.squares ? seen : ({ likeness: "whole", cellCount: areaOf(shape), shape } as const);
  return { fields: [{ name: SOLE_FIELD, path: [], holdsBoards: true }], size, weights: [] };
}

function draft(findLayout: FirstPhase, request: Request): Draft | undefined {
  const asked = new Finder(request.kind, request);
  // Boards of another size than the one given are still records: each is reported as the wrong length.
  for (const finder of request.shape ? [asked, asked.sized(undefined)] : [asked]) {
    const layout = findLayout(finder, request);
    const surveyed = layout && surveyOf(layout, finder, request);
    const roles = surveyed && assignRoles(surveyed.fields, request);
    if (roles) return complete(layout, surveyed, roles, request);
  }
  return undefined;
}

/** A field named like a prompt is no solution if the guard finds only copies in most of the sample. It goes on looking. */
function withoutCopies(plan: Plan, records: readonly unknown[]): Plan {
  const prompts = byRole(plan.fields).solutions.filter(({ name }) => namesPrompt(name));
  return prompts.reduce((kept, prompt) => {
    const fields = kept.fields.map((field): PlanField => (field === prompt ? { ...field, role: "ignored" } : field));
    const { guard } = boardSetup({ ...kept, fields });
    const others = countOf(records, (value) => guard.inRecord({ value })?.field === prompt.name);
    return others * 2 < records.length ? { ...kept, fields } : kept;
  }, plan);
}

function complete(
  { format, records, notation: told }: Layout,
  { size }: Survey,
  roles: Pick<Plan, "fields" | "ignore">,
  request: Request,
): Draft {
  const { kind, alternate } = request;
  const found = request.shape ?? size.shape;
  if (!found)
    throw new GridcheckError(
      "ambiguous",
      `a list of ${size.cellCount} squares fills no square board: give its size with --size RxC`,
    );
  const shape = withinLimit(kind.name, found);
  const used = everyRole(byRole(roles.fields)).filter((field) => roles.fields.includes(field));
  const extract = (request.extract && hasFields(format)) || undefined;
  const finder = new Finder(kind, { ...request, shape, extract });
  const columns = new Map(
    used.map((field) => [field, records.map((record) => boardIn(valueOf(record, field), finder))]),
  );
  const valuesOf = (fields: readonly PlanField[]): unknown[] =>
    records.flatMap((_, at) => fields.map((field) => columns.get(field)![at]));
  const boards = valuesOf(used);
  const own = valuesOf(used.slice(0, 1));
  const isProse = extract && !used[0]?.cells && own.some((board, at) => board !== valueOf(records[at], used[0]!));

  const texts = request.offset ? used.filter((field) => areText(valuesOf([field]), shape, request)) : [];
  if (request.hasArrays || texts.length < used.length)
    for (const field of texts) if (fitWithoutOffset(valuesOf([field]), shape, request)) field.offset = 0;

  let question: string | undefined;
  const namesMoves = used[0]?.cells !== undefined && /^(?:move|step)s?$/i.test(used[0].name);
  // The marks that a model's answers leave unfilled say nothing of the puzzles' blank.
  const blank = extract ? notationFor({ boards: own, shape }, request, () => {}).blank : undefined;
  const cells = notationFor(
    { boards, shape, squares: size.squares, namesMoves },
    { ...request, blank: blank ?? request.blank },
    (asked) => (question ??= asked),
  );
  const isNested = told?.ownSizes ?? (!isProse && (format.layout === "json" || format.layout === "parquet"));
  // Each answer writes its tour in a way of its own.
  const hasOwnForms = isProse && finder.recognizer.takesCoordinates && (request.form ?? request.base) === undefined;
  const notation = {
    ...cells,
    ...told,
    ...(hasOwnForms && OWN_FORMS),
    ownSizes: (isNested && !size.squares && !told?.ownForms && !request.shape && !request.oneShape) || undefined,
    anySize: request.anySize,
    packed: format.layout === "npy" || undefined,
  };
  const plan: Plan = {
    version: PLAN_VERSION,
    kind: kind.name,
    format,
    size: shape,
    notation,
    alternate,
    extract,
    ...roles,
  };
  const cast = request.solution === undefined ? withoutCopies(plan, records) : plan;
  return { plan: withAnswerKey(cast, records, request), boards, question };
}

const BOARDS_INSPECTED = 5;
/** A smaller board has the marks of any kind by chance. */
const MIN_TYPICAL_CELLS = 12;
const UNMISTAKABLE = 2;

function typicality({ plan, boards }: Draft): number {
  if (ruleFields(plan.fields).length > 0) return UNMISTAKABLE;
  const codec = codecOf(puzzleOf(plan.kind)!, plan.notation, plan.size);
  const scores = boards.slice(0, BOARDS_INSPECTED).map((board) => {
    const read = readBoard(codec, board);
    return read && read.cells.length >= MIN_TYPICAL_CELLS
      ? puzzleOf(plan.kind)!.recognizer.typicality(read.cells, read.shape)
      : 0;
  });
  return Math.max(0, ...scores);
}

function attempt(findLayout: FirstPhase, request: Request): Draft | GridcheckError | undefined {
  return tried(() => draft(findLayout, request));
}

/** The first line of a log may pass for a header, but has no such names. */
export function namesItsFields({ format, fields }: Plan): boolean {
  if (format.layout !== "lines") return hasFields(format) && byRole(fields).board.path.length > 0;
  return everyRole(byRole(fields)).some(({ name }) => !/\s/.test(name) && (namesPrompt(name) || namesAnswer(name)));
}

/** Throws if the records have fields with boards in their prose. Read as text, drafts would be records and no answer would meet its puzzle. */
export function refuseProse(findLayout: FirstPhase, request: Request): void {
  const found =
    request.extract || request.layout === "text" ? undefined : attempt(findLayout, { ...request, extract: true });
  if (!found || !("plan" in found) || !namesItsFields(found.plan) || typicality(found) === 0) return;
  const names = everyRole(byRole(found.plan.fields)).map(({ name }) => quote(name));
  throw new GridcheckError("unsupported", `the boards in ${listed(names)} lie amid prose: --extract takes them out`);
}

/** Undefined when the sample holds no boards of any kind. */
export function detect(findLayout: FirstPhase, request: Request): Plan | undefined {
  const score = (result: ReturnType<typeof attempt>): number => (result && "plan" in result ? typicality(result) : 0);
  const own = attempt(findLayout, request);
  const ownScore = score(own);
  const isOption = own instanceof GridcheckError && own.code === "bad-option";
  const rivals: Puzzle[] =
    isOption || ownScore === UNMISTAKABLE ? [] : Object.values(puzzles).filter((kind) => kind !== request.kind);
  const rival = rivals.find(
    (kind) =>
      score(attempt(findLayout, { kind, layout: request.layout, extract: request.extract, ignore: [] })) > ownScore,
  );
  if (rival)
    throw new GridcheckError(
      "no-boards",
      `this holds ${rival.plural}, not ${request.kind.plural}: use gridcheck ${rival.name}`,
    );
  if (!own || isOption) refuseProse(findLayout, request);
  if (own instanceof GridcheckError) throw own;
  if (own?.question) throw new GridcheckError("ambiguous", own.question);
  return own?.plan;
}
