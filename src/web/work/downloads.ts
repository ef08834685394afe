// The files that the page saves, written by the command's own sinks.
import { isBinaryFormat } from "../../io/signatures.js";
import type { CheckOptions } from "../../options/types.js";
import { jsonLine } from "../../output/show/escape.js";
import type { FileSink, HeaderLastDestination } from "../../output/sinks/destination.js";
import { FindingsSink } from "../../output/sinks/findings.js";
import { resultsFile } from "../../output/sinks/results/file.js";
import { splitSink } from "../../output/sinks/split.js";
import type { Summary } from "../../run/summary.js";
import type { Download } from "../protocol.js";

/** Blobs can go to disk, where strings and arrays cannot. */
export class BlobDestination implements HeaderLastDestination {
  #header: BlobPart = "";
  readonly #blobs: Blob[] = [];
  readonly #pending: BlobPart[] = [];

  add(data: Uint8Array | string): void {
    this.#pending.push(data as BlobPart);
  }

  reserveHeader(): void {}

  writeHeader(header: Uint8Array): Promise<void> {
    this.#header = header as BlobPart;
    return Promise.resolve();
  }

  /** Copies what was added, before its batch is reused. */
  flush(): void {
    if (this.#pending.length > 0) this.#blobs.push(new Blob(this.#pending.splice(0)));
  }

  toFile(name: string): File {
    return new File([this.#header, ...this.#blobs, ...this.#pending], name);
  }
}

/** The valid records keep their format, and the ending says which that is. */
function endingOf({ inputs, kind }: Summary, { fillDown }: CheckOptions): string {
  const { layout, name } = inputs[0]!;
  if (inputs.some((input) => input.layout !== layout)) return "txt";
  const isStoredWhole = layout === "npy" ? inputs.every(({ solutions }) => !solutions) : !fillDown;
  if ((layout === "npy" || layout === "parquet") && isStoredWhole) return layout;
  if (layout === "json" || isBinaryFormat(layout)) return "jsonl";
  const isOneTable = new Set(inputs.map(({ description, fields }) => JSON.stringify([description, fields]))).size === 1;
  if (!isOneTable) return "txt";
  return /\.([ct]sv)\b/i.exec(name)?.[1] ?? (kind === "table" ? "csv" : "txt");
}

export function nameOf(what: Download, shown: Summary, options: CheckOptions): string {
  // CSV has one header, and so needs the same solutions in every file.
  const headers = new Set(shown.inputs.map(({ solutions = [] }) => String(solutions.map(({ field }) => field))));
  const endings = { findings: "jsonl", results: headers.size > 1 ? "jsonl" : "csv", valid: endingOf(shown, options) };
  return `${what}.${endings[what]}`;
}

export async function sinkFor(
  what: Download,
  name: string,
  to: BlobDestination,
  options: CheckOptions,
): Promise<FileSink> {
  if (what === "findings") return new FindingsSink(({ finding }) => to.add(jsonLine(finding)));
  return what === "results" ? resultsFile(name, to, options) : splitSink(name, to, "valid");
}
