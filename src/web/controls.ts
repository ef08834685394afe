// An option's control, made from its row in the options table.
import { refuse } from "../core/validate.js";
import { optionRows, parseOption } from "../options/table.js";
import { blank, jsonFile } from "../options/values.js";
import { element } from "./dom.js";
import { choiceLabel } from "./wording.js";

/** What a ticked switch holds. */
export const ON = "on";

export interface Control {
  element: HTMLElement;
  /** As typed: none if the option is not set, and several if it repeats. */
  read(): string[];
  write(texts: readonly string[]): void;
}

function ticks(
  name: string,
  type: "checkbox" | "radio",
  labels: [value: string, label: string][],
  title = "",
): Control {
  const boxes = labels.map(([value]) => element("input", { type, name, value }));
  const each = labels.map(([, label], at) => element("label", { title }, boxes[at]!, ` ${label}`));
  return {
    element: element("div", { className: "ticks" }, ...each),
    read: () => boxes.filter(({ checked }) => checked).map(({ value }) => value),
    write: (texts) => boxes.forEach((box) => (box.checked = texts.includes(box.value))),
  };
}

/** `unset` is shown while the control is empty. */
export function controlFor(name: string, unset: string): Control {
  const { type, label = name, help: title } = optionRows.get(name)!;
  if (!type) return ticks(name, "checkbox", [[ON, label]], title);
  const choices = type.choices?.map((choice): [string, string] => [choice, choiceLabel(choice)]);
  if (choices && (type.repeats || name === "kind")) return ticks(name, type.repeats ? "checkbox" : "radio", choices);

  const typed = { name, placeholder: unset, spellcheck: false, autocapitalize: "off" };
  const field = choices
    ? element("select", { name }, new Option(unset, ""), ...choices.map(([value, text]) => new Option(text, value)))
    : type.repeats || type === jsonFile
      ? element("textarea", { ...typed, rows: 1 })
      : element("input", typed);
  field.id = `option-${name}`;
  const caption = element("label", { htmlFor: field.id }, label);
  return {
    element: element("div", { className: "field", title }, caption, field),
    // A space may be the blank.
    read: () =>
      (type.repeats ? field.value.split("\n") : [field.value])
        .map((text) => (type === blank ? text : text.trim()))
        .filter(Boolean),
    write: (texts) => (field.value = texts.join("\n")),
  };
}

/** Rules may also be a link, which the engine unpacks. */
function parseJson(name: string, text: string): unknown {
  if (name === "rules" && !text.startsWith("{")) return text;
  try {
    return JSON.parse(text);
  } catch {
    return refuse("Give it as JSON.");
  }
}

/** Throws a reason. */
export function valueOf(name: string, texts: readonly string[]): unknown {
  const { type } = optionRows.get(name)!;
  if (!type) return true;
  const values = texts.map((text) => (type === jsonFile ? parseJson(name, text) : parseOption(name, text, "value")));
  return type.repeats ? values.flat() : values[0];
}
