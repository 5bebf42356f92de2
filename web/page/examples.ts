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
  Expert: ".2..3...1...8.1..9.3..7......6.............7...9416...69..8......8...21...5..7...",
  Killer:
    ".Shape~9x9.Cage~5~R3C9~R4C9.Cage~5~R4C3~R5C3.Cage~5~R8C5~R9C5.Cage~6~R6C6~R7C6.Cage~7~R9C1~R9C2.Cage~8~R1C5~R2C5.Cage~8~R1C8~R1C9.Cage~8~R2C3~R2C4.Cage~9~R6C4~R6C5.Cage~9~R9C8~R9C9.Cage~10~R1C1~R1C2.Cage~10~R1C3~R1C4.Cage~10~R1C6~R2C6.Cage~10~R3C4~R4C4.Cage~10~R5C7~R6C7.Cage~10~R8C4~R9C4.Cage~10~R8C8~R8C9.Cage~11~R2C1~R2C2.Cage~11~R5C4~R5C5~R5C6.Cage~11~R6C1~R7C1.Cage~12~R9C6~R9C7.Cage~14~R7C7~R7C8~R7C9.Cage~15~R3C5~R3C6~R3C7.Cage~15~R5C9~R6C8~R6C9.Cage~15~R8C6~R8C7.Cage~17~R4C1~R4C2~R5C1.Cage~17~R4C5~R4C6.Cage~17~R7C3~R7C4~R7C5.Cage~19~R3C1~R3C2~R3C3.Cage~21~R5C2~R6C2~R6C3~R7C2.Cage~22~R8C1~R8C2~R8C3~R9C3.Cage~23~R3C8~R4C7~R4C8~R5C8.Cage~25~R1C7~R2C7~R2C8~R2C9",
  Thermo:
    ".Shape~9x9.~R5C1_6.Thermo~R1C1~R2C1~R3C1~R4C1~R5C2~R6C3.Thermo~R1C4~R2C4~R2C3~R2C2~R1C2.Thermo~R1C6~R1C5~R2C5.Thermo~R2C8~R2C7~R2C6~R3C6~R4C6~R4C7.Thermo~R3C2~R3C3~R4C3~R4C4~R3C4.Thermo~R4C8~R3C8~R3C7.Thermo~R4C9~R5C8~R5C7~R5C6~R6C6~R7C6~R8C6.Thermo~R6C4~R5C4~R5C5.Thermo~R8C1~R8C2~R7C2~R7C3~R7C4~R8C4.Thermo~R8C3~R9C2~R9C1.Thermo~R9C5~R9C6~R9C7~R8C8~R7C8~R6C8",
  Jigsaw:
    "..........75.8...6...6....4.......82.........16.......9....3...3...7.25.......... 111222222111333222411333335441366655444666555446667855477777885999777888999999888",
  Samurai:
    "....3......14.3........863...4..637...74.5.....7..849......9..8....4.58..75..1.9....9...3.3..57............779.2....4..8....62....5.......5...8........6...4...7...6..3.7..1.9......5..1.3..7......3.4..5.4..9...6...2...8........7...1.......3....29....4..9....4.721............67..4.8...1....9.8..35..39.5....2..5......619..5.....7.86...275..8...794........6.49......5.... layout=samurai",
  "16×16":
    ".B.83...F..6..G9734..G2.81.A5C..6E..4BD8.95.A2..C519.A.......B3.4.5..19.B...2E..E.B2A.85G3.F..91..87C6....4..FA...6G......2C38....35DC......B9...87..2....A4F3..D6..F.5B2C.97G.4..9E...7.F6..A.D.2C.......F.E7D3..E6.DB.3A98..FG..F35.1C.2D..4B881..E..F...76.2.",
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
