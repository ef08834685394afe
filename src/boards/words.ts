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
  if (text.length <= 40) return text;
  // A quotation that the cut left open is closed, so that what follows is not taken for part of it.
  const start = text.slice(0, 37).replace(/\\+$/, "");
  return `${start}...${start.replace(/\\.|[^"]/g, "").length % 2 === 1 ? '"' : ""}`;
}

/** JSON for values that may hold the big integers of a binary file. */
export function toJson(value: unknown): string {
  let hasMarks = false;
  // JSON.stringify writes no big integer, so each goes through as marked text.
  const json = JSON.stringify(value ?? null, (_key, each: unknown) => {
    if (typeof each !== "bigint") return each;
    if (Number.isSafeInteger(Number(each))) return Number(each);
    hasMarks = true;
    return `\0${each}\0`;
  });
  return hasMarks ? json.replace(/"\\u0000(-?\d+)\\u0000"/g, "$1") : json;
}

const MOST_LISTED = 20;

export function listed(names: readonly string[]): string {
  return names.slice(0, MOST_LISTED).join(", ") + (names.length > MOST_LISTED ? ", ..." : "");
}
