// Each type of file, from its first byte to a plan and a way to read by it.
import { GridcheckError } from "../core/errors.js";
import { listed } from "../core/words.js";
import { isChosen } from "../detect/chosen.js";
import { detect } from "../detect/detect.js";
import { moveColumns } from "../detect/layouts/moves.js";
import { planNpy } from "../detect/layouts/npy.js";
import { isParquetSummary } from "../detect/paperwork.js";
import { headerOf, type Plan } from "../detect/plan.js";
import { type Request, usesValues } from "../detect/request.js";
import { isBoardName, isNamedBy } from "../detect/roles.js";
import { planText, type TextPlan } from "../detect/sample.js";
import { setupOf } from "../detect/setup.js";
import { adapt, requireFields } from "../detect/stored.js";
import { Finder } from "../find/finder.js";
import type { Member } from "../io/containers.js";
import { BYTE_ORDER_MARK } from "../io/lines.js";
import { ChunkStream, isShared, type Seekable } from "../io/stream.js";
import { inRowOrder } from "../read/npy/fortran.js";
import { descriptionOf, readNpyHeader } from "../read/npy/header.js";
import { readNpy, recordBytes } from "../read/npy/reader.js";
import { fileCursor, StreamCursors } from "../read/npy/stored.js";
import type { Placement } from "../read/parquet/implied.js";
import type { ParquetFile } from "../read/parquet/reader.js";
import { batchesFrom } from "../read/reading.js";
import { readText } from "../read/text/batches.js";
import { startsAtAnyLine } from "../read/text/records.js";
import { type BoardFile, placementOf } from "./board-file.js";
import { type Text, textOf } from "./columns.js";

export type Opener = (
  member: Member,
  request: Request,
) => Promise<Omit<BoardFile, "name" | "fields" | keyof Placement>>;

/** A text whose plan is made. */
export function plannedText(
  member: Member,
  { stream, table, guardRest }: Text,
  found: TextPlan,
): Awaited<ReturnType<Opener>> {
  const { file, decoding } = member;
  const { top, text, watch, advice } = found;
  const own = found.plan.format;
  const isParquet = member.type === "parquet" || undefined;
  const format = own.layout === "json" ? { ...own, ...table } : own.layout === "moves" ? { ...own, isParquet } : own;
  const plan = { ...found.plan, format };
  const place = { ...top.place };
  stream.skip(place.offset);
  const read = async (into: Uint8Array): Promise<number> => {
    const length = await stream.read(into);
    if (decoding?.flaw) throw decoding.flaw;
    watch?.(into.subarray(0, length));
    return length;
  };
  return {
    plan,
    advice,
    description: [],
    header: { hasMark: text.startsWith(BYTE_ORDER_MARK), text: "", names: [], ...top.header },
    decoding,
    place,
    async *batches(engine, maxRecords) {
      const setup = setupOf(plan);
      yield* batchesFrom({ read }, readText(format, setup, engine, place, maxRecords));
      await guardRest?.(setup.guard);
    },
    divisible: isShared(file) && startsAtAnyLine(format) ? { file, format } : undefined,
  };
}

const openText: Opener = async (member, request) => {
  const text = await textOf(member, request);
  const mayHurry = text.stream === member.stream && member.entry === undefined && !request.waitsForSample;
  return plannedText(
    member,
    text,
    await planText(text.stream, text.table ? { ...request, layout: "json" } : request, mayHurry),
  );
};

const openNpy: Opener = async (member, request) => {
  const header = await readNpyHeader(member.stream);
  const { type: item, dimensions } = header;
  const named = `(${dimensions.join(", ")})`;
  if (dimensions.length === 0 || dimensions.length > 3)
    throw new GridcheckError(
      "unsupported",
      `the array's shape is ${named}, but must be (N, cells) or (N, rows, columns)`,
    );
  if (dimensions.includes(0))
    throw new GridcheckError("no-boards", `no records: the array is empty, with shape ${named}`);
  const source = header.isFortran && dimensions.length > 1 ? await member.seekable() : undefined;
  const stream = source ? new ChunkStream(inRowOrder(source.file, source.start, header)) : member.stream;
  const { plan, format, count } = await planNpy(stream, header, request);
  const place = { offset: stream.position, line: 1, skippedLines: 0 };
  const start = stream.position;
  const end = start + count * recordBytes(format);
  const file = !source && isShared(member.file) && member.file.size === end ? member.file : undefined;
  const cursors = new StreamCursors();
  const read = async (into: Uint8Array): Promise<number> => {
    const length = await stream.read(into);
    cursors.keep(into.subarray(0, length));
    return length;
  };
  const { items, columns } = format;
  return {
    plan,
    description: [`a NumPy array of ${item.family}${item.bytes * 8}, shape ${named}`],
    stored: {
      layout: "npy",
      record: { description: descriptionOf(item), dimensions: columns ? [items / columns, columns] : [items] },
      recordBytes: recordBytes(format),
      rows: count,
      cursor: () => (file ? fileCursor(file, start) : cursors.open()),
    },
    place,
    async *batches(engine, maxRecords) {
      yield* batchesFrom({ read }, readNpy(format, setupOf(plan), engine, place, maxRecords, end));
      const hasMore = source ? source.file.size > source.start + end : (await stream.peek(1)).bytes.length > 0;
      if (hasMore)
        throw new GridcheckError("damaged", `more data follows the array of shape ${named}, and was not checked`);
    },
    divisible: file && { file, format },
  };
};

const SAMPLE_ROWS = 64;

export async function parquetIn(member: Member, request: Request): Promise<{ parquet: ParquetFile; file: Seekable }> {
  const { ParquetFile } = await import("../read/parquet/reader.js");
  const { file } = await member.seekable();
  if (await isParquetSummary(member.name, file))
    throw new GridcheckError("no-boards", "no records: this only describes other Parquet files");
  const parquet = await ParquetFile.open(
    file,
    placementOf(member, request),
    usesValues(request) || request.isSplit === true,
  );
  if (parquet.rows === 0) throw new GridcheckError("no-boards", "no records: the Parquet file is empty");
  return { parquet, file };
}

/** A Parquet file whose plan is made. `isNeeded` says which columns to read beside those that are checked or guarded. */
export function plannedParquet(
  parquet: ParquetFile,
  file: Seekable,
  plan: Plan,
  isNeeded: (column: number) => boolean,
): Awaited<ReturnType<Opener>> {
  const place = { offset: 0, line: 1, skippedLines: 0 };
  return {
    plan,
    description: [],
    stored: { layout: "parquet", file, rows: parquet.rows, implied: parquet.implied },
    place,
    batches: (engine, maxRecords, ahead) =>
      parquet.batches({ names: headerOf(plan.format)!, isNeeded }, setupOf(plan), engine, place, maxRecords, ahead),
  };
}

const openParquet: Opener = async (member, request) => {
  const { parquet, file } = await parquetIn(member, request);
  const asMoves = async (): ReturnType<Opener> => {
    const text = { ...member, stream: new ChunkStream(parquet.asCsv()), file: undefined };
    return {
      ...(await openText(text, { ...request, layout: "moves", waitsForSample: true })),
      description: ["Parquet"],
    };
  };
  if ((request.layout ?? request.plan?.format.layout) === "moves") return asMoves();
  // A plan's columns are found by their names, in whatever order this file has them.
  const header = [...new Set([...((request.plan && headerOf(request.plan.format)) ?? []), ...parquet.names])];
  const isNeeded = (at: number): boolean => request.isSplit === true || isChosen(request, header, at);
  const isWanted = (at: number): boolean =>
    isChosen(request, header, at) || !request.ignore.some((choice) => isNamedBy(choice, header[at]!, at + 1));
  const sampled = Math.min(SAMPLE_ROWS, parquet.rows);
  const records = await parquet.firstRows(header, isWanted, sampled);
  const format = { layout: "parquet", header } as const;
  const plan = request.plan
    ? { ...adapt(request.plan, request), format }
    : detect(() => ({ format, header, records }), request);
  if (!plan && !request.kind.hasBlanks && moveColumns(header)) return asMoves();
  if (!plan) {
    // An archive passes over a file with no boards, which it may do only if the finder has seen every row.
    const mayHoldBoards =
      sampled < parquet.rows || header.some(isBoardName) || !new Finder(request.kind, {}).search(records).next().done;
    const code = mayHoldBoards ? "unsupported" : "no-boards";
    throw new GridcheckError(code, `no records: no column holds boards in the first rows, among ${listed(header)}`);
  }
  if (request.plan) requireFields(plan, records, () => parquet.names);
  return plannedParquet(parquet, file, plan, isNeeded);
};

export const openers: Record<Member["type"], Opener> = { text: openText, npy: openNpy, parquet: openParquet };
