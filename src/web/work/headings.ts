// A table's headings, from which its key is picked.
import { unlessOurs } from "../../core/errors.js";
import { bestBy } from "../../core/lists.js";
import type { AnyRequest } from "../../detect/request.js";
import { portablePlatform as platform, type Source } from "../../io/source.js";
import type { CheckOptions } from "../../options/types.js";
import { checkers } from "../../run/checkers.js";
import { walk } from "../../run/walk.js";
import type { Headings } from "../protocol.js";

const MAX_TABLES = 20;

/** Those of the widest table, since a sheet of notes may come first. */
async function widest(sources: readonly Source[], request: AnyRequest): Promise<Headings | undefined> {
  const found: Headings[] = [];
  for (const source of sources.slice(0, MAX_TABLES))
    for await (const event of walk(source, request, { platform })) {
      if (!("file" in event)) continue;
      const { names, labels } = event.file.plan.notation.columns!;
      if (found.push({ names, labels }) >= MAX_TABLES) break;
    }
  return bestBy(found, ({ names }) => names.length);
}

/** A key's names show where the header is, if they are there. */
export async function headingsOf(sources: readonly Source[], options: CheckOptions): Promise<Headings | undefined> {
  const { header, key, each } = options;
  const request = { kind: checkers.table, header, ignore: [] };
  return (await widest(sources, { ...request, key, each }).catch(unlessOurs)) ?? widest(sources, request);
}
