// How much of a sample a plan explains, when the real reader reads by it.
import { type Board, LEFT_OUT } from "../core/codec.js";
import { everyRole } from "../core/fields.js";
import { countOf, sum } from "../core/lists.js";
import { areaOf, type Shape } from "../core/shape.js";
import { isList } from "../core/values.js";
import { isMalformed, verdictOf } from "../core/verdicts.js";
import { Finder } from "../find/finder.js";
import { MIN_WORD } from "../find/grid-lines.js";
import { isRecord } from "../find/search.js";
import { hasWord } from "../find/words.js";
import { EMPTY_FIT, type Likeness } from "../puzzles/recognizer.js";
import { isFraction } from "../puzzles/tokens.js";
import { SMALLEST_TOUR } from "../puzzles/tour/entries.js";
import { type BoardField, boardsOf } from "../read/setup.js";
import type { Sample } from "./layout.js";
import { type Plan, ruleFields } from "./plan.js";
import type { PlanScore } from "./ranking.js";
import { boardSetup } from "./setup.js";

/** Enough to tell plans apart. */
const [MAX_BOARDS, MAX_RECORDS] = [32, 1024];
/** What a cell counts for where the rules do not speak for it. */
const MIN_WEIGHTS: Record<Likeness, number> = { whole: 0.08, empty: 0.08, damaged: 0.1, stub: 0.005 };
/** Random digits have about a third. */
const MIN_SOUND_FIT = 0.55;
const LONGEST_CAPTION = 200;
const NESTED = /^\[\s*\[/;
const NUMBER = /\d[\d.e+]*/g;

interface Weighed {
  likeness?: Likeness;
  /** Absent if it is malformed. */
  board?: Board;
  fit: number;
  isSound: boolean;
  tokens: number;
  cells: number;
}

function weigh(value: unknown, { codec }: BoardField, { notation }: Plan, finder: Finder): Weighed {
  const shape = codec.shapeOf(value);
  const cells = new Int32Array(areaOf(shape));
  const { code = "valid" } = codec.decode(value, shape, cells) ?? {};
  const isWhole = !isMalformed(verdictOf(code));
  const likeness = isWhole ? "whole" : finder.likeness(value);
  const fit = isWhole || (code === "bad-cell" && likeness) ? finder.recognizer.fit(cells, shape, notation) : 0;
  const tokens = likeness ? (finder.kind.codec.tokenize(value, cells.length)?.tokens.length ?? cells.length) : 0;
  const isSound = fit >= MIN_SOUND_FIT && (notation.partial === true || cells.filter(Boolean).length >= shape.columns);
  // Labels or stray cells spoil only a part of the fit, and that must outweigh the cells that they add.
  const weight = isSound ? fit ** 3 : likeness ? MIN_WEIGHTS[likeness] : 0;
  return {
    likeness,
    board: isWhole ? { cells, shape } : undefined,
    fit,
    isSound,
    tokens,
    cells: weight * Math.min(tokens, cells.length),
  };
}

function hasOtherWidth(value: unknown, { columns }: Shape): boolean {
  return isList(value) && value.length > 1 && value.every((row) => isList(row) && row.length !== columns);
}

/** `records` has `b` for each with a board, and `c` for each with only words. `above` is the text before each board. */
function areCaptionsRegular(records: string, above: readonly string[]): boolean {
  const [first, second, third] = above.map((text) => /([a-z]+)[^\r\n]*\s*$/i.exec(text.slice(-LONGEST_CAPTION))?.[1]);
  // One line over and over, under another at the top, is more likely a failure under a title.
  return first !== undefined && (first === second || second !== third) && /^b(c+)(?:b\1)+b(?!\1$)c*$/.test(records);
}

/** Plans are compared on the same text, which ends at `until` once that is known. */
export function scoreOf(plan: Plan, sample: Sample, until?: number): PlanScore {
  const setup = boardSetup(plan);
  const fields = everyRole(setup.fields);
  const all: Weighed[] = [];
  let [records, boards, failures, numbers, end] = ["", 0, 0, 0, 0];
  let mayBeMisread = false;
  const above = [""];
  for (const step of sample.read(plan, setup)) {
    const { record, text = "" } = step;
    end = step.end ?? end;
    numbers += countOf(text.match(NUMBER) ?? [], (number) => !isFraction(number));
    failures += Number(step.isFault === true);
    mayBeMisread ||= step.isFault === true;
    if (!record) {
      if (text.trim() !== "") above[boards] = text;
      continue;
    }
    const byField = fields.map((field) => boardsOf(record.value, field).slice(0, MAX_BOARDS));
    const values = byField.flat();
    const own = byField.flatMap((written, at) =>
      written.flatMap((value) => (value === LEFT_OUT ? [] : weigh(value, fields[at]!, plan, setup.finder))),
    );
    const hasBoard = own.some(({ likeness = "stub" }) => likeness !== "stub");
    all.push(...own);
    if (hasBoard) above[++boards] = "";
    else above[boards] = text;
    const fails = own.some(({ board }) => !board) || setup.guard.inRecord(record) !== undefined;
    failures += Number(fails);
    mayBeMisread ||= fails && (hasWord(text, MIN_WORD) || hasOtherWidth(record.value, plan.size));
    // Text would pass over a short row of cells, but reads a list of lists after its caption.
    const isShortRow = (value: unknown): boolean => !NESTED.test(String(value)) && isRecord(value, text, setup.finder);
    const isCaption =
      !hasBoard && hasWord(text, MIN_WORD) && own.every(({ likeness }) => !likeness) && !values.some(isShortRow);
    records += hasBoard ? "b" : isCaption ? "c" : "-";
    if (until ? end >= until : boards === MAX_BOARDS || records.length === MAX_RECORDS) break;
  }
  const whole = all.filter(({ board }) => board);
  const fitsWell = sum(whole.map(({ fit }) => fit)) >= whole.length * EMPTY_FIT;
  return {
    cells: sum(all.map(({ cells }) => cells)) * (until && end > until ? until / end : 1),
    boards,
    failures,
    mayBeMisread,
    captions: records.split("c").length - 1,
    areCaptionsRegular: areCaptionsRegular(records, above),
    isSound:
      ruleFields(plan.fields).length > 0 || all.some(({ isSound, tokens }) => isSound && tokens >= SMALLEST_TOUR),
    readsMost:
      boards > 0 && failures * 4 <= records.length && fitsWell && 2 * sum(whole.map(({ tokens }) => tokens)) > numbers,
    whole: whole.map(({ board }) => board!),
    end,
  };
}
