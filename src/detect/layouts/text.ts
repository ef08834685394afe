// A sample of text: the layouts that it might have, and its records under a plan.
import { GridcheckError, tried } from "../../core/errors.js";
import type { Setup } from "../../read/setup.js";
import { TextError } from "../../read/text/reader.js";
import { readerFor, type TextFormat } from "../../read/text/records.js";
import { readTop } from "../../read/text/top.js";
import { UnreadText } from "../../read/text/unread.js";
import type { Sample, SampleStep } from "../layout.js";
import type { PlanOfText } from "../plan.js";
import { findGrids } from "./grids.js";
import { findJson } from "./json.js";
import { findLines } from "./lines.js";
import { findMoves } from "./moves.js";
import { findProse } from "./prose.js";

function* stepsIn(text: string, format: TextFormat, setup: Setup): Generator<SampleStep> {
  const reader = readerFor(format, setup);
  const unread = new UnreadText(setup.guard);
  const faultIn = (work: () => void): SampleStep[] =>
    tried(work) instanceof GridcheckError ? [{ isFault: true }] : [];
  let at = 0;
  yield* faultIn(() => (at = readTop(text, true, format, setup)!.place.offset));
  yield { text: text.slice(0, at), end: at };
  try {
    for (let segment; (segment = reader.next(text, at, true)); at = segment.end) {
      const { record, end, unread: name } = segment;
      const own = text.slice(at, end);
      yield* faultIn(() => (record ? unread.settle() : unread.add(own, name, 0)));
      yield { record, text: own, end };
    }
  } catch (error) {
    // The run will come to it, and say where it is.
    if (!(error instanceof TextError)) throw error;
  }
  yield* faultIn(() => unread.settle());
}

export function sampleOfText(text: string, ended: boolean): Sample {
  return {
    layouts: {
      json: (...asked) => findJson(text, ended, ...asked),
      moves: (finder) => findMoves(text, ended, finder),
      lines: (...asked) => findLines(text, ended, ...asked),
      grids: (...asked) => findGrids(text, ended, ...asked),
      text: (...asked) => findProse(text, ended, ...asked),
    },
    *read(plan, setup) {
      const { format } = plan as PlanOfText;
      // A last line that is cut short would look like damage.
      const end =
        ended || "document" in format ? text.length : Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
      yield* stepsIn(text.slice(0, end || text.length), format, setup);
    },
  };
}
