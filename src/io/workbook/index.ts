// An Excel workbook's sheets. Import this lazily: its libraries take time to load.
// Ready-made readers refuse chart sheets or cells with no address, and turn durations into dates before a caller sees them.
import { getFormatFromId, isValidFormat } from "numfmt";
import { asGridcheckError } from "../../core/errors.js";
import { range } from "../../core/lists.js";
import { quote } from "../../core/words.js";
import { type Entry, fileSource, type Folder, type Input, type Source } from "../source.js";
import { inMemory } from "../stream.js";
import { numberWriter } from "./numbers.js";
import { Parts } from "./parts.js";
import { type Book, readSheet, type SheetOptions, type SheetRows, widthOf } from "./sheet.js";

function isOn(flag: string | undefined): boolean {
  return flag === "1" || flag === "true";
}

async function stringsIn(parts: Parts, path: string | undefined): Promise<string[]> {
  const strings: string[] = [];
  if (path) await parts.parse(path, ({ name, text }) => name === "si" && strings.push(text));
  return strings;
}

/** The number format of each style. */
async function patternsIn(parts: Parts, path: string | undefined): Promise<string[]> {
  const elements = path ? await parts.elementsOf(path) : [];
  const within = (list: string): Record<string, string | undefined>[] =>
    elements.filter(({ parent }) => parent === list).map(({ attributes }) => attributes);
  const own = new Map(within("numFmts").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return within("cellXfs")
    .map(({ numFmtId }) => own.get(numFmtId) ?? getFormatFromId(Number(numFmtId ?? 0)))
    .map((pattern) => (pattern && isValidFormat(pattern) ? pattern : "General"));
}

function sheetSource(name: string, rows: SheetRows): Source<Input> {
  const width = widthOf(rows);
  const rowAt = (row: number): string[] =>
    rows[row] ? range(width).map((column) => rows[row]!.get(column) ?? "") : [];
  const empty = fileSource(name, 0, () => inMemory(new Uint8Array()));
  return { name, open: () => ({ ...empty.open(), sheet: { height: rows.length, rowAt } }) };
}

async function readSheets(name: string, parts: Parts, options: SheetOptions): Promise<Entry[]> {
  const relations = (await parts.elementsOf("xl/_rels/workbook.xml.rels")).map(
    ({ attributes: { Id, Type = "", Target = "" } }) => ({
      id: Id,
      type: Type.slice(Type.lastIndexOf("/") + 1),
      path: decodeURI(new URL(Target, "file:///xl/").pathname).slice(1),
    }),
  );
  const pathOf = (type: string): string | undefined => relations.find((each) => each.type === type)?.path;
  const elements = await parts.elementsOf("xl/workbook.xml");
  const isSet = (flag: string): boolean => elements.some(({ attributes }) => isOn(attributes[flag]));
  const countsFrom1904 = isSet("date1904");
  const book: Book = {
    strings: await stringsIn(parts, pathOf("sharedStrings")),
    numberWriters: (await patternsIn(parts, pathOf("styles"))).map((pattern) => numberWriter(pattern, countsFrom1904)),
    isUncalculated: isSet("fullCalcOnLoad"),
  };
  const sheets: Entry[] = [];
  for (const { attributes } of elements.filter(({ parent }) => parent === "sheets")) {
    const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
    const relation = relations.find((each) => each.id === id);
    if (!relation) throw new Error(`it lacks its sheet ${quote(attributes.name)}`);
    const rows = relation.type === "worksheet" ? await readSheet(parts, relation.path, book, options) : [];
    if (rows.length > 0) sheets.push({ ...sheetSource(`${name}/${attributes.name}`, rows), path: attributes.name! });
  }
  await parts.verifyRest();
  return sheets;
}

/** Those that have cells. */
export function sheetsOf(name: string, { entries }: Folder, options: SheetOptions): Promise<Entry[]> {
  return readSheets(name, new Parts(entries), options).catch((error: unknown) => {
    throw asGridcheckError(error, "damaged", "the workbook cannot be read");
  });
}
