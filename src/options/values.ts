// The types of option values: how a flag's text becomes one, and how a caller's is checked.
import { ratingRange } from "../core/difficulty.js";
import { oneOf, refuse, wholeNumber } from "../core/validate.js";

export interface ValueType {
  /** As help shows it. */
  syntax: string;
  choices?: readonly string[];
  /** Whether the flag may be given again, which makes a list. */
  repeats?: boolean;
  /** Throws a reason. Without it, the value is the text. */
  parse?: (text: string) => unknown;
  /** Absent where the value is checked as it is used, against a board's size. */
  check?: (name: string, value: unknown) => unknown;
}

function parseInteger(text: string): number {
  return /^-?\d[\d_]*(?:e\d+)?$/.test(text) ? Number(text.replaceAll("_", "")) : refuse("Give a whole number.");
}

function parseShape(text: string, wanted = "rows and columns, such as 2x3"): [number, number] {
  const [, rows, columns] = /^(\d+) *[x\u00d7] *(\d+)$/i.exec(text) ?? refuse(`Give ${wanted}.`);
  return [Number(rows), Number(columns)];
}

export function integer(syntax = "N", least = 0, most?: number): ValueType {
  return { syntax, parse: parseInteger, check: (name, value) => wholeNumber(name, value, least, most) };
}

export const limit: ValueType = {
  ...integer(),
  check: (name, value) => value === Infinity || wholeNumber(name, value, 1),
};

export function choice(syntax: string, choices: readonly string[]): ValueType {
  return { syntax, choices, check: (name, value) => oneOf(name, value, choices) };
}

/** One value, or a list of them. */
export function repeatable(type: ValueType): ValueType {
  return { ...type, repeats: true, check: (name, value) => [value].flat().map((each) => type.check?.(name, each)) };
}

export const box: ValueType = { syntax: "RxC", parse: parseShape };

export const size: ValueType = {
  syntax: "N|RxC|any",
  parse: (text) =>
    text === "any"
      ? text
      : /^\d+$/.test(text)
        ? Number(text)
        : parseShape(text, "a side, rows and columns such as 5x8, or any"),
};

export const share: ValueType = {
  syntax: "rate",
  parse: (text) =>
    text.trim() === "" || Number.isNaN(Number(text)) ? refuse("Give a number from 0 to 1.") : Number(text),
};

export function commaList(choices: readonly string[]): ValueType {
  return { syntax: "list", choices, repeats: true, parse: (text) => text.split(",").map((name) => name.trim()) };
}

export const file: ValueType = {
  syntax: "file",
  parse: (text) =>
    text.startsWith("--") ? refuse(`Give a file's name. One that starts with -- is written ./${text}`) : text,
  check: (name, value) => typeof value === "string" || refuse(`${name} must be a path`),
};

/** The command takes a file of JSON, and the library the value itself. */
export const jsonFile: ValueType = { ...file, check: undefined };

export const field: ValueType = {
  syntax: "name|N",
  check: (_, value) => typeof value === "string" || wholeNumber("a field's number", value, 1),
};

export const difficulty: ValueType = { syntax: "level|MIN-MAX", check: (_, value) => ratingRange(value) };

export const key: ValueType = {
  syntax: "A,B,C",
  repeats: true,
  check: (name, value) =>
    [value]
      .flat()
      .every(
        (each) => each !== "" && [each].flat().length > 0 && [each].flat().every((part) => typeof part === "string"),
      ) || refuse(`a ${name} must be the names of columns`),
};

export const alphabet: ValueType = {
  syntax: "chars",
  check(_, value) {
    if (typeof value !== "string" || !/^[!-~]+$/.test(value) || /[,;:|"'()[\]{}]/.test(value))
      refuse("the alphabet must be printable ASCII characters, without spaces, quotes, brackets or , ; : |");
    if (new Set(value).size !== value.length) refuse("the alphabet holds a character twice");
  },
};

export const blank: ValueType = {
  syntax: "char",
  check: (_, value) =>
    (typeof value === "string" && /^[^1-9,;:|"'()[\]{}\p{C}]$/u.test(value)) ||
    refuse("the blank must be one character, and not 1 to 9, a quote, a bracket or , ; : |"),
};

export const callback: ValueType = {
  syntax: "function",
  check: (name, value) => typeof value === "function" || refuse(`${name} must be a function`),
};
