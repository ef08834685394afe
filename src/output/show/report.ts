// The HTML report: one file that needs no script and no network.
import { sum } from "../../core/lists.js";
import { formatCount, plural } from "../../core/words.js";
import type { Summary } from "../../run/summary.js";
import { escapeMarkup as escape } from "./escape.js";
import { type Card, galleryHeading } from "./gallery.js";
import { htmlHead } from "./html-head.js";
import { againstFact, clueSpread, describeRate, inputFacts, verdictLine, whySkipped } from "./phrases.js";
import { reportStyle } from "./report-style.js";
import { groupTableOf, type ScoreTable, scoreTableOf } from "./scores.js";

function each<Item>(items: readonly Item[], render: (item: Item, index: number) => string): string {
  return items.map(render).join("");
}

function verdictCard(summary: Summary, scope: readonly string[]): string {
  const { records, valid, errors, hints } = summary;
  const failures = records - valid;
  const failed = failures === 1 ? "1 record is wrong" : `${formatCount(failures)} records are wrong`;
  const headline =
    errors.length > 0 ? "The check could not be finished" : failures > 0 ? failed : "Every record is valid";
  return `<section class="card verdict ${errors.length + failures > 0 ? "failed" : "passed"}"><h2>${headline}</h2>
${each(errors, ({ input, message }) => `<p><strong>${escape(input)}</strong>: <span class="message">${escape(message)}</span></p>`)}
${records > 0 ? `<p>${verdictLine(summary)}</p>` : ""}
${valid > 0 && scope.length > 0 ? `<p class="message">${scope.join(" ")}</p>` : ""}
${each(hints, ({ message }) => `<p><strong>Hint:</strong> <span class="message">${escape(message)}</span></p>`)}
${records > 0 ? `<p class="faint">${describeRate(summary)}</p>` : ""}</section>`;
}

/** More are too wide for a sheet of paper, and are laid out as on a phone. */
const MAX_PRINTED_COLUMNS = 8;

function scoresCard(title: string, table: ScoreTable | undefined): string {
  if (!table) return "";
  const { heading, labels, rows, measure, note } = table;
  // The bars come next to their labels, where a narrow screen shows them too.
  const row = (cells: readonly string[], bar: string): string =>
    `<tr>${cells.toSpliced(labels, 0, measure ? bar : "").join("")}</tr>`;
  const head = row(
    heading.map((name, at) => `<th scope="col"${at < labels ? ' class="label"' : ""}>${escape(name)}</th>`),
    `<th scope="col" class="label">${measure}</th>`,
  );
  const body = each(rows, ({ cells, share }) =>
    row(
      cells.map((text, at) =>
        at < labels
          ? `<th scope="row" class="label">${escape(text)}</th>`
          : `<td data-heading="${heading[at]}">${escape(text)}</td>`,
      ),
      `<td class="bar" data-heading="${measure}">${share === undefined ? "" : `<div class="track">${share > 0 ? `<div style="width:${(share * 100).toFixed(1)}%"></div>` : ""}</div>`}</td>`,
    ),
  );
  return `<section class="card"><h2>${escape(title)}</h2><div class="scores${heading.length > MAX_PRINTED_COLUMNS ? " many" : ""}" tabindex="0"><table>${head}${body}</table></div>${note ? `<p class="faint">${note}</p>` : ""}</section>`;
}

function inputsCard({ kind, inputs, against = [], skippedFiles }: Summary): string {
  if (inputs.length === 0) return "";
  const items = each(inputs, (input) => {
    const facts = each(inputFacts(input, inputs.length > 1), (fact) => `<p class="faint">${escape(fact)}</p>`);
    return `<div class="input"><p><strong>${escape(input.name)}</strong></p><p>${escape(input.description)}</p>${facts}</div>`;
  });
  const others = [...against.map(againstFact), ...skippedFiles.map((name) => `${name}: ${whySkipped(kind)}`)];
  return `<section class="card"><h2>What was checked</h2>${items}${each(others, (fact) => `<p class="faint">${escape(fact)}</p>`)}</section>`;
}

/** Nothing if there is nothing to count. */
function barsCard(title: string, counts: Readonly<Record<string, number>> = {}, tone = ""): string {
  const most = Math.max(0, ...Object.values(counts));
  const bars = each(
    Object.entries(counts),
    ([name, count]) =>
      `<tr><th scope="row">${name}</th><td>${formatCount(count)}</td><td>${count > 0 ? `<div style="width:${((count / most) * 100).toFixed(1)}%"></div>` : ""}</td></tr>`,
  );
  return most === 0
    ? ""
    : `<section class="card ${tone}"><h2>${title}</h2><table class="bars">${bars}</table></section>`;
}

const MAX_AXIS_LABELS = 6;

function cluesCard({ clues = {}, records: all }: Summary): string {
  const spread = clueSpread(clues);
  if (spread.length === 0) return "";
  const counts = Object.keys(clues).map(Number);
  if (counts.length === 1)
    return `<section class="card"><h2>Clues</h2><p>${all === 1 ? "The" : "Every"} board has ${counts[0]}.</p></section>`;
  const mean = sum(counts.map((count) => count * clues[count]!)) / sum(Object.values(clues));
  const extent = `From ${counts[0]} to ${counts.at(-1)}, and ${mean.toFixed(1)} on average.`;
  const most = Math.max(...spread.map(([, records]) => records));
  const bars = each(
    spread,
    ([label, records]) =>
      `<div title="${label} clues: ${plural(records, "record")}" style="height:${Math.ceil((records / most) * 100)}%"></div>`,
  );
  const axis = each(
    spread,
    ([label], at) => `<span>${at % Math.ceil(spread.length / MAX_AXIS_LABELS) === 0 ? label.split("-")[0] : ""}</span>`,
  );
  return `<section class="card"><h2>Clues</h2><p>${extent}</p><div class="spread" role="img" aria-label="${extent}">${bars}</div><div class="spread-axis" aria-hidden="true">${axis}</div></section>`;
}

/** Everything but the findings. `scope` says what being valid does and does not show. */
export function summaryCards(summary: Summary, scope: readonly string[]): string {
  const scores = summary.inputs.flatMap(({ solutions = [] }) => solutions);
  // The verdict of one record tells whether its one answer is correct.
  const isLone = summary.records === 1 && scores.length === 1 && !scores[0]!.passAt && !scores[0]!.compared;
  return `${scoresCard("Scores", isLone ? undefined : scoreTableOf(summary))}${scoresCard(`By ${summary.by}`, groupTableOf(summary))}${verdictCard(summary, scope)}
<div class="cards facts">${inputsCard(summary)}${barsCard("Faults by code", summary.codes, "failed")}${barsCard("Difficulty", summary.levels)}${cluesCard(summary)}</div>`;
}

export function reportDocument(summary: Summary, scope: readonly string[], cards: readonly Card[]): string {
  const heading = galleryHeading(cards, summary.records - summary.valid);
  const findings = `<h2 class="heading">${heading}</h2><div class="cards">${each(cards, ({ html }) => html)}</div>`;
  return `${htmlHead("gridcheck report", reportStyle)}
<body><main><h1>gridcheck report</h1><div class="report">${summaryCards(summary, scope)}${cards.length > 0 ? findings : ""}</div></main></body></html>\n`;
}
