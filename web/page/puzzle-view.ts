// One puzzle. Its text is the whole state: the board, the link and the history all follow from that.

import { Answers, type Mode } from "./answers";
import { Board } from "./board";
import { byId, element, field } from "./dom";
import { PUZZLES } from "./examples";
import { ask } from "./jobs";
import { type Linked, linkTo } from "./link";
import type { Edit, Placement, Puzzle } from "./protocol";
import { messageOf } from "./words";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;

const LOST_WORDS = "The original has words or drawings that may add a rule. Only the rules shown here are applied.";

export class PuzzleView {
  private readonly root = byId("puzzle-view", HTMLElement);
  private readonly textBox = byId("puzzle-text", HTMLTextAreaElement);
  private readonly modes = byId("modes", HTMLFormElement);
  private readonly undoButton = byId("undo", HTMLButtonElement);
  private readonly redoButton = byId("redo", HTMLButtonElement);
  private readonly board = new Board((placement) => this.type(placement));
  private readonly answers = new Answers(this.board, (edit) => {
    this.edit(edit);
    // The button that was pressed is about to go, and the next step's will follow this.
    byId("details", HTMLElement).focus({ preventScroll: true });
  });

  private state: Linked | undefined;
  /** `undefined` if the text is not readable. */
  private puzzle: Puzzle | undefined;
  /** Why it is not. */
  private fault = "";
  /** The digits of the last change in the queue, while more can still join them. */
  private typed: Placement[] | undefined;
  private readonly past: Linked[] = [];
  private future: Linked[] = [];
  /** Changes are made one after another, since each starts from the text that the last one gave. */
  private changes = Promise.resolve();
  private waiting = 0;
  private addressTimer = 0;

  /** The `empty` board stands in for a text that is not readable. */
  constructor(
    private readonly empty: Puzzle,
    onDataSet: (file: File) => void,
  ) {
    this.textBox.addEventListener("input", () => this.open({ text: this.textBox.value, note: "" }));
    this.modes.addEventListener("change", () => this.enqueue(async () => {}));
    this.undoButton.addEventListener("click", () => this.undo());
    this.redoButton.addEventListener("click", () => this.redo());
    byId("clear", HTMLButtonElement).addEventListener("click", () => this.clear());
    byId("copy-link", HTMLButtonElement).addEventListener("click", () => this.copyLink());
    byId("as-data-set", HTMLButtonElement).addEventListener("click", () => {
      onDataSet(new File([this.textBox.value], "pasted.txt"));
    });
    document.addEventListener("keydown", (event) => this.onShortcut(event));
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && this.takesKeys(event)) {
        this.open({ text, note: "" });
      }
    });

    const examples = byId("examples", HTMLElement);
    for (const [name, text] of Object.entries(PUZZLES)) {
      examples.append(element("a", { href: linkTo(text), class: "chip" }, name));
    }
    const blank = byId("blank", HTMLFormElement);
    blank.addEventListener("submit", (event) => {
      event.preventDefault();
      this.startBlank(field(blank, "size"), field(blank, "variant"));
    });
  }

  /** Shows the puzzle in a text of any layout. With none, it shows the example unless there is a puzzle already. */
  open(linked?: Linked): void {
    this.enqueue(() => this.goTo(linked ?? this.state ?? { text: PUZZLES.Classic, note: "" }));
  }

  /** Keys that come faster than the board can follow make one change. */
  private type(placement: Placement): void {
    if (!this.typed) {
      const place: Placement[] = [];
      this.edit({ place });
      this.typed = place;
    }
    this.typed.push(placement);
  }

  private edit(edit: Edit): void {
    this.enqueue(async () => {
      if (this.typed === edit.place) {
        this.typed = undefined;
      }
      if (this.state && this.puzzle) {
        const edited = await ask("edit", edit, this.state.text);
        await this.goTo({ text: edited.line, note: edited.hasDoubt ? LOST_WORDS : this.state.note });
      }
    });
  }

  private clear(): void {
    if (this.puzzle) {
      this.edit({ isCleared: true });
      this.board.focusFirst();
    } else {
      this.startBlank("", "");
    }
  }

  private startBlank(size: string, variant: string): void {
    this.enqueue(async () => {
      const problem = byId("blank-problem", HTMLElement);
      problem.textContent = "";
      try {
        await this.goTo({ text: await ask("blank", { size, variant }), note: "" });
        void this.changes.then(() => this.board.focusFirst());
      } catch (error) {
        problem.textContent = messageOf(error);
      }
    });
  }

  private undo(): void {
    this.enqueue(() => this.travel(this.past, this.future));
  }

  private redo(): void {
    this.enqueue(() => this.travel(this.future, this.past));
  }

  private async travel(from: Linked[], to: Linked[]): Promise<void> {
    const state = from.pop();
    if (state) {
      this.remember(to);
      await this.read(state);
    }
  }

  private async goTo(state: Linked): Promise<void> {
    if (state.text !== this.state?.text || state.note !== this.state.note) {
      this.remember(this.past);
      this.future = [];
      await this.read(state);
    }
  }

  /** A text that is not readable is mostly half typed, and not worth coming back to. */
  private remember(states: Linked[]): void {
    if (this.state && this.puzzle) {
      states.push(this.state);
    }
  }

  private async read(state: Linked): Promise<void> {
    this.state = state;
    this.puzzle = await ask("edit", {}, state.text);
  }

  /** Makes a change. What was found out about the puzzle goes at once, and is found again after the last change. */
  private enqueue(change: () => Promise<void>): void {
    this.typed = undefined;
    this.waiting += 1;
    this.root.ariaBusy = "true";
    this.answers.clear();
    this.changes = this.changes.then(async () => {
      await change().catch((error) => {
        this.puzzle = undefined;
        this.fault = messageOf(error);
      });
      this.board.setPuzzle(this.puzzle ?? this.empty);
      this.waiting -= 1;
      if (this.waiting === 0) {
        this.render();
        this.root.ariaBusy = "false";
      }
    });
  }

  private render(): void {
    const { text = "", note = "" } = this.state ?? {};
    // Setting the same text would move the caret.
    if (this.textBox.value !== text) {
      this.textBox.value = text;
    }
    this.undoButton.disabled = this.past.length === 0;
    this.redoButton.disabled = this.future.length === 0;
    byId("board", HTMLElement).inert = !this.puzzle;
    byId("has-more", HTMLElement).hidden = !this.puzzle?.hasMore;
    byId("note", HTMLElement).textContent = this.puzzle ? note : "";
    byId("key", HTMLElement).replaceChildren(
      ...(this.puzzle?.picture.key ?? []).map((rule) => element("li", {}, rule)),
    );
    byId("copied", HTMLElement).textContent = "";
    clearTimeout(this.addressTimer);
    // A link may have been followed by then, though its event has not yet come.
    const hash = location.hash;
    this.addressTimer = window.setTimeout(() => location.hash === hash && this.setAddress(), ADDRESS_DELAY_MS);

    if (this.puzzle) {
      void this.answers.find(this.puzzle, text, field(this.modes, "mode") as Mode);
    } else {
      this.answers.refuse(note || this.fault);
    }
  }

  private setAddress(): void {
    if (this.state && !this.root.hidden) {
      history.replaceState(null, "", linkTo(this.state.text, this.state.note));
    }
  }

  private async copyLink(): Promise<void> {
    this.setAddress();
    const note = byId("copied", HTMLElement);
    try {
      await navigator.clipboard.writeText(location.href);
      note.textContent = "Link copied.";
    } catch {
      note.textContent = "The link is in the address bar.";
    }
  }

  private takesKeys({ target }: Event): boolean {
    return !this.root.hidden && target !== this.textBox;
  }

  private onShortcut(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && this.takesKeys(event)) {
      event.preventDefault();
      if (key === "y" || event.shiftKey) {
        this.redo();
      } else {
        this.undo();
      }
    }
  }
}
