// What a check came to, on the page. It is marked as soon as it stops being true.
import type { Mention } from "../options/mentions.js";
import { summaryCards } from "../output/show/report.js";
import type { Summary } from "../run/summary.js";
import { button, element, part } from "./dom.js";
import { gallery } from "./findings.js";
import type { Form, Settings } from "./form.js";
import type { Advice, Download, Refusal, Report } from "./protocol.js";
import { puzzleCard } from "./puzzle.js";
import type { Roles } from "./roles.js";
import { describeSetting, offerOptions } from "./wording.js";

/** What can be done from a report. */
export interface Actions {
  form: Form;
  roles: Roles;
  follow: (mentions: Mention[]) => void;
  change: (settings: Settings) => void;
  download: (what: Download, shown: Summary) => void;
}

const area = part("report");
/** The control that brought about the check, which gets the focus back. */
let focused = "";

export function outdate(): void {
  if (area.contains(document.activeElement)) focused = document.activeElement!.id || "check";
  area.inert = true;
}

function show(...parts: Node[]): void {
  area.replaceChildren(...parts);
  area.inert = false;
  if (focused && document.activeElement === document.body)
    (document.getElementById(focused) ?? part("check")).focus({ preventScroll: true });
  focused = "";
}

export function clear(): void {
  show();
}

/** Brings the outcome into sight. A focus that this leaves behind comes along. */
export function reveal(): void {
  const outcome = part("outcome");
  outcome.scrollIntoView({ block: "start" });
  const { top, bottom } = document.activeElement!.getBoundingClientRect();
  const isCovered = part("form").parentElement!.contains(document.activeElement) || top < 0 || bottom > innerHeight;
  if (isCovered) outcome.focus({ preventScroll: true });
}

function downloads(summary: Summary, actions: Actions): HTMLElement {
  const { records, valid, errors } = summary;
  // As with the command, a file that would lack records is not written.
  const offers: [Download, string, boolean][] = [
    ["findings", "findings", records > valid],
    ["results", "results", errors.length === 0],
    ["valid", "valid records", errors.length === 0 && valid > 0],
  ];
  const buttons = offers
    .filter(([, , isOffered]) => isOffered)
    .map(([what, label]) => button(`Download ${label}`, () => actions.download(what, summary)));
  return element("div", { className: "row downloads" }, ...buttons);
}

/** Marks the controls that an error comes from, and leads to each. */
function blame({ culprits = [] }: Advice, { form }: Actions): HTMLElement[] {
  const names = culprits.filter((name) => form.read(name).length > 0);
  for (const name of names) form.markWrong(name);
  const buttons = names.map((name) =>
    button(describeSetting({ name }), () => form.pointTo(name), { className: "offer" }),
  );
  return names.length > 0 ? [element("p", { className: "row" }, "This comes from", ...buttons)] : [];
}

export function showReport(report: Report, actions: Actions): void {
  const { summary, scope, cards, headings } = report;
  const offer = (root: HTMLElement): void => offerOptions(root, actions.follow);
  // The cards escape everything that came from the file.
  const top = element("div", {
    innerHTML: summaryCards(report.puzzle ? { ...summary, levels: undefined } : summary, scope),
  });
  offer(top);
  const verdict = top.querySelector(".verdict")!;
  verdict.append(...blame(report, actions), downloads(summary, actions));
  if (summary.kind !== "table" && headings && headings.names.length > 1)
    verdict.lastElementChild!.append(
      button("Check it as a table", () => actions.follow([{ name: "kind", value: "table" }])),
    );
  verdict.after(...puzzleCard(report, offer));
  top.querySelector(".facts")!.append(...actions.roles.card(actions.change));
  show(...top.children, ...gallery(summary, cards, offer));
}

export function showError(refusal: Refusal, actions: Actions): void {
  const card = element(
    "section",
    { className: "card verdict failed" },
    element("h2", {}, "Cannot check"),
    element("p", { className: "message" }, refusal.message),
    ...blame(refusal, actions),
  );
  offerOptions(card, actions.follow);
  show(card, ...actions.roles.card(actions.change));
}
