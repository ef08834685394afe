// The layout of a sample with boards amid other text: their size, and whether anything else has it.
import { GridcheckError } from "../../core/errors.js";
import { sum } from "../../core/lists.js";
import { sectionsOf } from "../../find/candidates.js";
import type { Finder } from "../../find/finder.js";
import { LONGEST_GAP } from "../../find/runs.js";
import type { Candidate, Section } from "../../find/section.js";
import { numberOf } from "../../puzzles/tokens.js";
import { consensus } from "../fields.js";
import type { TextLayout } from "../layout.js";
import { isBinary } from "../no-boards.js";
import { OWN_FORMS } from "../notation.js";
import type { Request } from "../request.js";
import { choicesOf } from "../roles.js";

/** Rarer things of a board's shape are more likely damaged boards than tables of something else. */
const MIN_LOOKALIKE_SHARE = 0.25;
const BOARDS_SAMPLED = 32;
const MAX_UNASKED_BYTES = 1 << 20;

function sectionsIn(text: string, ended: boolean, finder: Finder): Section[] {
  const sections: Section[] = [];
  let boards = 0;
  for (const section of sectionsOf(text, ended, finder, { hasLookalikes: true })) {
    sections.push(section);
    if (section.candidate && ++boards === BOARDS_SAMPLED) break;
  }
  return sections;
}

function boardsOf(sections: readonly Section[]): Candidate[] {
  return sections.flatMap(({ candidate }) => candidate ?? []);
}

const OPENS_LIKE_JSON = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{"])/;
const CLOSES_LIKE_JSON = /[\]}][;\s]*$/;

/** JSON that was cut short is damage, however many boards it still shows. */
function objectionTo(text: string): GridcheckError | undefined {
  if (!OPENS_LIKE_JSON.test(text) || CLOSES_LIKE_JSON.test(text.slice(-LONGEST_GAP))) return undefined;
  const message =
    "this starts like JSON but does not end like it, so it may be truncated: --layout text reads the boards that it shows";
  return new GridcheckError("ambiguous", message);
}

export function* findProse(sample: string, isAll: boolean, finder: Finder, request: Request): Generator<TextLayout> {
  const { layout } = request;
  // Text has no fields to name.
  if (!layout && (choicesOf(request).length > 0 || isBinary(sample))) return;
  const text = layout ? sample : sample.slice(0, MAX_UNASKED_BYTES);
  const ended = isAll && text.length === sample.length;
  const first = sectionsIn(text, ended, finder);
  const matches = boardsOf(first).map(({ value }) => finder.classify(value));
  const shape = consensus(matches)?.shape;
  if (!shape) return;
  const sized = finder.sized(shape);
  const sections = finder.clues.shape ? first : sectionsIn(text, ended, sized);
  const boards = boardsOf(sections);
  const records = boards.map(({ value }) => value);
  const captions = [...new Set(boards.flatMap(({ listCaption }) => listCaption || []))];
  // Each printer of tours has its own way, and a text may quote several.
  const ways = records.map((value) => {
    const { squares } = finder.unsized.classify(value) ?? {};
    const tokens = Array.from(finder.kind.codec.tokenize(value)?.tokens ?? [], numberOf);
    return { squares, way: `${squares} ${tokens.includes(0)}` };
  });
  const isMixed = ways.some(({ squares }) => squares) && new Set(ways.map(({ way }) => way)).size > 1;
  yield {
    format: {
      layout: "text",
      hasLookalikes:
        sum(sections.map(({ lookalikes = 0 }) => lookalikes)) >= boards.length * MIN_LOOKALIKE_SHARE || undefined,
      listCaptions: captions.length > 0 ? captions : undefined,
      titles: 0,
    },
    records,
    shape,
    notation: {
      ownSizes: boards.some(({ listCaption }) => listCaption !== undefined) || undefined,
      ...(isMixed && OWN_FORMS),
    },
    objection: ended && !layout ? objectionTo(text) : undefined,
  };
}
