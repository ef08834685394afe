// Which of the drawn findings are shown.
import type { FaultCode } from "../../core/verdicts.js";
import { formatCount, plural } from "../../core/words.js";

/** A finding, drawn. */
export interface Card {
  code: FaultCode;
  html: string;
}

/** The codes take turns, so that a common one hides no rare one. The cards keep their order. */
export function someOfEach(cards: readonly Card[], count: number): Card[] {
  const seen: Partial<Record<FaultCode, number>> = {};
  const turns = cards.map((card) => ({ card, turn: (seen[card.code] = (seen[card.code] ?? 0) + 1) }));
  const chosen = new Set(turns.toSorted((a, b) => a.turn - b.turn).slice(0, count));
  return turns.filter((each) => chosen.has(each)).map(({ card }) => card);
}

export function galleryHeading(shown: readonly Card[], total: number): string {
  if (shown.length === total) return plural(total, "finding");
  const share = `${formatCount(shown.length)} of ${plural(total, "finding")}`;
  return shown.some(({ code }) => code !== shown[0]!.code) ? `${share}, the first of each code` : `The first ${share}`;
}
