// The plan for a sample of text. Where a layout leaves much of it unread, the boards may lie amid other text.
import type { Board } from "../core/codec.js";
import { GridcheckError, tried } from "../core/errors.js";
import { answersOf } from "../core/fields.js";
import { countOf, inRows } from "../core/lists.js";
import { puzzleOf } from "../puzzles/index.js";
import { detect, namesItsFields, refuseProse } from "./detect.js";
import { findTextLayout, type TextLayout } from "./layouts/text.js";
import { isBinary } from "./no-boards.js";
import { type Hint, byRole, ruleFields } from "./plan.js";
import type { Request } from "./request.js";
import { Rivalry, textAdvice } from "./rivalry.js";
import { choicesOf } from "./roles.js";
import { type PlanOfText, soundIn, type Trial, tryOut } from "./trial.js";

export interface DetectedText {
  plan: PlanOfText;
  /** Whole records in the sample. */
  count: number;
  hint?: Hint;
}

/** Enough records to show that a plan needs no rival. */
const FIRST_RECORDS = 32;
const [MIN_TRIED_BYTES, MAX_TRIED_BYTES] = [8 << 10, 1 << 20];
const OPENS_LIKE_JSON = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{"])/;
const CLOSES_LIKE_JSON = /[\]}][;\s]*$/;

function attempt(text: string, ended: boolean, request: Request): DetectedText | GridcheckError | undefined {
  let own: TextLayout | undefined;
  return tried(() => {
    const plan = detect((finder, asked) => {
      if (asked === request) return (own = findTextLayout(text, ended, finder, asked));
      // With no layout of its own, another request can only word the refusal, and the start will do for that.
      const length = own ? text.length : MAX_TRIED_BYTES;
      return findTextLayout(text.slice(0, length), ended && text.length <= length, finder, asked);
    }, request) as PlanOfText | undefined;
    return plan && { plan, count: own?.count ?? 0 };
  });
}

function isPair([puzzle, solution]: Board[]): boolean {
  return puzzle!.cells.includes(0) && !solution!.cells.includes(0);
}

function withAdviceOnPairs(found: DetectedText, { whole }: Trial): DetectedText {
  const { kind, fields, alternate } = found.plan;
  const mayAlternate = puzzleOf(kind)!.hasBlanks && !alternate && answersOf(byRole(fields)).length === 0;
  const pairs = mayAlternate ? inRows(whole.slice(0, whole.length & ~1), 2) : [];
  const message = "puzzles and full boards alternate, and --alternate checks each as the solution of the one before";
  return countOf(pairs, isPair) * 2 > pairs.length ? { ...found, hint: { option: "--alternate", message } } : found;
}

/** With its labels or its frame, a grid may pass for a larger one of an odd size, or for one with empty fields. */
function mayHaveLabels({ kind, format, size }: PlanOfText): boolean {
  const isUsual = size.rows === size.columns && puzzleOf(kind)!.recognizer.commonSides.includes(size.rows);
  return format.layout === "grids" && (!isUsual || format.hasEmptyCells);
}

class Detection {
  readonly #text: string;
  readonly #ended: boolean;
  readonly #request: Request;

  constructor(text: string, ended: boolean, request: Request) {
    [this.#text, this.#ended, this.#request] = [text, ended, request];
  }

  #head(length: number): [text: string, ended: boolean] {
    const text = this.#text.slice(0, Math.min(length, MAX_TRIED_BYTES));
    return [text, this.#ended && text.length === this.#text.length];
  }

  #amid(length = Infinity): ReturnType<typeof attempt> {
    return attempt(...this.#head(length), { ...this.#request, layout: "text" });
  }

  #tried(found: DetectedText): DetectedText {
    return withAdviceOnPairs(found, tryOut(found.plan, this.#text, this.#ended, FIRST_RECORDS));
  }

  /** JSON that was cut short is damage, however many boards it still shows. */
  get #mayBeCut(): boolean {
    return (
      OPENS_LIKE_JSON.test(this.#text) && this.#ended && !CLOSES_LIKE_JSON.test(this.#text.slice(-MIN_TRIED_BYTES))
    );
  }

  #reconsider(first: DetectedText): DetectedText {
    const start = tryOut(first.plan, this.#text, this.#ended, FIRST_RECORDS);
    const kept = withAdviceOnPairs(first, start);
    const isBlank = start.whole.every(({ cells }) => !cells.some(Boolean)) && first.plan.format.layout === "lines";
    const isSound = soundIn(start.whole) * 2 > start.whole.length || (isBlank && start.whole.length > 0);
    if (start.broken === 0 && isSound && !mayHaveLabels(first.plan)) return kept;
    const length = Math.max(MIN_TRIED_BYTES, start.end);
    if (!namesItsFields(first.plan))
      refuseProse((finder, asked) => findTextLayout(this.#text, this.#ended, finder, asked), this.#request);
    else if (first.plan.extract) return kept;
    const second = this.#amid(length);
    if (!second || second instanceof GridcheckError) return kept;
    const rivalry = new Rivalry(first.plan, second.plan, ...this.#head(length));
    if (first.plan.format.layout === "json" || this.#mayBeCut || !rivalry.isMistaken)
      return { ...kept, hint: rivalry.hint ?? kept.hint };
    const whole = this.#amid();
    if (whole instanceof GridcheckError) throw whole;
    return this.#tried(whole ?? second);
  }

  run(): DetectedText | undefined {
    const request = this.#request;
    const first = attempt(this.#text, this.#ended, request);
    const isSettled = request.layout !== undefined || choicesOf(request).length > 0 || isBinary(this.#text);
    // Read as prose, the boards would lose their rules.
    if (first && "plan" in first && ruleFields(first.plan.fields).length > 0) return first;
    if (first && "plan" in first) return isSettled ? this.#tried(first) : this.#reconsider(first);
    // Squares that fill no board may be the lines of a longer path, and a grid in doubt may have labels.
    const isOfGrids = (): boolean =>
      attempt(this.#text, this.#ended, { ...request, layout: "grids" }) instanceof GridcheckError;
    const mayBeAmid =
      !first || first.code === "no-boards" || (first.code === "ambiguous" && (!request.kind.hasBlanks || isOfGrids()));
    const second = mayBeAmid && !isSettled ? this.#amid() : undefined;
    if (second && "plan" in second && !this.#mayBeCut) return this.#tried(second);
    const refusal = first ?? second;
    if (!refusal) return undefined;
    if (refusal instanceof GridcheckError) throw refusal;
    const { message } = textAdvice(tryOut(refusal.plan, ...this.#head(Infinity)));
    throw new GridcheckError(
      "ambiguous",
      `this starts like JSON but does not end like it, so it may be truncated: ${message}`,
    );
  }
}

/** Undefined when the sample holds no boards. */
export function detectText(text: string, ended: boolean, request: Request): DetectedText | undefined {
  return new Detection(text, ended, request).run();
}
