// Opens a run's inputs of answers.
import { GridcheckError } from "../../core/errors.js";
import type { AnyRequest } from "../../detect/request.js";
import type { Engine } from "../../engine/engine.js";
import { MAX_BATCH_RECORDS } from "../../engine/workspace.js";
import type { Source } from "../../io/source.js";
import { fatal, type Surroundings, walk } from "../walk.js";
import { AnswersById } from "./by-id.js";
import { byPosition } from "./by-position.js";
import type { AnswerInput } from "./pairing.js";

export interface AnswerSource {
  source: Source;
  isReference: boolean;
}

interface Opening {
  request: AnyRequest;
  surroundings: Surroundings;
  engine: Engine;
}

/** A folder or an archive may hold the answers in many files. */
async function loadWhole(
  { source, isReference }: AnswerSource,
  { request, surroundings, engine }: Opening,
): Promise<AnswerInput> {
  let answers: AnswersById | undefined;
  for await (const event of walk(source, request, surroundings, (file) => {
    answers ??= new AnswersById(
      { name: source.name, fields: file.fields, isReference },
      request.join!,
      request.samples === true && !isReference,
      engine,
    );
    return { file, batches: answers.load(file, file.batches(engine, MAX_BATCH_RECORDS)) };
  }))
    if ("error" in event) throw fatal(event.name, event.error);
  return answers!;
}

/** Files that are paired by position stay open during `work`, which pulls their batches. */
export async function usingAnswers(
  [next, ...rest]: readonly AnswerSource[],
  opening: Opening,
  work: (answerInputs: readonly AnswerInput[]) => Promise<void>,
): Promise<void> {
  if (!next) return work([]);
  const goOn = (answerInput: AnswerInput): Promise<void> =>
    usingAnswers(rest, opening, (others) => work([answerInput, ...others]));
  const request: AnyRequest = { ...opening.request, answers: next.isReference ? "reference" : "solutions" };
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
