// Opens a run's inputs of answers.
import { GridcheckError } from "../../core/errors.js";
import type { Request } from "../../detect/request.js";
import type { Engine } from "../../engine/engine.js";
import { MOST_BATCH_RECORDS } from "../../engine/workspace.js";
import type { Source } from "../../io/source.js";
import { fatal, type Surroundings, walk } from "../walk.js";
import { AnswersById } from "./by-id.js";
import { byPosition } from "./by-position.js";
import type { Partner } from "./pairing.js";

export interface PartnerSource {
  source: Source;
  isReference: boolean;
}

interface Opening {
  request: Request;
  surroundings: Surroundings;
  engine: Engine;
}

/** A folder or an archive may hold the answers in many files. */
async function loadWhole(
  { source, isReference }: PartnerSource,
  { request, surroundings, engine }: Opening,
): Promise<Partner> {
  let answers: AnswersById | undefined;
  for await (const event of walk(source, request, surroundings, (file) => {
    answers ??= new AnswersById({ name: source.name, fields: file.fields, isReference }, request.join!);
    return { file, batches: answers.load(file, file.batches(engine, MOST_BATCH_RECORDS)) };
  }))
    if ("error" in event) throw fatal(event.name, event.error);
  return answers!;
}

/** Files that are paired by position stay open during `work`, which pulls their batches. */
export async function usingPartners(
  [next, ...rest]: readonly PartnerSource[],
  opening: Opening,
  work: (partners: readonly Partner[]) => Promise<void>,
): Promise<void> {
  if (!next) return work([]);
  const goOn = (partner: Partner): Promise<void> =>
    usingPartners(rest, opening, (others) => work([partner, ...others]));
  const request: Request = { ...opening.request, answers: next.isReference ? "reference" : "solutions" };
  if (request.join !== undefined) return goOn(await loadWhole(next, { ...opening, request }));
  let files = 0;
  for await (const event of walk(next.source, request, opening.surroundings)) {
    if ("error" in event) throw fatal(event.name, event.error);
    if (!("file" in event)) continue;
    if (++files > 1)
      throw new GridcheckError(
        "ambiguous",
        `${next.source.name}: this holds more than one file of solutions, which only --join can pair`,
      );
    await goOn(byPosition(event.file, next.isReference));
  }
}
