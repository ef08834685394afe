// Small pieces of English that messages share.
import { toJson } from "./values.js";

/** With thousands separators. `toLocaleString` would load locale data, which takes longer than checking a small file. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A value from an input, cut short. */
export function quote(value: unknown): string {
  const text = typeof value === "number" || typeof value === "bigint" ? String(value) : toJson(value);
  if (text.length <= 40) return text;
  // A quotation that the cut left open is closed, so that what follows is not taken for part of it.
  const start = text.slice(0, 37).replace(/\\+$/, "");
  return `${start}...${start.replace(/\\.|[^"]/g, "").length % 2 === 1 ? '"' : ""}`;
}

/** A name or a value from an input. It gets quotation marks only if it could pass for the message's own advice, or hide that. */
export function asWritten(text: string): string {
  const outsideQuotes = text.replace(/"(?:[^"\\]|\\.)*"/g, "");
  return /"|(?<![\w-])--[a-z]|use gridcheck/.test(outsideQuotes) ? JSON.stringify(text) : text;
}

const MAX_LISTED = 20;

export function listed(names: readonly string[]): string {
  return names.slice(0, MAX_LISTED).map(asWritten).join(", ") + (names.length > MAX_LISTED ? ", ..." : "");
}

/** As a sentence lists them: "a, b and c". */
export function joined(items: readonly (string | number)[], last: "and" | "or"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items.join("");
}
