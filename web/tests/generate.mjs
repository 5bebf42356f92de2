import assert from "node:assert/strict";
import { download, pageTest, press, settled, textOf, visit, xdoku, xdokuBytes } from "./browser.mjs";

async function fillIn(page, { count, ...menus }) {
  const choices = { size: "9", variant: "", grade: "", symmetry: "none", ...menus };
  for (const [name, value] of Object.entries(choices)) {
    await page.locator(`#recipe [name=${name}]`).selectOption(value);
  }
  await page.getByLabel("How many", { exact: true }).fill(count);
  await page.getByLabel("Seed").fill("7");
}

pageTest("a seed gives the command's puzzles and booklet", async (page) => {
  await visit(page, "#new");
  for (const [recipe, flags] of [
    [{ count: "7" }, "-n 7"],
    [{ count: "3", grade: "hard", symmetry: "rotate180" }, "-n 3 --grade hard --symmetry"],
    [{ count: "2", size: "6", variant: "diagonal" }, "-n 2 --size 6 --variant diagonal"],
    [{ count: "2", size: "6", variant: "jigsaw" }, "-n 2 --size 6 --regions random"],
    [{ count: "2", variant: "killer", grade: "medium" }, "-n 2 --variant killer --grade medium"],
    [{ count: "2", size: "6", variant: "thermo" }, "-n 2 --size 6 --variant thermo"],
    [{ count: "1", size: "samurai" }, "--layout samurai"],
  ]) {
    const command = ["generate", "--seed", "7", ...flags.split(" ")];
    await fillIn(page, recipe);
    await press(page, "Generate");
    assert.equal((await download(page, "Download list")).bytes.toString(), xdokuBytes(...command).toString());

    await page.getByLabel("Booklet title").fill("Rain & <shine>");
    const booklet = xdokuBytes(...command, "--format", "html", "--title", "Rain & <shine>");
    assert.ok((await download(page, "Download booklet")).bytes.equals(booklet), flags);
  }
});

pageTest("a booklet is printed, and a new puzzle opens on the board", async (page) => {
  await visit(page, "#new");
  await fillIn(page, { count: "3" });
  await press(page, "Generate");
  await page.getByLabel("To a page").selectOption("1");
  await page.getByLabel("With solutions").uncheck();
  await press(page, "Print booklet");
  const pages = page.frameLocator("#printer iframe").locator(".page");
  await pages.nth(2).waitFor({ state: "attached" });
  assert.equal(await pages.count(), 3);

  await page.getByRole("link", { name: "Puzzle 1" }).click();
  await settled(page);
  assert.equal(await page.locator("#puzzle-text").inputValue(), xdoku("generate", "--seed", "7"));
});

pageTest("generating can be stopped, and a wish that can't be met is refused", async (page) => {
  const status = () => textOf(page, "#new-activity [role=status]");
  await visit(page, "#new");
  await fillIn(page, { count: "1000", size: "25" });
  await page.getByRole("button", { name: "Generate" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await status(), "Stopped.");

  await fillIn(page, { count: "1", size: "6", variant: "windoku" });
  await press(page, "Generate");
  assert.match(await status(), /windoku/i);
});
