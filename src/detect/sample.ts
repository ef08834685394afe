// A text's plan, from a bounded sample. The sample depends on the content alone, unless a pipe is too slow to fill it.
import { Damage, readBoard } from "../core/codec.js";
import { GridcheckError } from "../core/errors.js";
import { everyRole } from "../core/fields.js";
import { MAX_RECORD_BYTES } from "../engine/workspace.js";
import { byteString } from "../io/bytes.js";
import { countLineEnds } from "../io/lines.js";
import type { ByteStream } from "../io/stream.js";
import { boardsOf } from "../read/setup.js";
import { recordsIn } from "../read/text/reader.js";
import { readerFor } from "../read/text/records.js";
import { readTop } from "../read/text/top.js";
import { planLikeEarlier } from "./alike.js";
import { detect } from "./detect.js";
import { type Layout, sampleOfValues } from "./layout.js";
import { sampleOfText } from "./layouts/text.js";
import { isBinary, whyNoBoards } from "./no-boards.js";
import type { Detected, Plan, PlanOfText, TextPlan } from "./plan.js";
import type { Request } from "./request.js";
import { boardSetup } from "./setup.js";
import { adapt, requireFields } from "./stored.js";

const FIRST_SAMPLE_BYTES = 64 * 1024;
const MAX_SAMPLE_BYTES = MAX_RECORD_BYTES + 1024;
const GROWTH = 16;
/** With fewer records than this in it, the sample grows. */
const ENOUGH_RECORDS = 3;
/** How long a pipe may take to fill the sample before the records that have arrived must do. */
const PATIENCE_MS = 500;

function recordsUnder({ plan, top }: TextPlan, text: string, ended: boolean): unknown[] {
  return recordsIn(readerFor(plan.format, boardSetup(plan)), text, top.place.offset, ended);
}

/** Undefined when a longer sample is needed. */
function storedPlan(plan: Plan, text: string, ended: boolean, request: Request): TextPlan | undefined {
  const adapted = adapt(plan, request) as PlanOfText;
  const top = readTop(text, ended, adapted.format, boardSetup(adapted));
  if (!top) return undefined;
  // Columns that are not read may be named otherwise here, or be more.
  const { names } = top.header ?? {};
  const format =
    names && "width" in adapted.format
      ? { ...adapted.format, header: names, width: Math.max(adapted.format.width, names.length) }
      : adapted.format;
  return { plan: { ...adapted, format }, top, text };
}

/** With no header to go by, the sample's records must show the plan's fields. */
function checkedStoredPlan(plan: Plan, text: string, ended: boolean, request: Request): TextPlan | undefined {
  const stored = storedPlan(plan, text, ended, request);
  if (!stored || stored.top.header) return stored;
  const records = recordsUnder(stored, text, ended).filter((value) => !(value instanceof Damage));
  requireFields(stored.plan, records);
  return stored;
}

/** Undefined when the sample holds fewer than `least` records. */
function detectedPlan(text: string, ended: boolean, least: number, request: Request): TextPlan | undefined {
  const found = detect(sampleOfText(text, ended), request) as Detected<PlanOfText> | undefined;
  if (!found || found.boardCount! < least) return undefined;
  const top = readTop(text, ended, found.plan.format, boardSetup(found.plan));
  return top && { ...found, top, text };
}

/** The plan that the sample of this length gives, when no pause cuts it short. */
function planFromWhole(text: string, ended: boolean, request: Request): TextPlan | undefined {
  const isLast = ended || text.length >= MAX_SAMPLE_BYTES;
  try {
    const found = request.plan
      ? checkedStoredPlan(request.plan, text, ended, request)
      : detectedPlan(text, ended, isLast ? 0 : ENOUGH_RECORDS, request);
    if (!found && (isLast || isBinary(text))) throw whyNoBoards(text, ended, request);
    return found;
  } catch (error) {
    // A field that was asked for may come later in a long first record.
    if (isLast || countLineEnds(text) > 0 || isBinary(text) || !(error instanceof GridcheckError)) throw error;
    return undefined;
  }
}

/** What the kernels would be given, as text. */
function readingOf(found: TextPlan, text: string, ended: boolean): string {
  const fields = everyRole(boardSetup(found.plan).fields);
  const boards = recordsUnder(found, text, ended).flatMap((record) =>
    fields.flatMap((field) =>
      boardsOf(record, field).map((each) => readBoard(field.codec, each)?.cells.join() ?? "malformed"),
    ),
  );
  return `${found.plan.notation.form} ${boards.join(" ")}`;
}

function watcher(hasty: TextPlan, request: Request): (bytes: Uint8Array) => void {
  let text: string | undefined = hasty.text.slice(0, hasty.top.place.offset);
  let length = FIRST_SAMPLE_BYTES;
  return (bytes) => {
    if (text === undefined) return;
    text += byteString(bytes);
    for (; text.length >= length || bytes.length === 0; length = Math.min(length * GROWTH, MAX_SAMPLE_BYTES)) {
      const [sample, ended] = [text.slice(0, length), text.length < length];
      const whole = planFromWhole(sample, ended, request);
      if (!whole) continue;
      text = undefined;
      if (readingOf(whole, sample, ended) === readingOf(hasty, sample, ended)) return;
      throw new GridcheckError(
        "ambiguous",
        "the input paused, and the records before the pause were not read as the rest shows they should be: give a --plan, or check it as a file",
      );
    }
  };
}

/** With `mayHurry`, a pipe that pauses is not waited for. */
export async function planText(stream: ByteStream, request: Request, mayHurry: boolean): Promise<TextPlan> {
  const isTold = request.plan ?? (request.layout && request.shape);
  for (let length = FIRST_SAMPLE_BYTES; ;) {
    const { bytes, ended } = await stream.peek(length, mayHurry ? (isTold ? 0 : PATIENCE_MS) : undefined);
    const text = byteString(bytes);
    if (ended || bytes.length === length) {
      const afresh = (): TextPlan | undefined => planFromWhole(text, ended, request);
      const found = ended && !request.plan ? planLikeEarlier(text, request, afresh) : afresh();
      if (found) return found;
      length = Math.min(length * GROWTH, MAX_SAMPLE_BYTES);
      continue;
    }
    const hasty = attemptHastily(text, request);
    if (hasty) return { ...hasty, watch: request.plan ? undefined : watcher(hasty, request) };
    await stream.peek(bytes.length + 1);
  }
}

/** What a short sample leaves in doubt, the rest may settle. */
function attemptHastily(text: string, request: Request): TextPlan | undefined {
  try {
    return request.plan ? storedPlan(request.plan, text, false, request) : detectedPlan(text, false, 1, request);
  } catch (error) {
    if (error instanceof GridcheckError && error.code === "ambiguous" && !request.layout) return undefined;
    throw error;
  }
}

/** Of a format that hands over values. */
export const SAMPLE_RECORDS = 64;

/** The plan for such a format, stored or detected. `names` are the fields that it has, if its records do not show them. */
export function planValues(layout: Layout, request: Request, names?: readonly string[]): Detected | undefined {
  const { format, records } = layout;
  if (!request.plan) return detect(sampleOfValues(layout), request);
  const plan = { ...adapt(request.plan, request), format };
  requireFields(plan, records, names);
  return { plan };
}
