// A sample of text: the layouts that it might have, and its records under a plan.
import { GridcheckError, tried } from "../../core/errors.js";
import { Finder } from "../../find/finder.js";
import type { Setup } from "../../read/setup.js";
import { TextError } from "../../read/text/reader.js";
import { readerFor, type TextFormat } from "../../read/text/records.js";
import { readTop } from "../../read/text/top.js";
import { UnreadText } from "../../read/text/unread.js";
import type { Sample, SampleStep, TextLayout } from "../layout.js";
import { isBinary } from "../no-boards.js";
import type { PlanOfText } from "../plan.js";
import type { Request } from "../request.js";
import { choicesOf } from "../roles.js";
import { findGrids } from "./grids.js";
import { findJson } from "./json.js";
import { findLines } from "./lines.js";
import { findMoves } from "./moves.js";
import { findProse } from "./prose.js";

const layouts = { json: findJson, moves: findMoves, lines: findLines, grids: findGrids, text: findProse };

function* layoutsOf(text: string, ended: boolean, finder: Finder, request: Request): Generator<TextLayout> {
  const find = (name: keyof typeof layouts): Iterable<TextLayout> => layouts[name](text, ended, finder, request);
  if (request.layout) return yield* find(request.layout as keyof typeof layouts);
  // These two say themselves what they are.
  for (const name of ["json", "moves"] as const) for (const layout of find(name)) return yield layout;
  yield* find("lines");
  // The rows of grids are of one width, and text has no fields.
  if (!request.anySize) yield* find("grids");
  if (choicesOf(request).length === 0 && !isBinary(text)) yield* find("text");
}

function* stepsIn(text: string, format: TextFormat, setup: Setup): Generator<SampleStep> {
  const reader = readerFor(format, setup);
  const unread = new UnreadText(setup.guard);
  const faultIn = (work: () => void): SampleStep[] =>
    tried(work) instanceof GridcheckError ? [{ isFault: true }] : [];
  let at = 0;
  yield* faultIn(() => (at = readTop(text, true, format, setup)!.place.offset));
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
    layouts: (finder, request) => layoutsOf(text, ended, finder, request),
    *read(plan, setup) {
      const { format } = plan as PlanOfText;
      // A last line that is cut short would look like damage.
      const end =
        ended || "document" in format ? text.length : Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
      yield* stepsIn(text.slice(0, end || text.length), format, setup);
    },
  };
}
