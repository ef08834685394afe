// A table's key is picked from its columns.
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { text } from "../support/boards.js";
import {
  choose,
  control,
  count,
  expectStatus,
  isInSight,
  paste,
  PHONE,
  press,
  reportOf,
  useBrowser,
} from "../support/browser.js";
import { workspace } from "../support/command.js";
import { row, sheet, words, workbook } from "../support/workbooks.js";

const { json, write } = workspace();
const open = useBrowser();
const boxAt = (page, column) => page.locator("#column-list input").nth(column);
const headings = async (page) =>
  (await page.locator("#column-list label").allTextContents()).map((each) => each.trim());

test("the columns stay in place while a key is picked, and half a key gets no verdict", async () => {
  const page = await open(PHONE);
  await choose(page, "data/timetable.csv");
  await press(page, "Check it as a table");
  await expectStatus(page, "Tick the columns");
  const place = await control(page, "Day").boundingBox();
  // Playwright's own click may scroll the page.
  for (const column of ["Day", "Period", "Teacher"]) await control(page, column).evaluate((box) => box.click());
  await expectStatus(page, "The key so far: Day + Period + Teacher.");
  expect([await reportOf(page), await control(page, "Day").boundingBox()]).toEqual(["", place]);
  await press(page, "Check this key");
  await expectStatus(page, "16 records: 15 valid");
  expect(await reportOf(page)).toContain("both have Day Mon, Period 1");
  await control(page, "Period").uncheck();
  expect([await reportOf(page), await isInSight(control(page, "Period"))]).toEqual(["", true]);
});

// Of four rows, as many are valid as the column's number.
const ROWS = ["a,b,c", "a,b,d", "a,e,f", "a,e,c"];

test.each([
  ["a comma", 'Seat,"Name, first","x,y"'],
  ["a line break", '"Seat\nnumber","Full\r\nname",Room'],
  ["a number", "3,1,2"],
  ["a number, and a comma", '3,Name,"x,y"'],
  ["one name twice", "Name,Name,name"],
  ["a title above them", "Timetable,Spring term,\nDay,Name,Room"],
  ["a long title and an empty row above them", "Timetable,Spring,v2,\n,,,\nDay,Name,Room,Notes"],
  ["a title from end to end above them", "Timetable,,Spring term\nDay,Name,Name"],
])("under headings with %s, each column can be picked and undone", async (_, header) => {
  const page = await open();
  await control(page, "Table").check();
  await paste(page, text([header, ...ROWS]));
  for (const column of [0, 1, 2]) {
    await boxAt(page, column).check();
    await press(page, "Check this key");
    await expectStatus(page, `4 records: ${column + 1} valid`);
    expect([await count(page, "#column-list :checked"), await boxAt(page, column).isChecked()]).toEqual([1, true]);
    await boxAt(page, column).uncheck();
    expect(await control(page, "Key columns").inputValue()).toBe("");
  }
});

test("a sheet of notes does not give the headings", async () => {
  const sheetOf = (lines) => sheet(lines.map((line) => row(...line.split(",").map(words))));
  const sheets = {
    Notes: sheetOf(["Read me", "Ask at the office"]),
    Week: sheetOf(["Timetable,Spring", "Day,Name,Room", ...ROWS]),
  };
  const page = await open();
  await choose(page, write("week.xlsx", workbook(sheets)));
  await press(page, "Kind: Table");
  await expect.poll(() => headings(page)).toEqual(["Day", "Name", "Room"]);
  for (const column of ["Name", "Room"]) await control(page, column).check();
  await press(page, "Check this key");
  await expectStatus(page, "4 records: 4 valid");
});

test("a table that lacks the last one's key offers its own columns", async () => {
  const page = await open();
  await control(page, "Table").check();
  await control(page, "Key columns").fill("day,period");
  await choose(page, "data/timetable.csv");
  await expectStatus(page, "16 records");
  await paste(page, text(["Seat,Name,Meal", ...ROWS]));
  await expectStatus(page, 'there is no column "day"');
  await control(page, "Name").check();
  await press(page, "Check this key");
  await expectStatus(page, "4 records: 2 valid");
});

test("a workbook is read as a grid, and a column can be left out", async () => {
  const page = await open();
  const file = resolve("test/fixtures/workbooks/grid.xlsx");
  const verdict = (...flags) => {
    const { records, valid } = json(["table", file, "--each", "row", ...flags]);
    return `${records} records: ${valid} valid`;
  };
  await choose(page, file);
  await press(page, "Kind: Table");
  await control(page, "Row").check();
  await expectStatus(page, verdict());
  const [, second] = await headings(page);
  await boxAt(page, 1).uncheck();
  await expect.poll(() => reportOf(page)).toMatch(new RegExp(`ignored: .*${second}`));
  await expectStatus(page, verdict("--ignore", second));
});

test.each([
  ["an image", "\x89PNG\r\n\x1a\n"],
  ["a word", "hello"],
])("%s is not offered as a table", async (_, content) => {
  const page = await open();
  await choose(page, write("input", Buffer.from(content, "latin1")));
  await page.locator(".verdict").waitFor();
  expect(await page.getByText("Check it as a table").count()).toBe(0);
});
