// Goes through a source's files and their batches, and turns what goes wrong in reading them into events.
import { GridcheckError } from "../core/errors.js";
import type { AnyRequest } from "../detect/request.js";
import type { Platform, Source } from "../io/source.js";
import type { AnswerInput } from "./answers/pairing.js";
import type { BoardFile } from "./board-file.js";
import { nextTurn } from "./in-order.js";
import { openInput } from "./open.js";
import type { Opened } from "./unpack.js";

export interface Surroundings {
  platform: Platform;
  signal?: AbortSignal;
}

/** `{ file }` comes before that file's batches. `bytes` is how far into the source reading has got. */
export type WalkEvent<Item> = Opened | { batch: Item; of: BoardFile; bytes: number };

/** Reading a file never waits, so without a pause nothing else would run. */
const MAX_MS_BETWEEN_TURNS = 40;

/**
 * `read` may wrap a file, and may refuse it by throwing. Without it, files are only opened. An error thrown by the
 * consumer is not caught here.
 */
export async function* walk<Item>(
  source: Source,
  request: AnyRequest,
  { platform, signal }: Surroundings,
  read?: (file: BoardFile, answerInputs: readonly AnswerInput[]) => { file: BoardFile; batches: AsyncIterable<Item> },
): AsyncGenerator<WalkEvent<Item>> {
  const failed = (name: string, error: unknown): Opened => {
    signal?.throwIfAborted();
    if (error instanceof GridcheckError && error.code !== "worker-failed") return { name, error };
    throw error;
  };
  let input: ReturnType<Source["open"]> | undefined;
  let lastTurn = Date.now();
  const pause = async (): Promise<void> => {
    if (Date.now() - lastTurn > MAX_MS_BETWEEN_TURNS) lastTurn = await nextTurn().then(() => Date.now());
    signal?.throwIfAborted();
  };
  try {
    signal?.throwIfAborted();
    input = source.open(signal);
    for await (const opened of openInput(input, request, { platform, pause })) {
      if (!("file" in opened) || !read) {
        yield opened;
        continue;
      }
      try {
        const { file, batches } = read(opened.file, opened.answerInputs ?? []);
        yield { file };
        let isEmpty = true;
        for await (const batch of batches) {
          isEmpty = false;
          yield { batch, of: file, bytes: input.progress() };
          await pause();
        }
        if (isEmpty) throw new GridcheckError("no-boards", "no records: every line was skipped");
      } catch (error) {
        yield failed(opened.file.name, error);
      }
    }
  } catch (error) {
    yield failed(source.name, error);
  } finally {
    input?.close();
  }
}

/** For an input that a run cannot do without. */
export function fatal(name: string, { code, message }: GridcheckError): GridcheckError {
  return new GridcheckError(code, `${name}: ${message}`);
}
