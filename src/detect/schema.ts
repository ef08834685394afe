// Checks a plan that comes from outside. This file and its library are loaded only when one does.
import * as v from "valibot";
import { countOf } from "../core/lists.js";
import { boardKindNames, withinLimit } from "../core/shape.js";
import { forms } from "../core/tour.js";
import { refuse } from "../core/validate.js";
import { MAX_FIELDS } from "../engine/workspace.js";
import { optionRows } from "../options/table.js";
import { MAX_COLUMNS } from "../read/lines/reader.js";
import { type Separator, separators } from "../read/lines/split.js";
import { moveParts } from "../read/moves.js";
import { type Plan, PLAN_VERSION, type Role, roles, ruleFields } from "./plan.js";

const whole = (least: number, most = MAX_COLUMNS): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const flag = v.optional(v.boolean());
const names = v.array(v.string());
const path = v.array(v.union([v.string(), whole(0)]));
const titles = whole(0, Number.MAX_SAFE_INTEGER);
const offset = v.optional(whole(-1e6, 1e6));
const separator = v.picklist(Object.keys(separators) as Separator[]);
const moves = v.record(v.picklist(moveParts), whole(0));

const schema: v.GenericSchema<Plan> = v.strictObject({
  version: v.literal(PLAN_VERSION),
  kind: v.picklist(boardKindNames),
  format: v.variant("layout", [
    v.strictObject({
      layout: v.literal("lines"),
      separator,
      width: whole(1),
      header: v.optional(names),
      hasHashIds: flag,
      lastTakesRest: flag,
      titles,
    }),
    v.strictObject({
      layout: v.literal("grids"),
      rows: whole(1),
      columns: whole(1),
      blankMarks: v.string(),
      hasEmptyCells: v.boolean(),
      innerGap: whole(0),
      isUnbroken: v.boolean(),
      title: v.optional(v.picklist(["worded", "bare"])),
      spacerRows: whole(0),
      hasIndex: v.boolean(),
      titles,
    }),
    v.strictObject({ layout: v.literal("moves"), separator, header: names, columns: moves, isParquet: flag, titles }),
    v.strictObject({ layout: v.literal("text"), hasLookalikes: flag, listCaptions: v.optional(names), titles }),
    v.strictObject({
      layout: v.literal("json"),
      document: v.optional(path),
      columns: v.optional(v.pipe(names, v.nonEmpty())),
      names: v.optional(v.string()),
      titles,
    }),
    v.strictObject({ layout: v.literal("npy") }),
    v.strictObject({ layout: v.picklist(["parquet", "arrow"]), header: names }),
  ]),
  size: v.strictObject({ rows: whole(1), columns: whole(1) }),
  notation: v.strictObject({
    alphabet: v.optional(v.string()),
    offset,
    blank: v.optional(v.string()),
    padZeros: flag,
    ownSizes: flag,
    anySize: flag,
    packed: flag,
    form: v.optional(v.picklist(forms)),
    base: v.optional(v.picklist([0, 1])),
    partial: flag,
    ownForms: flag,
    squares: v.optional(v.picklist(["algebraic", "coordinates"])),
  }),
  fields: v.array(
    v.strictObject({
      name: v.string(),
      role: v.picklist(roles.filter((role) => role !== "key")),
      path,
      cells: v.optional(v.pipe(path, v.nonEmpty())),
      positions: v.optional(v.strictTuple([v.string(), v.string()])),
      givens: v.optional(v.strictObject({ side: whole(1, 255), base: v.picklist([0, 1]) })),
      isOptional: flag,
      hasSamples: flag,
      hasClasses: flag,
      offset,
      base: v.optional(v.picklist([0, 1])),
    }),
  ),
  alternate: flag,
  extract: flag,
  answersOnly: flag,
  ignore: names,
});

export function parsePlan(value: unknown): Plan {
  const { version } = Object(value) as { version?: unknown };
  if (version !== PLAN_VERSION)
    refuse(
      `the plan's version is ${JSON.stringify(version) ?? "missing"}, but this release reads version ${PLAN_VERSION}`,
    );
  const { issues, output } = v.safeParse(schema, value);
  if (issues) refuse(`the plan is faulty at ${v.getDotPath(issues[0])}: ${issues[0].message}`);
  const plan = output as Plan;
  const used = plan.fields.filter(({ role }) => role !== "ignored" && role !== "rules");
  const count = (wanted: Role): number => countOf(used, ({ role }) => role === wanted);
  if (count("board") > 1 || count("board") + count("cages") === 0 || used.length > MAX_FIELDS)
    refuse(`a plan must have one board field, and fewer than ${MAX_FIELDS} solutions`);
  if (plan.fields.some(({ role, hasSamples }) => hasSamples && (role === "board" || role === "reference")))
    refuse("only a plan's solutions may have samples");
  for (const role of ["reference", "regions", "cages"] as const)
    if (count(role) > 1) refuse(`a plan may have only one ${role} field`);
  if (plan.kind !== "sudoku" && ruleFields(plan.fields).length > 0)
    refuse("only a Sudoku has regions, cages or other rules");
  const isColumn = ({ path: [first], cells }: Plan["fields"][number]): boolean =>
    (cells ?? [first]).every((key) => typeof key === "number");
  const { layout } = plan.format;
  const misplaced = used.find((field) =>
    layout === "lines"
      ? !isColumn(field)
      : ["grids", "text", "moves", "npy"].includes(layout) && (field.path.length > 0 || used.length > 1),
  );
  if (misplaced) refuse(`the plan's field "${misplaced.name}" has a path that ${layout} cannot have`);
  for (const name of ["alphabet", "blank"] as const)
    if (plan.notation[name] !== undefined) optionRows.get(name)!.type!.check!(name, plan.notation[name]);
  withinLimit(plan.kind, plan.size);
  return plan;
}
