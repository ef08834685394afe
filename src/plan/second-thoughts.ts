// Where a layout leaves much of its sample unread, the boards may lie amid other text. Both plans are then tried.
import { countOf, inRows } from "../boards/lists.js";
import { sameShape } from "../boards/shape.js";
import { plural } from "../boards/words.js";
import type { Board } from "../formats/codec.js";
import { kinds } from "../kinds/index.js";
import { eyes } from "./finder/finder.js";
import { byRole, headerOf } from "./plan.js";
import { type PlanOfText, type Trial, tryOut } from "./trial.js";

/** An option worth a try, and what it would do. */
export interface Advice {
  option: string;
  message: string;
}

/** Enough records to show that a plan needs no rival. */
const FIRST_RECORDS = 32;
const MOST_TRIED_BYTES = 1 << 20;
const OPENS_LIKE_JSON = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{"])/;
const CLOSES_LIKE_JSON = /[\]}][;\s]*$/;

function soundIn({ whole }: Pick<Trial, "whole">): number {
  return countOf(whole, ({ isSound }) => isSound);
}

/** With its labels or its frame, a grid may pass for a larger one of an odd size. */
function mayHaveLabels({ kind, format, size }: PlanOfText): boolean {
  return format.layout === "grids" && !(size.rows === size.columns && eyes[kind].commonSides.includes(size.rows));
}

/**
 * Text has no fields, and passes over what is no board. So it takes the place of a plan that mistook the file, and never
 * of one that found damage in it. `novel` are the boards that it alone reads.
 */
function mayReplace(first: PlanOfText, second: PlanOfText, own: Trial, amid: Trial, novel: Trial["whole"]): boolean {
  const { format, fields } = first;
  const hasFields = format.layout === "json" || headerOf(format) !== undefined || byRole(fields).solutions.length > 0;
  if ((hasFields && own.whole.length > 0) || soundIn(amid) < soundIn(own) || amid.whole.length === 0) return false;
  const readsMostAnew = soundIn({ whole: novel }) * 2 >= amid.whole.length + 2 * amid.broken;
  if (readsMostAnew || (novel.length > 0 && !sameShape(first.size, second.size))) return true;
  if (second.notation.anySize && amid.broken === 0 && novel.length > 0) return true;
  // Lines of code may pass for broken grids, but a line that fails among boards may be a missing one.
  const isMostlyCode = format.layout === "grids" && own.broken > own.whole.length;
  return (
    amid.broken === 0 && own.hasCaptions && (isMostlyCode || (novel.length > 0 && own.broken * 2 >= own.whole.length))
  );
}

function solves([puzzle, solution]: Board[]): boolean {
  const keepsClues = solution?.cells.every((digit, at) => digit > 0 && [0, digit].includes(puzzle!.cells[at]!));
  return puzzle!.cells.includes(0) && keepsClues === true;
}

function adviceOnPairs({ kind, fields, alternate }: PlanOfText, { whole }: Trial): Advice[] {
  const mayAlternate = kinds[kind].hasBlanks && !alternate && byRole(fields).solutions.length === 0;
  const pairs = mayAlternate ? inRows(whole.slice(0, whole.length & ~1), 2) : [];
  const message = "puzzles and their solutions seem to alternate, and --alternate checks them as pairs";
  return countOf(pairs, solves) * 2 > pairs.length ? [{ option: "--alternate", message }] : [];
}

/** `findAmid` makes the plan for boards amid other text. */
export function reconsider(
  first: PlanOfText | undefined,
  findAmid: () => PlanOfText | undefined,
  sample: string,
  isAll: boolean,
): { plan: PlanOfText | undefined; advice: Advice[] } {
  const text = sample.slice(0, MOST_TRIED_BYTES);
  const ended = isAll && text.length === sample.length;
  const start = first && tryOut(first, text, ended, FIRST_RECORDS);
  const kept = { plan: first, advice: start ? adviceOnPairs(first, start) : [] };
  const isClear = start?.broken === 0 && soundIn(start) * 2 > start.whole.length && !mayHaveLabels(first!);
  const second = isClear ? undefined : findAmid();
  if (!second) return kept;

  const amid = tryOut(second, text, ended);
  const own = first ? tryOut(first, text, ended) : { whole: [], broken: Infinity, hasCaptions: true };
  const known = new Set(own.whole.map(({ cells }) => cells.join()));
  const novel = amid.whole.filter(({ cells }) => !known.has(cells.join()));
  // JSON that was cut short is damage, however many boards it still shows.
  const mayBeCut =
    OPENS_LIKE_JSON.test(text) &&
    (first?.format.layout === "json" || (ended && !CLOSES_LIKE_JSON.test(text.slice(-64))));
  if (!mayBeCut && (!first || mayReplace(first, second, own, amid, novel)))
    return { plan: second, advice: adviceOnPairs(second, amid) };

  const isTable =
    first !== undefined && (headerOf(first.format) !== undefined || byRole(first.fields).solutions.length > 0);
  if (
    !isTable &&
    !second.notation.anySize &&
    amid.broken === 0 &&
    !own.hasCaptions &&
    novel.some(({ shape }) => !sameShape(shape, second.size))
  )
    return {
      plan: first,
      advice: [{ option: "--size any", message: "the records that fail are whole with --size any" }],
    };
  const isTidier = amid.broken < own.broken && (own.hasCaptions || soundIn({ whole: novel }) > 0);
  const helps = !isTable && soundIn(amid) >= soundIn(own) && (isTidier || (own.hasCaptions && novel.length > 0));
  const message = `--layout text finds ${plural(amid.whole.length, "whole board")} amid ${ended ? "this text" : "the start of this text"}`;
  return helps && amid.whole.length > 0 ? { plan: first, advice: [{ option: "--layout text", message }] } : kept;
}
