// The page never shows a verdict that its input and its form would not get.
import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { lines, pairs, spoil, text, tours } from "../support/boards.js";
import {
  choose,
  control,
  count,
  expectStatus,
  isFirefox,
  isInSight,
  paste,
  PHONE,
  press,
  reportOf,
  saved,
  useBrowser,
} from "../support/browser.js";
import { workspace } from "../support/command.js";

const { write } = workspace();
const open = useBrowser();
const [sparse] = lines(1, { clues: 20 });

test("a change to the boards or the rules marks the verdict at once, and brings a new one", async () => {
  const page = await open();
  await paste(page, sparse);
  await expectStatus(page, "1 valid");
  const isMarked = await control(page, "One solution").evaluate((box) => {
    box.click();
    return document.getElementById("report").inert;
  });
  expect(isMarked).toBe(true);
  await expectStatus(page, "1 invalid");
  expect(await reportOf(page)).toContain("multiple-solutions");
  await paste(page, sparse.slice(1));
  await expectStatus(page, "1 malformed");
  await paste(page, "");
  await expectStatus(page, "Choose a file");
  expect(await reportOf(page)).toBe("");
});

test("a closed panel tells what is set in it, and opens on what is wrong", async () => {
  const page = await open();
  const panel = page.locator("summary", { hasText: "Size and reading" });
  await panel.click();
  await control(page, "Size").fill("9 x 9");
  await panel.click();
  expect(await panel.innerText()).toContain("Size: 9 x 9");
  await choose(page, write("a.txt", text(lines(3))));
  await expectStatus(page, "3 valid");

  await panel.click();
  await control(page, "Size").fill("nine");
  await panel.click();
  await choose(page, write("b.txt", text(lines(4))));
  await expectStatus(page, "Cannot check: “Size”: Give a side");
  expect([await page.locator("[aria-invalid]").isVisible(), await count(page, ".passed")]).toEqual([true, 0]);
});

test("a sample starts afresh, and takes its own settings with it", async () => {
  const page = await open();
  await control(page, "No blanks").check();
  await press(page, "Solutions");
  await expectStatus(page, "100 records: 65 valid");
  await press(page, "Timetable");
  await expectStatus(page, "16 records: 15 valid");
  await choose(page, write("mine.txt", text(lines(3))));
  await expectStatus(page, "3 records: 3 valid");
  expect(await page.getByText("Reset all").isVisible()).toBe(false);
});

test("a field that was passed over is checked again in new data, and what was typed stays", async () => {
  const page = await open();
  const games = text([
    "puzzle,solution,note",
    ...pairs(4).map(([puzzle, solution]) => `${puzzle},${spoil(solution)},x`),
  ]);
  await page.getByText("Size and reading").click();
  await control(page, "Ignore").fill("note");
  await choose(page, write("games.csv", games));
  await control(page, "solution").selectOption("ignored");
  await expectStatus(page, "4 records: 4 valid");
  await choose(page, write("games.csv", games));
  await expectStatus(page, "4 records: 0 valid");
  expect(await control(page, "Ignore").inputValue()).toBe("note");
});

test("what a button has set stays while the text is edited, and goes when it is replaced", async () => {
  const [first, second, other] = tours(9, [8, 8], { start: "any" })
    .filter(([corner]) => corner !== 0)
    .map(String);
  const page = await open();
  await paste(page, first);
  await press(page, "Start: Any");
  await expectStatus(page, "1 record: 1 valid");
  await page.locator("#pasted").evaluate((box, added) => {
    box.value += added;
    box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
  }, `\n${second}`);
  await expectStatus(page, "2 records: 2 valid");
  await paste(page, other);
  await expectStatus(page, "1 record: 0 valid");
});

test.each([
  [
    "samples",
    (page) =>
      press(page, "One puzzle")
        .then(() => expectStatus(page, "1 valid"))
        .then(() => press(page, "Tours")),
  ],
  ["a file", (page) => choose(page, "data/tours.jsonl")],
])("pasted text and its settings can be brought back after %s", async (_, replace) => {
  const page = await open();
  await paste(page, sparse);
  await control(page, "No blanks").check();
  await expectStatus(page, "1 invalid");
  await replace(page);
  await expectStatus(page, "100 records");
  await press(page, "Bring back my text");
  await expectStatus(page, "1 record: 0 valid, 1 invalid");
  expect(await page.locator("#pasted").inputValue()).toBe(sparse);
  await choose(page, "data/puzzles.txt");
  await expectStatus(page, "200 records: 0 valid");
});

test("after a sample, the focus is in sight", async () => {
  const page = await open(PHONE);
  await press(page, "Killers");
  await expectStatus(page, "3 records");
  await page.keyboard.press("Tab");
  expect([await count(page, "#report :focus"), await isInSight(page.locator(":focus"))]).toEqual([1, true]);
});

test("a download goes on through another, and through a new check", async () => {
  const page = await open();
  await choose(page, write("wrong.txt", text([...lines(300).map(spoil), sparse])));
  await expectStatus(page, "300 invalid");
  const names = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const files = [];
        URL.createObjectURL = ({ name }) => (files.push(name) === 3 && resolve(files), "#");
        for (const button of document.querySelectorAll(".downloads button")) button.click();
        document.getElementById("check").click();
      }),
  );
  expect(new Set(names)).toEqual(new Set(["findings.jsonl", "results.csv", "valid.txt"]));
  await expectStatus(page, "300 invalid");
});

test("a sample that is slow to load does not replace a later choice", async () => {
  const page = await open();
  await page.evaluate(() => (window.fetch = () => new Promise((resolve) => (window.answer = resolve))));
  await press(page, "Puzzles");
  await choose(page, write("mine.txt", text(lines(3))));
  await expectStatus(page, "3 records");
  await page.evaluate(async () => {
    window.answer({ ok: true, blob: async () => new Blob(["hello"]) });
    await new Promise((resolve) => setTimeout(resolve));
  });
  expect(await page.locator("#chosen").textContent()).toContain("mine.txt");
});

// Playwright loses track of Firefox on a page that it kept in memory.
test.skipIf(isFirefox)("after Back, the options are those of the kind that is picked", async () => {
  const page = await open();
  await control(page, "Knight's tour").check();
  await page.goto(`${page.url()}page.css`);
  await page.goBack();
  const isTour = await control(page, "Knight's tour").isChecked();
  expect([await control(page, "Closed").isVisible(), await control(page, "No blanks").isVisible()]).toEqual([
    isTour,
    !isTour,
  ]);
});

function saveAgain(name, content) {
  utimesSync(write(name, content), new Date(), new Date(Date.now() + 60_000));
}

test("a file that was saved again gives a message in place of its findings", async () => {
  const page = await open();
  await choose(page, write("work.txt", text(lines(3).map(spoil))));
  await expectStatus(page, "3 invalid");
  saveAgain("work.txt", text(lines(3)));
  await press(page, "Download findings");
  await expect
    .poll(() => page.locator("#saving").textContent())
    .toMatch(/^Nothing was saved: the file has been changed/);
});

test.each([
  ["comes back to the page", (page) => page.evaluate(() => dispatchEvent(new Event("focus")))],
  ["checks again", (page) => press(page, "Check")],
])("a file that has grown gets no verdict when the user %s", async (_, act) => {
  const page = await open();
  await choose(page, write("work.txt", text(lines(3))));
  await expectStatus(page, "3 valid");
  saveAgain("work.txt", text([...lines(3), spoil(sparse)]));
  await act(page);
  await expectStatus(page, /the file has been changed/);
});

test("a double click saves the findings", async () => {
  const page = await open();
  await choose(page, write("wrong.txt", text(lines(300).map(spoil))));
  await expectStatus(page, "300 invalid");
  const [, bytes] = await saved(page, "findings", "dblclick");
  expect(String(bytes).trimEnd().split("\n")).toHaveLength(300);
});
