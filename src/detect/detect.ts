// How a plan is chosen.
//
// 1. Propose. Text is tried as JSON, as a table of moves, as lines with each separator, as grids and last as boards amid
//    other text. Each try is a draft (draft.ts): a plan, an objection such as a doubt or a faulty option, or both. Then come
//    the drafts that were not asked for, which always have an objection: boards in the prose of a field, and the other kind.
// 2. Run. The real reader reads the sample by each plan. The score (score.ts) is the number of cells in its boards, each
//    board's counting for more the better they keep the rules. A draft with no plan has only an estimate of that.
// 3. Rank. The highest score wins, after the weights below, and among equals the first. Once the leader reads most of the
//    sample (three quarters of its records are whole, and hold most of its whole numbers) no other layout is tried. If nothing
//    fails in it the search ends, so a clean file is tried only once.
// 4. Answer. The winner's objection is an error. Where it has failures, a plan that does better is a hint (hints.ts).
import { GridcheckError } from "../core/errors.js";
import { isBoardHeading, namesPrompt } from "../core/field-names.js";
import { everyRole } from "../core/fields.js";
import { listed, quote } from "../core/words.js";
import { Finder } from "../find/finder.js";
import type { LayoutName } from "../options/types.js";
import { puzzles } from "../puzzles/index.js";
import { draftsOf } from "./draft.js";
import { hintFor } from "./hints.js";
import type { Sample } from "./layout.js";
import { byRole, type Detected, hasFields, headerOf, type Plan, ruleFields } from "./plan.js";
import type { Draft, PlanScore, RankedPlan } from "./ranking.js";
import type { Request } from "./request.js";
import { scoreOf } from "./score.js";

const WEIGHTS = {
  /** A header or named fields say what the file is, and other readings would lose their meaning. */
  namedFields: 2,
  /** A line that could be a whole board or a row of a larger one is a whole board. */
  grids: 0.9,
  /** Text passes over what is no board, so it must read far more than a layout that would report that as damage. */
  text: 0.6,
  /** A line of words among boards may be a board that is missing. But not if each board has one, or among grids. */
  mistakenCaptions: 0.5,
  /** Among equals, the plan that needs no question answered. */
  objection: 0.99,
  /** Among equals, the kind that was asked for. */
  otherKind: 0.9,
  /** Read in any other way, a model's drafts would be records and no answer would meet its puzzle. */
  proseInFields: 100,
  /** For a draft with no plan to run. Its refusal may come of the wrong layout, but a limit holds for them all. */
  refused: 0.4,
  pastLimit: 100,
};

/** The first line of a log may pass for a header, but has no such names. */
function namesItsFields({ format, fields }: Plan): boolean {
  if (ruleFields(fields).length > 0) return true;
  if (format.layout !== "lines") return hasFields(format) && byRole(fields).board.path.length > 0;
  const isTelling = (name: string): boolean => !/[\s,;]/.test(name) && (namesPrompt(name) || isBoardHeading(name));
  return headerOf(format) !== undefined && everyRole(byRole(fields)).some(({ name }) => isTelling(name));
}

function weightOf(plan: Plan, { boards, captions, areCaptionsRegular }: PlanScore): number {
  const { format } = plan;
  if (namesItsFields(plan) || (headerOf(format)?.length ?? 0) > 1) return WEIGHTS.namedFields;
  if (format.layout === "text") return WEIGHTS.text;
  if (format.layout === "grids") return captions > boards ? WEIGHTS.mistakenCaptions : WEIGHTS.grids;
  if (areCaptionsRegular) return WEIGHTS.mistakenCaptions;
  // Lines that are mostly words are no likelier than text.
  return captions >= boards && captions > 0 ? WEIGHTS.text : 1;
}

/** A draft of something that was not asked for. It counts only if its boards are sound. */
interface Proposal extends Draft {
  unaskedWeight?: number;
}

type Leader = () => RankedPlan | undefined;

/** These say themselves what they are, so no other layout is tried after them, unless each board has a caption. */
const SELF_DESCRIBING: readonly LayoutName[] = ["json", "moves"];

/** Each layout's drafts in turn. Returns true if it stopped because no later layout need be tried. */
function* draftsAmong(
  names: readonly LayoutName[],
  sample: Sample,
  request: Request,
  leader: Leader,
): Generator<Draft, boolean> {
  const finder = new Finder(request.kind, request);
  for (const name of names) {
    let isFound = false;
    // Where no board has the size given, those of another are still records, each of the wrong length.
    for (const each of request.shape ? [finder, finder.unsized] : [finder])
      for (const draft of isFound && leader()?.score?.boards ? [] : draftsOf(sample, name, request, each)) {
        isFound = true;
        yield draft;
      }
    if (
      leader()?.score?.readsMost ||
      (isFound && SELF_DESCRIBING.includes(name) && !leader()?.score?.areCaptionsRegular)
    )
      return true;
  }
  return false;
}

/** The plan that --extract would give, if it finds boards in fields with names. */
function proseInFields(sample: Sample, request: Request): Proposal[] {
  for (const draft of draftsAmong(
    ["json", "lines", "parquet", "arrow"],
    sample,
    { ...request, extract: true },
    () => undefined,
  )) {
    if (!draft.plan || !namesItsFields(draft.plan)) continue;
    const names = listed(everyRole(byRole(draft.plan.fields)).map(({ name }) => quote(name)));
    const objection = new GridcheckError(
      "unsupported",
      `the boards in ${names} lie amid prose: --extract takes them out`,
    );
    return [{ ...draft, objection, unaskedWeight: WEIGHTS.proseInFields }];
  }
  return [];
}

/** The likeliest first, and each only when it is asked for. */
function* proposals(sample: Sample, request: Request, leader: Leader): Generator<Proposal> {
  const { kind, layout, extract } = request;
  const names = layout ? [layout] : (Object.keys(sample.layouts) as LayoutName[]);
  const isSettled = yield* draftsAmong(
    names.filter((name) => layout || name !== "text"),
    sample,
    request,
    leader,
  );
  const { plan, objection, score } = leader() ?? {};
  if (score?.readsMost && !score.mayBeMisread) return;
  if (
    !extract &&
    layout !== "text" &&
    !(plan && (namesItsFields(plan) || (headerOf(plan.format) && score!.failures === 0)))
  )
    yield* proseInFields(sample, request);
  // No other reading mends a faulty option.
  if (objection?.code === "bad-option") return;
  if (!isSettled && !layout) yield* draftsAmong(["text"], sample, request, leader);
  for (const other of Object.values(puzzles).filter((each) => each !== kind && !leader()?.score?.readsMost)) {
    // In a folder such a file is passed over, unless nobody chose the kind.
    const refusal = new GridcheckError(
      request.isKindGuessed ? "ambiguous" : "no-boards",
      `this holds ${other.plural}, not ${kind.plural}: use gridcheck ${other.name}`,
    );
    for (const draft of draftsAmong(names, sample, { kind: other, layout, extract, ignore: [] }, leader))
      yield { ...draft, objection: refusal, unaskedWeight: WEIGHTS.otherKind };
  }
}

/** The best first. */
function rank(sample: Sample, request: Request): RankedPlan[] {
  const ranking: RankedPlan[] = [];
  // The first plan that finds boards settles how much text they are all compared on.
  let until: number | undefined;
  const leader: Leader = () => ranking[0];
  for (const { unaskedWeight, ...draft } of proposals(sample, request, leader)) {
    const { plan, objection, estimate } = draft;
    const score = plan && scoreOf(plan, sample, until);
    if (unaskedWeight && !score?.isSound) continue;
    if (score?.boards) until ??= score.end;
    const points = score
      ? score.cells * weightOf(plan, score) * (unaskedWeight ?? (objection ? WEIGHTS.objection : 1))
      : estimate * (objection!.code === "past-limit" ? WEIGHTS.pastLimit : WEIGHTS.refused);
    ranking.push({ ...draft, score, points });
    ranking.sort((a, b) => b.points - a.points);
    const first = leader();
    if (first?.score?.readsMost && first.score.failures === 0 && (unaskedWeight || !first.objection)) break;
  }
  return ranking;
}

/** Undefined when the sample holds no boards of any kind. */
export function detect(sample: Sample, request: Request): Detected | undefined {
  const ranking = rank(sample, request);
  request.onRanking?.(ranking);
  const [winner] = ranking;
  if (!winner) return undefined;
  if (winner.objection) throw winner.objection;
  const [plan, score] = [winner.plan!, winner.score!];
  return { plan, hint: hintFor(plan, score, sample, request), boardCount: score.boards };
}
