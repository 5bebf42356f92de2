import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { bundledPuzzles, PAGE, pageTest, press, scratch, settled, textOf, visit } from "./browser.mjs";

const MARKUP = "<img/src=x/onerror=alert(1)>";

/** Fills each view with answers, and calls `look` on it. */
async function tour(page, look) {
  await visit(page);
  for (const steps of [
    ["Draft", "Two solutions"],
    ["Data set", "Try an example"],
    ["Exact cover", "List the first"],
    ["New puzzles", "Generate"],
  ]) {
    for (const step of steps) {
      await press(page, step);
    }
    await look(steps[0]);
  }
}

test("the page is under 3 MB", () => {
  assert.ok(statSync(PAGE).size < 3e6);
});

pageTest("it works from a static host", async (page) => {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(PAGE)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await visit(page, "", `http://127.0.0.1:${server.address().port}/index.html`);
    assert.equal(await textOf(page, "#headline"), "One solution");
  } finally {
    server.close();
  }
});

pageTest(
  "every view fits a phone, is dark in the dark, and has a label on each control",
  (page) =>
    tour(page, async (view) => {
      const { width, background, unlabelled } = await page.evaluate(() => ({
        width: document.documentElement.scrollWidth,
        background: getComputedStyle(document.body).backgroundColor,
        unlabelled: [...document.querySelectorAll("a, button, input, select, textarea, [role=gridcell]")]
          .filter((control) => !(control.labels?.length || control.ariaLabel || control.matches("a, button")))
          .concat([...document.querySelectorAll("a:empty, button:empty")])
          .map((control) => control.outerHTML),
      }));
      assert.equal(width, 340, view);
      assert.ok(background.match(/\d+/g).every((level) => level < 50));
      assert.deepEqual(unlabelled, []);
    }),
  { viewport: { width: 340, height: 700 }, colorScheme: "dark" },
);

pageTest("a user's text stays text", async (page) => {
  const assertIsText = async (selector) => {
    assert.ok((await textOf(page, selector)).includes(MARKUP), selector);
    assert.equal(await page.locator("img").count(), 0);
  };
  const [puzzle] = bundledPuzzles("easy");
  await visit(page, `#puzzle=${encodeURIComponent(JSON.stringify({ size: 9, grid: [], [MARKUP]: [1] }))}`);
  assert.equal(await page.locator("img").count(), 0);

  await press(page, "Data set");
  await page.locator("#file").setInputFiles(scratch("markup.csv", `id,${MARKUP}\n1,${puzzle}\n2,${MARKUP}\n`));
  await settled(page);
  await assertIsText("#file-layout");
  await press(page, "Open");
  assert.equal(await page.locator("#puzzle-text").inputValue(), `2,${MARKUP}`);

  await press(page, "Exact cover");
  await page.locator("#problem").fill(`${MARKUP}\n${MARKUP}\n`);
  await press(page, "List the first");
  await assertIsText("#covers");
});
