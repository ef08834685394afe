// Short chains of one digit's strong links. A link splits the digit's places in a house into two ends, of which one
// must have it. If each link's far end sees the next one's near end, the first end or the last has the digit.
import { countBits, range } from "../../../core/lists.js";
import { type Cell, type House, type HouseKind, pick } from "./geometry.js";
import type { Grid } from "./grid.js";
import { type Look, type Reason, renamed, TENTH } from "./offers.js";
import { cellNames } from "./wording.js";

interface End {
  cells: Cell[];
  /** The digit's places in other houses that see all the cells. */
  seen: Cell[];
}

interface Link {
  house: House;
  cells: Cell[];
  near: End;
  far: End;
}

/** The slots where a house meets another: three runs, and in a box three columns too. */
const RUNS = [0o007, 0o070, 0o700];
const BOX_SEGMENTS = [...RUNS, 0o111, 0o222, 0o444];

/** Each shape is a tenth dearer than the one before. These are their names with two links. */
const SHAPES = ["skyscraper", "two-string-kite", "turbot-crane", "grouped-strong-links"] as const;

function shapeOf(chain: readonly Link[]): (typeof SHAPES)[number] {
  if (chain.some(({ cells }) => cells.length > 2)) return "grouped-strong-links";
  if (chain.some(({ house }) => house.kind === "box")) return "turbot-crane";
  return chain.some(({ house }) => house.kind !== chain[0]!.house.kind) ? "two-string-kite" : "skyscraper";
}

/** The slots that can be an end of a link. */
function partsOf(spots: number, kind: HouseKind): number[] {
  if (countBits(spots) === 2) return [spots & -spots, spots & (spots - 1)];
  return (kind === "box" ? BOX_SEGMENTS : RUNS).map((segment) => spots & segment).filter((part) => part !== spots);
}

/** Each link comes once in each direction. */
function linksIn(grid: Grid, house: House, digit: number): Link[] {
  const spots = grid.spotsOf(house, digit);
  const endAt = (slots: number): End => {
    const cells = pick(house.cells, slots);
    return { cells, seen: grid.placesSeeing(cells, digit).filter((cell) => !house.cells.includes(cell)) };
  };
  const parts = partsOf(spots, house.kind);
  const links: Link[] = [];
  for (const near of parts) {
    for (const far of parts) {
      if ((near | far) !== spots) continue;
      links.push({ house, cells: pick(house.cells, spots), near: endAt(near), far: endAt(far) });
    }
  }
  return links;
}

function canFollow(chain: readonly Link[], link: Link): boolean {
  const { seen } = chain.at(-1)!.far;
  return (
    link.near.cells.every((cell) => seen.includes(cell)) &&
    !chain.some(({ cells }) => cells.some((cell) => link.cells.includes(cell)))
  );
}

function reasonFor(chain: readonly Link[], digit: number): Reason {
  const at = ({ cells }: End): string => cellNames(cells, "or");
  const links = chain.map(({ house, near, far }) => `not in ${at(near)}, then in ${house.name} it is in ${at(far)}`);
  const ends = new Set([...chain[0]!.near.cells, ...chain.at(-1)!.far.cells]);
  return {
    cells: chain.flatMap(({ cells }) => cells),
    text: `if ${digit + 1} is ${links.join(", hence ")}. One of ${cellNames([...ends], "and")} must be ${digit + 1}`,
  };
}

export function strongLinks(length: number): Look {
  return (grid, offers, price) => {
    for (const digit of range(9)) {
      const links = grid.geometry.houses.flatMap((house) => linksIn(grid, house, digit));
      const lengthen = (chain: readonly Link[]): void => {
        if (chain.length < length) {
          for (const link of links) if (canFollow(chain, link)) lengthen([...chain, link]);
          return;
        }
        const victims = chain[0]!.near.seen.filter((cell) => chain.at(-1)!.far.seen.includes(cell));
        if (victims.length === 0) return;
        const shape = shapeOf(chain);
        const asked = price + SHAPES.indexOf(shape) * TENTH;
        offers.add(victims, 1 << digit, length === 2 ? renamed(asked, shape) : asked, () => reasonFor(chain, digit));
      };
      for (const link of links) lengthen([link]);
    }
  };
}
