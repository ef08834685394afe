// An input's plan, without reading its records.
import { GridcheckError } from "../core/errors.js";
import { byRole, type Plan } from "../detect/plan.js";
import type { AnyRequest } from "../detect/request.js";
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

/**
 * Which of these kinds of board a source holds, and the source to read it from. Where it holds neither, the one whose
 * refusal says the most.
 */
export async function withKind<Options extends CheckOptions>(
  given: Source,
  choices: readonly Options[],
  surroundings: Surroundings,
): Promise<{ options: Options; source: Source }> {
  if (choices.length === 1) return { options: choices[0]!, source: given };
  const { source, sample } = await withSample(given);
  let doubted: Options | undefined;
  for (const options of choices) {
    try {
      await planOf(sample, (await resolveOptions(options, true)).request, surroundings);
      return { options, source };
    } catch (error) {
      if (!(error instanceof GridcheckError)) throw error;
      if (error.code !== "no-boards" && error.code !== "unsupported") doubted ??= options;
    }
  }
  return { options: doubted ?? choices[0]!, source };
}
