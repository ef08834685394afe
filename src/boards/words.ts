// Small pieces of English that messages share.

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
  return text.length > 40 ? `${text.slice(0, 37)}...` : text;
}

/** JSON for values that may hold the big integers of a binary file. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, each: unknown) => (typeof each === "bigint" ? Number(each) : each));
}

const MOST_LISTED = 20;

export function listed(names: readonly string[]): string {
  return names.slice(0, MOST_LISTED).join(", ") + (names.length > MOST_LISTED ? ", ..." : "");
}
