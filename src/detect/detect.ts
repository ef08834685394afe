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
  mistakenCaptions: 0.5,
  otherKind: 0.9,
  /** Read in any other way, a model's drafts would be records and no answer would meet its puzzle. */
  proseInFields: 100,
  /** For a draft with no plan. A doubt may come of the wrong layout, but a faulty option or a limit holds for them all. */
  doubt: 0.4,
  refusal: 2,
};

/** The first line of a log may pass for a header, but has no such names. */
function namesItsFields({ format, fields }: Plan): boolean {
  if (ruleFields(fields).length > 0) return true;
  if (format.layout !== "lines") return hasFields(format) && byRole(fields).board.path.length > 0;
  return everyRole(byRole(fields)).some(({ name }) => !/\s/.test(name) && (namesPrompt(name) || namesAnswer(name)));
}

function weightOf(plan: Plan, { mistakesCaptions }: PlanScore): number {
  const { format } = plan;
  if (namesItsFields(plan) || (headerOf(format)?.length ?? 0) > 1) return WEIGHTS.namedFields;
  const own = format.layout === "grids" || format.layout === "text" ? WEIGHTS[format.layout] : 1;
  return own * (mistakesCaptions ? WEIGHTS.mistakenCaptions : 1);
}

/** A draft of something that was not asked for. It counts only if its boards are sound. */
interface Proposal extends Draft {
  unaskedWeight?: number;
}

function* proposals(sample: Sample, request: Request, leader: () => Draft | undefined): Generator<Proposal> {
  const { kind, layout, extract, shape } = request;
  yield* draftsOf(sample, request);
  // Boards of another size than the one given are still records: each is reported as the wrong length.
  if (shape) yield* draftsOf(sample, request, new Finder(kind, request).sized(undefined));

  const { plan: leading, objection } = leader() ?? {};
  const mayHaveProse = !extract && layout !== "text" && !(leading && namesItsFields(leading));
  for (const draft of mayHaveProse ? draftsOf(sample, { ...request, extract: true }) : []) {
    if (!draft.plan || !hasFields(draft.format)) break;
    if (!namesItsFields(draft.plan)) continue;
    const names = listed(everyRole(byRole(draft.plan.fields)).map(({ name }) => quote(name)));
    const message = `the boards in ${names} lie amid prose: --extract takes them out`;
    yield { ...draft, objection: new GridcheckError("unsupported", message), unaskedWeight: WEIGHTS.proseInFields };
    break;
  }

  for (const other of objection?.code === "bad-option" ? [] : Object.values(puzzles).filter((each) => each !== kind)) {
    const message = `this holds ${other.plural}, not ${kind.plural}: use gridcheck ${other.name}`;
    for (const draft of draftsOf(sample, { kind: other, layout, extract, ignore: [] }))
      yield { ...draft, objection: new GridcheckError("no-boards", message), unaskedWeight: WEIGHTS.otherKind };
  }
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
      ? score.cells * weightOf(plan, score) * (unaskedWeight ?? 1)
      : estimate * (objection!.code === "ambiguous" ? WEIGHTS.doubt : WEIGHTS.refusal);
    ranking.push({ ...draft, score, points });
    ranking.sort((a, b) => b.points - a.points);
    if (ranking[0]!.score?.isConvincing) winner ??= ranking[0];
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
