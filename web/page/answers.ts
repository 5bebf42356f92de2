// What the page finds out about the puzzle on the board: its verdict and rating, and what the user asks to see.

import { Activity } from "./activity";
import type { Board } from "./board";
import { button, byId, element } from "./dom";
import { ask } from "./jobs";
import { type Colours, drawn, textsIn } from "./picture";
import type { Edit, Place, Puzzle } from "./protocol";
import { capitalised, cellName, counted, messageOf, sentence } from "./words";

export type Mode = "puzzle" | "solution" | "candidates" | "hint";

const HEADLINES: Record<string, string> = {
  unique: "One solution",
  multiple: "Several solutions",
  unsolvable: "No solution",
  invalid: "The givens clash",
  refused: "It may have more rules",
  malformed: "Not readable",
  unknown: "No verdict yet",
};

/** One puzzle's questions, which end when the signal does. */
interface Inquiry {
  puzzle: Puzzle;
  text: string;
  signal: AbortSignal;
}

export class Answers {
  private readonly activity = new Activity("puzzle-activity");
  private readonly card = byId("verdict", HTMLElement);
  private readonly rating = byId("rating", HTMLElement);
  private readonly details = byId("details", HTMLElement);

  constructor(
    private readonly board: Board,
    private readonly onEdit: (edit: Edit) => void,
  ) {}

  /** Shows why a text is no puzzle. */
  refuse(reason: string): void {
    this.clear();
    this.setVerdict("malformed", reason);
  }

  /** Forgets all about the last puzzle. */
  clear(): void {
    this.activity.cancel();
    this.setVerdict("unknown", "");
    this.rating.replaceChildren();
    this.details.replaceChildren();
  }

  find(puzzle: Puzzle, text: string, mode: Mode): Promise<void> {
    this.clear();
    return this.activity.run("Searching", async (signal) => {
      const inquiry = { puzzle, text, signal };
      const { verdict, reason } = await ask("verdict", {}, text, { signal });
      const givens = counted(puzzle.cells.filter((cell) => cell.digit).length, "given");
      this.setVerdict(verdict, sentence(reason || givens));
      byId("solution-label", HTMLElement).textContent = verdict === "multiple" ? "Two solutions" : "Solution";
      if (verdict === "refused") {
        this.details.append(button("Answer it under the rules shown", () => this.onEdit({})));
      }
      await Promise.all([this.showMode(inquiry, mode, verdict), verdict === "unique" && this.showRating(inquiry)]);
      return "";
    });
  }

  private setVerdict(verdict: string, reason: string): void {
    this.card.dataset.verdict = verdict;
    byId("headline", HTMLElement).textContent = HEADLINES[verdict] ?? capitalised(verdict);
    byId("reason", HTMLElement).textContent = reason;
  }

  private say(...parts: (Node | string)[]): void {
    this.details.append(element("p", {}, ...parts));
  }

  private async showMode(inquiry: Inquiry, mode: Mode, verdict: string): Promise<void> {
    if (mode === "puzzle" || verdict === "refused") {
      return;
    } else if (verdict !== "unique" && verdict !== "multiple") {
      this.say("There is nothing to show until the puzzle has a solution.");
    } else if (mode === "solution") {
      await this.showSolutions(inquiry);
    } else if (mode === "candidates") {
      await this.showCandidates(inquiry);
    } else if (verdict === "unique") {
      await this.showHint(inquiry);
    } else {
      this.say("Hints are for a puzzle with one solution.");
    }
  }

  private async showRating({ text, signal }: Inquiry): Promise<void> {
    try {
      const { rating, grade, technique } = await ask("rating", {}, text, { signal });
      const badge = element("strong", { class: "badge", "data-grade": grade }, grade);
      this.rating.append(`Rated ${rating}${technique ? `, by ${technique}` : ""}. `, badge);
    } catch (error) {
      signal.throwIfAborted();
      this.rating.append(`Not rated. ${messageOf(error)}`);
    }
  }

  private async showSolutions({ puzzle, text, signal }: Inquiry): Promise<void> {
    const { pictures, differences } = await ask("solutions", {}, text, { signal });
    const colours = { cells: tinted(differences, "differs"), digit: newDigits(puzzle) };
    if (pictures[0]) {
      this.board.show(pictures[0], colours);
    }
    if (!pictures[1]) {
      return;
    }
    const second = drawn(pictures[1], colours);
    const texts = textsIn(second);
    const changes = differences.map(cellName).map((cell) => `${texts.get(cell)} at ${cell}`);
    second.role = "img";
    second.ariaLabel = `The second solution has ${changes.join(", ")}`;
    const words = element("div", {});
    words.append(
      element("p", {}, `The board shows one solution, and this is another. ${differences.length} cells differ.`),
    );
    this.details.append(element("div", { class: "second" }, second, words));

    const { given, isEnough } = await ask("suggestion", {}, text, { signal });
    const label = `Add ${puzzle.digits[given.digit - 1]?.label} at ${cellName(given)}`;
    const effect = isEnough ? "makes the puzzle unique" : "rules out this one, but others remain";
    words.append(
      element("p", {}, `One more given ${effect}.`),
      button(label, () => this.onEdit({ place: [given] }), "primary"),
    );
  }

  private async showCandidates({ text, signal }: Inquiry): Promise<void> {
    this.board.show(await ask("candidates", {}, text, { signal }), { digit: () => "certain" });
    this.say("Each small digit is in some solution, and no other digit is.");
  }

  private async showHint({ puzzle, text, signal }: Inquiry): Promise<void> {
    const hint = await ask("hint", {}, text, { signal });
    if (!hint) {
      this.say(puzzle.cells.every((cell) => cell.digit) ? "The grid is full." : "No technique goes further.");
      return;
    }
    const removed = new Set(hint.remove.map((gone) => `${cellName(gone)} ${puzzle.digits[gone.digit - 1]?.label}`));
    const narrowed = [...new Map(hint.remove.map((gone) => [cellName(gone), gone])).values()];
    const ofNew = newDigits(puzzle);
    this.board.show(hint.picture, {
      cells: [...tinted(hint.pattern, "pattern"), ...tinted(hint.place, "placed"), ...tinted(narrowed, "narrowed")],
      digit: (cell, label) => (removed.has(`${cell} ${label}`) ? "removed" : ofNew(cell, label)),
    });
    this.say(element("strong", {}, `${capitalised(hint.technique)} (${hint.rating}). `), hint.text);
    this.details.append(
      button("Take this step", () => this.onEdit({ place: hint.place, remove: hint.remove }), "primary"),
    );
  }
}

function tinted(places: Place[], name: string): [Place, string][] {
  return places.map((place) => [place, name]);
}

/** Tells the digits that were found from those that were given. */
function newDigits(puzzle: Puzzle): Required<Colours>["digit"] {
  const givens = new Set(puzzle.cells.filter((cell) => cell.digit).map(cellName));
  return (cell) => (givens.has(cell) ? "" : "found");
}
