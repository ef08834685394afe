// Hints and errors name the page's controls, and each is a button. So are the roles of fields open to change.
import { expect, test } from "vitest";
import { inRows } from "../../src/core/lists.js";
import { lines, pairs, sudokus, text, tours } from "../support/boards.js";
import {
  choose,
  control,
  count,
  expectStatus,
  paste,
  press,
  reportOf,
  settled,
  useBrowser,
} from "../support/browser.js";
import { workspace } from "../support/command.js";

const { write } = workspace();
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
  ["Blank:", text(inRows(lines(1)[0].replaceAll(".", " ").split(""), 9).map((row) => row.join(""))), "1 valid"],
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
  expect(await page.locator(".roles:not(.grouping) label").allTextContents()).toEqual([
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

test.each([
  ["Ignored", "ignored"],
  ["The reference", "reference"],
])("in two files of one model each, a model goes to %s and back", async (_, role) => {
  const fileOf = (model) => write(`${model}.csv`, text([`puzzle,${model}`, ...games.map(String)]));
  const page = await open();
  await choose(page, [fileOf("answer_a"), fileOf("answer_b")]);
  await expectStatus(page, "24 records: 24 valid");
  await control(page, "answer_a").selectOption(role);
  await expect.poll(() => count(page, "#report:not([inert]) .scores [scope=row]")).toBeLessThan(2);
  await settled(page);
  await control(page, "answer_a").selectOption("solution");
  await settled(page);
  await expectStatus(page, "24 records: 24 valid");
  expect(await page.locator(".scores [scope=row]").allTextContents()).toEqual(["answer_a", "answer_b"]);
});

test("a verdict with no search says so, and offers one", async () => {
  const page = await open();
  await paste(page, `12345678.........9${".".repeat(63)}`);
  await expectStatus(page, "1 valid");
  expect(await page.locator(".verdict").innerText()).toContain("may have no solution");
  await press(page, "One solution");
  await expectStatus(page, "1 invalid");
  expect(await reportOf(page)).toContain("no-solution");
  await paste(page, lines(1, { clues: 20 })[0]);
  await expect.poll(() => reportOf(page)).toContain("multiple-solutions");
  await control(page, "One solution").uncheck();
  await paste(page, games[0][1]);
  await expectStatus(page, "1 valid");
  expect(await count(page, ".offer")).toBe(0);
});

test.each([
  ["More rules", "Jigsaw map", "aabbcc"],
  ["More rules", "Jigsaw map", "a".repeat(81)],
  ["More rules", "Box", "2x2"],
  ["More rules", "Killer cages", '[{"sum": 3, "cells": [0, 99]}]'],
  ["More rules", "f-puzzles rules", "thermometers"],
  ["Size and reading", "Board field", "nothing"],
  ["Scores and groups", "Group by", "nothing"],
])("in %s, a bad %s is tied to its control: %s", async (panel, label, value) => {
  const page = await open();
  await paste(page, text(["puzzle,solution", ...games.map(String)]));
  await control(page, "No repeats").check();
  await expectStatus(page, "12 valid");
  await page.getByText(panel).click();
  await control(page, label).fill(value);
  await page.getByText(panel).click();
  await page.locator(".verdict").getByRole("button", { name: label, exact: true }).click();
  expect([await count(page, "[aria-invalid]"), await count(page, "[aria-invalid]:focus")]).toEqual([1, 1]);
  expect(await page.locator(":focus").inputValue()).toBe(value);
});

test("advice to leave an option out turns nothing on", async () => {
  const page = await open();
  await paste(page, text(lines(3, { unique: true })));
  await control(page, "Rate difficulty").check();
  await page.getByText("Size and reading").click();
  await control(page, "Size").fill("any");
  await expectStatus(page, "Cannot check");
  expect(await page.locator(".message .offer").allTextContents()).toEqual(["Clear Rate difficulty", "Clear Size"]);
  await press(page, "Clear Rate difficulty");
  await expectStatus(page, "3 valid");
});

test.each([
  ["a cell", "day,what\n--unique,a\n--unique,b\n", "day"],
  ["a cell after a stray quote", 'day,what\n5" x,"""--unique"""\n5" x,"""--unique"""\n', "day,what"],
  ["a heading", "--unique,what\na,b\na,c\n", "1,nothing"],
])("%s that reads like an option stays text", async (_, content, key) => {
  const page = await open();
  await control(page, "Table").check();
  await control(page, "Key columns").fill(key);
  await paste(page, content);
  await expect.poll(() => reportOf(page)).toContain("--unique");
  expect(await count(page, ".message .offer")).toBe(0);
});

test("a file's name that reads like an option stays text", async () => {
  const page = await open();
  await control(page, "No repeats").check();
  await choose(page, write("run --unique.txt", text([games[0][1], games[0][1]])));
  await expectStatus(page, "1 invalid");
  expect([await count(page, "article"), await count(page, "article .offer")]).toEqual([1, 0]);
});
