// From an input to the files of boards in it. A folder and an archive are read under the same rules.
import { GridcheckError } from "../core/errors.js";
import type { Shape } from "../core/shape.js";
import { arrayName, isPaperwork, isUnreadableData, isWaived } from "../detect/paperwork.js";
import { type AnyRequest, isForBoards } from "../detect/request.js";
import { type Member, Unpacker, WORKBOOK, type Wrapping } from "../io/containers.js";
import type { Entry, Folder, Input } from "../io/source.js";
import { asFlags } from "../options/mentions.js";
import { type ArrayGroups, FolderArrays } from "./folder-arrays.js";
import { openFile, openIfBoards } from "./open-file.js";
import { guardSkipped, readToChecksum } from "./skipped.js";
import { type Opened, type Tools, unpackEntry, unpackerFor } from "./unpack.js";

class FolderReader {
  readonly #folder: Folder & Wrapping;
  readonly #request: AnyRequest;
  readonly #tools: Tools;
  /** Of the latest boards, which the guard looks for in the files that are skipped. */
  #shape: Shape | undefined;
  /** A table has none. */
  readonly #arrays: FolderArrays | undefined;

  constructor(folder: Folder & Wrapping, request: AnyRequest, tools: Tools) {
    this.#folder = folder;
    this.#request = request;
    this.#tools = tools;
    this.#shape = request.shape ?? request.plan?.size;
    this.#arrays = isForBoards(request) ? new FolderArrays(folder, request, tools) : undefined;
  }

  async #openMember(member: Member): Promise<Opened> {
    const { name, type, stream, entry = "" } = member;
    const isData = type === "npy" ? await this.#arrays?.holdsBoards(member) : type !== "text" || !isPaperwork(entry);
    const file = isData ? await openIfBoards(member, this.#request) : undefined;
    if (file) {
      this.#shape = file.plan.size;
      return { file };
    }
    if (type === "text" && (await isUnreadableData(entry, stream)))
      throw new GridcheckError(
        "unsupported",
        "this is named as data, but is damaged or in a format that is not built in",
      );
    // An array that was opened has lost its header. It is empty, or holds the other kind of board.
    if ((type === "npy" && isData) || !isForBoards(this.#request)) await readToChecksum(stream, this.#tools.pause);
    else
      await guardSkipped(
        member,
        this.#request,
        { shape: this.#shape ?? this.#request.kind.usualShape, recordCounts: this.#arrays!.recordCounts },
        this.#tools.pause,
      );
    return { name, skipped: true };
  }

  async *#openEntry(entry: Entry, arrays: ArrayGroups | undefined, unpacker: Unpacker): AsyncGenerator<Opened> {
    const group = arrays?.groups.get(entry);
    if (group) return entry === group.board ? yield await this.#arrays!.open(group, unpacker) : undefined;
    // To name some arrays is to pass over the rest.
    const isUnwanted =
      isWaived(entry, this.#request.ignore) || (arrays?.areNamed && arrayName(entry.path) !== undefined);
    const content = isUnwanted ? undefined : await unpackEntry(entry, this.#folder, unpacker, this.#tools);
    if (content && "entries" in content) return yield* new FolderReader(content, this.#request, this.#tools).files();
    const opened = content ? await this.#openMember(content) : ({ name: entry.name, skipped: true } as const);
    if ("skipped" in opened) await this.#arrays?.requireNoField(entry);
    yield opened;
  }

  async *files(): AsyncGenerator<Opened> {
    const { entries, damage } = this.#folder;
    const arrays = await this.#arrays?.groups();
    for (const entry of entries) {
      const unpacker = unpackerFor(this.#request, this.#tools);
      await this.#tools.pause();
      try {
        yield* this.#openEntry(entry, arrays, unpacker);
      } catch (error) {
        if (!(error instanceof GridcheckError)) throw error;
        yield { name: entry.name, error: withWaiver(error, entry, this.#request) };
      } finally {
        unpacker.close();
      }
    }
    if (damage) throw damage;
  }
}

function withWaiver(error: GridcheckError, { path }: Entry, request: AnyRequest): GridcheckError {
  const { code, message } = error;
  const lacksColumn = code === "bad-option" && !isForBoards(request);
  if (code !== "unsupported" && code !== "unreadable" && !lacksColumn) return error;
  return new GridcheckError(code, `${message}; ${asFlags({ ignore: path })} passes over it`, { cause: error });
}

/** Each file must be read, or left, before the next is asked for. */
export async function* openInput(input: Input | Folder, request: AnyRequest, tools: Tools): AsyncGenerator<Opened> {
  const unpacker = unpackerFor(request, tools);
  const wrapping: Wrapping = { containers: [] };
  try {
    const content = "entries" in input ? { ...input, ...wrapping } : await unpacker.unpack(input, wrapping);
    if (!("entries" in content)) return yield { file: await openFile(content, request) };
    let hasData = false;
    for await (const opened of new FolderReader(content, request, tools).files()) {
      hasData ||= !("skipped" in opened);
      yield opened;
    }
    const files =
      "entries" in input
        ? "file in the folder"
        : content.containers.includes(WORKBOOK)
          ? "sheet"
          : "file in the zip archive";
    const wanted = isForBoards(request) ? "boards of this kind" : "a table with these columns";
    if (!hasData) throw new GridcheckError("no-boards", `no records: no ${files} holds ${wanted}`);
  } finally {
    unpacker.close();
  }
}
