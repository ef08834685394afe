// Checks on options, which may come from untyped callers.
import { GridcheckError } from "./errors.js";

export function refuse(reason: string): never {
  throw new GridcheckError("bad-option", reason);
}

export function wholeNumber(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  return refuse(`${name} must be a whole number ${range}, not ${String(value)}`);
}

export function oneOf<const Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === value);
  return choice ?? refuse(`${name} must be one of ${choices.join(", ")}, not ${String(value)}`);
}

/** A typed array whose buffer was transferred, or has shrunk past it, would pass for an empty one. */
export function attached<View extends Uint8Array | Int32Array>(view: View): View {
  try {
    view.at(0);
  } catch (cause) {
    throw new GridcheckError("bad-array", "the array is detached: its buffer was transferred or shrunk", { cause });
  }
  return view;
}
