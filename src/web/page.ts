// The page: where its input comes from, and what each event leads to.
import { reportStyle } from "../show/report-style.js";
import { borrow, cancel, check, checkAfterTyping, fail, form, noticeChanges, own, setInput } from "./checks.js";
import { choiceOf, describeChoice, droppedFiles, holdsFiles, pickedFiles } from "./choice.js";
import { ON } from "./controls.js";
import { button, element, part } from "./dom.js";
import type { Settings } from "./form.js";
import type { Choice } from "./messages.js";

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

function choose(choice: Choice, settings: Settings = {}): void {
  part("chosen").textContent = describeChoice(choice);
  // So that choosing the same file again, perhaps mended, is a change.
  for (const picker of pickers) picker.value = "";
  pasted.value = "";
  setInput(choice);
  borrow(settings);
  check(true);
}

function takePasted(): void {
  part("chosen").textContent = noFileText;
  setInput(pasted.value.trim() === "" ? undefined : choiceOf(pickedFiles([new File([pasted.value], "pasted text")])));
  checkAfterTyping();
}

async function chooseSample(name: string, settings: Settings): Promise<void> {
  const response = await fetch(`samples/${name}`);
  if (!response.ok) throw new Error(`the sample did not load (${response.status})`);
  const choice = choiceOf(pickedFiles([new File([await response.blob()], name)]));
  form.reset();
  choose(choice, settings);
}

/** Text that lands in no text box goes to the one for boards. */
function receive(event: Event, transfer: DataTransfer | null): void {
  document.body.classList.remove("dragging");
  if (!transfer) return;
  const text = transfer.getData("text/plain");
  if (holdsFiles(transfer)) droppedFiles(transfer).then(choiceOf).then(choose, fail);
  else if (text === "" || (event.target as Element).matches("textarea, input:not([type])")) return;
  else {
    pasted.value = text;
    takePasted();
  }
  event.preventDefault();
}

document.head.prepend(element("style", {}, reportStyle));
part("samples").append(
  ...Object.entries(SAMPLES).map(([label, sample]) => button(label, () => void chooseSample(...sample).catch(fail))),
);
for (const picker of pickers)
  picker.addEventListener("change", () => picker.files!.length > 0 && choose(choiceOf(pickedFiles(picker.files!))));
pasted.addEventListener("input", takePasted);
part("form").addEventListener("input", ({ target }) => {
  own((target as HTMLInputElement).name);
  checkAfterTyping();
});
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  check(true);
});
part("reset").addEventListener("click", () => {
  const { kind } = form;
  form.reset();
  form.set({ kind: [kind] });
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
