/** Lets timers, signals and messages from other threads through. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => (typeof setImmediate === "function" ? setImmediate(resolve) : setTimeout(resolve)));
}

/** Work under way. A bare promise would be unwrapped on its way out of a generator. */
export interface Started<Result> {
  result: Result | Promise<Result>;
}

/** Bounds memory when one job is slow and those after it are not. */
const PENDING_PER_THREAD = 6;

/** Yields results in the order their work was started, each as soon as it can, while more work keeps starting. */
export async function* inOrder<Result>(
  work: AsyncIterator<Started<Result>>,
  threads: () => number,
): AsyncGenerator<Result> {
  const pending: { result: Promise<Result>; settled: Promise<void>; isSettled: boolean }[] = [];
  const track = (result: Promise<Result>): void => {
    const settle = (): void => void (entry.isSettled = true);
    const entry = { result, settled: result.then(settle, settle), isSettled: false };
    pending.push(entry);
  };
  let isOver = false;
  let starting: Promise<void> | undefined;
  const startNext = async (): Promise<void> => {
    const next = work.next();
    // A failure to start takes its place in the order too.
    await next.then(
      (step) => (step.done ? (isOver = true) : track(Promise.resolve(step.value.result))),
      () => ((isOver = true), track(next as Promise<never>)),
    );
    await nextTurn();
    starting = undefined;
  };
  for (;;) {
    const [first] = pending;
    if (first && (first.isSettled || isOver || pending.length >= PENDING_PER_THREAD * threads()))
      yield await pending.shift()!.result;
    else if (isOver) return;
    else await Promise.race([(starting ??= startNext()), ...(first ? [first.settled] : [])]);
  }
}
