// From a layout to the plans that it allows, in three more phases: the fields and their size, the roles, and the notation.
import { GridcheckError, tried } from "../core/errors.js";
import { areGivens } from "../core/f-puzzles.js";
import { namesPrompt } from "../core/field-names.js";
import { everyRole, SOLE_FIELD, valueOf } from "../core/fields.js";
import { countOf, groupBy, sum } from "../core/lists.js";
import { areaOf, withinLimit } from "../core/shape.js";
import { boardIn } from "../find/extract.js";
import { Finder } from "../find/finder.js";
import { embedded } from "../io/json/embedded.js";
import type { LayoutName } from "../options/types.js";
import { baseOfCages } from "../puzzles/sudoku/rules/cages.js";
import { isColumnLayout } from "../read/column-file.js";
import { withAnswerKey } from "./answer-key.js";
import { type Survey, survey, voteOf } from "./fields.js";
import type { Layout, Sample } from "./layout.js";
import { areText, fitWithoutOffset, notationsFor, OWN_FORMS } from "./notation.js";
import { byRole, hasFields, type Plan, PLAN_VERSION, type PlanField } from "./plan.js";
import type { Draft } from "./ranking.js";
import type { Request } from "./request.js";
import { assignRoles, choicesOf } from "./roles.js";
import { sampledBoard } from "./sampled-fields.js";
import { boardSetup } from "./setup.js";

function surveyOf(layout: Layout, finder: Finder, request: Request): Survey | undefined {
  const { shape, records } = layout;
  if (!shape)
    return survey(
      { ...layout, choices: choicesOf(request), areAnswers: request.answers === "solutions", samples: request.samples },
      finder,
    );
  // Rows of two may be the squares of a path.
  const seen = finder.recognizer.takesCoordinates ? survey({ records }, finder.unsized)?.size : undefined;
  const size = seen?.squares ? seen : ({ likeness: "whole", cellCount: areaOf(shape), shape } as const);
  return {
    fields: [{ name: SOLE_FIELD, path: [], holdsBoards: true }],
    size,
    weights: records.map((record) => voteOf(finder.classify(record))),
  };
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

function plansFor(
  { format, records, notation: told }: Layout,
  { size }: Survey,
  roles: Pick<Plan, "fields" | "ignore">,
  request: Request,
  ask: (question: string) => void,
): Plan[] {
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
    used.map((field) => [field, records.map((record) => boardIn(sampledBoard(record, field, finder), finder))]),
  );
  const valuesOf = (fields: readonly PlanField[]): unknown[] =>
    records.flatMap((_, at) => fields.map((field) => columns.get(field)![at]));
  const boards = valuesOf(used);
  const own = valuesOf(used.slice(0, 1));
  const isProse =
    extract && !used[0]?.cells && own.some((board, at) => board !== sampledBoard(records[at], used[0]!, finder));

  const texts = request.offset ? used.filter((field) => areText(valuesOf([field]), shape, request)) : [];
  if (request.hasArrays || texts.length < used.length)
    for (const field of texts) if (fitWithoutOffset(valuesOf([field]), shape, request)) field.offset = 0;

  for (const field of roles.fields.filter(({ role }) => role === "cages"))
    field.base = baseOfCages(records.flatMap((record) => embedded(valueOf(record, field))));

  const namesMoves = used[0]?.cells !== undefined && /^(?:move|step)s?$/i.test(used[0].name);
  // The marks that a model's answers leave unfilled say nothing of the puzzles' blank.
  const blank = extract ? notationsFor({ boards: own, shape }, request, () => {})[0]!.blank : undefined;
  const notations = notationsFor(
    { boards, shape, squares: size.squares, namesMoves },
    { ...request, blank: blank ?? request.blank },
    // In an f-puzzles object, 0 is no digit.
    own.some(areGivens) ? () => {} : ask,
  );
  const isNested =
    told?.ownSizes ?? (!isProse && (format.layout === "json" || isColumnLayout(format.layout) || own.some(areGivens)));
  // Each answer writes its tour in a way of its own.
  const hasOwnForms = isProse && finder.recognizer.takesCoordinates && (request.form ?? request.base) === undefined;
  const shared = {
    ...told,
    ...(hasOwnForms && OWN_FORMS),
    ownSizes: (isNested && !size.squares && !told?.ownForms && !request.shape && !request.oneShape) || undefined,
    anySize: request.anySize,
    packed: format.layout === "npy" || undefined,
  };
  const distinct = groupBy(
    notations.map((cells) => ({ ...cells, ...shared })),
    (notation) => JSON.stringify(notation),
  );
  return Array.from(distinct.values(), ([notation]) => {
    const plan: Plan = {
      version: PLAN_VERSION,
      kind: kind.name,
      format,
      size: shape,
      notation: notation!,
      alternate,
      extract,
      mayLackSolutions: request.findsSolutions,
      ...roles,
    };
    return withAnswerKey(request.solution === undefined ? withoutCopies(plan, records) : plan, records, request);
  });
}

/** The likeliest first. `finder` may know less than the request does. */
export function* draftsOf(
  sample: Sample,
  name: LayoutName,
  request: Request,
  finder = new Finder(request.kind, request),
): Generator<Draft> {
  for (const layout of sample.layouts[name]?.(finder, request) ?? []) {
    const surveyed = surveyOf(layout, finder, request);
    if (!surveyed) continue;
    let { objection } = layout;
    const ask = (question: string): void => void (objection ??= new GridcheckError("ambiguous", question));
    const plans = tried(() => {
      const roles = assignRoles(surveyed.fields, request);
      return roles ? plansFor(layout, surveyed, roles, request, ask) : [];
    });
    const estimate = sum(surveyed.weights) * surveyed.size.cellCount;
    const draft = { kind: request.kind.name, format: layout.format, estimate };
    if (plans instanceof GridcheckError) yield { ...draft, objection: plans };
    else for (const plan of plans) yield { ...draft, plan, objection };
  }
}
