// Workbooks, written part by part.
import { zip } from "./binary.js";

export const words = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
export const row = (...cells) => `<row>${cells.join("")}</row>`;
export const sheet = (rows) => `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`;

/** Style 1 has the number format, which is a code or the number of a built-in one. */
export function workbook(sheets, { format = 0, settings = "", strings = "" } = {}) {
  const names = Object.keys(sheets);
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const relations = [
    relation("strings", "sharedStrings", "/xl/strings.xml"),
    relation("styles", "styles", "styles.xml"),
    ...names.map((name, at) => relation(at, name === "Chart" ? "chartsheet" : "worksheet", `${at}.xml`)),
  ];
  const listed = names.map((name, at) => `<sheet name="${name}" r:id="${at}"/>`).join("");
  const styles = `<cellXfs><xf/><xf numFmtId="${Number.isInteger(format) ? format : 164}"/></cellXfs>`;
  return zip({
    "xl/workbook.xml": `<workbook>${settings}<sheets>${listed}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${relations.join("")}</Relationships>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='${format}'/></numFmts>${styles}</styleSheet>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/${at}.xml`, sheets[name]])),
  });
}
