const MIN_NUMBERED_COLUMNS = 4;

/** Columns such as c0 to c80, or move_1 to move_64: neighbours whose names differ only in their numbers, in that order. */
export function numberedColumns(names: readonly string[]): { stem: string; columns: number[] }[] {
  const runs: { stem: string; columns: number[] }[] = [];
  names.forEach((name, at) => {
    if (!/^\d+$|^[a-z_].*\d/i.test(name)) return;
    const stem = name.replace(/\d+/g, "").replace(/[_ .-]+$/, "");
    const last = runs.at(-1);
    if (last?.stem === stem && last.columns.at(-1) === at - 1) last.columns.push(at);
    else runs.push({ stem, columns: [at] });
  });
  const ranks = names.map((name) =>
    (name.match(/\d+/g) ?? []).reduce((rank, digits) => rank * 1e7 + Number(digits), 0),
  );
  return runs
    .filter(({ columns }) => columns.length >= MIN_NUMBERED_COLUMNS)
    .map(({ stem, columns }) => ({ stem, columns: columns.toSorted((a, b) => ranks[a]! - ranks[b]!) }));
}
