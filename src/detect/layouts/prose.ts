// The layout of a sample with boards amid other text: their size, and whether anything else has it.
import { countOf, sum } from "../../core/lists.js";
import type { Finder } from "../../find/finder.js";
import type { Passage } from "../../find/types.js";
import { numberOf } from "../../puzzles/tokens.js";
import { consensus } from "../fields.js";
import { OWN_FORMS } from "../notation.js";
import type { TextLayout } from "./text.js";

/** Rarer things of a board's shape are more likely damaged boards than tables of something else. */
const MIN_LOOKALIKE_SHARE = 0.25;
const BOARDS_SAMPLED = 64;

function passagesIn(text: string, ended: boolean, finder: Finder): Passage[] {
  const passages: Passage[] = [];
  let boards = 0;
  for (const passage of finder.passages(text, ended, false)) {
    passages.push(passage);
    if (passage.board && ++boards === BOARDS_SAMPLED) break;
  }
  return passages;
}

function boardsOf(passages: readonly Passage[]): NonNullable<Passage["board"]>[] {
  return passages.flatMap(({ board }) => board ?? []);
}

export function findProse(text: string, ended: boolean, finder: Finder): TextLayout | undefined {
  const first = passagesIn(text, ended, finder);
  const matches = boardsOf(first).map(({ value }) => finder.classify(value));
  const shape = consensus(matches)?.shape;
  if (!shape) return undefined;
  const sized = finder.sized(shape);
  const passages = finder.clues.shape ? first : passagesIn(text, ended, sized);
  const boards = boardsOf(passages);
  const records = boards.map(({ value }) => value);
  // Each printer of tours has its own way, and a text may quote several.
  const ways = records.map((value) => {
    const { squares } = finder.unsized.classify(value) ?? {};
    const tokens = Array.from(finder.kind.codec.tokenize(value)?.tokens ?? [], numberOf);
    return { squares, way: `${squares} ${tokens.includes(0)}` };
  });
  const isMixed = ways.some(({ squares }) => squares) && new Set(ways.map(({ way }) => way)).size > 1;
  return {
    format: {
      layout: "text",
      hasLookalikes:
        sum(passages.map(({ lookalikes }) => lookalikes)) >= boards.length * MIN_LOOKALIKE_SHARE || undefined,
      titles: 0,
    },
    records,
    shape,
    notation: {
      ownSizes: boards.some(({ isNested }) => isNested) || undefined,
      ...(isMixed && OWN_FORMS),
    },
    count: countOf(records, (value) => sized.isBoard(value)),
    explained: 1,
  };
}
