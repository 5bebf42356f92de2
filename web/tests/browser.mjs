// Opens the built page from disk in headless Chromium, and runs the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PAGE = inProject("target/web/index.html");
const COMMAND = process.env.XDOKU ?? inProject("target/debug/xdoku");
const CHROMIUM = process.env.CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim();

let browser;
let folder;

before(async () => {
  folder = mkdtempSync(join(tmpdir(), "xdoku-web-"));
  browser = await chromium.launch({ executablePath: CHROMIUM });
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test on a new page, which fails too if the page makes a request or reports an error. */
export function pageTest(name, body, settings = {}) {
  test(name, async () => {
    const context = await browser.newContext(settings);
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) {
        faults.push(`a request for ${request.url()}`);
      }
    });
    try {
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function visit(page, hash = "", address = pathToFileURL(PAGE).href) {
  await page.goto(address + hash);
  await page.locator("#starting").waitFor({ state: "detached" });
  await settled(page);
}

/** Waits until no job runs. A change of the address is given its turn first. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"], .running:not([hidden])'));
}

/** Presses a button, a link or a label, and waits for what that starts. */
export async function press(page, name) {
  await page.locator("a, button, label").getByText(name, { exact: true }).filter({ visible: true }).click();
  await settled(page);
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export function textOf(page, selector) {
  return page.locator(selector).textContent();
}

/** What the command prints, as bytes. */
export function xdokuBytes(...args) {
  const run = spawnSync(COMMAND, [...args, "--quiet"], { maxBuffer: 1 << 30 });
  assert.ifError(run.error);
  return run.stdout;
}

export function xdoku(...args) {
  return xdokuBytes(...args)
    .toString()
    .trimEnd();
}

/** The objects that the command prints as JSON Lines. */
export function xdokuRecords(...args) {
  return jsonLines(xdoku(...args, "--format", "jsonl"));
}

export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Writes a temporary file, and returns its path. */
export function scratch(name, content = "") {
  const path = join(folder, name);
  writeFileSync(path, content);
  return path;
}

export function bundledPuzzles(name) {
  return readFileSync(inProject(`data/${name}.txt`), "utf8")
    .trimEnd()
    .split("\n");
}
