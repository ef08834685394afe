// Hints and errors name the page's controls, and each is a button. So are the roles of fields open to change.
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { lines, pairs, sudokus, text, tours } from "../support/boards.js";
import { choose, control, count, expectStatus, paste, press, reportOf, useBrowser } from "../support/browser.js";
import { workspace } from "../support/command.js";

const { json } = workspace();
const open = useBrowser();
const paths = (options) => text(tours(5, [8, 8], options).map(String));
const games = pairs(12);
const late = games.map(([puzzle, solution], at) => ({ puzzle, "it's mine": at === 11 ? `See ${solution}` : "" }));

test.each([
  ["Start: Any", paths({ form: "path", start: "any" }), "5 valid"],
  ["Box: 3x2", text(lines(5, { size: 6, box: [3, 2], complete: true })), "5 valid"],
  ["Blank: o", text(lines(5)).replaceAll(".", "o"), "5 valid"],
  [
    "Offset: -1",
    text(sudokus(5, { complete: true }).map((board) => JSON.stringify(board.map((digit) => digit - 1)))),
    "5 valid",
  ],
  ["Pair each two boards", text(games.flat()), "12 records: 12 valid"],
  ["Ignore: it's mine", text(late.map((record) => JSON.stringify(record))), "12 valid"],
])("the button %s applies its advice", async (name, content, status) => {
  const page = await open();
  await paste(page, content);
  await page.getByRole("button", { name, exact: true }).waitFor();
  expect(await page.locator("main").innerText()).not.toMatch(/--[a-z]/);
  await press(page, name);
  await expectStatus(page, status);
});

test("advice that would spoil most records is not given", async () => {
  const page = await open();
  await paste(page, paths({ base: 1 }) + paths({ base: 0 }).split("\n")[0]);
  await expectStatus(page, "6 records: 5 valid");
  expect(await count(page, ".offer")).toBe(0);
});

test("a field's role can be changed, and the scores follow", async () => {
  const page = await open();
  await choose(page, "data/models.csv");
  await expectStatus(page, "100 records: 65 valid");
  expect(await page.locator(".scores").innerText()).not.toContain("exact");
  await control(page, "hasty").selectOption("ignored");
  await expectStatus(page, "100 records: 92 valid");
  await control(page, "solution").selectOption("reference");
  await expect.poll(() => page.locator(".scores").innerText()).toMatch(/exact[^]*careful\s+100\s+92 \(92%\)\s+92/);
  await control(page, "hasty").selectOption("solution");
  await expectStatus(page, "100 records: 65 valid");
  expect(await page.locator(".scores th[scope=row]").allTextContents()).toEqual(["careful", "hasty"]);
  expect(await page.locator(".roles label").allTextContents()).toEqual([
    "id",
    "puzzle",
    "solution",
    "careful",
    "hasty",
  ]);
});

test("the roles stay open to change after an error", async () => {
  const page = await open();
  await choose(page, "data/pairs.csv");
  await control(page, "puzzle").selectOption("solution");
  await expectStatus(page, "every field with boards is named as a solution");
  await control(page, "puzzle").selectOption("board");
  await expectStatus(page, "100 records: 98 valid");
});

test("a table is offered as one, and its key is picked from its columns", async () => {
  const page = await open();
  await choose(page, "data/timetable.csv");
  await press(page, "Check it as a table");
  await press(page, "Key columns");
  expect(await count(page, "[name=key]:focus")).toBe(1);
  for (const [column, valid] of [
    ["Day", 2],
    ["Period", 4],
    ["Teacher", 15],
  ]) {
    await control(page, column).selectOption("key");
    await expectStatus(page, `16 records: ${valid} valid`);
  }
  expect(await reportOf(page)).toContain("both have Day Mon, Period 1");
});

test("a column with a comma in its name can be the key", async () => {
  const page = await open();
  await control(page, "Table").check();
  await paste(page, 'Seat,"Name, first"\n1,Ann\n2,Ann\n');
  await control(page, "Name, first").selectOption("key");
  await expectStatus(page, "2 records: 1 valid");
});

test("a workbook is read as a table", async () => {
  const page = await open();
  const file = resolve("test/fixtures/workbooks/grid.xlsx");
  const { records, valid } = json(["table", file, "--each", "row"]);
  await choose(page, file);
  await press(page, "Kind: Table");
  await control(page, "Row").check();
  await expectStatus(page, `${records} records: ${valid} valid`);
});
