// What may differ between one record amid other text and the next, without changing how the finder cuts it.
import { ABOVE_LINE_ENDS, type TextBounds } from "../../engine/pattern.js";
import { boundsForAnySize } from "../../find/search.js";
import type { Span } from "../../find/section.js";
import type { Outline, Slot } from "../text/reader.js";

/** Words and short numbers up to the next punctuation or line end. */
const PHRASE = /(?!\d{16})\w[\w .]*(?=([^\w .]))|\d+/g;
const NUMBER = /\d+/g;

/**
 * `captions` lie around the board. A board that is one word is a record whatever they say. Beside rows or separated cells,
 * a longer number could be taken for more of them.
 */
export function outlineOf(
  text: string,
  captions: readonly Span[],
  cells: readonly Span[],
  bounds: TextBounds,
): Outline {
  const isOneWord = cells.length === 1 && !/[\s,]/.test(text.slice(cells[0]!.start, cells[0]!.end));
  const slots = captions.flatMap((caption) =>
    Array.from(
      text.slice(caption.start, caption.end).matchAll(isOneWord ? PHRASE : NUMBER),
      ({ 0: { length }, 1: stop, index }): Slot => {
        const start = caption.start + index;
        const token = stop
          ? ({ type: "text", floor: ABOVE_LINE_ENDS, stops: stop, isGuarded: true } as const)
          : ({ type: "digits", length } as const);
        return { start, end: start + length, token };
      },
    ),
  );
  return {
    slots: [...slots, ...cells.map(({ start, end }) => ({ start, end, column: 0 }))],
    // A phrase that could hold a board of any size goes to the reader.
    bounds: boundsForAnySize(bounds),
  };
}
