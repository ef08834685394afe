// Asks for a download, and hands its file to the browser.
import { element } from "./dom.js";
import { start, tell } from "./jobs.js";
import { CHANGED, type Job } from "./protocol.js";
import { inPlainWords } from "./wording.js";

const MS_TO_FETCH = 60_000;

/** `noteChange` is told if the input is no longer what the report shows. */
export function save(job: Job, noteChange: () => void): void {
  start(job, (outcome) => {
    if (outcome.type === "error") {
      tell(`Nothing was saved: ${inPlainWords(outcome.message)}`, "failed", "saving");
      if (outcome.message === CHANGED) noteChange();
    } else if (outcome.type === "file") {
      const link = element("a", { href: URL.createObjectURL(outcome.file), download: outcome.file.name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), MS_TO_FETCH);
      tell(`Saved as ${outcome.file.name}`, "", "saving");
    }
  });
}
