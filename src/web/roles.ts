// The fields of what was read, each with a role that can be changed, and the one to group by.
import { asChoice } from "../core/fields.js";
import type { Role } from "../detect/plan.js";
import { optionRows, suits } from "../options/table.js";
import { meaningOf } from "../puzzles/sudoku/rule-fields/field-kinds.js";
import type { Summary } from "../run/summary.js";
import { element } from "./dom.js";
import type { Form, Settings } from "./form.js";

/** Rules go by their fields' names, so no option gives that role. A key is a table's. */
type Chosen = Exclude<Role, "rules" | "key">;

/** Each role's name on the page, and the option that gives it. */
const ROLES: Readonly<Record<Chosen, { label: string; option: string }>> = {
  board: { label: "The board", option: "field" },
  solution: { label: "A solution", option: "solution" },
  reference: { label: "The reference", option: "reference" },
  regions: { label: "Jigsaw map", option: "regionsField" },
  cages: { label: "Killer cages", option: "cagesField" },
  ignored: { label: "Ignored", option: "ignore" },
};

function menu(id: string, label: string, choices: HTMLOptionElement[], pick: (value: string) => void): HTMLElement {
  const select = element("select", { id }, ...choices);
  select.addEventListener("change", () => pick(select.value));
  return element("div", { className: "field" }, element("label", { htmlFor: id, title: label }, label), select);
}

/** What is known of one input's fields. */
export class Roles {
  readonly #form: Form;
  /** In the order in which they first came. Where files give a name different roles, the first counts. */
  readonly #current = new Map<string, Role>();
  /** What each is when no option names it. */
  readonly #detected = new Map<string, Role>();

  constructor(form: Form) {
    this.#form = form;
  }

  get #offered(): Chosen[] {
    return (Object.keys(ROLES) as Chosen[]).filter((role) =>
      suits(optionRows.get(ROLES[role].option)!, this.#form.kind),
    );
  }

  #isNamed(name: string): boolean {
    return this.#offered.some((role) => this.#form.read(ROLES[role].option).includes(asChoice(name)));
  }

  clear(): void {
    this.#current.clear();
    this.#detected.clear();
  }

  /** If a role led to an error, the fields stay, so that it can be changed again. */
  take({ inputs, errors }: Summary): void {
    const fields = inputs.flatMap((input) => input.fields);
    const seen = new Map(fields.toReversed().map(({ name, role }) => [name, role]));
    for (const name of this.#current.keys()) if (errors.length === 0 && !seen.has(name)) this.#current.delete(name);
    for (const { name } of fields) {
      this.#current.set(name, seen.get(name)!);
      if (!this.#detected.has(name) && !this.#isNamed(name)) this.#detected.set(name, seen.get(name)!);
    }
  }

  /** An option's texts with one more. To name a solution would drop those that were detected, so they are named too. */
  withValueAdded(option: string, text: string): string[] {
    if (!optionRows.get(option)!.type?.repeats || (option === "solution" && text === "none")) return [text];
    const solutions = [...this.#current].filter(([, role]) => role === "solution").map(([name]) => asChoice(name));
    return [...new Set([...(option === "solution" ? solutions : this.#form.read(option)), text])];
  }

  /** Every file must have a field that is named, so one that goes back to its detected role is not named at all. */
  #settingsFor(name: string, role: Role): Settings {
    const choice = asChoice(name);
    const options = this.#offered.map((each) => ROLES[each].option);
    const without = Object.fromEntries(
      options.map((each) => [each, this.#form.read(each).filter((text) => text !== choice)]),
    );
    const option = ROLES[role as Chosen]?.option;
    if (!option) return without;
    const named = { ...without, [option]: this.withValueAdded(option, choice) };
    // A field that has been named from the start may well have this role by itself.
    const isDetected = this.#detected.has(name) ? this.#detected.get(name) === role : role !== "ignored";
    if (!isDetected) return named;
    if (role === "ignored" || without[option]!.length === 0) return without;
    const usual = [...this.#detected].filter(([, own]) => own === role).map(([each]) => asChoice(each));
    return String(named[option]!.toSorted()) === String(usual.toSorted()) ? { ...without, [option]: [] } : named;
  }

  #roleMenu(name: string, role: Role, change: (settings: Settings) => void): HTMLElement {
    const choices = this.#offered.map((each) => new Option(ROLES[each].label, each, false, each === role));
    if (this.#form.kind === "sudoku" && (role === "rules" || meaningOf(name)))
      choices.unshift(new Option("A rule", "rules", false, role === "rules"));
    return menu(`role-${encodeURIComponent(name)}`, name, choices, (picked) => {
      const settings = this.#settingsFor(name, picked as Role);
      this.#current.set(name, picked as Role);
      change(settings);
    });
  }

  #groupMenu(change: (settings: Settings) => void): HTMLElement {
    const own = [...this.#current].filter(([, role]) => role === "ignored").map(([name]) => name);
    const [by = ""] = this.#form.read("by");
    const names = [
      ...new Set([...own.map(asChoice), ...(this.#form.kind === "sudoku" ? ["clues", "level"] : []), by, ""]),
    ];
    const choices = names.map((name) => new Option(name || "Nothing", name, false, name === by));
    return menu("group-menu", "Totals and scores by", choices, (name) => change({ by: name ? [name] : [] }));
  }

  /** Nothing where a record is just a board. */
  card(change: (settings: Settings) => void): HTMLElement[] {
    if (this.#current.size < 2 || this.#form.kind === "table") return [];
    const menus = [...this.#current].map(([name, role]) => this.#roleMenu(name, role, change));
    return [
      element(
        "section",
        { className: "card wide", id: "roles" },
        element("h2", {}, "Fields"),
        element("div", { className: "roles" }, ...menus),
        element("div", { className: "roles grouping" }, this.#groupMenu(change)),
      ),
    ];
  }
}
