// Shows the printer's picture of a board, with some cells and digits coloured.

import { element } from "./dom";
import type { Picture, Place } from "./protocol";
import { cellName } from "./words";

/** The side of a cell in the printer's units. */
const CELL = 100;
/** Half of the border lies outside the cells. */
const BORDER = 5;
/** Smaller type is pencil marks. */
const LEAST_DIGIT_SIZE = 50;

export interface Colours {
  /** A class for the background of each of some cells. */
  cells?: [Place, string][];
  /** A class for a digit or a pencil mark, given its cell's name and its text. */
  digit?: (cell: string, label: string) => string;
}

/** Puts an element over a cell, inside something that has the picture's size. */
export function position(over: HTMLElement, { row, column }: Place, picture: Picture): HTMLElement {
  const [inset, width, height] = frameOf(picture);
  const percent = (length: number, whole: number) => `${(100 * length) / whole}%`;
  over.style.left = percent(inset + column * CELL, width);
  over.style.top = percent(inset + row * CELL, height);
  over.style.width = percent(CELL, width);
  over.style.height = percent(CELL, height);
  return over;
}

function frameOf({ rows, columns, margin }: Picture): [inset: number, width: number, height: number] {
  const inset = margin + BORDER;
  return [inset, columns * CELL + 2 * inset, rows * CELL + 2 * inset];
}

export function drawn(picture: Picture, colours: Colours = {}): HTMLElement {
  const [inset, width, height] = frameOf(picture);
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `${-inset} ${-inset} ${width} ${height}`);
  svg.ariaHidden = "true";
  // This is the page's only markup from elsewhere. The printer has escaped any text in it.
  svg.innerHTML = `<g class="rules">${picture.rules}</g><g class="digits">${picture.digits}</g>`;

  for (const text of svg.querySelectorAll<SVGTextElement>(".digits text")) {
    const number = (attribute: string) => Number(text.getAttribute(attribute));
    const cell = cellName({ row: Math.floor(number("y") / CELL), column: Math.floor(number("x") / CELL) });
    const kind = number("font-size") < LEAST_DIGIT_SIZE ? "mark" : "digit";
    text.dataset.cell = cell;
    text.setAttribute("class", `${kind} ${colours.digit?.(cell, text.textContent) ?? ""}`);
  }
  const tints = (colours.cells ?? []).map(([place, name]) =>
    position(element("div", { class: `tint ${name}`, "data-cell": cellName(place) }), place, picture),
  );
  // The colours of dots and lines are a part of their meaning, so in the dark such a board stays on paper.
  return element("div", { class: picture.hasClues ? "picture paper" : "picture" }, ...tints, svg);
}

/** What a picture has in each cell, for those who can't see it. */
export function textsIn(picture: HTMLElement): Map<string, string> {
  const texts = new Map<string, string>();
  for (const text of picture.querySelectorAll<SVGTextElement>(".digits text")) {
    const cell = text.dataset.cell ?? "";
    const opening = text.classList.contains("mark") ? "candidates " : "";
    texts.set(cell, (texts.has(cell) ? `${texts.get(cell)} ` : opening) + text.textContent);
  }
  return texts;
}
