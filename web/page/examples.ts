// What there is to start from. xdoku generated all the puzzles.

import colouring from "../../data/colouring.dlx";
import queens from "../../data/queens-8.dlx";
import roster from "../../data/roster.dlx";
import tiling from "../../data/tiling.dlx";
import { ask } from "./jobs";

const CLASSIC = "...7....3...4.1....31.8..9.......84.1.8...6.2.73.......4..6.78....3.4...2....8...";
const DRAFT = `${CLASSIC.slice(0, 19)}.${CLASSIC.slice(20)}`;

export const PUZZLES = {
  Classic: CLASSIC,
  Draft: DRAFT,
};

export const PROBLEMS = {
  "Eight queens": queens,
  Dominoes: tiling,
  "Map colouring": colouring,
  Roster: roster,
};

/** A thousand sound puzzles, and among them some with several solutions, with a clash, or cut short. */
export async function exampleDataSet(signal: AbortSignal): Promise<File> {
  const lines: string[] = [];
  const request = { count: 1000, seed: "1", grade: "", symmetry: "" };
  await ask("generate", request, "", { signal, onProgress: ({ line }) => lines.push(line) });
  const spoilers = [
    (line: string) => line.replace(/\d/, "."),
    (line: string) => line.replace(/(\d)\./, "$1$1"),
    (line: string) => line.slice(1),
  ];
  const spoilt = lines.map((line, index) => (index % 140 === 39 ? spoilers[index % 3]?.(line) : line));
  return new File([spoilt.join("\n"), "\n"], "example.txt");
}
