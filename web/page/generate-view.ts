// New puzzles, and a booklet of them.

import { Activity } from "./activity";
import { byId, element, field, save } from "./dom";
import { ask, write } from "./jobs";
import { linkTo } from "./link";
import { drawn } from "./picture";
import type { NewPuzzle } from "./protocol";
import { counted } from "./words";

/** The rest are in the booklet and the list, but drawing them all would slow the page. */
const MOST_SHOWN = 120;

export class GenerateView {
  private readonly activity = new Activity("new-activity");
  private readonly printing = new Activity("booklet-activity");
  private readonly form = byId("recipe", HTMLFormElement);
  private readonly booklet = byId("booklet", HTMLFormElement);
  private readonly gallery = byId("gallery", HTMLElement);
  private lines: string[] = [];
  private hasBegun = false;

  constructor() {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.generate();
    });
    this.booklet.addEventListener("submit", (event) => {
      event.preventDefault();
      this.makeBooklet(print);
    });
    byId("download-booklet", HTMLButtonElement).addEventListener("click", () => {
      this.makeBooklet((pages) => save(new Blob([pages], { type: "text/html" }), "booklet.html"));
    });
    byId("download-list", HTMLButtonElement).addEventListener("click", () => {
      save(new Blob(this.lines, { type: "text/plain" }), "puzzles.txt");
    });
  }

  /** Makes some puzzles on the first visit, so that there is something to see. */
  open(): void {
    if (!this.hasBegun) {
      this.generate();
    }
  }

  private generate(): void {
    this.hasBegun = true;
    const value = (name: string) => field(this.form, name);
    const request = {
      size: value("size"),
      variant: value("variant"),
      grade: value("grade"),
      symmetry: value("symmetry"),
      count: Number(value("count")),
      seed: value("seed") || String(Math.floor(Math.random() * 2 ** 32)),
    };
    this.lines = [];
    this.gallery.replaceChildren();
    this.printing.cancel();
    this.booklet.hidden = true;
    void this.activity.run("Generating", async (signal) => {
      const onProgress = (puzzle: NewPuzzle) => {
        this.add(puzzle);
        this.activity.show(`Made ${this.lines.length} of ${request.count}`, this.lines.length / request.count);
      };
      await ask("generate", request, "", { signal, onProgress });
      const shown = request.count > MOST_SHOWN ? ` The first ${MOST_SHOWN} are shown.` : "";
      return `Made ${counted(this.lines.length, "puzzle")} from the seed ${request.seed}.${shown}`;
    });
  }

  private add({ line, picture, givens }: NewPuzzle): void {
    const number = this.lines.push(`${line}\n`);
    this.booklet.hidden = false;
    if (number <= MOST_SHOWN) {
      const caption = element("span", {}, element("b", {}, `Puzzle ${number}`), " ", counted(givens, "given"));
      this.gallery.append(element("li", {}, element("a", { href: linkTo(line) }, drawn(picture), caption)));
    }
  }

  private makeBooklet(use: (pages: string) => void): void {
    const value = (name: string) => field(this.booklet, name);
    const request = {
      name: "puzzles.txt",
      title: value("title"),
      paper: value("paper"),
      perPage: value("per-page"),
      hasSolutions: value("solutions") !== "",
    };
    void this.printing.run("Laying out", async (signal) => {
      const { output } = await write("booklet", request, new Blob(this.lines), { signal });
      use(await output.text());
      return "";
    });
  }
}

/** Prints a document from a frame that is out of sight and runs no scripts. */
function print(pages: string): void {
  const frame = element("iframe", { title: "Booklet", sandbox: "allow-same-origin allow-modals", tabindex: "-1" });
  frame.addEventListener("load", () => frame.contentWindow?.print());
  frame.srcdoc = pages;
  byId("printer", HTMLElement).replaceChildren(frame);
}
