// An input's plan, without reading its records.
import { GridcheckError, unlessOurs } from "../core/errors.js";
import { bestBy } from "../core/lists.js";
import { byRole, type Plan } from "../detect/plan.js";
import type { RankedPlan } from "../detect/ranking.js";
import type { AnyRequest, Request } from "../detect/request.js";
import { fileSource, type Source } from "../io/source.js";
import { inMemory } from "../io/stream.js";
import type { CheckOptions } from "../options/types.js";
import { resolveOptions } from "./task.js";
import { type Surroundings, walk } from "./walk.js";

/** For a folder or an archive, the plan of its first file of boards. */
export async function planOf(source: Source, request: AnyRequest, surroundings: Surroundings): Promise<Plan> {
  for await (const event of walk(source, { ...request, waitsForSample: true }, surroundings)) {
    if ("error" in event) throw event.error;
    // What JSON would drop is dropped, so that the plan equals itself saved and loaded.
    if ("file" in event) return JSON.parse(JSON.stringify({ ...event.file.plan, picked: undefined })) as Plan;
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

/** Enough for any sample but that of a very long record. */
const PIPE_SAMPLE_BYTES = 1 << 20;
const PATIENCE_MS = 500;

/** A pipe can be opened only once, so its start stands for it. Its own source then goes on with the same opening. */
async function withSample(source: Source): Promise<{ source: Source; sample: Source }> {
  if (source.size !== undefined) return { source, sample: source };
  const opened = source.open();
  const reopened = { ...source, open: () => opened };
  if (!("stream" in opened)) return { source: reopened, sample: source };
  await opened.stream.peek(1);
  const { bytes } = await opened.stream.peek(PIPE_SAMPLE_BYTES, PATIENCE_MS);
  return { source: reopened, sample: fileSource(source.name, bytes.length, () => inMemory(bytes)) };
}

/** Sound boards come before a question, and that before boards that are only less unlike this kind than the other. */
function claimOf({ score, objection, points }: RankedPlan): number {
  if (!objection && score?.whole.length === 0) return 0;
  return (score?.isSound ? 2 : objection ? 1 : 0) + points / (points + 1);
}

/** Which of these kinds of board a source holds, and the source to read it from. `isUnread` says that none of them has a plan for it. */
export async function withKind<Options extends CheckOptions>(
  given: Source,
  choices: readonly Options[],
  surroundings: Surroundings,
): Promise<{ options: Options; source: Source; isUnread?: boolean }> {
  if (choices.length === 1) return { options: choices[0]!, source: given };
  const { source, sample } = await withSample(given);
  const claims = new Map<Options, number>();
  let isUnread = true;
  for (const options of choices) {
    let winner: RankedPlan | undefined;
    const onRanking: Request["onRanking"] = (ranking) => void (winner = ranking[0]);
    const hasPlan = await resolveOptions(options, true)
      .then(({ request }) => planOf(sample, { ...request, onRanking }, surroundings))
      .catch(unlessOurs);
    // A stored plan is not ranked.
    if (hasPlan && (!winner || winner.score?.readsMost)) return { options, source };
    if (hasPlan) isUnread = false;
    claims.set(options, winner?.kind === options.kind ? claimOf(winner) : 0);
  }
  return { options: bestBy(choices, (options) => claims.get(options)!)!, source, isUnread };
}
