// The page: where its input comes from, and what each event leads to.
import { messageOf } from "../core/errors.js";
import { reportStyle } from "../output/show/report-style.js";
import {
  cancel,
  check,
  checkAfterTyping,
  form,
  temporary,
  noteTyped,
  noticeChanges,
  resetForm,
  setInput,
} from "./checks.js";
import { choiceOf, describeChoice, droppedFiles, holdsFiles, pickedFiles } from "./choice.js";
import { ON } from "./controls.js";
import { button, element, part } from "./dom.js";
import type { Settings } from "./form.js";
import { tell } from "./jobs.js";
import { PastedText } from "./pasted.js";
import type { ChosenFile } from "./protocol.js";
import type { Kinship } from "./temporary-settings.js";

interface Sample {
  file: string;
  settings: Settings;
  /** It goes into the box, where it can be changed. */
  isPasted?: boolean;
}

const SAMPLES: Readonly<Record<string, Sample>> = {
  "One puzzle": { file: "one-puzzle.txt", settings: { rate: [ON] }, isPasted: true },
  "A link": { file: "link.txt", settings: { unique: [ON] }, isPasted: true },
  Puzzles: { file: "puzzles.txt", settings: { rate: [ON] } },
  Killers: { file: "killers.jsonl", settings: {} },
  Solutions: { file: "models.csv", settings: { reference: ["solution"] } },
  "pass@k": { file: "samples.jsonl", settings: { by: ["level"] } },
  Tours: { file: "tours.jsonl", settings: {} },
  Timetable: { file: "timetable.csv", settings: { kind: ["table"], key: ["day,period,teacher"] } },
};

const pickers = [part("file"), part("folder")] as HTMLInputElement[];
const pasted = new PastedText(temporary);
const noFileText = part("chosen").textContent;

/** Counts inputs, so that one that is slow to arrive does not replace a later one. */
let inputs = 0;

function takePasted(kinship: Kinship = "other"): void {
  inputs++;
  part("chosen").textContent = noFileText;
  const { value } = pasted.box;
  setInput(value.trim() === "" ? undefined : choiceOf(pickedFiles([new File([value], "pasted text")])), kinship);
}

function takeFiles(files: ChosenFile[]): void {
  const choice = choiceOf(files);
  part("chosen").textContent = describeChoice(choice);
  // So that choosing the same file again, perhaps mended, is a change.
  for (const picker of pickers) picker.value = "";
  setInput(choice, "chosen again");
}

/** A sample comes with settings, in place of the form's. */
async function choose(arriving: ChosenFile[] | Promise<ChosenFile[] | string>, sample?: Settings): Promise<void> {
  const number = ++inputs;
  try {
    const input = await arriving;
    if (number !== inputs) return;
    pasted.replace(typeof input === "string" ? input : "", false);
    if (typeof input === "string") takePasted();
    else takeFiles(input);
    if (sample) resetForm();
    temporary.take(sample ?? {});
    check(true);
  } catch (error) {
    if (number === inputs) tell(`Cannot open: ${messageOf(error)}`, "failed");
  }
}

async function fetchSample({ file, isPasted }: Sample): Promise<ChosenFile[] | string> {
  const response = await fetch(`samples/${file}`);
  if (!response.ok) throw new Error(`the sample did not load (${response.status})`);
  return isPasted ? response.text() : pickedFiles([new File([await response.blob()], file)]);
}

function restorePasted(): void {
  const restoreSettings = pasted.restore();
  takePasted();
  restoreSettings();
  pasted.box.focus();
  check();
}

/** Text that lands in no text box goes to the one for boards. */
function receive(event: Event, transfer: DataTransfer | null): void {
  document.body.classList.remove("dragging");
  if (!transfer) return;
  const text = transfer.getData("text/plain");
  if (holdsFiles(transfer)) void choose(droppedFiles(transfer));
  else if (text === "" || (event.target as Element).matches("textarea, input:not([type])")) return;
  else {
    pasted.replace(text, true);
    takePasted();
    checkAfterTyping();
  }
  event.preventDefault();
}

document.head.prepend(element("style", {}, reportStyle));
part("samples").append(
  ...Object.entries(SAMPLES).map(([label, sample]) =>
    button(label, () => void choose(fetchSample(sample), sample.settings)),
  ),
);
for (const picker of pickers)
  picker.addEventListener("change", () => picker.files!.length > 0 && void choose(pickedFiles(picker.files!)));
pasted.box.addEventListener("input", () => {
  takePasted(pasted.noteInput() ? "edited" : "other");
  checkAfterTyping();
});
part("restore").addEventListener("click", restorePasted);
part("form").addEventListener("input", ({ target }) => {
  noteTyped((target as HTMLInputElement).name);
  checkAfterTyping();
});
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  check(true);
});
part("reset").addEventListener("click", () => {
  resetForm({ kind: [form.kind] });
  part("check").focus({ preventScroll: true });
  check();
});
part("cancel").addEventListener("click", cancel);
document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("focus", () => void noticeChanges());
