// The first phase of a draft, and the sample that it is made from.
import { GridcheckError } from "../core/errors.js";
import type { Shape } from "../core/shape.js";
import { Finder } from "../find/finder.js";
import type { LayoutName } from "../options/types.js";
import type { Notation } from "../puzzles/notation.js";
import type { Content, Setup } from "../read/setup.js";
import type { TextFormat } from "../read/text/records.js";
import type { Table } from "./fields.js";
import type { Format, Plan } from "./plan.js";
import type { Request } from "./request.js";

/** One way in which a sample might be laid out, and its records in that way. */
export interface Layout<Own extends Format = Format> extends Table {
  format: Own;
  /** The shape that the layout itself implies. Each record is then a board. */
  shape?: Shape;
  /** What the layout itself tells of the notation. */
  notation?: Notation;
  /** Why it must not be used without asking. */
  objection?: GridcheckError;
}

export type TextLayout = Layout<TextFormat>;

/** One step of the real reader: a record, text that is none, or a fault that would stop the run. */
export interface SampleStep {
  record?: Content;
  isFault?: boolean;
  /** Where the format is text: what was passed, and how far into the sample that ends. */
  text?: string;
  end?: number;
}

export interface Sample {
  /** The layouts that it might have, the likeliest first. Each proposes the dialects that suit the sample. */
  layouts: Partial<Record<LayoutName, (finder: Finder, request: Request) => Iterable<Layout>>>;
  read(plan: Plan, setup: Setup): Iterable<SampleStep>;
}

/** For a format that hands over values, and so leaves no doubt about its layout. */
export function sampleOfValues(layout: Layout): Sample {
  return {
    layouts: { [layout.format.layout]: () => [layout] },
    read: () => layout.records.map((value) => ({ record: { value } })),
  };
}
