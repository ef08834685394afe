// The HTML report. Each failure is drawn as it arrives, so that no board need be kept.
import type { Summary } from "../run/summary.js";
import { failureCard, reportBody, reportDocument } from "../show/report.js";
import { FindingsSink } from "./findings.js";

const FAILURES_DRAWN = 24;

export class HtmlSink extends FindingsSink {
  readonly #cards: string[];

  constructor() {
    const cards: string[] = [];
    super((failure) => cards.push(failureCard(failure)), FAILURES_DRAWN);
    this.#cards = cards;
  }

  /** To put in a page. */
  body(summary: Summary): string {
    return reportBody(summary, this.#cards);
  }

  document(summary: Summary): string {
    return reportDocument(summary, this.#cards);
  }
}
