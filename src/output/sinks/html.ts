// The first failures of each code, drawn as they arrive so that no board need be kept.
import { EVERY_FAULT, type Results, type Sink } from "../../run/results.js";
import type { Summary } from "../../run/summary.js";
import { cardOf } from "../show/card.js";
import { type Card, someOfEach } from "../show/gallery.js";
import { reportDocument } from "../show/report.js";
import { scopeOf } from "../show/scope.js";

const CARDS_IN_REPORT = 24;

export class HtmlSink implements Sink {
  wanted = EVERY_FAULT;
  readonly readsClues = true;
  readonly cards: Card[] = [];
  scope: string[] = [];
  readonly #maxOfEach: number;
  /** By verdict. */
  readonly #counts: number[] = [];

  constructor(maxOfEach = CARDS_IN_REPORT) {
    this.#maxOfEach = maxOfEach;
  }

  take(results: Results): void {
    const sentences = scopeOf(results);
    this.scope = [...this.scope.filter((each) => !sentences.includes(each)), ...sentences];
    for (const index of results.indices(() => this.wanted)) {
      const verdict = results.verdicts[index]!;
      const failure = results.explain(index);
      const misfit = failure.finding.code === "wrong-length" ? failure.value : undefined;
      this.cards.push(cardOf(failure, misfit));
      this.#counts[verdict] = (this.#counts[verdict] ?? 0) + 1;
      if (this.#counts[verdict] === this.#maxOfEach) this.wanted &= ~(1 << verdict);
    }
  }

  document(summary: Summary): string {
    return reportDocument(summary, this.scope, someOfEach(this.cards, CARDS_IN_REPORT));
  }
}
