// Where a board ends among rows. The gaps between them tell, so that a missing or extra row spoils only its own board.
import { range } from "../core/lists.js";

/** Rules part rows less than blank lines, and those less than a title. Two rules or blank lines count one more. */
export const Parting = { rule: 1, blank: 3, title: 5, end: 6 } as const;

/** The strength of a gap that has lines of these types. */
export function partingOf(gap: readonly { type: string }[]): number {
  let [rules, blanks] = [0, 0];
  for (const { type } of gap) {
    if (type === "title") return Parting.title;
    if (type === "rule") rules++;
    else blanks++;
  }
  return blanks > 0 ? Parting.blank + Number(blanks > 1) : Math.min(rules, Parting.rule + 1);
}

/** How an input parts its boards. */
export interface Partings {
  /** The strongest gap within a board. */
  innerGap: number;
  /** Whether boards may follow one another with no stronger gap than that. */
  isUnbroken: boolean;
}

/** `gaps` has the strength of the gap below each row. */
export function strongestWithin(gaps: readonly number[], height: number, top = 0): number {
  return Math.max(0, ...gaps.slice(top, top + height - 1));
}

/** Whether these rows are parted from the next more strongly than from each other. */
export function standsAlone(gaps: readonly number[], height: number, top = 0): boolean {
  return top + height <= gaps.length && strongestWithin(gaps, height, top) < gaps[top + height - 1]!;
}

/** The most rows that a damaged board is taken to have. */
export function maxHeight(wanted: number): number {
  return wanted + Math.ceil(wanted / 3);
}

/** How many of the rows the first board has. Unless the input's partings are known, it has more than half of those wanted. */
export function heightOf(gaps: readonly number[], wanted: number, known?: Partings): number {
  if (standsAlone(gaps, wanted)) return wanted;
  const heights = range(Math.min(gaps.length, maxHeight(wanted))).map((row) => row + 1);
  const parted = heights.find((height) =>
    known ? gaps[height - 1]! > known.innerGap : height * 2 > wanted && standsAlone(gaps, height),
  );
  if (parted !== undefined && (parted < wanted || !known?.isUnbroken)) return parted;
  // Where only inner gaps lie between boards, one of those ends each.
  const nearest = known?.innerGap ? [wanted, wanted - 1, wanted + 1].find((height) => gaps[height - 1]) : undefined;
  return nearest ?? Math.min(wanted, heights.length);
}
