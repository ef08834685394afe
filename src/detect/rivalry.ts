// A layout's plan against the plan for boards amid other text, each tried on the same sample.
import { answersOf } from "../core/fields.js";
import { countOf } from "../core/lists.js";
import { sameShape } from "../core/shape.js";
import { plural } from "../core/words.js";
import { type Hint, byRole, headerOf } from "./plan.js";
import { type PlanOfText, soundIn, type Trial, tryOut } from "./trial.js";

export class Rivalry {
  readonly #first: PlanOfText;
  readonly #second: PlanOfText;
  readonly #own: Trial;
  readonly #amid: Trial;
  /** The boards that the second plan alone reads. */
  readonly #novel: Trial["whole"];
  /** Text has no fields, so it would lose what a header or a solution means. */
  readonly #isTable: boolean;

  constructor(first: PlanOfText, second: PlanOfText, text: string, ended: boolean) {
    [this.#first, this.#second] = [first, second];
    [this.#own, this.#amid] = [tryOut(first, text, ended), tryOut(second, text, ended)];
    const known = new Set(this.#own.whole.map(({ cells }) => cells.join()));
    this.#novel = this.#amid.whole.filter(({ cells }) => !known.has(cells.join()));
    this.#isTable = headerOf(first.format) !== undefined || answersOf(byRole(first.fields)).length > 0;
  }

  get #readsNoLess(): boolean {
    return this.#amid.whole.length > 0 && soundIn(this.#amid.whole) >= soundIn(this.#own.whole);
  }

  /** Text passes over what is no board. So it replaces a plan that mistook the file, never one that found damage in it. */
  get isMistaken(): boolean {
    const [own, amid, novel, first, second] = [this.#own, this.#amid, this.#novel, this.#first, this.#second];
    if (!this.#readsNoLess || (this.#isTable && own.whole.length > 0)) return false;
    // One board among others of its size that only text can read is damage.
    if (own.whole.length > 1 && novel.length === 1 && sameShape(novel[0]!.shape, first.size)) return false;
    const readsMostAnew = soundIn(novel) * 2 >= amid.whole.length + 2 * amid.broken;
    if (readsMostAnew || (novel.length > 0 && !sameShape(first.size, second.size))) return true;
    if (amid.broken > 0) return false;
    // Lines of code may pass for broken grids, but a line that fails among boards may be a missing one.
    const isMostlyCode = first.format.layout === "grids" && own.broken > own.whole.length;
    const missesMany = novel.length > 0 && own.broken * 2 >= own.whole.length;
    return (own.hasCaptions && (isMostlyCode || missesMany)) || (novel.length > 0 && second.notation.anySize === true);
  }

  /** For when the first plan is kept. */
  get hint(): Hint | undefined {
    const [own, amid, novel, { notation, size }] = [this.#own, this.#amid, this.#novel, this.#second];
    if (this.#isTable || !this.#readsNoLess) return undefined;
    const others = countOf(novel, ({ shape }) => !sameShape(shape, size));
    if (others > 0 && !notation.anySize && amid.broken === 0 && !own.hasCaptions)
      return { option: "--size any", message: "the records that fail are whole with --size any" };
    const isTidier = amid.broken < own.broken && (own.hasCaptions || soundIn(novel) > 0);
    return isTidier || (own.hasCaptions && novel.length > 0) ? textAdvice(amid) : undefined;
  }
}

export function textAdvice({ whole }: Trial): Hint {
  return {
    option: "--layout text",
    message: `--layout text finds ${plural(whole.length, "whole board")} in the sample, and passes over the rest`,
  };
}
