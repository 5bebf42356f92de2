// The board to type on: a picture under a grid of cells that take the keyboard, and a keypad.

import { button, byId, element } from "./dom";
import { type Colours, drawn, position, textsIn } from "./picture";
import type { Picture, Placement, Puzzle } from "./protocol";
import { cellName } from "./words";

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const BLANKS = [" ", ".", "0"];

export class Board {
  private readonly pictureHolder = byId("board-picture", HTMLElement);
  private readonly grid = byId("board-cells", HTMLElement);
  private readonly keypad = byId("keypad", HTMLElement);
  private puzzle: Puzzle | undefined;
  private cells: HTMLElement[] = [];
  /** The chosen cell's place in reading order. */
  private cursor = 0;

  constructor(private readonly onPlace: (placement: Placement) => void) {
    this.grid.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.press(event.key)) {
        event.preventDefault();
      }
    });
  }

  /** The cells are kept if they can be, so that the focus is too. */
  setPuzzle(puzzle: Puzzle): void {
    const outline = ({ picture, cells, digits }: Puzzle) =>
      JSON.stringify([picture.rows, picture.columns, picture.margin, cells.length, digits]);
    const isAlike = this.puzzle !== undefined && outline(this.puzzle) === outline(puzzle);
    this.puzzle = puzzle;
    if (!isAlike) {
      this.build(puzzle);
    }
    const clashing = puzzle.cells.filter((cell) => cell.isClashing);
    const names = new Set(clashing.map(cellName));
    this.show(puzzle.picture, {
      cells: clashing.map((cell) => [cell, "clash"]),
      digit: (cell) => (names.has(cell) ? "clash" : ""),
    });
  }

  /** Shows another picture of the same puzzle, such as its solution. */
  show(picture: Picture, colours: Colours): void {
    const shown = drawn(picture, colours);
    this.pictureHolder.replaceChildren(shown);
    const texts = textsIn(shown);
    this.puzzle?.cells.forEach((cell, index) => {
      const content = (texts.get(cellName(cell)) ?? "blank") + (cell.isClashing ? ", clashing" : "");
      this.cells[index]?.setAttribute("aria-label", `Row ${cell.row + 1}, column ${cell.column + 1}: ${content}`);
    });
  }

  focusFirst(): void {
    this.moveTo(0);
  }

  private build({ picture, cells, digits }: Puzzle): void {
    const hadFocus = this.grid.contains(document.activeElement);
    const rows = Array.from({ length: picture.rows }, () => element("div", { role: "row" }));
    this.cells = cells.map((place, index) => {
      const cell = position(element("div", { role: "gridcell", tabindex: "-1" }), place, picture);
      cell.addEventListener("focus", () => this.choose(index));
      rows[place.row]?.append(cell);
      return cell;
    });
    this.grid.replaceChildren(...rows);
    this.choose(0);
    if (hadFocus) {
      this.focusFirst();
    }

    const erase = button("⌫", () => this.place(0));
    erase.ariaLabel = "Erase";
    this.keypad.replaceChildren(...digits.map(({ label }, index) => button(label, () => this.place(index + 1))), erase);
  }

  private choose(index: number): void {
    this.cells[this.cursor]?.setAttribute("tabindex", "-1");
    this.cursor = index;
    this.cells[this.cursor]?.setAttribute("tabindex", "0");
  }

  private moveTo(index: number): void {
    this.cells[index]?.focus();
  }

  private place(digit: number): void {
    const cell = this.puzzle?.cells[this.cursor];
    if (cell) {
      // The next key may come before the changed puzzle does.
      cell.digit = digit;
      this.onPlace({ row: cell.row, column: cell.column, digit });
    }
  }

  /** Says whether the key means something here. */
  private press(key: string): boolean {
    const { cells = [], digits = [] } = this.puzzle ?? {};
    const here = cells[this.cursor];
    const arrow = ARROWS[key];
    const digitOf = (typed: string) => digits.findIndex((digit) => digit.key === typed) + 1;
    const digit = digitOf(key) || digitOf(key.toUpperCase()) || digitOf(key.toLowerCase());

    if (here && arrow) {
      // The nearest cell in that direction, which on a samurai may be across a gap.
      const [down, across] = arrow;
      const isInLine = (cell: Placement) => (down ? cell.column === here.column : cell.row === here.row);
      const line = cells.filter(isInLine);
      const next = line[line.indexOf(here) + down + across];
      this.moveTo(next ? cells.indexOf(next) : this.cursor);
    } else if (digit || BLANKS.includes(key)) {
      this.place(digit);
      this.moveTo(this.cursor + 1);
    } else if (key === "Backspace" || key === "Delete") {
      if (key === "Backspace" && here?.digit === 0) {
        this.moveTo(this.cursor - 1);
      }
      this.place(0);
    } else if (key === "Home" || key === "End") {
      this.moveTo(key === "Home" ? 0 : cells.length - 1);
    } else {
      return false;
    }
    return true;
  }
}
