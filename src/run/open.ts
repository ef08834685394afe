// From an input to the files of boards in it. A folder and an archive are read under the same rules.
import { GridcheckError } from "../core/errors.js";
import { answersOf, type ByRole, everyRole } from "../core/fields.js";
import type { Shape } from "../core/shape.js";
import { hasRecords, holdsBoards } from "../detect/arrays.js";
import { chooseArrays, pairArrays } from "../detect/named-arrays.js";
import { arrayName, isPaperwork, isThumbnails, isUnreadableData, isWaived } from "../detect/paperwork.js";
import { type Request, usesValues } from "../detect/request.js";
import { type Member, Unpacker, WORKBOOK, type Wrapping } from "../io/containers.js";
import type { Entry, Folder, Input, Platform } from "../io/source.js";
import { asFlags } from "../options/mentions.js";
import { peekNpyHeader } from "../read/npy/header.js";
import { byPosition } from "./answers/by-position.js";
import type { AnswerInput } from "./answers/pairing.js";
import type { BoardFile } from "./board-file.js";
import { codeOf, openFile, openIfBoards } from "./open-file.js";
import { guardSkipped, type Pause, readToChecksum } from "./skipped.js";

/** One file among others may fail, or hold no boards, without stopping them. `answerInputs` are arrays that go with it. */
export type Opened =
  | { file: BoardFile; answerInputs?: AnswerInput[] }
  | { name: string; error: GridcheckError }
  | { name: string; skipped: true };

interface Tools {
  platform: Platform;
  pause: Pause;
}

/** A merged cell counts in each row and column that it spans, but is no repeat of itself. */
function unpackerFor(request: Request, { platform }: Tools): Unpacker {
  const { kind, key, each = [], blank, isSplit, commonFolder } = request;
  const [inRows, inColumns] = [[each].flat().includes("row"), [each].flat().includes("column")];
  const spread = (isNeeded: boolean, wouldRepeat: boolean): boolean | "refuse" =>
    isNeeded && (!wouldRepeat || "refuse");
  const sheets = { down: spread(inRows || key !== undefined, inColumns), across: spread(inColumns, inRows) };
  // A split of one input copies its bytes, whatever they mean.
  const isTextExact = ({ entry }: Wrapping): boolean =>
    usesValues(request) ||
    /\P{ASCII}/u.test(blank ?? "") ||
    (isSplit === true && (commonFolder ?? entry) !== undefined);
  return new Unpacker(platform, { sheets: kind.isBoard ? undefined : sheets, isTextExact });
}

interface Arrays {
  /** For each array that is read with others, all of them. */
  groups: ReadonlyMap<Entry, ByRole<Entry>>;
  /** Whether the options chose them. */
  areNamed: boolean;
}

class FolderReader {
  readonly #folder: Folder & Wrapping;
  readonly #request: Request;
  readonly #tools: Tools;
  /** Of the latest boards, which the guard looks for in the files that are skipped. */
  #shape: Shape;
  #counted: Promise<number[]> | undefined;
  readonly #recordCounts = (): Promise<number[]> => (this.#counted ??= this.#countRecords());

  constructor(folder: Folder & Wrapping, request: Request, tools: Tools) {
    this.#folder = folder;
    this.#request = request;
    this.#tools = tools;
    this.#shape = request.shape ?? request.plan?.size ?? request.kind.usualShape;
  }

  /** Undefined for an image or the like. */
  async #unpack(entry: Entry, unpacker: Unpacker): Promise<Member | (Folder & Wrapping) | undefined> {
    const { containers } = this.#folder;
    const input = unpacker.keep(entry.open());
    try {
      return await unpacker.unpack(input, { containers, entry: entry.path });
    } catch (error) {
      if (codeOf(error) !== "no-boards" && !(codeOf(error) === "unsupported" && isThumbnails(entry.path))) throw error;
      if (containers.length > 0) await readToChecksum(input.stream, this.#tools.pause);
      return undefined;
    }
  }

  async #array(entry: Entry, unpacker: Unpacker): Promise<Member> {
    const member = await this.#unpack(entry, unpacker);
    if (member && "type" in member && member.type === "npy") return member;
    throw new GridcheckError("damaged", "this is no NumPy array");
  }

  /** A look ahead. Undefined if it fails, which the array's own turn will report. */
  async #glance<Seen>(entry: Entry, look: (array: Member) => Promise<Seen>): Promise<Seen | undefined> {
    const unpacker = unpackerFor(this.#request, this.#tools);
    await this.#tools.pause();
    return this.#array(entry, unpacker)
      .then(look)
      .catch((error: unknown) => (codeOf(error) ? undefined : Promise.reject(error as Error)))
      .finally(() => unpacker.close());
  }

  async #countRecords(): Promise<number[]> {
    const counts = new Set<number>();
    for (const entry of this.#folder.entries.filter(({ path }) => arrayName(path) !== undefined)) {
      const header = await this.#glance(entry, ({ stream }) => peekNpyHeader(stream));
      if (header && hasRecords(header)) counts.add(header.dimensions[0]!);
    }
    return [...counts];
  }

  async #holdsBoards({ stream, entry }: Member): Promise<boolean> {
    const name = entry!.replace(/^.*\/|\..*$/gs, "");
    return holdsBoards(
      { ...(await peekNpyHeader(stream)), name, stream, recordCounts: this.#recordCounts },
      this.#request,
    );
  }

  async #openMember(member: Member): Promise<Opened> {
    const { name, type, stream, containers, entry = "" } = member;
    const isSheet = containers.at(-1) === WORKBOOK;
    const isData =
      type === "npy"
        ? this.#request.kind.isBoard && (await this.#holdsBoards(member))
        : type !== "text" || isSheet || !isPaperwork(entry);
    const file = isData ? await openIfBoards(member, this.#request) : undefined;
    if (file) {
      this.#shape = file.plan.size;
      return { file };
    }
    if (type === "text" && !isSheet && (await isUnreadableData(entry, stream)))
      throw new GridcheckError(
        "unsupported",
        "this is named as data, but is damaged or in a format that is not built in",
      );
    // An array that was opened has lost its header. It is empty, or holds the other kind of board.
    if (type === "npy" && isData) await readToChecksum(stream, this.#tools.pause);
    else
      await guardSkipped(
        member,
        this.#request,
        { shape: this.#shape, recordCounts: this.#recordCounts },
        this.#tools.pause,
      );
    return { name, skipped: true };
  }

  async #openChosen(chosen: ByRole<Entry>, unpacker: Unpacker): Promise<Opened> {
    const request = { ...this.#request, field: undefined, solution: undefined, reference: undefined };
    const hasReference = request.hasReference || chosen.references.length > 0;
    const file = await openFile(await this.#array(chosen.board, unpacker), { ...request, hasReference });
    const answerInputs: AnswerInput[] = [];
    for (const entry of answersOf(chosen)) {
      const name = arrayName(entry.path)!;
      try {
        const array = await openFile(await this.#array(entry, unpacker), { ...request, hasReference: undefined });
        answerInputs.push(
          Object.assign(byPosition({ ...array, name }, chosen.references.includes(entry)), { isField: true }),
        );
      } catch (error) {
        throw error instanceof GridcheckError ? new GridcheckError(error.code, `${name}: ${error.message}`) : error;
      }
    }
    const board = { ...file.fields.board, name: arrayName(chosen.board.path)! };
    return answerInputs.length > 0
      ? { file: { ...file, fields: { ...file.fields, board }, pairedArrays: true }, answerInputs }
      : { file };
  }

  /** An array with an item for each record is a field of theirs, which a split would lose. */
  async #requireNoField(entry: Entry): Promise<void> {
    if (!this.#request.isSplit || arrayName(entry.path) === undefined || isWaived(entry, this.#request.ignore)) return;
    const [count] = (await this.#glance(entry, ({ stream }) => peekNpyHeader(stream)))?.dimensions ?? [];
    if (count !== undefined && count > 1 && (await this.#recordCounts()).includes(count))
      throw new GridcheckError("unsupported", "this array has an item for each record, and a split has no room for it");
  }

  async *#openEntry(entry: Entry, { groups, areNamed }: Arrays, unpacker: Unpacker): AsyncGenerator<Opened> {
    const group = groups.get(entry);
    if (group) return entry === group.board ? yield await this.#openChosen(group, unpacker) : undefined;
    // To name some arrays is to pass over the rest.
    const isUnwanted = isWaived(entry, this.#request.ignore) || (areNamed && arrayName(entry.path) !== undefined);
    const content = isUnwanted ? undefined : await this.#unpack(entry, unpacker);
    if (content && "entries" in content) return yield* new FolderReader(content, this.#request, this.#tools).files();
    const opened = content ? await this.#openMember(content) : ({ name: entry.name, skipped: true } as const);
    if ("skipped" in opened) await this.#requireNoField(entry);
    yield opened;
  }

  async #arrays(): Promise<Arrays> {
    const { entries } = this.#folder;
    const holdsBoards = async (entry: Entry): Promise<boolean> =>
      (await this.#glance(entry, (array) => this.#holdsBoards(array))) ?? true;
    const boardsIn = (entry: Entry): Promise<number | undefined> =>
      this.#glance(entry, async (array) =>
        (await this.#holdsBoards(array)) ? (await peekNpyHeader(array.stream)).dimensions[0] : undefined,
      );
    const chosen = await chooseArrays(entries, this.#request, holdsBoards);
    const groups = chosen ? [chosen] : await pairArrays(entries, this.#request, boardsIn);
    return {
      groups: new Map(groups.flatMap((group) => everyRole(group).map((entry) => [entry, group]))),
      areNamed: chosen !== undefined,
    };
  }

  async *files(): AsyncGenerator<Opened> {
    const { entries, damage } = this.#folder;
    const arrays = await this.#arrays();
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

function withWaiver(error: GridcheckError, { path }: Entry, { kind }: Request): GridcheckError {
  const { code, message } = error;
  const lacksColumn = code === "bad-option" && !kind.isBoard;
  if (code !== "unsupported" && code !== "unreadable" && !lacksColumn) return error;
  return new GridcheckError(code, `${message}; ${asFlags({ ignore: path })} passes over it`, { cause: error });
}

/** Each file must be read, or left, before the next is asked for. */
export async function* openInput(input: Input | Folder, request: Request, tools: Tools): AsyncGenerator<Opened> {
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
    const wanted = request.kind.isBoard ? "boards of this kind" : "a table with these columns";
    if (!hasData) throw new GridcheckError("no-boards", `no records: no ${files} holds ${wanted}`);
  } finally {
    unpacker.close();
  }
}
