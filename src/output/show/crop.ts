// The part of a large board that is shown.
import { range } from "../../core/lists.js";
import type { Axes, Picture } from "../../puzzles/picture.js";

/** A side of up to `whole` cells is shown in full. Of a longer one, `window` cells are. */
export interface Room {
  whole: number;
  window: number;
}

const DESK: Room = { whole: 25, window: 12 };
export const PHONE: Room = { whole: 10, window: 10 };

function around(length: number, centre: number, count: number): number[] {
  const first = Math.max(0, Math.min(length - count, Math.ceil(centre - count / 2)));
  return range(count).map((at) => first + at);
}

/** One stretch that holds the first two marked places, or else one about each. */
function shownOf(all: number[], marked: readonly number[], { whole, window }: Room): number[] {
  if (all.length <= whole) return all;
  const [low = 0, high = low] = marked.slice(0, 2).sort((a, b) => a - b);
  return high - low < window
    ? around(all.length, (low + high) / 2, window)
    : [low, high].flatMap((centre) => around(all.length, centre, window / 2));
}

/** Whether rows or columns were left out before this one. */
export function followsGap(shown: readonly number[], at: number): boolean {
  return at > 0 && shown[at] !== shown[at - 1]! + 1;
}

function stretchesIn(shown: readonly number[], nameOf: Axes["row"]): string {
  const starts = shown.filter((_, at) => at === 0 || followsGap(shown, at));
  const ends = shown.filter((_, at) => followsGap(shown, at + 1));
  return starts.map((start, at) => `${nameOf(start)} to ${nameOf(ends[at]!)}`).join(" and ");
}

export function cropped(picture: Picture, room = DESK): Picture {
  const { width, axes, caption } = picture;
  const marked = [...picture.guilty];
  const rows = shownOf(
    picture.rows,
    marked.map((cell) => Math.floor(cell / width)),
    room,
  );
  const columns = shownOf(
    picture.columns,
    marked.map((cell) => cell % width),
    room,
  );
  if (rows === picture.rows && columns === picture.columns) return picture;
  const extent = `rows ${stretchesIn(rows, axes.row)}, columns ${stretchesIn(columns, axes.column)}`;
  return { ...picture, rows, columns, caption: caption ? `${caption}, ${extent}` : extent };
}
