// Which options an error comes from. Each is left out in turn, so no message has to know of the page's controls.
import { check } from "../../api/check.js";
import { messageOf } from "../../core/errors.js";
import { portablePlatform as platform, type Source } from "../../io/source.js";
import type { CheckOptions } from "../../options/types.js";

/** What stops a check before its first results. */
async function obstacle(source: Source, options: CheckOptions): Promise<string | undefined> {
  const begun = new AbortController();
  const sinks = [{ take: () => begun.abort() }];
  return check(options, { sources: [source], platform, sinks, signal: begun.signal }).then(
    ({ errors }) => errors[0]?.message,
    (error: unknown) => (begun.signal.aborted ? undefined : messageOf(error)),
  );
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
