// Work that may take long: its progress bar, its stop button, and a line that says how it ended.

import { button, byId, element } from "./dom";
import { messageOf } from "./words";

export class Activity {
  private readonly root: HTMLElement;
  private readonly label = element("span", {});
  private readonly bar = element("progress", {});
  private readonly stopButton = button("Stop", () => this.stop());
  private readonly running = element("div", { class: "running", hidden: "" }, this.label, this.bar, this.stopButton);
  private readonly status = element("p", { role: "status", tabindex: "-1" });
  private controller: AbortController | undefined;

  constructor(id: string) {
    this.root = byId(id, HTMLElement);
    this.root.append(this.running, this.status);
  }

  /** Ends any earlier work, and does this. What it returns is shown once it is done. */
  async run(label: string, work: (signal: AbortSignal) => Promise<string>): Promise<void> {
    this.cancel();
    const controller = new AbortController();
    this.controller = controller;
    this.running.hidden = false;
    this.show(label);
    const [ending, words] = await work(controller.signal).then(
      (words) => ["done", words] as const,
      (error) => ["error", messageOf(error)] as const,
    );
    if (!controller.signal.aborted) {
      this.end(ending, words);
    }
  }

  /** With no share, the bar only shows that work goes on. */
  show(label: string, share?: number): void {
    this.label.textContent = label;
    this.bar.ariaLabel = label;
    if (share === undefined) {
      this.bar.removeAttribute("value");
    } else {
      this.bar.value = share;
    }
  }

  /** Ends the work without a word. */
  cancel(): void {
    this.end("", "");
  }

  private stop(): void {
    this.end("stopped", "Stopped.");
  }

  private end(ending: string, words: string): void {
    // If one job has failed, this ends those that ran beside it.
    this.controller?.abort();
    const hadFocus = document.activeElement === this.stopButton;
    this.running.hidden = true;
    this.status.className = ending;
    this.status.textContent = words;
    if (hadFocus) {
      this.status.focus();
    }
  }
}
