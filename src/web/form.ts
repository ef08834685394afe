// The form's controls are named for the library's options.
import type { CheckOptions } from "../options/types.js";

const NUMBERS = new Set(["offset", "base"]);
const SIZES = new Set(["size", "box"]);

function valueOf(name: string, text: string): unknown {
  if (NUMBERS.has(name)) return Number(text);
  if (SIZES.has(name) && text !== "any") return text.includes("x") ? text.split("x").map(Number) : Number(text);
  return text;
}

export function optionsIn(form: HTMLFormElement): CheckOptions {
  const options: Record<string, unknown> = {};
  for (const { name, type, value, checked } of form.querySelectorAll<HTMLInputElement>("input[name]:enabled")) {
    if (type === "checkbox" || type === "radio" ? !checked : value.trim() === "") continue;
    if (name === "variants") options[name] = [...((options[name] as string[] | undefined) ?? []), value];
    else options[name] = type === "checkbox" && value === "on" ? true : valueOf(name, value.trim());
  }
  return { ...options, distinct: Boolean(options.distinct ?? options.symmetry) } as CheckOptions;
}

/** A disabled fieldset keeps the other kind's controls out of the options. */
export function showKind(form: HTMLFormElement): void {
  const { kind } = optionsIn(form);
  for (const fieldset of form.querySelectorAll<HTMLFieldSetElement>("fieldset[data-kind]")) {
    fieldset.hidden = fieldset.disabled = fieldset.dataset.kind !== kind;
  }
}
