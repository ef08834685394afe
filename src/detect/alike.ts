// A folder may have a small file for each Sudoku, and detection takes far longer than reading one. So a file gets the plan of
// an earlier one if only their numbers differ, and in no way that detection heeds.
import { readBoard } from "../core/codec.js";
import { everyRole, valueOf } from "../core/fields.js";
import { memo, once } from "../core/memo.js";
import type { Cells } from "../core/shape.js";
import { completes } from "../core/sudoku.js";
import { areInDigits } from "../find/asides.js";
import { areUsual } from "../find/usual.js";
import { boardOf } from "../read/setup.js";
import { recordsIn } from "../read/text/reader.js";
import { readerFor } from "../read/text/records.js";
import { ruleFields, type TextPlan } from "./plan.js";
import type { Request } from "./request.js";
import { boardSetupOf } from "./setup.js";

/** For a longer file, detection is the smaller part of the work. */
const MAX_BYTES = 16 * 1024;
const [MAX_SKELETONS, MAX_MODELS] = [16, 4];

interface Model {
  found: TextPlan;
  traits?: string;
}

/**
 * The text without its digits. A long run of them still shows its length roughly, and an id or a count does not. Whether it has
 * dots counts too, since a nested list is JSON with zeros for blanks, but a grid with dots.
 */
function skeletonOf(text: string): string {
  return text.replace(/[\d.]{1,8}/g, "0") + String(text.includes("."));
}

/** Which fields there are, which boards are puzzles, and which solve the one before. Empty unless all are usual, and leave no doubt whether 0 is a digit. */
function traitsOf({ plan, top }: TextPlan, text: string): string {
  const setup = boardSetupOf(plan);
  const side = plan.size.columns;
  let [traits, hasHighest, last] = ["", false, undefined as Cells | undefined];
  const boards: unknown[] = [];
  if (!areInDigits(setup.finder) || plan.extract || ruleFields(plan.fields).length > 0) return "";
  for (const value of recordsIn(readerFor(plan.format, setup), text, top.place.offset, true)) {
    if (setup.guard.inRecord({ value })) return "";
    // A key may have a number in it.
    traits += plan.fields.map((field) => Number(valueOf(value, field) !== undefined)).join("");
    for (const field of everyRole(setup.fields)) {
      boards.push(boardOf(value, field));
      const { cells } = readBoard(field.codec, boards.at(-1)) ?? {};
      if (cells?.length !== side * side || !areUsual(cells, 0, side)) return "";
      traits += cells.includes(0) ? "puzzle " : last && completes(cells, last) ? "solution " : "grid ";
      [hasHighest, last] = [hasHighest || cells.includes(side), cells];
    }
  }
  if (!hasHighest) setup.finder.recognizer.notations({ boards, shape: plan.size }, {}, () => (traits = ""));
  return traits;
}

const modelsUnder = once<Request, ReturnType<typeof memo<string, Model[]>>>(() => memo(MAX_SKELETONS));

/** For a whole text. `detected` plans it afresh. */
export function planLikeEarlier(
  text: string,
  request: Request,
  detected: () => TextPlan | undefined,
): TextPlan | undefined {
  if (text.length > MAX_BYTES) return detected();
  const models = modelsUnder(request)(skeletonOf(text), () => []);
  for (const model of models) {
    const { found } = model;
    const { offset } = found.top.place;
    model.traits ??= traitsOf(found, found.text);
    if (model.traits && text.startsWith(found.text.slice(0, offset)) && traitsOf(found, text) === model.traits)
      return { ...found, text };
  }
  const found = detected();
  const kept = models.filter(({ traits }) => traits).slice(0, MAX_MODELS - 1);
  if (found) models.splice(0, models.length, { found }, ...kept);
  return found;
}
