import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { bundledPuzzles, inProject, pageTest, press, settled, textOf, visit, xdoku, xdokuRecords } from "./browser.mjs";

const [UNIQUE] = bundledPuzzles("medium");
const [HARD] = bundledPuzzles("hard");
const DRAFT = UNIQUE.replace(/[1-9]/, ".");
const KILLER = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R2C3~R2C4.~R2C1_3~R2C3_1~R3C1_2~R3C2_1";

const open = (page, text) => visit(page, `#puzzle=${encodeURIComponent(text)}`);
const verdict = (page) => page.locator("#verdict").getAttribute("data-verdict");
const puzzleText = (page) => page.locator("#puzzle-text").inputValue();
const cellName = (row, column) => `r${row}c${column}`;

async function paste(page, text) {
  await page.locator("#puzzle-text").fill(text);
  await settled(page);
}

/** What each cell of the board shows: its digit, its pencil marks run together, or a dot. */
async function cellsShown(page) {
  const labels = await page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  return labels.map((label) => label.replace(/.*: |candidates|, clashing| /g, "").replace("blank", "."));
}

const boardShown = async (page) => (await cellsShown(page)).join("");

function cellsOf(page, selector) {
  return page.locator(selector).evaluateAll((found) => found.map((element) => element.dataset.cell));
}

pageTest("it starts on an example, with its rating and its solution", async (page) => {
  await visit(page);
  const example = await puzzleText(page);
  const [{ rating, grade, technique }] = xdokuRecords("rate", example);
  assert.equal(await verdict(page), "unique");
  assert.equal(await textOf(page, "#rating"), `Rated ${rating.toFixed(1)}, by ${technique}. ${grade}`);
  await press(page, "Solution");
  assert.equal(await boardShown(page), xdoku("solve", example));
});

pageTest("every example has the command's verdict and solution", async (page) => {
  await visit(page);
  await press(page, "Solution");
  for (const name of await page.locator("#examples a").allTextContents()) {
    await press(page, name);
    const [expected] = xdokuRecords("solve", await puzzleText(page));
    assert.equal(await verdict(page), name === "Draft" ? "multiple" : "unique", name);
    assert.equal(await boardShown(page), expected.solution.replaceAll(" ", ""), name);
  }
});

pageTest("a puzzle is typed with the keyboard alone, and a clash is marked and undone", async (page) => {
  await visit(page);
  await page.getByRole("button", { name: "Clear" }).press("Enter");
  await settled(page);
  assert.equal(await verdict(page), "multiple");
  await page.keyboard.type(UNIQUE);
  await settled(page);
  assert.equal(await puzzleText(page), UNIQUE);
  assert.equal(await verdict(page), "unique");

  await paste(page, "1..4....2......3");
  await page.getByRole("gridcell").first().focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "4"]) {
    await page.keyboard.press(key);
  }
  await settled(page);
  assert.equal(await verdict(page), "invalid");
  assert.equal(await textOf(page, "#reason"), "Digit 4 twice in row 1 (r1c3, r1c4).");
  assert.deepEqual(await cellsOf(page, ".tint.clash"), ["r1c3", "r1c4"]);

  for (const [key, text] of [
    ["Control+z", "1..4....2......3"],
    ["Control+y", "1.44....2......3"],
    ["Backspace", "1.4.....2......3"],
    ["Backspace", "1.......2......3"],
  ]) {
    await page.keyboard.press(key);
    await settled(page);
    assert.equal(await puzzleText(page), text);
    assert.equal(await verdict(page), xdoku("unique", text));
  }
});

pageTest("the keypad writes in the chosen cell of an empty board of any size", async (page) => {
  await visit(page);
  await page.locator("#blank [name=size]").selectOption("16");
  await page.locator("#blank [name=variant]").selectOption("diagonal");
  await press(page, "Empty board");
  await page.keyboard.press("g");
  await settled(page);
  await page.getByRole("gridcell").last().click();
  await press(page, "G");
  // Letters alone could be of the symbols A to P, in which G is 7.
  assert.equal(await puzzleText(page), `G${".".repeat(254)}G diagonal symbols=123456789ABCDEFG`);
  assert.deepEqual(await cellsOf(page, ".tint.clash"), ["r1c1", "r16c16"]);
});

pageTest("the arrow keys cross a samurai's gaps", async (page) => {
  await visit(page);
  await page.locator("#blank [name=size]").selectOption("samurai");
  await press(page, "Empty board");
  for (const key of [...Array(9).fill("ArrowRight"), "5", "5"]) {
    await page.keyboard.press(key);
  }
  await settled(page);
  assert.deepEqual(await cellsOf(page, ".tint.clash"), ["r1c13", "r1c14"]);
  assert.equal(await verdict(page), xdoku("unique", await puzzleText(page)));
});

pageTest("typing keeps a board's shape, its digits from 0, and its lack of houses", async (page) => {
  for (const board of [".Shape~4x6~0-5", ".Shape~4x4~0-3~Raw"]) {
    await open(page, `${board}.~R1C2_0`);
    await page.getByRole("gridcell").first().press("0");
    await settled(page);
    assert.equal(await puzzleText(page), xdoku("convert", `${board}.~R1C1_0~R1C2_0`));
    assert.equal(await verdict(page), xdoku("unique", await puzzleText(page)));
  }
});

pageTest("a broken constraint marks only its own cells", async (page) => {
  await open(page, ".~R1C3_5~R2C5_5~R9C9_1.AntiKnight");
  assert.deepEqual(await cellsOf(page, ".tint.clash"), ["r1c3", "r2c5"]);
});

pageTest("any layout or link may be pasted", async (page) => {
  await visit(page);
  for (const name of ["boxed-unicode.txt", "block-sadman.sdk", "json-leetcode.json", "csv-quoted.csv"]) {
    const path = inProject(`tests/forms/accept/${name}`);
    await paste(page, readFileSync(path, "utf8"));
    assert.equal(await boardShown(page), xdoku("convert", path).slice(0, 81), name);
  }
  await paste(page, xdoku("convert", KILLER, "--format", "fpuzzles-link"));
  await press(page, "Solution");
  assert.equal(await boardShown(page), xdoku("solve", KILLER));

  await paste(page, UNIQUE.slice(1));
  assert.equal(await verdict(page), "malformed");
  assert.match(await textOf(page, "#reason"), /80/);
  await press(page, "Undo");
  assert.equal(await verdict(page), "unique");
});

pageTest("a variant has the printer's drawing", async (page) => {
  await open(page, KILLER);
  const printed = xdoku("convert", KILLER, "--format", "svg");
  const paths = await page.locator("#board path").evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  assert.ok(paths.length > 4);
  for (const path of paths) {
    assert.ok(printed.includes(`d="${path}"`), path);
  }
  assert.match(await textOf(page, "#key"), /thermometer/i);
});

pageTest("a draft shows its true candidates, and two solutions with a given that mends it", async (page) => {
  await open(page, DRAFT);
  await press(page, "True candidates");
  const [{ marks }] = xdokuRecords("marks", "--true", DRAFT);
  const digits = marks.match(/.{9}/g).map((cell) => cell.replaceAll(".", ""));
  assert.deepEqual(await cellsShown(page), digits);

  await press(page, "Two solutions");
  const [, first, second] = xdoku("unique", "--witness", DRAFT).split(" ");
  assert.equal(await boardShown(page), first);
  assert.equal((await page.locator(".second .digit").allTextContents()).join(""), second);
  const names = [...first].map((_, cell) => cellName(Math.floor(cell / 9) + 1, (cell % 9) + 1));
  const differing = names.filter((_, cell) => first[cell] !== second[cell]);
  assert.deepEqual(await cellsOf(page, "#board .tint.differs"), differing);

  const advice = xdoku("unique", "--witness", "--format", "grid", DRAFT);
  const [, digit, cell] = /add the given (.) at (r.c.)/.exec(advice);
  await press(page, `Add ${digit} at ${cell}`);
  assert.equal(await puzzleText(page), [...DRAFT].with(names.indexOf(cell), digit).join(""));
  assert.equal(await verdict(page), advice.endsWith("makes the puzzle unique") ? "unique" : "multiple");
});

/** Takes hints until two have removed candidates, which then stay on the board as pencil marks. */
async function takeHints(page) {
  const puzzle = await puzzleText(page);
  const cells = (list) => [...new Set(list.map(([row, column]) => cellName(row, column)))];
  await press(page, "Hint");
  for (let removals = 0; removals < 2; ) {
    const [step] = xdokuRecords("explain", "--next", await puzzleText(page))[0].steps;
    assert.ok((await textOf(page, "#details p")).endsWith(step.text));
    assert.deepEqual(await cellsOf(page, ".tint.placed"), cells(step.place));
    assert.deepEqual(await cellsOf(page, ".tint.narrowed"), cells(step.remove));
    assert.deepEqual(
      await page.locator(".removed").allTextContents(),
      step.remove.map(([, , digit]) => String(digit)),
    );
    removals += Math.min(step.remove.length, 1);
    await press(page, "Take this step");
  }
  await press(page, "Solution");
  assert.equal(await boardShown(page), xdoku("solve", puzzle));
}

pageTest("hints are the command's, and taking them keeps the solution", async (page) => {
  await open(page, HARD);
  await takeHints(page);
  await press(page, "Killer");
  await takeHints(page);
});

pageTest("what is typed in a cell replaces its pencil marks", async (page) => {
  await open(page, ".Shape~4x4.~R1C1_1_2~R4C4_3_4");
  await page.getByRole("gridcell").first().press("3");
  await settled(page);
  assert.equal(await boardShown(page), `3${".".repeat(14)}34`);
  assert.equal(await verdict(page), "multiple");
});

pageTest("the address restores the puzzle", async (page) => {
  await open(page, KILLER);
  await page.getByRole("gridcell").first().press("1");
  await settled(page);
  const edited = await puzzleText(page);
  await press(page, "Copy link");
  await page.reload();
  await page.locator("#starting").waitFor({ state: "detached" });
  await settled(page);
  assert.notEqual(edited, KILLER);
  assert.equal(await puzzleText(page), edited);
  assert.equal((await cellsShown(page))[0], "1");
});

pageTest("rules in words are refused, and a warning outlasts them", async (page) => {
  const setting = JSON.parse(xdoku("convert", UNIQUE, "--format", "fpuzzles"));
  const text = JSON.stringify({ ...setting, ruleset: "Digits in grey cells are prime." });
  await open(page, text);
  assert.equal(await verdict(page), "refused");
  await press(page, "Answer it under the rules shown");
  assert.equal(await verdict(page), "unique");
  assert.match(await textOf(page, "#note"), /may add a rule/);
});

pageTest("a verdict and a hint go at the first change, and an error takes their place", async (page) => {
  await open(page, UNIQUE);
  await press(page, "Hint");
  const justAfter = await page.locator("#puzzle-text").evaluate((box) => {
    box.value = "no puzzle";
    // A paste of several lines may come as several events.
    box.dispatchEvent(new Event("input"));
    box.dispatchEvent(new Event("input"));
    return [document.querySelector("#verdict").dataset.verdict, document.querySelector("#details").textContent];
  });
  assert.deepEqual(justAfter, ["unknown", ""]);
  await settled(page);
  assert.equal(await verdict(page), "malformed");
});

pageTest("keys that come all at once are one change", async (page) => {
  const empty = ".".repeat(81);
  await open(page, empty);
  await page.getByRole("gridcell").first().focus();
  await page.evaluate((keys) => {
    for (const key of keys) {
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  }, UNIQUE);
  await settled(page);
  assert.equal(await puzzleText(page), UNIQUE);
  await press(page, "Undo");
  assert.equal(await puzzleText(page), empty);
});

pageTest("a long search can be stopped", async (page) => {
  await visit(page);
  await press(page, "True candidates");
  await page.locator("#puzzle-text").fill(".".repeat(49 * 49));
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await textOf(page, "#puzzle-activity [role=status]"), "Stopped.");
  await press(page, "Undo");
  assert.equal(await verdict(page), "unique");
});
