// Which options an error comes from. Each is left out in turn, so no message has to know of the page's controls.
import { GridcheckError } from "../../core/errors.js";
import { portablePlatform as platform, type Source } from "../../io/source.js";
import type { CheckOptions } from "../../options/types.js";
import { planOf } from "../../run/sniff.js";
import { resolveOptions, rulesOf } from "../../run/task.js";

/** What stops a check before its first record. */
async function obstacle(source: Source, options: CheckOptions): Promise<string | undefined> {
  try {
    const { task, request } = await resolveOptions(options, false);
    const plan = await planOf(source, request, { platform });
    rulesOf(task, plan, plan.size);
    return undefined;
  } catch (error) {
    if (error instanceof GridcheckError) return error.message;
    throw error;
  }
}

/** Those without which the check would start, or failing that, would meet another error. */
export async function culpritsOf(message: string, source: Source, options: CheckOptions): Promise<string[]> {
  if ((await obstacle(source, options)) !== message) return [];
  const [curing, changing] = [[] as string[], [] as string[]];
  for (const name of Object.keys(options).filter((each) => each !== "kind")) {
    const other = await obstacle(source, { ...options, [name]: undefined });
    if (other !== message) (other === undefined ? curing : changing).push(name);
  }
  return curing.length > 0 ? curing : changing;
}
