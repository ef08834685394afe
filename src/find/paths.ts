// A path whose squares are runs of text: one a line, many a line, or "from" and "to" of each move.
import { numberOf } from "../puzzles/tokens.js";
import { SMALLEST_TOUR } from "../puzzles/tour/entries.js";
import type { Finder } from "./finder.js";
import { LONGEST_GAP, type Run, type Runs, strengthOf } from "./runs.js";

type Square = NonNullable<Run["square"]>;

interface Visit {
  index: number;
  square: Square;
  step: number | undefined;
  startsLine: boolean;
  /** To the square before, as in a8b6. */
  isGlued: boolean;
  /** The strength of the gap before it. */
  before: number;
}

/** The gaps between so many squares show what is usual in a path. The first may follow a caption's square. */
const SEVERAL = 3;
/** A path that has covered this share of the board that it spans is over when it starts to repeat itself. */
const MIN_COVERED = 0.9;
/** Words on a square's own line part it from the last less than any line between them. */
const PROSE = 0.5;

/** Two numbers are a row and a column, and a third before them is the step. */
export function squareIn({ square, cells, step }: Run): Pick<Visit, "square" | "step"> | undefined {
  if (square) return { square, step };
  const numbers = Array.from(cells);
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every((cell) => Number.isInteger(numberOf(cell))))
    return undefined;
  return { square: numbers.slice(-2), step: numbers.length === 3 ? numberOf(numbers[0]) : step };
}

/** Squares in the first one's notation, for as long as nothing else comes between them. */
function* visitsFrom(runs: Runs, from: number): Generator<Visit, void> {
  let [first, end, starts, strength] = [undefined as Visit | undefined, runs.at(from)!.start, false, 0];
  for (let index = from, run; (run = runs.at(index)) && run.start - end <= LONGEST_GAP; index++) {
    const { gap } = run;
    const found = squareIn(run);
    starts ||= gap.hasLineEnd;
    strength = Math.max(strength, strengthOf({ ...gap, closers: gap.closers + 1 }) + Number(gap.hasProse) * PROSE);
    // A line may name its square in two ways.
    const isOtherWay = found && typeof found.square !== typeof (first ?? found).square;
    if (!found || (isOtherWay && gap.hasLineEnd)) return;
    if (isOtherWay) continue;
    const visit = {
      ...found,
      index,
      startsLine: starts,
      isGlued: first !== undefined && run.start === end,
      before: strength,
    };
    yield visit;
    [first, end, starts, strength] = [first ?? visit, run.end, false, 0];
  }
}

class Route {
  readonly visits: Visit[] = [];
  readonly #seen = new Set<string>();
  readonly #axes = [new Set<string>(), new Set<string>()] as const;
  #usualGap = 0;
  #steps: number[] = [];
  #inLine = 0;

  has(visit: Visit | undefined): boolean {
    return visit !== undefined && this.#seen.has(String(visit.square));
  }

  /** Whether this square belongs to the next path, given those after it. */
  endsBefore(visit: Visit, following: (depth: number) => Visit | undefined): boolean {
    const [earlier, last] = this.#steps;
    if (visit.step !== undefined && last === earlier! + 1 && this.visits.length >= SEVERAL) {
      if (visit.step === last + 1 && this.#inLine < SEVERAL) return false;
      if (visit.step < last) return true;
    }
    if (
      this.visits.length >= SEVERAL &&
      visit.before > this.#usualGap + (visit.startsLine && this.#inLine < SEVERAL ? PROSE : 0)
    )
      return true;
    // Squares in captions, above a line that lists many.
    const isCaption = this.visits.length > 0 && this.#inLine < SEVERAL && visit.startsLine && visit.before > 0;
    if (isCaption && [1, 2, 3].every((depth) => following(depth)?.startsLine === false)) return true;
    const isCovered = this.#seen.size >= this.#axes[0].size * this.#axes[1].size * MIN_COVERED;
    if (
      !visit.startsLine ||
      !isCovered ||
      this.visits.length < SMALLEST_TOUR ||
      !this.has(visit) ||
      this.#isRestated(visit)
    )
      return false;
    const next = following(1);
    const returns =
      String(visit.square) === String(this.visits[0]!.square) &&
      next !== undefined &&
      (next.before > visit.before || String(next.square) === String(visit.square));
    return this.has(next) && !returns;
  }

  /** A caption names the start, or each move the square that it leaves. */
  #isRestated(visit: Visit): boolean {
    const last = this.visits.at(-1);
    const isSame = String(visit.square) === String(last?.square);
    const isCaptioned = this.visits.length === 1 && (visit.before > 0 || visit.startsLine);
    return isSame && (isCaptioned || (visit.startsLine && this.#inLine === 2) || (last!.isGlued && !visit.isGlued));
  }

  add(visit: Visit): void {
    const isRestated = this.#isRestated(visit);
    this.#inLine = visit.startsLine ? 1 : this.#inLine + 1;
    if (visit.step !== undefined) this.#steps = [...this.#steps.slice(-1), visit.step];
    if (this.visits.length > 1) this.#usualGap = Math.max(this.#usualGap, visit.before);
    if (isRestated) return;
    const { square } = visit;
    this.visits.push(visit);
    this.#seen.add(String(square));
    this.#axes[0].add(square[0]!);
    this.#axes[1].add(String(square.slice(1)));
  }
}

/** The squares from the run at `from` on that make one path, and its last run. */
export function pathAt(runs: Runs, from: number, finder: Finder): { value: Square[]; last: number } | undefined {
  const source = visitsFrom(runs, from);
  const ahead: Visit[] = [];
  const peek = (depth: number): Visit | undefined => {
    for (let next; ahead.length <= depth && (next = source.next().value);) ahead.push(next);
    return ahead[depth];
  };
  const path = new Route();
  let last = from;
  for (let visit; (visit = peek(0)) && !path.endsBefore(visit, peek); last = ahead.shift()!.index) path.add(visit);
  const { visits } = path;
  if (visits.length === 0) return undefined;
  const isEcho = (run: Run | undefined): boolean =>
    run?.gap.hasLineEnd === false && typeof (squareIn(run) ?? visits[0]!).square !== typeof visits[0]!.square;
  while (isEcho(runs.at(last + 1))) last++;
  const value = visits.map(({ square }) => square);
  const isWhole = (squares: Square[]): boolean => {
    const seen = finder.unsized.classify(squares);
    return seen?.likeness === "whole" && seen.shape !== undefined && squares.length >= SMALLEST_TOUR;
  };
  // A caption's own pair of numbers, such as the board's size.
  const isCaptioned = visits.length > SEVERAL && (visits[1]!.startsLine || visits[1]!.before > visits[2]!.before);
  return {
    value: isCaptioned && !isWhole(value) && isWhole(value.slice(1)) ? value.slice(1) : value,
    last,
  };
}
