// From a plan to what a format reads under.
import { mapRoles } from "../formats/fields.js";
import type { Setup } from "../formats/setup.js";
import { codecOf, kinds } from "../kinds/index.js";
import { Finder } from "./finder/finder.js";
import { PlanGuard } from "./guard.js";
import { byRole, notationOf, type Plan } from "./plan.js";

export function setupOf(plan: Plan): Setup {
  const kind = kinds[plan.kind];
  const usual = codecOf(kind, plan.notation, plan.size);
  const fields = mapRoles(byRole(plan.fields), (field) => ({
    ...field,
    codec: field.offset === undefined ? usual : codecOf(kind, notationOf(plan, field), plan.size),
  }));
  const lookout = new Finder(kind, { ...plan.notation, shape: plan.size });
  return { fields, lookout, guard: new PlanGuard(plan, fields, lookout) };
}
