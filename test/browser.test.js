// The page and the report in real Chromium. SCREENSHOTS names a folder to save pictures in.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lines, spoil, text } from "./support/boards.js";
import { workspace } from "./support/command.js";

const { write, run, path } = workspace();
let browser, server, address;

beforeAll(async () => {
  server = spawn(process.execPath, ["scripts/serve.mjs"], { env: { ...process.env, PORT: "0" } });
  [address] = String(await once(server.stdout, "data")).match(/http\S+/);
  const executablePath =
    process.env.CHROMIUM ??
    execSync("command -v chromium || command -v chromium-browser || command -v google-chrome", {
      encoding: "utf8",
    }).trim();
  browser = await chromium.launch({ executablePath });
});

afterAll(async () => {
  await browser?.close();
  server.kill();
});

async function open(url = address, options = {}) {
  const page = await (await browser.newContext({ viewport: { width: 1150, height: 800 }, ...options })).newPage();
  const [requests, errors] = [[], []];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  return { page, requests, errors };
}

const statusOf = async (page, pattern = /records?: |Cannot|Cancelled/) =>
  page.getByRole("status").filter({ hasText: pattern }).textContent();
const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
const photograph = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });

test("a sample gives the report, and the findings that the command gives, with nothing sent anywhere", async () => {
  const { page, requests, errors } = await open();
  await page.getByRole("button", { name: "Solutions" }).click();
  expect(await statusOf(page)).toBe("100 records: 96 valid, 4 invalid, 0 malformed");
  expect(await page.locator("#report").innerText()).toContain("(wasm, 1 thread)");
  expect([
    await page.locator("svg.board").count(),
    await page.locator("rect.guilty").count(),
    await page.locator("rect.group").count(),
  ]).toEqual([4, 8, 28]);
  await photograph(page, "page");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download findings" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(
    run("sudoku pairs.csv --report - -q", { cwd: "data" }).stdout,
  );
  expect([requests.filter((request) => !request.startsWith(`GET ${address}`)), errors]).toEqual([[], []]);
});

test("it works by keyboard alone, and pasted markup stays text", async () => {
  const { page } = await open();
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 40 && (await page.locator(`${selector}:focus`).count()) === 0; presses++)
      await page.keyboard.press("Tab");
  };
  await tabTo("#pasted");
  await page.keyboard.insertText(text(["<img src=x>,n", ...lines(2).map((line) => `${line},1`)]));
  await tabTo("[name=complete]");
  await page.keyboard.press("Space");
  await tabTo("#check");
  await page.keyboard.press("Enter");
  expect(await statusOf(page)).toBe("2 records: 0 valid, 2 invalid, 0 malformed");
  expect([
    await page.locator("#report img").count(),
    (await page.locator("#report").innerText()).includes("<img src=x>"),
  ]).toEqual([0, true]);
});

test("it fits a phone, in the dark", async () => {
  const { page } = await open(address, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  await page.getByRole("button", { name: "Tours", exact: true }).click();
  expect(await statusOf(page)).toMatch(/97 valid/);
  await page.getByText("Size and reading").click();
  expect([await fits(page), await page.locator(".bad-move").count()]).toEqual([true, 3]);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(21, 23, 26)");
  await photograph(page, "phone");
});

test.each([
  ["gzip", gzipSync(text(lines(5))), /5 valid/],
  ["Parquet", Buffer.from(parquetWriteBuffer({ columnData: [{ name: "puzzle", data: lines(6) }] })), /6 valid/],
  ["nothing", Buffer.from("hello"), /no records/],
])("a dropped file of %s", async (name, bytes, status) => {
  const { page } = await open();
  const dataTransfer = await page.evaluateHandle(
    (content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], "dropped"));
      return transfer;
    },
    [...bytes],
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  expect(await statusOf(page, /records?: /), name).toMatch(status);
});

test("a 1 GB file shows progress, can be cancelled, and finishes", async () => {
  const block = Buffer.from(text(lines(1000)).repeat(100));
  const file = write("huge.txt", text([spoil(lines(1)[0])]));
  for (let times = 0; times < 125; times++) appendFileSync(file, block);
  const { page } = await open();
  await page.locator("#file").setInputFiles(file);
  await statusOf(page, /so far/);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await statusOf(page)).toBe("Cancelled.");
  await page.getByRole("button", { name: "Check", exact: true }).click();
  expect(await statusOf(page, /records: /)).toBe("12,500,001 records: 12,500,000 valid, 1 invalid, 0 malformed");
});

test("the report is one file that asks for nothing, at any width", async () => {
  write("mixed.txt", text([lines(1, { unique: true })[0].replace(/\d/, "."), "12345", `q${lines(1)[0].slice(1)}`]));
  run([
    "sudoku",
    resolve("data/puzzles.txt"),
    "mixed.txt",
    resolve("data/grids-16x16.txt"),
    "--unique",
    "--html",
    "report.html",
  ]);
  const url = pathToFileURL(path("report.html")).href;
  const { page, requests } = await open(url);
  expect(await page.locator("main").innerText()).toMatch(
    /What was checked[^]*Faults by code[^]*Clues[^]*multiple-solutions/,
  );
  await photograph(page, "report");
  await page.setViewportSize({ width: 360, height: 700 });
  expect([requests, await fits(page)]).toEqual([[`GET ${url}`], true]);
});
