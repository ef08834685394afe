// A table's columns, each with a box to tick. They stand above the report, and so stay in place whatever that says.
import { tried } from "../core/errors.js";
import { groupBy } from "../core/lists.js";
import { choiceFor, columnNamed, foldedName } from "../table/names.js";
import { element, part } from "./dom.js";
import type { Form, Settings } from "./form.js";
import type { Headings } from "./protocol.js";

export class ColumnPicker {
  readonly #form: Form;
  readonly #pick: (settings: Settings, isWhole: boolean) => void;
  #headings: Headings | undefined;
  #boxes: HTMLInputElement[] = [];

  /** `isWhole` is false for a key, which may have more columns to come. */
  constructor(form: Form, pick: (settings: Settings, isWhole: boolean) => void) {
    [this.#form, this.#pick] = [form, pick];
  }

  get #isGrid(): boolean {
    return this.#form.read("each").length > 0;
  }

  get #keys(): string[][] {
    return this.#form.read("key").map((key) => key.split(","));
  }

  #columnOf(choice: string): unknown {
    return tried(() => columnNamed(choice, this.#headings!.names));
  }

  /** A column joins the first key, or leaves them all. In a grid, every column that is not ignored is checked. */
  #toggle(column: number, isTicked: boolean): void {
    const choice = choiceFor(column, this.#headings!.names);
    const isOther = (text: string): boolean => this.#columnOf(text) !== column;
    if (this.#isGrid)
      return this.#pick(
        { ignore: [...this.#form.read("ignore").filter(isOther), ...(isTicked ? [] : [choice])] },
        true,
      );
    // A name that this table lacks has no box with which to take it out.
    const isKept = (text: string): boolean => isOther(text) && typeof this.#columnOf(text) === "number";
    const [first = [], ...others] = this.#keys.map((key) => key.filter(isKept));
    this.#pick({ key: [isTicked ? [...first, choice] : first, ...others].map(String).filter(Boolean) }, false);
  }

  #build({ names }: Headings): void {
    this.#boxes = names.map(() => element("input", { type: "checkbox" }));
    const byName = groupBy(names, foldedName);
    const labels = this.#boxes.map((box, column) => {
      box.addEventListener("change", () => this.#toggle(column, box.checked));
      const name = names[column]!;
      const isShared = byName.get(foldedName(name))!.length > 1;
      return element("label", {}, box, isShared ? ` ${name} (column ${column + 1})` : ` ${name}`);
    });
    part("column-list").replaceChildren(...labels);
  }

  /** With no headings, it is hidden. */
  show(headings?: Headings): void {
    if (headings && JSON.stringify(headings) !== JSON.stringify(this.#headings)) this.#build(headings);
    this.#headings = headings;
    part("columns").hidden = !headings;
    this.update();
  }

  /** Ticks the boxes as the form has them. */
  update(): void {
    const [headings, isGrid] = [this.#headings, this.#isGrid];
    if (!headings) return;
    const named = (isGrid ? this.#form.read("ignore") : this.#keys.flat()).map((choice) => this.#columnOf(choice));
    this.#boxes.forEach((box, column) => {
      box.disabled = isGrid && headings.labels.includes(column);
      box.checked = !box.disabled && named.includes(column) !== isGrid;
    });
    part("columns-help").textContent = isGrid
      ? "The ticked columns are checked."
      : "Tick the columns of the key. No two rows may agree in all of them.";
    part("check-key").hidden = isGrid;
  }
}
