// The drawn findings, with a filter by code and a button for more.
import { formatCount } from "../core/words.js";
import { type Card, galleryHeading, someOfEach } from "../output/show/gallery.js";
import type { Summary } from "../run/summary.js";
import { button, element } from "./dom.js";

const CARDS_A_STEP = 24;

/** `prepare` gets the cards each time that they are laid out. */
export function gallery(
  { records, valid, codes }: Summary,
  cards: readonly Card[],
  prepare: (list: HTMLElement) => void,
): HTMLElement[] {
  if (cards.length === 0) return [];
  const heading = element("h2", { className: "heading" });
  const list = element("div", { className: "cards" });
  const rest = element("p", { className: "faint" }, "Download the findings to see the rest.");
  const groups = [
    { label: "All", total: records - valid, cards },
    ...Object.entries(codes).map(([label, total]) => ({
      label,
      total,
      cards: cards.filter(({ code }) => code === label),
    })),
  ];
  let [chosen, shown] = [0, [] as Card[]];

  const show = (group: number, earlier: Card[]): void => {
    const { total, cards: held } = groups[(chosen = group)]!;
    // More cards go below those that have been read.
    const added = someOfEach(held, earlier.length + CARDS_A_STEP).filter((card) => !earlier.includes(card));
    shown = [...earlier, ...added];
    // The cards escape everything that came from the file.
    const fresh = element("div", { innerHTML: added.map(({ html }) => html).join("") });
    prepare(fresh);
    if (earlier.length === 0) list.replaceChildren();
    list.append(...fresh.children);
    heading.textContent = galleryHeading(shown, total);
    more.hidden = shown.length === held.length;
    rest.hidden = !more.hidden || shown.length === total;
    filters.forEach((filter, at) => (filter.ariaPressed = String(at === chosen)));
  };
  const more = button("Show more", () => showMore(), { className: "more" });
  const showMore = (): void => {
    const next = shown.length;
    show(chosen, shown);
    // The button may be gone, and reading goes on from the first new card.
    Object.assign(list.children[next] as HTMLElement, { tabIndex: -1 }).focus({ preventScroll: true });
  };
  const filters = groups.map(({ label, total }, at) => button(`${label} (${formatCount(total)})`, () => show(at, [])));
  const filter = element(
    "div",
    { className: "row filter", role: "group", ariaLabel: "Show findings by code" },
    ...filters,
  );
  filter.hidden = groups.length <= 2;
  show(0, []);
  return [heading, filter, list, more, rest];
}
