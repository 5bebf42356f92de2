import assert from "node:assert/strict";
import { pageTest, press, scratch, textOf, visit, xdoku, xdokuRecords } from "./browser.mjs";

const status = (page) => textOf(page, "#cover-activity [role=status]");

pageTest("every example has the command's count and first solutions", async (page) => {
  await visit(page, "#cover");
  for (const name of await page.locator("#problems button").allTextContents()) {
    await press(page, name);
    const path = scratch("problem.dlx", await page.locator("#problem").inputValue());
    await press(page, "Count the solutions");
    assert.equal(await textOf(page, "#cover-answer h3"), `${xdoku("cover", path, "--count")} solutions`);

    await press(page, "List the first");
    const options = (all) => all.map((solution) => [...solution.children].map((option) => option.textContent));
    assert.deepEqual(
      await page.locator("#covers li").evaluateAll(options),
      xdokuRecords("cover", path, "--limit", "10").map((solution) => solution.options),
    );
  }
});

pageTest("a count is exact however large, and a fault has its line", async (page) => {
  const items = Array.from({ length: 90 }, (_, item) => `i${item}`);
  await visit(page, "#cover");
  await page.locator("#problem").fill([items.join(" "), ...items, ...items, ...items].join("\n"));
  await press(page, "Count the solutions");
  assert.equal(await textOf(page, "#cover-answer h3"), `${(3n ** 90n).toLocaleString("en")} solutions`);

  await page.locator("#problem").fill("a b\na\nc\n");
  await press(page, "Count the solutions");
  assert.match(await status(page), /^Line 3: /);
});

pageTest("a count that would never end can be stopped", async (page) => {
  await visit(page, "#cover");
  await page.locator("#problem").fill(xdoku("convert", ".".repeat(81), "--format", "dlx"));
  await page.getByRole("button", { name: "Count the solutions" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await status(page), "Stopped.");
  await press(page, "List the first");
  assert.equal(await textOf(page, "#cover-answer h3"), "At least 10 solutions");
});
