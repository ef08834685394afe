// The lines between rows, and how strongly they part them.
import type { GridLine } from "../../find/types.js";

/** Rules part rows less than blank lines, and those less than a title. Two rules or blank lines count one more. */
export const Parting = { rule: 1, blank: 3, title: 5, end: 6 } as const;

export function partingOf(gap: readonly Pick<GridLine, "type">[]): number {
  let [rules, blanks] = [0, 0];
  for (const { type } of gap) {
    if (type === "title") return Parting.title;
    if (type === "rule") rules++;
    else blanks++;
  }
  return blanks > 0 ? Parting.blank + Number(blanks > 1) : Math.min(rules, Parting.rule + 1);
}

/** The lines that close a board: its bottom rules, then one blank line or its spacer rows. */
export function closingLines<Each extends Pick<GridLine, "type">>(gap: readonly Each[]): Each[] {
  const other = gap.findIndex(({ type }) => type !== "rule" && type !== "empty-fields");
  return other < 0 ? [...gap] : gap.slice(0, gap[other]!.type === "blank" ? other + 1 : other);
}
