// The page in a real browser: Chromium, or Firefox if BROWSER says so. SCREENSHOTS names a folder to save pictures in.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium, firefox } from "playwright-core";
import { afterAll, beforeAll, expect } from "vitest";

export const isFirefox = process.env.BROWSER === "firefox";
export const PHONE = { viewport: { width: 360, height: 700 } };

function installed(...names) {
  return execSync(names.map((name) => `command -v ${name}`).join(" || "), { encoding: "utf8" }).trim();
}

function launch() {
  // This channel drives a stock Firefox. From 1.65, Playwright sends it a command that Firefox ESR 153 lacks.
  if (isFirefox) return firefox.launch({ channel: "moz-firefox", executablePath: installed("firefox-esr", "firefox") });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? installed("chromium", "chromium-browser", "google-chrome"),
  });
}

/** Returns a function that opens a tab. A script error in one fails the test file. */
export function useBrowser() {
  let browser, server, address;
  const errors = [];
  beforeAll(async () => {
    server = spawn(process.execPath, ["scripts/serve.mjs"], { env: { ...process.env, PORT: "0" } });
    [address] = String(await once(server.stdout, "data")).match(/http\S+/);
    browser = await launch();
  });
  afterAll(async () => {
    await browser?.close();
    server.kill();
    expect(errors).toEqual([]);
  });
  return async ({ url = address, ...options } = {}) => {
    const page = await (await browser.newContext({ viewport: { width: 1150, height: 800 }, ...options })).newPage();
    const requests = [];
    page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(30_000);
    await page.goto(url);
    return Object.assign(page, { sent: requests });
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const control = (page, label) => page.getByLabel(label, { exact: true });
export const paste = (page, text) => page.locator("#pasted").fill(text);
export const choose = (page, files) => page.locator("#file").setInputFiles(files);
export const reportOf = (page) => page.locator("#report").innerText();
export const count = (page, selector) => page.locator(selector).count();
export const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
export const photograph = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });

/** Waits until the status line has this text or pattern in it. */
export const expectStatus = (page, wanted, patience) =>
  expect.poll(() => page.getByRole("status").textContent(), patience).toMatch(wanted);

/** Waits until no job is due or under way. */
export const settled = (page) =>
  page.locator("main:has(#progress[hidden]) #report:not([inert])").waitFor({ state: "attached" });

export const isInSight = (locator) =>
  locator.evaluate((each) => {
    const { top, bottom, height } = each.getBoundingClientRect();
    return height > 0 && top >= 0 && Math.floor(bottom) <= innerHeight;
  });

/** Firefox tells Playwright of no download, so there the file is caught on its way to the link. */
function nextDownload(page) {
  if (!isFirefox)
    return page
      .waitForEvent("download")
      .then(async (file) => [file.suggestedFilename(), readFileSync(await file.path())]);
  const caught = page.evaluate(async () => {
    const file = await new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "#")));
    return [file.name, [...new Uint8Array(await file.arrayBuffer())]];
  });
  return caught.then(([name, bytes]) => [name, Buffer.from(bytes)]);
}

/** The name and the bytes of what a button saves. */
export async function saved(page, what, how = "click") {
  const download = nextDownload(page);
  await page.getByRole("button", { name: `Download ${what}` })[how]();
  return download;
}

/** A drop or a paste of files, given as `[name, bytes, type]`, and perhaps of text. */
export function transfer(page, type, files, text) {
  return page.evaluate(
    (given) => {
      const data = new DataTransfer();
      for (const [name, bytes, mime] of given.files)
        data.items.add(new File([Uint8Array.from(bytes)], name, { type: mime }));
      if (given.text) data.setData("text/plain", given.text);
      const event = new Event(given.type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer: data, clipboardData: data }));
    },
    { type, text, files: files.map(([name, bytes, mime]) => [name, [...Buffer.from(bytes)], mime]) },
  );
}
