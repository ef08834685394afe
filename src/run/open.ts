// From an input to the files of boards in it.
import { GridcheckError } from "../boards/errors.js";
import type { Shape } from "../boards/shape.js";
import { UnreadText } from "../formats/text/unread.js";
import { byteString } from "../input/bytes.js";
import { type Member, membersOf } from "../input/containers.js";
import type { Input, Platform } from "../input/source.js";
import { Finder } from "../plan/finder/finder.js";
import type { Request } from "../plan/request.js";
import { type BoardFile, fieldsOf } from "./board-file.js";
import { openers } from "./openers.js";

/** A file of an archive may fail, or hold no boards, without stopping the others. */
export type Opened = { file: BoardFile } | { name: string; error: GridcheckError } | { name: string; skipped: true };

/** What archives hold besides data. Its text is not read as records. */
const PAPERWORK = /(?:^|\/)(?:__MACOSX\/|\.(?!\.?\/)|(?:readme|licen[cs]e)(?:\.\w+)?$)/i;

async function openFile(member: Member, request: Request): Promise<BoardFile> {
  const layout = request.layout ?? request.plan?.format.layout;
  const type = layout === "npy" || layout === "parquet" ? layout : "text";
  if (layout && type !== member.type)
    throw new GridcheckError("unsupported", `the layout was given as ${layout}, but this is ${member.type}`);
  const opened = await openers[member.type](member, request);
  return {
    ...opened,
    name: member.name,
    description: [...member.containers, ...opened.description],
    fields: fieldsOf(opened.plan),
  };
}

/** Reads a file that is passed over to its end, where its checksum is, and shows its text to the finder. */
async function guardSkipped({ stream, type, entry }: Member, request: Request, shape: Shape): Promise<void> {
  const finder = new Finder(request.kind, { ...request, shape });
  const message = `this file is not read as records, but holds a board: --ignore ${entry} passes over it`;
  const unread = new UnreadText({
    inText(text) {
      const [find] = finder.searchText(text);
      return find && { at: find.at, message };
    },
  });
  for await (const chunk of stream.chunks()) if (type === "text") unread.add(byteString(chunk), "", 1);
  unread.settle();
}

async function openEntry(member: Member & { entry: string }, request: Request, shape: Shape): Promise<Opened> {
  const { name, entry, type } = member;
  try {
    try {
      if (type !== "text" || !PAPERWORK.test(entry)) return { file: await openFile(member, request) };
    } catch (error) {
      if (!(error instanceof GridcheckError) || error.code !== "no-boards") throw error;
    }
    await guardSkipped(member, request, shape);
    return { name, skipped: true };
  } catch (error) {
    if (!(error instanceof GridcheckError)) throw error;
    return { name, error };
  }
}

/** Each file must be read, or left, before the next is asked for. */
export async function* openInput(input: Input, request: Request, platform: Platform): AsyncGenerator<Opened> {
  let shape = request.shape ?? request.plan?.size ?? request.kind.usualShape;
  let hasData = false;
  for await (const found of membersOf(input, platform)) {
    const { name, entry } = found;
    let opened: Opened;
    if (entry !== undefined && request.ignore.some((choice) => `/${entry}`.endsWith(`/${choice}`)))
      opened = { name, skipped: true };
    else if ("error" in found)
      opened = found.error.code === "no-boards" ? { name, skipped: true } : { name, error: found.error };
    else
      opened =
        entry === undefined
          ? { file: await openFile(found, request) }
          : await openEntry({ ...found, entry }, request, shape);
    if ("file" in opened) shape = opened.file.plan.size;
    hasData ||= !("skipped" in opened);
    yield opened;
  }
  if (!hasData)
    throw new GridcheckError("no-boards", "no records: no file in the zip archive holds boards of this kind");
}
