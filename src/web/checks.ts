// Keeps the report true to the input and the form: any change to either leads to a new check.
import { messageOf } from "../core/errors.js";
import type { Mention } from "../options/mentions.js";
import { optionRows } from "../options/table.js";
import { verdictLine } from "../output/show/phrases.js";
import type { Summary } from "../run/summary.js";
import { hasChanged } from "./choice.js";
import { ColumnPicker } from "./columns.js";
import { ON } from "./controls.js";
import { part } from "./dom.js";
import { Form, type Settings } from "./form.js";
import { cancelAll, start, stopCheck } from "./jobs.js";
import { CHANGED, type ChosenInput, type Download, type Job, type Refusal, type Report } from "./protocol.js";
import { type Actions, clear, outdate, reveal, showError, showReport } from "./report.js";
import { Roles } from "./roles.js";
import { save } from "./saving.js";
import { type Kinship, TemporarySettings } from "./temporary-settings.js";
import { inPlainWords } from "./wording.js";

const MS_AFTER_TYPING = 400;
/** Whoever asks for one of these wants it for the next puzzle too. */
const SEARCHES = ["unique", "rate"];

export const form = new Form(part("form"));
export const temporary = new TemporarySettings(form);
const [roles, columns] = [new Roles(form), new ColumnPicker(form, pickColumn)];
const actions: Actions = { form, roles, follow, change, download };

let choice: ChosenInput | undefined;
/** The user has picked a kind for this input, or for the one to come. */
let isKindPicked = false;
/** This input has not been checked yet, so its kind may be detected. */
let isUnchecked = false;
let typing: ReturnType<typeof setTimeout> | undefined;

function askForKey(): void {
  const [key] = form.read("key");
  stopCheck(
    key ? `The key so far: ${key.replaceAll(",", " + ")}. Tick more columns, or check.` : "Tick the columns of a key.",
  );
  clear();
}

function refuse(refusal: Refusal): void {
  columns.show(refusal.headings);
  if (refusal.headings && [...form.read("key"), ...form.read("each")].length === 0) return askForKey();
  stopCheck(`Cannot check: ${inPlainWords(refusal.message)}`, "failed");
  showError(refusal, actions);
}

function present(report: Report, { name }: ChosenInput): void {
  const { summary } = report;
  form.set({ kind: [summary.kind] });
  const [error] = summary.errors;
  if (error) stopCheck((error.input === name ? "" : `${error.input}: `) + inPlainWords(error.message), "failed");
  else stopCheck(verdictLine(summary), summary.valid === summary.records ? "passed" : "failed");
  roles.take(summary);
  columns.show(summary.kind === "table" ? report.headings : undefined);
  showReport(report, actions);
}

/** Undefined when there can be none, and the page says why. */
function currentJob(): Job | undefined {
  try {
    const options = form.options();
    if (choice) return { choice, options, kinds: isUnchecked && !isKindPicked ? form.optionsByKind() : undefined };
    stopCheck("Choose a file, paste some boards or try a sample.");
    clear();
  } catch (error) {
    refuse({ type: "error", message: messageOf(error) });
  }
  return undefined;
}

/** `reveals` scrolls to the report, which would be a nuisance amid typing or ticking. */
export function check(reveals = false): void {
  clearTimeout(typing);
  outdate();
  const job = currentJob();
  if (!job) return;
  if (!isUnchecked) void noticeChanges();
  start(job, (outcome) => {
    isUnchecked = false;
    if (outcome.type === "report") present(outcome, job.choice);
    else if (outcome.type === "error") refuse(outcome);
    if (reveals) reveal();
  });
}

export function checkAfterTyping(): void {
  clearTimeout(typing);
  outdate();
  stopCheck("");
  typing = setTimeout(check, MS_AFTER_TYPING);
}

export function cancel(): void {
  cancelAll();
  if (part("report").inert) clear();
}

function pathsOf(some: ChosenInput | undefined): string {
  return JSON.stringify(some?.files.map(({ path }) => path));
}

/** It is of that kinship only if it has the last input's name. */
export function setInput(next: ChosenInput | undefined, kinship: Kinship): void {
  const isSame = next && kinship !== "other" && pathsOf(next) === pathsOf(choice);
  if (choice) temporary.restore(isSame ? kinship : "other");
  if (choice && !isSame) isKindPicked = false;
  if (!isSame) {
    roles.clear();
    columns.show();
    clear();
  }
  [choice, isUnchecked] = [next, true];
}

export function noteTyped(name: string): void {
  // Whoever sets a table's key means a table, whatever picked that kind.
  temporary.forget([name, "kind"]);
  if (name === "kind") isKindPicked = true;
}

export function resetForm(settings: Settings = {}): void {
  temporary.forget();
  isKindPicked &&= "kind" in settings;
  form.reset();
  form.set(settings);
}

function change(settings: Settings): void {
  temporary.take(settings);
  check();
}

/** Half a key would get a verdict that means nothing. */
function pickColumn(settings: Settings, isWhole: boolean): void {
  if (isWhole) return change(settings);
  clearTimeout(typing);
  temporary.take(settings);
  columns.update();
  askForKey();
}

/** Does as a message advises, or leads to the control where that changes nothing. */
function follow(mentions: Mention[]): void {
  const open = mentions.find(
    ({ name, value, isLeftOut }) => !isLeftOut && value === undefined && optionRows.get(name)!.type,
  );
  if (open) return form.pointTo(open.name);
  const settings = mentions.map(({ name, value = ON, isLeftOut }) => [
    name,
    isLeftOut ? [] : roles.withValueAdded(name, value),
  ]);
  const hasChanges = temporary.take(Object.fromEntries(settings) as Settings);
  temporary.forget(mentions.map(({ name }) => name).filter((name) => SEARCHES.includes(name)));
  if (hasChanges) check(true);
  else form.pointTo(mentions[0]!.name);
}

function download(what: Download, shown: Summary): void {
  const job = currentJob();
  if (job) save({ ...job, download: { what, shown } }, () => job.choice === choice && outdate());
}

/** The user may have mended the file since choosing it. */
export async function noticeChanges(): Promise<void> {
  const probed = choice;
  if (!probed || !(await hasChanged(probed)) || probed !== choice) return;
  outdate();
  stopCheck(`Out of date: ${CHANGED}`, "failed");
}
