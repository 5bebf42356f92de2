// A data set's counts as tiles and bars. Each is a list, so it can be read aloud too.

import { element } from "./dom";
import { counted, figure } from "./words";

export type Counts = Map<string, number>;

/** Beyond this, a bar of the histogram takes several counts of givens. */
const MOST_COLUMNS = 40;
const MOST_LABELS = 8;

function percent(part: number, whole: number): string {
  return `${(100 * part) / Math.max(whole, 1)}%`;
}

export function tiles(verdicts: Counts): HTMLElement[] {
  const commonestFirst = [...verdicts].sort(([, one], [, other]) => other - one);
  return commonestFirst.map(([verdict, count]) =>
    element("li", { "data-verdict": verdict }, element("strong", {}, figure(count)), " ", verdict),
  );
}

export function gradeBars(grades: Counts): HTMLElement[] {
  const most = Math.max(...grades.values());
  return [...grades].map(([grade, count]) => {
    const bar = element("span", { class: count > 0 ? "bar" : "" });
    bar.style.width = percent(count, most);
    const track = element("span", {}, bar);
    return element("li", { "data-grade": grade }, element("span", {}, grade), track, element("b", {}, figure(count)));
  });
}

export function histogram(givens: Counts): HTMLElement[] {
  const seen = [...givens.keys()].map(Number);
  const least = Math.min(...seen);
  const span = Math.max(...seen) - least + 1;
  const step = Math.ceil(span / MOST_COLUMNS);
  const columns = seen.length === 0 ? [] : new Array<number>(Math.ceil(span / step)).fill(0);
  for (const [count, puzzles] of givens) {
    const index = Math.floor((Number(count) - least) / step);
    columns[index] = (columns[index] ?? 0) + puzzles;
  }

  const most = Math.max(...columns);
  const labelEvery = Math.ceil(columns.length / MOST_LABELS);
  return columns.map((puzzles, index) => {
    const first = least + index * step;
    const words = `${step === 1 ? first : `${first} to ${first + step - 1}`} givens: ${counted(puzzles, "puzzle")}`;
    const bar = element("span", { class: puzzles > 0 ? "bar" : "" });
    bar.style.height = percent(puzzles, most);
    const label = element("small", { "aria-hidden": "true" }, index % labelEvery === 0 ? String(first) : "");
    return element("li", { title: words, "aria-label": words }, bar, label);
  });
}
