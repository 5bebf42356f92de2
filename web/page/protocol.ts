// What the page and the Rust program say to each other. `src/main.rs` is the other side.

/** A cell, counting from 0. */
export interface Place {
  row: number;
  column: number;
}

/** A digit in a cell. Digits count from 1, and 0 is a blank. */
export interface Placement extends Place {
  digit: number;
}

/** A board as the printer draws it. `rules` and `digits` are SVG, in which a cell's side is 100. */
export interface Picture {
  rules: string;
  digits: string;
  rows: number;
  columns: number;
  margin: number;
  key: string[];
  hasClues: boolean;
}

export interface Puzzle {
  line: string;
  picture: Picture;
  cells: (Placement & { isClashing: boolean })[];
  /** For each digit, what to type and what the board shows. */
  digits: { key: string; label: string }[];
  /** Whether its words or drawings may add a rule. */
  hasDoubt: boolean;
  /** Whether more puzzles follow it. */
  hasMore: boolean;
}

export interface Edit {
  /** Whether to start from the same rules with no digits. */
  isCleared?: boolean;
  place?: Placement[];
  remove?: Placement[];
}

export interface Hint {
  place: Placement[];
  remove: Placement[];
  technique: string;
  rating: string;
  text: string;
  picture: Picture;
  pattern: Place[];
}

export interface ReadOptions {
  size?: string;
  variant?: string;
  column?: string;
  encoding?: string;
  asRead?: boolean;
}

/** The shard with this number, from 1, of `total` records. */
export interface Shard {
  shard: number;
  shards: number;
  total: number;
}

export interface BadRow {
  line: number;
  verdict: string;
  reason: string;
  text: string;
}

/** What was found since the last message. */
export interface Tally {
  records: number;
  counts: Record<string, number>;
  /** How many puzzles have each number of givens, from 0. */
  givens: number[];
  badRows: BadRow[];
}

export interface Covers {
  count: string;
  isExact: boolean;
  items: number;
  options: number;
  notes: string[];
}

export interface Choices {
  sizes: string[];
  layouts: string[];
  variants: string[];
  /** The variants that only a new puzzle can have. */
  newVariants: string[];
  grades: string[];
  symmetries: string[];
  papers: string[];
}

export interface NewPuzzle {
  line: string;
  picture: Picture;
  givens: number;
}

interface Job<Request, Result, Progress = never> {
  request: Request;
  result: Result;
  progress: Progress;
}

type Nothing = Record<string, never>;
type Writing<Request> = Job<Request & { name: string }, { warning: string | null }, { records: number }>;

export interface Jobs {
  choices: Job<Nothing, Choices>;
  blank: Job<ReadOptions, string>;
  edit: Job<Edit, Puzzle>;
  verdict: Job<Nothing, { verdict: string; reason: string }>;
  solutions: Job<Nothing, { pictures: Picture[]; differences: Place[] }>;
  suggestion: Job<Nothing, { given: Placement; isEnough: boolean }>;
  candidates: Job<Nothing, Picture>;
  rating: Job<Nothing, { rating: string; grade: string; technique: string | null }>;
  hint: Job<Nothing, Hint | null>;
  count: Job<ReadOptions, { layout: string; column: string | null; total: number | null }>;
  verdicts: Job<ReadOptions & Shard & { badRows: number }, null, Tally>;
  grades: Job<ReadOptions & Shard, null, Tally>;
  solved: Writing<ReadOptions & Shard>;
  clean: Writing<ReadOptions>;
  booklet: Writing<{ title: string; paper: string; perPage: string; hasSolutions: boolean }>;
  countCovers: Job<Nothing, Covers, number>;
  listCovers: Job<{ limit: number }, Covers, string[]>;
  generate: Job<ReadOptions & { count: number; seed: string; grade: string; symmetry: string }, null, NewPuzzle>;
}

/** What a worker is sent. */
export interface Order {
  module: WebAssembly.Module;
  request: string;
  input: Blob;
}

/** What it sends back. `read` is the share of the input that has been read. A `result` or an `error` ends the job. */
export type Message = { read: number } | { progress: unknown } | { result: unknown; output: Blob } | { error: string };
