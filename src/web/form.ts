// The rules and the reading options: their layout, and what is set.
import { messageOf } from "../core/errors.js";
import { boardKindNames, type KindName } from "../core/shape.js";
import { flagOf, optionRows, suits } from "../options/table.js";
import type { CheckOptions } from "../options/types.js";
import { type Control, controlFor, valueOf } from "./controls.js";
import { element, part } from "./dom.js";
import { describeSetting } from "./wording.js";

/** Options by name, as typed. An empty list unsets one. */
export type Settings = Readonly<Record<string, readonly string[]>>;

interface Section {
  title: string;
  /** A panel that starts closed. */
  folds?: boolean;
  /** Each option's name, and what its control says while it is empty. */
  options: Readonly<Record<string, string>>;
}

/** A section on the page. `settings` tells what is set in it while it is closed. */
interface Panel {
  names: string[];
  box: HTMLElement;
  settings: HTMLElement;
}

const DETECTED = "detected";

// prettier-ignore
const SECTIONS: readonly Section[] = [
  { title: "Kind", options: { kind: "" } },
  { title: "Require", options: { complete: "", unique: "", minimal: "", rate: "", closed: "", partial: "" } },
  { title: "Variants", options: { variants: "" } },
  { title: "Repeats", options: { distinct: "", symmetry: "" } },
  { title: "Tours", options: { start: "top-left", form: DETECTED } },
  { title: "No two rows alike", options: { key: "day,period,room" } },
  { title: "No value twice in one", options: { each: "" } },
  { title: "More rules", folds: true, options: {
    difficulty: "hard, or 2.6-3.4", pattern: "any", box: "the squarest", regions: "a character a cell",
    cages: '[{"sum": 3, "cells": [0, 1]}]', groups: "[[0, 10, 20]]", rules: 'a link, or {"antiking": true}', maxGuesses: "1000000",
  } },
  { title: "Scores and groups", folds: true, options: {
    by: "a field, clues or level", reference: "none", keep: "a field a line", extract: "", samples: "",
  } },
  { title: "Size and reading", folds: true, options: {
    size: "9, 5x8 or any", layout: DETECTED, header: DETECTED, fillDown: "a column a line",
    allowEmpty: "a column a line", field: DETECTED, solution: "a field a line",
    regionsField: DETECTED, cagesField: DETECTED, ignore: "a name a line", alphabet: DETECTED,
    blank: DETECTED, offset: "0", base: DETECTED, alternate: "", padZeros: "",
  } },
];

export class Form {
  readonly #controls = new Map<string, Control>();
  readonly #sections: Panel[];

  constructor(form: HTMLElement) {
    this.#sections = SECTIONS.map((section) => this.#build(section));
    form.append(...this.#sections.map(({ box }) => box));
    form.addEventListener("input", () => this.#show());
    this.reset();
  }

  #build({ title, folds, options }: Section): Panel {
    const names = Object.keys(options);
    for (const name of names) this.#controls.set(name, controlFor(name, options[name]!));
    const controls = element(
      "div",
      { className: "controls" },
      ...names.map((name) => this.#controls.get(name)!.element),
    );
    const settings = element("span", { className: "settings" });
    const box = folds
      ? element("details", {}, element("summary", {}, title, settings), controls)
      : element("fieldset", {}, element("legend", {}, title), controls);
    return { names, box, settings };
  }

  get kind(): KindName {
    return this.read("kind")[0] as KindName;
  }

  #suits(name: string, kind = this.kind): boolean {
    return suits(optionRows.get(name)!, kind);
  }

  /** Those that are set, and apply to the kind. */
  #inForce(kind = this.kind, names = [...this.#controls.keys()]): string[] {
    return names.filter((name) => this.#suits(name, kind) && this.read(name).length > 0);
  }

  /** Only the kind's own controls show, and a panel tells what is set in it. */
  #show(): void {
    for (const [name, control] of this.#controls) {
      control.element.hidden = !this.#suits(name);
      control.element.querySelector("[name]")!.ariaInvalid = null;
    }
    for (const { names, box, settings } of this.#sections) {
      box.hidden = !names.some((name) => this.#suits(name));
      const described = this.#inForce(this.kind, names).map((name) =>
        describeSetting({ name, value: this.read(name).join(", ") }),
      );
      settings.replaceChildren(...described.map((text) => element("span", {}, text)));
    }
    part("reset").hidden = this.#inForce().length === 1;
  }

  read(name: string): string[] {
    return this.#controls.get(name)!.read();
  }

  /** The texts of every control. */
  readAll(): Settings {
    return Object.fromEntries(Array.from(this.#controls.keys(), (name) => [name, this.read(name)]));
  }

  set(settings: Settings): void {
    for (const [name, texts] of Object.entries(settings)) this.#controls.get(name)!.write(texts);
    this.#show();
  }

  reset(): void {
    this.set({ ...Object.fromEntries(Array.from(this.#controls.keys(), (name) => [name, []])), kind: ["sudoku"] });
  }

  #open(name: string): HTMLElement {
    const { element: box } = this.#controls.get(name)!;
    box.closest("details")?.setAttribute("open", "");
    return box.querySelector("[name]")!;
  }

  markWrong(name: string): void {
    this.#open(name).ariaInvalid = "true";
  }

  pointTo(name: string): void {
    const field = this.#open(name);
    field.scrollIntoView({ block: "center" });
    field.focus({ preventScroll: true });
  }

  #valueOf(name: string): unknown {
    try {
      return valueOf(name, this.read(name));
    } catch (error) {
      if (this.#suits(name)) this.markWrong(name);
      throw new Error(`${flagOf(name)}: ${messageOf(error)}`, { cause: error });
    }
  }

  /** For each kind whose controls make sense. The boards come in the command's order, and a table only if it is the kind. */
  optionsByKind(): CheckOptions[] {
    const kinds: KindName[] = [...(this.kind === "table" ? [this.kind] : []), ...boardKindNames];
    return kinds.flatMap((kind) => {
      try {
        return this.options(kind);
      } catch {
        return [];
      }
    });
  }

  /** Throws if a control holds what its option cannot take, and shows which. */
  options(kind = this.kind): CheckOptions {
    const options = Object.fromEntries(this.#inForce(kind).map((name) => [name, this.#valueOf(name)]));
    return { ...options, kind, ...(options.symmetry ? { distinct: true } : {}) } as CheckOptions;
  }
}
