// One puzzle is drawn with its rules, its rating and its steps.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rateSudoku, solveSteps, solveSudoku } from "../../src/index.js";
import { lines, text } from "../support/boards.js";
import { control, count, expectStatus, fits, paste, PHONE, photograph, press, useBrowser } from "../support/browser.js";

const open = useBrowser();
const card = (page) => page.locator("#puzzle").innerText();
const digitsShown = async (page) => (await page.locator("#puzzle text.digit").allTextContents()).join("");

test("a puzzle's steps come one at a time on its board, and end at its solution", async () => {
  const [puzzle] = lines(1, { difficulty: "3.0-4.2" });
  const [{ rating }, { steps }] = [rateSudoku(puzzle), solveSteps(puzzle)];
  const page = await open(PHONE);
  await paste(page, puzzle);
  await press(page, "Rate difficulty");
  await expect.poll(() => card(page)).toContain(`hard, rated ${rating.toFixed(1)}`);
  expect(await digitsShown(page)).toBe(puzzle.replaceAll(".", ""));
  await page.getByRole("button", { name: "Next" }).dblclick();
  await press(page, "Back");
  expect(await card(page)).toContain(steps[0].message);
  expect(await count(page, "#puzzle rect.filled")).toBe(steps[0].placements.length);

  const striking = steps.findIndex(({ eliminations }) => eliminations.length > 0);
  await control(page, "Step").fill(String(striking + 1));
  expect(await page.locator("text.struck").allTextContents()).toEqual(
    steps[striking].eliminations.map(([, , digit]) => String(digit)),
  );
  expect([await count(page, "#puzzle rect.group"), await fits(page)]).toEqual([steps[striking].cells.length, true]);
  await photograph(page, "step");
  await control(page, "Step").press("End");
  expect(await digitsShown(page)).toBe(solveSudoku(puzzle).solution.flat().join(""));
});

test("the sample link is drawn with its rules, and then solved", async () => {
  const page = await open();
  await press(page, "A link");
  await expectStatus(page, "1 record: 1 valid");
  expect(await card(page)).toContain("thermometer must rise");
  expect(await count(page, "#puzzle .rule")).toBeGreaterThan(2);
  await press(page, "Next");
  expect(await digitsShown(page)).toBe(
    solveSudoku(readFileSync("data/link.txt", "utf8").trim()).solution.flat().join(""),
  );
});

test("a link gives the rules for other boards, and several boards are not drawn", async () => {
  const page = await open();
  await paste(page, text(lines(2, { complete: true })));
  await expectStatus(page, "2 valid");
  expect(await count(page, "#puzzle")).toBe(0);
  await page.getByText("More rules").click();
  await control(page, "f-puzzles rules").fill(readFileSync("data/link.txt", "utf8"));
  await expectStatus(page, "2 invalid");
  expect(await count(page, ".rule.broken")).toBe(2);
});
