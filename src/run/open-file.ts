// From one file to its boards.
import { GridcheckError } from "../core/errors.js";
import { isOneLine, isWebPage } from "../detect/paperwork.js";
import type { AnyRequest } from "../detect/request.js";
import type { Member } from "../io/containers.js";
import { isBinaryFormat } from "../io/signatures.js";
import { isColumnLayout } from "../read/column-file.js";
import { alternating } from "./alternate.js";
import { type BoardFile, fieldsOf, type Opener, placementOf } from "./board-file.js";
import { openColumns } from "./formats/columns.js";
import { openNpy } from "./formats/npy.js";
import { openParquet } from "./formats/parquet.js";
import { openSheet } from "./formats/sheet.js";
import { openText } from "./formats/text.js";
import { filledDown } from "./tables/fill-down.js";

const formats: Record<Member["type"], Opener> = {
  text: openText,
  npy: openNpy,
  parquet: openParquet,
  async arrow(member, request) {
    const [{ ArrowFile }, { file }] = [await import("../read/arrow.js"), await member.seekable()];
    return openColumns(await ArrowFile.open(file, placementOf(member, request)), member.name, request);
  },
  sheet: openSheet,
};

export async function openFile(member: Member, request: AnyRequest): Promise<BoardFile> {
  const layout = request.layout ?? request.plan?.format.layout;
  const type = isBinaryFormat(layout) ? layout : "text";
  if (layout && type !== member.type && !(layout === "moves" && isColumnLayout(member.type)))
    throw new GridcheckError("unsupported", `the layout was given as ${layout}, but this is ${member.type}`);
  if (member.type === "text" && layout !== "text" && (await isWebPage(member.name, member.stream)))
    throw new GridcheckError(
      "damaged",
      "this is an HTML page or XML error under the name of a data file, as a failed download leaves",
    );
  const opened = await formats[member.type](member, request);
  const file = Object.assign(
    opened,
    {
      name: member.name,
      description: [...member.containers, ...opened.description],
      fields: fieldsOf(opened.plan),
    },
    placementOf(member, request),
  );
  if (file.plan.notation.columns?.fillDown.length) return filledDown(file);
  return file.plan.alternate ? alternating(file) : file;
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof GridcheckError ? error.code : undefined;
}

/** Whether the error only means that this is no file of boards. */
async function isHarmless(error: unknown, member: Member, request: AnyRequest): Promise<boolean> {
  const code = codeOf(error);
  if (code === "no-boards") return true;
  if (member.type !== "text" || (code !== "unsupported" && code !== "bad-option")) return false;
  if (!request.plan && !request.layout) return code === "unsupported" && isOneLine(member.stream);
  // A plan or a layout is for the files that have boards.
  const freely = { ...request, ...request.plan?.notation, plan: undefined, layout: undefined };
  return openFile(member, freely).then(
    () => false,
    (other: unknown) => isHarmless(other, member, freely),
  );
}

/** Undefined for a file that holds no boards. */
export async function openIfBoards(member: Member, request: AnyRequest): Promise<BoardFile | undefined> {
  try {
    const file = await openFile(member, request);
    const endsAtHeader = member.type === "text" && (await member.stream.peek(1)).ended;
    return endsAtHeader ? undefined : file;
  } catch (error) {
    if (await isHarmless(error, member, request)) return undefined;
    throw error;
  }
}
