// A JSON document that may store a table by its columns. Only its end can tell, so it is skimmed before it is planned.
import { GridcheckError } from "../../core/errors.js";
import { refuse } from "../../core/validate.js";
import { findColumns, mayBeTable } from "../../detect/layouts/columns.js";
import type { Request } from "../../detect/request.js";
import { noSuchField } from "../../detect/roles.js";
import { planValues, SAMPLE_RECORDS } from "../../detect/sample.js";
import { MAX_RECORD_BYTES } from "../../engine/workspace.js";
import type { Member } from "../../io/containers.js";
import { type ByteStream, FileStream, inMemory, type Seekable } from "../../io/stream.js";
import { guardOtherParts, rowsOf } from "../../read/json/columns.js";
import type { JsonColumns } from "../../read/json/lines.js";
import { type Part, skim } from "../../read/json/skim.js";
import { firstValues, listedBatches } from "../../read/listed.js";
import { firstPlace } from "../../read/reading.js";
import type { OpenedFile } from "../board-file.js";
import { setupOf } from "../checkers.js";
import { nextTurn } from "../in-order.js";

const FIRST_LOOK_BYTES = 64 * 1024;
const GROWTH = 16;
/** How long a pipe that has paused within its first value is left before the next look. */
const PATIENCE_MS = 100;
const READS_BETWEEN_TURNS = 64;

/** Skimming a file never waits, so without a pause no signal would get through. */
function withPauses(file: Seekable): Seekable {
  let reads = 0;
  return {
    size: file.size,
    async readAt(position, into) {
      if (++reads % READS_BETWEEN_TURNS === 0) await nextTurn();
      return file.readAt(position, into);
    },
  };
}

/** The whole input, unless its start shows that it is no table. A pipe is kept in a file only if it is long. */
async function wholeOf(
  member: Member,
  isPossible: (parts: Part[], isWhole: boolean) => boolean,
): Promise<{ file: Seekable; isTaken?: boolean } | undefined> {
  const { stream } = member;
  for (let length = FIRST_LOOK_BYTES, patience = 0; ; patience = PATIENCE_MS) {
    const { bytes, ended } = await stream.peek(length, patience);
    if (ended) return { file: inMemory(bytes) };
    const start = await skim(inMemory(bytes));
    if (!start || !isPossible(start.parts, start.isWhole)) return undefined;
    if (bytes.length < length) await stream.peek(bytes.length + 1);
    else if (member.file || length >= MAX_RECORD_BYTES) return { file: (await member.seekable()).file, isTaken: true };
    else length *= GROWTH;
  }
}

/** A plan's columns that this document lacks are left out. The plan's own checks will miss any that it reads. */
function plannedColumns({ columns, names }: JsonColumns, parts: readonly Part[] = []): JsonColumns {
  const keys = parts.flatMap(({ key, sample }) => (sample ? key : []));
  if (keys.length === 0) refuse("the plan is for a JSON document of columns, which this is not");
  const missing =
    names &&
    [names, columns[0]!].find((name) => !parts.some(({ key, sample }) => key === name && Array.isArray(sample)));
  const present = columns.filter((name) => keys.includes(name));
  if (missing || present.length === 0) noSuchField(missing || columns[0]!, keys);
  return { columns: present, names };
}

/** Where the text is no such table, the stream to read it from. */
export async function openJsonTable(member: Member, request: Request): Promise<OpenedFile | ByteStream> {
  const { plan, layout = "json" } = request;
  const planned = plan?.format.layout === "json" && plan.format.columns ? (plan.format as JsonColumns) : undefined;
  if (layout !== "json" || (plan && !planned)) return member.stream;
  const whole = await wholeOf(
    member,
    (parts, isWhole) =>
      planned !== undefined || (isWhole ? findColumns(parts, request) !== undefined : mayBeTable(parts, request)),
  );
  const skimmed = whole && (await skim(withPauses(whole.file)));
  const parts = skimmed?.parts;
  const table = planned ? plannedColumns(planned, parts) : parts && findColumns(parts, request);
  if (!table) return whole?.isTaken ? new FileStream(whole.file) : member.stream;
  if (!skimmed!.isWhole)
    throw new GridcheckError(
      "damaged",
      "the JSON is broken: it ends before its brackets close, so the file is truncated",
    );
  const file = withPauses(whole!.file);
  const rows = (): ReturnType<typeof rowsOf> => rowsOf(file, parts!, table);
  const records = await firstValues(rows(), SAMPLE_RECORDS);
  const detected = planValues({ format: { layout: "json", ...table, titles: 0 }, records }, request);
  if (!detected) throw new GridcheckError("no-boards", `no records: no column holds a ${request.kind.noun}`);
  return {
    ...detected,
    description: [],
    decoding: member.decoding,
    place: firstPlace(),
    async *batches(engine, maxRecords) {
      const setup = setupOf(detected.plan);
      yield* listedBatches(rows(), setup, engine, maxRecords);
      await guardOtherParts(file, parts!, table, setup.guard);
    },
  };
}
