// Where a layout leaves much of its sample unread, the boards may lie amid other text. Both plans are tried on the sample.
import { GridcheckError } from "../boards/errors.js";
import { countOf } from "../boards/lists.js";
import { areaOf } from "../boards/shape.js";
import { plural } from "../boards/words.js";
import { readBoard } from "../formats/codec.js";
import { everyRole, valueOf } from "../formats/fields.js";
import { TextError } from "../formats/text/reader.js";
import { readerFor, type TextFormat } from "../formats/text/records.js";
import { readTop } from "../formats/text/top.js";
import { UnreadText } from "../formats/text/unread.js";
import { eyes } from "./finder/finder.js";
import { byRole, headerOf, type Plan } from "./plan.js";
import { setupOf } from "./setup.js";

export type PlanOfText = Plan & { format: TextFormat };

interface Trial {
  /** The boards that have every cell, at whatever size, each as a string. */
  whole: string[];
  /** How many of those look like their kind. */
  sound: number;
  /** Records that are malformed, and faults that would stop the run. */
  broken: number;
}

/** Enough records to show that a plan needs no rival. */
const FIRST_RECORDS = 48;
const MOST_TRIED_BYTES = 1 << 20;
const OPENS_LIKE_JSON = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{"])/;

function tryOut(plan: PlanOfText, text: string, ended: boolean, mostRecords = Infinity): Trial {
  const setup = setupOf(plan);
  const anySize =
    plan.format.layout === "text"
      ? setupOf({ ...plan, notation: { ...plan.notation, anySize: true, partial: true } })
      : setup;
  const reader = readerFor(plan.format, setup);
  const unread = new UnreadText(setup.guard);
  const trial: Trial = { whole: [], sound: 0, broken: 0 };
  const attempt = <Result>(step: () => Result): Result | undefined => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof GridcheckError || error instanceof TextError)) throw error;
      trial.broken++;
      return undefined;
    }
  };
  let at = attempt(() => readTop(text, ended, plan.format, setup))?.place.offset ?? 0;
  for (
    let piece, left = mostRecords;
    left > 0 && (piece = attempt(() => reader.next(text, at, ended)));
    at = piece.end
  ) {
    const { record, end, unread: name } = piece;
    attempt(() => (record ? unread.settle() : unread.add(text.slice(at, end), name, 0)));
    if (!record) continue;
    const boards = everyRole(setup.fields).map((field) =>
      attempt(() =>
        [field, anySize.fields.board].map(({ codec }) => readBoard(codec, valueOf(record.value, field))).find(Boolean),
      ),
    );
    trial.whole.push(...boards.flatMap((board) => board?.cells.join() ?? []));
    trial.sound += countOf(
      boards,
      (board) => board !== undefined && eyes[plan.kind].typicality(board.cells, board.shape) > 0,
    );
    trial.broken += Number(boards.includes(undefined) || setup.guard.inRecord(record) !== undefined);
    left--;
  }
  attempt(() => unread.settle());
  return trial;
}

/** With its labels or its frame, a grid may pass for a larger one of an odd size. */
function mayHaveLabels({ kind, format, size }: PlanOfText): boolean {
  return format.layout === "grids" && !(size.rows === size.columns && eyes[kind].commonSides.includes(size.rows));
}

/** Text has no fields, and passes over what is no board, so it must not take the place of a plan that found some damage. */
function mayReplace(first: PlanOfText, second: PlanOfText, own: Trial, amid: Trial, isNovel: boolean): boolean {
  const { format, fields } = first;
  const { sound, broken, whole } = own;
  if (whole.length > 0 && (byRole(fields).solutions.length > 0 || headerOf(format))) return false;
  if (isNovel && mayHaveLabels(first) && areaOf(second.size) < areaOf(first.size)) return amid.sound >= sound;
  // Lines of code that pass for broken grids are no records. A line that fails among boards may be a missing one.
  const isMostlyCode = format.layout === "grids" && broken > sound + amid.broken;
  return amid.sound >= sound && (isMostlyCode || (isNovel && (broken + whole.length - sound) * 2 >= sound));
}

/** `findAmid` makes the plan for boards amid other text. With the plan that is kept may come a reason to try that one. */
export function choose(
  first: PlanOfText | undefined,
  findAmid: () => PlanOfText | undefined,
  sample: string,
  isAll: boolean,
): { plan: PlanOfText | undefined; advice?: string } {
  const text = sample.slice(0, MOST_TRIED_BYTES);
  const ended = isAll && text.length === sample.length;
  const start = first && tryOut(first, text, ended, FIRST_RECORDS);
  if (start?.broken === 0 && start.sound * 2 > start.whole.length && !mayHaveLabels(first!)) return { plan: first };
  const second = findAmid();
  if (!second) return { plan: first };
  const amid = tryOut(second, text, ended);
  const own = first ? tryOut(first, text, ended) : { whole: [], sound: 0, broken: Infinity };
  const known = new Set(own.whole);
  const isNovel = amid.whole.some((board) => !known.has(board));
  // JSON that was cut short is damage, however many boards it still shows.
  const mayBeCut =
    OPENS_LIKE_JSON.test(text) && (first?.format.layout === "json" || (ended && !/[\]}][;\s]*$/.test(text.slice(-64))));
  if (!mayBeCut && (!first || (amid.whole.length > 0 && mayReplace(first, second, own, amid, isNovel))))
    return { plan: second };
  const isTidier = amid.broken < own.broken && !(first && headerOf(first.format));
  const helps = amid.whole.length > 0 && amid.sound >= own.sound && (isNovel || isTidier);
  const advice = `--layout text finds ${plural(amid.whole.length, "whole board")} amid ${ended ? "this text" : "the start of this text"}`;
  return { plan: first, advice: helps ? advice : undefined };
}
