// Starts the four views, and shows the one that the address names.

import { CoverView } from "./cover-view";
import { DataSetView } from "./data-set-view";
import { byId } from "./dom";
import { GenerateView } from "./generate-view";
import { ask } from "./jobs";
import { puzzleIn } from "./link";
import type { Choices } from "./protocol";
import { PuzzleView } from "./puzzle-view";
import { messageOf } from "./words";

const VIEWS = ["puzzle", "data", "cover", "new"];

/** A menu names the library's lists that it offers in `data-choices`, and the entry to start on in `data-default`. */
function fillMenus(choices: Choices): void {
  for (const menu of document.querySelectorAll<HTMLSelectElement>("select[data-choices]")) {
    const lists = (menu.dataset.choices ?? "").split(" ") as (keyof Choices)[];
    for (const name of lists.flatMap((list) => choices[list])) {
      const label = /^\d+$/.test(name) ? `${name}×${name}` : name;
      menu.add(new Option(label, name, false, name === menu.dataset.default));
    }
  }
}

/** Returns the name of the view that is now shown. */
function showView(): string {
  const shown = VIEWS.find((view) => location.hash === `#${view}`) ?? "puzzle";
  for (const view of VIEWS) {
    byId(`${view}-view`, HTMLElement).hidden = view !== shown;
    byId(`${view}-tab`, HTMLElement).ariaCurrent = view === shown ? "page" : null;
  }
  return shown;
}

/** A file may be dropped anywhere on the page. */
function onDrop(use: (file: File) => void): void {
  const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  document.addEventListener("dragover", (event) => {
    if (hasFile(event)) {
      event.preventDefault();
      document.body.classList.add("dropping");
    }
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    document.body.classList.remove("dropping");
    if (file) {
      event.preventDefault();
      use(file);
    }
  });
}

async function start(): Promise<void> {
  const choices = await ask("choices", {});
  fillMenus(choices);
  const dataSet = new DataSetView(choices.grades);
  const openDataSet = (file: File) => {
    location.hash = "#data";
    dataSet.open(file);
  };
  const puzzle = new PuzzleView(await ask("edit", {}, await ask("blank", {})), openDataSet);
  const cover = new CoverView();
  const generate = new GenerateView();

  const follow = () => {
    const view = showView();
    if (view === "new") {
      generate.open();
    } else if (view === "puzzle") {
      const linked = puzzleIn(location.hash);
      puzzle.open(linked);
      if (linked) {
        scrollTo(0, 0);
      }
    }
  };
  addEventListener("hashchange", follow);
  follow();
  onDrop(async (file) => (location.hash === "#cover" ? cover.open(await file.text()) : openDataSet(file)));
}

start().then(
  () => byId("starting", HTMLElement).remove(),
  (error) => {
    byId("starting", HTMLElement).textContent = `This browser can't run xdoku. ${messageOf(error)}`;
  },
);
