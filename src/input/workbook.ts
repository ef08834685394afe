// An Excel workbook's sheets, as CSV with a row for each of theirs. Import this lazily: its libraries take time to load.
import { stringify } from "#csv-stringify";
import readWorkbook from "read-excel-file/universal";
import { asGridcheckError, GridcheckError } from "../boards/errors.js";
import { type Entry, fileSource, type Folder } from "./source.js";
import { concat, inMemory, readSlice, type Seekable } from "./stream.js";

/** Whether a merged cell gives its value to the others in its range, each way. "refuse" is for rules that need both. */
export type SheetOptions = Record<"down" | "across", boolean | "refuse">;

/** The library holds a whole workbook in memory, at several times its unpacked size. */
const MOST_UNPACKED_BYTES = 256 << 20;

/** Reading each part through also tests its checksum, which the library does not. */
async function partsOf({ entries }: Folder): Promise<Map<string, string>> {
  const parts = new Map<string, string>();
  let bytes = 0;
  for (const entry of entries) {
    const chunks: Uint8Array[] = [];
    for await (const chunk of entry.open().stream.chunks()) {
      if ((bytes += chunk.length) > MOST_UNPACKED_BYTES)
        throw new GridcheckError("past-limit", "the workbook unpacks to more than 256 MiB: save it as CSV");
      chunks.push(chunk);
    }
    if (/\.(?:xml|rels)$/.test(entry.path)) parts.set(entry.path, new TextDecoder().decode(concat(chunks)));
  }
  return parts;
}

function tagsIn(xml: string | undefined, tag: string): Record<string, string>[] {
  return Array.from((xml ?? "").matchAll(new RegExp(`<(?:\\w+:)?${tag}\\s[^>]*>`, "g")), ([text]) =>
    Object.fromEntries(Array.from(text.matchAll(/(\w+)=["']([^"]*)["']/g), ([, name, value]) => [name!, value!])),
  );
}

/** For each sheet in turn, its merged ranges. The library does not report them. */
function mergedRanges(parts: ReadonlyMap<string, string>): string[][] {
  const relations = tagsIn(parts.get("xl/_rels/workbook.xml.rels"), "Relationship");
  return tagsIn(parts.get("xl/workbook.xml"), "sheet")
    .map(({ id }) => relations.find(({ Id }) => Id === id)!)
    .filter(({ Type }) => Type!.endsWith("/worksheet"))
    .map(({ Target }) => tagsIn(parts.get(`xl/${Target!.replace(/^\/xl\//, "")}`), "mergeCell").map(({ ref }) => ref!));
}

function placeOf(cell: string): [row: number, column: number] {
  const letters = Array.from(cell.replace(/\d+$/, ""));
  return [
    Number(cell.slice(letters.length)) - 1,
    letters.reduce((number, letter) => number * 26 + parseInt(letter, 36) - 9, 0) - 1,
  ];
}

function fill(rows: unknown[][], range: string, options: SheetOptions): void {
  const [[top, left], [bottom, right]] = [placeOf(range.split(":")[0]!), placeOf(range.split(":").at(-1)!)];
  const value = rows[top]?.[left] ?? null;
  // What spans a whole row is a title or a break, and the first column holds labels.
  const isBooking = value !== null && rows[top]!.slice(0, left).some((cell) => cell !== null);
  const [down, across] = [bottom > top && value !== null && options.down, right > left && isBooking && options.across];
  if ((down === "refuse" && left > 0) || across === "refuse")
    throw new GridcheckError(
      "ambiguous",
      `the merged cell ${range} is one booking under one rule and several under another: check by one at a time`,
    );
  for (const row of rows.slice(top, down ? bottom + 1 : top + 1)) row.fill(value, left, across ? right + 1 : left + 1);
}

/** A time of day is stored as a moment of the calendar's first day. */
function dateText(date: Date): string {
  const [day, time] = new Date(Math.round(date.getTime() / 1000) * 1000)
    .toISOString()
    .replace(/(?::00)?\.000Z$/, "")
    .split("T");
  return date.getUTCFullYear() < 1900 ? time! : time === "00:00" ? day! : `${day} ${time}`;
}

/** Those that are not empty. */
export async function sheetsOf(name: string, file: Seekable, archive: Folder, options: SheetOptions): Promise<Entry[]> {
  try {
    const merged = mergedRanges(await partsOf(archive));
    const sheets = await readWorkbook((await readSlice(file, 0, file.size)).buffer);
    return sheets.flatMap(({ sheet, data }, at) => {
      for (const range of merged[at]!) fill(data, range, options);
      // A split is written from this text, so no cell may turn into a formula.
      const text = stringify(data, {
        escape_formulas: true,
        quoted_match: /[;\t|\r]/,
        cast: { date: dateText, boolean: String },
      });
      const csv = inMemory(new TextEncoder().encode(text));
      return data.length === 0 ? [] : [{ ...fileSource(`${name}/${sheet}`, csv.size, () => csv), path: sheet }];
    });
  } catch (error) {
    throw asGridcheckError(error, "damaged", "the workbook cannot be read");
  }
}
