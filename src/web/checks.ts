// Keeps the report true to the input and the form: any change to either leads to a new check.
import { messageOf } from "../core/errors.js";
import type { Mention } from "../options/mentions.js";
import { optionRows } from "../options/table.js";
import { verdictLine } from "../output/show/phrases.js";
import type { Summary } from "../run/summary.js";
import { hasChanged } from "./choice.js";
import { ON } from "./controls.js";
import { element, part } from "./dom.js";
import { Form, type Settings } from "./form.js";
import { start, stop } from "./jobs.js";
import { CHANGED, type Choice, type Download, type Fields, type Job, type Outcome, type Report } from "./protocol.js";
import { type Actions, clear, outdate, showError, showReport } from "./report.js";
import { withValueAdded } from "./roles.js";
import { TemporarySettings } from "./temporary-settings.js";
import { inPlainWords } from "./wording.js";

const MS_AFTER_TYPING = 400;

export const form = new Form(part("form"));
export const temporary = new TemporarySettings(form);
const actions: Actions = { form, follow, change, download };

let choice: Choice | undefined;
/** A new input may be of the other kind of board. After that the kind is the user's to pick. */
let isKindOpen = false;
let typing: ReturnType<typeof setTimeout> | undefined;

export function fail(error: unknown, fields: Fields = []): void {
  const message = messageOf(error);
  stop(`Cannot check: ${inPlainWords(message)}`, "failed");
  showError(message, fields, actions);
}

function present(report: Report, { name }: Choice): void {
  const { summary } = report;
  form.set({ kind: [summary.kind] });
  const [error] = summary.errors;
  if (error) stop((error.input === name ? "" : `${error.input}: `) + inPlainWords(error.message), "failed");
  else stop(verdictLine(summary), summary.valid === summary.records ? "passed" : "failed");
  showReport(report, actions);
}

/** Undefined when there can be none, and the page says why. */
function currentJob(): Job | undefined {
  try {
    const options = form.options();
    if (choice) return { choice, options, otherKind: isKindOpen ? form.otherOptions() : undefined };
    stop("Choose a file, paste some boards or try a sample.");
    clear();
  } catch (error) {
    fail(error);
  }
  return undefined;
}

/** `reveals` scrolls to the report, which would be a nuisance amid typing or ticking. */
export function check(reveals = false): void {
  clearTimeout(typing);
  outdate();
  const job = currentJob();
  if (!job) return;
  if (!isKindOpen) void noticeChanges();
  start(job, (outcome) => {
    isKindOpen = false;
    if (outcome.type === "report") present(outcome, job.choice);
    else if (outcome.type === "error") fail(outcome.message, outcome.fields);
    if (reveals) part("report").scrollIntoView({ block: "start" });
  });
}

export function checkAfterTyping(): void {
  clearTimeout(typing);
  outdate();
  stop("");
  typing = setTimeout(check, MS_AFTER_TYPING);
}

export function cancel(): void {
  stop("Cancelled.");
  if (part("report").inert) clear();
}

function pathsOf(some: Choice | undefined): string {
  return JSON.stringify(some?.files.map(({ path }) => path));
}

/** With `isAfresh`, it is no new version of the last input, whatever its name. */
export function setInput(next: Choice | undefined, isAfresh = false): void {
  const isSame = !isAfresh && pathsOf(next) === pathsOf(choice);
  if (choice) temporary.restore(isSame);
  if (!isSame) clear();
  [choice, isKindOpen] = [next, true];
}

export function noteTyped(name: string): void {
  // Whoever sets a table's key means a table, whatever picked that kind.
  temporary.forget([name, "kind"]);
  if (name === "kind") isKindOpen = false;
}

export function resetForm(settings: Settings = {}): void {
  temporary.forget();
  form.reset();
  form.set(settings);
}

function change(settings: Settings): void {
  temporary.take(settings);
  check();
}

/** Does as a message advises, or leads to the control where that changes nothing. */
function follow(mentions: Mention[], fields: Fields): void {
  const open = mentions.find(
    ({ name, value, isLeftOut }) => !isLeftOut && value === undefined && optionRows.get(name)!.type,
  );
  if (open) return form.pointTo(open.name);
  const settings = mentions.map(({ name, value = ON, isLeftOut }) => [
    name,
    isLeftOut ? [] : withValueAdded(form, fields, name, value),
  ]);
  if (temporary.take(Object.fromEntries(settings) as Settings)) check(true);
  else form.pointTo(mentions[0]!.name);
}

function save(outcome: Outcome): void {
  if (outcome.type === "error") {
    stop(`Nothing was saved: ${inPlainWords(outcome.message)}`, "failed");
    if (outcome.message === CHANGED) outdate();
  } else if (outcome.type === "file") {
    const link = element("a", { href: URL.createObjectURL(outcome.file), download: outcome.file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    stop(`Saved as ${outcome.file.name}`);
  }
}

function download(what: Download, shown: Summary): void {
  const job = currentJob();
  if (job) start({ ...job, download: { what, shown } }, save);
}

/** The user may have mended the file since choosing it. */
export async function noticeChanges(): Promise<void> {
  const probed = choice;
  if (!probed || !(await hasChanged(probed)) || probed !== choice) return;
  outdate();
  stop(`Out of date: ${CHANGED}`, "failed");
}
