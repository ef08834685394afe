// An input's plan, without reading its records.
import { GridcheckError } from "../core/errors.js";
import { byRole, type Plan } from "../detect/plan.js";
import type { AnyRequest } from "../detect/request.js";
import type { Source } from "../io/source.js";
import { type Surroundings, walk } from "./walk.js";

/** For a folder or an archive, the plan of its first file of boards. */
export async function planOf(source: Source, request: AnyRequest, surroundings: Surroundings): Promise<Plan> {
  for await (const event of walk(source, { ...request, waitsForSample: true }, surroundings)) {
    if ("error" in event) throw event.error;
    // What JSON would drop is dropped, so that the plan equals itself saved and loaded.
    if ("file" in event) return JSON.parse(JSON.stringify(event.file.plan)) as Plan;
  }
  throw new GridcheckError("no-boards", "no records");
}

/** Whether any of these holds arrays of numbers. A pipe cannot be looked at twice, so it may. */
export async function mayHoldArrays(
  sources: readonly Source[],
  request: AnyRequest,
  surroundings: Surroundings,
): Promise<boolean> {
  for (const source of sources) {
    if (source.size === undefined) return true;
    // The run itself will come to any error, and report it.
    const plan = await planOf(source, { ...request, hasArrays: true }, surroundings).catch(() => undefined);
    if (plan && byRole(plan.fields).board.offset === undefined) return true;
  }
  return false;
}
