// The table of a data set's bad rows, each with a link that opens it on the board.

import { byId, element } from "./dom";
import { linkTo } from "./link";
import type { BadRow } from "./protocol";
import { counted, figure, sentence } from "./words";

/** So many are kept. The rest are only counted. */
export const MOST_BAD_ROWS = 100_000;
const PAGE = 20;

export class BadRows {
  private readonly body = byId("bad-rows", HTMLTableSectionElement);
  private readonly earlier = byId("earlier-rows", HTMLButtonElement);
  private readonly later = byId("later-rows", HTMLButtonElement);
  /** Those of each shard, in order. */
  private shards: BadRow[][] = [];
  private total = 0;
  private first = 0;
  private shown: BadRow[] = [];

  constructor() {
    this.earlier.addEventListener("click", () => this.turn(-PAGE));
    this.later.addEventListener("click", () => this.turn(PAGE));
  }

  reset(shards: number): void {
    this.shards = Array.from({ length: shards }, () => []);
    this.first = 0;
  }

  add(shard: number, rows: BadRow[]): void {
    for (const row of rows) {
      this.shards[shard - 1]?.push(row);
    }
  }

  /** `total` counts those that are not kept too. */
  render(total = this.total): void {
    this.total = total;
    const kept = ([] as BadRow[]).concat(...this.shards).slice(0, MOST_BAD_ROWS);
    const page = kept.slice(this.first, this.first + PAGE);
    // Rows that are drawn again lose the focus.
    if (page.length !== this.shown.length || page.some((row, index) => row !== this.shown[index])) {
      this.shown = page;
      this.body.replaceChildren(...page.map(tableRow));
    }
    byId("bad", HTMLElement).hidden = total === 0;
    byId("bad-heading", HTMLElement).textContent = counted(total, "bad row");
    byId("pager", HTMLElement).hidden = kept.length <= PAGE;
    const among = `${kept.length < total ? "the first " : ""}${figure(kept.length)}`;
    const range = `${figure(this.first + 1)} to ${figure(this.first + page.length)}`;
    byId("page-of-rows", HTMLElement).textContent = `${range} of ${among}`;
    this.earlier.disabled = this.first === 0;
    this.later.disabled = this.first + PAGE >= kept.length;
  }

  private turn(rows: number): void {
    this.first += rows;
    this.render();
  }
}

function tableRow({ line, verdict, reason, text }: BadRow): HTMLElement {
  // These two verdicts may be due to the row's other fields or to its file, which the board does not get.
  const needsNote = verdict === "refused" || verdict === "malformed";
  const link = linkTo(text, needsNote ? sentence(`In its file, line ${line} is ${verdict}: ${reason}`) : "");
  return element(
    "tr",
    {},
    element("td", {}, String(line)),
    element("td", {}, element("span", { class: "badge", "data-verdict": verdict }, verdict)),
    element("td", {}, reason),
    element("td", {}, element("a", { href: link, "aria-label": `Open line ${line} on the board` }, "Open")),
  );
}
