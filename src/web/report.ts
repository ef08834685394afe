// What a check came to, on the page. It is marked as soon as it stops being true.
import type { Mention } from "../options/mentions.js";
import { summaryCards } from "../output/show/report.js";
import type { Summary } from "../run/summary.js";
import { button, element, part } from "./dom.js";
import { gallery } from "./findings.js";
import type { Form, Settings } from "./form.js";
import type { Download, Fields, Report } from "./protocol.js";
import { rolesCard } from "./roles.js";
import { offerOptions } from "./wording.js";

/** What can be done from a report. */
export interface Actions {
  form: Form;
  follow: (mentions: Mention[], fields: Fields) => void;
  change: (settings: Settings) => void;
  download: (what: Download, shown: Summary) => void;
}

const area = part("report");
/** The control that brought about the check, which gets the focus back. */
let focused = "";
/** Each field keeps the place that it first had, whatever its role becomes. */
const places = new Set<string>();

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
  places.clear();
  show();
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

/** Where files give a name different roles, the first counts. */
function fieldsOf({ inputs }: Summary): Fields {
  const byName = new Map<string, Fields[0]>();
  for (const field of inputs.flatMap(({ fields }) => fields))
    if (!byName.has(field.name)) byName.set(field.name, field);
  for (const name of byName.keys()) places.add(name);
  return [...places].flatMap((name) => byName.get(name) ?? []);
}

/** If a role led to an error, the menus stay, so that it can be changed again. */
function roles(fields: Fields, { form, change }: Actions): Element[] {
  const last = area.querySelector(`#roles[data-kind=${form.kind}]`);
  return fields.length === 0 && last ? [last] : rolesCard(form, fields, change);
}

export function showReport({ summary, cards }: Report, actions: Actions): void {
  const fields = fieldsOf(summary);
  const offer = (root: HTMLElement): void => offerOptions(root, (mentions) => actions.follow(mentions, fields));
  // The cards escape everything that came from the file.
  const top = element("div", { innerHTML: summaryCards(summary) });
  offer(top);
  const verdict = top.querySelector(".verdict")!;
  verdict.append(downloads(summary, actions));
  if (summary.kind !== "table" && summary.records === 0 && summary.errors[0]?.code === "no-boards")
    verdict.lastElementChild!.append(button("Check it as a table", () => actions.change({ kind: ["table"] })));
  top.querySelector(".facts")!.append(...roles(fields, actions));
  show(...top.children, ...gallery(summary, cards, offer));
}

export function showError(message: string, fields: Fields, actions: Actions): void {
  const card = element(
    "section",
    { className: "card verdict failed" },
    element("h2", {}, "Cannot check"),
    element("p", { className: "message" }, message),
  );
  offerOptions(card, (mentions) => actions.follow(mentions, fields));
  show(card, ...roles(fields, actions));
}
