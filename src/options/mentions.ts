// How a message names options: as the command takes them. The page reads them back, and puts its own words in their place.
import { flagOf, optionRows } from "./table.js";

/** These stand for a value that the user must supply. */
const PLACEHOLDER = /^(?:N|NAME|NAMES|RxC|FILE)$/;
const BARE_WORD = /[\w+\-./\P{ASCII}]+/u.source;
const WHOLE_WORD = new RegExp(`^${BARE_WORD}$`, "u");

function forShell(word: string): string {
  return WHOLE_WORD.test(word) && !PLACEHOLDER.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Options as they would be typed. */
export function asFlags(options: object): string {
  return Object.entries(options)
    .map(([name, value]) => (value === true ? flagOf(name) : `${flagOf(name)} ${forShell([value].flat().join("x"))}`))
    .join(" ");
}

export interface Mention {
  name: string;
  /** Absent for a switch, and where the user must supply it. */
  value?: string;
  /** The advice is to do without it. */
  isLeftOut?: boolean;
}

/** The text that follows a flag, without the value that it starts with. */
function valueIn(text: string, name: string): [value: string | undefined, rest: string] {
  const { type } = optionRows.get(name)!;
  const [taken = "", quoted, bare] = new RegExp(`^ (?:'((?:[^']|'\\\\'')*)'|(${BARE_WORD}))`, "u").exec(text) ?? [];
  if (!type || (type.choices && !type.choices.includes(bare!))) return [undefined, text];
  return [quoted?.replaceAll(`'\\''`, "'") ?? (PLACEHOLDER.test(bare!) ? undefined : bare), text.slice(taken.length)];
}

/** A message in parts: plain text, and runs of the options that have a label. Quoted text is the user's. */
export function splitMentions(message: string): (string | Mention[])[] {
  const pattern = /"(?:[^"\\]|\\.)*"|(?<![\w-])(leave out )?(--[a-z-]+)|(?<=use )gridcheck (\w+)/g;
  for (const { 0: whole, 1: leftOut, 2: flag, 3: kind, index } of message.matchAll(pattern)) {
    const name = kind ? "kind" : [...optionRows].find(([each, { label }]) => label && flagOf(each) === flag)?.[0];
    if (!name) continue;
    const after = message.slice(index + whole.length);
    const [value, rest] = kind ? [kind, after] : valueIn(after, name);
    const mention = { name, value, isLeftOut: leftOut !== undefined };
    const [between, next, ...later] = splitMentions(rest);
    return between === " " && Array.isArray(next)
      ? [message.slice(0, index), [mention, ...next], ...later]
      : [message.slice(0, index), [mention], between!, ...(next ? [next, ...later] : [])];
  }
  return [message];
}
