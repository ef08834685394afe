// The arrays among a folder's files: which hold boards, and which are read together.
import { GridcheckError, unlessOurs } from "../core/errors.js";
import { answersOf, type ByRole, everyRole } from "../core/fields.js";
import { asWritten } from "../core/words.js";
import { hasRecords, holdsBoards } from "../detect/arrays.js";
import { chooseArrays, pairArrays } from "../detect/named-arrays.js";
import { arrayName, isWaived } from "../detect/paperwork.js";
import type { Request } from "../detect/request.js";
import { type Member, Unpacker, type Wrapping } from "../io/containers.js";
import type { Entry, Folder } from "../io/source.js";
import { puzzles } from "../puzzles/index.js";
import { peekNpyHeader } from "../read/npy/header.js";
import { byPosition } from "./answers/by-position.js";
import type { AnswerInput } from "./answers/pairing.js";
import { openFile } from "./open-file.js";
import { type Opened, type Tools, unpackEntry, unpackerFor } from "./unpack.js";

export interface ArrayGroups {
  /** For each array that is read with others, all of them. */
  groups: ReadonlyMap<Entry, ByRole<Entry>>;
  /** Whether the options chose them. */
  areNamed: boolean;
}

export class FolderArrays {
  readonly #folder: Folder & Wrapping;
  readonly #request: Request;
  readonly #tools: Tools;
  #counted: Promise<number[]> | undefined;
  readonly recordCounts = (): Promise<number[]> => (this.#counted ??= this.#countRecords());

  constructor(folder: Folder & Wrapping, request: Request, tools: Tools) {
    [this.#folder, this.#request, this.#tools] = [folder, request, tools];
  }

  async #array(entry: Entry, unpacker: Unpacker): Promise<Member> {
    const member = await unpackEntry(entry, this.#folder, unpacker, this.#tools);
    if (member && "type" in member && member.type === "npy") return member;
    throw new GridcheckError("damaged", "this is no NumPy array");
  }

  /** A look ahead. Undefined if it fails, which the array's own turn will report. */
  async #glance<Seen>(entry: Entry, look: (array: Member) => Promise<Seen>): Promise<Seen | undefined> {
    const unpacker = unpackerFor(this.#request, this.#tools);
    await this.#tools.pause();
    return this.#array(entry, unpacker)
      .then(look)
      .catch(unlessOurs)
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

  async holdsBoards({ stream, entry }: Member): Promise<boolean> {
    const name = entry!.replace(/^.*\/|\..*$/gs, "");
    const array = { ...(await peekNpyHeader(stream)), name, stream, recordCounts: this.recordCounts };
    for (const kind of this.#request.isKindGuessed ? Object.values(puzzles) : [this.#request.kind])
      if (await holdsBoards(array, { ...this.#request, kind })) return true;
    return false;
  }

  async open(chosen: ByRole<Entry>, unpacker: Unpacker): Promise<Opened> {
    const request = { ...this.#request, field: undefined, solution: undefined, reference: undefined };
    const hasReference = request.hasReference || chosen.references.length > 0;
    const file = await openFile(await this.#array(chosen.board, unpacker), { ...request, hasReference });
    const answerInputs: AnswerInput[] = [];
    for (const entry of answersOf(chosen)) {
      const name = arrayName(entry.path)!;
      try {
        const isReference = chosen.references.includes(entry);
        const answers = isReference ? "reference" : "solutions";
        const array = await openFile(await this.#array(entry, unpacker), {
          ...request,
          hasReference: undefined,
          answers,
        });
        answerInputs.push(Object.assign(byPosition({ ...array, name }, isReference), { isField: true }));
      } catch (error) {
        throw error instanceof GridcheckError
          ? new GridcheckError(error.code, `${asWritten(name)}: ${error.message}`)
          : error;
      }
    }
    const board = { ...file.fields.board, name: arrayName(chosen.board.path)! };
    return answerInputs.length > 0
      ? { file: { ...file, fields: { ...file.fields, board }, pairedArrays: true }, answerInputs }
      : { file };
  }

  /** An array with an item for each record is a field of theirs, which a split would lose. */
  async requireNoField(entry: Entry): Promise<void> {
    if (!this.#request.isSplit || arrayName(entry.path) === undefined || isWaived(entry, this.#request.ignore)) return;
    const [count] = (await this.#glance(entry, ({ stream }) => peekNpyHeader(stream)))?.dimensions ?? [];
    if (count !== undefined && count > 1 && (await this.recordCounts()).includes(count))
      throw new GridcheckError("unsupported", "this array has an item for each record, and a split has no room for it");
  }

  async groups(): Promise<ArrayGroups> {
    const { entries } = this.#folder;
    const holdsBoards = async (entry: Entry): Promise<boolean> =>
      (await this.#glance(entry, (array) => this.holdsBoards(array))) ?? true;
    const boardsIn = (entry: Entry): Promise<number | undefined> =>
      this.#glance(entry, async (array) =>
        (await this.holdsBoards(array)) ? (await peekNpyHeader(array.stream)).dimensions[0] : undefined,
      );
    const chosen = await chooseArrays(entries, this.#request, holdsBoards);
    const groups = chosen ? [chosen] : await pairArrays(entries, this.#request, boardsIn);
    return {
      groups: new Map(groups.flatMap((group) => everyRole(group).map((entry) => [entry, group]))),
      areNamed: chosen !== undefined,
    };
  }
}
