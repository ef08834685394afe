// How a plan is chosen.
//
// 1. Propose. Each layout that the sample might have is completed to a plan (draft.ts). So are the readings that the caller
//    did not ask for: boards in the prose of a field, and the other kind of board.
// 2. Run. The real reader reads the sample by each plan, and score.ts counts the cells that this explains.
// 3. Rank. The most cells win, after the weights below, and among equals the first. A leader that is convincing ends the
//    search, which is why a clean file is read only once.
// 4. Answer. A winner with an objection is an error. A runner-up that did better where the winner fails is a hint.
import { GridcheckError } from "../core/errors.js";
import { everyRole } from "../core/fields.js";
import { listed, quote } from "../core/words.js";
import { Finder } from "../find/finder.js";
import { puzzles } from "../puzzles/index.js";
import { draftsOf } from "./draft.js";
import { hintFor } from "./hints.js";
import type { Sample } from "./layout.js";
import { byRole, type Detected, hasFields, headerOf, type Plan, ruleFields } from "./plan.js";
import type { Draft, PlanScore, RankedPlan } from "./ranking.js";
import type { Request } from "./request.js";
import { namesAnswer, namesPrompt } from "./roles.js";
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
  return everyRole(byRole(fields)).some(({ name }) => !/\s/.test(name) && (namesPrompt(name) || namesAnswer(name)));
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

/** With --extract, if that finds boards in fields with names. */
function proseInFields(sample: Sample, request: Request): Proposal[] {
  for (const draft of draftsOf(sample, { ...request, extract: true })) {
    if (!hasFields(draft.format)) break;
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

function* otherKinds(sample: Sample, { kind, layout, extract }: Request): Generator<Proposal> {
  for (const other of Object.values(puzzles).filter((each) => each !== kind)) {
    const objection = new GridcheckError(
      "no-boards",
      `this holds ${other.plural}, not ${kind.plural}: use gridcheck ${other.name}`,
    );
    for (const draft of draftsOf(sample, { kind: other, layout, extract, ignore: [] }))
      yield { ...draft, objection, unaskedWeight: WEIGHTS.otherKind };
  }
}

/** The likeliest first, and each only when it is asked for. */
function* proposals(sample: Sample, request: Request, leader: () => RankedPlan | undefined): Generator<Proposal> {
  const finder = new Finder(request.kind, request);
  const asText: Draft[] = [];
  for (const each of request.shape ? [finder, finder.unsized] : [finder]) {
    for (const draft of draftsOf(sample, request, each)) {
      if (draft.format.layout === "text" && !request.layout) asText.push(draft);
      else yield draft;
    }
    // Where no board has the size given, those of another are still records, each of the wrong length.
    if (leader()?.score?.boards) break;
  }
  const { plan, objection } = leader() ?? {};
  if (!request.extract && request.layout !== "text" && !(plan && namesItsFields(plan)))
    yield* proseInFields(sample, request);
  // No other reading mends a faulty option.
  if (objection?.code === "bad-option") return;
  yield* asText;
  yield* otherKinds(sample, request);
}

/** The best first. */
function rank(sample: Sample, request: Request): RankedPlan[] {
  const ranking: RankedPlan[] = [];
  let until: number | undefined;
  let winner: RankedPlan | undefined;
  for (const { unaskedWeight, ...draft } of proposals(sample, request, () => ranking[0])) {
    const { plan, objection, estimate } = draft;
    const score = plan && scoreOf(plan, sample, until);
    if (unaskedWeight && !score?.isSound) continue;
    if (score?.boards) until ??= score.end;
    const points = score
      ? score.cells * weightOf(plan, score) * (unaskedWeight ?? (objection ? WEIGHTS.objection : 1))
      : estimate * (objection!.code === "past-limit" ? WEIGHTS.pastLimit : WEIGHTS.refused);
    ranking.push({ ...draft, score, points });
    ranking.sort((a, b) => b.points - a.points);
    if (ranking[0]!.score?.isConvincing && (unaskedWeight || !ranking[0]!.objection)) winner ??= ranking[0];
    if (winner && !request.onRanking) break;
  }
  return winner ? [winner, ...ranking.filter((each) => each !== winner)] : ranking;
}

/** Undefined when the sample holds no boards of any kind. */
export function detect(sample: Sample, request: Request): Detected | undefined {
  const ranking = rank(sample, request);
  request.onRanking?.(ranking);
  const [winner, ...others] = ranking;
  if (!winner) return undefined;
  if (winner.objection) throw winner.objection;
  const [plan, score] = [winner.plan!, winner.score!];
  const rivals = others.flatMap((each) =>
    each.plan && !each.objection ? [{ plan: each.plan, score: each.score! }] : [],
  );
  return { plan, hint: hintFor({ plan, score }, rivals, sample, request), boardCount: score.boards };
}
