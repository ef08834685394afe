// The lines above the data: titles, comments and the header.
import { columnsOf } from "../../core/fields.js";
import { refuse } from "../../core/validate.js";
import { listed } from "../../core/words.js";
import { countLineEnds, isComment, linesOf, skipByteOrderMark, trimmed } from "../../io/lines.js";
import { alignedWith, namesAt } from "../lines/reader.js";
import type { Place } from "../reading.js";
import { COMMENTS, fieldsRead, type Setup } from "../setup.js";
import { readerFor, type TextFormat } from "./records.js";
import { UnreadText } from "./unread.js";

export interface Top {
  /** Where the records begin. */
  place: Place;
  /** The header as it is written, and the names in it. */
  header?: { text: string; names: string[] };
}

/** Undefined when more text is needed. */
export function readTop(text: string, ended: boolean, format: TextFormat, setup: Setup): Top | undefined {
  const reader = readerFor(format, setup);
  const table = "separator" in format && format.header ? format : undefined;
  const columns = format.layout === "moves" ? Object.values(format.columns) : fieldsRead(setup).flatMap(columnsOf);
  const missingFrom = (names: readonly string[]): number | undefined =>
    columns.find((at) => names[at] !== table!.header![at]);
  const place = { offset: skipByteOrderMark(text, 0), line: 1, skippedLines: 0 };
  const unread = new UnreadText(setup.guard);
  let titlesLeft = format.titles + Number(table !== undefined);
  let lastTitle: string[] | undefined;
  if (titlesLeft === 0) return { place };

  for (const line of linesOf(text, ended)) {
    const content = trimmed(text, line).value;
    const { names: written = [], next = 0 } =
      (table && content !== "" && namesAt(text, line.start, table.separator, ended)) || {};
    const names = alignedWith(table?.header ?? [], written);
    if (table && content !== "" && next === 0) return undefined;
    if (next > 0 && missingFrom(names) === undefined) {
      const header = { text: text.slice(skipByteOrderMark(text, line.start), next), names };
      if (isComment(content) && columns.length <= fieldsRead(setup).length)
        unread.add(header.text, COMMENTS, place.line);
      unread.settle();
      return {
        header,
        place: { offset: next, line: place.line + countLineEnds(header.text), skippedLines: place.skippedLines + 1 },
      };
    }
    const isTitle = content !== "" && !isComment(content);
    if ((isTitle && titlesLeft-- === 0) || (content !== "" && reader.startsData(content))) {
      unread.settle();
      if (!table || !lastTitle) return { place };
      const missing = missingFrom(lastTitle)!;
      refuse(
        `the plan has "${table.header![missing]}" as field ${missing + 1}, but the fields here are ${listed(lastTitle)}`,
      );
    }
    if (isTitle) lastTitle = names;
    unread.add(text.slice(line.start, line.next), COMMENTS, place.line++);
    place.offset = line.next;
    place.skippedLines += Number(content !== "");
  }
  if (!ended) return undefined;
  unread.settle();
  return { place };
}
