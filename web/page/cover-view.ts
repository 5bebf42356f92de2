// Exact cover: counting a problem's solutions, and listing the first of them.

import { Activity } from "./activity";
import { button, byId, element, field } from "./dom";
import { PROBLEMS } from "./examples";
import { ask } from "./jobs";
import type { Covers } from "./protocol";
import { counted, sentence } from "./words";

export class CoverView {
  private readonly activity = new Activity("cover-activity");
  private readonly problem = byId("problem", HTMLTextAreaElement);
  private readonly answer = byId("cover-answer", HTMLElement);
  private readonly solutions = byId("covers", HTMLElement);

  constructor() {
    const form = byId("cover-list", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.list(Number(field(form, "limit")));
    });
    byId("cover-count", HTMLButtonElement).addEventListener("click", () => this.count());
    this.problem.addEventListener("input", () => this.clear());
    for (const [name, text] of Object.entries(PROBLEMS)) {
      byId("problems", HTMLElement).append(button(name, () => this.open(text), "chip"));
    }
    this.open(PROBLEMS["Eight queens"]);
  }

  open(text: string): void {
    this.problem.value = text;
    this.clear();
  }

  private clear(): void {
    this.activity.cancel();
    this.answer.replaceChildren();
    this.solutions.replaceChildren();
  }

  private count(): void {
    this.clear();
    void this.activity.run("Counting", async (signal) => {
      const onProgress = (share: number) => this.activity.show("Counting", share || undefined);
      return this.conclude(await ask("countCovers", {}, this.problem.value, { signal, onProgress }));
    });
  }

  private list(limit: number): void {
    this.clear();
    void this.activity.run("Listing", async (signal) => {
      const onProgress = (options: string[]) => {
        this.solutions.append(element("li", {}, ...options.map((option) => element("code", {}, option))));
      };
      return this.conclude(await ask("listCovers", { limit }, this.problem.value, { signal, onProgress }));
    });
  }

  private conclude({ count, isExact, items, options, notes }: Covers): string {
    const headline = `${isExact ? "" : "At least "}${counted(BigInt(count), "solution")}`;
    this.answer.dataset.verdict = count === "0" ? "unsolvable" : "unique";
    this.answer.append(
      element("h3", {}, headline),
      element("p", {}, `${counted(items, "item")} and ${counted(options, "option")}.`),
      element("p", {}, notes.map(sentence).join(" ")),
    );
    return "";
  }
}
