// The page: takes files and rules, starts a worker, and shows what it finds.
import { messageOf } from "../boards/errors.js";
import { formatCount } from "../boards/words.js";
import { reportStyle } from "../show/report-style.js";
import { choiceOf, describeChoice, droppedFiles, pickedFiles } from "./choice.js";
import { optionsIn, showKind } from "./form.js";
import type { Choice, News, Order } from "./messages.js";

function part(id: string): HTMLElement {
  return document.getElementById(id)!;
}

const form = part("form") as HTMLFormElement;
const pickers = [part("file"), part("folder")] as HTMLInputElement[];
const pasted = part("pasted") as HTMLTextAreaElement;
const progress = part("progress") as HTMLProgressElement;
const noFileText = part("chosen").textContent;

let chosen: Choice | undefined;
let reported: Order | undefined;
let worker: Worker | undefined;

function stop(status: string): void {
  worker?.terminate();
  worker = undefined;
  // Focus must not vanish with the button.
  if (document.activeElement === part("cancel")) part("check").focus();
  progress.hidden = part("cancel").hidden = true;
  part("status").textContent = status;
}

function save(file: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: "findings.jsonl",
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function receive(order: Order, news: News): void {
  if (news.type === "progress") {
    progress.value = news.share;
    part("status").textContent = `${formatCount(news.records)} records so far`;
  } else if (news.type === "report") {
    stop(news.status);
    reported = order;
    // The report escapes everything that came from the file.
    part("report").innerHTML = news.html;
    part("download").hidden = !news.hasFindings;
    part("status").scrollIntoView({ block: "start", behavior: "smooth" });
  } else if (news.type === "findings") {
    stop("Saved as findings.jsonl");
    save(news.file);
  } else {
    stop(`Cannot check: ${news.message}`);
  }
}

/** A worker of its own for each order, so that cancelling is immediate whatever it is doing. */
function start(order: Order): void {
  stop(`Reading ${order.choice.name}`);
  progress.value = 0;
  progress.hidden = part("cancel").hidden = false;
  const own = (worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  own.addEventListener("message", ({ data }: MessageEvent<News>) => own === worker && receive(order, data));
  own.addEventListener("error", ({ message }) => stop(`Cannot check: ${message || "the checker did not load"}`));
  own.postMessage(order, []);
}

function clearReport(): void {
  part("report").replaceChildren();
  part("download").hidden = true;
}

function check(): void {
  const choice =
    chosen ??
    (pasted.value.trim() === "" ? undefined : choiceOf(pickedFiles([new File([pasted.value], "pasted text")])));
  clearReport();
  if (choice) start({ choice, options: optionsIn(form), wants: "report" });
  else stop("Choose a file, paste some boards or try a sample first.");
}

function fail(error: unknown): void {
  clearReport();
  stop(`Cannot check: ${messageOf(error)}`);
}

function choose(choice: Choice | undefined): void {
  chosen = choice;
  part("chosen").textContent = choice ? describeChoice(choice) : noFileText;
  // So that choosing the same file again, perhaps mended, is a change.
  for (const picker of pickers) picker.value = "";
  if (!choice) return;
  pasted.value = "";
  form.requestSubmit();
}

async function chooseSample({ sample = "", kind = "" }: DOMStringMap): Promise<void> {
  const response = await fetch(`samples/${sample}`);
  if (!response.ok) throw new Error(`the sample did not load (${response.status})`);
  const file = new File([await response.blob()], sample);
  form.querySelector<HTMLInputElement>(`[name=kind][value=${kind}]`)!.click();
  choose(choiceOf(pickedFiles([file])));
}

function receiveFiles(event: Event, transfer: DataTransfer | null): void {
  document.body.classList.remove("dragging");
  if (!transfer?.files.length) return;
  event.preventDefault();
  droppedFiles(transfer).then(choiceOf).then(choose, fail);
}

document.head.prepend(Object.assign(document.createElement("style"), { textContent: reportStyle }));
showKind(form);
form.addEventListener("change", () => showKind(form));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
for (const picker of pickers) picker.addEventListener("change", () => choose(choiceOf(pickedFiles(picker.files!))));
pasted.addEventListener("input", () => choose(undefined));
part("cancel").addEventListener("click", () => stop("Cancelled."));
part("download").addEventListener("click", () => start({ ...reported!, wants: "findings" }));
for (const button of form.querySelectorAll<HTMLElement>("[data-sample]")) {
  button.addEventListener("click", () => void chooseSample(button.dataset).catch(fail));
}
document.addEventListener("paste", (event) => receiveFiles(event, event.clipboardData));
document.addEventListener("drop", (event) => receiveFiles(event, event.dataTransfer));
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
