// Numbers, cells and the library's messages as the page shows them.

import type { Place } from "./protocol";

export function figure(count: number | bigint): string {
  return count.toLocaleString("en");
}

/** As "1 puzzle" or "2,000 puzzles". */
export function counted(count: number | bigint, noun: string): string {
  return `${figure(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  // A cell's name keeps its small letters.
  return /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(text) + (text.endsWith(".") ? "" : ".");
}

export function cellName({ row, column }: Place): string {
  return `r${row + 1}c${column + 1}`;
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}
