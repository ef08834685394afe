// A finding as a line of a report.
import type { RecordFinding } from "../run/summary.js";
import { escapeControls, jsonLine } from "./escape.js";

/** Anything but the printable ASCII that JSON leaves as it is. */
const MAY_NEED_ESCAPE = /[^ !#-[\]-~]/;

function escaped(text: string): string {
  return MAY_NEED_ESCAPE.test(text) ? escapeControls(JSON.stringify(text)).slice(1, -1) : text;
}

/** What `jsonLine` gives. The usual keys are spelled out, since JSON.stringify takes as long as explaining a board. */
export function findingLine(finding: RecordFinding): string {
  const { input, line, record, field, code, message, cells, rule, solutions, earlier } = finding;
  if (solutions || earlier) return jsonLine(finding);
  let pairs = "";
  for (const cell of cells) pairs += `${pairs && ","}[${cell[0]},${cell[1]}]`;
  return (
    `{"input":"${escaped(input)}"${line === undefined ? "" : `,"line":${line}`},"record":${record}` +
    (field === undefined ? "" : `,"field":"${escaped(field)}"`) +
    `,"code":"${code}","message":"${escaped(message)}","cells":[${pairs}]` +
    (rule === undefined ? "}\n" : `,"rule":"${escaped(rule)}"}\n`)
  );
}
