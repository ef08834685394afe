// Options in the page's words, which come from the options table.
import { type Mention, splitMentions } from "../options/mentions.js";
import { optionRows } from "../options/table.js";
import { button } from "./dom.js";

const CHOICE_LABELS: Readonly<Record<string, string>> = {
  tour: "Knight's tour",
  json: "JSON",
  npy: "NumPy",
};

export function choiceLabel(choice: string): string {
  return CHOICE_LABELS[choice] ?? choice[0]!.toUpperCase() + choice.slice(1);
}

export function describeSetting({ name, value, isLeftOut }: Mention): string {
  const { label = name, type } = optionRows.get(name)!;
  if (isLeftOut) return `Clear ${label}`;
  return value === undefined || !type
    ? label
    : `${label}: ${type.choices?.includes(value) ? choiceLabel(value) : value}`;
}

function describeAll(mentions: readonly Mention[]): string {
  return mentions.map(describeSetting).join(", ");
}

export function inPlainWords(message: string): string {
  return splitMentions(message)
    .map((each) => (typeof each === "string" ? each : `\u201c${describeAll(each)}\u201d`))
    .join("");
}

/** Turns the options that the messages within `root` name into buttons. */
export function offerOptions(root: ParentNode, follow: (mentions: Mention[]) => void): void {
  for (const message of root.querySelectorAll(".message")) {
    const parts = splitMentions(message.textContent).map((each) =>
      typeof each === "string" ? each : button(describeAll(each), () => follow(each), { className: "offer" }),
    );
    message.replaceChildren(...parts);
  }
}
