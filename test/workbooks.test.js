// A workbook's cell is what the spreadsheet shows.
import { expect, test } from "vitest";
import { workspace } from "./support/command.js";
import { row, sheet, words, workbook } from "./support/workbooks.js";

const { write, run, json } = workspace();

function shown(cell, options) {
  write("in.xlsx", workbook({ Only: sheet([row(words("id"), words("value")), row(words("a"), cell)]) }, options));
  return JSON.parse(run("table in.xlsx --key id --keep value --results - -q").stdout).value;
}

test.each([
  [0, "0.30000000000000004", "0.3"],
  [0, "-5", "-5"],
  ["00000", "2134", "02134"],
  ["000-00", "2134", "021-34"],
  ['"R"0', "7", "R7"],
  ["0.00", "1.1", "1.1"],
  [14, "46391.375", "2027-01-04 09:00"],
  ["h:mm", "46391.375", "2027-01-04 09:00"],
  ["[h]:mm", "-0.0625", "-01:30"],
  ["0", "1.4", "1.4"],
  ["#", "0", "0"],
  ["#.##", "5", "5"],
  ["#,##0", "1234", "1234"],
  [9, "0.07", "7%"],
  [14, "46391", "2027-01-04"],
  [22, "46391.375", "2027-01-04 09:00"],
  ["h:mm AM/PM", "0.37499999999", "09:00"],
  ["[h]:mm", "1.048611111111111", "25:10"],
  ["mm:ss.0", "0.0000173611111", "00:00:01.500"],
])("under the format %s, %s is %s", (format, stored, expected) => {
  expect(shown(`<c s="1"><v>${stored}</v></c>`, { format })).toBe(expected);
});

test.each(["1", "true"])("dates may count from 1904, with date1904=%s", (flag) => {
  expect(shown('<c s="1"><v>44929</v></c>', { format: 14, settings: `<workbookPr date1904="${flag}"/>` })).toBe(
    "2027-01-04",
  );
});

test.each([
  [words("<![CDATA[R&D]]>"), "R&D"],
  [words("two_x000A_lines"), "two\nlines"],
  ['<c t="s"><v>0</v></c>', "Ada Li"],
  ['<x:c t="b"><x:v>1</x:v></x:c>', "TRUE"],
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
  ['<c t="str"><f>""</f><v></v></c>', ""],
  ["<c><f>1-1</f><v>0</v></c>", "0"],
])("%s is %j", (cell, expected) => {
  const strings = '<si><r><t xml:space="preserve">Ada </t></r><r><t>Li</t></r><rPh><t>ada</t></rPh></si>';
  expect(shown(cell, { strings })).toBe(expected);
});

test.each([
  ['<c t="e"><v>#N/A</v></c>', ""],
  ["<c><f>A2</f><v/></c>", ""],
  ["<c><f>A2</f><v>0</v></c>", '<calcPr fullCalcOnLoad="1"/>'],
])("%s in a key is bad-cell", (cell, settings) => {
  const rows = [row(words("id"), words("note")), row(words("a"), cell), row(cell, words("b"))];
  write("in.xlsx", workbook({ Only: sheet(rows) }, { settings }));
  expect(json("table in.xlsx --key id")).toMatchObject({ valid: 1, codes: { "bad-cell": 1 } });
});

test("a chart sheet is passed over, and no name makes a sheet paperwork", () => {
  const table = sheet([row(words("id")), row(words("a"))]);
  write("in.xlsx", workbook({ Chart: "<chartsheet/>", README: table, ".hidden": table, "a.zip": table }));
  expect(json("table in.xlsx --key id")).toMatchObject({ records: 3, codes: { repeated: 2 }, errors: [] });
});

test("a stray cell in the last place costs no memory, and one beyond it is damage", () => {
  const rows = (address) => [row(words("id")), row(words("a")), row(words("a")), row(`<c r="${address}"><v>1</v></c>`)];
  const env = { NODE_OPTIONS: "--max-old-space-size=128" };
  write("in.xlsx", workbook({ Only: sheet(rows("XFD1048576")) }));
  expect(json("table in.xlsx --key id", { env })).toMatchObject({ records: 3, codes: { repeated: 1 } });
  write("in.xlsx", workbook({ Only: sheet(rows("A9999999999")) }));
  expect(json("table in.xlsx --key id").errors).toMatchObject([{ code: "damaged" }]);
});
