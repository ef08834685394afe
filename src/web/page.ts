// The page: where its input comes from, and what each event leads to.
import { reportStyle } from "../output/show/report-style.js";
import {
  cancel,
  check,
  checkAfterTyping,
  fail,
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
import type { ChosenFile } from "./protocol.js";

const SAMPLES: Readonly<Record<string, [file: string, settings: Settings]>> = {
  Puzzles: ["puzzles.txt", { rate: [ON] }],
  Solutions: ["models.csv", { reference: ["solution"] }],
  Killers: ["killers.jsonl", {}],
  Tours: ["tours.jsonl", { kind: ["tour"] }],
  Timetable: ["timetable.csv", { kind: ["table"], key: ["day,period,teacher"] }],
};

const pickers = [part("file"), part("folder")] as HTMLInputElement[];
const pasted = part("pasted") as HTMLTextAreaElement;
const noFileText = part("chosen").textContent;

/** Counts inputs, so that one that is slow to arrive does not replace a later one. */
let inputs = 0;

/** A sample comes with settings, in place of the form's. */
async function choose(arriving: ChosenFile[] | Promise<ChosenFile[]>, sample?: Settings): Promise<void> {
  const number = ++inputs;
  try {
    const choice = choiceOf(await arriving);
    if (number !== inputs) return;
    part("chosen").textContent = describeChoice(choice);
    // So that choosing the same file again, perhaps mended, is a change.
    for (const picker of pickers) picker.value = "";
    pasted.value = "";
    setInput(choice);
    if (sample) resetForm();
    temporary.take(sample ?? {});
    check(true);
  } catch (error) {
    if (number === inputs) fail(error);
  }
}

function takePasted(isEdit: boolean): void {
  inputs++;
  part("chosen").textContent = noFileText;
  const isEmpty = pasted.value.trim() === "";
  setInput(isEmpty ? undefined : choiceOf(pickedFiles([new File([pasted.value], "pasted text")])), !isEdit);
  checkAfterTyping();
}

async function fetchSample(name: string): Promise<ChosenFile[]> {
  const response = await fetch(`samples/${name}`);
  if (!response.ok) throw new Error(`the sample did not load (${response.status})`);
  return pickedFiles([new File([await response.blob()], name)]);
}

/** Text that lands in no text box goes to the one for boards. */
function receive(event: Event, transfer: DataTransfer | null): void {
  document.body.classList.remove("dragging");
  if (!transfer) return;
  const text = transfer.getData("text/plain");
  if (holdsFiles(transfer)) void choose(droppedFiles(transfer));
  else if (text === "" || (event.target as Element).matches("textarea, input:not([type])")) return;
  else {
    pasted.value = text;
    takePasted(false);
  }
  event.preventDefault();
}

document.head.prepend(element("style", {}, reportStyle));
part("samples").append(
  ...Object.entries(SAMPLES).map(([label, [name, settings]]) =>
    button(label, () => void choose(fetchSample(name), settings)),
  ),
);
for (const picker of pickers)
  picker.addEventListener("change", () => picker.files!.length > 0 && void choose(pickedFiles(picker.files!)));
pasted.addEventListener("input", (event) => takePasted(!(event as InputEvent).inputType?.startsWith("insertFrom")));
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
