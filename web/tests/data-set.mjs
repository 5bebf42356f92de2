import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import {
  bundledPuzzles,
  download,
  inProject,
  jsonLines,
  pageTest,
  press,
  scratch,
  settled,
  textOf,
  visit,
  xdoku,
  xdokuBytes,
  xdokuRecords,
} from "./browser.mjs";

const GOOD = [...bundledPuzzles("easy"), ...bundledPuzzles("medium").slice(0, 300)];
const SPOILERS = [
  (puzzle) => puzzle.replace(/[1-9]/g, (digit) => (digit < "4" ? "." : digit)),
  (puzzle) => `55${puzzle.slice(2)}`,
  (puzzle) => puzzle.slice(1),
];
const MIXED = GOOD.map((puzzle, index) => (index % 100 === 50 ? SPOILERS[index % 3](puzzle) : puzzle));
const TABLE = `id,puzzle,note\r\n${MIXED.map((puzzle, id) => `${id},${puzzle},"é, ${id}"\r\n`).join("")}`;

const status = (page) => textOf(page, "#data-activity [role=status]");

async function choose(page, path) {
  await page.locator("#file").setInputFiles(path);
  await settled(page);
}

/** The counts in a list whose items each have a word and a number. */
async function countsShown(page, list) {
  const items = await page.locator(`${list} li`).allTextContents();
  const counts = items.map((item) => [item.replace(/[^a-z]/g, ""), Number(item.replace(/\D/g, ""))]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

function countsOf(values) {
  const counts = {};
  for (const value of values.filter(Boolean)) {
    counts[value] = (counts[value] ?? 0) + 1;
  }
  return counts;
}

async function badRowsShown(page) {
  const rows = [];
  for (;;) {
    const cells = (all) => all.map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent));
    rows.push(...(await page.locator("#bad-rows tr").evaluateAll(cells)));
    if (await page.locator("#later-rows").isDisabled()) {
      return rows;
    }
    await press(page, "Later");
  }
}

async function assertDownloads(page, path, ...flags) {
  const solved = await download(page, "solved table");
  assert.ok(solved.bytes.equals(xdokuBytes("solve", path, "--format", "csv", ...flags)), `${path}, solved`);
  const clean = await download(page, "less its bad rows");
  assert.ok(clean.bytes.equals(xdokuBytes("unique", path, "--only", "unique", "--format", "same", ...flags)), path);
  return [solved.name, clean.name];
}

for (const [name, content, names] of [
  ["lines.txt", MIXED.join("\n"), ["lines-solved.csv", "lines-clean.txt"]],
  ["table.v2.csv.gz", gzipSync(TABLE), ["table.v2-solved.csv", "table.v2-clean.csv"]],
  [
    "list.json",
    JSON.stringify(MIXED.map((puzzle, id) => (id < 2000 ? { id, puzzle } : { id, puzzle, late: true }))),
    ["list-solved.csv", "list-clean.json"],
  ],
]) {
  pageTest(`${name} has the command's counts, bad rows and downloads`, async (page) => {
    const path = scratch(name, content);
    await visit(page, "#data");
    await choose(page, path);

    const rejects = scratch("rejects.jsonl");
    const records = xdokuRecords("rate", path, "--columns", "verdict,givens,grade");
    const verdicts = xdoku("unique", path, "--rejects", rejects).split("\n");
    assert.deepEqual(await countsShown(page, "#verdicts"), countsOf(verdicts));
    assert.deepEqual(await countsShown(page, "#grades"), countsOf(records.map((record) => record.grade)));
    const columns = await page.locator("#givens li").evaluateAll((all) => all.map((column) => column.title));
    const givens = columns.map((title) => title.replaceAll(",", "").match(/\d+/g).map(Number));
    assert.deepEqual(
      Object.fromEntries(givens.filter(([, puzzles]) => puzzles > 0)),
      countsOf(records.map((record) => record.givens)),
    );

    const expected = jsonLines(readFileSync(rejects, "utf8"));
    assert.deepEqual(
      await badRowsShown(page),
      expected.map(({ line, verdict, reason }) => [String(line), verdict, reason]),
    );
    assert.deepEqual(await assertDownloads(page, path), names);

    await page.locator("#bad-rows a").last().click();
    await settled(page);
    assert.equal(await page.locator("#puzzle-text").inputValue(), expected.at(-1).text);
    assert.equal(await page.locator("#verdict").getAttribute("data-verdict"), expected.at(-1).verdict);
  });
}

pageTest("every layout that the command accepts gives its solved table", async (page) => {
  const folder = inProject("tests/forms/accept");
  await visit(page, "#data");
  for (const name of readdirSync(folder).filter((name) => !/\.(expect|zst)$|^INDEX/.test(name))) {
    await choose(page, `${folder}/${name}`);
    const { bytes } = await download(page, "solved table");
    assert.equal(bytes.toString(), xdokuBytes("solve", `${folder}/${name}`, "--format", "csv").toString(), name);
  }
});

pageTest("a dropped file is read, with the reading options", async (page) => {
  const path = scratch("two.csv", `a,b\n${GOOD[0]},${GOOD[1]}\n${GOOD[2]},${MIXED[50]}\n`);
  await visit(page);
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [basename(path), readFileSync(path, "utf8")],
  );
  await settled(page);
  assert.match(await status(page), /name the column/);
  await page.locator("summary").click();
  await page.getByLabel("Column", { exact: true }).fill("b");
  await page.keyboard.press("Tab");
  await settled(page);
  await assertDownloads(page, path, "--column", "b");
});

pageTest("a refused or malformed row brings its reason to the board", async (page) => {
  const rows = [`${GOOD[0]},`, `${GOOD[1]},killer sudoku`, `${GOOD[2].slice(1)},`];
  await visit(page, "#data");
  await choose(page, scratch("doubts.csv", `puzzle,title\n${rows.join("\n")}\n`));
  const [refused, malformed] = await badRowsShown(page);
  for (const [[line, verdict, reason], place] of [
    [refused, "#note"],
    [malformed, "#reason"],
  ]) {
    await page.getByLabel(`Open line ${line} on the board`).click();
    await settled(page);
    assert.ok((await textOf(page, place)).includes(`${verdict}: ${reason}`), verdict);
    await press(page, "Data set");
  }
});

pageTest("a table that is not UTF-8 is written as the command writes it, with a warning", async (page) => {
  const path = scratch("ansi.csv", Buffer.from(`puzzle,author\n${GOOD[0]},Zoë\n${GOOD[1]},René\n`, "latin1"));
  await visit(page, "#data");
  await choose(page, path);
  assert.ok((await download(page, "solved table")).bytes.equals(xdokuBytes("solve", path, "--format", "csv")));
  await settled(page);
  assert.match(await textOf(page, "#download-activity [role=status]"), /^Saved .* name the encoding/);
});

pageTest("a format that the page lacks is refused by name", async (page) => {
  await visit(page, "#data");
  const formats = { parquet: /Parquet/, npy: /NumPy/, npz: /zip archive/ };
  for (const [format, name] of Object.entries(formats)) {
    await choose(page, scratch(`puzzles.${format}`, xdokuBytes("convert", GOOD[0], "--format", format)));
    assert.match(await status(page), name);
  }
  await choose(page, inProject("tests/forms/accept/zstd-two-frames.txt.zst"));
  assert.match(await status(page), /zstd/);
  assert.ok(await page.locator("#report").isHidden());
});

pageTest("a file that is cut short shows what it has, and offers no download", async (page) => {
  const path = scratch("cut.txt.gz", gzipSync(GOOD.join("\n")).subarray(0, 40_000));
  await visit(page, "#data");
  await choose(page, path);
  assert.match(await status(page), /^Line \d+: the archive is truncated/);
  assert.deepEqual(await countsShown(page, "#verdicts"), countsOf(xdoku("unique", path).split("\n")));
  assert.ok(await page.locator("#downloads").isHidden());
});

pageTest("a long run shows its progress, and can be stopped", async (page) => {
  const hard = `${bundledPuzzles("hard").join("\n")}\n`;
  await visit(page, "#data");
  await page.locator("#file").setInputFiles(scratch("long.txt", hard.repeat(60)));
  await page.getByText(/Grading: [\d,]+ of 120,000/).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await status(page), "Stopped.");
  assert.deepEqual(await countsShown(page, "#verdicts"), { unique: 120_000 });
  await press(page, "Try an example");
  assert.deepEqual(await countsShown(page, "#verdicts"), { unique: 993, multiple: 3, invalid: 2, malformed: 2 });
});
